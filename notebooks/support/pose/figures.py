"""The figures and explorers of lesson 06."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from scipy.ndimage import gaussian_filter

from course_lib import POSE_CROP, FaceSet, Portrait, local_svd, reduce_by_svd
from course_lib.experiments import CHANG_TABLE_1, LearningCurve, TangentResult, rate
from course_lib.teaching import (
    BLUE,
    DASHES,
    GREEN,
    GREY,
    RED,
    SKY,
    STUDIO,
    Answer,
    Explorer,
    Shown,
    View,
    choice,
    draw_face,
    face_panel,
    mosaic,
    panels,
    publish,
    show_faces,
    slider,
    space_panel,
    styled,
    switch,
    to_grey,
    whose,
)


def turned(person: int, yaw: float) -> np.ndarray:
    """A studio head under the frontal lamp, turned towards the picture's left by `yaw` degrees."""
    return Portrait(person, yaw, 0, POSE_CROP).photograph([0, 0, 1])[0]


def sliding_spot() -> Shown:
    figure, (pixels, path) = panels(1.6, 1, height=3.6)
    x = np.linspace(0, 10, 200)

    def spot(centre: float | np.ndarray, at: float | np.ndarray) -> np.ndarray:
        return np.exp(-((at - centre) ** 2))

    with styled():
        pixels.plot(x, spot(5, x), color=BLUE, label="spot at 5")
        pixels.plot(x, (spot(3, x) + spot(7, x)) / 2, "--", color=RED, label="average of spots at 3 and 7")
        pixels.set(xlabel="position along a row of pixels", ylabel="brightness")
        pixels.set(ylim=(0, 1.4), yticks=[0, 0.5, 1], title="a row of the image")
        pixels.legend(loc="upper center", ncols=2, columnspacing=0.8, handlelength=1.3)
        path.plot(spot(x, 4.4), spot(x, 5.6), color=BLUE)
        path.set(
            xlabel="one pixel", ylabel="a pixel near it", aspect="equal", title="as the spot slides past"
        )
    caption = (
        "A spot slides along a row. Its path in pixel space is curved, so an average is not an in-between."
    )
    alt = "Left: one tall bump, against two half-height bumps on either side. Right: a closed loop."
    return publish(figure, caption, alt, "a made-up spot")


def turning_explorer() -> Explorer:
    """The curve that a turning head traces, and a chord between two of its poses."""
    step, widest = 3, 30
    yaws = range(-widest, widest + 1, step)
    # There is no camera noise here, so that all of the gap is due to the turn.
    sharp = np.array([Portrait(2, yaw, 0, POSE_CROP).radiance([0, 0, 1])[0] for yaw in yaws], float)
    images = {False: sharp, True: gaussian_filter(sharp, (0, 6, 6))}
    points = {}
    for blurred, stack in images.items():
        Z = reduce_by_svd(stack - stack.mean(axis=0))[:, :3]
        Z *= np.sign(Z[0])  # An SVD may point each axis either way.
        points[blurred] = Z[:, [0, 2, 1]] / np.linalg.norm(Z, axis=1).max()
    middle = len(yaws) // 2

    figure, (scene, average, truth) = panels(1.6, 1, 1, height=3.75)
    with styled():
        space_panel(scene, 1.2, 1.05, "the poses, along three principal axes")
        face_panel(average, sharp.shape[1:], "■ average of ±θ")
        average.title.set_color(GREEN)
        face_panel(truth, sharp.shape[1:], "★ the frontal pose")

    def draw(theta: int, blur: bool, turn: int, tilt: int) -> str:
        ends = [middle - theta // step, middle + theta // step]
        stack, curve, view = images[blur], points[blur], View(scene, turn, tilt)
        view.plot(curve, ".-", color=BLUE, linewidth=1.5)
        view.plot(curve[ends], "o-", color=RED, markersize=8)
        view.plot(np.array([curve[ends].mean(axis=0), curve[middle]]), ":", color=GREY)
        view.plot(curve[ends].mean(axis=0), "s", color=GREEN, markersize=10)
        view.plot(curve[middle], "k*", markersize=15)
        draw_face(average, stack[ends].mean(axis=0))
        draw_face(truth, stack[middle])
        gap = np.linalg.norm(stack[ends].mean(axis=0) - stack[middle])
        chord = np.linalg.norm(stack[ends[0]] - stack[ends[1]])
        return f"At θ = {theta}°, the gap from the average to the frontal pose is {gap / chord:.0%} of the chord."

    return Explorer(
        figure,
        draw,
        f"One head, turned in steps of {step}°. The red chord joins the poses −θ and +θ. Lengths use all the pixels.",
        STUDIO,
        theta=slider("head angle θ (°)", step, widest, 24, step),
        blur=switch("blur the images", False),
        turn=slider("turn the view (°)", -90, 90, 15, 5),
        tilt=slider("tilt the view (°)", 0, 80, 15, 5),
    )


def fold_plan(images_each: int = 9) -> Shown:
    figure, grid = panels(1, 1, 1, height=3.2)
    with styled():
        for axes, j in zip(grid, (0, 1, images_each - 1), strict=True):
            roles = np.zeros((4, images_each))
            roles[:, int(j == 0)] = 1
            roles[:, j] = 2
            colours = ListedColormap(["#dddddd", SKY, RED])
            axes.pcolormesh(range(images_each), range(4), roles, cmap=colours, edgecolors="white")
            for row in range(4):
                axes.text(j, row, "Q", ha="center", va="center", color="white", weight="bold")
                axes.text(int(j == 0), row, "E", ha="center", va="center")
            axes.set(title=f"fold {j}", xlabel="image number", xticks=range(images_each), ylim=(3.5, -0.5))
            axes.set_yticks(range(4), ["Ann", "Bo", "Cy", "Di"])
            axes.spines[:].set_visible(False)
        roles_shown = {"probe Q": RED, "prototype E": SKY, "other training images": "#dddddd"}
        handles = [Patch(color=colour, label=role) for role, colour in roles_shown.items()]
        figure.legend(handles=handles, loc="outside lower center", ncols=3)
    caption = (
        f"Three of the {images_each} folds. Each cell is one image, and each image is a probe exactly once."
    )
    alt = (
        "Three grids of people by images. In each, one column is marked as probes, and another as prototypes."
    )
    return publish(figure, caption, alt, "a made-up database")


def _count_axis(axes: Axes, most: int) -> None:
    """An axis for errors that is logarithmic above 1, and still has a place for none."""
    ticks = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)
    axes.set_yticks(ticks, [str(tick) for tick in ticks])
    axes.minorticks_off()
    axes.set_ylim(-0.3, 1.6 * max(most, 2))
    axes.grid(alpha=0.25)


def names_at(result: TangentResult, k: int) -> np.ndarray:
    """The names given with k tangents, or with as many as the training images have."""
    return result.predictions[min(k, len(result.predictions) - 1)]


def error_curves(faces: FaceSet, results: Mapping[str, TangentResult], caption: str) -> Shown:
    figure, (axes,) = panels(1, height=4.4)
    with styled():
        for i, (name, result) in enumerate(results.items()):
            look = {"marker": "os^x"[i], "markersize": 12 - 2.5 * i, "fillstyle": "none"}
            axes.plot(result.errors[:18], linestyle=DASHES[i], label=name, **look)
        _count_axis(axes, max(result.errors.max() for result in results.values()))
        axes.set(xlabel="tangents k", ylabel=f"errors of {len(faces)}")
        axes.locator_params(axis="x", integer=True)
        if len(results) > 1:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ends = [f"{name} goes from {result.errors[0]} to {result.errors[-1]}" for name, result in results.items()]
    return publish(figure, caption, f"Errors against the number of tangents: {'; '.join(ends)}.", faces)


def table_1(ours: Mapping[str, Mapping[int, np.ndarray]], labels: np.ndarray) -> pd.DataFrame:
    """The thesis's rows, and then one for each of ours. A row of ours maps each k to the names given."""
    rows = {name: [f"{value:.2f}" for value in rates.values()] for name, rates in CHANG_TABLE_1.items()}
    ks = list(CHANG_TABLE_1["thesis"])
    for name, given in ours.items():
        rows[name] = [rate(given[k] == labels, labels, digits=2) for k in ks]
    names = [name.replace(" ", "\N{NO-BREAK SPACE}") for name in rows]  # so that each row is one line
    return pd.DataFrame(list(rows.values()), names, [f"k = {k}" for k in ks])


def one_fold(person: FaceSet, j: int, training: np.ndarray, mirrored_training: Answer) -> Shown:
    """Image j and its mirror, beside what the person trains on while they are held out."""
    probe = to_grey(person.images[j])
    columns = max(-(-len(training) // 2), 1)
    held_out = mosaic([probe, np.fliplr(probe)], probe.shape, 2, 1)
    trained_on = mosaic(to_grey(training), probe.shape, 2, columns)
    tall = 2 * probe.shape[0] / probe.shape[1] * 9.4 / (columns + 1)
    figure, grid = panels(1, columns, height=min(tall + 0.5, 4))
    figure.set_layout_engine("constrained", wspace=0.06)
    for axes, sheet, title in zip(grid, (held_out, trained_on), ("held out", "trained on"), strict=True):
        face_panel(axes, sheet.shape, title)
        draw_face(axes, sheet)
    caption = f"Fold {j} for one person. The training set is made by {whose(mirrored_training)}."
    alt = f"A picture and its mirror, set apart from the {len(training)} pictures of the training set."
    return publish(figure, caption, alt, person)


def other_side(studio: FaceSet, probe: np.ndarray, k: int) -> Shown:
    """The nearest that the second person's space comes to a probe, without mirrors and with them."""
    own = studio.of(studio.people[1]).images
    pictures, titles = [own[-2], probe], ["a training image", "the probe"]
    for name, training in (("no mirrors", own), ("with mirrors", np.concatenate([own, np.flip(own, 2)]))):
        space = local_svd(training, k)
        pictures.append(space.nearest_point(probe))
        titles.append(f"{name}\nD = {space.distance(probe) / 1e6:.1f} million")
    caption = (
        f"On the right are the probe's projections on its own person's subspace, with {k} tangents. "
        "D is the squared distance."
    )
    return show_faces(pictures, titles, caption=caption, data=studio)


def picture_at(z: np.ndarray, Z: np.ndarray, faces: FaceSet) -> np.ndarray:
    """The image that has coordinates z, along the axes that gave these faces the coordinates Z."""
    weights = np.linalg.lstsq(Z.T, z)[0]
    return np.tensordot(weights, faces.images, axes=1)


def pose_explorer(faces: FaceSet, curves: Mapping[str, LearningCurve]) -> Explorer:
    """Held-out error against k, for each training size and way of using mirrors."""
    plain = next(iter(curves.values())).held_out
    step = max(1, round(faces.images.shape[1] / 75))
    small = faces.images[:, ::step, ::step]
    most = max(result.errors.max() for curve in curves.values() for result in curve.held_out.values())
    figure, (errors, sheet) = panels(1, 1.1, height=3.75)
    with styled():
        errors.plot([], [], "o-", color="k", linewidth=1, markersize=4, label="no mirrors")
        errors.plot([], [], color=BLUE, linewidth=4, label="your choice")
        errors.set(xlim=(-0.3, 2 * max(plain) - 0.7), xticks=range(0, 2 * max(plain), 2))
        errors.set(xlabel="tangents k", ylabel=f"held-out errors of {len(faces)}")
        _count_axis(errors, most)
        errors.legend(loc="upper right")
    face_panel(sheet, mosaic([], small.shape[1:], 3, 5).shape, "misrecognised faces (at most 15)")

    def draw(k: int, m: int, mirrors: str) -> str:
        result = curves[mirrors].held_out[m]
        misses = result.misses(k)
        errors.plot(plain[m].errors, "o-", color="k", linewidth=1, markersize=4, zorder=3)
        errors.plot(result.errors, color=BLUE, linewidth=4)
        errors.plot(k, len(misses), "o", color=RED, markersize=10, clip_on=False, zorder=4)
        draw_face(sheet, mosaic(small[misses], small.shape[1:], 3, 5))
        return (
            f"With k = {k}, m = {m} and mirrors “{mirrors}”, the errors number {len(misses)} of {len(faces)}."
        )

    m = slider("training images m", min(plain), max(plain), 3)
    mirrors, k = choice("mirrors", curves, list(curves)[-1]), slider("tangents k", 0, 2 * max(plain), 2)
    limits = {"k": lambda: len(curves[mirrors.value].held_out[m.value].errors) - 1}
    caption = (
        "Leave-one-out, with each fold cut to its first m training images. m does not count the mirrors."
    )
    return Explorer(figure, draw, caption, faces, limits=limits, k=k, m=m, mirrors=mirrors)
