"""Which faces a lesson works on."""

import atexit
import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from PIL import Image, ImageOps

from course_lib.data.album import Album, import_photos
from course_lib.data.downloads import look_for
from course_lib.data.faceset import FaceSet
from course_lib.data.lights import YALE_LIGHTS
from course_lib.data.load import load_faces
from course_lib.data.photos.photo import Photo
from course_lib.data.studio.snapshots import write_lesson_snapshots
from course_lib.experiments.wang_tang import CONDITIONS, Study, load_study
from course_lib.methods.inputs import check_choice
from course_lib.methods.normalise import SHAPE

Data = str | Path | FaceSet | Album
Faces = TypeVar("Faces", FaceSet, Study)

# Topic: the studio's set, the photographs, and how many of their people to take.
_SETS = {"lighting": ("studio-lighting", "yale-b", 10), "pose": ("studio-pose", "orl", 40)}
_MOST_PIXELS = 200 * 200  # The lessons hold several copies of every image as floats.


def uses_photographs(data: Data, photographs: str) -> bool:
    """What a lesson's DATA line asks for: "studio", "photographs", or "auto" for the best at hand."""
    if _keyword(data) != "auto":
        return _keyword(data) == "photographs"
    path, problem = look_for(photographs)
    if problem:
        print(f"{problem} This lesson uses the studio instead. You can fetch a new copy in lesson 00.")
    return path is not None


def lesson_faces(topic: str, data: Data = "auto", people: int | None = None) -> FaceSet:
    """The photographs for a topic if they are on this machine, and otherwise the studio's faces.

    `data` may also be faces of your own: a path, a `FaceSet` or an `Album`. All their people are used.
    """
    check_choice("topic", topic, _SETS)
    if not _keyword(data):
        faces = _own_faces(data)
        shrink = np.sqrt(_MOST_PIXELS / faces.images[0].size)
        return (
            faces if shrink >= 1 else _resized(faces, np.multiply(faces.images[0].shape, shrink).astype(int))
        )
    studio, photographs, usual = _SETS[topic]
    if uses_photographs(data, photographs):
        return load_faces(photographs, people or usual)
    return load_faces(studio, people)


def lesson_study(data: Data = "auto") -> Study:
    """Wang and Tang's study on Yale relit if Yale is on this machine, and otherwise on the studio.

    Faces of your own are fitted to the paper's frame. The first half of the people make the gallery, and the
    rest are for training. Unless their info says otherwise, each person's first picture is the reference.
    """
    if _keyword(data):
        return load_study("yale-relit" if uses_photographs(data, "yale-b") else "studio-outdoor")
    faces = _own_faces(data)
    if lack := _lack(faces, people=4):
        return _instead(faces, lack, load_study("studio-outdoor"))
    usual = {"condition": "uncontrolled", "reference": ~pd.Series(faces.labels).duplicated()}
    info = faces.info.assign(**{column: usual[column] for column in usual if column not in faces.info})
    faces, half = _resized(replace(faces, info=info), SHAPE), len(faces.people) // 2
    return Study(faces.of(*faces.people[:half]), faces.of(*faces.people[half:]))


def or_studio(
    faces: Faces,
    *,
    lights: bool = False,
    poses: bool = False,
    conditions: bool = False,
    people: int = 2,
    images: int = 2,
) -> Faces:
    """These faces, or this study, if they have what a cell needs. If not, it says so and gives the studio's.

    Parameters
    ----------
    lights, poses, conditions : bool
        Whether everybody must be shown under Yale's 64 lamps, in known poses, or in Wang and Tang's three conditions.
    people, images : int
        The fewest people, and the fewest pictures of each. Both groups of a study must have that many.
    """
    needs = lights, poses, conditions, people, images
    if isinstance(faces, Study):
        lack = _lack(faces.faces, *needs) or _lack(faces.others, *needs)
        return _instead(faces.faces, lack, load_study("studio-outdoor")) if lack else faces  # type: ignore[return-value]
    lack = _lack(faces, *needs)
    name = "studio-pose" if poses else "studio-outdoor" if conditions else "studio-lighting"
    return _instead(faces, lack, load_faces(name, max(people, 10))) if lack else faces


def quick_part(faces: FaceSet) -> FaceSet:
    """As much as the thesis used: at most 64 images of each person, and as many people as fit in 640.

    It is for cells that compare every probe with every person, and it says so if it leaves anything out.
    """
    some = faces[pd.Series(faces.labels).groupby(faces.labels).cumcount() < 64]
    totals = pd.Series(some.labels).value_counts()[some.people].cumsum()
    few = some.of(*totals.index[totals <= 640])
    if len(few) == len(faces):
        return faces
    print(
        f"So that it finishes soon, this part takes {len(few)} of the {len(faces):,} images, "
        f"which show the first {len(few.people)} of the {len(faces.people)} people."
    )
    return few


def lesson_album(folder: str | None) -> Album:
    """The learner's photographs, or with None, studio snapshots in a temporary folder."""
    if folder is not None:
        return import_photos(folder)
    scratch = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    eyes = write_lesson_snapshots(scratch / "snapshots", scratch / "new")
    known = {Photo.at(path).checksum: faces for path, faces in eyes.items()}
    album = Album(scratch / "snapshots", scratch / "snapshots-eyes.csv", known=known)
    album.everything = replace(album.everything, name="studio snapshots (rendered)", private=False)
    return album


def _keyword(data: Data) -> str:
    word = data.strip().lower() if isinstance(data, str) else ""
    return word if word in ("auto", "studio", "photographs") else ""


def _own_faces(data: Data) -> FaceSet:
    rule = 'DATA must be "auto", "studio", "photographs", or the path of your own faces'
    if not isinstance(data, Data):
        raise ValueError(f"{rule}; got {data!r}.")
    try:
        faces = load_faces(data) if isinstance(data, str | Path) else data
    except FileNotFoundError as error:
        raise FileNotFoundError(f"{rule}. {error}") from None
    faces = faces.faces if isinstance(faces, Album) else faces
    counts = Counter(faces.labels.tolist())
    if alone := [person for person, count in counts.items() if count == 1]:
        print(
            f"A person with one picture cannot be both learned and tested, so we leave out {', '.join(alone)}."
        )
    if len(counts) - len(alone) < 2:
        raise ValueError(f"{faces.name} needs at least two people, with two or more pictures of each.")
    return faces[~np.isin(faces.labels, alone)]


def _resized(faces: FaceSet, shape: Any) -> FaceSet:
    """Scaled without stretching, and trimmed about the centre."""
    height, width = map(int, shape)
    if faces.images.shape[1:] == (height, width):
        return faces
    print(
        f"This lesson works on {width} × {height} pixels, so the pictures of {faces.name} are fitted to that."
    )
    images = np.array([ImageOps.fit(Image.fromarray(image), (width, height)) for image in faces.images])
    return replace(faces, images=images, landmarks=None)


def _lack(
    faces: FaceSet,
    lights: bool = False,
    poses: bool = False,
    conditions: bool = False,
    people: int = 2,
    images: int = 2,
) -> str:
    """What these faces lack, in words, if anything."""

    def everybody_has(values: set[tuple], *columns: str) -> bool:
        table = faces.info.reindex(columns=columns)
        return all(values <= set(own.itertuples(index=False)) for _, own in table.groupby(faces.labels))

    if lights and not everybody_has(set(map(tuple, YALE_LIGHTS)), "azimuth", "elevation"):
        return "everybody under Yale's 64 lamps"
    if poses and "yaw" not in faces.info:
        return "the angle of each head"
    if conditions and not everybody_has({(name,) for name in CONDITIONS}, "condition"):
        return "controlled, indoor and outdoor pictures of everybody"
    if len(faces.people) < people:
        return f"a group of at least {people} people"
    if min(Counter(faces.labels).values()) < images:
        return f"at least {images} pictures of each person"
    return ""


def _instead(faces: FaceSet, lack: str, studio: Faces) -> Faces:
    print(f"This part needs {lack}, which {faces.name} does not have, so it uses the studio's faces.")
    return studio
