"""The Face Research Lab London Set (DeBruine and Jones, 2017), with its authors' landmarks."""

import zipfile

import numpy as np
from PIL import Image

from course_lib import align_by_eyes
from course_lib.data.studio.sets import studio_bunch
from course_lib.methods.graph import MEAN_GRAPH
from course_lib.methods.normalise import EYES, move_points

# Each of our nodes as the mean of their points, matched by name. Nothing of theirs matches our cheeks.
NODES = {
    0: [0], 1: [1], 2: [22], 3: [23], 4: [18], 5: [27], 6: [76], 7: [77], 8: [73, 83], 9: [80, 86],
    10: [62, 63], 11: [67, 68], 14: [87], 15: [93], 16: [51, 57], 17: [52, 53, 58, 59], 18: [54, 60],
    19: [55], 20: [90], 21: [96, 101], 22: [106],
}  # fmt: skip


def faces(path):
    with zipfile.ZipFile(path) as archive:
        for name in sorted(name for name in archive.namelist() if name.endswith(".tem")):
            points = np.loadtxt(archive.read(name).decode().splitlines()[1:190])
            with archive.open(name.replace(".tem", ".jpg")) as stream:
                yield np.asarray(Image.open(stream).convert("L")), points


def graph_errors(path):
    """Mean error in eye distances of the unmoved and the fitted graph, on faces aligned by their true pupils."""
    errors = []
    for image, points in faces(path):
        truth = move_points([points[group].mean(axis=0) for group in NODES.values()], points[:2], EYES)
        graphs = MEAN_GRAPH, studio_bunch().place(align_by_eyes(image, points[:2]))
        errors.append([np.linalg.norm(graph[list(NODES)] - truth, axis=1).mean() / 48 for graph in graphs])
    return np.mean(errors, axis=0)
