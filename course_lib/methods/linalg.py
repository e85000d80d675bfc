"""The linear algebra that every method shares."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

# A direction shorter than this fraction of the data is rounding error, not variation.
ROUNDING = 1e-6
_BLAS = ThreadpoolController()


def as_rows(X: ArrayLike) -> ArrayLike:
    """Flatten a stack of images to one row each, and leave anything else as it is."""
    if isinstance(X, np.ndarray) and X.ndim == 3:
        return X.reshape(len(X), X.shape[1] * X.shape[2])
    return X


def as_stack(images: ArrayLike) -> np.ndarray:
    """Refuse anything but finite images of shape (n, height, width)."""
    stack = np.asarray(images)
    if stack.ndim != 3 or stack.size == 0 or stack.dtype.kind not in "uif":
        raise ValueError(f"images must be grey, of shape (n, height, width); got shape {stack.shape}.")
    if stack.dtype.kind == "f" and not np.isfinite(stack).all():
        raise ValueError("images contains NaN or infinity.")
    return stack


def in_blocks(function: Callable[[np.ndarray], np.ndarray], X: np.ndarray) -> np.ndarray:
    """function(X as floats), a few rows at a time, which keeps memory small and the processor's cache warm."""
    blocks = np.array_split(X, min(len(X), 1 + X.size // 2**21))
    return np.concatenate([function(block.astype(float, copy=False)) for block in blocks])


def one_thread() -> AbstractContextManager[Any]:
    """Keep BLAS to one thread: small matrices are not worth sharing out, and its idle threads spin."""
    return _BLAS.limit(limits=1)


def side_by_side(function: Callable[[Any], Any], jobs: Sequence[Any]) -> list[Any]:
    """function(job) for each job, two jobs at a time."""
    if len(jobs) == 1:
        return [function(jobs[0])]
    with one_thread(), ThreadPoolExecutor(2) as pool:
        return list(pool.map(function, jobs))


def check_count(name: str, value: object, least: int = 0) -> None:
    """Refuse a parameter that is not a whole number from `least` up."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")


def squared_lengths(rows: np.ndarray) -> np.ndarray:
    """‖row‖² of each row."""
    return np.einsum("...i,...i->...", rows, rows, dtype=float)


def unit_norm(rows: np.ndarray) -> np.ndarray:
    """Each row over its length. A row of zeros stays as it is."""
    lengths = np.sqrt(squared_lengths(rows))[..., None]
    return rows / np.where(lengths > 0, lengths, 1).astype(rows.dtype if rows.dtype.kind == "f" else float)


def gram_matrix(X: np.ndarray) -> np.ndarray:
    """X Xᵀ. Eight-bit images go a strip of pixels at a time, and are never all held as floats."""
    if X.dtype != np.uint8:
        X = X.astype(float, copy=False)
        return X @ X.T
    # Shifted to ±128, a sum of 1,024 products is at most 2²⁴, which quick float32 holds exactly.
    gram = np.zeros((len(X), len(X)))
    for start in range(0, X.shape[1], 1024):
        strip = X[:, start : start + 1024] - np.float32(128)
        gram += strip @ strip.T
    shift = 128.0 * X.sum(axis=1) - 128.0**2 * X.shape[1] / 2
    return gram + shift + shift[:, None]


def eigenpairs(scatter: np.ndarray, scale: float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues, largest first, and eigenvectors as rows, of a matrix of the form A Aᵀ.

    Those that are only rounding error are left out. `scale` is the squared size of the numbers
    that A was computed from, which matters when A is a small difference of large ones.
    """
    values, vectors = np.linalg.eigh(scatter)
    real = np.count_nonzero(values > ROUNDING**2 * values.max(initial=scale))
    return values[::-1][:real], vectors.T[::-1][:real]


def principal_directions(
    M: np.ndarray, count: int | None = None, scale: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """The first `count` singular values of M, and the unit directions of its rows that go with them.

    In M = U S Vᵀ these are S and the rows of Vᵀ, found from the smaller of M Mᵀ = U S² Uᵀ and
    Mᵀ M = V S² Vᵀ. Fewer are returned if M has fewer. Each direction's largest entry is positive.
    """
    wide = M.shape[0] < M.shape[1]
    values, vectors = eigenpairs(M @ M.T if wide else M.T @ M, scale)
    singular_values, vectors = np.sqrt(values[:count]), vectors[:count]
    directions = (vectors / singular_values[:, None]) @ M if wide else vectors  # Vᵀ = S⁻¹ Uᵀ M
    return singular_values, directions * signs(directions)[:, None]


def signs(directions: np.ndarray) -> np.ndarray:
    """The sign of each row's largest entry. An SVD may return either, so multiplying by this fixes it."""
    return np.where(directions.max(axis=1) >= -directions.min(axis=1), 1.0, -1.0)


def reduce_by_svd(X: ArrayLike) -> np.ndarray:
    """Chang's reduction (§5): with X = U S Vᵀ, return the coordinates U S.

    Parameters
    ----------
    X : (n, pixels) or (n, height, width)

    Returns
    -------
    (n, rank), with the same lengths, angles and distances as the images.
    Column j has the length of the j-th singular value.
    """
    rows = np.asarray(as_rows(X))
    if rows.ndim != 2 or not np.isfinite(rows).all():
        raise ValueError("X must hold one image a row, with no NaN or infinity.")
    if len(rows) > rows.shape[1]:
        return rows @ principal_directions(rows.astype(float))[1].T  # U S = X V
    gram = gram_matrix(rows)
    values, vectors = eigenpairs(gram)  # X Xᵀ = U S² Uᵀ
    return gram @ (vectors.T / np.sqrt(values))  # U S, in a form that leaves a black image exactly zero
