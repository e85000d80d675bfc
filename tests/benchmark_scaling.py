"""The benchmark's section on growth: each public function at the usual size, and at ten times it in three ways."""

import os
import re
import time
import tracemalloc

import numpy as np

import course_lib as lib
from course_lib.data.lights import YALE_LIGHTS

# People, images of each, height and width.
SIZES = {
    "usual": (10, 32, 96, 84),
    "people": (100, 32, 96, 84),
    "images": (10, 320, 96, 84),
    "pixels": (10, 32, 304, 266),
}


def tangent_pairs(X):
    V = X.reshape(len(X), 1, -1) ** np.linspace(0.2, 1, 5, dtype=np.float32)[:, None]
    return lib.two_sided_distances(X[:10], V[:10], X, V)


JOBS = {
    "reduce_by_svd": lambda X, y, L: lib.reduce_by_svd(X),
    "tangent_leave_one_out": lambda X, y, L: lib.tangent_leave_one_out(X, y),
    "tangent_learning_curve": lambda X, y, L: lib.tangent_learning_curve(X, y, [2, 8, 16]),
    "TangentSpaceClassifier": lambda X, y, L: lib.TangentSpaceClassifier().fit(X, y).predict(X[:100]),
    **{
        f"LightingClassifier, {model}": lambda X, y, L, m=model: (
            lib.LightingClassifier(m).fit(X, y, L).predict(X[:100])
        )
        for model in ("harmonics", "cone", "quotient")
    },
    "FraserClassifier": lambda X, y, L: lib.FraserClassifier().fit(X, y).predict(X[:100]),
    "analytic_tangents": lambda X, y, L: lib.analytic_tangents(X[::10]),
    "two_sided_distances": lambda X, y, L: tangent_pairs(X[::10]),
    "local_dimension": lambda X, y, L: lib.local_dimension(X, X[0], [1e6, 1e7]),
    "UnifiedSubspace": lambda X, y, L: lib.UnifiedSubspace().fit(X, y).transform(X[:100]),
    "BayesianMatcher": lambda X, y, L: lib.BayesianMatcher().fit(X, y).distances(X[:100], X[:100]),
    "gabor_jets": lambda X, y, L: lib.gabor_jets(X, np.full((23, 2), 40.5)),
    "lighting_robust_recognizer": lambda X, y, L: lib.lighting_robust_recognizer().fit(X, y).predict(X[:100]),
}


def scaling():
    print("seconds, and peak MB beyond the input: usual, then 10× the people, the images of each, the pixels")
    rng = np.random.default_rng(0)
    for name, job in JOBS.items():
        if not re.search(os.environ.get("ONLY", ""), name):
            continue
        cells = []
        for people, each, *shape in SIZES.values():
            X, y = rng.integers(0, 256, (people * each, *shape), np.uint8), np.repeat(range(people), each)
            lights = lib.light_direction(*np.resize(YALE_LIGHTS, (len(X), 2)).T)
            tracemalloc.start()
            start = time.perf_counter()
            job(X, y, lights)
            cells.append(
                f"{time.perf_counter() - start:.2f} s, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
            )
            tracemalloc.stop()
        print(f"{name}: {'; '.join(cells)}", flush=True)
