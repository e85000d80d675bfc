"""Lesson 12."""

import numpy as np
from numpy.random import Generator
from scipy.stats import binomtest

from course_lib.teaching.exercises import Answer, Wrong, as_array, exercise, expect, same


@exercise(
    "right[:, choosing].mean(axis=1) scores every k on the choosing probes.",
    "Take its argmax, and score that row on ~choosing.",
    rounds=20,
)
def honest_score(answer: Answer, rng: Generator) -> None:
    right, choosing = rng.random((6, 41)) < 0.6, rng.permutation(41) < 24
    best = rng.integers(6)
    right[best, choosing] = True  # a clear winner, so that ties cannot matter
    expect(
        answer(right, choosing),
        right[best, ~choosing].mean(),
        "Choose the row on the choosing probes alone, and return its mean on the others alone.",
        {
            "That is the score on the probes that chose k.": 1.0,
            "That is the best k for the test probes, chosen by looking at them.": right[:, ~choosing]
            .mean(axis=1)
            .max(),
        },
    )


@exercise(
    "Draw as many people as there are, with rng.choice(people, len(people)).",
    "Join each drawn person's results, once for each time they were drawn.",
    rounds=1,
)
def resample_people(answer: Answer, rng: Generator) -> None:
    labels = np.repeat(["Ann", "Bo", "Cy", "Di"], 25)
    scores = np.array(
        [
            float(as_array(answer(labels < "C", labels, np.random.default_rng(seed)), ()))
            for seed in rng.integers(2**31, size=300)
        ]
    )
    if np.ptp(scores) == 0:
        raise Wrong(
            "Every resample gives the same score. Draw with replacement, using the rng that you are given."
        )
    if not same(4 * scores, np.rint(4 * scores)):
        raise Wrong(
            "You split people up. Draw whole people, and return the fraction right among all their probes."
        )
    if abs(scores.std() - 0.25) > 0.055:
        raise Wrong(
            "The spread is off. Draw as many people as there are, and count one who is drawn twice twice."
        )


@exercise(
    "itertools.product([1, -1], repeat=len(gains)) lists every way to swap.",
    "Count the ways whose total is at least as far from 0 as the real one.",
)
def swap_p_value(answer: Answer, rng: Generator) -> None:
    wins, losses = int(rng.integers(5, 8)), int(rng.integers(0, 3))
    gains = int(rng.integers(1, 4)) * rng.permutation([1] * wins + [-1] * losses)
    right = binomtest(wins, wins + losses).pvalue  # equal gains make it the sign test
    expect(
        answer(gains),
        right,
        "Count totals at least as far from 0 as the real one, including those that equal it.",
        {"That counts only one direction. A loss as large would be just as surprising.": right / 2},
    )
