"""Read the Yale Face Database B, whose file names give the person, pose and light."""

import re
from collections.abc import Sequence

import pandas as pd

from course_lib.data.faceset import FaceSet
from course_lib.data.files import File
from course_lib.data.folders import in_order, keep_first_people
from course_lib.data.lights import light_table
from course_lib.data.pictures import read_stack

_NAME = re.compile(r"yaleB(\d\d)_P(\d\d)A([+-]\d{3})E([+-]\d\d)\.(?:pgm|png|jpe?g|bmp|tiff?)", re.IGNORECASE)


def yale_samples(files: Sequence[File]) -> dict[File, tuple[int, ...]]:
    """Person, pose, azimuth and elevation of each sample. Ambient and `.bad` frames are not samples."""
    samples = {}
    seen: dict[tuple[int, ...], object] = {}
    for file in files:
        if match := _NAME.fullmatch(file.path.name):
            samples[file] = key = tuple(map(int, match.groups()))
            if key in seen:  # a second copy would sit in training while the first is held out
                raise ValueError(
                    f"{seen[key]} and {file.path} are the same Yale photograph. Remove one copy."
                )
            seen[key] = file.path
    return samples


def read_yale(samples: dict[File, tuple[int, ...]], name: str, people: int | None) -> FaceSet:
    labels = keep_first_people({file: f"yaleB{fields[0]:02}" for file, fields in samples.items()}, people)
    images, info = read_stack(list(labels))
    _, pose, azimuth, elevation = zip(*(samples[file] for file in labels), strict=True)
    info = info.assign(file=[file.path.name for file in labels], pose=pose)
    return in_order(
        images, list(labels.values()), pd.concat([info, light_table(azimuth, elevation)], axis=1), name
    )
