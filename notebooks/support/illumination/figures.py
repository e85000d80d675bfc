"""The figures and explorers of lesson 07."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_lib import FaceSet, local_svd
from course_lib.experiments import CHANG_TABLE_2, LearningCurve, TangentResult, rate
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Explorer,
    Shown,
    draw_face,
    face_panel,
    log_axis,
    mosaic,
    panels,
    publish,
    show_curves,
    show_faces,
    slider,
    steps,
    styled,
    switch,
    under_lights,
)


def brightened(image: np.ndarray) -> np.ndarray:
    """The median becomes mid-grey, and nothing passes white."""
    return 255.0 * image / (image + max(float(np.median(image)), 1.0))


def two_pixels() -> Shown:
    figure, (axes,) = panels(1, width=9)
    probe, spread = np.array([52.0, 140.0]), np.array([0, 0.3, 0.6, 0.9])[:, None]
    people = {"Ann": ([160, 90], [-100, 52], BLUE, "o"), "Bo": ([66, 80.5], [-42, -32], RED, "s")}
    with styled():
        for name, (first, step, colour, marker) in people.items():
            images = np.array(first) + spread * np.array(step)
            space = local_svd(images, 1)
            axes.axline(images[0], images[1], color=colour, linewidth=1, linestyle="--")
            axes.plot(*images.T, marker, color=colour, label=f"{name}'s images")
            axes.plot(*images[0], marker, color=colour, markersize=15, fillstyle="none")
            axes.plot(*np.transpose([probe, space.nearest_point(probe)]), color=colour)
        axes.plot(*probe, "k*", markersize=16, label="probe (Ann, new light)")
        axes.plot([], [], "ko", fillstyle="none", markersize=12, label="prototypes")
        axes.plot([], [], "k", label="residuals")
        axes.set(xlim=(10, 180), ylim=(45, 165), aspect="equal", xlabel="first pixel", ylabel="second pixel")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = (
        "The probe is nearer to Bo's prototype than to Ann's, but much nearer to Ann's line than to Bo's."
    )
    alt = "Two people's images lie along two crossing lines. A star lies almost on Ann's line, far along it."
    return publish(figure, caption, alt, "made-up images of two pixels")


def _unit(largest: float) -> tuple[float, str]:
    """A unit in which squared distances up to this size are easy to read."""
    return (1e6, "million") if largest >= 1e6 else (1e3, "thousand")


def strips(copies: Mapping[str, np.ndarray], ks: list[int], Q: np.ndarray, faces: FaceSet, by: str) -> Shown:
    """A row for each named person: their nearest point to Q with each k, and then Q itself."""
    pictures, titles = [], []
    unit, word = _unit(max(np.sum((row[0] - Q) ** 2) for row in copies.values()))
    for name, row in copies.items():
        D = np.sum((row - Q) ** 2, axis=1)
        pictures += [*row, Q]
        titles += [f"{name}, k = {k}\nD = {d / unit:.1f}" for k, d in zip(ks, D, strict=True)]
        titles += ["the probe Q"]
    caption = (
        f"The nearest points to a probe that neither space has seen, found with k tangents by {by}. "
        f"Their squared distances D are in {word}s."
    )
    images = np.reshape(pictures, (-1, *faces.images.shape[1:]))
    return show_faces(images, titles, caption=caption, data=faces, columns=len(ks) + 1)


def five_subsets(person: FaceSet) -> Shown:
    """One person under a lamp from each of Yale's subsets."""
    row = under_lights(person, (5, 10), (20, 10), (35, 15), (70, 0), (110, 15))
    titles = [f"subset {lamp.subset}: {lamp.light_angle:.0f}°" for lamp in row.info.itertuples()]
    caption = "One image from each of Yale's five subsets, with the angle between its lamp and the camera."
    return show_faces(row.images, titles, caption=caption, data=person)


def names_at(result: TangentResult, k: int) -> np.ndarray:
    """The names given with k tangents, or with as many as the training images have."""
    return result.predictions[min(k, len(result.predictions) - 1)]


def error_curves(
    x: ArrayLike, curves: Mapping[str, ArrayLike], xlabel: str, caption: str, data: FaceSet, **more: Any
) -> Shown:
    """Per cent errors, on a logarithmic axis unless one of them is zero."""
    log = "y" if all(np.min(curve) > 0 for curve in curves.values()) else ""
    caption += " The vertical axis is logarithmic." if log else ""
    return show_curves(x, curves, xlabel, "error (%)", caption=caption, data=data, log=log, **more)


def describe(name: str, group: FaceSet) -> None:
    """Print how dark some images are, and where their lamps stood if that is known."""
    if len(group) == 0:
        return print(f"{name}: there are none.")
    lamp = ""
    if "light_angle" in group.info:
        lamp = f", and the median lamp is {group.info.light_angle.median():.0f}° from the camera"
    print(f"{name}: the mean grey level is {group.images.mean():.0f}{lamp}.")


def table_2(given: Mapping[int, np.ndarray], labels: np.ndarray) -> pd.DataFrame:
    """The thesis's rates, above those of the names that were given with each k."""
    rows = {
        "thesis": [f"{value:.2f}" for value in CHANG_TABLE_2.values()],
        "ours": [rate(given[k] == labels, labels, digits=2) for k in CHANG_TABLE_2],
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=[f"k = {k}" for k in CHANG_TABLE_2])


def who_takes_the_dark(faces: FaceSet, result: TangentResult, to_black: np.ndarray, k: int) -> Shown:
    """Each person's distance from the black image, beside the errors that were given their name."""
    given = names_at(result, k)[result.misses(k)]
    order = np.argsort(to_black)
    people = result.classes[order]
    places, (unit, word) = np.arange(len(people)), _unit(to_black.max())
    names = [name.removeprefix("studio").removeprefix("yaleB")[:10] for name in people]
    figure, (distance, taken) = panels(1, 1, height=3.4)
    with styled():
        distance.bar(places, to_black[order] / unit, color=BLUE)
        distance.set(ylabel=f"D ({word}s)", title="distance from the black image")
        counts = [np.sum(given == name) for name in people]
        taken.bar(places, counts, color=RED)
        taken.set(ylabel="probes", title="wrongly given this name", ylim=(0, 1.05 * max(*counts, 1)))
        taken.locator_params(axis="y", integer=True)
        for axes in (distance, taken):
            axes.set(xlabel="person", xticks=[])
            if len(people) <= 12:
                axes.set_xticks(places, names, rotation=90 * (max(map(len, names)) > 2))
    caption = (
        f"With k = {k}. The {len(people)} people are sorted by how near their subspace passes to the origin."
    )
    alt = "Two bar charts over the same people: distances that rise from left to right, and counts of errors."
    return publish(figure, caption, alt, faces)


def training_sizes(faces: FaceSet) -> list[int]:
    """Some numbers of training images a person, up to the most that a fold can have."""
    most = int(pd.Series(faces.labels).value_counts().max()) - 1
    return sorted({min(m, most) for m in (1 if most < 4 else 2, 2, 4, 8, 12, 16, 24, 32, 48, most)})


def _shared_lamps(faces: FaceSet) -> np.ndarray | None:
    """The azimuth and elevation of each image number, if everybody has the same lamps in the same order."""
    if "azimuth" not in faces.info:
        return None
    first, *others = (own.to_numpy() for _, own in faces.info[["azimuth", "elevation"]].groupby(faces.labels))
    return first if all(np.array_equal(first, other) for other in others) else None


def _sky_panel(sky: Axes, lamps: np.ndarray) -> None:
    sky.plot(*lamps.T, ".", color="#999999", label="later")
    reach = max(145, np.abs(lamps[:, 0]).max() + 15)
    sky.set(xlabel="azimuth (°)", ylabel="elevation (°)", title="lamps", yticks=[-40, 0, 40, 80])
    sky.set(xlim=(reach, -reach), ylim=(min(-55, lamps[:, 1].min() - 15), 145))
    sky.plot([], [], "o", color=BLUE, markersize=5, label="first m")
    sky.plot([], [], "o", color=RED, fillstyle="none", markersize=10, label="errors")
    sky.legend(loc="upper center", ncols=2, handletextpad=0, columnspacing=0, borderaxespad=0, labelspacing=0)


def error_explorer(faces: FaceSet, curve: LearningCurve) -> Explorer:
    """Error against k for any training size, with the faces that go wrong, and their lamps if they are known."""
    sizes, lamps = list(curve.held_out), _shared_lamps(faces)
    percent = {m: 100 * result.errors / len(faces) for m, result in curve.held_out.items()}
    step = max(1, faces.images.shape[1] // 64)
    small = faces.images[:, ::step, ::step]
    floor = min(0.1, 64 / len(faces))  # below one error

    figure, (errors, *sky, sheet) = panels(*[1.05] * (1 if lamps is None else 2), 1)
    with styled():
        errors.plot(np.maximum(percent[sizes[-1]], floor), color=GREY, linewidth=1, label=f"m = {sizes[-1]}")
        errors.plot([], [], color=BLUE, label="your m")
        log_axis(errors)
        errors.set(xlabel="tangents k", ylabel="held-out error (%)", ylim=(0.9 * floor, 100), title="error")
        errors.locator_params(axis="x", integer=True, nbins=4)
        errors.legend(loc="upper right", handlelength=1)
        if lamps is not None:
            _sky_panel(sky[0], lamps)
        face_panel(sheet, mosaic([], small.shape[1:], 4, 4).shape, "misrecognised faces")

    def draw(k: int, m: int, brighten: bool = False) -> str:
        misses = curve.held_out[m].misses(k)
        errors.plot(np.maximum(percent[m], floor), color=BLUE)
        errors.plot(k, max(percent[m][k], floor), "o", color=RED, markersize=10, clip_on=False)
        if lamps is not None:
            sky[0].plot(*lamps[:m].T, "o", color=BLUE, markersize=5)
            angles = faces.info[["azimuth", "elevation"]].to_numpy()[misses]
            where, count = np.unique(angles, axis=0, return_counts=True)
            areas = 45 + 250 * count / len(faces.people)
            sky[0].scatter(*where.T, s=areas, facecolors="none", edgecolors=RED, linewidths=1.5)
        shown = small[misses[np.linspace(0, len(misses) - 1, min(16, len(misses))).astype(int)]]
        tiles = [brightened(image) if brighten else image for image in shown]
        draw_face(sheet, mosaic(tiles, small.shape[1:], 4, 4))
        return f"With k = {k} and m = {m}, {len(misses)} of {len(faces)} probes are wrong ({percent[m][k]:.1f}%)."

    m, k = steps("training images m", sizes, sizes[-1]), slider("tangents k", 0, sizes[-1] - 1, 12)
    limits = {"k": lambda: len(percent[m.value]) - 1}
    caption = "Each fold trains on the first m images that it does not hold out. At most 16 faces are shown."
    if lamps is not None:
        caption += " A larger ring means more errors."
    if any(np.min(curve) == 0 for curve in percent.values()):
        caption += " The foot of the error axis stands for none."
    controls = {"k": k, "m": m}
    if small.mean(axis=(1, 2)).min() < 30:  # too dark to make out
        controls["brighten"] = switch("brighten the faces", True)
    return Explorer(figure, draw, caption, faces, limits=limits, **controls)


def blend_explorer(pair: FaceSet, blend: Callable[..., np.ndarray], by: str) -> Explorer:
    """A blend of two images, and its place on the segment between them."""
    first, second = pair.images
    # The chart follows a small patch on each cheek, since averaging keeps the camera's noise out.
    height, width = first.shape
    cheeks = [np.s_[height // 2 :, x * width // 5 - 2 :] for x in (1, 4)]

    def two_patches(image: np.ndarray) -> list[float]:
        return [image[cheek][:4, :4].mean() for cheek in cheeks]

    figure, (left, middle, right, plane) = panels(1, 1, 1, 1.05, height=3.4)
    ends = np.array([two_patches(first), two_patches(second)])
    with styled():
        face_panel(left, first.shape, "s₂ (α = 0)")
        face_panel(middle, first.shape, "α s₁ + (1 − α) s₂")
        face_panel(right, first.shape, "s₁ (α = 1)")
        draw_face(left, second)
        draw_face(right, first)
        plane.plot(*ends.T, "o-", color=BLUE)
        for name, end in zip(("s₁", "s₂"), ends, strict=True):
            plane.annotate(name, end, xytext=(6, 6), textcoords="offset points")
        top = 1.25 * ends.max()
        plane.set(xlim=(0, top), ylim=(0, top), xlabel="cheek on the left", ylabel="cheek on the right")

    def draw(alpha: float) -> str:
        mixed = np.asarray(blend(first, second, alpha))
        draw_face(middle, mixed)
        plane.plot(*two_patches(mixed), "s", color=GREEN, markersize=11)
        return f"The first lamp is at {alpha:.0%} of its power, and the second at {1 - alpha:.0%}."

    caption = f"Two images of one person, blended by {by}. The chart shows the grey level at two places."
    return Explorer(figure, draw, caption, pair, alpha=slider("α", 0, 1, 0.5, 0.02))
