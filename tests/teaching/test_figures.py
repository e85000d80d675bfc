"""The labels of the shared figures, and the check that every lesson's labels go through."""

import labels
import numpy as np
import pytest

from course_lib.teaching import STUDIO, panels, publish, show_faces, styled


def test_the_check_finds_each_kind_of_unreadable_label():
    labels.watch()
    figure, (axes,) = panels(1)
    with styled():
        axes.text(0.1, 0.8, "small", size=12)
        axes.text(0.1, 0.5, "one")
        axes.text(0.12, 0.5, "another")
        axes.text(0.97, 0.2, "at the edge", clip_on=True)
        axes.text(0.5, 0.5, "clear")
    publish(figure, "Labels.", "Five labels.", STUDIO)
    assert labels.faults() == ["'small' is 12 pt", "'at the edge' is cut off", "'one' runs into 'another'"]


@pytest.mark.parametrize(("count", "shape"), [(2, (40, 60)), (6, (121, 81)), (20, (48, 42))])
@pytest.mark.parametrize(
    "name", ["Wolfeschlegelsteinhausen", "Maria de los Angeles $x$", "WM MW 0001\nsecond line"]
)
def test_long_names_over_faces_stay_apart(count, shape, name):
    labels.watch()
    shown = show_faces(np.zeros((count, *shape)), [name] * count, caption="Faces.", data=STUDIO)
    assert labels.faults() == []
    assert name.replace("\n", " ") in shown.html, "the alt text has the whole name"
