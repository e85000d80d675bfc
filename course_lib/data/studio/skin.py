"""The colouring of a studio face: how much light each point returns, and how shiny it is."""

import numpy as np
from scipy.ndimage import gaussian_filter, zoom

from course_lib.data.studio.anatomy import PUPIL, Anatomy, bump, ramp


def grain(rng: np.random.Generator, shape: tuple[int, ...], tall: float, wide: float) -> np.ndarray:
    """Smooth noise of unit variance, with blobs of the given size in grid steps."""
    # Large blobs are drawn on a coarse grid, since a wide blur of a fine one is slow.
    step = max(1, int(min(tall, wide) / 2))
    coarse = gaussian_filter(rng.normal(size=[n // step + 2 for n in shape]), (tall / step, wide / step))
    noise = (zoom(coarse, step, order=2) if step > 1 else coarse)[: shape[0], : shape[1]]
    return noise / noise.std()


def paint(face: Anatomy, hollow: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Albedo and gloss. `hollow` is how far each point lies below its surroundings."""
    t, a, v = face.traits, face.a, face.v

    def noise(tall: float, wide: float) -> np.ndarray:
        return grain(rng, v.shape, tall, wide)

    pores = noise(0.6, 0.6)
    tone = 1 + 0.03 * pores + 0.02 * noise(2, 2) + 0.035 * noise(14, 14)
    tone *= 1 - max(t.freckles, 0) * ramp(noise(1.1, 1.1), 1.2, 2.6) * bump(v - 25, 30)
    tone *= 1 - 0.45 * ramp(noise(2.2, 2.2), 3.3, 3.9)  # a few moles
    tone *= 1 - 0.09 * np.clip(hollow, -0.4, 1.6)
    tone *= 1 - (0.03 + 0.12 * t.creases) * bump(a - 27, 17) * bump(v - 2, 11)

    moustache = ramp(v - 0.3 * a, t.nose_level - 3, t.nose_level + 4) * ramp(a, t.mouth_width + 9, 15)
    beard = np.maximum(moustache, ramp(v + 0.6 * a, t.mouth_level + 12, t.mouth_level + 32))
    tone *= 1 - max(t.stubble, 0) * beard * (1 - face.lips) * np.clip(0.8 + 0.25 * noise(0.6, 0.5), 0, 1.6)

    lip = t.lip_tone * (1 + 0.05 * noise(3, 0.6)) * (1 - 0.14 * ramp(face.below_mouth, 1, -1))
    tone *= (1 + face.lips * (lip - 1)) * (1 - 0.72 * face.parting) * (1 - 0.88 * face.nostril)
    tone *= 1 - 0.3 * face.fold

    along = np.clip(face.along_brow, 0, 1)
    thickness = t.brow_thickness * (1.05 - 0.6 * along**2)
    strands = noise(1.6, 0.5) * (1 - ramp(along, 0, 0.35)) + noise(0.5, 2.0) * ramp(along, 0, 0.35)
    brow = ramp(np.abs(v - face.brow_line) / thickness + 0.16 * strands, 1.45, 0.35)
    brow *= ramp(face.along_brow, -0.14, 0.12) * ramp(face.along_brow, 1.1, 0.85)
    brow *= np.clip(0.88 + 0.14 * strands, 0, 1)
    hairline = -t.hairline + 0.003 * a**2 + 62 * ramp(a, t.face_width - 16, t.face_width)
    locks = noise(7, 0.7)
    hair = ramp(v - hairline + 1.5 * locks, 3, -3)
    tone += brow * (t.hair_tone - tone) + hair * (0.7 * t.hair_tone * (1 + 0.25 * locks) - tone)

    on_lid = ramp(np.abs(face.along_eye - 0.1), 1.12, 0.8)
    lashes = 1 + 0.22 * noise(1.5, 0.5)
    tone *= 1 - np.clip(0.85 * on_lid * bump(v - face.upper_lid + 0.3, 1.05 * lashes), 0, 0.9)
    tone *= 1 - 0.3 * on_lid * lashes * bump(v - face.lower_lid - 0.9, 0.7)

    albedo = t.skin_tone * tone
    albedo += face.eye * (_eyeball(face, pores) - albedo)
    gloss = t.oiliness * (0.55 + 0.6 * bump(a, 22) + 0.5 * face.lips) * (1 + 0.22 * pores)
    gloss *= (1 - np.maximum(brow, hair)) * (1 - face.nostril) * (1 - face.parting) * (1 - face.eye)
    return np.clip(albedo, 0.01, 1), np.maximum(gloss, 0)


def _eyeball(face: Anatomy, fibres: np.ndarray) -> np.ndarray:
    t = face.traits
    radius = np.hypot(face.a - PUPIL, face.v)
    white = (0.3 + 0.5 * t.skin_tone) * (1 - 0.42 * ramp(np.abs(face.along_eye), 0.45, 1))
    iris = t.iris_tone * (0.4 + t.skin_tone) * (1 + 0.15 * fibres) * (1 - 0.5 * ramp(radius, 4.2, 5.8))
    colour = white + ramp(radius, 6.4, 5.5) * (iris - white)
    colour += ramp(radius, 2.7, 1.9) * (0.015 - colour)
    return colour * (1 - 0.55 * ramp(face.v - face.upper_lid, 3, 0))
