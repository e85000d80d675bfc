"""The built-in sets of rendered faces."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd

from course_lib.data.faceset import FaceSet
from course_lib.data.lights import YALE_LIGHTS, light_direction, light_table
from course_lib.data.studio.cache import Arrays, remembered
from course_lib.data.studio.camera import Portrait

MAX_PEOPLE = 1000


def studio_lighting(people: Iterable[int] = range(1, 11)) -> FaceSet:
    """Frontal faces under the 64 Yale lights, in Yale's crop and order."""

    def sitting(person: int) -> Arrays:
        portrait = Portrait(person)
        radiance = portrait.radiance(light_direction(*YALE_LIGHTS.T))
        images, landmarks = portrait.expose(radiance, np.random.default_rng([person, 0]))
        return {"images": images, "landmarks": landmarks}

    shots = light_table(*YALE_LIGHTS.T)
    shots.insert(0, "pose", 0)
    return _assemble("studio-lighting", people, sitting, lambda person: shots)


def _assemble(
    name: str, people: Iterable[int], sitting: Callable[[int], Arrays], shots: Callable[[int], pd.DataFrame]
) -> FaceSet:
    """Photograph each person, or fetch their sitting from the cache."""
    people = list(people)
    if not 1 <= len(people) <= MAX_PEOPLE:
        raise ValueError(f"people must number from 1 to {MAX_PEOPLE}; got {len(people)}.")
    with ThreadPoolExecutor(2) as pool:
        sittings = list(pool.map(lambda p: remembered(f"{name}-{p}", partial(sitting, p)), people))
    labels, tables = [], []
    for person in people:
        label, table = f"studio{person:02}", shots(person).copy()
        table.insert(0, "file", [f"{label}/{i:02}.png" for i in range(len(table))])
        labels += [label] * len(table)
        tables.append(table)
    images, landmarks = (np.concatenate([one[key] for one in sittings]) for key in ("images", "landmarks"))
    return FaceSet(
        images, np.array(labels), pd.concat(tables, ignore_index=True), f"{name} (rendered)", landmarks
    )


STUDIO_SETS = {"studio-lighting": studio_lighting}
