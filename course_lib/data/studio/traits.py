"""What makes one studio person differ from the next."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np


def _between(low: float, high: float) -> Any:
    return field(metadata={"range": (low, high)})


@dataclass(frozen=True)
class Traits:
    """One person's measurements. Lengths are in millimetres, with levels counted down from the pupils."""

    face_width: float = _between(66, 76)
    jaw_width: float = _between(0.74, 0.92)
    flatness: float = _between(2.3, 2.9)
    brow_ridge: float = _between(1.0, 4.5)
    cheekbone: float = _between(2.0, 6.0)
    cheek: float = _between(-1.0, 4.5)
    chin: float = _between(2.0, 7.0)
    chin_drop: float = _between(39, 47)
    creases: float = _between(0.15, 1.0)

    eye_depth: float = _between(7.0, 12.5)
    eye_width: float = _between(12.8, 15.2)
    upper_lid: float = _between(3.2, 4.9)
    lower_lid: float = _between(4.2, 5.6)
    eye_slant: float = _between(0.0, 0.16)
    lid_fold: float = _between(1.2, 4.5)
    iris_tone: float = _between(0.06, 0.22)

    brow_height: float = _between(14.5, 21.0)
    brow_arch: float = _between(1.0, 5.0)
    brow_thickness: float = _between(2.4, 5.0)
    brow_gap: float = _between(8.0, 15.0)

    nose_level: float = _between(41, 50)
    nose_height: float = _between(16, 24)
    nose_width: float = _between(15.5, 21.5)
    bridge_height: float = _between(2.5, 7.0)
    bridge_width: float = _between(6.5, 9.5)
    bridge_hump: float = _between(-1.2, 1.8)
    tip_radius: float = _between(8.0, 11.0)
    nostril: float = _between(1.3, 2.6)

    mouth_drop: float = _between(19, 25)
    mouth_width: float = _between(22.5, 29)
    upper_lip: float = _between(4.8, 9.0)
    lower_lip: float = _between(7.5, 12.0)
    smile: float = _between(-1.5, 2.2)

    skin_tone: float = _between(0.26, 0.74)
    lip_tone: float = _between(0.6, 0.8)
    hair_tone: float = _between(0.12, 0.42)
    hairline: float = _between(52, 68)
    stubble: float = _between(-0.45, 0.45)
    freckles: float = _between(-0.1, 0.2)
    oiliness: float = _between(0.6, 1.4)

    @classmethod
    def draw(cls, rng: np.random.Generator) -> "Traits":
        """Pick every trait uniformly from its range."""
        return cls(**{trait.name: rng.uniform(*trait.metadata["range"]) for trait in fields(cls)})

    @property
    def mouth_level(self) -> float:
        return self.nose_level + self.mouth_drop

    @property
    def chin_level(self) -> float:
        return self.mouth_level + self.chin_drop
