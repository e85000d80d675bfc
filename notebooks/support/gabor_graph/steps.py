"""The bookkeeping round lesson 10's experiments."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np
from tqdm.auto import tqdm

from course_lib import EDGES, MEAN_GRAPH, FaceSet, GaborBank, gabor_jets, load_faces

REACH = 6  # A node may move this many pixels each way.
MOST_PROBES = 250  # Each is compared with every reference, one pair of jets at a time.


def progress(items: Iterable, label: str, pictures: int) -> Iterable:
    """A progress bar, for a set of pictures that is large enough to need one."""
    return tqdm(items, label, disable=pictures < 500)


def in_several_lights(faces: FaceSet) -> dict[str, np.ndarray]:
    """Up to three pictures of one person, under the names of their lights if the set records them."""
    one = faces.of(faces.people[1])[:3]
    names = one.info.scene if "scene" in one.info else [f"picture {i + 1}" for i in range(len(one))]
    return dict(zip(names, one.images.astype(float), strict=True))


def a_few_probes(faces: FaceSet) -> tuple[FaceSet, np.ndarray]:
    """Every reference, with probes that are evenly spaced among the rest; and the numbers of those probes."""
    kept = faces.info.reference.to_numpy(copy=True)
    probes = np.flatnonzero(~kept)
    asked = np.linspace(0, len(probes) - 1, min(len(probes), MOST_PROBES)).round().astype(int)
    if len(asked) < len(probes):
        print(f"So that it finishes soon, this part names {len(asked)} of the {len(probes):,} probes.")
    kept[probes[asked]] = True
    return faces[kept], asked


def jets_of(faces: FaceSet, bank: GaborBank) -> np.ndarray:
    """Every picture's jets on the mean graph, as (n, 23, 40)."""
    batches = np.array_split(faces.images, len(faces.people))
    return np.concatenate(
        [gabor_jets(batch, MEAN_GRAPH, bank) for batch in progress(batches, "Jets", len(faces))]
    )


def name_probes(faces: FaceSet, jets: np.ndarray, score: Callable) -> np.ndarray:
    """For each probe, the person whose reference has the highest `score(probe's jets, reference's jets)`."""
    is_reference = faces.info.reference.to_numpy()
    references, probes = jets[is_reference], progress(jets[~is_reference], "Naming", len(faces))
    best = [np.argmax([score(probe, reference) for reference in references]) for probe in probes]
    return faces.labels[is_reference][best]


def off_centre_face(row: int) -> tuple[np.ndarray, np.ndarray]:
    """A studio picture moved 3 pixels right and 2 up, as if its eyes were badly marked, and its true nodes."""
    faces = load_faces("studio-outdoor")
    moved = np.pad(faces.images[row], ((0, 2), (3, 0)), "edge")[2:, :-3]
    return moved, np.asarray(faces.landmarks)[row] + (3, -2)


def jets_with_phases(image: np.ndarray) -> np.ndarray:
    """At every pixel, the real parts of the 40 responses and then their imaginary parts: (height, width, 80)."""
    responses = GaborBank().response_maps(image[None])[0]
    return np.concatenate([responses.real, responses.imag], axis=-1).astype(float)


def candidates(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pixels to which each node may go, (23, 169, 2), and the jets there, (23, 169, 80).

    Candidate i is the same step away from the mean graph for every node, except at the picture's border.
    """
    steps = np.array(list(product(range(-REACH, REACH + 1), repeat=2)))
    last_pixel = np.array(image.shape[::-1]) - 1
    places = np.clip(np.rint(MEAN_GRAPH).astype(int)[:, None] + steps, 0, last_pixel)
    return places, jets_with_phases(image)[places[..., 1], places[..., 0]]


def neighbours(node: int) -> np.ndarray:
    """The nodes that share an edge with this one."""
    own_edges = EDGES[np.isin(EDGES, node).any(axis=1)]
    return own_edges[own_edges != node]
