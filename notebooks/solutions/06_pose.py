"""Worked solutions for lesson 06."""

import numpy as np


def mirror(images):
    return images[:, :, ::-1]


def mirrored_training(images, j):
    kept = np.delete(images, j, axis=0)  # first, so that the probe's mirror is never made
    return np.concatenate([kept, kept[:, :, ::-1]])


def side_blind(image):
    # The symmetric part. What it drops is exactly what changes sign in a mirror.
    return (image + image[:, ::-1]) / 2
