"""The figures and explorers of primer A."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from course_lib import FaceSet
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Answer,
    Explorer,
    Storable,
    View,
    choice,
    draw_face,
    face_panel,
    light_names,
    panels,
    publish,
    show_faces,
    slider,
    space_panel,
    steps,
    styled,
    whose,
)

Lamps = Sequence[tuple[int, int]]  # the azimuth and elevation of each, in degrees
MADE_UP = Storable("made-up points")
NEW_LAMPS = [(10, 0), (25, 0), (35, 15), (50, 0), (70, 0), (95, 0), (120, 0)]

# The plane of the example that the lesson works by hand.
V1, V2 = np.array([1.0, 1, 0]), np.array([0.0, 1, 1])
NORMAL = np.array([1, -1, 1]) / np.sqrt(3)
ALONG, ACROSS = (V1 + V2) / np.sqrt(6), (V1 - V2) / np.sqrt(2)
# The scenes turn about the middle of that plane's patch, so their own origin is drawn here.
ORIGIN = -(V1 + V2)
GAP = np.full(3, np.nan)


class _LevelView(View):
    """A view whose camera leans with the plane. A level floor is far easier to read than a slanting one."""

    def project(self, points: ArrayLike) -> np.ndarray:
        return super().project(np.asarray(points) @ np.array([ALONG, -ACROSS, NORMAL]).T)


def most_photographed(faces: FaceSet) -> list[str]:
    """The people, starting with those who have the most pictures."""
    return [person for person, _ in Counter(faces.labels.tolist()).most_common()]


def _lamps_of(own: FaceSet) -> list[tuple]:
    return list(own.info.reindex(columns=["azimuth", "elevation"]).itertuples(index=False, name=None))


def _has_lamps(own: FaceSet) -> bool:
    return set(NEW_LAMPS) <= set(_lamps_of(own))


def _under(own: FaceSet, lamps: Lamps) -> FaceSet:
    available = _lamps_of(own)
    lamps = [(azimuth, elevation) for azimuth, elevation in lamps]
    if missing := [lamp for lamp in lamps if lamp not in available]:
        raise ValueError(f"No picture has the lamp {missing[0]}. The lamps are {sorted(available)}.")
    return own[[available.index(lamp) for lamp in lamps]]


def known_pictures(faces: FaceSet, person: str, lamps: Lamps) -> FaceSet:
    """One person under these lamps. If the lamps are unknown, as many of their pictures, but never the last."""
    own = faces.of(person)
    if _has_lamps(own):
        return _under(own, lamps)
    # A folder may hold one picture twice, and the normal equations need independent columns.
    rows, kept = own.vectors, list[int]()
    for i in range(len(own) - 1):
        if len(kept) < len(lamps) and np.linalg.matrix_rank(rows[[*kept, i]]) > len(kept):
            kept.append(i)
    return own[kept]


def new_picture(faces: FaceSet, person: str) -> FaceSet:
    own = faces.of(person)
    return _under(own, [(35, 15)]) if _has_lamps(own) else own[-1]


def known_and_new(known: FaceSet, new: FaceSet) -> Any:
    titles = [f"known {j + 1}" for j in range(len(known))]
    caption = "What we know of one person, and a new picture that we would like to make from it."
    if "azimuth" in known.info and known.info.azimuth.notna().all():
        titles = [f"lamp {name}" for name in light_names(known)]
        caption += " A lamp's two angles are its azimuth (sideways) and its elevation (upwards)."
    return show_faces([*known.images, *new.images], [*titles, "the probe"], caption=caption, data=known)


def _arrow(axes: Axes, end: np.ndarray, colour: str, start: Any = (0, 0)) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.4, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(end), tuple(start), arrowprops=look)


def two_pixel_pictures() -> Any:
    a, b = np.array([190, 25]), np.array([30, 125])
    figure, (axes,) = panels(1, height=4.4, width=7)
    with styled():
        axes.plot(*np.array([a, a + b, b]).T, ":", color=GREY, linewidth=1.5)
        for point, name, colour in [
            (a, "a", BLUE),
            (b, "b", BLUE),
            (a + b, "a + b", RED),
            (1.8 * b, "1.8 b", GREEN),
        ][::-1]:
            _arrow(axes, point, colour)
            rise = 30 if name == "b" else 0  # This clears the dotted line.
            for place, level in enumerate(point):
                corner = (point[0] + 12 + 20 * place, point[1] - 10 + rise)
                axes.add_patch(
                    Rectangle(corner, 20, 20, facecolor=str(level / 255), edgecolor="black", zorder=4)
                )
            axes.text(
                point[0] + 57,
                point[1] + rise,
                f"{name} = ({point[0]:.0f}, {point[1]:.0f})",
                va="center",
                color=colour,
            )
        axes.set(xlim=(0, 400), ylim=(0, 245), aspect="equal", xticks=range(0, 251, 50))
        axes.set(xlabel="grey level of the left pixel", ylabel="grey level of the right pixel")
    caption = "Four pictures of two pixels each. Every picture is drawn beside the tip of its vector."
    alt = "Arrows a and b from the origin, their sum at the far corner of a parallelogram, and a longer copy of b."
    return publish(figure, caption, alt, MADE_UP)


def line_explorer() -> Explorer:
    """Slide a point along a line, and watch its squared distance to Q."""
    v, alphas = np.array([2, 1]), np.linspace(-1, 3.5, 91)
    figure, (plane, bowl) = panels(1.25, 1, height=3.7)
    with styled():
        plane.axline((0, 0), tuple(v), color=BLUE, linewidth=1)
        _arrow(plane, v, BLUE)
        plane.text(1.0, 0.95, "v", color=BLUE)
        plane.set(xlim=(-2.8, 7.8), ylim=(-2.2, 5.9), aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
        plane.grid(alpha=0.25)
        bowl.set(xlim=(-1.1, 3.6), ylim=(0, 65), xlabel="α", ylabel="squared residual")

    def draw(alpha: float, height: float) -> str:
        Q = np.array([3, height])
        point = alpha * v
        r = Q - point
        plane.plot(*np.array([point, Q]).T, color=RED)
        plane.plot(*point, "s", color=GREEN, markersize=9)
        plane.plot(*Q, "ko", markersize=9)
        plane.text(Q[0] - 0.7, Q[1] + 0.15, "Q")
        plane.text(point[0], point[1] - 0.9, "αv", color=GREEN, ha="center")
        bowl.plot(alphas, np.sum((Q - np.outer(alphas, v)) ** 2, axis=1), color=GREY)
        bowl.plot(alpha, r @ r, "o", color=RED, markersize=10)
        dot = f"{round(v @ r, 2) + 0:.2f}".replace("-", "−")
        return f"The red residual has squared length {r @ r:.2f}. Its dot product with v is {dot}."

    return Explorer(
        figure,
        draw,
        "The red segment is the residual, from the point αv on the line to the probe Q.",
        MADE_UP,
        alpha=slider("α", -1, 3.5, 2.8, 0.1),
        height=slider("pixel 2 of Q", -1, 5, 4, 0.5),
    )


def _draw_plane(view: View, centre: np.ndarray, colour: str = BLUE) -> None:
    """A patch of the example's plane. Its grid lets the eye see which way it leans."""
    u, v = 3.0 * ALONG, 2.4 * ACROSS
    view.plane(centre, u, v, colour)
    grid = []
    for step in np.linspace(-1, 1, 7):
        grid += [step * u - v, step * u + v, GAP, step * v - u, step * v + u, GAP]
    view.plot(centre + np.array(grid), color=colour, linewidth=0.6, alpha=0.45)


def _draw_vector(view: View, start: np.ndarray, vector: np.ndarray, name: str, colour: str = BLUE) -> None:
    view.arrow(start, start + vector, colour)
    view.text(start + vector * (1 + 0.5 / np.linalg.norm(vector)), name, color=colour)


def _draw_point(view: View, point: np.ndarray, name: str, style: str, colour: str, side: int = -1) -> None:
    x, y, _ = view.project(point)
    view.plot(point, style, color=colour, markersize=9)
    align = "left" if side > 0 else "right"
    view.axes.text(x + 0.2 * side, y, name, color=colour, ha=align, va="center", clip_on=True)


def _draw_residual(view: View, Q: np.ndarray, on_plane: np.ndarray) -> float:
    """Drop Q on the plane through `on_plane`, mark the right angle, and return the squared distance."""
    height = (Q - on_plane) @ NORMAL
    foot = Q - height * NORMAL
    up, back = np.clip(height, -0.3, 0.3) * NORMAL, -0.3 * ALONG
    view.plot(np.array([foot + up, foot + up + back, foot + back, foot]), color=RED, linewidth=1.2)
    view.plot(np.array([foot, Q]), color=RED, linewidth=3)
    _draw_point(view, foot, "projection", "s", GREEN, side=1)
    _draw_point(view, Q, "Q", "o", "black")
    return float(height**2)


def three_spans() -> Any:
    figure, grid = panels(1, 1, 1, height=3.7)
    titles = ["one vector:\na line", "two vectors:\na plane", "with v₃ = v₁ + v₂:\nthe same plane"]
    with styled():
        for count, (axes, title) in enumerate(zip(grid, titles, strict=True), 1):
            space_panel(axes, 3.1, 3.1, title)
            view = View(axes, 105, 25)
            view.coordinate_axes(["1", "2", "3"], 2.8, ORIGIN)
            if count == 1:
                view.plot(ORIGIN + np.outer([-1, 4], V1), color=BLUE, linewidth=5, alpha=0.25)
            else:
                _draw_plane(view, np.zeros(3))
            for vector, name, colour in [(V1, "v₁", BLUE), (V2, "v₂", BLUE), (V1 + V2, "v₃", RED)][:count]:
                _draw_vector(view, ORIGIN, vector, name, colour)
            _draw_point(view, ORIGIN, "0", "o", GREY)
    caption = (
        "Three spans among the pictures of three pixels. The grey axes are the pixels. A span has no edges."
    )
    alt = "One arrow on a line; two arrows in a tilted plane; and a third arrow that lies in that same plane."
    return publish(figure, caption, alt, MADE_UP)


def plane_explorer() -> Explorer:
    """A probe, a plane, the projection and the residual, seen from any side."""
    figure, (scene, bars) = panels(2.1, 1, height=3.65)
    with styled():
        space_panel(scene, 4.9, 2.7)
        scene.set_ylim(-2.1, 3.3)
        scene.set_position((0, 0, 0.67, 1))  # It needs no margin for labels, unlike the bars.
        bars.set(xlim=(0, 30), ylim=(2.5, -0.7), xlabel="squared length", yticks=[])
        for place, name in enumerate(["the projection", "the residual", "the probe Q"]):
            bars.text(0.7, place - 0.28, name)

    def draw(turn: int, tilt: int, first: float, second: float, third: float) -> str:
        Q, view = np.array([first, second, third]), _LevelView(scene, turn, tilt)
        foot = Q - (Q @ NORMAL) * NORMAL
        _draw_plane(view, np.zeros(3))
        view.coordinate_axes(["1", "2", "3"], 2.2, ORIGIN)
        view.plot(ORIGIN + np.array([Q, np.zeros(3), foot]), "--", color="black", linewidth=1)
        _draw_vector(view, ORIGIN, V1, "v₁")
        _draw_vector(view, ORIGIN, V2, "v₂")
        missed = _draw_residual(view, ORIGIN + Q, ORIGIN)
        for place, (size, colour) in enumerate([(foot @ foot, GREEN), (missed, RED), (Q @ Q, "black")]):
            bars.plot([0, size], [place, place], color=colour, linewidth=24, solid_capstyle="butt")
        return (
            f"The projection is {_written(foot)} and the residual is {_written(Q - foot)}. "
            f"Their squared lengths are {foot @ foot:.2f} and {missed:.2f}, and that of Q is {Q @ Q:.2f}."
        )

    return Explorer(
        figure,
        draw,
        "The blue plane is the span, and the red segment is the residual. The grey axes are the three pixels.",
        MADE_UP,
        turn=slider("turn (°)", 0, 355, 25, 5),
        tilt=slider("tilt (°)", 0, 45, 15, 5),
        first=slider("pixel 1 of Q", 0, 3, 3, 0.5),
        second=slider("pixel 2 of Q", 0, 3, 2, 0.5),
        third=slider("pixel 3 of Q", 0, 3, 2, 0.5),
    )


def _written(vector: np.ndarray) -> str:
    # Adding zero turns a rounded -0.0 into 0.0.
    return f"({', '.join(f'{value:g}' for value in vector.round(2) + 0)})".replace("-", "−")


def right_triangle() -> Any:
    """The triangle in the proof that the projection is the nearest point."""
    foot, Q, x = np.array([[1, 0], [1, 1.5], [-2.6, 0]])
    figure, (axes,) = panels(1, height=2.2, width=8)
    with styled():
        axes.fill([-4.6, 2.8, 4.2, -3.2], [-0.7, -0.7, 0.5, 0.5], color=BLUE, alpha=0.22)
        axes.plot(*np.array([Q, x]).T, "--", color="black")
        axes.plot(*np.array([foot, x]).T, color=BLUE)
        axes.plot(*np.array([foot, Q]).T, color=RED, linewidth=3)
        axes.plot([0.75, 0.75, 1], [0, 0.25, 0.25], color=RED, linewidth=1.2)
        for point, name, style, colour in [
            (Q, "Q", "o", "black"),
            (foot, "Q̂", "s", GREEN),
            (x, "x", "o", BLUE),
        ]:
            axes.plot(*point, style, color=colour, markersize=9)
            axes.text(point[0] + np.copysign(0.3, point[0]), point[1], name, ha="center", va="center")
        axes.text(1.15, 0.75, "r", color=RED)
        axes.text(2.8, -0.55, "the span", color=BLUE, ha="right")
        axes.set(xlim=(-4.7, 4.3), ylim=(-0.75, 1.8), aspect="equal")
        axes.axis("off")
    caption = "The dashed segment from Q to x is the longest side of a right-angled triangle."
    alt = "Q stands above a plane, over its projection. Another point x of the plane completes a triangle."
    return publish(figure, caption, alt, Storable("a sketch"))


def affine_explorer() -> Explorer:
    """The same two directions, attached to the origin and attached to E."""
    Q = ORIGIN + 1.3 * (V1 + V2) + 3.2 * NORMAL
    figure, (linear, affine) = panels(1, 1, height=3.5)
    with styled():
        for axes, title in [(linear, "linear subspace: Vα"), (affine, "affine subspace: E + Vα")]:
            space_panel(axes, 4.4, 2.9, title)
            axes.set_ylim(-2.3, 3.5)

    def draw(turn: int, tilt: int, lift: float, slide: float) -> str:
        E = ORIGIN + lift * NORMAL + slide * ALONG
        distances = []
        for axes, anchor, height in [(linear, ORIGIN, 0.0), (affine, E, lift)]:
            view = _LevelView(axes, turn, tilt)
            _draw_plane(view, height * NORMAL)
            view.plot(anchor + np.array([V1, np.zeros(3), V2]), color=BLUE)
            is_under_E = axes is affine and np.linalg.norm(view.project(E - ORIGIN)[:2]) < 0.55
            _draw_point(view, ORIGIN, "" if is_under_E else "0", "o", GREY)
            distances.append(_draw_residual(view, Q, anchor))
        view.plot(np.array([ORIGIN, E]), ":", color=GREY)
        _draw_point(view, E, "E", "D", BLUE)
        holds = "holds" if lift == 0 else "does not hold"
        return (
            f"The squared distance from Q is {distances[0]:.2f} on the left, and {distances[1]:.2f} on the right. "
            f"The plane on the right {holds} the origin."
        )

    return Explorer(
        figure,
        draw,
        "Both planes have the same two directions, drawn in dark blue. The probe Q is the same in both.",
        MADE_UP,
        turn=slider("turn (°)", 0, 355, 15, 5),
        tilt=slider("tilt (°)", 0, 45, 15, 5),
        lift=slider("lift E off the span", -1, 2, 1.75, 0.25),
        slide=slider("slide E along it", 0, 2, 0.75, 0.25),
    )


def relighting_explorer(faces: FaceSet, lamps: Lamps, project: Answer) -> Explorer:
    """Project a picture of one person on the span of a few others."""
    shape, people = faces.images.shape[1:], most_photographed(faces)[:2]
    own, known = faces.of(people[0]), [known_pictures(faces, person, lamps) for person in people]
    if _has_lamps(own):
        chosen = _under(own, NEW_LAMPS)
        probes, label, names, start = chosen.vectors, "probe's lamp", light_names(chosen), 2
    else:
        probes = np.concatenate([known[0].vectors, own[-1].vectors])
        names = [*(f"known {j + 1}" for j in range(len(known[0]))), "new"]
        label, start = "probe", len(known[0])
    projections = {}
    for owner in (0, 1):
        V = known[owner].vectors.T
        for k in range(1, len(known[0]) + 1):
            projections[owner, k] = np.array([project(V[:, :k], Q) for Q in probes], np.float32)
    figure, grid = panels(1, 1, 1, 1, height=3.1)
    titles = ["the probe Q", "Q, brightened", "its projection", "residual (grey is 0)"]
    for axes, title in zip(grid, titles, strict=True):
        face_panel(axes, shape, title)

    def draw(lamp: int, k: int, owner: int) -> str:
        Q, nearest = probes[lamp], projections[owner, k][lamp]
        gain = max(1, 255 / max(np.percentile(Q, 99), 1))
        for axes, image in zip(grid, [Q, gain * Q, gain * nearest, 128 + gain * (Q - nearest)], strict=True):
            draw_face(axes, image.reshape(shape))
        share = np.sum((Q - nearest) ** 2) / (Q @ Q)
        return f"With k = {min(k, len(known[owner]))}, the residual share is {share:.1%}."

    return Explorer(
        figure,
        draw,
        f"The last three pictures are brightened by the same factor. Projected by {whose(project)}.",
        faces,
        lamp=steps(label, [(name, i) for i, name in enumerate(names)], start),
        k=slider("pictures in V, k", 1, len(known[0]), len(known[0])),
        owner=choice("V holds pictures of", [("the same person", 0), ("another person", 1)]),
    )


def shares_by_person(faces: FaceSet, shares: Sequence[float], person: str, author: str) -> Any:
    people, truth = faces.people, faces.people.index(person)
    rivals = [i for i in np.argsort(shares) if i != truth]
    shown = sorted([truth, *rivals[:9]])
    figure, (axes,) = panels(1, height=3.9)
    with styled():
        colours = [RED if i == truth else BLUE for i in shown]
        percentages = 100 * np.array(shares)[shown]
        names = [people[i] if len(people[i]) <= 24 else f"{people[i][:23]}…" for i in shown]
        bars = axes.barh(range(len(shown)), percentages, color=colours, tick_label=names)
        notes = [" (the probe's own person)" if i == truth else "" for i in shown]
        axes.bar_label(
            bars, [f"{p:.1f}{note}" for p, note in zip(percentages, notes, strict=True)], padding=5
        )
        # The long label needs room to the right of its bar.
        top = max(1.12 * percentages.max(), 2.2 * 100 * shares[truth], 0.1)
        axes.set(xlim=(0, top), ylim=(len(shown) - 0.4, -0.6))
        axes.set(xlabel="residual share (%)", ylabel="whose span")
    nearest = faces.people[int(np.argmin(shares))]
    caption = f"The probe shows {person}, and the nearest span is {nearest}'s. Projected by {author}."
    if len(shown) < len(people):
        caption += f" Of the {len(rivals)} other people, only the nearest {len(shown) - 1} are shown."
    return publish(figure, caption, f"A bar chart with one bar for each person. {caption}", faces)
