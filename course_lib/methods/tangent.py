"""Tangent spaces and the one-sided tangent distance (Chang, §3)."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib.methods.arrays import as_rows, check_count, in_blocks
from course_lib.methods.linalg import ROUNDING, principal_directions, squared_lengths

PROTOTYPES = ("first", "mean", "origin", "medoid", "random")


@dataclass(frozen=True, eq=False)
class TangentSpace:
    """The flat set of points E + Vα (equation 3).

    Attributes
    ----------
    prototype : (pixels,)
        E, the point at which the space touches the person's images.
    tangents : (k, pixels)
        The columns of V, as orthonormal rows, the most important first.
    """

    prototype: np.ndarray
    tangents: np.ndarray

    def coefficients(self, Q: np.ndarray) -> np.ndarray:
        """α for each probe. Equation 7 is VᵀV α = Vᵀ(Q − E), and here VᵀV = I."""
        return Q @ self.tangents.T - self.tangents @ self.prototype

    def nearest_point(self, Q: np.ndarray) -> np.ndarray:
        """E + Vα: the image in this space that looks most like each probe."""
        return self.prototype + self.coefficients(Q) @ self.tangents

    def distances_by_k(self, Q: np.ndarray, lengths: np.ndarray | None = None) -> np.ndarray:
        """Equation 5 with the first 0, 1, ..., k tangents, as (probes, k + 1).

        By Pythagoras, D = ‖Q − E‖² − α₁² − ... − αₖ². `lengths` is ‖Q‖², if it is already known.
        """
        E = self.prototype
        size = (squared_lengths(Q) if lengths is None else lengths) + E @ E
        steps = np.column_stack([size - 2 * (Q @ E), -(self.coefficients(Q) ** 2)])
        D = np.cumsum(steps, axis=1)
        return np.where(ROUNDING**2 * size[:, None] < D, D, 0.0)

    def distance(self, Q: np.ndarray) -> np.ndarray:
        """Equation 5 for each row of Q: the squared distance to the nearest point of the space."""
        return self.distances_by_k(np.atleast_2d(Q))[:, -1].reshape(np.shape(Q)[:-1])


def choose_prototype(images: np.ndarray, prototype: str, random_state: int | None = 0) -> np.ndarray:
    """One person's prototype E, by one of the rules in `PROTOTYPES`."""
    match prototype:
        case "first":
            return images[0].copy()
        case "mean":
            return images.mean(axis=0)
        case "origin":
            return np.zeros(images.shape[1])
        case "medoid":  # the image nearest to all the others; of several as near, the first
            totals = euclidean_distances(images).sum(axis=1)
            return images[np.argmax(totals <= totals.min() * (1 + ROUNDING))].copy()
        case "random":
            return images[check_random_state(random_state).randint(len(images))].copy()
    raise ValueError(f"prototype must be one of {', '.join(PROTOTYPES)}; got {prototype!r}.")


def local_svd(
    images: np.ndarray, n_tangents: int | None = None, prototype: str = "first", random_state: int | None = 0
) -> TangentSpace:
    """One person's tangent space (§3.2): the leading singular vectors of M = images − E.

    `images` is (n, pixels). If they span fewer than `n_tangents` directions, those are all used.
    """
    if n_tangents is not None:
        check_count("n_tangents", n_tangents)
    images = np.asarray(as_rows(images), float)
    scale = squared_lengths(images).max()
    if not np.isfinite(scale):
        raise ValueError("images contains NaN or infinity.")
    E = choose_prototype(images, prototype, random_state)
    return TangentSpace(E, principal_directions(images - E, n_tangents, scale)[1])


def nearest_class(distances: np.ndarray, to_prototype: np.ndarray) -> np.ndarray:
    """The class, along axis 1, at the least distance. The nearer prototype settles a tie."""
    tied = distances == distances.min(axis=1, keepdims=True)
    return np.where(tied, to_prototype, np.inf).argmin(axis=1)


def convex_combination(first: ArrayLike, second: ArrayLike, alpha: ArrayLike) -> np.ndarray:
    """Equation 8: α·first + (1 − α)·second. Several values of α give a stack of images."""
    weights = np.asarray(alpha, float)
    if not np.all((weights >= 0) & (weights <= 1)):
        raise ValueError(f"alpha must lie between 0 and 1, as no light has negative power; got {weights}.")
    if np.shape(first) != np.shape(second):
        raise ValueError(f"first and second must have one shape; got {np.shape(first)}, {np.shape(second)}.")
    return np.multiply.outer(weights, first) + np.multiply.outer(1 - weights, second)


class TangentSpaceClassifier(ClassifierMixin, BaseEstimator):
    """Give a probe the name of the person whose tangent space is nearest (§3.2).

    Parameters
    ----------
    n_tangents : int
        k, the dimension of each person's space. With 0, this is the distance to the prototype.
    prototype : {"first", "mean", "origin", "medoid", "random"}
    random_state : int
        Seed for the "random" prototype.

    Attributes
    ----------
    classes_ : (classes,)
    spaces_ : list of TangentSpace, in the order of `classes_`
    """

    def __init__(self, n_tangents: int = 12, prototype: str = "first", random_state: int | None = 0) -> None:
        self.n_tangents = n_tangents
        self.prototype = prototype
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> "TangentSpaceClassifier":
        """Build a space for each person, from X of shape (n, pixels) or (n, height, width)."""
        rows, labels = validate_data(self, as_rows(X), y)
        with warnings.catch_warnings():  # one image for each person is normal here, not a sign of regression
            warnings.filterwarnings("ignore", "The number of unique classes")
            check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        self.spaces_ = [
            local_svd(rows[labels == person], self.n_tangents, self.prototype, self.random_state)
            for person in self.classes_
        ]
        return self

    def distances(self, X: ArrayLike) -> np.ndarray:
        """Squared tangent distances (equation 5), as (probes, classes)."""
        return self._distances(X)[..., 1]

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The nearest person's label for each probe."""
        D = self._distances(X)
        return self.classes_[nearest_class(D[..., 1], D[..., 0])]

    def nearest_points(self, X: ArrayLike, person: object) -> np.ndarray:
        """The closest that one person's space comes to each probe, in the shape of X."""
        Q = self._probes(X)
        if person not in self.classes_.tolist():
            raise ValueError(f"person must be one of the labels given to fit; got {person!r}.")
        return self.spaces_[self.classes_.tolist().index(person)].nearest_point(Q).reshape(np.shape(X))

    def _probes(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, as_rows(X), reset=False)

    def _distances(self, X: ArrayLike) -> np.ndarray:
        """(probes, classes, 2): to each prototype, and to each whole space."""

        def measure(Q: np.ndarray) -> np.ndarray:
            lengths = squared_lengths(Q)
            return np.stack([space.distances_by_k(Q, lengths)[:, [0, -1]] for space in self.spaces_], axis=1)

        return in_blocks(measure, self._probes(X))
