"""Time the course against its peers, in one run: python3 start.py benchmark [section ...]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import literal
import numpy as np
from PIL import Image
from scipy.optimize import nnls
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from time_commands import commands
from time_lessons import large_lessons, lessons, snapshots
from time_map import dimension_map
from time_marking import large_class, marking
from time_scaling import scaling
from time_widgets import widgets

from course_lib import (
    FraserClassifier,
    GaborBank,
    LightingClassifier,
    UnifiedSubspace,
    analytic_tangents,
    cone_rays,
    gabor_jets,
    lighting_robust_recognizer,
    load_faces,
    local_dimension,
    reduce_by_svd,
    tangent_leave_one_out,
    two_sided_distances,
)
from course_lib.data.downloads import find_photographs
from course_lib.data.studio.sets import turning_head
from course_lib.data.studio.snapshots import write_snapshots
from course_lib.experiments.subsets import LIGHTING_METHODS, fitted
from course_lib.methods.related.lighting import cone_distances
from support.beyond_the_papers.trials import one_reference

LIGHTING = "yale-b" if find_photographs("yale-b") else "studio-lighting"


def ten_people():
    """FIRST_PERSON chooses them, so that the methods can be timed on people whom they have not met."""
    first = int(os.environ.get("FIRST_PERSON", 1))
    everyone = load_faces(LIGHTING, first + 9)
    return everyone.of(*everyone.people[-10:])


def timed(job, repeats=3):
    """The median time, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return float(np.median(times)), result


def versus(job, ours, peer, theirs):
    print(f"{job}: {ours:.3f} s; {peer} {theirs:.3f} s; {theirs / ours:.1f}×")


def alone(job, setup, statement, **environment):
    """Time a statement in a process of its own, to see its peak memory. Needs Linux."""
    program = (
        f"import time; from course_lib import *; {setup}; _start = time.perf_counter(); {statement}\n"
        "t = time.perf_counter() - _start; peak = open('/proc/self/status').read().split('VmHWM:')[1].split()[0]\n"
        "print(f'{t:.2f} s, peak {int(peak) * 1024 / 1e9:.2f} GB')"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | environment, text=True
    )
    print(f"{job}: {printed.splitlines()[-1]}")


def tangent():
    faces = ten_people()
    ours, result = timed(lambda: tangent_leave_one_out(faces.images, faces.labels), 5)
    theirs, errors = timed(lambda: literal.plain_numpy_errors(faces.images, faces.labels))
    assert np.array_equal(result.errors, errors)
    versus("Every k, 640 images, from pixels", ours, "plain NumPy", theirs)
    alone(
        "Every k, 38 people", f"f = load_faces({LIGHTING!r}, 38)", "tangent_leave_one_out(f.images, f.labels)"
    )


def studio():
    with tempfile.TemporaryDirectory() as cache:
        for state in ("cold", "warm"):
            alone(
                f"studio-lighting, {state} cache", "pass", "load_faces('studio-lighting')", COURSE_CACHE=cache
            )


def part_one():
    """No library offers these, so each stands against the loop that its equations suggest."""
    faces = ten_people()
    training, probes = faces[faces.info.subset == 1], faces[faces.info.subset > 1]
    for name, method in LIGHTING_METHODS.items():
        seconds, _ = timed(lambda method=method: fitted(method, training).predict(probes.images), 1)
        print(f"{name}, 70 training images and 570 probes: {seconds:.2f} s")
    rays, Q = cone_rays(fitted(LightingClassifier(), training).surfaces_[0]), probes.vectors[:20]
    ours, theirs = (
        timed(lambda: cone_distances(rays, Q))[0],
        timed(lambda: [nnls(rays.T, q) for q in Q], 1)[0],
    )
    versus("Cone distance, 20 probes", ours, "SciPy's nnls on pixels", theirs)

    digits = load_digits()
    seconds, V = timed(lambda: analytic_tangents(digits.images), 1)
    print(f"Analytic tangents of 1,797 digits: {seconds:.2f} s")
    X = digits.data
    ours = timed(lambda: two_sided_distances(X[:100], V[:100], X[100:400], V[100:400]))[0]
    pairs = [(X[i], V[i], X[j], V[j]) for i in range(100) for j in range(100, 400)]
    theirs = timed(lambda: [literal.two_sided(*pair) for pair in pairs], 1)[0]
    versus("Two-sided distance, 100 × 300 digits", ours, "lstsq for each pair", theirs)
    seconds = timed(
        lambda: FraserClassifier().fit(training.images, training.labels).predict(probes.images), 1
    )[0]
    print(f"Fraser's classifier, 70 training images and 570 probes: {seconds:.2f} s")
    ours, theirs = (
        timed(lambda: reduce_by_svd(faces.images))[0],
        timed(lambda: np.linalg.svd(faces.vectors, False), 1)[0],
    )
    versus("Reduction of 640 images", ours, "NumPy's thin SVD", theirs)
    head = turning_head(2)
    print(
        f"ε-scaling of 225 images: {timed(lambda: local_dimension(head, head[0], np.geomspace(40, 140, 8)))[0]:.3f} s"
    )


def subspace():
    faces = ten_people()
    X, y = faces.vectors, faces.labels
    ours, model = timed(lambda: UnifiedSubspace(200).fit(X, y))
    theirs = timed(lambda: make_pipeline(PCA(200), LinearDiscriminantAnalysis()).fit(X, y))[0]
    versus("Unified subspace, 640 × 32,256, dp = 200", ours, "scikit-learn's PCA + LDA", theirs)
    numbers = np.unique(y, return_inverse=True)[1]
    theirs = timed(lambda: cv2.face.FisherFaceRecognizer_create().train(list(faces.images), numbers), 1)[0]
    versus("The same", ours, "OpenCV's Fisherfaces", theirs)
    print(f"Moving dp, di or dl: {timed(lambda: model.resized(150, 100, 9))[0]:.3f} s")

    faces = load_faces("studio-lighting", 50)
    X, y = faces.vectors, faces.labels
    theirs = timed(lambda: make_pipeline(PCA(200), LinearDiscriminantAnalysis()).fit(X, y), 1)[0]
    for kind, given in [("floats", X), ("8-bit images", faces.images)]:
        ours = timed(lambda given=given: UnifiedSubspace(200).fit(given, y), 1)[0]
        versus(f"The same on 3,200 {kind}", ours, "scikit-learn's PCA + LDA", theirs)


def jets():
    faces, bank = load_faces("studio-outdoor")[:100], GaborBank()
    kernels = [bank.kernel(s, d)[::-1, ::-1] for s in range(5) for d in range(8)]
    parts = [part.astype(np.float32) for kernel in kernels for part in (kernel.real, kernel.imag)]
    nodes = np.rint(faces.landmarks).astype(int)

    def filtered():
        found = [
            [cv2.filter2D(image, -1, part, borderType=cv2.BORDER_REFLECT)[y, x] for part in parts]
            for image, (x, y) in zip(faces.images.astype(np.float32), nodes.swapaxes(1, 2), strict=True)
        ]
        return np.hypot(np.array(found)[:, ::2], np.array(found)[:, 1::2]).swapaxes(1, 2)

    ours, (theirs, expected) = timed(lambda: gabor_jets(faces.images, faces.landmarks), 9)[0], timed(filtered)
    assert np.abs(gabor_jets(faces.images, nodes) - expected).max() < 0.005 * expected.max()
    versus("Jets, 100 images with their own nodes", ours, "OpenCV's filter2D", theirs)


def robust():
    faces = load_faces(LIGHTING, 38)
    first, numbers = (faces.info.light_angle == 0).to_numpy(), np.unique(faces.labels, return_inverse=True)[1]

    def lbph():
        model = cv2.face.LBPHFaceRecognizer_create()
        model.train(list(faces.images[first]), numbers[first])
        return np.array([model.predict(image)[0] for image in faces.images[~first]]) == numbers[~first]

    theirs, their_right = timed(lbph, 1)
    for kind in ("rigid", "elastic"):
        model = lighting_robust_recognizer(elastic=kind == "elastic")
        ours, (_, right) = timed(lambda model=model: one_reference(faces, model))
        job = f"One reference, 38 people, {kind} ({np.sum(~right)} errors)"
        versus(job, ours, f"LBPH ({np.sum(~their_right)} errors)", theirs)
    setup = f"from support.beyond_the_papers.trials import one_reference; f = load_faces({LIGHTING!r}, 38)"
    alone("The same, by itself", setup, "one_reference(f)")


def photos():
    """300 JPEG files of 12 megapixels, enlarged from studio snapshots."""
    with tempfile.TemporaryDirectory() as folder:
        for path in list(write_snapshots(Path(folder), people=6, each=50).rglob("*.JPG")):
            with Image.open(path) as picture:
                large = np.asarray(picture.resize((10 * picture.width, 10 * picture.height)).convert("RGB"))
                grain = np.random.default_rng(0).integers(0, 8, large.shape, np.uint8)
                Image.fromarray(np.minimum(large, 247) + grain).save(path, quality=90, exif=picture.getexif())
        for run in ("first", "second"):
            job, setup = (
                f"Importing 300 photographs of 12 megapixels, {run} run",
                "from course_lib.data.album import *",
            )
            alone(job, setup, f"import_photos({folder!r})", COURSE_CACHE=f"{folder}/.cache")


def scripts():
    """Each script with its start-up, at the usual size and at ten times it. fetch.py only waits for its host."""

    def script(job, name, *arguments):
        path, listed = Path(__file__).parents[2] / "data_scripts" / name, [str(a) for a in arguments]
        start = time.perf_counter()
        alone(job, "import runpy", f"runpy.run_path({str(path)!r})['main']({listed!r})")
        print(f"    with start-up: {time.perf_counter() - start:.1f} s")

    with tempfile.TemporaryDirectory() as folder:
        for people in (10, 100):
            target = Path(folder, str(people))
            script(
                f"export_studio.py, {people} people",
                "export_studio.py",
                "studio-lighting",
                target,
                f"--people={people}",
            )
        for way in ("usual", "people", "images", "pixels"):
            script(f"import_photos.py, {way}", "import_photos.py", snapshots(Path(folder, way), way))


JOBS = (
    tangent,
    studio,
    part_one,
    subspace,
    dimension_map,
    jets,
    robust,
    photos,
    lessons,
    widgets,
    scaling,
    large_lessons,
    scripts,
    commands,
    marking,
    large_class,
)
SECTIONS = {job.__name__: job for job in JOBS}

if __name__ == "__main__":
    print(f"Data: {LIGHTING}. Cores: {os.cpu_count()}.")
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name]()
