"""Photograph a studio head: find what each pixel sees, light it, and expose it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy.spatial.transform import Rotation

from course_lib.data.studio.head import GRID_X, Head, grid_position, make_head, sample
from course_lib.data.studio.shadows import lit_fraction

WHITE = 270.0  # the grey level of a perfectly white surface that faces a unit light
_PIVOT = np.array([0.0, 0.0, -12.0])  # turning about a point between the eyes keeps the face in the frame
_LIGHTS_AT_ONCE = 64  # bounds the memory that shadows take


@dataclass(frozen=True)
class Frame:
    """A crop: its size in pixels, its millimetres per pixel, and the row of the eyes."""

    height: int
    width: int
    pitch: float
    eye_row: float

    @property
    def origin(self) -> np.ndarray:
        return np.array([(self.width - 1) / 2, self.eye_row])


YALE_CROP = Frame(192, 168, 63 / 96, 48)
POSE_CROP = Frame(151, 151, 1.0, 48)
ALIGNED = Frame(121, 81, 63 / 48, 36)
WHOLE_HEAD = Frame(256, 192, 0.98, 120)


class Portrait:
    """One person in one pose, ready to be photographed under any lights.

    Parameters
    ----------
    person : int
        Any number from 0 up; each gives a different head.
    yaw, pitch : float
        Degrees that the nose turns towards the picture's left, and upwards. At most 45 each way.
    frame : Frame

    Attributes
    ----------
    normals : (height, width, 3)
        True unit normals; x runs right, y down and z towards the camera.
    albedo : (height, width)
        True fraction of the light that each pixel's surface returns.
    landmarks : (23, 2)
        True x, y in pixels of the points in `LANDMARK_NAMES`.
    """

    def __init__(self, person: int, yaw: float = 0, pitch: float = 0, frame: Frame = YALE_CROP) -> None:
        if not isinstance(person, int | np.integer) or person < 0:
            raise ValueError(f"person must be a whole number from 0 up, not {person!r}.")
        if not (abs(yaw) <= 45 and abs(pitch) <= 45):
            raise ValueError(f"yaw and pitch must be within ±45°, as a head has no back; got {yaw}, {pitch}.")
        self.person, self.frame = person, frame
        head = self._head = make_head(person)
        self._turn = Rotation.from_euler("yx", [-yaw, pitch], degrees=True).as_matrix()
        x, y = self._seen = _first_hits(head, self._turn, frame)
        normals = np.stack([sample(head.normals[..., i], x, y) for i in range(3)], axis=-1) @ self._turn.T
        self.normals = normals / np.linalg.norm(normals, axis=-1, keepdims=True)
        self.albedo = sample(head.albedo, x, y)
        self._gloss, self._wet = sample(head.gloss, x, y), sample(head.wet, x, y)
        self.landmarks = ((head.landmarks - _PIVOT) @ self._turn.T)[:, :2] / frame.pitch + frame.origin

    def radiance(
        self,
        lights: ArrayLike,
        *,
        attached_shadows: bool = True,
        cast_shadows: bool = True,
        gloss: bool = True,
    ) -> np.ndarray:
        """The light that reaches each pixel from each source, as (lights, height, width) grey levels.

        `lights` is (n, 3): each row points at a distant source, and its length is the brightness.
        Nothing is rounded or clipped, so a sum of these is the scene under several sources at once.
        With all three effects off, it is exactly WHITE * albedo * (normals @ light), negatives included.
        """
        sources = np.atleast_2d(np.asarray(lights, float))
        if sources.ndim != 2 or sources.shape[1] != 3 or not np.isfinite(sources).all():
            raise ValueError(f"lights must be finite, with an x, y, z row each; got shape {sources.shape}.")
        images = np.empty((len(sources), *self.albedo.shape), np.float32)
        normals = self.normals.astype(np.float32)
        for start in range(0, len(sources), _LIGHTS_AT_ONCE):
            batch = sources[start : start + _LIGHTS_AT_ONCE]
            brightness = np.linalg.norm(batch, axis=1)[:, None, None]
            directions = _unit(batch)
            cosine = np.tensordot(directions, normals, (1, 2))
            shade = self.albedo.astype(np.float32) * (np.maximum(cosine, 0) if attached_shadows else cosine)
            if gloss:
                shade += self._highlights(directions, normals) * np.clip(4 * cosine, 0, 1)
            if cast_shadows:
                shade *= np.where(cosine > 0, self._unblocked(directions), 1)
            images[start : start + len(batch)] = WHITE * brightness * shade
        return images

    def photograph(
        self, lights: ArrayLike, *, noise: bool = True, jitter: float = True, seed: int = 0, **effects: bool
    ) -> np.ndarray:
        """One 8-bit picture for each light. `effects` are the switches of `radiance`."""
        rng = np.random.default_rng([self.person, seed])
        return self.expose(self.radiance(lights, **effects), rng, noise=noise, jitter=jitter)[0]

    def expose(
        self, radiance: np.ndarray, rng: np.random.Generator, *, noise: bool = True, jitter: float = True
    ) -> tuple[np.ndarray, np.ndarray]:
        """Turn radiance into 8-bit pictures, and give the (n, 23, 2) landmarks of each.

        `jitter` scales the error of alignment: at 1 (True), about 0.5 mm, half a degree and 0.6% in size.
        """
        images = np.array(radiance, np.float32)
        landmarks = np.tile(self.landmarks, (len(images), 1, 1))
        # Drawn even when unused, so that switching jitter off leaves the noise as it was.
        wobbles = rng.normal(size=(len(images), 4)) * [0.5, 0.5, 0.008, 0.006] * jitter
        if jitter:
            for i, (right, down, angle, growth) in enumerate(wobbles):
                linear = (1 + growth) * Rotation.from_euler("z", angle).as_matrix()[:2, :2]
                shift = (
                    self.frame.origin
                    - linear @ self.frame.origin
                    + np.array([right, down]) / self.frame.pitch
                )
                images[i] = _moved(images[i], linear, shift)
                landmarks[i] = self.landmarks @ linear.T + shift
        if noise:  # the read-out's constant variance, plus the photons', which grows with brightness
            images += np.sqrt(1 + 0.03 * np.maximum(images, 0)) * rng.standard_normal(
                images.shape, np.float32
            )
        return np.clip(np.rint(images), 0, 255).astype(np.uint8), landmarks

    def _highlights(self, directions: np.ndarray, normals: np.ndarray) -> np.ndarray:
        halfway = _unit(directions + np.array([0, 0, 1]))
        miss = np.tensordot(halfway, normals, (1, 2)) - 1
        skin = (0.09 * self._gloss).astype(np.float32) * np.exp(32 * miss)
        return skin + self._wet.astype(np.float32) * np.exp(np.maximum(420 * miss, -50))

    def _unblocked(self, directions: np.ndarray) -> np.ndarray:
        lit = lit_fraction(self._head.height, directions @ self._turn).reshape(len(directions), -1)
        position = np.clip(grid_position(*self._seen).T, 0, np.subtract(self._head.height.shape, 1.001)).T
        corner = position.astype(int)
        down, right = (position - corner).astype(np.float32)
        index = corner[0] * len(GRID_X) + corner[1]
        top, bottom = (
            lit.take(row, axis=1) * (1 - right) + lit.take(row + 1, axis=1) * right
            for row in (index, index + len(GRID_X))
        )
        return top + down * (bottom - top)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)).astype(np.float32)


def _moved(image: np.ndarray, linear: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Send the pixel at p = (x, y) to linear @ p + shift."""
    margin = 20
    back = np.linalg.inv(linear)
    # Pillow counts from the corner of a pixel, where we count from its centre.
    offset = margin + 0.5 - back @ (shift + 0.5)
    padded = Image.fromarray(np.pad(image, margin, mode="edge"))
    coefficients = np.column_stack([back, offset]).ravel().tolist()
    return np.asarray(
        padded.transform(image.shape[::-1], Image.Transform.AFFINE, coefficients, Image.Resampling.BILINEAR)
    )


def _first_hits(head: Head, turn: np.ndarray, frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """The head's own (x, y) where each pixel's ray first meets it, so that near parts hide far ones."""
    rows, columns = np.indices((frame.height, frame.width)).reshape(2, -1)
    pixels = frame.pitch * (np.column_stack([columns, rows]) - frame.origin)
    through, ray = pixels @ turn[:2] + _PIVOT, turn[2]
    slope = ray[:2] / ray[2]
    x, y = (through[:, :2] - through[:, 2:] * slope).T  # at height z, a ray is at (x, y) + z * slope

    def clearance(z: np.ndarray | float, rays: np.ndarray | slice = slice(None)) -> np.ndarray:
        return z - sample(head.height, x[rays] + z * slope[0], y[rays] + z * slope[1])

    z = np.zeros(len(x))
    if slope.any():
        stride = 1.5 / max(np.hypot(*slope), 0.25)
        flying = np.arange(len(x))
        for level in np.arange(head.height.max(), head.height.min() - 2 * stride, -stride):
            z[flying] = level
            flying = flying[clearance(level, flying) > 0]
        for _ in range(4):  # the surface lies between z and z + stride
            stride /= 2
            z += stride * (clearance(z + stride) <= 0)
        below, above = clearance(z), clearance(z + stride)
        z -= stride * below / np.maximum(above - below, 1e-9)
    shape = (frame.height, frame.width)
    return (x + z * slope[0]).reshape(shape), (y + z * slope[1]).reshape(shape)
