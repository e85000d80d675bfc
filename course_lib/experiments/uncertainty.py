"""How sure a score is, given that one person's probes tend to succeed or fail together."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


def _by_person(values: ArrayLike, labels: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    people, index = np.unique(labels, return_inverse=True)
    if np.shape(values) != index.shape or len(people) < 2:
        raise ValueError("labels must give the person of each probe, and name at least two people.")
    return np.bincount(index, np.asarray(values, float)), np.bincount(index)


def interval(right: ArrayLike, labels: ArrayLike) -> tuple[float, float]:
    """A 95% interval for the fraction right among people like these.

    The spread between people gives the variance. Wilson's interval then uses the number of independent
    probes that would have that variance, which keeps it inside 0 to 1. With no errors there is no spread
    to measure, and the probes are taken as independent.
    """
    hits, counts = _by_person(right, labels)
    people, n, p = len(hits), counts.sum(), hits.sum() / counts.sum()
    variance = people / (people - 1) * np.sum((hits - p * counts) ** 2) / n**2
    effective = min(n, p * (1 - p) / variance) if variance > 0 else n
    t2 = stats.t.ppf(0.975, people - 1) ** 2 / effective
    centre, half = p + t2 / 2, np.sqrt(t2 * p * (1 - p) + t2**2 / 4)
    return max((centre - half) / (1 + t2), 0.0), min((centre + half) / (1 + t2), 1.0)


def paired_test(first: ArrayLike, second: ArrayLike, labels: ArrayLike) -> float:
    """The p-value for two methods being equally good on the same probes, by swapping them person by person.

    It is exact for up to 16 people on whom the methods differ, and uses 65,536 seeded swaps beyond that.
    """
    gains = _by_person(np.asarray(first, float) - np.asarray(second, float), labels)[0]
    gains = gains[gains != 0]
    if len(gains) <= 16:
        swaps = np.arange(2 ** len(gains))[:, None] >> np.arange(len(gains)) & 1
    else:
        swaps = np.random.default_rng(0).integers(0, 2, (2**16, len(gains)), np.int8)
        swaps[0] = 0  # what happened is one of the possibilities
    return float(np.mean(np.abs((1 - 2 * swaps) @ gains) >= abs(gains.sum())))


def rate(right: ArrayLike, labels: ArrayLike, digits: int = 1) -> str:
    """Per cent right with its interval, for a table: "97.8 [94–99]"."""
    low, high = interval(right, labels)
    return (
        f"{100 * np.asarray(right).mean():.{digits}f} [{np.floor(100 * low):.0f}–{np.ceil(100 * high):.0f}]"
    )
