"""A figure that follows its controls at once."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets
from IPython.display import display
from matplotlib.figure import Figure

from course_lib.methods.arrays import one_thread
from course_lib.teaching.figures import draw_whole, pixels_of, styled
from course_lib.teaching.live import HOLDS_FACES, Live, presenting, unattended, without_faces
from course_lib.teaching.page import Shown, Source, captioned, encode, is_private, picture

_STILL = "A still. For its controls, choose Run ▸ Run All Cells in JupyterLab."


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"margin": "2px 28px 2px 0"},
    }


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.ValueWidget:
    """A slider over whole numbers, or over fractions if `step` is one."""
    kind = widgets.FloatSlider if isinstance(step, float) else widgets.IntSlider
    control = kind(value=min(value, high), min=low, max=high, step=step, **_look(label))
    control.layout.width = "420px"
    return control


def steps(label: str, options: Iterable[Any], value: Any) -> widgets.ValueWidget:
    """A slider over a list of values, or of (text, value) pairs."""
    control = widgets.SelectionSlider(options=list(options), value=value, **_look(label))
    control.layout.width = "420px"
    return control


def choice(label: str, options: Iterable[Any], value: Any = None) -> widgets.ValueWidget:
    control = widgets.Dropdown(options=list(options), **_look(label))
    control.layout.width = "auto"
    if value is not None:
        control.value = value
    return control


def switch(label: str, value: bool = True) -> widgets.ValueWidget:
    control = widgets.Checkbox(value=value, indent=False, **_look(label))
    control.layout.width = "auto"
    return control


class _LabelledImage(widgets.Image):
    """An image has no alt text in ipywidgets, so its tooltip serves. That fails without a description."""

    description = traitlets.Unicode().tag(sync=True)


class Explorer:
    """Controls above a picture.

    Whatever is in `figure` now is drawn once and kept as the background. On each move,
    `draw(**values)` adds to the axes in the ordinary way and returns a sentence about what it shows.
    The additions are painted over the background, and then taken out again.

    `limits` maps a slider's name to a function that gives its top end. They are applied in order after
    every move, and before anything is drawn, so each may depend on the sliders limited before it.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        caption: str,
        data: Source,
        *,
        limits: Mapping[str, Callable[[], int]] | None = None,
        **controls: widgets.ValueWidget,
    ) -> None:
        self.figure, self.draw, self.controls, self.limits = figure, draw, controls, limits or {}
        self.caption = captioned(caption, data)
        self.sentence = ""
        self.failure: Exception | None = None
        self.paused = False
        self._private = is_private(data)
        self._withheld = self._private and unattended()
        width = figure.bbox.width
        if presenting():  # A slide enlarges it. Still more pixels would slow each move.
            figure.set_dpi(4 / 3 * figure.dpi)
        draw_whole(figure)
        for axes in figure.axes:
            axes.set_autoscale_on(False)
        self._background = figure.canvas.copy_from_bbox(figure.bbox)  # type: ignore[attr-defined]
        self._fixed = {artist for axes in figure.axes for artist in axes.get_children()}

        size = {"width": "960px", "max_width": "100%"}
        picture_size = size | {"width": f"{width:.0f}px"}
        self.image = _LabelledImage(format="jpeg", tooltip=self.caption, layout=picture_size)
        if self._private:
            self.image.add_class(HOLDS_FACES)
        self._readout = widgets.HTML(layout={"min_height": "48px", **size}).add_class("course-readout")
        self.widget = widgets.VBox(
            [
                widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", **size}),
                self.image,
                self._readout,
                widgets.HTML(_paragraph(self.caption), layout=size).add_class("course-caption"),
            ]
        )
        for control in controls.values():
            control.observe(lambda _change: self.set(), "value")
        self.set()
        if self.failure:  # an explorer that cannot even start is its cell's error
            raise self.failure

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move any of the controls, bring every slider within its limit, and draw once."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(f"This explorer has no {unknown.pop()}; it has {', '.join(self.controls)}.")
        if self.paused and not values:  # a control that this method is moving has reported its move
            return
        was_paused, self.paused = self.paused, True
        try:
            for name in [*(name for name in self.controls if name not in self.limits), *self.limits]:
                control = self.controls[name]
                if name in self.limits:
                    control.max = max(self.limits[name](), control.min)
                if name in values:
                    control.value = values[name]
        finally:
            self.paused = was_paused
            if not was_paused:
                self._redraw()

    def _redraw(self) -> None:
        with styled(), one_thread():
            self.figure.canvas.restore_region(self._background)  # type: ignore[attr-defined]
            for axes in self.figure.axes:
                axes.set_prop_cycle(None)  # or a line with no colour of its own would change at each move
            try:
                self.sentence, self.failure = self.draw(**self.values), None
                for artist in sorted(self._added(), key=lambda artist: artist.get_zorder()):
                    self.figure.draw_artist(artist)
            except Exception as error:  # Jupyter would hide it in its log, and leave the old picture up
                self.figure.canvas.restore_region(self._background)  # type: ignore[attr-defined]
                self.sentence, self.failure = f"These settings failed. {type(error).__name__}: {error}", error
            self._faces = [axes for axes in self.figure.axes if axes.images]
            for artist in self._added():
                artist.remove()
        if not self._withheld:
            self.image.value = encode(pixels_of(self.figure), "jpeg")
        self._readout.value = f'<b role="status">{_paragraph(self.sentence)}</b>'

    def _added(self) -> list[Any]:
        return [a for axes in self.figure.axes for a in axes.get_children() if a not in self._fixed]

    def still(self) -> Shown:
        """What a saved notebook keeps."""
        caption, pixels = f"{self.sentence} {self.caption}", pixels_of(self.figure)
        if self._private and self._faces:
            return without_faces(pixels, self._faces, caption, self.sentence)
        return picture(pixels, "jpeg" if self._faces else "png", f"{caption} ({_STILL})", self.sentence)

    def _ipython_display_(self) -> None:
        display(Live(None if self._withheld else self.widget, self.still()))


def _paragraph(text: str) -> str:
    return f'<span style="display:block; line-height:1.4; font-size:1.1em">{escape(text)}</span>'
