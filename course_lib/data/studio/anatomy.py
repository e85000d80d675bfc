"""The shape of a studio face: its height towards the camera, as a function of (u, v).

Here u runs to the right and v downwards, in millimetres from the midpoint of the pupils.
The face is symmetric, so the formulas use a = |u|; `head` adds the asymmetry.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import CubicSpline, PchipInterpolator

from course_lib.data.studio.traits import Traits

PUPIL = 31.5  # from the midline; the same for everyone, as in photographs aligned by the eyes
BACKDROP = -130.0


def bump(offset: ArrayLike, width: ArrayLike) -> np.ndarray:
    return np.exp(-np.square(np.divide(offset, width)))


def ramp(value: np.ndarray, start: ArrayLike, end: ArrayLike) -> np.ndarray:
    """Rise smoothly from 0 at `start` to 1 at `end`."""
    t = np.clip((value - start) / np.subtract(end, start), 0, 1)
    return t * t * (3 - 2 * t)


def _dome(*offsets: np.ndarray) -> np.ndarray:
    """The top of the unit sphere, falling away steeply outside it."""
    inside = 1 - np.sum(np.square(offsets), axis=0)
    return np.sqrt(np.maximum(inside, 0) + 0.02) + 3 * np.minimum(inside, 0)


class Anatomy:
    """The curves that outline the features, and the surface through them, at the points (u, v)."""

    def __init__(self, traits: Traits, u: np.ndarray, v: np.ndarray) -> None:
        t = self.traits = traits
        a = self.a = np.abs(u)
        self.v = v

        along = self.along_eye = (a - PUPIL - 0.3) / t.eye_width  # -1 at the inner corner, 1 at the outer
        almond = np.maximum(1 - along**2, -1)
        axis = 1.2 - t.eye_slant * t.eye_width * along
        self.upper_lid = axis - (t.upper_lid + 1.2) * almond * (1 - 0.22 * np.clip(along, -1, 1))
        self.lower_lid = axis + (t.lower_lid - 1.2) * almond * (1 + 0.25 * np.clip(along, -1, 1))
        self.eye = ramp(np.minimum(v - self.upper_lid, self.lower_lid - v), -0.35, 0.35)
        self.fold = bump(v - self.upper_lid + t.lid_fold, 0.8) * ramp(np.abs(along), 1.3, 0.75)

        self.along_brow = (a - t.brow_gap) / (55 - t.brow_gap)
        arch = 1 - np.square((self.along_brow - 0.6) / np.where(self.along_brow < 0.6, 0.6, 0.34))
        self.brow_line = 2 - t.brow_height - t.brow_arch * arch

        across = np.minimum(a / t.mouth_width, 1.25)
        taper = np.maximum(1 - across**2, 0)
        self.mouth_line = t.mouth_level - t.smile * across**2 + 0.7 * bump(a, 6) - 0.2 * bump(a - 11, 6)
        self.upper_lip = t.upper_lip * taper**0.85 * (1 - 0.14 * bump(a, 3.5))
        self.lower_lip = t.lower_lip * taper**0.65
        self.below_mouth = v - self.mouth_line
        inside_lips = np.minimum(self.below_mouth + self.upper_lip, self.lower_lip - self.below_mouth)
        self.lips = ramp(inside_lips, -0.5, 1.0) * ramp(across, 1.02, 0.9)
        self.parting = bump(self.below_mouth, 0.7) * ramp(across, 1.1, 0.98)

        from_nostril = a - 0.5 * t.nose_width
        rise = v - t.nose_level + 3.2 - 0.08 * from_nostril
        self.nostril = ramp(np.hypot(from_nostril / (0.23 * t.nose_width), rise / t.nostril), 1.35, 0.5)

    def height(self) -> tuple[np.ndarray, np.ndarray]:
        """The surface, and a mask of where it is the head and not the neck or backdrop."""
        skull, on_head = self._skull()
        face = self._with_nose(self._with_eyes(skull + self._flesh() + self._mouth()))
        neck_width = 0.74 * self.traits.face_width
        neck = np.where(self.v > 30, -92 + 44 * _dome(self.a / neck_width), BACKDROP)
        return np.maximum(np.where(on_head, face, BACKDROP), np.maximum(neck, BACKDROP)), on_head

    def _skull(self) -> tuple[np.ndarray, np.ndarray]:
        t, v = self.traits, self.v
        mouth, chin = t.mouth_level, t.chin_level
        levels = [-106, -96, -78, -50, -20, 5, t.nose_level, mouth, mouth + 20, chin - 8, chin]
        midline = CubicSpline(levels, [-62, -40, -20, -5, 0, -1, 2, 4, -1, -5, -12])(v)
        crown = np.sqrt(np.clip(1 - np.square(np.minimum(v + 25, 0) / 80), 0, 1))
        jaw = PchipInterpolator([-200, 15, mouth, 200], [1, 1, t.jaw_width + 0.04, 0.35])(v)
        point = np.clip(1 - np.clip((v - mouth + 10) / (chin - mouth + 10), 0, 1) ** 2.6, 0, 1) ** 0.42
        half_width = np.maximum(t.face_width * crown * jaw * point, 1e-3)
        flatness = t.flatness - 0.55 * ramp(v, 10, mouth + 10)
        depth = 78 - 52 * ramp(v, 25, chin + 12) - 40 * ramp(v, -60, -120)
        section = 1 - np.minimum(self.a / half_width, 1) ** flatness
        return midline - depth * (1 - section**0.55), section > 0

    def _flesh(self) -> np.ndarray:
        t, a, v = self.traits, self.a, self.v
        brow = t.brow_ridge * bump(v + t.brow_height - 1, 9) * ramp(a, 68, 40)
        cheekbone = t.cheekbone * bump(a - 46, 17) * bump(v - 24, 15)
        cheek = t.cheek * bump(a - 38, 16) * bump(v - 48, 20)
        chin = t.chin * bump(a, 19) * bump(v - t.chin_level + 16, 12)
        down = (v - t.nose_level + 9) / (t.mouth_drop + 11)
        beyond_fold = a - t.nose_width - 1.5 - (t.mouth_width + 6 - t.nose_width) * down * (1.5 - 0.5 * down)
        smile_line = ramp(beyond_fold, -2, 6) * bump(beyond_fold, 16) * bump(down - 0.3, 0.55)
        return brow + cheekbone + cheek + chin + (0.4 + 1.5 * t.creases) * smile_line

    def _with_eyes(self, face: np.ndarray) -> np.ndarray:
        t, a, v = self.traits, self.a, self.v
        socket = np.hypot((a - 28) / 21, (v + 1) / np.where(v < -1, t.brow_height - 4, 15))
        face = face - (t.eye_depth - 1) * np.exp(-(socket**2))
        apex = -t.eye_depth - 1
        lids = apex - (a - PUPIL) ** 2 / 55 - v**2 / 42 - 0.22 * (a - PUPIL)
        face = face + (lids - face) * ramp(np.hypot((a - PUPIL) / 19, v / 13), 1.3, 0.2)
        bag = bump(v - self.lower_lid - 5.5, 1.8) * ramp(np.abs(self.along_eye + 0.1), 1.2, 0.3)
        cornea = 0.9 * np.maximum(1 - (np.hypot(a - PUPIL, v) / 6) ** 2, 0)
        return face + (cornea - 1.1) * self.eye - 0.45 * self.fold - 0.5 * t.creases * bag

    def _with_nose(self, face: np.ndarray) -> np.ndarray:
        t, a, v = self.traits, self.a, self.v
        tip_level = t.nose_level - 11
        down = np.clip((v + 6) / (tip_level + 6), 0, 1.15)
        ridge = t.bridge_height + (t.nose_height - t.bridge_height - 2) * down**1.2
        ridge += t.bridge_hump * bump(down - 0.5, 0.25)
        width = t.bridge_width + 2 + (0.42 * t.nose_width + 1.5 - t.bridge_width) * down**1.4
        underside = np.clip((v - tip_level + 2) / (15.5 - 0.045 * np.minimum(a, 13) ** 2), 0, 1)
        ends = ramp(v, -22, -2) * (1 - underside**2.1) ** 1.1
        tip = 2.6 * bump(a, t.tip_radius) * bump(v - tip_level, 8)
        nose = (
            ends
            * (ridge * np.exp(-((a / width) ** 2.3)) + tip)
            * ramp(a - t.nose_width * (2 - ramp(v, 20, 35)), 2, -6)
        )
        rise = v - t.nose_level + 6.5 + 0.1 * (a - 10)
        lobe = np.hypot((a - t.nose_width + 10) / 10, rise / np.where(rise < 0, 9.5, 6.5))
        wing = 0.46 * t.nose_height * np.maximum(1 - lobe**2.2, 0) ** 0.85
        return face + (nose**3 + wing**3) ** (1 / 3) - 1.2 * self.nostril

    def _mouth(self) -> np.ndarray:
        t, a, below = self.traits, self.a, self.below_mouth
        taper = bump(a, 1.05 * t.mouth_width) * ramp(a, 1.2 * t.mouth_width, 0.7 * t.mouth_width)
        upper = bump(below + 0.75 * self.upper_lip, np.where(-below > 0.75 * self.upper_lip, 9, 4.5))
        lower = bump(below - 0.5 * self.lower_lip, 0.55 * t.lower_lip)
        pout = taper * (0.42 * t.upper_lip * upper + 0.42 * t.lower_lip * lower - 2.2 * bump(below, 1.9))
        under_lip = 1.6 * bump(below - t.lower_lip - 5 + (a / 12) ** 2, 5) * bump(a, 20)
        corners = 1.5 * bump(a - t.mouth_width - 1, 4.5) * bump(below, 4.5)
        above_lip = ramp(self.v, t.nose_level - 1, t.nose_level + 6) * ramp(below + self.upper_lip, 2, -2)
        philtrum = above_lip * (0.3 * bump(a - 5.5, 3) - 0.4 * bump(a, 3.6))
        return pout - under_lip - corners + philtrum


def landmarks(t: Traits) -> dict[str, tuple[float, float]]:
    """The 23 named points, as (u, v). Left and right are as seen in the picture."""
    corner = t.eye_slant * t.eye_width
    paired = {
        "pupil": (PUPIL, 0.0),
        "inner eye": (PUPIL + 0.3 - t.eye_width, 1.2 + corner),
        "outer eye": (PUPIL + 0.3 + t.eye_width, 1.2 - corner),
        "inner brow": (t.brow_gap, 2 - t.brow_height),
        "brow peak": (t.brow_gap + 0.6 * (55 - t.brow_gap), 2 - t.brow_height - t.brow_arch),
        "nose wing": (t.nose_width, t.nose_level - 8),
        "cheek": (40.0, t.nose_level - 8),
        "mouth corner": (t.mouth_width, t.mouth_level - t.smile),
    }
    midline = {
        "nose bridge": 0.0,
        "mid nose": (t.nose_level - 11) / 2,
        "nose tip": t.nose_level - 11,
        "nose base": t.nose_level,
        "upper lip": t.mouth_level + 0.7 - 0.86 * t.upper_lip,
        "mouth centre": t.mouth_level + 0.7,
        "lower lip": t.mouth_level + 0.7 + t.lower_lip,
    }
    sides = (("left", -1), ("right", 1))
    points = {f"{side} {name}": (sign * a, v) for name, (a, v) in paired.items() for side, sign in sides}
    return points | {name: (0.0, v) for name, v in midline.items()}
