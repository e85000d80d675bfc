"""The course's style, and the figures that any lesson may use."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import wrap
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from course_lib.teaching.live import HOLDS_FACES, Live, presenting, unattended, without_faces
from course_lib.teaching.page import Shown, Source, captioned, is_private, paragraph, picture

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PINK, SKY, GREY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
    "#666666",
)
COLOURS = [BLUE, RED, GREEN, ORANGE, PINK, SKY, GREY]
DASHES = ["-", "--", "-.", ":", "-", "--", "-."]
_STYLE: Any = {
    "figure.dpi": 96,
    "figure.constrained_layout.h_pad": 0.07,
    "font.size": 15,  # 24 px on a slide at 1280 × 720
    "axes.titlesize": "medium",
    "figure.titlesize": "medium",
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "legend.columnspacing": 1.2,
    "legend.borderaxespad": 0.3,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "image.cmap": "gray",
    "text.parse_math": False,  # a person's name may hold a dollar sign
    "axes.formatter.use_mathtext": False,
}
_SLIDE_HEIGHT = 4.7  # inches: the most that fits on a slide, over a caption of two lines
# A slider may move while a cell runs, on another thread, and Matplotlib's settings are shared.
_DRAWING = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    """The course's style, without changing the learner's own Matplotlib settings."""
    with _DRAWING, mpl.rc_context(_STYLE):
        yield


def panels(*widths: float, height: float = 3.8, width: float = 10, rows: int = 1) -> tuple[Figure, list[Any]]:
    """A figure with axes side by side, in these proportions."""
    with styled():
        figure = Figure(figsize=(width, height), layout="constrained")
        FigureCanvasAgg(figure)
        axes = figure.subplots(rows, len(widths), width_ratios=widths, squeeze=False)
    return figure, list(axes.flat)


def draw_whole(figure: Figure) -> None:
    """Axes of a fixed shape get a second round of layout, or their labels may be cut off."""
    layout = figure.get_layout_engine()
    with styled():
        if layout and any(axes.get_aspect() != "auto" for axes in figure.axes):
            layout.execute(figure)
        figure.canvas.draw()


def pixels_of(figure: Figure) -> np.ndarray:
    return np.asarray(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]


def publish(figure: Figure, caption: str, alt: str, data: Source) -> Shown:
    """Draw a finished figure for the page. Pictures of real people are shown, but never saved."""
    if presenting():  # a slide enlarges it
        figure.set_dpi(2 * figure.dpi)
    draw_whole(figure)
    pixels, caption = pixels_of(figure), captioned(caption, data)
    faces = [axes for axes in figure.axes if axes.images]
    whole = picture(pixels, "jpeg" if faces else "png", caption, alt)
    if not (faces and is_private(data)):
        return whole
    widget = None if unattended() else widgets.HTML(whole.html).add_class(HOLDS_FACES)
    return Live(widget, without_faces(pixels, faces, caption, alt))


def log_axis(axes: Axes, which: str = "y", fine: bool = False) -> None:
    """A logarithmic axis, labelled with plain numbers. A `fine` one also marks the 2s and 5s."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    if fine:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axis.set_minor_formatter(NullFormatter())


def face_panel(axes: Axes, shape: Sequence[int], title: str = "") -> None:
    """Make axes ready to hold an image of this shape, in pixel coordinates."""
    axes.set(xlim=(-0.5, shape[1] - 0.5), ylim=(shape[0] - 0.5, -0.5), aspect="equal", xticks=[], yticks=[])
    with styled():
        axes.set_title(title)
    axes.spines[:].set_visible(False)


def to_grey(image: ArrayLike, scale: str = "grey") -> np.ndarray:
    """8-bit levels. "grey" keeps 0 to 255; "own" fills that range; "signed" puts zero at mid-grey."""
    values = np.asarray(image, float)
    if scale != "grey":
        top = max(np.percentile(np.abs(values), 99.5), 1e-12)
        values = 127.5 * (1 + values / top) if scale == "signed" else 255 * values / top
    return np.clip(np.rint(values), 0, 255).astype(np.uint8)


def draw_face(axes: Axes, image: ArrayLike, scale: str = "grey") -> None:
    grey = to_grey(image, scale)
    axes.imshow(np.dstack([grey, grey, grey, np.full_like(grey, 255)]), interpolation="bilinear")


def mosaic(
    images: Sequence[np.ndarray] | np.ndarray, shape: Sequence[int], rows: int, columns: int
) -> np.ndarray:
    """Tile 8-bit images on white, as many as fit."""
    height, width = shape[0] + max(2, shape[0] // 32), shape[1] + max(2, shape[0] // 32)
    sheet = np.full((rows * height, columns * width), 255, np.uint8)
    for i, image in enumerate(images[: rows * columns]):
        top, left = i // columns * height, i % columns * width
        sheet[top : top + shape[0], left : left + shape[1]] = image
    return sheet


def _wrapped(title: str, inches: float) -> str:
    """A title, broken into lines that are no wider than this."""
    font, lines = FontProperties(size=_STYLE["font.size"]), []
    for line in title.split("\n"):
        points = text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
        letters = len(line) if points <= 72 * inches else int(0.9 * len(line) * 72 * inches / points)
        lines += wrap(line, max(letters, 2), max_lines=3, placeholder="…") or [""]
    return "\n".join(lines)


def show_faces(
    images: Sequence[np.ndarray] | np.ndarray,
    titles: Sequence[object] | np.ndarray | None = None,
    *,
    caption: str,
    data: Source,
    columns: int = 8,
    scale: str | Sequence[str] = "grey",
) -> Shown:
    """Images in rows, with a title over each. `scale` is as for `to_grey`, for all or for each."""
    if len(images) == 0:
        return paragraph("There are no faces to show.")
    columns = min(columns, len(images))
    rows, (height, width) = -(-len(images) // columns), np.shape(images[0])
    scales = [scale] * len(images) if isinstance(scale, str) else scale
    greys = [to_grey(image, how) for image, how in zip(images, scales, strict=True)]
    inches = min(10 / columns, 2.2)
    tallest = _SLIDE_HEIGHT if rows <= 3 else np.inf
    alt = f"{len(images)} grey pictures, {columns} to a row"
    if titles is None:
        figure, (axes,) = panels(
            1, width=inches * columns, height=min(inches * rows * height / width + 0.12, tallest)
        )
        sheet = mosaic(greys, (height, width), rows, columns)
        face_panel(axes, sheet.shape)
        draw_face(axes, sheet)
        return publish(figure, caption, f"{alt}. {caption}", data)
    wrapped = [_wrapped(str(title), inches - 0.08) for title in titles]
    lines = max(title.count("\n") + 1 for title in wrapped)
    tall = rows * (inches * height / width + 0.26 * lines + 0.05)
    figure, grid = panels(*[1] * columns, width=inches * columns, height=min(tall, tallest), rows=rows)
    for axes in grid[len(images) :]:
        axes.set_visible(False)
    for axes, grey, title in zip(grid, greys, wrapped, strict=False):
        face_panel(axes, grey.shape, title)
        draw_face(axes, grey)
    return publish(
        figure, caption, f"{alt}, labelled {'; '.join(map(str, titles))}.".replace("\n", " "), data
    )


def show_curves(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    caption: str,
    data: Source,
    log: str = "",
    marks: Mapping[str, tuple[ArrayLike, ArrayLike]] | None = None,
) -> Shown:
    """Named curves over one x axis. `log` names the logarithmic axes, and `marks` adds loose points."""
    x = np.asarray(x)
    figure, (axes,) = panels(1, height=3.6)
    with styled():
        for i, (name, y) in enumerate(curves.items()):
            marker = "os^Dv<>"[i % 7] if len(x) <= 20 else None
            axes.plot(x, y, linestyle=DASHES[i % 7], marker=marker, label=name, clip_on=False)
        for name, points in (marks or {}).items():
            axes.plot(*points, "k*", markersize=13, label=name)
        axes.set(xlabel=xlabel, ylabel=ylabel)
        axes.grid(alpha=0.25)
        if x.dtype.kind == "i":
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        for which in log:
            log_axis(axes, which)
            low, high = getattr(axes, f"get_{which}lim")()
            log_axis(axes, which, fine=high < 500 * low)
        if "y" not in log and min(np.min(y) for y in curves.values()) >= 0:
            axes.set_ylim(bottom=0)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    ends = [f"{name} goes from {np.ravel(y)[0]:.3g} to {np.ravel(y)[-1]:.3g}" for name, y in curves.items()]
    return publish(figure, caption, f"Line chart of {ylabel} against {xlabel}: {'; '.join(ends)}.", data)
