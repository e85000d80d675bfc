"""Wang and Tang's three conditions of light, mixed from images under single lamps, since light adds."""

import numpy as np
import pandas as pd

from course_lib.data.lights import light_direction
from course_lib.data.studio.skin import grain

# Only the reference uses these lamps, so that it shares no source photograph with a probe.
REFERENCE_LAMPS = [(0, 0), (0, 45), (0, -35), (35, 15), (-35, 15), (70, 0), (-70, 0)]


def scene_table(place: int) -> pd.DataFrame:
    """One person's pictures. Any 23 consecutive places have the paper's 69, 135 and 174."""
    indoor, outdoor = 5 + (place % 23 < 20), 7 + (place % 23 < 13)
    scenes = ["ambient", "left", "right"] + ["indoor"] * indoor + ["outdoor"] * outdoor
    table = pd.DataFrame({"condition": ["controlled"] * 3 + scenes[3:], "scene": scenes})
    return table.assign(reference=table.scene == "ambient")


def mix(singles: np.ndarray, lamps: np.ndarray, place: int, rng: np.random.Generator) -> np.ndarray:
    """The pictures of `scene_table`, as unclipped floats. `lamps` is each single's azimuth and elevation."""
    singles, directions = singles.astype(np.float32), light_direction(*lamps.T)
    azimuth, elevation = lamps.T
    kept_apart = np.array([tuple(lamp) in REFERENCE_LAMPS for lamp in lamps.tolist()])
    usable, strength = ~kept_apart, ((1 + directions[:, 2]) / 2) ** 2  # roughly how bright each makes a face

    def source(weights: np.ndarray) -> np.ndarray:
        """A group of lamps, with its power set to light a face about as brightly as one frontal lamp."""
        return np.tensordot((weights / (weights @ strength)).astype(np.float32), singles, 1)

    def broad(azimuth: float, elevation: float, width: float = 25) -> np.ndarray:
        return source(
            usable * np.exp((directions @ light_direction(azimuth, elevation) - 1) / np.radians(width) ** 2)
        )

    def indoor() -> np.ndarray:
        shares = rng.dirichlet([2, 2, 2])
        room = sum(share * broad(rng.uniform(-90, 90), rng.uniform(0, 65)) for share in shares)
        return np.asarray(room) * rng.lognormal(-0.2, 0.25)

    def outdoor() -> np.ndarray:
        sun = rng.choice(np.flatnonzero(usable & (elevation >= 15) & (np.abs(azimuth) <= 85)))
        beam = source(np.eye(len(lamps))[sun]) * max(strength[sun], 0.5) ** 0.5
        if rng.random() < 0.5:  # leaves or a wall block part of the sun
            blob = singles.shape[2] * rng.uniform(0.08, 0.3)
            beam = beam * np.clip(0.7 + 3 * grain(rng, singles.shape[1:], blob, blob), 0, 1)
        sky, ground, sunshine = (
            source(usable & (elevation > 15)),
            source(usable & (elevation < -15)),
            rng.uniform(0.3, 0.8),
        )
        return (sunshine * beam + (1 - sunshine) * (0.8 * sky + 0.2 * ground)) * rng.lognormal(-0.1, 0.3)

    scenes = {
        "ambient": lambda: 0.85 * source(kept_apart * 1.0),
        "left": lambda: 0.7 * broad(55, 5, 12) + 0.15 * broad(0, 0),
        "right": lambda: 0.7 * broad(-55, 5, 12) + 0.15 * broad(0, 0),
        "indoor": indoor,
        "outdoor": outdoor,
    }
    return np.array([scenes[scene]() for scene in scene_table(place).scene])
