"""Time the course against its peers, in one run: python tests/benchmark.py [section ...]"""

import os
import subprocess
import sys
import tempfile
import time

import literal
import numpy as np

from course_lib import load_faces, tangent_leave_one_out
from course_lib.data.downloads import find_photographs

LIGHTING = "yale-b" if find_photographs("yale-b") else "studio-lighting"


def timed(job, repeats=3):
    """The median time, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return float(np.median(times)), result


def versus(job, ours, peer, theirs, target=None):
    goal = f" (target {target}×)" if target else ""
    print(f"{job}: {ours:.3f} s; {peer} {theirs:.3f} s; {theirs / ours:.1f}×{goal}")


def alone(job, setup, statement, **environment):
    """Time a statement in a process of its own, to see its peak memory. Needs Linux."""
    program = (
        f"import time; from course_lib import *; {setup}; t = time.perf_counter(); {statement}\n"
        "t = time.perf_counter() - t; peak = open('/proc/self/status').read().split('VmHWM:')[1].split()[0]\n"
        "print(f'{t:.2f} s, peak {int(peak) * 1024 / 1e9:.2f} GB')"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | environment, text=True
    )
    print(f"{job}: {printed.splitlines()[-1]}")


def tangent():
    faces = load_faces(LIGHTING, 10)
    ours, result = timed(lambda: tangent_leave_one_out(faces.images, faces.labels), 5)
    theirs, errors = timed(lambda: literal.plain_numpy_errors(faces.images, faces.labels))
    assert np.array_equal(result.errors, errors)
    versus("Every k, 640 images, from pixels", ours, "plain NumPy", theirs, 8)
    alone(
        "Every k, 38 people", f"f = load_faces({LIGHTING!r}, 38)", "tangent_leave_one_out(f.images, f.labels)"
    )


def studio():
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold", "warm"):
            alone(
                f"studio-lighting, {state} cache", "pass", "load_faces('studio-lighting')", COURSE_CACHE=cache
            )


SECTIONS = {section.__name__: section for section in (tangent, studio)}

if __name__ == "__main__":
    print(f"Data: {LIGHTING}. Cores: {os.cpu_count()}.")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
