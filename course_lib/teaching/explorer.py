"""A figure that follows its controls at once."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets
from matplotlib.figure import Figure

from course_lib.methods.arrays import one_thread
from course_lib.teaching.figures import pixels_of, styled
from course_lib.teaching.page import NOT_SAVED, Source, captioned, encode, is_private, picture

_STILL = "(A still. Run the cell for its controls; if none appear, start JupyterLab with faces-course or start.py.)"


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


def limit(follower: widgets.ValueWidget, largest: Callable[[], int], *leaders: widgets.ValueWidget) -> None:
    """Keep a slider's top end at `largest()` as other controls move. Call this before making the explorer."""

    def follow(_change: object = None) -> None:
        follower.max = max(largest(), follower.min)

    for leader in leaders:
        leader.observe(follow, "value")
    follow()


class _LabelledImage(widgets.Image):
    """An image has no alt text in ipywidgets, so its tooltip serves. That fails without a description."""

    description = traitlets.Unicode().tag(sync=True)


class Explorer:
    """Controls above a picture.

    Whatever is in `figure` now is drawn once and kept as the background. On each move,
    `draw(**values)` adds to the axes in the ordinary way and returns a sentence about what it shows;
    the additions are painted over the background, and then taken out again.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        caption: str,
        data: Source,
        **controls: widgets.ValueWidget,
    ) -> None:
        self.figure, self.draw, self.controls = figure, draw, controls
        self.caption = captioned(caption, data)
        self.sentence, self.paused, self._private = "", False, is_private(data)
        self._drawn: dict[str, Any] | None = None
        with styled():
            figure.canvas.draw()
        for axes in figure.axes:
            axes.set_autoscale_on(False)
        self._background = figure.canvas.copy_from_bbox(figure.bbox)  # type: ignore[attr-defined]
        self._fixed = {artist for axes in figure.axes for artist in axes.get_children()}

        size = {"width": "960px", "max_width": "100%"}
        picture_size = size | {"width": f"{figure.bbox.width:.0f}px"}
        self.image = _LabelledImage(format="jpeg", tooltip=self.caption, layout=picture_size)
        self._readout = widgets.HTML(layout={"min_height": "48px", **size})
        self.widget = widgets.VBox(
            [
                widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap", **size}),
                self.image,
                self._readout,
                widgets.HTML(_paragraph(self.caption), layout=size),
            ]
        )
        for control in controls.values():
            control.observe(self._redraw, "value")
        self._redraw()

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        self.paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self.paused = False
        self._redraw()

    def _redraw(self, _change: object = None) -> None:
        values = self.values
        if self.paused or values == self._drawn:  # one move can change two controls
            return
        self.figure.canvas.restore_region(self._background)  # type: ignore[attr-defined]
        try:
            with styled(), one_thread():
                self.sentence = self.draw(**values)
                for artist in sorted(self._added(), key=lambda artist: artist.get_zorder()):
                    self.figure.draw_artist(artist)
        finally:
            for artist in self._added():
                artist.remove()
        self._drawn = values
        self.image.value = encode(pixels_of(self.figure), "jpeg")
        self._readout.value = f'<b role="status">{_paragraph(self.sentence)}</b>'

    def _added(self) -> list[Any]:
        return [a for axes in self.figure.axes for a in axes.get_children() if a not in self._fixed]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """The live widget, and a still picture for readers with no kernel."""
        if self._private:
            return {**self.widget._repr_mimebundle_(), "text/plain": NOT_SAVED}
        still = picture(self.image.value, "jpeg", f"{self.sentence} {self.caption} {_STILL}", self.sentence)
        return {**self.widget._repr_mimebundle_(), "text/html": still.html, "text/plain": still.text}


def _paragraph(text: str) -> str:
    return f'<span style="display:block; line-height:1.4; font-size:1.1em">{escape(text)}</span>'
