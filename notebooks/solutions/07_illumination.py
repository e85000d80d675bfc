"""Worked solutions for lesson 07."""

import numpy as np


def error_rate(predicted, truth):
    return 100 * np.mean(predicted != truth)


def blend(s1, s2, alpha):
    # Multiplying by a float comes first here, so nothing wraps round.
    return alpha * s1 + (1 - alpha) * s2


def fold_probes(labels, j):
    own_rows = [np.flatnonzero(labels == person) for person in np.unique(labels)]
    return [rows[j] for rows in own_rows if len(rows) > j]


def choose_lights(directions):
    # Start at the camera, then keep adding the light least like any chosen so far.
    chosen = [np.argmax(directions[:, 2])]
    while len(chosen) < 9:
        likeness = (directions @ directions[chosen].T).max(axis=1)
        chosen.append(np.argmin(likeness))
    return chosen
