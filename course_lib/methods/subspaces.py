"""Eigenfaces, Bayes and Fisherfaces, and Wang and Tang's union of the three (§2)."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib.methods.linalg import (
    as_rows,
    check_count,
    eigenpairs,
    gram_matrix,
    in_blocks,
    principal_directions,
    signs,
    squared_lengths,
)


def _supported(name: str, wanted: int | None, largest: int, default: int | None = None) -> int:
    if largest == 0:
        raise ValueError(
            f"X and y leave no direction for {name}: they need several people, some with differing images."
        )
    if wanted is None:
        return min(default or largest, largest)
    check_count(name, wanted, least=1)
    if wanted > largest:
        raise ValueError(f"{name} is {wanted}, but the largest that this data supports is {largest}.")
    return wanted


def _centres(rows: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each person's mean, and each row minus its person's mean."""
    people, index = np.unique(labels, return_inverse=True)
    centres = np.array([rows[index == person].mean(axis=0) for person in range(len(people))])
    return centres, rows - centres[index]


class Eigenfaces(TransformerMixin, BaseEstimator):
    """PCA: coordinates along the `n_pca` directions in which the images vary most; by default up to 200.

    Attributes
    ----------
    mean_ : (pixels,)
    pca_ : (dp, pixels), the eigenfaces
    scores_ : (n, dp), the training images' coordinates
    """

    def __init__(self, n_pca: int | None = None) -> None:
        self.n_pca = n_pca

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        self._fit_pca(validate_data(self, as_rows(X), ensure_min_samples=2), self.n_pca, 200)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """(n, pixels) or (n, height, width) images to (n, dp) coordinates."""
        check_is_fitted(self)
        return in_blocks(
            lambda Q: (Q - self.mean_) @ self.pca_.T, validate_data(self, as_rows(X), reset=False)
        )

    def _fit_pca(self, rows: np.ndarray, wanted: int | None, default: int) -> None:
        self.mean_ = rows.mean(axis=0, dtype=float)
        if len(rows) > rows.shape[1]:
            directions = principal_directions(rows - self.mean_, scale=self.mean_ @ self.mean_)[1]
            self.pca_ = directions[: _supported("n_pca", wanted, len(directions), default)]
            self.scores_ = (rows - self.mean_) @ self.pca_.T
            return
        # With few images, centre their small Gram matrix, U S² Uᵀ. Then Vᵀ = S⁻¹ Uᵀ X.
        G = gram_matrix(rows)
        values, U = eigenpairs(G - G.mean(axis=0) - G.mean(axis=1)[:, None] + G.mean(), G.trace())
        dp = _supported("n_pca", wanted, len(values), default)
        S, U = np.sqrt(values[:dp]), U[:dp] - U[:dp].mean(axis=1, keepdims=True)
        self.pca_ = in_blocks(lambda strip: strip @ (U.T / S), rows.T).T
        flip = signs(self.pca_)
        self.pca_ *= flip[:, None]
        self.scores_ = U.T * S * flip


class UnifiedSubspace(Eigenfaces):
    """Wang and Tang's three steps: drop noise, shrink what varies within a person, keep what tells people apart.

    Parameters
    ----------
    n_pca : dp. By default half of (images − people), and at most 200.
    n_intrapersonal : di. By default every direction in which a person's images really differ.
    n_discriminant : dl. By default every direction in which the centres differ.

    Attributes
    ----------
    mean_, pca_, scores_ : step 1, as in `Eigenfaces`
    intrapersonal_ : (di, dp), eigenvectors of the scatter about each person's mean
    variances_ : (di,), their eigenvalues, for a scatter divided by (images − people)
    discriminant_ : (dl, di), principal directions of the whitened centres
    """

    def __init__(
        self, n_pca: int | None = None, n_intrapersonal: int | None = None, n_discriminant: int | None = None
    ) -> None:
        self.n_pca = n_pca
        self.n_intrapersonal = n_intrapersonal
        self.n_discriminant = n_discriminant

    def fit(self, X: ArrayLike, y: ArrayLike | None = None, gallery: ArrayLike | None = None) -> Self:
        """Step 3 uses the training people's centres, or `gallery` (an image for each person) if given."""
        rows, self.labels_ = validate_data(self, as_rows(X), y, ensure_min_samples=2)
        spare = len(rows) - len(np.unique(self.labels_))
        self._fit_pca(rows, self.n_pca, int(np.clip(spare // 2, 1, 200)))
        self.gallery_ = None if gallery is None else Eigenfaces.transform(self, gallery)
        return self._fit_other_steps()

    def resized(
        self, n_pca: int, n_intrapersonal: int | None = None, n_discriminant: int | None = None
    ) -> Self:
        """A copy with other dimensions, and no larger a dp. The PCA is not repeated."""
        check_is_fitted(self)
        model, dp = copy(self), _supported("n_pca", n_pca, len(self.pca_))
        model.n_pca, model.n_intrapersonal, model.n_discriminant = dp, n_intrapersonal, n_discriminant
        model.pca_, model.scores_ = self.pca_[:dp], self.scores_[:, :dp]
        model.gallery_ = None if self.gallery_ is None else self.gallery_[:, :dp]
        return model._fit_other_steps()

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Images to their dl features, which are compared by Euclidean distance."""
        return self._whitened(super().transform(X)) @ self.discriminant_.T

    def basis(self, step: int) -> np.ndarray:
        """The directions of step 1, 2 or 3 as rows of pixels, to be drawn as faces."""
        check_is_fitted(self)
        if step not in (1, 2, 3):
            raise ValueError(f"step must be 1, 2 or 3, not {step!r}.")
        whitening = self.intrapersonal_ / np.sqrt(self.variances_)[:, None]
        return [np.eye(len(self.pca_)), self.intrapersonal_, self.discriminant_ @ whitening][
            step - 1
        ] @ self.pca_

    def _whitened(self, scores: np.ndarray) -> np.ndarray:
        return scores @ self.intrapersonal_.T / np.sqrt(self.variances_)

    def _fit_other_steps(self) -> Self:
        centres, within = _centres(self.scores_, self.labels_)
        s, directions = principal_directions(within, scale=squared_lengths(self.scores_).sum())
        di = _supported("n_intrapersonal", self.n_intrapersonal, len(s))
        self.intrapersonal_, self.variances_ = directions[:di], s[:di] ** 2 / (len(within) - len(centres))

        whitened = self._whitened(centres if self.gallery_ is None else self.gallery_)
        directions = principal_directions(whitened - whitened.mean(axis=0), scale=1.0)[1]
        self.discriminant_ = directions[: _supported("n_discriminant", self.n_discriminant, len(directions))]
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class Fisherfaces(UnifiedSubspace):
    """PCA, then LDA (Belhumeur and others): the unified subspace with nothing dropped in step 2.

    Belhumeur sets `n_pca` to (images − people), which whitens the faintest directions too. The default is safer.
    """

    def __init__(self, n_pca: int | None = None, n_discriminant: int | None = None) -> None:
        self.n_pca = n_pca
        self.n_discriminant = n_discriminant

    n_intrapersonal = None


class BayesianMatcher(BaseEstimator):
    """Moghaddam's matcher: how likely is the difference Δ between two images, if they show one person?

        −2 log P(Δ) = Σᵢ yᵢ² / λᵢ + ε² / ρ + constant

    The yᵢ are Δ's coordinates along the first `n_components` eigenvectors of such differences, ε² is
    what is left of ‖Δ‖², and ρ is the mean of the other eigenvalues. With `ratio`, the same
    for differences between any two images is subtracted, which stands for the extrapersonal class.

    Attributes
    ----------
    intrapersonal_, extrapersonal_ : each the λ, the eigenvectors as rows, and ρ
    """

    def __init__(self, n_components: int | None = None, ratio: bool = False) -> None:
        self.n_components = n_components
        self.ratio = ratio

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        check_count("n_components", 1 if self.n_components is None else self.n_components, least=1)
        rows, labels = validate_data(self, as_rows(X), y, dtype=float, ensure_min_samples=2)
        centres, within = _centres(rows, labels)
        scale = squared_lengths(rows).max()
        self.intrapersonal_ = self._gaussian(within, len(rows) - len(centres), scale)
        if self.ratio:
            self.extrapersonal_ = self._gaussian(rows - rows.mean(axis=0), len(rows) - 1, scale)
        return self

    def distances(self, X: ArrayLike, gallery: ArrayLike) -> np.ndarray:
        """(probes, references). The least is the likeliest match; with `ratio` it may be negative."""
        check_is_fitted(self)
        Q, G = (validate_data(self, as_rows(rows), reset=False, dtype=float) for rows in (X, gallery))
        whole = euclidean_distances(Q, G, squared=True)

        def surprise(variances: np.ndarray, directions: np.ndarray, rho: float) -> np.ndarray:
            y = (Q @ directions.T)[:, None] - G @ directions.T
            return y**2 @ (1 / variances) + np.maximum(whole - squared_lengths(y), 0) / rho

        return surprise(*self.intrapersonal_) - (surprise(*self.extrapersonal_) if self.ratio else 0)

    def _gaussian(
        self, deviations: np.ndarray, freedom: int, scale: float
    ) -> tuple[np.ndarray, np.ndarray, float]:
        s, directions = principal_directions(deviations, 100 + (self.n_components or 0), scale)
        k = _supported("n_components", self.n_components, len(s), int(np.clip(len(s) // 2, 1, 50)))
        variances = 2 * s**2 / freedom  # a difference of two images has twice the variance of one
        rest = 2 * squared_lengths(deviations).sum() / freedom - variances[:k].sum()
        rho = rest / (deviations.shape[1] - k) if k < len(s) else variances[-1]
        return variances[:k], directions[:k], rho
