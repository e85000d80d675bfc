"""Lesson 14's figures, and its editor for the eyes."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from PIL import ImageOps

from course_lib import EYES, SHAPE, FaceSet
from course_lib.data.album import COLUMNS, STATUSES, Album
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Explorer,
    Shown,
    Storable,
    choice,
    draw_face,
    face_panel,
    panels,
    publish,
    show_curves,
    show_faces,
    slider,
    steps,
    styled,
    whose,
)
from support.your_own_photos.stand_ins import error_curves

_EYE_COLUMNS = COLUMNS[1:]
_PREVIEW = (560, 320)  # width and height
_SHEET_WIDTH, _GAP, _LINE = 960, 14, 24  # pixels: a contact sheet, the space between labels, a line of type
_TILE = (120, 80)  # A crop, less its last row and column. Whole JPEG blocks keep the notebook small.
_ROWS = 6  # on one sheet


def by_urgency(faces: FaceSet) -> list[int]:
    """The rows, with those that need the learner's attention first."""
    return np.argsort([STATUSES.index(status) for status in faces.info.status], kind="stable").tolist()


def as_taken(album: Album) -> None:
    """Up to six whole photographs, from all through the album."""
    readable = np.flatnonzero(album.everything.info.status != "unreadable")
    rows = (
        np.unique(readable[np.linspace(0, len(readable) - 1, 6).astype(int)]) if len(readable) else readable
    )
    whole = [np.asarray(ImageOps.pad(album.picture(int(row))[0], (300, 400), color=255)) for row in rows]
    caption = "Some of the photographs, as taken."
    display(show_faces(whole, album.everything.labels[rows], caption=caption, data=album.everything))


def crop_stages(
    images: Sequence[np.ndarray],
    eyes: Sequence[complex],
    standard: Sequence[complex],
    source: np.ndarray,
    w: complex,
    data: FaceSet,
) -> Shown:
    """A photograph and its two crops. `source` holds the point of the photograph that each pixel comes from."""
    shapes = [image.shape for image in images]
    figure, grid = panels(
        *[np.clip(width / height, 0.67, 1.5) for height, width in shapes], width=6.6, height=3
    )
    for axes, image, title in zip(
        grid, images, ["photograph", "by the formula", "by the library"], strict=True
    ):
        face_panel(axes, image.shape, title)
        draw_face(axes, image)
    corners = source[[0, 0, -1, -1, 0], [0, -1, -1, 0, 0]]
    with styled():
        grid[0].plot(corners.real, corners.imag, color=ORANGE, linewidth=1.2)
        places = [(-34, 0), (34, 0), (0, 32), (0, 32)]  # of each letter, from its eye
        look = {"bbox": {"color": "white", "pad": 2}, "arrowprops": {"arrowstyle": "-", "color": "white"}}
        for i, eye in enumerate([*eyes, *standard]):
            axes, point = grid[i // 2], (eye.real, eye.imag)
            axes.plot(*point, "+", color=ORANGE, markersize=10, markeredgewidth=2)
            axes.annotate(
                "abcd"[i], point, places[i], textcoords="offset points", ha="center", va="center", **look
            )
    caption = (
        f"The map takes the eyes c and d to a and b. It scales by {abs(w):.2f}, "
        f"and turns by {np.angle(w, deg=True):.0f}°."
    )
    alt = "A photograph with its eyes marked and the crop outlined, beside the crop as made in two ways."
    return publish(figure, caption, alt, data)


def contact_sheet(album: Album) -> None:
    """Every photograph's crop, with its file and status."""
    faces = album.everything[by_urgency(album.everything)]
    notes = ["" if status == "found" else status for status in faces.info.status]
    sheet(faces, notes, "Every photograph, with those that need your attention first.")


def sheet(faces: FaceSet, notes: Sequence[str], caption: str) -> None:
    """Show every one of these faces above its file's name and a note, on as many sheets as that takes."""
    if len(faces) == 0:
        return
    # The columns are wide enough for most of the names. The longer ones take more lines.
    usual = np.percentile([max(map(_width, file.split("/"))) for file in faces.info.file], 75)
    across = int(np.clip(_SHEET_WIDTH // (usual + _GAP), 4, 8))
    starts = range(0, len(faces), across * _ROWS)
    for number, start in enumerate(starts, 1):
        part = slice(start, start + across * _ROWS)
        which = f" Sheet {number} of {len(starts)}." if len(starts) > 1 else ""
        display(_one_sheet(faces[part], notes[part], across, caption + which))


def _one_sheet(faces: FaceSet, notes: Sequence[str], across: int, caption: str) -> Shown:
    column = _SHEET_WIDTH // across
    labels = [_label(file, note, column - _GAP) for file, note in zip(faces.info.file, notes, strict=True)]
    # One unit is one pixel. Each row is as tall as its longest label needs.
    rows = [labels[i : i + across] for i in range(0, len(labels), across)]
    heights = [_TILE[0] + _LINE * max(map(len, row)) + 16 for row in rows]
    canvas = np.full((sum(heights), _SHEET_WIDTH), 255, np.uint8)
    figure, (axes,) = panels(1, width=_SHEET_WIDTH / 96, height=len(canvas) / 96)
    axes.set_position((0, 0, 1, 1))
    face_panel(axes, canvas.shape)
    with styled():
        for i, (image, label) in enumerate(zip(faces.images, labels, strict=True)):
            top, left = sum(heights[: i // across]), column * (i % across)
            canvas[top : top + _TILE[0], left : left + _TILE[1]] = image[: _TILE[0], : _TILE[1]]
            for number, (line, colour) in enumerate(label, 1):
                axes.text(left, top + _TILE[0] + _LINE * number - 3, line, color=colour, in_layout=False)
    draw_face(axes, canvas)
    listed = [f"{file} {note}".strip() for file, note in zip(faces.info.file, notes, strict=True)]
    return publish(figure, caption, f"Crops of these files: {'; '.join(listed)}.", faces)


def _label(file: str, note: str, room: int) -> list[tuple[str, str]]:
    """The lines under a face, each with its colour."""
    *folders, name = file.split("/")
    parts = [*((f"{folder}/", GREY) for folder in folders), (name, GREY), (note, RED)]
    return [(line, colour) for text, colour in parts for line in _wrapped(text, room)]


def _wrapped(text: str, room: int) -> list[str]:
    """Lines of at most `room` pixels. They break between words where they can, and no letter is dropped."""
    lines = [""]
    for word in re.findall(r"\.?[^ ._-]+[ _-]?|.", re.sub(r"\s", " ", text)):
        for piece in [word] if _width(word) <= room else word:
            if _width(lines[-1] + piece) > room:
                lines.append("")
            lines[-1] += piece
    return [line for line in lines if line]


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    """In pixels. A W is over three times as wide as an i, so counting letters would not do."""
    with styled():
        return RendererAgg(1, 1, 96).get_text_width_height_descent(letter, FontProperties(), False)[0]


def answer(new: FaceSet, text: str) -> object:
    """One new photograph's crop, and what was made of it."""
    caption = f"{Path(new.info.file[0]).name}: {text}."
    figure, (axes,) = panels(1, width=1.2, height=1.7)
    face_panel(axes, SHAPE)
    draw_face(axes, new.images[0])
    return publish(figure, caption, f"The crop that was examined. {caption}", new)


def spare_pictures(album: Album) -> list[Path]:
    """The studio's pictures that are not in its album. A learner's album has none."""
    if album.everything.private:
        print("Put the paths of some new photographs in NEW, and run this cell again.")
        return []
    return sorted(album.source.with_name("new").iterdir())


def eye_explorer(album: Album) -> Explorer:
    """Choose a face, move its eyes, or leave a photograph out. Nothing is written until a button is pressed."""
    info, order = album.everything.info, by_urgency(album.everything)
    figure, (whole, aligned) = panels(2.6, 1, height=3.3, width=8)
    face_panel(whole, _PREVIEW[::-1])
    with styled():
        whole.set_title("the photograph", loc="left")  # A narrow picture fills only the left of its panel.
    face_panel(aligned, SHAPE, "aligned")

    def stamp(row: int) -> tuple[int, int] | None:
        """Changes when the file does, so that a picture kept in memory never outlives it."""
        path = album.source / info.file[row] if album.source.is_dir() else album.source
        return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None

    @lru_cache(maxsize=2)
    def opened(row: int, _stamp: object) -> tuple:
        photo = album.photo(row)
        return photo, np.asarray(ImageOps.contain(photo.decoded()[0], _PREVIEW))

    def in_pixels(row: int, percentages: dict) -> np.ndarray:
        fractions = np.reshape([percentages[name] for name in _EYE_COLUMNS], (2, 2)) / 100
        return fractions * (album.findings[row].size - 1)

    def draw(row: int, face: int, **percentages: float) -> str:
        try:
            photo, preview = opened(row, stamp(row))
        except (ValueError, OSError) as error:
            return str(error)
        eyes, shrink = in_pixels(row, percentages), preview.shape[1] / photo.size[0]
        draw_face(whole, preview)
        whole.plot(*(eyes * shrink).T, "+", color=ORANGE, markersize=12, markeredgewidth=2)
        for number, (left, right) in enumerate(album.findings[row].faces * shrink, 1):
            forehead = (left + right) / 2 + 0.9 * (right - left)[::-1] * [1, -1]
            if len(album.findings[row].faces) > 1:
                whole.text(
                    *forehead, str(number), ha="center", va="center", bbox={"color": "white"}, clip_on=True
                )
        if np.linalg.norm(eyes[1] - eyes[0]) < 1:
            return "The two crosses are at one point. Put one on each pupil."
        draw_face(aligned, photo.crop(eyes))
        aligned.plot(*EYES.T, "+", color=ORANGE, markersize=12, markeredgewidth=2)
        state = "In use" if info.status[row] in ("found", "corrected") else "Not in use"
        reason = f" ({info.reason[row]})" if info.reason[row] else ""
        return f"{state}: {info.status[row]}{reason}. The aligned face should be upright, with a cross on each pupil."

    def candidates(row: int) -> dict[str, np.ndarray]:
        """Where the sliders can start from: the saved eyes, and each face that was found."""
        found = {f"face {number}": eyes for number, eyes in enumerate(album.findings[row].faces, 1)}
        if info.status[row] == "corrected":
            return {"as saved": info.loc[row, _EYE_COLUMNS].to_numpy(float).reshape(2, 2)} | found
        return found or {"none found": np.array([[0.4, 0.4], [0.6, 0.4]]) * album.findings[row].size}

    def faces_in(row: int) -> list[tuple[str, int]]:
        return [(name, i) for i, name in enumerate(candidates(row))]

    def chosen_eyes() -> dict[str, float]:
        eyes = list(candidates(photograph.value).values())[face.value]
        percentages = 100 * eyes / np.maximum(album.findings[photograph.value].size - 1, 1)
        return dict(zip(_EYE_COLUMNS, percentages.ravel().tolist(), strict=True))

    def move_to_face(_change: object = None) -> None:
        explorer.set(**chosen_eyes())

    def open_photograph(_change: object = None) -> None:
        message.value = ""
        face.options = faces_in(photograph.value)
        face.value = 0
        move_to_face()

    def listing() -> list[tuple[str, int]]:
        return [(f"{info.file[row]} ({info.status[row]})", row) for row in order]

    def decide(button: widgets.Button) -> None:
        row = photograph.value
        try:
            if button is save:
                album.correct(row, in_pixels(row, explorer.values))
            else:
                album.leave_out(row)
        except (ValueError, OSError) as error:
            explorer.set()  # the file may have gone since it was drawn
            message.value = escape(f"Not saved: {error}")
            return
        photograph.options = listing()  # one decision can change the status of a picture's copies too
        explorer.set(row=row)
        open_photograph()
        message.value = escape(f"Saved in {album.corrections.name}. Run the cells below again to use it.")

    photograph, face = choice("photograph", listing()), choice("face", faces_in(order[0]))
    sliders = {
        name: slider(f"{name.replace('_', ' ')} (%)", 0, 100, at, 0.05) for name, at in chosen_eyes().items()
    }
    save, leave_out = (
        widgets.Button(description="Save these eyes", layout={"width": "auto"}),
        widgets.Button(description="Leave this out", layout={"width": "auto"}),
    )
    message = widgets.HTML()
    photograph.observe(open_photograph, "value")
    face.observe(move_to_face, "value")
    caption = "Arrow keys move a slider in fine steps."
    explorer = Explorer(figure, draw, caption, album.everything, row=photograph, face=face, **sliders)
    for button in (save, leave_out):
        button.on_click(decide)
    explorer.widget.children[0].children += (leave_out, save, message)
    return explorer


def _error_panel(axes: Axes, rejected: np.ndarray, accepted: np.ndarray) -> None:
    axes.plot(100 * accepted, 100 * rejected, color="k")
    axes.set(xlabel="false accept rate (%)", ylabel="false reject rate (%)", xlim=(-4, 104), ylim=(-4, 104))
    axes.set(xticks=[0, 50, 100], yticks=[0, 50, 100])


def toy_explorer() -> Explorer:
    """Eight distances on a line, and the point of the curve that each threshold gives."""
    own, stranger = np.array([0.2, 0.3, 0.4, 0.7]), np.array([0.5, 0.6, 0.8, 0.9])
    figure, (line, trade) = panels(1.7, 1, height=3.3)
    with styled():
        line.plot(own, [1] * 4, "o", color=BLUE, markersize=14)
        line.plot(stranger, [0] * 4, "s", color=RED, markersize=13)
        line.set(xlim=(0.1, 1), ylim=(-0.7, 1.7), xlabel="distance D")
        line.set_yticks([0, 1], ["impostor", "genuine"])
        _error_panel(trade, *error_curves(own, stranger, np.arange(0.05, 1, 0.1)))

    def draw(threshold: float) -> str:
        refused, accepted = own[own > threshold], stranger[stranger <= threshold]
        line.axvspan(0.1, threshold, color=GREEN, alpha=0.15)
        line.axvline(threshold, color="k")
        for mistakes, height in ((refused, 1), (accepted, 0)):
            line.plot(mistakes, [height] * len(mistakes), "ko", markersize=26, fillstyle="none")
        trade.plot(25 * len(accepted), 25 * len(refused), "o", color=ORANGE, markersize=14)
        return f"False rejects: {len(refused)} of 4. False accepts: {len(accepted)} of 4."

    options = [(f"{value / 100:.2f}", value / 100) for value in range(15, 100, 10)]
    caption = "Eight distances, and the two kinds of mistake at every threshold."
    return Explorer(
        figure, draw, caption, Storable("eight invented pairs"), threshold=steps("threshold", options, 0.55)
    )


def threshold_explorer(
    own: np.ndarray, stranger: np.ndarray, curves: Callable, start: float, faces: FaceSet
) -> Explorer:
    """Both kinds of distance, and the curve that the function `curves` makes of them. One above 1 is never accepted."""
    low = max(int(100 * min(own.min(), stranger.min())) - 1, 0) / 100
    thresholds, bins = np.arange(round(200 * low), 201) / 200, np.linspace(low, 1, 36)
    rejected, accepted = np.asarray(curves(own, stranger, thresholds))
    figure, (scores, trade) = panels(1.5, 1, height=3.5)
    with styled():
        for name, group, look in [
            ("genuine", own, {"color": BLUE, "alpha": 0.5}),
            ("impostor", stranger, {"color": RED, "histtype": "step", "linewidth": 2}),
        ]:
            scores.hist(group, bins, weights=np.full(len(group), 100 / len(group)), label=name, **look)
        scores.set(xlabel="distance D", ylabel="share of group (%)")
        scores.locator_params("y", nbins=3)
        scores.fill([], [], color=GREEN, alpha=0.15, label="accepted")
        figure.legend(loc="outside upper left", ncols=3, borderpad=0)
        _error_panel(trade, rejected, accepted)

    def draw(threshold: float) -> str:
        i = np.abs(thresholds - threshold).argmin()
        scores.axvspan(scores.get_xlim()[0], threshold, color=GREEN, alpha=0.15)
        scores.axvline(threshold, color="k")
        trade.plot(100 * accepted[i], 100 * rejected[i], "o", color=ORANGE, markersize=12)
        return f"The false reject rate is {rejected[i]:.1%}, and the false accept rate is {accepted[i]:.1%}."

    threshold = slider("threshold", low, 1, max(np.floor(200 * start) / 200, low), 0.005)
    threshold.readout_format = ".3f"
    caption = f"The two kinds of distance, and their ROC curve, by {whose(curves)}."
    return Explorer(figure, draw, caption, faces, threshold=threshold)


def crossing(
    thresholds: np.ndarray, rejected: np.ndarray, accepted: np.ndarray, faces: FaceSet, by: str
) -> Shown:
    """Both rates against the threshold, with a mark where they are nearest to equal."""
    i = np.abs(rejected - accepted).argmin()
    equal = 50 * (rejected[i] + accepted[i])
    shown = slice(
        max(np.argmax((rejected < 1) | (accepted > 0)) - 50, 0), None
    )  # Before this, nothing happens.
    curves = {"false reject rate": 100 * rejected[shown], "false accept rate": 100 * accepted[shown]}
    caption = f"The two rates, by {by}. The equal error rate is about {equal:.1f}%."
    marks = {"equal error rate": ([thresholds[i]], [equal])}
    return show_curves(
        thresholds[shown], curves, "threshold", "rate (%)", marks=marks, caption=caption, data=faces
    )


def growing_gallery() -> Shown:
    n = np.geomspace(1, 10_000, 60)
    curves = {f"p = {p:g}": 100 * (1 - (1 - p) ** n) for p in (0.01, 0.001, 0.0001)}
    caption = "The chance that a stranger matches somebody, if each comparison passes with chance p."
    labels = "people in the gallery, n", "strangers accepted (%)"
    return show_curves(n, curves, *labels, log="x", caption=caption, data=Storable("the formula"))
