"""Find the labels in a lesson's figures that cannot be read. This runs inside the lesson's kernel."""

import itertools
from dataclasses import dataclass

from matplotlib.text import Text
from matplotlib.transforms import Bbox

SMALLEST = 15  # points: 20 px in a notebook, and 24 px on a slide, which enlarges a figure by a fifth or more
_draw = Text.draw
_figures = {}


@dataclass
class Label:
    words: str
    points: float
    box: Bbox
    slanted: bool
    is_cut: bool


def _draw_and_note(text, renderer):
    _draw(text, renderer)
    if not (text.get_visible() and text.get_text().strip()):
        return
    # A label's box has room for accents and tails that most labels lack.
    margin = 0.1 * text.get_size() * text.figure.dpi / 72
    box = Text.get_window_extent(text, renderer).padded(-margin)
    frame = text.get_clip_box() if text.get_clip_on() and text.get_clip_box() else text.figure.bbox
    is_cut = not all(frame.contains(x, y) for x, y in box.corners())
    if text.get_rotation() == 0:  # Neighbours on one line need a space between them.
        box = box.padded(2.5 * margin, 0)
    label = Label(text.get_text(), text.get_size(), box, text.get_rotation() % 90 != 0, is_cut)
    _figures.setdefault(text.figure, {})[text] = label


def watch():
    """Note every label that is drawn from now on."""
    _figures.clear()
    Text.draw = _draw_and_note


def faults():
    """What is wrong with the labels drawn since `watch`."""
    Text.draw, found = _draw, []
    for labels in (drawn.values() for drawn in _figures.values()):
        found += [f"{each.words!r} is {each.points:g} pt" for each in labels if each.points < SMALLEST]
        found += [f"{each.words!r} is cut off" for each in labels if each.is_cut]
        level = [each for each in labels if not each.slanted]
        pairs = itertools.combinations(level, 2)
        found += [f"{a.words!r} runs into {b.words!r}" for a, b in pairs if a.box.overlaps(b.box)]
    return found


def check():
    found = faults()
    assert not found, "\n".join(found)
