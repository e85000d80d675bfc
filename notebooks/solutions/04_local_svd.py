"""Worked solutions for lesson 04."""

import numpy as np


def tangents_of(images, k):
    return np.linalg.svd(images - images[0], full_matrices=False)[2][:k]


def medoid(images):
    totals = [np.linalg.norm(images - image, axis=1).sum() for image in images]
    return images[np.argmin(totals)]


def count_tangents(radii, values):
    slopes = np.log(values[-1] / values[0]) / np.log(radii[-1] / radii[0])
    return np.sum(np.abs(slopes - 1) < 0.5)  # nearer to 1 than to 0 or 2
