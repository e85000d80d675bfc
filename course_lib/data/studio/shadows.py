"""Cast shadows on a height map, for many distant lights at once."""

import numpy as np

from course_lib.data.studio.head import STEP

_PENUMBRA = 2.0  # millimetres below a shadow's edge at which no light is left
_SLACK = 0.25  # keeps a smooth slope from shading itself


def lit_fraction(height: np.ndarray, lights: np.ndarray) -> np.ndarray:
    """How much of each light reaches each grid point, from 0 to 1, as (lights, rows, columns)."""
    lit = np.ones((len(lights), *height.shape), np.float32)
    for axis, (along, across) in enumerate([(1, 0), (0, 1)]):
        strength, other = np.abs(lights[:, along]), np.abs(lights[:, across])
        mainly = (strength >= other if axis == 0 else strength > other) & (strength > 1e-6)
        for sign in (-1, 1):
            group = np.flatnonzero(mainly & (np.sign(lights[:, along]) == sign))
            if group.size:
                # Turn the map so that these lights come from beyond its first row.
                turned = np.swapaxes(height, 0, axis)[::-sign]
                drift, climb = (lights[group][:, [across, 2]] / strength[group, None]).T
                swept = _sweep(turned.astype(np.float32), drift, climb * STEP)
                lit[group] = np.swapaxes(swept[:, ::-sign], 1, axis + 1)
    return lit


def _sweep(height: np.ndarray, drift: np.ndarray, drop: np.ndarray) -> np.ndarray:
    """Carry each light's shadow from row to row: it sinks by `drop` and comes from `drift` columns along."""
    n_rows, n_columns = height.shape
    source = np.clip(np.arange(n_columns) + drift[:, None], 0, n_columns - 1)
    left = np.minimum(source.astype(int), n_columns - 2)
    weight = (source - left).astype(np.float32)
    left += n_columns * np.arange(len(drift))[:, None]
    drop = drop[:, None].astype(np.float32)

    depth = np.zeros((len(drift), n_rows, n_columns), np.float32)
    ceiling = np.tile(height[0], (len(drift), 1))
    for row in range(1, n_rows):
        first, second = ceiling.take(left), ceiling.take(left + 1)
        ceiling = np.maximum(first + weight * (second - first) - drop, height[row])
        depth[:, row] = ceiling - height[row]
    return np.clip(1 - (depth - _SLACK) / _PENUMBRA, 0, 1)
