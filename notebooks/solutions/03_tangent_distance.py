"""Worked solutions for lesson 03."""

import numpy as np


def tangent_vector(S):
    epsilon = 1e-6  # small enough that the curve is straight, large enough to survive rounding
    return (S(epsilon) - S(0)) / epsilon


def one_sided(E, V, Q):
    alpha = np.linalg.solve(V.T @ V, V.T @ (Q - E))  # equation 7
    return np.sum((E + V @ alpha - Q) ** 2)  # equation 5


def two_sided(E, V_E, Q, V_Q):
    # Moving Q along a tangent is the same as moving E the opposite way, so give E both sets.
    W = np.hstack([V_E, -V_Q])
    gamma = np.linalg.lstsq(W, Q - E)[0]
    return np.sum((E + W @ gamma - Q) ** 2)
