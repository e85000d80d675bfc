"""Worked solutions for lesson 02."""

import numpy as np


def shade(B, light):
    return np.maximum(light @ B, 0)


def recover_albedo(images, lights):
    B = np.linalg.lstsq(lights, images)[0]
    return np.linalg.norm(B, axis=0)  # each normal has length 1


def leftover(basis, probe):
    weights = np.linalg.lstsq(basis.T, probe)[0]
    return np.sum((weights @ basis - probe) ** 2)
