"""The figures and explorers of lesson 03."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, shift

from course_lib import TRANSFORMATIONS, FaceSet, TangentSpace, analytic_tangents, transform
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Explorer,
    Source,
    Storable,
    View,
    choice,
    draw_face,
    face_panel,
    panels,
    publish,
    show_faces,
    slider,
    space_panel,
    steps,
    styled,
)

MADE_UP = Storable("made-up points")
GAP = np.full((1, 3), np.nan)
DIRECTIONS = np.radians(range(0, 360, 60))


def two_pictures_each(faces: FaceSet) -> tuple[np.ndarray, np.ndarray]:
    """Two stacks with a picture of everybody, 64 pixels high and of the same mean brightness."""
    height, width = faces.images.shape[1:]
    size = (max(round(64 * width / height), 8), 64)
    how = Image.Resampling.BOX if height >= 64 else Image.Resampling.BICUBIC
    pairs = [_two_pictures(faces.of(person)).astype(np.float32) for person in faces.people]
    small = np.array([[Image.fromarray(image).resize(size, how) for image in pair] for pair in pairs], float)
    small *= 110 / np.maximum(small.mean(axis=(2, 3), keepdims=True), 1)
    return small[:, 0], small[:, 1]


def _two_pictures(person: FaceSet) -> np.ndarray:
    """Those under the frontal lamp and one near it, if the lamps are known. Otherwise, the first two."""
    lamps = list(person.info.reindex(columns=["azimuth", "elevation"]).itertuples(index=False, name=None))
    if (0, 0) in lamps and (5, 10) in lamps:
        return person.images[[lamps.index((0, 0)), lamps.index((5, 10))]]
    return person.images[:2]


def smooth(images: np.ndarray, sigma: float) -> np.ndarray:
    """One image, or each of a stack, blurred by a Gaussian of `sigma` pixels."""
    return gaussian_filter(images, sigma, mode="nearest", axes=(-2, -1))


def shifted_probes(images: np.ndarray, pixels: float) -> tuple[np.ndarray, np.ndarray]:
    """Each image shifted this far in each of six directions, and the number of the person in each."""
    moves = pixels * np.column_stack([np.sin(DIRECTIONS), np.cos(DIRECTIONS)])
    probes = [shift(image, move, mode="nearest") for image in images for move in moves]
    return np.array(probes), np.repeat(np.arange(len(images)), len(moves))


def a_mistake(gallery: np.ndarray, others: np.ndarray, pixels: float, faces: FaceSet) -> Any:
    """The first shifted probe that Euclid gets wrong, or the first of all if it gets none wrong."""
    probes, truth = shifted_probes(others, pixels)
    distances = np.array([np.sum((gallery - Q) ** 2, axis=(1, 2)) for Q in probes])
    wrong = distances.argmin(axis=1) != truth
    i = wrong.argmax()
    own = truth[i]
    rival = next(person for person in distances[i].argsort() if person != own)
    titles = [
        f"the probe:\n{faces.people[own]}, shifted",
        *(f"{faces.people[j]}\nat distance {np.sqrt(distances[i, j]):,.0f}" for j in (own, rival)),
    ]
    caption = (
        f"A probe that is off centre by {pixels} pixels, its own reference, and the nearest other one. "
        f"Euclid misnames {wrong.sum()} of {len(wrong)} such probes."
    )
    return show_faces([probes[i], gallery[own], gallery[rival]], titles, caption=caption, data=faces)


def _first_three_directions(rows: np.ndarray) -> tuple[np.ndarray, float]:
    """The three directions along which the rows spread most, as columns, and their share of the spread."""
    _, lengths, directions = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    # A direction's sign is arbitrary, so fix it, or the drawing could differ between computers.
    signs = np.sign(directions[:3] @ (rows[-1] - rows.mean(axis=0)))
    return directions[:3].T * signs, float(np.sum(lengths[:3] ** 2) / np.sum(lengths**2))


def _mark(view: View, point: np.ndarray, name: str, style: str, colour: str, rise: float = 0.17) -> None:
    x, y, _ = view.project(point)
    view.plot(point, style, color=colour, markersize=10, zorder=4)
    view.axes.text(x, y + rise, name, color=colour, ha="center", va="center", clip_on=True)


def _scene_and_faces(shape: Sequence[int], names: Sequence[str]) -> tuple[Any, Any, Any, Any]:
    figure, (scene, true, guess) = panels(2.7, 1, 1, height=3.7)
    with styled():
        space_panel(scene, 1.8, 1.2)
    for axes, name, colour in zip((true, guess), names, (BLUE, RED), strict=True):
        face_panel(axes, shape, name)
        axes.title.set_color(colour)
    return figure, scene, true, guess


def shift_curve_explorer(image: np.ndarray, data: Source) -> Explorer:
    """One image's shifted copies as a curve in three dimensions, with its tangent line."""
    amounts = np.arange(-24, 25) / 4
    scenes = {}
    for sigma in (0, 2, 4):
        E = smooth(image, sigma)
        copies = np.array([transform(E, "shift right", amount).ravel() for amount in amounts])
        v = analytic_tangents([E])[0, 0]
        axes, share = _first_three_directions(copies)
        curve = (copies - copies.mean(axis=0)) @ axes
        size = np.linalg.norm(curve, axis=1).max()
        scenes[sigma] = E.ravel(), v, copies, curve / size, v @ axes / size, share
    figure, scene, true, guess = _scene_and_faces(image.shape, ["● on the curve", "■ on the line"])

    def draw(turn: int, tilt: int, alpha: float, sigma: int) -> str:
        E, v, copies, curve, velocity, share = scenes[sigma]
        view, i, origin = View(scene, turn, tilt), round(4 * alpha) + 24, curve[24]
        on_line = origin + alpha * velocity
        view.coordinate_axes(["1", "2", "3"], 0.4)
        view.plot(curve, "o-", color=BLUE, markevery=4, markersize=5)
        view.plot(origin + np.outer([-6, 6], velocity), color=RED)
        view.plot(np.array([curve[i], on_line]), ":", color=GREY)
        view.plot(curve[i], "o", color=BLUE, markersize=13)
        view.plot(on_line, "s", color=RED, markersize=10)
        _mark(view, origin, "E", "D", "black")
        draw_face(true, copies[i].reshape(image.shape))
        draw_face(guess, (E + alpha * v).reshape(image.shape))
        return (
            f"Shifted by {alpha:g} pixels, the copy is {np.linalg.norm(copies[i] - E):,.0f} from the original E, and "
            f"{np.linalg.norm(copies[i] - E - alpha * v):,.0f} from the point on the tangent line. "
            f"The three directions hold {share:.0%} of the curve's spread."
        )

    return Explorer(
        figure,
        draw,
        "Blue: the shifted copies of E, with a dot at each whole pixel. Red: the tangent line at E.",
        data,
        turn=slider("turn (°)", 0, 355, 20, 5),
        tilt=slider("tilt (°)", 0, 90, 50, 5),
        alpha=slider("shift α (pixels)", -6, 6, 1.25, 0.25),
        sigma=steps("smoothing σ (pixels)", list(scenes), 0),
    )


def three_pixels() -> Any:
    """The example that the lesson works by hand."""
    x, pixels, alphas = np.linspace(-0.2, 2.2, 50), np.arange(3), np.linspace(-1, 1.5, 50)
    figure, (profile, last) = panels(1, 1, height=3.5)
    with styled():
        for alpha, colour, marker, name in [(0, BLUE, "o", "E"), (0.5, GREEN, "s", "E shifted right by ½")]:
            profile.plot(x, 4 * (x - alpha) ** 2, color=colour, linewidth=1)
            profile.plot(pixels, 4 * (pixels - alpha) ** 2, marker, color=colour, markersize=10, label=name)
        profile.set(xlabel="position x", ylabel="grey level", xticks=pixels, yticks=range(0, 17, 4))
        last.plot(alphas, 4 * (2 - alphas) ** 2, color=BLUE, label="the truth, 4(2 − α)²")
        last.plot(alphas, 16 - 16 * alphas, "--", color=RED, label="the tangent, 16 − 16α")
        last.plot(0, 16, "kD", markersize=9)
        last.set(xlabel="shift α", ylabel="grey level at x = 2")
        for axes in (profile, last):
            axes.grid(alpha=0.25)
            axes.legend()
    caption = (
        "Left: three pixels sample a pattern, before and after it shifts. Right: the history of one pixel."
    )
    alt = "Two parabolas half a pixel apart, each with three dots; and a parabola with its tangent at α = 0."
    return publish(figure, caption, alt, MADE_UP)


def surface_explorer(image: np.ndarray, data: Source) -> Explorer:
    """The copies of one image under two shifts as a surface, with its tangent plane."""
    amounts, E = np.arange(-4, 5), smooth(image, 2)
    copies = np.array([[shift(E, (down, right), mode="nearest") for down in amounts] for right in amounts])
    rows, V = copies.reshape(-1, E.size), analytic_tangents([E])[0, :2].T
    axes, _ = _first_three_directions(rows)
    points = (rows - E.ravel()) @ axes
    size = np.linalg.norm(points, axis=1).max() / 1.35
    surface, tangents = points.reshape(9, 9, 3) / size, V.T @ axes / size
    mesh = np.vstack([part for line in [*surface, *surface.swapaxes(0, 1)] for part in (line, GAP)])
    figure, scene, true, guess = _scene_and_faces(E.shape, ["● on the surface", "■ on the plane"])
    scene.set_ylim(-1, 1.4)

    def draw(turn: int, tilt: int, right: int, down: int) -> str:
        view, alpha = View(scene, turn, tilt), np.array([right, down])
        copy, linear = copies[right + 4, down + 4], E + (V @ alpha).reshape(E.shape)
        on_surface, on_plane = surface[right + 4, down + 4], alpha @ tangents
        view.plane(np.zeros(3), 4 * tangents[0], 4 * tangents[1], ORANGE)
        view.plot(mesh, color=BLUE, linewidth=0.9)
        view.plot(np.array([on_surface, on_plane]), ":", color=GREY)
        for tangent, name in zip(tangents, ["v₁", "v₂"], strict=True):
            view.arrow(np.zeros(3), 3 * tangent, RED, 3)
            view.text(3.9 * tangent, name)
        view.plot(on_surface, "o", color=BLUE, markersize=13)
        view.plot(on_plane, "s", color=RED, markersize=10)
        _mark(view, np.zeros(3), "E", "D", "black", rise=-0.17)
        draw_face(true, copy)
        draw_face(guess, linear)
        return (
            f"The shifted copy is {np.linalg.norm(copy - E):,.0f} from E, "
            f"and {np.linalg.norm(copy - linear):,.0f} from the point on the tangent plane."
        )

    return Explorer(
        figure,
        draw,
        "Blue: a smoothed face under two shifts. Red: its tangents, lengthened threefold. Orange: the tangent plane.",
        data,
        turn=slider("turn (°)", 0, 355, 175, 5),
        tilt=slider("tilt (°)", 0, 60, 20, 5),
        right=slider("α₁, shift right", -4, 4, 2),
        down=slider("α₂, shift down", -4, 4, 3),
    )


def curve_explorer() -> Explorer:
    """Three distances from a probe: to the prototype, to the tangent line, and to the curve."""
    alpha = np.linspace(-3, 3, 601)
    curve = np.column_stack([alpha, -0.2 * alpha**2])
    figure, (axes,) = panels(1, height=3.5)
    lines = {
        "to the prototype": (GREY, ":"),
        "to the tangent line": (RED, "-"),
        "to the curve": (GREEN, "--"),
    }
    with styled():
        axes.plot(*curve.T, color=BLUE, label="the manifold")
        axes.axhline(0, color=ORANGE, label="its tangent line")
        axes.plot(0, 0, "kD", markersize=10, label="the prototype E")
        axes.plot([], [], "k*", markersize=17, label="the probe Q")
        for name, (colour, dash) in lines.items():
            axes.plot([], [], dash, color=colour, label=name)
        axes.set(xlim=(-3.2, 3.2), ylim=(-2.2, 1.2), aspect="equal")
        axes.set(xlabel="along the tangent", ylabel="across it")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def draw(x: float, y: float) -> str:
        Q = np.array([x, y])
        ends = [np.zeros(2), np.array([x, 0]), curve[((curve - Q) ** 2).sum(axis=1).argmin()]]
        for end, (colour, dash) in zip(ends, lines.values(), strict=True):
            axes.plot(*np.transpose([Q, end]), dash, color=colour)
        axes.plot(x, y, "k*", markersize=17)
        found = [f"{np.sum((end - Q) ** 2):.2f} {name}" for end, name in zip(ends, lines, strict=True)]
        return f"Squared distance: {', '.join(found)}."

    x, y = slider("probe along", -3, 3, 1.5, 0.1), slider("probe across", -2, 1, -1.2, 0.1)
    return Explorer(
        figure, draw, "The manifold is the curve of the prototype's transformed copies.", MADE_UP, x=x, y=y
    )


def two_residuals(E: np.ndarray, V: np.ndarray, Q: np.ndarray, caption: str, data: Source) -> Any:
    """What Euclid and the tangent distance each have to pay for, on one scale of grey."""
    nearest = TangentSpace(E, V.T).nearest_point(Q.ravel()).reshape(E.shape)
    gain = 127 / np.abs(Q - E).max()
    pictures = [E, Q, 128 + gain * (Q - E), nearest, 128 + gain * (Q - nearest)]
    titles = ["the prototype E", "the probe Q", "Q − E", "nearest E + Vα", "the residual r"]
    return show_faces(pictures, titles, caption=caption, data=data)


def transformation_explorer(image: np.ndarray, data: Source) -> Explorer:
    """The transformed image beside its linear approximation, and the gap between them."""
    amounts, sigmas = sorted([*range(-8, 9), -0.5, 0.5]), (0, 2, 4)
    versions = {sigma: smooth(image, sigma) for sigma in sigmas}
    exact, linear = {}, {}
    for sigma, E in versions.items():
        for kind, v in zip(TRANSFORMATIONS, analytic_tangents([E])[0], strict=True):
            exact[sigma, kind] = np.array([transform(E, kind, amount) for amount in amounts])
            linear[sigma, kind] = E + np.multiply.outer(amounts, v.reshape(E.shape))
    figure, (true, guess, gaps) = panels(1, 1, 1.8, height=3.4)
    face_panel(true, image.shape, "transformed")
    face_panel(guess, image.shape, "E + αv")
    with styled():
        gaps.set(
            xticks=range(-8, 9, 2),
            xlim=(-8, 8),
            ylim=(0, 50),
            xlabel="α (pixels)",
            ylabel="gap (RMS grey levels)",
        )
        gaps.plot([], [], ":", color=GREY, label="to E")
        gaps.plot([], [], color=RED, label="to E + αv")
        gaps.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    def draw(kind: str, alpha: int, sigma: int) -> str:
        S, i = exact[sigma, kind], amounts.index(alpha)
        plain = np.sqrt(np.mean((S - versions[sigma]) ** 2, axis=(1, 2)))
        tangent = np.sqrt(np.mean((S - linear[sigma, kind]) ** 2, axis=(1, 2)))
        draw_face(true, S[i])
        draw_face(guess, linear[sigma, kind][i])
        gaps.plot(amounts, plain, ":", color=GREY)
        gaps.plot(amounts, tangent, color=RED)
        gaps.axvline(alpha, color="k", linewidth=1)
        return (
            f"The transformed image is {plain[i]:.1f} grey levels from E, and {tangent[i]:.1f} from E + αv."
        )

    return Explorer(
        figure,
        draw,
        "RMS is the root of the mean squared difference between pixels.",
        data,
        alpha=slider("amount α (pixels)", -8, 8, 4),
        sigma=steps("smoothing σ (pixels)", sigmas, 0),
        kind=choice("transformation", TRANSFORMATIONS, "shift right"),
    )


def rates_by_shift(
    shifts: Sequence[int], rates: Mapping[int, Sequence[Sequence[float]]], author: str, data: Source
) -> Any:
    """A panel for each smoothing. Its rates are a pair, Euclid's and the tangent distance's, for each shift."""
    figure, grid = panels(*[1] * len(rates), height=3.7)
    with styled():
        for axes, (sigma, pairs) in zip(grid, rates.items(), strict=True):
            euclid, tangent = np.transpose(pairs)
            axes.plot(shifts, euclid, "s:", color=GREY, label="Euclid")
            axes.plot(shifts, tangent, "o-", color=RED, label="tangent distance")
            axes.set(title=f"σ = {sigma}" if sigma else "no smoothing", xlabel="shift (pixels)")
            axes.set(ylim=(0, 104), xticks=shifts[::2])
            axes.tick_params(labelleft=axes is grid[0])
            axes.grid(alpha=0.25)
        grid[0].set_ylabel("probes right (%)")
        figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    caption = f"Recognition of shifted faces, by {author}. The smoothing σ is in pixels."
    alt = "Charts of the recognition rate against the shift, for Euclid and tangent distance, at each smoothing."
    return publish(figure, caption, alt, data)
