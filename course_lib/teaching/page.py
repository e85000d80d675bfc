"""What goes on the notebook's page: pictures and tables, each with a caption that names its data."""

import base64
import io
from dataclasses import dataclass, field
from html import escape

import numpy as np
import pandas as pd
from PIL import Image

from course_lib.data.faceset import FaceSet


class Storable(str):
    """The name of data that shows no real person, so that a saved notebook may keep its pictures."""


STUDIO = Storable("the studio (rendered)")
Source = FaceSet | str | tuple[FaceSet, ...]


@dataclass(frozen=True, repr=False)
class Shown:
    """A piece of the page, with plain text for readers that cannot show HTML."""

    html: str
    text: str
    image: dict[str, str] = field(default_factory=dict, kw_only=True)  # for exports that cannot hold HTML

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": self.html, **self.image}

    def __repr__(self) -> str:
        return self.text


def is_private(data: Source) -> bool:
    """Whether pictures of this data may show real people. They may, unless the data says otherwise."""
    if isinstance(data, tuple):
        return any(is_private(part) for part in data)
    return data.private if isinstance(data, FaceSet) else not isinstance(data, Storable)


def captioned(caption: str, data: Source) -> str:
    parts = data if isinstance(data, tuple) else (data,)
    names = [part.name if isinstance(part, FaceSet) else part for part in parts]
    return f"{caption} Data: {'; '.join(names)}."


def encode(pixels: np.ndarray, kind: str) -> bytes:
    """RGBA pixels as a "jpeg", which is quick and suits faces, or a "png", which keeps lines sharp."""
    picture, stream = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    if kind == "png":
        picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(stream, "png")
    else:
        picture.save(stream, "jpeg", quality=86, subsampling=0)
    return stream.getvalue()


def picture(pixels: np.ndarray, kind: str, caption: str, alt: str) -> Shown:
    # JupyterLab drops the alt text of an image output, so the picture goes inside HTML.
    encoded = base64.b64encode(encode(pixels, kind)).decode()
    source = f"data:image/{kind};base64,{encoded}"
    return Shown(
        f'<figure style="margin:0"><img src="{source}" alt="{escape(alt)}" style="max-width:100%">'
        f'<figcaption style="max-width:960px">{escape(caption)}</figcaption></figure>',
        caption,
        image={f"image/{kind}": encoded},
    )


def paragraph(text: str) -> Shown:
    return Shown(f'<p style="max-width:960px">{escape(text)}</p>', text)


def show_table(table: pd.DataFrame, caption: str, data: Source, digits: int = 2) -> Shown:
    """A table, with its caption below."""
    below = paragraph(captioned(caption, data))

    def number(value: float) -> str:
        return f"{value:.{digits}f}".replace("-", "−")

    cells = table.to_html(float_format=number, na_rep="", border=0)
    cells = cells.replace("<td>", '<td style="white-space:nowrap">')
    return Shown(
        f'<div style="display:table">{cells}</div>{below.html}',
        f"{table.to_string(float_format=number, na_rep='')}\n{below.text}",
    )
