"""The benchmark's sections on whole lessons and their explorers, on the usual data and on ten times as much."""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import numpy as np
from driving import positions
from lessons import cells, chosen_lessons, number_of
from PIL import Image

from course_lib import Study, load_faces, teaching
from course_lib.data.places import cache_folder
from course_lib.data.studio.snapshots import write_snapshots

PATIENCE = 150  # seconds
# A lesson about Yale's 64 lights cannot have more images of each person, nor one in a fixed frame more pixels.
WAYS = {
    "people": "00 A 01 02 03 03b B 04 05 06 07 08 08b 08c 09 10 11 12 13 13b 14",
    "images": "06 08 08b 08c 09 10 11 12 14",
    "pixels": "00 A 01 02 03 03b B 04 05 06 07 14",
}


def peak_memory():
    """Of this process, in GB. Needs Linux."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9


def enlarged(name, people, way):
    """A studio set, with ten times as much in one way."""
    faces = load_faces(name, people * (10 if way == "people" else 1))
    if way == "pixels":
        size = np.rint(10**0.5 * np.array(faces.images.shape[:0:-1])).astype(int).tolist()
        return replace(faces, images=np.array([Image.fromarray(x).resize(size) for x in faces.images]))
    if way == "images":
        rows = np.concatenate([np.tile(np.flatnonzero(faces.labels == p), 10) for p in faces.people])
        faces = faces[rows]
        faces.images[:] = np.minimum(faces.images, 247) + np.random.default_rng(0).integers(
            0, 8, faces.images.shape, np.uint8
        )
        if "reference" in faces.info:
            faces.info["reference"] &= ~faces.info.file.duplicated()
    return faces


def snapshots(folder, way):
    """Lesson 14's folder, with ten times as much in one way."""
    shutil.rmtree(cache_folder() / "studio" / "searches", ignore_errors=True)  # so that each is searched
    for path in write_snapshots(folder, 80 if way == "people" else 8, 50 if way == "images" else 5).rglob(
        "*.JPG"
    ):
        if way == "pixels":
            with Image.open(path) as picture:
                size = round(10**0.5 * picture.width), round(10**0.5 * picture.height)
                picture.resize(size).save(path, quality=92, exif=picture.getexif())
    return folder


def feed(source, way, folder):
    """Make the data that a lesson's source asks for, and have its first cell find that."""
    sets = {
        topic: enlarged(f"studio-{topic}", 10, way)
        for topic in ("lighting", "pose")
        if f'"{topic}"' in source
    }
    own_faces = teaching.lesson_faces
    teaching.lesson_faces = lambda topic, *_, **__: own_faces(topic, sets[topic])
    if "lesson_study(" in source:
        everyone = enlarged("studio-outdoor", 46, way)
        teaching.lesson_study = lambda data: Study(
            *(everyone.of(*half) for half in np.array_split(everyone.people, 2))
        )
    if "lesson_album(" in source:
        album, pictures = teaching.lesson_album, snapshots(Path(folder, "faces"), way)
        teaching.lesson_album = lambda _: album(pictures)


def run_cell(source, namespace):
    """Run one cell in this process. Returns its explorer, if it ends on one."""
    if "_explorer(" not in source:
        return exec(source, namespace)
    *body, final = map(ast.unparse, ast.parse(source).body)
    exec("\n".join(body), namespace)
    return eval(final, namespace)


def move_time(explorer):
    """Median milliseconds in the kernel, as each control goes from end to end."""
    times = []
    for control in [*explorer.controls.values()] * 3:
        trait, values = positions(control)
        for position in (values[0], values[-1]):
            start = time.perf_counter()
            if getattr(control, trait) != position:
                setattr(control, trait, position)
                times.append(1000 * (time.perf_counter() - start))
    return np.median(times)


def run_lesson(path, way):
    sources, namespace, seconds, explorers = [cell.source for cell in cells(path, "code")], {}, [], []
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(None):
        if way != "usual":
            feed("\n".join(sources), way, folder)
        for source in sources:
            start = time.perf_counter()
            explorer = run_cell(source, namespace)
            seconds.append(time.perf_counter() - start)
            if explorer:
                explorers.append(
                    f"explorer built in {seconds[-1]:.1f} s, moves in {move_time(explorer):.0f} ms"
                )
    slowest = f"slowest cell [{np.argmax(seconds) + 1}] {max(seconds):.1f} s"
    print(
        f"{number_of(path)} {way}: {sum(seconds):.1f} s, {peak_memory():.2f} GB",
        slowest,
        *explorers,
        sep="; ",
    )


def each_lesson_alone(way):
    for path in chosen_lessons():
        number = number_of(path)
        if number in WAYS.get(way, number).split():
            try:
                subprocess.run([sys.executable, __file__, path, way], timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                print(f"{number} {way}: stopped after {PATIENCE} s", flush=True)


def lessons():
    """Each lesson from top to bottom in a process of its own, with a warm cache if one has run before."""
    each_lesson_alone("usual")


def large_lessons():
    """The same on ten times as much of the studio. Making that data is not timed."""
    for way in os.environ.get("WAYS", "").split() or WAYS:
        each_lesson_alone(way)


if __name__ == "__main__":
    run_lesson(Path(sys.argv[1]), sys.argv[2])
