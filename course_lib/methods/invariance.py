"""Tangents of known transformations, and the distances and classifier built on them (Chang, §2 and §3.1)."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import expm
from scipy.ndimage import affine_transform
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib.methods.arrays import as_rows, as_stack, in_blocks
from course_lib.methods.linalg import centres_and_deviations, principal_directions, squared_lengths

# How each transformation moves the point (x, y, 1), with x and y in half-widths from the centre.
TRANSFORMATIONS = {
    "shift right": [[0, 0, 1], [0, 0, 0]],
    "shift down": [[0, 0, 0], [0, 0, 1]],
    "rotation": [[0, -1, 0], [1, 0, 0]],
    "scale": [[1, 0, 0], [0, 1, 0]],
    "shear": [[0, 1, 0], [1, 0, 0]],
}


def transform(image: np.ndarray, kind: str, amount: float) -> np.ndarray:
    """S_α(E). `amount` is α: how many pixels a point moves if it is half a width from the centre."""
    if kind not in TRANSFORMATIONS:
        raise ValueError(f"kind must be one of {', '.join(TRANSFORMATIONS)}; got {kind!r}.")
    (height, width), r = image.shape, image.shape[1] / 2
    to_pixels = np.array([[0, r, (height - 1) / 2], [r, 0, (width - 1) / 2], [0, 0, 1]])
    back = expm(-amount / r * np.array([*TRANSFORMATIONS[kind], [0, 0, 0]]))
    return affine_transform(image, to_pixels @ back @ np.linalg.inv(to_pixels), output=float, mode="nearest")


def analytic_tangents(images: ArrayLike, epsilon: float = 1e-3) -> np.ndarray:
    """Equation 2, (S_ε(E) − E) / ε, for each image and transformation, as (n, 5, pixels)."""
    stack = as_stack(images).astype(float)
    return np.array(
        [[(transform(E, kind, epsilon) - E).ravel() / epsilon for kind in TRANSFORMATIONS] for E in stack]
    )


def two_sided_distances(
    Q: np.ndarray, V_Q: np.ndarray, E: np.ndarray, V_E: np.ndarray, elastic: float = 0.0
) -> np.ndarray:
    """Simard's distance between every probe and every reference, as (probes, references).

        min over α, β of  ‖E + V_E α − Q − V_Q β‖² + elastic · (‖V_E α‖² + ‖V_Q β‖²)

    Q and E are (n, pixels), and their tangents (n, k, pixels). With k = 0 in V_Q this is the
    one-sided distance, and with k = 0 in both it is Euclid's.
    """
    if not elastic >= 0:
        raise ValueError(f"elastic must be 0 or more, not {elastic!r}.")
    Q, E = (np.asarray(as_rows(X), float) for X in (Q, E))
    U_Q, U_E, stiffness = _orthonormal(V_Q), _orthonormal(V_E), 1 + elastic
    D = euclidean_distances(Q, E, squared=True)
    products = partial(np.einsum, optimize=True)  # e is a reference, q a probe, j and k tangents, p a pixel
    E_along_own, Q_along_own = (np.einsum("nkp,np->nk", U, X) for U, X in [(U_E, E), (U_Q, Q)])
    for rows in gen_batches(len(Q), 1 + 2**14 // len(E)):
        a = products("ekp,qp->qek", U_E, Q[rows]) - E_along_own  # Q − E along each reference's tangents,
        b = Q_along_own[rows, None] - products("qjp,ep->qej", U_Q[rows], E)  # and along each probe's
        C = products("ekp,qjp->qekj", U_E, U_Q[rows])
        # Solve the normal equations for α in terms of β, which leaves a small system for β.
        b -= np.einsum("qek,qekj->qej", a, C) / stiffness
        system = (stiffness + 1e-10) * np.eye(U_Q.shape[1]) - C.swapaxes(2, 3) @ C / stiffness
        beta = np.linalg.solve(system, b[..., None])[..., 0]
        D[rows] -= squared_lengths(a) / stiffness + np.sum(b * beta, axis=2)
    return np.maximum(D, 0)


def _orthonormal(tangents: np.ndarray) -> np.ndarray:
    """An orthonormal basis for each set of tangents, with rows of zeros where they are dependent."""
    bases = np.zeros(np.shape(tangents))
    for basis, V in zip(bases, tangents, strict=True):
        found = principal_directions(np.asarray(V, float))[1]
        basis[: len(found)] = found
    return bases


def principal_angles(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The angles in degrees between the spans of the rows of A and of B, smallest first.

    Their cosines are the singular values of U_A U_Bᵀ, for orthonormal bases U_A and U_B.
    """
    U_A, U_B = (principal_directions(np.asarray(X, float))[1] for X in (A, B))
    return np.degrees(np.arccos(np.minimum(np.linalg.svd(U_A @ U_B.T, compute_uv=False), 1)))


class FraserClassifier(ClassifierMixin, BaseEstimator):
    """A Gaussian for each class, widened along the known tangents V of its mean image.

        C = C_within + ν I + spread² · V Vᵀ

    Fraser and others derive each tangent's width from the curvature of the transformation.
    Here one number sets them all. X must be (n, height, width).

    Parameters
    ----------
    spread : float
        The standard deviation of each transformation, in pixels. With 0 this is shrunk LDA.
    shrinkage : float
        ν, the noise's variance, as a fraction of the average pixel's variance.

    Attributes
    ----------
    means_ : (classes, pixels)
    within_ : the variances of C_within, and their directions
    tangents_ : for each class, the same for spread² · V Vᵀ, measured after whitening the shared part of C
    noise_ : ν
    """

    def __init__(self, spread: float = 1.0, shrinkage: float = 0.1) -> None:
        self.spread = spread
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> "FraserClassifier":
        if not self.shrinkage > 0:
            raise ValueError(f"shrinkage must be more than 0, not {self.shrinkage!r}.")
        stack = as_stack(X)
        rows, labels = validate_data(self, as_rows(stack), y, dtype=float)
        self.classes_ = np.unique(labels)
        self.means_, W = centres_and_deviations(rows, labels)
        self.noise_ = self.shrinkage * max(rows.var(axis=0).mean(), 1e-12)
        s, directions = principal_directions(W)
        self.within_ = s**2 / len(W), directions
        # Whitening by the part of C that all classes share leaves each with only five directions of its own.
        V = self._whitened(self.spread * analytic_tangents(self.means_.reshape(-1, *stack.shape[1:])))
        self.tangents_ = [(widths**2, directions) for widths, directions in map(principal_directions, V)]
        return self

    def distances(self, X: ArrayLike) -> np.ndarray:
        """(Q − μ)ᵀ C⁻¹ (Q − μ) + log det(C / ν), as (probes, classes): −2 log likelihood plus a constant."""
        check_is_fitted(self)
        means, shared = self._whitened(self.means_), np.log1p(self.within_[0] / self.noise_).sum()

        def measure(Q: np.ndarray) -> np.ndarray:
            Q = self._whitened(Q)
            D = euclidean_distances(Q, means, squared=True) + shared
            for column, mean, (added, V) in zip(D.T, means, self.tangents_, strict=True):
                along = Q @ V.T - V @ mean  # where the variance is 1 + added, and not 1
                column += np.log1p(added).sum() - along**2 @ (added / (1 + added))
            return D

        return in_blocks(measure, validate_data(self, as_rows(X), reset=False))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likeliest class for each probe."""
        nearest = self.distances(X).argmin(axis=1)
        return self.classes_[nearest]

    def _whitened(self, X: np.ndarray) -> np.ndarray:
        """(C_within + ν I)^(−1/2) applied to each row."""
        (variances, U), rows = self.within_, X.reshape(-1, X.shape[-1])
        shrink = 1 - np.sqrt(self.noise_ / (self.noise_ + variances))
        return ((rows - (rows @ U.T * shrink) @ U) / np.sqrt(self.noise_)).reshape(X.shape)
