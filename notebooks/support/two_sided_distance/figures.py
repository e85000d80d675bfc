"""The figures and explorers of lesson 03b."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.linalg import block_diag
from scipy.ndimage import gaussian_filter, zoom

from course_lib import FaceSet, simard_tangents
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Explorer,
    Storable,
    View,
    choice,
    draw_face,
    face_panel,
    log_axis,
    panels,
    show_faces,
    slider,
    space_panel,
    steps,
    styled,
)

MADE_UP = Storable("made-up points")
DIGITS = Storable("scikit-learn's handwritten digits (Alpaydin and Kaynak)")
SEVEN = (
    "shift right",
    "shift down",
    "rotation",
    "scale",
    "diagonal hyperbolic",
    "parallel hyperbolic",
    "thickness",
)
INK = 255 / 16  # The digits' grey levels run from 0 to 16.
X, Y, Z = np.eye(3)
GAP = np.full(3, np.nan)


def smooth(images: np.ndarray, sigma: float) -> np.ndarray:
    """One image, or each of a stack, blurred by a Gaussian of `sigma` pixels."""
    return gaussian_filter(images.astype(float), sigma, mode="nearest", axes=(-2, -1))


def small_face(faces: FaceSet) -> np.ndarray:
    """The second person's first picture, at a height of about 64 pixels."""
    image = faces.of(faces.people[1]).images[0].astype(float)
    return zoom(image, 64 / len(image), order=1)


def pictures_under(faces: FaceSet, person: int, lamps: list[tuple[int, int]]) -> np.ndarray:
    """One person's picture under each lamp, which is an azimuth and an elevation, as rows."""
    own = faces.of(faces.people[person])
    available = list(zip(own.info.azimuth, own.info.elevation, strict=True))
    return own[[available.index(lamp) for lamp in lamps]].vectors


def _squares(image: np.ndarray) -> np.ndarray:
    """A tiny image with each pixel drawn as a square."""
    return np.kron(image, np.ones((12, 12)))


def _enlarged(digit: np.ndarray) -> np.ndarray:
    """A digit with a margin, at four times the size, on which the eye can follow a small change."""
    return smooth(INK * zoom(np.pad(digit, 1), 4, order=1, grid_mode=True, mode="nearest"), 1)


def _nearest_points(
    E: np.ndarray, V_E: np.ndarray, Q: np.ndarray, V_Q: np.ndarray, kappa: float = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Where E and Q slide to. With parallel tangents and no spring, they slide as little as they can."""
    system = np.vstack([np.hstack([V_E, -V_Q]), np.sqrt(kappa) * block_diag(V_E, V_Q)])
    amounts = np.linalg.lstsq(system, np.pad(Q - E, (0, 2 * len(E))), rcond=1e-10)[0]
    alpha, beta = np.split(amounts, [V_E.shape[1]])
    return E + V_E @ alpha, Q + V_Q @ beta


def misread_digits(images: np.ndarray, labels: np.ndarray, known: slice, probes: slice) -> Any:
    """For several digits, the first probe that Euclid misreads, above the reference that misled it."""
    distances = np.sum((images[probes, None] - images[known]) ** 2, axis=(2, 3))
    nearest = distances.argmin(axis=1)
    wrong = np.flatnonzero(labels[known][nearest] != labels[probes])
    shown = wrong[np.unique(labels[probes][wrong], return_index=True)[1]][:7]
    pictures = [*images[probes][shown], *images[known][nearest[shown]]]
    titles = [
        *(f"probe: {label}" for label in labels[probes][shown]),
        *(f"nearest: {label}" for label in labels[known][nearest[shown]]),
    ]
    caption = f"Euclid misreads {len(wrong)} of {len(nearest)} digits. "
    caption += f"Under each probe is the nearest of {len(images[known])} references."
    squares = [INK * _squares(picture) for picture in pictures]
    return show_faces(squares, titles, columns=len(shown), caption=caption, data=DIGITS)


def _grid(view: View, centre: np.ndarray, u: np.ndarray, v: np.ndarray, colour: str) -> None:
    """A patch of a plane. Its grid lets the eye see which way it leans."""
    view.plane(centre, u, v, colour)
    lines = []
    for step in np.linspace(-1, 1, 5):
        lines += [step * u - v, step * u + v, GAP, step * v - u, step * v + u, GAP]
    view.plot(centre + np.array(lines), color=colour, linewidth=0.6, alpha=0.5)


def _mark(axes: Axes, point: np.ndarray, name: str, colour: str, rise: float) -> None:
    axes.plot(point[0], point[1], "o", color=colour, markersize=10, zorder=4)
    axes.text(point[0], point[1] + rise, name, color=colour, ha="center", va="center", clip_on=True)


def skew_lines_explorer() -> Explorer:
    """Two lines in space, and the three distances between their images."""
    E, middle = np.zeros(3), np.array([1.5, 0.5, 0.5])
    figure, (scene, bars) = panels(2.1, 1, height=3.5)
    with styled():
        space_panel(scene, 4.9, 2.6)
        scene.set_position((0, 0, 0.62, 1))  # It needs no margin for labels, unlike the bars.
        bars.set(xlim=(-0.6, 2.6), ylim=(0, 18), yticks=range(0, 16, 5), ylabel="squared distance")
        bars.set_xticks(range(3), ["Euclid", "one-\nsided", "two-\nsided"])

    def draw(turn: int, tilt: int, angle: int, height: float) -> str:
        view, Q = View(scene, turn, tilt), np.array([3, 2, height])
        v = np.cos(np.radians(angle)) * X + np.sin(np.radians(angle)) * Y
        on_E, on_Q = _nearest_points(E, X[:, None], Q, v[:, None])
        _grid(view, X - middle, 3.5 * X, 2.5 * Y, "#bbbbbb")
        view.plot(np.outer([-5, 7.5], X) - middle, color=BLUE)
        view.plot(Q + np.outer([-8, 2], v) - middle, color=ORANGE)
        segments = [(E, Q, GREY, ":"), (3 * X, Q, RED, "--"), (on_E, on_Q, GREEN, "s-")]
        lengths = []
        for place, (start, end, colour, style) in enumerate(segments):
            lengths.append(np.sum((end - start) ** 2))
            view.plot(np.array([start, end]) - middle, style, color=colour, linewidth=2.6)
            bars.plot([place, place], [0, lengths[-1]], color=colour, linewidth=34, solid_capstyle="butt")
        _mark(scene, view.project(E - middle), "E", BLUE, -0.45)
        _mark(scene, view.project(Q - middle), "Q", "black", 0.45)
        return f"Squared distances: Euclid {lengths[0]:.2f}, one-sided {lengths[1]:.2f}, two-sided {lengths[2]:.2f}."

    return Explorer(
        figure,
        draw,
        "E's tangent line is blue, and lies on the floor. Q's is orange. Each bar has the colour of its segment.",
        MADE_UP,
        turn=slider("turn (°)", 0, 355, 15, 5),
        tilt=slider("tilt (°)", 0, 90, 25, 5),
        angle=slider("angle of Q's line (°)", 0, 90, 45, 15),
        height=slider("height of Q", 0, 2, 1, 0.25),
    )


def spring_explorer() -> Explorer:
    """Two nearly parallel lines, which meet far away unless springs hold the points back."""
    E, Q, along = np.zeros(2), np.array([1.0, 2]), np.array([1.0, 0])
    figure, (axes,) = panels(1, height=3.0)
    with styled():
        axes.axhline(0, color=BLUE, linewidth=1)
        axes.set(xlim=(-3, 16.5), ylim=(-1.3, 3.3), aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
        axes.set_xticks(range(0, 16, 5))

    def draw(angle: int, kappa: float) -> str:
        v = np.array([np.cos(np.radians(angle)), -np.sin(np.radians(angle))])
        on_E, on_Q = _nearest_points(E, along[:, None], Q, v[:, None], kappa)
        axes.plot(*(Q + np.outer([-5, 20], v)).T, color=ORANGE, linewidth=1)
        for start, end, colour in [(E, on_E, BLUE), (Q, on_Q, ORANGE)]:
            coil = np.linspace(start, end, 41)
            coil[1:-1, 1] += 0.13 * (-1) ** np.arange(39)
            axes.plot(*coil.T, color=colour, linewidth=1.6)
        axes.plot(*np.array([on_E, on_Q]).T, "s-", color=RED, linewidth=3, markersize=8)
        _mark(axes, E, "E", BLUE, -0.6)
        _mark(axes, Q, "Q", "black", 0.6)
        gap = np.sum((on_Q - on_E) ** 2)
        springs = kappa * (np.sum((on_E - E) ** 2) + np.sum((on_Q - Q) ** 2))
        return (
            f"E slides by {np.linalg.norm(on_E):.1f}. The red residual costs {gap:.2f} and the springs cost "
            f"{springs:.2f}, which makes {gap + springs:.2f}. Euclid's squared distance is 5."
        )

    return Explorer(
        figure,
        draw,
        "The zigzags are the springs, and the red segment is the residual.",
        MADE_UP,
        angle=slider("angle between (°)", 8, 60, 10, 2),
        kappa=steps("elastic constant κ", [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 10, 100], 0.01),
    )


def seven_explorer(images: np.ndarray) -> Explorer:
    """A digit's seven tangents, and the digit after sliding along each. The images are the digits 0 to 9."""
    digits = np.array([_enlarged(image) for image in images])
    tangents = simard_tangents(digits, sigma=0).reshape(len(digits), 7, *digits.shape[1:])
    side = digits.shape[1]
    # One wide picture for each row redraws much faster than fourteen small ones.
    figure, (above, below) = panels(1, rows=2, height=3.7)
    with styled():
        for axes, name in [(above, "tangent v"), (below, "E + αv")]:
            face_panel(axes, (side, 7 * (side + 2)))
            axes.set_ylabel(name)
        above.set_xticks((side + 2) * np.arange(7) + side / 2, [name.replace(" ", "\n") for name in SEVEN])
        above.tick_params(labeltop=True, labelbottom=False, length=0)

    def in_a_row(pictures: np.ndarray) -> np.ndarray:
        return np.hstack(list(np.pad(pictures, ((0, 0), (0, 0), (0, 2)), constant_values=255)))

    def draw(alpha: float, digit: int) -> str:
        V = tangents[digit]
        # The four transformations about the centre are slow near it, where most of the ink is.
        amounts = alpha * np.array([1, 1, 2, 2, 2, 2, 1])
        draw_face(above, in_a_row(128 + 127 * V / np.abs(V).max(axis=(1, 2), keepdims=True)))
        draw_face(below, in_a_row(digits[digit] + amounts[:, None, None] * V))
        return f"The digit {digit}, after sliding by α = {alpha:g} along each tangent in turn."

    return Explorer(
        figure,
        draw,
        "The digit is enlarged and smoothed. An α of 1 moves its outer strokes by about one of these finer pixels.",
        DIGITS,
        alpha=slider("α", -8, 8, 2, 0.5),
        digit=choice("digit", range(len(digits)), 3),
    )


def meeting(E: np.ndarray, Q: np.ndarray, kappa: float, digit: int) -> Any:
    """Two digits, and the two nearest points of their tangent spaces."""
    V_E, V_Q = simard_tangents([E, Q], sigma=0).mT
    on_E, on_Q = _nearest_points(E.ravel(), V_E, Q.ravel(), V_Q, kappa)
    pictures = [INK * _squares(picture.reshape(E.shape)) for picture in (E, on_E, on_Q, Q)]
    caption = (
        f"Two ways to write a {digit}. Sliding cuts their squared distance from {np.sum((Q - E) ** 2):,.0f} "
        f"to {np.sum((on_Q - on_E) ** 2):,.0f}."
    )
    titles = ["the reference E", "E, after sliding", "Q, after sliding", "the probe Q"]
    return show_faces(pictures, titles, caption=caption, data=DIGITS)


def planes_explorer() -> Explorer:
    """Two planes that open like a book, and the angle between a vector of one and the other."""
    bearings = np.arange(0, 181, 3)
    figure, (scene, chart) = panels(1.35, 1, height=3.5)
    with styled():
        space_panel(scene, 2.4, 1.65)
        scene.set_position((0, 0.06, 0.53, 0.94))
        chart.set(xlim=(-4, 184), ylim=(-3, 93), xticks=range(0, 181, 45), yticks=range(0, 91, 30))
        chart.set(xlabel="arrow's direction, from the hinge (°)", ylabel="its angle to the floor (°)")
        chart.grid(alpha=0.25)

    def draw(turn: int, tilt: int, opening: int, bearing: int) -> str:
        view, theta = View(scene, turn, tilt), np.radians(opening)
        uphill = np.cos(theta) * Y + np.sin(theta) * Z
        arrows = np.outer(np.cos(np.radians(bearings)), X) + np.outer(np.sin(np.radians(bearings)), uphill)
        angles = np.degrees(np.arcsin(arrows[:, 2]))
        arrow, angle = arrows[bearing // 3], angles[bearing // 3]
        shadow = arrow * [1, 1, 0]
        _grid(view, np.zeros(3), 1.2 * X, 1.2 * Y, BLUE)
        _grid(view, np.zeros(3), 1.2 * X, 1.2 * uphill, ORANGE)
        view.plot(np.array([-1.4 * X, 1.4 * X]), color="black", linewidth=1.2)
        view.text(1.85 * X, "hinge", va="top", clip_on=False)
        view.plot(np.array([np.zeros(3), shadow]), color=BLUE, linewidth=4)
        view.plot(np.array([shadow, arrow]), ":", color=GREY)
        view.arrow(np.zeros(3), arrow, RED, 3)
        chart.plot(bearings, angles, color=GREY)
        chart.plot(bearing, angle, "o", color=RED, markersize=10)
        return (
            f"The arrow is at {angle:.0f}° to the floor, and its projection has length {np.linalg.norm(shadow):.2f}. "
            f"The principal angles are 0° and {opening}°."
        )

    return Explorer(
        figure,
        draw,
        "The red arrow has length 1, and lies in the orange plane. The blue bar is its projection on the floor.",
        MADE_UP,
        turn=slider("turn (°)", 0, 355, 65, 5),
        tilt=slider("tilt (°)", 0, 60, 20, 5),
        opening=slider("opening (°)", 0, 90, 60, 5),
        bearing=slider("arrow's direction (°)", 0, 180, 90, 15),
    )


def gaussian_explorer() -> Explorer:
    """A Gaussian cloud that stretches along a tangent, and a probe's distance from it."""
    spreads = np.geomspace(0.1, 100, 61)
    turns = np.linspace(0, 2 * np.pi, 241)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    cloud = np.random.default_rng(0).normal(size=(200, 2))
    figure, (plane, chart) = panels(1.9, 1, height=3.5)
    with styled():
        plane.axhline(0, color=ORANGE, linewidth=1.5)
        plane.set(
            xlim=(-8, 8), ylim=(-3.9, 3.9), aspect="equal", xlabel="along the tangent", ylabel="across it"
        )
        chart.set(xlim=(0.08, 125), ylim=(-1, 53), xlabel="spread c", ylabel="squared distance")
        log_axis(chart, "x")
        chart.plot([], [], ":", color=GREY, label="Euclid")
        chart.plot([], [], color=BLUE, label="Mahalanobis")
        chart.plot([], [], "--", color=RED, label="tangent")
        chart.set_yticks(range(0, 31, 10))
        chart.legend(loc="upper right", borderaxespad=0, borderpad=0)

    def draw(c: float, along: float, across: float) -> str:
        widths = np.array([np.sqrt(1 + c**2), 1])
        distance = along**2 / (1 + c**2) + across**2
        plane.plot(*(cloud * widths).T, ".", color=GREY, markersize=4, alpha=0.6)
        for radius in (1, 2, 3):
            plane.plot(*(radius * circle * widths).T, color=BLUE, linewidth=1.4)
        plane.plot(0, 0, "kD", markersize=8)
        plane.plot(along, across, "*", color=RED, markersize=19, markeredgecolor="black")
        chart.axhline(along**2 + across**2, linestyle=":", color=GREY)
        chart.axhline(across**2, linestyle="--", color=RED)
        chart.plot(spreads, along**2 / (1 + spreads**2) + across**2, color=BLUE)
        chart.plot(c, distance, "o", color=BLUE, markersize=10)
        return (
            f"The star's squared distances: Euclid {along**2 + across**2:.2f}, "
            f"Mahalanobis {distance:.2f}, tangent {across**2:.2f}."
        )

    return Explorer(
        figure,
        draw,
        "The ellipses are at Mahalanobis distances 1, 2 and 3 from the mean. The star is the probe.",
        MADE_UP,
        c=steps("spread c", [0.1, 0.3, 0.5, 1, 1.5, 2, 3, 5, 10, 30, 100], 2),
        along=slider("probe along", 0, 5, 5, 0.5),
        across=slider("probe across", 0, 2.5, 1, 0.5),
    )
