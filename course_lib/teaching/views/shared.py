"""Figures and explorers that more than one lesson uses."""

import numpy as np

from course_lib.data.faceset import FaceSet
from course_lib.experiments.chang import TangentResult
from course_lib.teaching.figures import show_faces
from course_lib.teaching.page import Shown


def light_names(faces: FaceSet) -> list[str]:
    return [
        f"{a}°, {e}°".replace("-", "−") for a, e in zip(faces.info.azimuth, faces.info.elevation, strict=True)
    ]


def short(label: str) -> str:
    """A person's number, where the label is a word and a number."""
    return label.removeprefix("studio").removeprefix("yaleB")


def under_lights(faces: FaceSet, *lights: tuple[int, int]) -> FaceSet:
    """One person's images at these azimuths and elevations."""
    info = faces.info
    return faces[[np.flatnonzero((info.azimuth == a) & (info.elevation == e))[0] for a, e in lights]]


def misrecognised(faces: FaceSet, result: TangentResult, k: int, caption: str, most: int = 20) -> Shown:
    """The probes that were given the wrong name, each titled with its true and its given person."""
    misses = result.misses(k)
    if len(misses) > most:
        caption += f" These are {most} of the {len(misses)}, evenly spaced."
        misses = misses[np.linspace(0, len(misses) - 1, most).astype(int)]
    given = result.predictions[min(k, len(result.predictions) - 1)]
    titles = [f"{short(faces.labels[i])} → {short(given[i])}" for i in misses]
    return show_faces(faces.images[misses], titles, caption=caption, data=faces, columns=10)
