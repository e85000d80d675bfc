"""The figures and explorers of lesson 01."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_lib import FaceSet
from course_lib.teaching import (
    BLUE,
    GREY,
    RED,
    SKY,
    Explorer,
    Shown,
    Storable,
    View,
    choice,
    distance_panel,
    draw_distances,
    draw_face,
    face_panel,
    light_names,
    panels,
    publish,
    show_curves,
    show_faces,
    show_table,
    slider,
    space_panel,
    steps,
    styled,
    to_grey,
    under_lights,
)

AZIMUTHS = [120, 95, 70, 50, 25, 10, 0, -10, -25, -50, -70, -95, -120]  # of the lamps at eye level


def the_wrong_pair(faces: FaceSet) -> Shown:
    """A probe lit from the side, its own person's reference, and the nearest stranger's."""
    person = faces.people[1]
    own = under_lights(faces.of(person), (0, 0), (50, 0))
    strangers = faces[(faces.info.light_angle == 0) & (faces.labels != person)]
    E, Q = own.vectors
    distances = np.linalg.norm(strangers.vectors - Q, axis=1)
    titles = [f"E: {np.linalg.norm(E - Q):,.0f} from Q", "the probe Q", f"P: {distances.min():,.0f} from Q"]
    nearer = "yet Q is nearer to" if distances.min() < np.linalg.norm(E - Q) else "and here Q is farther from"
    caption = f"Our Figure 1. E and Q are one person, {nearer} the stranger P."
    return show_faces(
        [*own.images, strangers.images[distances.argmin()]], titles, caption=caption, data=faces
    )


def _plane_of(person: FaceSet) -> np.ndarray:
    """Two orthonormal columns: a contrast of right with left, and the frontal image. They measure in thousands."""
    front, left, right = under_lights(person, (0, 0), (50, 0), (-50, 0)).vectors
    U, R = np.linalg.qr(np.column_stack([front, right - left]))
    return (U * np.sign(np.diag(R)))[:, ::-1] / 1000


def _at_eye_level(person: FaceSet) -> FaceSet:
    return under_lights(person, *[(azimuth, 0) for azimuth in AZIMUTHS])


def _label_plane(axes: Axes) -> None:
    axes.set(aspect="equal", xlabel="lit from the left ↔ right (thousands)", ylabel="along E (thousands)")


def images_as_points(faces: FaceSet) -> Shown:
    """One person's images, projected on a plane, with thumbnails round the curve of the lamps at eye level."""
    person = faces.of(faces.people[1])
    plane, level = _plane_of(person), _at_eye_level(person)
    points, curve = person.vectors @ plane, level.vectors @ plane
    height, width = faces.images.shape[1:]
    half = 3.9 * np.array([width / height, 1])
    places = {120: (-14, -1), 70: (-23, 7.5), 50: (-23, 17.5), 25: (-16, 28), 0: (0, 31)}
    places |= {-azimuth: (-x, y) for azimuth, (x, y) in places.items()}
    figure, (axes,) = panels(1, height=4.85)
    with styled():
        for azimuth, (x, y) in places.items():
            i = AZIMUTHS.index(azimuth)
            axes.plot([curve[i, 0], x], [curve[i, 1], y], color=GREY, linewidth=0.8, zorder=1)
            extent = (x - half[0], x + half[0], y - half[1], y + half[1])
            axes.imshow(to_grey(level.images[i]), extent=extent, vmin=0, vmax=255, zorder=3)
            side = 1 if azimuth <= 0 else -1
            name = "E, 0°" if azimuth == 0 else f"{azimuth}°".replace("-", "−")
            axes.text(x + side * (half[0] + 0.5), y, name, ha="left" if side > 0 else "right", va="center")
        axes.plot(*points.T, "o", color=SKY, markersize=6, label="lamp higher\nor lower")
        axes.plot(*curve.T, "s-", color=BLUE, markersize=7, label="lamp at\neye level")
        axes.plot(0, 0, "kX", markersize=10, label="the black\nimage")
        axes.set(xlim=(-33, 33), ylim=(-5.5, 35))
        _label_plane(axes)
        figure.legend(loc="outside right center", labelspacing=1)
    caption = f"Each point is one of {len(person)} images, and E is the frontal one. The angles are the lamp's azimuth."
    alt = "Points fill a rounded patch. Its rim is a loop that runs from near black, up to the frontal image, and back."
    return publish(figure, caption, alt, faces)


def curve_and_sheet() -> Shown:
    """Manifolds of one and two dimensions, and a small piece of the second."""

    def sheet(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        u, v = np.broadcast_arrays(u, v)
        return np.stack([u, v, 0.55 * np.cos(1.9 * u) - 0.2 * v**2], axis=-1)

    def draw_patch(view: View, size: float, zoom: float, count: int, colour: str) -> None:
        middle = sheet(np.array(0.2), np.array(0)) * (zoom > 1)
        for step in np.linspace(-size, size, count):
            for u, v in [(step, size * t), (size * t, step)]:
                view.plot(zoom * (sheet(0.2 + u, v) - middle), color=colour, linewidth=1.3)

    t = np.linspace(-1, 1, 41)
    titles = ["a curve: one knob", "a sheet: two knobs", "its red patch, close up"]
    figure, grid = panels(1, 1, 1, height=2.5)
    with styled():
        for axes, title in zip(grid, titles, strict=True):
            space_panel(axes, 1.8, 1.2, title)
            axes.set_ylim(-1.45, 0.95)
        curve, whole, near = (View(axes, 20, 30) for axes in grid)
        curve.plot(sheet(0.2 + 1.1 * t, np.array(0)), color=BLUE, linewidth=3)
        draw_patch(whole, 1.1, 1, 9, BLUE)
        draw_patch(whole, 0.07, 1, 5, RED)
        draw_patch(near, 0.07, 13, 5, RED)
    alt = "An arched curve; an arched sheet with a small patch marked; and that patch enlarged, which is nearly flat."
    return publish(figure, "The smaller the patch, the flatter it looks.", alt, Storable("a sketch"))


def manifold_explorer(faces: FaceSet) -> Explorer:
    """Walk a probe along one person's curve, beside another person's."""
    own = faces.people[1]
    plane = _plane_of(faces.of(own))
    levels = {name: _at_eye_level(faces.of(name)) for name in faces.people}
    curves = {name: level.vectors @ plane for name, level in levels.items()}
    front, probes = AZIMUTHS.index(0), levels[own].vectors
    references = {name: level.vectors[front] for name, level in levels.items()}
    distances = {name: np.linalg.norm(probes - reference, axis=1) for name, reference in references.items()}
    strangers = [name for name in faces.people if name != own]
    figure, (probe, scene, stranger_face) = panels(1, 2.1, 1, height=3.8)
    with styled():
        face_panel(probe, faces.images.shape[1:], "the probe Q")
        face_panel(stranger_face, faces.images.shape[1:], "the stranger P")
        scene.plot(*curves[own].T, color=BLUE)
        scene.set(xlim=(-21, 21), ylim=(-1, 31))
        _label_plane(scene)

    def draw(lamp: int, stranger: str) -> str:
        Q, E, P = curves[own][lamp], curves[own][front], curves[stranger][front]
        scene.plot(*curves[stranger].T, "--", color=RED)
        scene.plot(*np.transpose([E, Q, P]), ":", color=GREY)
        for point, name, marker, colour in [(P, "P", "s", RED), (E, "E", "o", BLUE)]:
            scene.plot(*point, marker, color=colour, markersize=17)
            scene.text(*point, name, color="white", weight="bold", ha="center", va="center_baseline")
        scene.plot(*Q, "k*", markersize=17, zorder=4)
        draw_face(probe, levels[own].images[lamp])
        draw_face(stranger_face, levels[stranger].images[front])
        to_E, to_P = distances[own][lamp], distances[stranger][lamp]
        verdict = "The right person wins." if to_E < to_P else "The stranger wins."
        return f"Over all the pixels, Q is {to_E:,.0f} from E and {to_P:,.0f} from P. {verdict}"

    lamps = [(f"{azimuth}°", i) for i, azimuth in enumerate(AZIMUTHS)]
    darkest = min(strangers, key=lambda name: np.linalg.norm(references[name]))
    return Explorer(
        figure,
        draw,
        "Solid: the probe's own person. Dashed: the stranger under the same lamps.",
        faces,
        lamp=steps("azimuth", lamps, AZIMUTHS.index(25)),
        stranger=choice("stranger", strangers, darkest),
    )


def two_manifolds() -> Shown:
    figure, (axes,) = panels(1, height=3.2, width=9)
    t, Q = np.linspace(-1, 1, 50), np.array([3.0, -0.36])
    with styled():
        for name, (x, y), bend, colour in [("E", (0, 0), -0.04, BLUE), ("P", (3.4, -2), 0.06, RED)]:
            axes.plot(x + 3.4 * t, y + bend * (3.4 * t) ** 2, color=colour)
            axes.plot([x - 3.6, x + 3.6], [y, y], "--", color=colour, linewidth=1)
            axes.plot([Q[0], Q[0]], [Q[1], y], color=colour, linewidth=4)
            axes.plot([Q[0], x], [Q[1], y], ":", color=GREY)
            axes.plot(x, y, "o", color=colour, markersize=10)
            axes.text(x, y + (0.2 if name == "E" else -0.5), name, color=colour, size=16)
            axes.text(
                x - 3.5, y + bend * 15 - 0.2 * (name == "E"), f"S({name})", color=colour, ha="right", size=16
            )
        axes.plot(*Q, "k*", markersize=18)
        axes.text(Q[0] + 0.5, Q[1] - 0.05, "Q", size=16)
        axes.set(aspect="equal", xlim=(-4.6, 7.2), ylim=(-2.8, 0.8), xticks=[], yticks=[])
        axes.set(xlabel="one direction in pixel space", ylabel="another")
    caption = (
        "Our Figure 2. Dotted: Euclidean distances, by which P is nearer to Q. "
        "Thick: distances to the dashed tangent lines, by which E is nearer."
    )
    return publish(
        figure,
        caption,
        "Two curves, each with a tangent line. Q lies on E's curve, close to P.",
        Storable("a sketch"),
    )


def two_changes(faces: FaceSet) -> Shown:
    """One image, between a change of lamp and a change of person."""
    own = under_lights(faces.of(faces.people[1]), (-50, 0), (25, 0))
    stranger = under_lights(faces.of(faces.people[-1]), (25, 0))
    titles = ["another lamp", "an image", "another person"]
    caption = "The left pair is within-class, and the right pair is between-class."
    return show_faces([*own.images, *stranger.images], titles, caption=caption, data=faces)


def two_kinds_of_difference(
    within: np.ndarray, between: np.ndarray, faces: FaceSet, has_lamps: bool, author: str
) -> Shown:
    change, shared = ("lamp", ", one lamp") if has_lamps else ("picture", "")
    figure, (axes,) = panels(1, height=4.2)
    bins = np.linspace(0, max(within.max(), between.max()), 40)
    with styled():
        for values, name, colour, hatch in [
            (within, f"within-class: one person, two {change}s", BLUE, ""),
            (between, f"between-class: two people{shared}", RED, "//"),
        ]:
            share = np.full(len(values), 100 / len(values))
            axes.hist(values, bins, weights=share, label=name, color=colour, alpha=0.55, hatch=hatch)
        axes.set(xlabel="Euclidean distance between the two images", ylabel="pairs (%)")
        axes.margins(y=0.3)
        axes.legend(loc="upper right")
    caption = (
        f"The median distance is {np.median(within):,.0f} for a change of {change}, "
        f"and {np.median(between):,.0f} for a change of person. Measured by {author}."
    )
    alt = f"Histograms of the two kinds of distance. {caption}"
    return publish(figure, caption, alt, faces)


def _is_probe(faces: FaceSet) -> np.ndarray:
    """Every picture but each person's first, which is their reference."""
    return pd.Series(faces.labels).duplicated().to_numpy()


def nearest_explorer(faces: FaceSet, squared_distances: np.ndarray, has_lamps: bool, author: str) -> Explorer:
    """Choose a probe, and see its row of the distance table."""
    gallery = faces[~_is_probe(faces)]
    D = np.sqrt(np.maximum(squared_distances, 0))
    rows = [np.flatnonzero(faces.labels == person) for person in faces.people]
    if has_lamps:
        rows = [own[np.lexsort((own, faces.info.light_angle.to_numpy()[own]))] for own in rows]
        names = light_names(faces[rows[0]])
        picture = steps("lamp", [(name, j) for j, name in enumerate(names, 1)], 39)
        caption = "The lamps are in order of their angle from the camera."
    else:
        picture = slider("picture", 1, max(map(len, rows)), 2)
        caption = "Picture 1 is the reference. A person with fewer pictures stops at their last."
    figure, (probe, brightened, match, bars) = panels(1, 1, 1, 2.3, height=3.3)
    for axes, title in [(probe, "probe"), (brightened, "brightened"), (match, "nearest")]:
        face_panel(axes, faces.images.shape[1:], title)
    numbers = np.arange(1, len(gallery) + 1)
    distance_panel(bars, list(map(str, numbers)), D.max(), "distance")
    every = -(-len(gallery) // 10)
    bars.set_xticks(numbers[::every] - 1, numbers[::every])

    def draw(person: int, picture: int) -> str:
        row = rows[person - 1][:picture][-1]
        winner = D[row].argmin()
        draw_face(probe, faces.images[row])
        draw_face(brightened, np.sqrt(faces.images[row] / 255), "own")
        draw_face(match, gallery.images[winner])
        draw_distances(bars, D[row], person - 1)
        lamp = f"The lamp is {faces.info.light_angle[row]:.0f}° from the camera. " if has_lamps else ""
        verdict = "right" if winner == person - 1 else "wrong"
        return f"{lamp}Person {winner + 1}, {gallery.labels[winner]}, is nearest: {verdict}."

    return Explorer(
        figure,
        draw,
        f"{caption} Distances by {author}.",
        faces,
        person=slider("person", 1, len(gallery), 2),
        picture=picture,
    )


def who_is_named(
    faces: FaceSet, lengths: np.ndarray, given: np.ndarray, has_lamps: bool, author: str
) -> Shown:
    """The shortest references, and how many of the dark probes are given each one's name."""
    probes, gallery = np.flatnonzero(_is_probe(faces)), faces[~_is_probe(faces)]
    if has_lamps:
        dark, which = np.flatnonzero(faces.info.subset == 5), "probes of subset 5"
    else:
        by_brightness = probes[np.argsort(faces.images[probes].mean(axis=(1, 2)))]
        dark, which = by_brightness[: max(2, len(probes) // 3)], "darkest probes"
    order = np.argsort(lengths)[:10]
    counts = [np.sum(given[dark] == gallery.labels[j]) for j in order]
    tallness = faces.images.shape[1] / faces.images.shape[2]
    figure, (bars, strip) = panels(1, rows=2, height=4.2)
    with styled():
        bars.get_gridspec().set_height_ratios([2.4, 1.05 * tallness])
        bars.bar_label(bars.bar(range(len(order)), counts, color=BLUE))
        bars.set(xlim=(-0.5, 9.5), ylim=(0, 1.2 * max(*counts, 1)), xticks=[], ylabel="probes named")
        bars.locator_params("y", integer=True, nbins=4)
        for place, image in enumerate(gallery.images[order]):
            strip.imshow(to_grey(image), extent=(place - 0.47, place + 0.47, 0, 0.94), vmin=0, vmax=255)
        strip.set(xlim=(-0.5, 9.5), aspect=tallness, anchor="N", yticks=[], xlabel="length of the reference")
        strip.set_xticks(range(len(order)), [f"{lengths[j]:,.0f}" for j in order])
        strip.spines[:].set_visible(False)
    caption = (
        f"The {len(order)} shortest references, and how many of the {len(dark)} {which} get each one's name."
        if len(order) < len(gallery)
        else f"The references, shortest first, and how many of the {len(dark)} {which} get each one's name."
    )
    alt = f"A bar over each reference, from the shortest to the longest: {', '.join(map(str, counts))}."
    return publish(figure, f"{caption} Named by {author}.", alt, faces)


def brightness_and_direction() -> Shown:
    """The lesson's example of two pixels, before and after scaling to unit length."""
    points = {"E": (np.array([8.0, 6]), BLUE), "P": (np.array([3.0, 4]), RED), "Q": (np.array([4.0, 3]), "k")}
    figure, (before, after) = panels(1, 1, height=3.8, width=9.5)
    with styled():
        quarter = np.linspace(0, np.pi / 2, 50)
        after.plot(np.cos(quarter), np.sin(quarter), ":", color=GREY)
        for name, (point, colour) in points.items():
            marker, size = ("*", 14) if name == "Q" else ("o", 15)
            for axes, place in [(before, point), (after, point / np.linalg.norm(point))]:
                axes.plot([0, place[0]], [0, place[1]], color=colour, linewidth=1)
                axes.plot(*place, marker, color=colour, markersize=size)
            before.text(
                point[0] + 0.35, point[1] + (0.3 if name == "P" else -0.55), name, color=colour, size=16
            )
        after.text(0.86, 0.58, "E and Q", size=16)
        after.text(0.64, 0.85, "P", color=RED, size=16)
        before.set(xlim=(0, 9.5), ylim=(0, 7.6), title="as they are: P is nearer to Q")
        after.set(xlim=(0, 1.35), ylim=(0, 1.08), title="at unit length: E and Q coincide")
        for axes in (before, after):
            axes.set(aspect="equal", xlabel="left pixel", ylabel="right pixel")
    caption = (
        "Q is E with the lamp at half power. Scaling slides each image along its ray to the dotted circle."
    )
    alt = "Three points on two rays from the origin. After scaling, the two that share a ray are one point."
    return publish(figure, caption, alt, Storable("made-up points"))


def recognition_rates(faces: FaceSet, given: Mapping[str, np.ndarray], has_lamps: bool, author: str) -> Shown:
    """`given` holds each method's name for every image. The references are not scored."""
    is_probe = _is_probe(faces)
    right = 100 * pd.DataFrame({method: names == faces.labels for method, names in given.items()})[is_probe]
    overall = " and ".join(f"{rate:.0f}% with {method}" for method, rate in right.mean().items())
    caption = f"Over all the probes, the recognition rate is {overall}. Named by {author}."
    right["guessing"] = 100 / len(faces.people)
    if not has_lamps:
        return show_table(right.mean().to_frame("recognition rate (%)"), caption, faces, digits=1)
    curves = dict(right.groupby(faces.info.subset).mean())
    return show_curves(
        range(1, 6),
        curves,
        "subset (lamp farther round →)",
        "recognition rate (%)",
        caption=caption,
        data=faces,
    )
