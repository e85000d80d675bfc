"""The figures and explorers of lesson 13."""

from collections.abc import Callable
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from scipy.ndimage import gaussian_filter, rotate
from sklearn.preprocessing import normalize as unit_length

from course_lib import ElasticMatcher, FaceSet, GaborBank, Resize, dense_jets, tan_triggs
from course_lib.experiments import nearest
from course_lib.teaching import (
    BLUE,
    ORANGE,
    RED,
    Explorer,
    Shown,
    Storable,
    choice,
    draw_face,
    draw_rates,
    face_panel,
    panels,
    publish,
    rate_panel,
    show_curves,
    show_faces,
    slider,
    steps,
    styled,
    switch,
)
from support.beyond_the_papers.trials import a_few, rigid_and_elastic, shifted, split

Describe = Callable[[np.ndarray, int], np.ndarray]  # (image, step) -> grid of jets


def example(faces: FaceSet) -> np.ndarray:
    """A reference, a harshly lit probe of the same person if there is one, and somebody else's reference; resized."""
    references, probes = split(faces)
    own = probes.of(references.labels[1])
    lamps = own.info.reindex(columns=["azimuth", "elevation"]).fillna(0)
    probe = own.images[np.argmin(np.hypot(lamps.azimuth - 60, lamps.elevation - 20))]
    return Resize().fit_transform([references.images[1], probe, references.images[0]])


def the_task(faces: FaceSet) -> Shown:
    reference, probe, other = example(faces)
    moved = shifted(probe[None], 5)[0]
    titles = ["reference", "another reference", "probe", "probe, brightened"]
    caption = "One picture of each person, and a probe that is cropped five pixels out."
    return show_faces(
        [reference, other, moved, 255 * (moved / 255) ** 0.4], titles, caption=caption, data=faces
    )


def freckles() -> Shown:
    """One row of pixels that crosses a soft shadow, before and after the first two steps."""
    x = np.arange(120)
    albedo = 1 - 0.5 * sum(np.exp(-(((x - place) / 1.5) ** 2)) for place in (20, 100))
    row = albedo * (10 + 190 / (1 + np.exp((x - 60) / 6)))
    detail = gaussian_filter(row**0.2, 1) - gaussian_filter(row**0.2, 2)
    figure, grid = panels(1, 1, 1, height=3.9)
    curves = {"as photographed": row, "to the power 0.2": row**0.2, "fine blur − coarse blur": detail}
    with styled():
        for axes, (title, values) in zip(grid, curves.items(), strict=True):
            axes.plot(x, values, color=BLUE)
            for place in (20, 100):
                axes.axvspan(place - 6, place + 6, color=ORANGE, alpha=0.2, linewidth=0)
            axes.set(title=title, xlabel="pixel")
            axes.locator_params("y", nbins=4)
        grid[0].set_ylabel("value")
    caption = "Two equal freckles (in the bands), one in the light and one in shadow."
    alt = "Three curves. The second freckle is a tiny dip at first, and over half as deep as the first by the end."
    return publish(figure, caption, alt, Storable("an invented row of pixels"))


def stage_explorer(faces: FaceSet) -> Explorer:
    """Switch the pipeline's stages on and off, with one reference for each person."""
    references, probes = split(faces)
    small = Resize().fit_transform(np.concatenate([references.images, probes.images]))
    pair, bank = example(faces)[:2], GaborBank(sigma=np.pi, scales=2)
    describe = {
        "pixels": lambda images: images,
        "raw jets": lambda images: np.abs(bank.response_maps(images, 4)),
        "centred unit jets": dense_jets,
    }
    height, width = small.shape[1:]
    right, shown = {}, {}
    for normalise in (False, True):
        images, examples = (tan_triggs(X) if normalise else X for X in (small, pair))
        for feature, function in describe.items():
            F = np.concatenate([function(images[i : i + 32]) for i in range(0, len(images), 32)])
            known, unknown = np.split(unit_length(F.reshape(len(F), -1)), [len(references)])
            right[normalise, feature] = references.labels[nearest(unknown, known)] == probes.labels
            pictures = function(examples)
            if feature != "pixels":
                one_kernel = pictures.reshape(2, -(-height // 4), -(-width // 4), 16)[..., 12]
                pictures = one_kernel.repeat(4, 1).repeat(4, 2)[:, :height, :width]
            shown[normalise, feature] = pictures
    groups = _by_subset(probes)
    figure, (reference, probe, bars) = panels(1, 1, 2, height=3.3)
    face_panel(reference, (height, width), "reference")
    face_panel(probe, (height, width), "probe")
    rate_panel(bars, list(groups), "subset (1: frontal light, 5: harshest)" if len(groups) > 1 else "")

    def draw(normalise: bool, feature: str) -> str:
        for axes, picture in zip((reference, probe), shown[normalise, feature], strict=True):
            draw_face(axes, picture, "signed" if picture.min() < 0 else "own")
        draw_rates(bars, right[normalise, feature], probes.labels, list(groups.values()))
        return f"Errors: {np.sum(~right[normalise, feature])} among {len(probes)} probes. The black lines are 95% intervals."

    return Explorer(
        figure,
        draw,
        "One person as the recogniser sees them, and its scores with one reference each.",
        faces,
        normalise=switch("Tan and Triggs"),
        feature=choice("describe by", describe, "centred unit jets"),
    )


def _by_subset(probes: FaceSet) -> dict[str, np.ndarray]:
    """Yale's five groups of lamps, if each shows two or more people; or else one group."""
    subsets = probes.info.reindex(columns=["subset"]).subset.to_numpy()
    groups = {str(subset): subsets == subset for subset in range(1, 6)}
    enough = all(len(set(probes.labels[rows])) > 1 for rows in groups.values())
    return groups if enough else {"all probes": np.ones(len(probes), bool)}


def shift_curves(faces: FaceSet) -> tuple[list[int], dict[str, list[float]]]:
    """Per cent right as the resized probes move, for rigid and for elastic matching."""
    references, probes = split(faces)
    probes, moves = a_few(probes, 90), [0, 2, 4, 6, 8, 10, 12, 14]
    small = Resize().fit_transform(probes.images)
    right = rigid_and_elastic(references, probes, {str(move): shifted(small, move) for move in moves})
    return moves, {
        kind: [100 * right[str(move), kind].mean() for move in moves] for kind in ("rigid", "elastic")
    }


def show_shifts(moves: list[int], curves: dict[str, list[float]], faces: FaceSet) -> Shown:
    caption = "The resized probes move down and to the right, and the references stay where they are."
    return show_curves(moves, curves, "shift (pixels)", "probes right (%)", caption=caption, data=faces)


def score_maps(probe: np.ndarray, c: np.ndarray, faces: FaceSet) -> Shown:
    """The probe's nine blocks, and each one's score at every shift."""
    figure, (face, maps) = panels(1, 1.5, height=4.6)
    face_panel(face, probe.shape, "the probe's blocks")
    draw_face(face, 255 * (probe / 255) ** 0.5)
    face.set(xlim=(-2, probe.shape[1]), ylim=(probe.shape[0], -2))  # room for the outer edges of the blocks
    sheet = np.full((23, 23), np.nan)  # three maps of 7 each way, with a gap between them
    with styled():
        for b, box in enumerate(_boxes(probe.shape)):
            _outline(face, box, (0, 0))
            top, left = 8 * (b // 3), 8 * (b % 3)
            sheet[top : top + 7, left : left + 7] = c[..., b]
            i, j = np.unravel_index(c[..., b].argmax(), (7, 7))
            maps.plot(left + j, top + i, "P", color="white", markersize=13, markeredgecolor="k")
        # A mesh, since a notebook would withhold an image as if it were a photograph.
        mesh = maps.pcolormesh(range(23), range(23), sheet, cmap="viridis")
        ticks, names = [8 * k + t for k in range(3) for t in (1, 3, 5)], ["−4", "0", "4"] * 3
        maps.set(
            xlabel="shift across (pixels)", ylabel="shift down (pixels)", aspect="equal", ylim=(22.5, -0.5)
        )
        maps.set_xticks(ticks, names)
        maps.set_yticks(ticks, names)
        maps.spines[:].set_visible(False)
        figure.colorbar(mesh, label="block's score")
    caption = (
        "Each block's score against the true person's reference, at all 49 shifts. A cross marks its best."
    )
    return publish(
        figure, caption, f"A face cut into nine blocks, beside nine small heat maps. {caption}", faces
    )


def _boxes(shape: tuple[int, ...]) -> list[tuple[float, float, float, float]]:
    """The left, top, width and height of each of the nine blocks, in pixels."""
    rows, columns = (np.array_split(np.arange(0, side, 4), 3) for side in shape)
    return [(x[0] - 2, y[0] - 2, 4 * len(x), 4 * len(y)) for y, x in product(rows, columns)]


def _outline(axes: Axes, box: tuple[float, float, float, float], move: tuple[float, float]) -> None:
    left, top, width, height = box
    corner = (left + move[0] + 1, top + move[1] + 1)
    axes.add_patch(Rectangle(corner, width - 2, height - 2, fill=False, color=ORANGE, linewidth=1.6))


def _best_shifts(c: np.ndarray, slack: int) -> np.ndarray:
    """Each block's shift in the best match, as x and y in pixels."""
    side = 2 * slack + 1
    windows = {
        (i, j): c[i : i + side, j : j + side].reshape(side**2, -1) for i, j in np.ndindex(8 - side, 8 - side)
    }
    i, j = max(windows, key=lambda corner: windows[corner].max(axis=0).sum())
    down, across = np.divmod(windows[i, j].argmax(axis=0), side)
    return 2 * (np.column_stack([j + across, i + down]) - 3)


def slide_explorer(
    faces: FaceSet, describe: Describe, score_table: Callable, similarity: Callable, by: str
) -> Explorer:
    """Spoil a probe's crop, and watch its blocks find their places in two people's references."""
    reference, probe, other = example(faces)
    grids, moves, turns = (
        [describe(image, 2) for image in (reference, other)],
        range(0, 11, 2),
        range(-12, 13, 4),
    )
    probes, tables = {}, {}
    for move, turn in product(moves, turns):
        turned = rotate(probe, turn, reshape=False, order=1, mode="nearest")
        probes[move, turn] = shifted(turned[None], move)[0]
        Q = describe(probes[move, turn], 4)
        tables[move, turn] = [score_table(Q, E) for E in grids]
    figure, (left, *right, bars) = panels(1, 1, 1, 1.1, height=3.3)
    for axes, title in zip(
        (left, *right), ("probe, brightened", "own reference", "somebody else's"), strict=True
    ):
        face_panel(axes, probe.shape, title)
    for axes, image in zip(right, (reference, other), strict=True):
        draw_face(axes, image)
    top = max(c.max(axis=(0, 1)).sum() for pair in tables.values() for c in pair)
    with styled():
        bars.set(xlim=(-0.6, 1.6), ylim=(0, 1.1 * top), ylabel="similarity S")
        bars.set_xticks([0, 1], ["own", "other"])
    boxes = _boxes(probe.shape)

    def draw(move: int, turn: int, slack: int) -> str:
        draw_face(left, 255 * (probes[move, turn] / 255) ** 0.5)
        for box in boxes:
            _outline(left, box, (0, 0))
        S = []
        for axes, c in zip(right, tables[move, turn], strict=True):
            S.append(c[3, 3].sum() if slack < 0 else float(similarity(c, slack)))
            for box, found in zip(
                boxes, np.zeros((9, 2)) if slack < 0 else _best_shifts(c, slack), strict=True
            ):
                _outline(axes, box, (found[0], found[1]))
                if np.any(found):
                    centre = np.add(box[:2], np.divide(box[2:], 2))
                    look = {"width": 1.6, "head_width": 5, "head_length": 4, "length_includes_head": True}
                    axes.arrow(*centre, *2 * found, facecolor="white", edgecolor="k", **look)
        bars.vlines([0, 1], 0, S, color=[BLUE, RED], linewidth=40)
        return (
            f"S is {S[0]:.2f} for the true person and {S[1]:.2f} for the other, a lead of {S[0] - S[1]:.2f}."
        )

    freedom = [("rigid", -1), ("common shift only", 0), ("slack 2", 1), ("slack 4", 2), ("slack 6", 3)]
    return Explorer(
        figure,
        draw,
        f"The boxes show where each block of the probe is matched, by {by}.",
        faces,
        move=slider("shift (pixels)", 0, 10, 2, 2),
        turn=slider("turn (°)", -12, 12, 8, 4),
        slack=steps("matching", freedom, 2),
    )


def freedom_chart(faces: FaceSet) -> Shown:
    """How far the true person leads the best of the others, as the match is given more and more freedom."""
    references, probes = split(faces)
    probes, resize = a_few(probes, 40), Resize().fit(references.images)
    known, unknown = (tan_triggs(resize.transform(part.images)) for part in (references, probes))
    own, cuts = probes.labels[:, None] == references.labels, [1, 2, 3, 5, 8, 14, 28]
    S = [ElasticMatcher(blocks, 6, 6).fit(known, references.labels).similarities(unknown) for blocks in cuts]
    curves = {
        "the true person": [table[own].mean() for table in S],
        "the best of the others": [np.where(own, -1, table).max(axis=1).mean() for table in S],
    }
    caption = "Every block may go anywhere within the reach. At the right, a block is about one jet."
    return show_curves(
        cuts, curves, "blocks along each side", "mean similarity S", caption=caption, data=faces
    )
