"""What goes on the notebook's page: pictures and tables, each with a caption that names its data."""

import base64
import io
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from PIL import Image

from course_lib.data.faceset import FaceSet

Source = FaceSet | str
NOT_SAVED = "Your own pictures are not saved in the notebook. Run this cell to see them."


@dataclass(frozen=True, repr=False)
class Shown:
    """A piece of the page, with plain text for readers that cannot show HTML."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.text


class LiveOnly:
    """A piece of the page that is shown through a widget, so that saving the notebook does not store it."""

    def __init__(self, shown: Shown) -> None:
        self.widget = widgets.HTML(shown.html)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {**self.widget._repr_mimebundle_(), "text/plain": NOT_SAVED}


def is_private(data: Source) -> bool:
    return isinstance(data, FaceSet) and data.private


def guarded(shown: Shown, data: Source) -> Any:
    return LiveOnly(shown) if is_private(data) else shown


def captioned(caption: str, data: Source) -> str:
    return f"{caption} Data: {data.name if isinstance(data, FaceSet) else data}."


def encode(pixels: np.ndarray, kind: str) -> bytes:
    """RGBA pixels as a "jpeg", which is quick and suits faces, or a "png", which keeps lines sharp."""
    picture, stream = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    if kind == "png":
        picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(stream, "png")
    else:
        picture.save(stream, "jpeg", quality=86, subsampling=0)
    return stream.getvalue()


def picture(encoded: bytes, kind: str, caption: str, alt: str) -> Shown:
    # JupyterLab drops the alt text of an image output, so the picture goes inside HTML.
    source = f"data:image/{kind};base64,{base64.b64encode(encoded).decode()}"
    return Shown(
        f'<figure style="margin:0"><img src="{source}" alt="{escape(alt)}" style="max-width:100%">'
        f'<figcaption style="max-width:960px">{escape(caption)}</figcaption></figure>',
        caption,
    )


def show_table(table: pd.DataFrame, caption: str, data: Source, digits: int = 2) -> Shown:
    """A table, with its caption below."""
    caption = captioned(caption, data)
    number = f"{{:.{digits}f}}".format
    cells = table.to_html(float_format=number, na_rep="", border=0).replace(
        "<td>", '<td style="white-space:nowrap">'
    )
    shown = Shown(
        f'<div style="display:table">{cells}</div><p style="max-width:960px">{escape(caption)}</p>',
        f"{table.to_string(float_format=number, na_rep='')}\n{caption}",
    )
    return guarded(shown, data)
