"""Whole pictures of studio heads, as a stand-in for a folder of phone photographs."""

from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from course_lib.data.lights import light_direction
from course_lib.data.studio.cache import Arrays, remembered
from course_lib.data.studio.camera import WHOLE_HEAD, Portrait
from course_lib.data.studio.skin import grain


def write_snapshots(folder: Path, people: int = 8, each: int = 5) -> Path:
    """JPEG files in a folder for each person: turned, tilted, off centre, and some stored on their side."""

    def render(person: int) -> Arrays:
        rng, pictures = np.random.default_rng([person, 5]), []
        for _ in range(each):
            portrait = Portrait(person, rng.uniform(-18, 18), rng.uniform(-10, 10), WHOLE_HEAD)
            lamps = light_direction([rng.uniform(-60, 60), 0], [rng.uniform(0, 40), 0])
            scene = np.tensordot([0.6, 0.5], portrait.radiance(lamps), 1) * rng.uniform(0.6, 1.1)
            wall = 120 + 25 * grain(rng, (400, 300), 30, 30)
            top, left = rng.integers(20, 100), rng.integers(10, 100)
            window = wall[top : top + WHOLE_HEAD.height, left : left + WHOLE_HEAD.width]
            window[portrait.albedo > 0.005] = scene[portrait.albedo > 0.005]
            rows, columns = np.indices(wall.shape)
            chest = portrait.landmarks[-1, 0] / 2 + WHOLE_HEAD.width / 4 + left
            wall[rows > top + 242 + (columns - chest) ** 2 / 330] = rng.uniform(25, 80)  # a jumper
            picture = Image.fromarray(portrait.expose(wall[None], rng, jitter=False)[0][0])
            pictures.append(
                np.asarray(picture.rotate(rng.uniform(-8, 8), Image.Resampling.BICUBIC, fillcolor=120))
            )
        return {"images": np.array(pictures)}

    sideways = Image.Exif()
    sideways[0x0112] = 6  # "turn me a quarter clockwise to view", as a phone held upright writes
    for person in range(1, people + 1):
        (folder / f"studio{person:02}").mkdir(parents=True, exist_ok=True)
        images = remembered(f"snapshots-{person}-{each}", partial(render, person))["images"]
        for i, image in enumerate(images):
            stored, exif = (np.rot90(image), sideways) if i % 2 else (image, Image.Exif())
            Image.fromarray(stored).save(
                folder / f"studio{person:02}" / f"IMG_{i + 1:04}.JPG", quality=92, exif=exif
            )
    return folder
