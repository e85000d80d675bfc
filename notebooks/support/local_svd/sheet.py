"""One person's images as a curved sheet in three dimensions, with a subspace laid against it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from PIL import Image, ImageOps
from scipy.optimize import linear_sum_assignment
from scipy.spatial import Delaunay
from scipy.spatial.distance import cdist

from course_lib import FaceSet, light_direction, local_svd
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Explorer,
    Shown,
    View,
    light_names,
    panels,
    publish,
    slider,
    space_panel,
    steps,
    styled,
    switch,
    to_grey,
)
from support.local_svd.figures import two_names

MOST_TANGENTS = 6
STAR_AT_START = {"marker": "*", "markevery": [0], "markersize": 17, "markeredgecolor": "black"}
# The azimuths and elevations of the images that get a thumbnail.
LANDMARK_LAMPS = [(25, 0), (-35, 15), (70, 45), (-70, 0), (110, 15), (-110, 15)]


class Thumbnails(AxesImage):
    """Small pictures, pasted pixel for pixel at points of the axes. One `imshow` each would be too slow."""

    def __init__(self, axes: Axes, tiles: list[np.ndarray], centres: Any) -> None:
        super().__init__(axes, zorder=8)
        self.tiles = tiles
        self.centres = centres
        self.to_pixels = axes.transData
        self.set_data(tiles[0])
        self.set_in_layout(False)
        axes.add_image(self)

    def draw(self, renderer: Any) -> None:
        context = renderer.new_gc()
        # A figure on a slide or a printed page has finer pixels than the 96 to an inch that the tiles assume.
        scale = renderer.points_to_pixels(72) / 96
        for tile, (x, y) in zip(self.tiles, self.to_pixels.transform(self.centres), strict=True):
            if scale != 1:
                tile = np.array(ImageOps.scale(Image.fromarray(tile), scale))
            renderer.draw_image(context, round(x - tile.shape[1] / 2), round(y - tile.shape[0] / 2), tile)
        context.restore()


def tile_of(image: np.ndarray, height: int, border: str) -> np.ndarray:
    """A framed thumbnail, bottom row first, as Matplotlib's renderer wants it."""
    size = (round(height * image.shape[1] / image.shape[0]), height)
    small = Image.fromarray(to_grey(image)).resize(size, Image.Resampling.BOX).convert("RGBA")
    return np.asarray(ImageOps.expand(small, 2, border))[::-1].copy()


class Scene:
    """Coordinates in the span of one person's first three principal axes, turned so that the prototype is on top."""

    def __init__(self, person: FaceSet) -> None:
        principal = local_svd(person.images, 3, "mean")
        self.mean = principal.prototype
        points = principal.coefficients(person.images)
        lamps = light_direction(person.info.azimuth, person.info.elevation)
        # Turning within the span changes no distance. Find the turn that best matches images to their lamps.
        U, _, Vt = np.linalg.svd(points.T @ lamps)
        directions = (U @ Vt).T @ principal.tangents
        self.unit = np.linalg.norm(points, axis=1).max()
        self.directions = directions / self.unit
        self.share = np.sum(points**2) / np.sum((person.vectors - self.mean) ** 2)

    def place(self, rows: np.ndarray) -> np.ndarray:
        return (rows - self.mean) @ self.directions.T


def neighbouring_lamps(person: FaceSet) -> np.ndarray:
    """Triangles of images whose lamps are neighbours. No edge joins lamps that are more than 60° apart."""
    lamps = light_direction(person.info.azimuth, person.info.elevation)
    flat_map = lamps[:, :2] / (1 + lamps[:, 2:])
    # The lamps are symmetric, so a slight shear is needed to settle which diagonal a square gets.
    triangles = Delaunay(flat_map @ [[1, 0.01], [0, 1]]).simplices
    cosines = np.sum(lamps[triangles] * lamps[np.roll(triangles, 1, axis=1)], axis=2)
    return triangles[cosines.min(axis=1) > 0.5]


def stroke(view: View, points: Any, **look: Any) -> None:
    """As `View.plot`, but quicker, because it leaves the axes' limits alone."""
    x, y, _ = view.project(np.atleast_2d(points)).T
    view.axes.add_artist(Line2D(x, y, **look))


def draw_segments(view: View, ends: np.ndarray, **look: Any) -> None:
    """(segments, 2, 3) as one broken line, which is much quicker to draw than many."""
    gaps = np.full((len(ends), 1, 3), np.nan)
    stroke(view, np.concatenate([ends, gaps], axis=1).reshape(-1, 3), solid_capstyle="butt", **look)


def edges_of(triangles: np.ndarray) -> np.ndarray:
    pairs = triangles[:, [[0, 1], [1, 2], [2, 0]]].reshape(-1, 2)
    return np.unique(np.sort(pairs), axis=0)


def draw_sheet(view: View, points: np.ndarray, triangles: np.ndarray) -> None:
    """Shaded triangles, painted from the back to the front, with edges on those that face the reader."""
    seen = view.project(points)
    triangles = triangles[np.argsort(seen[triangles, 2].mean(axis=1))]
    corners = seen[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    outwards = np.sign(np.sum(normals * corners[:, 0], axis=1, keepdims=True))
    normals *= outwards / np.linalg.norm(normals, axis=1, keepdims=True)
    near = normals[:, 2] > -0.05
    lit = np.clip(normals @ [-0.45, 0.6, 0.66], 0, 1)
    whiteness = np.where(near, 0.45 + 0.5 * lit, 0.5)
    ink = np.array(to_rgb(BLUE))
    fills = np.column_stack([ink + (1 - ink) * whiteness[:, None], np.where(near, 0.85, 0.5)])
    sheet = PolyCollection(cast(Any, corners[..., :2]), facecolors=fills, linewidths=0, antialiaseds=False)
    view.axes.add_collection(sheet, autolim=False)
    draw_segments(view, points[edges_of(triangles[near])], color=BLUE, linewidth=0.7, zorder=1)


def draw_dots(view: View, points: np.ndarray) -> None:
    """Dots on the far side go behind the sheet, which dims them."""
    far = view.project(points)[:, 2] < -0.1
    stroke(view, points[far], marker="o", linestyle="", color=BLUE, markersize=5, zorder=0)
    stroke(view, points[~far], marker="o", linestyle="", color=BLUE, markersize=5)


def draw_thumbnails(view: View, points: np.ndarray, tiles: list[np.ndarray], places: np.ndarray) -> None:
    """Each thumbnail is tied to its point. They share out the places so that the ties are short."""
    flat = view.project(points)[:, :2]
    chosen = places[linear_sum_assignment(cdist(flat, places, "sqeuclidean"))[1]]
    ties = np.stack([flat, chosen, np.full_like(flat, np.nan)], axis=1).reshape(-1, 2)
    view.axes.add_artist(
        Line2D(ties[:, 0], ties[:, 1], marker="o", color="#333333", linewidth=0.7, markersize=4)
    )
    Thumbnails(view.axes, tiles, chosen)


def rows_under(person: FaceSet, lamps: list[tuple[int, int]]) -> list[int]:
    known = list(zip(person.info.azimuth, person.info.elevation, strict=True))
    return [known.index(lamp) for lamp in lamps]


def two_people(faces: FaceSet) -> tuple[FaceSet, FaceSet]:
    """Two people under the same lamps, in the same order, with the frontal one first."""
    person, other = map(faces.of, two_names(faces))
    first, second = (
        list(p.info[["azimuth", "elevation"]].dropna().itertuples(index=False, name=None))
        for p in (person, other)
    )
    lamps = [lamp for lamp in dict.fromkeys([(0, 0), *first]) if lamp in second]
    return person[rows_under(person, lamps)], other[rows_under(other, lamps)]


def sheet_picture(person: FaceSet) -> Shown:
    scene = Scene(person)
    points = scene.place(person.vectors)
    one_side = [(25, 0), (50, 0), (70, 0), (95, 0), (110, 15)]
    shown = rows_under(person, [(0, 0), *one_side, *((-azimuth, up) for azimuth, up in one_side)])
    right = np.array([[0.85, 1.26], [1.7, 1.08], [2.55, 0.75], [2.55, -0.02], [1.7, -0.72]])
    places = np.vstack([[0, 1.32], right, right * [-1, 1]])
    figure, (axes,) = panels(1, height=3.85)
    with styled():
        space_panel(axes, 3.1, 1.4)
        axes.set_ylim(-1.08, 1.72)
        view = View(axes, 8, 28)
        draw_sheet(view, points, neighbouring_lamps(person))
        draw_dots(view, points)
        draw_thumbnails(view, points[shown], [tile_of(person.images[i], 82, BLUE) for i in shown], places)
    caption = (
        f"Each dot is one of {len(person)} images of one person, and lines join images whose lamps are neighbours. "
        f"The three directions that we see hold {scene.share:.0%} of the variance."
    )
    alt = "A mesh shaped like a dome, ringed by faces. The face lit from the front is on top, and the darkest are below."
    return publish(figure, caption, alt, person)


@dataclass
class Fit:
    """One subspace and every probe, in the scene's coordinates. The distances are those of the whole images."""

    used: np.ndarray  # (images, 3)
    tangents: np.ndarray  # (k, 3), each of unit length in the whole space
    projections: np.ndarray  # (probes, k + 1, 3)
    distances: np.ndarray  # (probes, k + 1)
    picture: Callable[[int, int], np.ndarray]  # from a probe's number and k to its projection's pixels


def fit(scene: Scene, training: np.ndarray, count: int, probes: np.ndarray) -> Fit:
    """The local SVD of the prototype and its `count` nearest images."""
    nearest = np.argsort(np.linalg.norm(training - training[0], axis=1))[: count + 1]
    space = local_svd(training[nearest], MOST_TANGENTS)
    alpha = space.coefficients(probes)
    tangents = space.tangents @ scene.directions.T
    moves = np.cumsum(alpha[..., None] * tangents, axis=1)
    return Fit(
        used=scene.place(training[nearest]),
        tangents=tangents * scene.unit,
        projections=scene.place(space.prototype) + np.pad(moves, [(0, 0), (1, 0), (0, 0)]),
        distances=np.sqrt(space.distances_by_k(probes)),
        picture=lambda probe, k: space.prototype + alpha[probe, :k] @ space.tangents[:k],
    )


def draw_subspace(view: View, fitted: Fit, k: int, colour: str, ruled: bool) -> None:
    """The prototype, with its line, or with the plane of its first two tangents."""
    E, (u, v) = fitted.used[0], fitted.tangents[:2]
    # The patch reaches far enough each way to hold the projection of every probe.
    alpha = np.linalg.lstsq(fitted.tangents[:2].T, (fitted.projections[:, 2] - E).T)[0]
    low, high = np.minimum(alpha.min(axis=1), -0.12) - 0.06, np.maximum(alpha.max(axis=1), 0.12) + 0.06
    if k == 1:
        stroke(view, [E + low[0] * u, E + high[0] * u], color=colour, linewidth=3)
    elif k > 1:
        middle, half = (low + high) / 2, (high - low) / 2
        view.plane(E + middle[0] * u + middle[1] * v, half[0] * u, half[1] * v, colour)
        if ruled:
            rules = [
                [E + a * u + low[1] * v, E + a * u + high[1] * v] for a in np.linspace(low[0], high[0], 5)
            ]
            rules += [
                [E + low[0] * u + b * v, E + high[0] * u + b * v] for b in np.linspace(low[1], high[1], 5)
            ]
            draw_segments(view, np.array(rules), color=colour, linewidth=1)
    stroke(view, E, marker="s", color=colour, markeredgecolor="black", markersize=9, zorder=5)


def sheet_explorer(person: FaceSet, other: FaceSet, held_out: np.ndarray) -> Explorer:
    """`held_out` marks the lamps that are kept from both people's training images. The probes are the first person's."""
    scene, shape = Scene(person), person.images.shape[1:]
    probes = person[held_out]
    probes = probes[np.argsort(-probes.info.azimuth.to_numpy(), kind="stable")]
    rows, places = probes.vectors, scene.place(probes.vectors)
    counts = [8, 12, 20, 32, int(np.sum(~held_out)) - 1]
    fits = {n: [fit(scene, faces[~held_out].vectors, n, rows) for faces in (person, other)] for n in counts}
    points, triangles = scene.place(person.vectors), neighbouring_lamps(person)
    other_mesh = scene.place(other.vectors)[edges_of(triangles)]
    shown = rows_under(person, LANDMARK_LAMPS)
    tiles = [tile_of(person.images[i], 80, BLUE) for i in shown]
    columns = np.array([[x, y] for x in (-1.85, 1.85) for y in (-0.68, 0.04, 0.76)])

    figure, (axes, side) = panels(2.45, 1, height=3.65)
    corners = np.array([[-0.57, 0.64], [0.57, 0.64], [-0.57, -0.84], [0.57, -0.84]])
    with styled():
        space_panel(axes, 2.15, 1.1)
        axes.set_ylim(bottom=-1.2)
        axes.plot([], [], "s", color=GREEN, markeredgecolor="black", markersize=9, label="prototype")
        axes.plot([], [], "o", color=BLUE, label="images used")
        axes.plot([], [], "*", color=RED, markeredgecolor="black", markersize=15, label="probe")
        axes.plot([], [], color=RED, linewidth=3, label="residual")
        axes.legend(
            loc="lower center", ncols=4, borderpad=0, borderaxespad=0, handlelength=0.7, columnspacing=1
        )
        space_panel(side, 1.14, 1.5)
        for (x, y), title in zip(corners, ["probe Q", "brightened", "projection", "residual"], strict=True):
            side.text(x, y + 0.62, title, ha="center")

    @cache
    def four_faces(probe: int, k: int, count: int) -> list[np.ndarray]:
        image = probes.images[probe]
        projection = fits[count][0].picture(probe, k).reshape(shape)
        return [
            tile_of(image, 116, RED),
            tile_of(np.sqrt(255.0 * image), 116, RED),  # A square root lifts the shadows.
            tile_of(projection, 116, GREEN),
            tile_of(image - projection + 128, 116, GREY),
        ]

    def draw(turn: int, tilt: int, probe: int, k: int, count: int, second: bool) -> str:
        view, Q = View(axes, turn, tilt), places[probe]
        own, rival = fits[count]
        draw_sheet(view, points, triangles)
        if second:
            draw_segments(view, other_mesh, color=ORANGE, linewidth=0.8)
            draw_subspace(view, rival, k, ORANGE, ruled=False)
            stroke(view, [Q, rival.projections[probe, k]], linestyle="--", color="black", zorder=6)
        draw_dots(view, own.used[1:])
        draw_subspace(view, own, k, GREEN, ruled=True)
        stroke(view, [Q, own.projections[probe, k]], color=RED, linewidth=3, zorder=7, **STAR_AT_START)
        draw_thumbnails(view, points[shown], tiles, columns)

        Thumbnails(side, four_faces(probe, k, count), corners)
        distance = own.distances[probe, k]
        visible = scene.unit * np.linalg.norm(Q - own.projections[probe, k])
        sentence = f"The residual's length is {distance:,.0f} in all {rows.shape[1]:,} dimensions, "
        sentence += f"and {visible:,.0f} in these three."
        if second:
            seen = scene.unit * np.linalg.norm(Q - rival.projections[probe, k])
            sentence += f" To the second person (dashed): {rival.distances[probe, k]:,.0f} and {seen:,.0f}."
        return sentence + (" Only 2 tangents are drawn." if k > 2 else "")

    return Explorer(
        figure,
        draw,
        "The green subspace passes through the prototype (square), and was learned from the blue dots. "
        "The red line is the residual of the probe (star). In the residual's image, mid-grey is zero.",
        person,
        turn=slider("turn", -180, 175, 10, 5),
        tilt=slider("tilt", -30, 90, 50, 5),
        probe=steps("probe's lamp", zip(light_names(probes), range(len(probes)), strict=True), 3),
        k=slider("tangents k", 0, MOST_TANGENTS, 2),
        count=steps("nearest images used", counts, counts[0]),
        second=switch("add a second person", False),
    )
