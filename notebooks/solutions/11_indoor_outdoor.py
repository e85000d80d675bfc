"""Worked solutions for lesson 11."""

import numpy as np


def training_rows(labels, conditions, person, wanted):
    return (labels != person) & np.isin(conditions, wanted)


def equalised(pixels):
    return 255 * np.array([np.mean(pixels <= level) for level in pixels])


def photographs_apart(first, second, probes):
    return round(abs(first - second) * probes / 100)
