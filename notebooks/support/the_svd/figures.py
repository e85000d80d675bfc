"""The figures and explorers of primer B."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from course_lib import FaceSet
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    RED,
    SKY,
    Answer,
    Explorer,
    Storable,
    draw_face,
    face_panel,
    log_axis,
    panels,
    publish,
    show_faces,
    slider,
    steps,
    styled,
    whose,
)
from support.the_svd import stand_ins

MADE_UP = Storable("made-up points")
_ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
# A letter F, which has no symmetry, shows the turns and flips that a circle would hide.
LETTER = np.array([[-0.55, -0.55, -0.15, np.nan, -0.55, -0.25], [-0.65, -0.05, -0.05, np.nan, -0.32, -0.32]])


def _arrow(axes: Axes, end: Any, colour: str, start: Any = (0, 0)) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.4, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(end), tuple(start), arrowprops=look)


def _rotation(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def fewer_numbers(face: np.ndarray, data: FaceSet) -> Any:
    per_layer = sum(face.shape) + 1
    ranks = [k for k in (30, 10, 3, 1) if k * per_layer < face.size]
    copies = [stand_ins.low_rank(face, k) for k in ranks]
    counts = [face.size, *(k * per_layer for k in ranks)]
    caption = "One picture, and copies that are each stored in fewer numbers than the last."
    return show_faces([face, *copies], [f"{count:,} numbers" for count in counts], caption=caption, data=data)


def pixel_clouds(
    own: FaceSet, covariance: Answer | None = None, widest_direction: Answer | None = None
) -> Any:
    """Two pairs of pixels, over all of one person's pictures. With the functions, their widest directions too."""
    height, width = own.images.shape[1:]
    fractions = {"a": (0.46, 0.193), "b": (0.555, 0.193), "c": (0.46, 0.806)}
    places = {name: (int(down * height), int(across * width)) for name, (down, across) in fractions.items()}
    levels = {name: own.images[:, row, column].astype(float) for name, (row, column) in places.items()}
    top = 1.08 * np.max(list(levels.values()), initial=10)
    figure, (face, *clouds) = panels(0.8, 1, 1, height=3.9)
    caption = "Each dot is one picture of this person, placed by the grey levels of two of its pixels."
    with styled():
        face_panel(face, own.images.shape[1:], "three pixels")
        draw_face(face, own.images[0])
        for name, (row, column) in places.items():
            face.text(
                column,
                row,
                name,
                ha="center",
                va="center",
                bbox={"boxstyle": "circle,pad=0.1", "fc": "white"},
            )
        for axes, other, title in zip(clouds, "bc", ["the same cheek", "opposite cheeks"], strict=True):
            X = np.column_stack([levels["a"], levels[other]])
            axes.plot(*X.T, "o", color=BLUE, markersize=5, alpha=0.7)
            axes.set(xlim=(-5, top), ylim=(-5, top), aspect="equal", title=title)
            axes.set(xlabel="pixel a", ylabel=f"pixel {other}")
            axes.locator_params(nbins=5, steps=[1, 5, 10])
            if covariance and widest_direction:
                C = np.asarray(covariance(X))
                w = np.asarray(widest_direction(C))
                for direction, colour in [(w, RED), (np.array([-w[1], w[0]]), "black")]:
                    reach = np.sqrt(max(direction @ C @ direction, 0)) * direction
                    axes.plot(*(X.mean(axis=0) + np.outer([-1, 1], reach)).T, color=colour, linewidth=4)
                if C.any():
                    axes.set_title(f"{title}\n{w @ C @ w / np.trace(C):.0%} along the red axis")
    if covariance and widest_direction:
        caption = (
            "Each axis reaches one standard deviation to each side of the mean. "
            f"The percentages are shares of the total variance. Computed by {whose(covariance, widest_direction)}."
        )
    alt = "A face with three pixels marked, and two clouds of dots: pixel b against a, and pixel c against a."
    return publish(figure, caption, alt, own)


def direction_explorer(X: np.ndarray) -> Explorer:
    """Turn a line through a small cloud, and watch the variance along it."""
    M, C = X - X.mean(axis=0), stand_ins.covariance(X)
    degrees = np.arange(361) / 2
    directions = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).T
    variances = np.var(directions @ M.T, axis=1, ddof=1)
    reach = 1.12 * max(variances.max(), np.linalg.norm(M, axis=1).max())
    figure, (cloud, curve) = panels(1.3, 1, height=3.8)
    with styled():
        cloud.plot(*M.T, "o", color=BLUE, markersize=9)
        cloud.set(xlim=(-0.9 * reach, reach), ylim=(-0.55 * reach, 0.65 * reach), aspect="equal")
        cloud.set(xlabel="pixel 1, less its mean", ylabel="pixel 2, less its mean")
        curve.plot(degrees, variances, color=GREY)
        curve.set(
            xlabel="angle of w (°)", ylabel="variance along w", xticks=range(0, 181, 45), ylim=(0, None)
        )
        curve.grid(alpha=0.25)

    def draw(angle: float) -> str:
        w, variance = directions[round(2 * angle)], variances[round(2 * angle)]
        feet = np.outer(M @ w, w)
        drops = np.stack([M, feet, np.full_like(M, np.nan)], axis=1).reshape(-1, 2)
        cloud.plot(*np.outer([-2 * reach, 2 * reach], w).T, color=GREY, linewidth=1)
        cloud.plot(*drops.T, ":", color=BLUE, linewidth=1.3)
        cloud.plot(*feet.T, "s", color=GREEN, markersize=7)
        across = np.array([-w[1], w[0]])
        towards_Cw = np.copysign(0.8, across @ C @ w) * across  # The two names keep to opposite sides.
        for tip, name, colour, side in [(C @ w, "Cw", RED, 1), (w, "w", "black", -1)]:
            _arrow(cloud, tip, colour)
            cloud.text(*(tip + side * towards_Cw), name, color=colour, ha="center", va="center")
        curve.plot(angle, variance, "s", color=GREEN, markersize=10)
        between = np.degrees(np.arccos(min(1, variance / np.linalg.norm(C @ w))))
        return f"The green projections have variance {variance:.2f}. The angle between w and Cw is {between:.0f}°."

    return Explorer(
        figure,
        draw,
        "The green squares are the projections of the blue points on the line of w.",
        MADE_UP,
        angle=slider("angle of w (°)", 0, 180, 70, 0.5),
    )


def _partway(A: np.ndarray, stage: float) -> tuple[np.ndarray, np.ndarray]:
    """The matrix that has done `stage` of A's three moves, and A's right singular vectors as columns."""
    U, s, Vt = np.linalg.svd(A)
    if Vt[0, 0] < 0:  # The other sign gives the shorter turn.
        U, Vt = -U, -Vt
    first, last = np.arctan2(Vt[0, 1], Vt[0, 0]), np.arctan2(U[1, 0], U[0, 0])
    # A flip cannot be reached by turning, so it is shown as a stretch that passes through zero.
    stretches = s * [1, -1 if np.linalg.det(A) < 0 else 1]
    turned, stretched, turned_again = np.clip(stage - np.arange(3), 0, 1)
    stretch = np.diag(1 + stretched * (stretches - 1))
    return _rotation(turned_again * last) @ stretch @ _rotation(-turned * first), _rotation(first)


def _draw_disc(axes: Axes, move: np.ndarray, V: np.ndarray) -> None:
    axes.fill(*(move @ CIRCLE), facecolor=(SKY, 0.3), edgecolor=GREY)
    axes.plot(*(move @ LETTER), color="black", linewidth=1.6)
    for tip, colour in zip((move @ V).T, [RED, BLUE], strict=True):
        _arrow(axes, tip, colour)


def _plane_panel(axes: Axes, reach: float, title: str) -> None:
    whole = int(reach)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
    axes.set(xlabel="first entry", ylabel="second entry")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks([-whole, 0, whole])
        axis.set_ticks(range(-whole, whole + 1), minor=True)
    axes.grid(which="both", alpha=0.25)


def three_moves(A: np.ndarray) -> Any:
    figure, grid = panels(1, 1, 1, 1, height=3.2)
    names = [("v₁", "v₂"), ("", ""), ("σ₁", "σ₂"), ("σ₁u₁", "σ₂u₂")]
    titles = ["the unit circle", "1. rotate by Vᵀ", "2. stretch by S", "3. rotate by U"]
    with styled():
        for stage, (axes, title) in enumerate(zip(grid, titles, strict=True)):
            _plane_panel(axes, 1.15 * np.linalg.norm(A, 2), title)
            axes.label_outer()
            move, V = _partway(A, stage)
            _draw_disc(axes, move, V)
            for tip, name, colour in zip((move @ V).T, names[stage], [RED, BLUE], strict=True):
                length = np.linalg.norm(tip)
                # A long arrow's name goes beneath it, since there is no room beyond its tip.
                place = 0.62 * tip - [0, 0.8] if length > 2.5 else tip * (1 + 0.75 / length)
                axes.text(*place, name, color=colour, ha="center", va="center")
    caption = "Arrows of length 1 along v₁ and v₂ end along u₁ and u₂, with the lengths σ₁ and σ₂."
    alt = "A circle with two perpendicular arrows is turned, stretched into an ellipse along them, and turned again."
    return publish(figure, caption, alt, MADE_UP)


def ellipse_explorer() -> Explorer:
    """Any 2 × 2 matrix, played as its three moves."""
    figure, (before, after) = panels(1, 1, height=3.65, width=8.4)
    with styled():
        _plane_panel(before, 1.45, "before (enlarged)")
        _plane_panel(after, 4.1, "after")

    def draw(a: float, b: float, c: float, d: float, stage: float) -> str:
        A = np.array([[a, b], [c, d]])
        move, V = _partway(A, stage)
        _draw_disc(before, np.eye(2), V)
        _draw_disc(after, move, V)
        for v, name, colour in zip(V.T, ["v₁", "v₂"], [RED, BLUE], strict=True):
            before.text(*(1.22 * v), name, color=colour, ha="center", va="center")
        s = np.linalg.svd(A, compute_uv=False)
        flips = " This matrix also flips the plane over." if a * d < b * c else ""
        rank = np.linalg.matrix_rank(A)
        return f"The singular values are σ₁ = {s[0]:.2f} and σ₂ = {s[1]:.2f}, so the rank is {rank}.{flips}"

    return Explorer(
        figure,
        draw,
        "The first four sliders are the entries of A. The last plays its three moves in turn.",
        MADE_UP,
        a=slider("A, top left", -2, 2, 2, 0.25),
        b=slider("A, top right", -2, 2, 2, 0.25),
        c=slider("A, bottom left", -2, 2, -1, 0.25),
        d=slider("A, bottom right", -2, 2, 2, 0.25),
        stage=slider("moves done", 0, 3, 3, 0.1),
    )


def thin_and_full() -> Any:
    n, p = 3, 8
    figure, (axes,) = panels(1, height=3.6)
    # Each block has a left edge, a name, and its rows and columns in the full SVD and in the thin one.
    blocks = [
        (0, "A", (n, p), (n, p)),
        (10, "U", (n, n), (n, n)),
        (14, "S", (n, p), (n, n)),
        (23, "Vᵀ", (p, p), (n, p)),
    ]
    with styled():
        for left, name, full, thin in blocks:
            axes.add_patch(
                Rectangle((left, 0), full[1], full[0], facecolor="#eeeeee", edgecolor=GREY, linestyle="--")
            )
            axes.add_patch(Rectangle((left, 0), thin[1], thin[0], facecolor=SKY, edgecolor="black"))
            axes.text(left + thin[1] / 2, -0.5, name, ha="center", size=17)
        for middle, words in [(4, "n × p"), (11.5, "n × n"), (27, "n × p"), (19.5, "all zeros"), (9, "=")]:
            axes.text(middle, 1.5, words, ha="center", va="center")
        for j, name in enumerate(["σ₁", "σ₂", "σ₃"]):
            axes.text(14.55 + 0.95 * j, j + 0.5, name, ha="center", va="center")
        axes.text(27, 5.5, "p − n more rows,\nwhich only ever\nmeet the zeros", ha="center", va="center")
        axes.set(xlim=(-0.3, 31.3), ylim=(8.3, -1.6), aspect="equal")
        axes.axis("off")
    caption = (
        "The SVD of a wide matrix. The thin SVD is the blue blocks, and the full SVD adds the grey ones."
    )
    alt = "A wide block equals a small square times a wide block that is mostly zeros, times a large square."
    return publish(figure, caption, alt, "a sketch")


def rank_explorer(face: np.ndarray, low_rank: Answer, data: FaceSet) -> Explorer:
    """A face's best approximation of each rank, beside the singular values that it keeps."""
    ranks = [k for k in (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 80, 120) if k <= min(face.shape)]
    copies = {k: np.asarray(low_rank(face, k)) for k in ranks}
    s = np.linalg.svd(face, compute_uv=False)
    figure, (copy, error, spectrum) = panels(1, 1, 1.15, height=3.8)
    with styled():
        face_panel(copy, face.shape, "the first k layers")
        face_panel(error, face.shape, "the rest × 3; grey is 0")
        spectrum.plot(np.arange(1, len(s) + 1), s, color=GREY, linewidth=1.5)
        spectrum.set(xlabel="layer j", ylabel="singular value", ylim=(1, 2 * s[0]))
        log_axis(spectrum)
        spectrum.plot([], [], "o", color=RED, markersize=5, label="kept")
        spectrum.legend(loc="upper right", handletextpad=0)

    def draw(k: int) -> str:
        draw_face(copy, copies[k])
        draw_face(error, 128 + 3 * (face - copies[k]))
        spectrum.plot(np.arange(1, k + 1), s[:k], "o", color=RED, markersize=5)
        missed = np.sum((face - copies[k]) ** 2) / np.sum(face**2)
        stored = k * (sum(face.shape) + 1) / face.size
        return f"Rank {k} misses {missed:.2%} of the squared length, and stores {stored:.0%} as many numbers."

    caption = f"The red singular values are kept. Their scale is logarithmic. Computed by {whose(low_rank)}."
    return Explorer(figure, draw, caption, data, k=steps("rank k", ranks, min(5, ranks[-1])))


def two_bars(low_rank: Answer, k: int) -> Any:
    rows, columns = np.indices((60, 60))
    pictures, titles = [], []
    for name, offset in [("upright", columns - 30), ("slanting", columns - rows)]:
        bar = 255.0 * (np.abs(offset) <= 2)
        copy = np.asarray(low_rank(bar, k))
        # As ink on grey paper, since a white bar would look like the gap between two pictures.
        pictures += [0.85 * (255 - bar), 0.85 * (255 - copy)]
        titles += [name, f"{k} layers miss {np.sum((bar - copy) ** 2) / np.sum(bar**2):.0%}"]
    caption = "Two equally simple pictures, each followed by its best approximation. "
    caption += f"The grey background is 0. Computed by {whose(low_rank)}."
    return show_faces(pictures, titles, caption=caption, data=Storable("made-up pictures"))


def mean_and_axes(mean: np.ndarray, axes: np.ndarray, shares: np.ndarray, own: FaceSet) -> Any:
    """`axes` has one principal axis in each row, and `shares` is each one's share of the variance."""
    titles = ["the mean", *(f"axis {j + 1}: {shares[j]:.0%}" for j in range(len(axes)))]
    caption = (
        f"The mean of {len(own)} pictures, and their first principal axes (grey is 0), with their shares "
        f"of the total variance. Together those shown hold {shares[: len(axes)].sum():.0%}."
    )
    pictures = np.reshape([mean, *axes], (-1, *own.images.shape[1:]))
    return show_faces(pictures, titles, caption=caption, data=own, scale=["own"] + ["signed"] * len(axes))
