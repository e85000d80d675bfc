"""Drive every control of every lesson's explorers, which nbval sees only at their starting positions."""

import itertools

import ipywidgets as widgets
import pytest
from test_lessons import cells, each_lesson

from course_lib.teaching.explorer import Explorer


def run_cell(source, namespace):
    """Run one cell in this process. Returns its explorer, if it ends on one."""
    if "_explorer(" not in source:
        return exec(source, namespace)
    *body, final = source.splitlines()
    exec("\n".join(body), namespace)
    return eval(final, namespace)


def explorers_of(path):
    """Run a lesson as far as its last explorer, and collect them."""
    sources, namespace = [cell.source for cell in cells(path, "code")], {}
    last = max(i for i, source in enumerate(sources) if "_explorer(" in source)
    return filter(None, (run_cell(source, namespace) for source in sources[: last + 1]))


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return "value", (False, True)
    if hasattr(control, "options"):
        return "index", (0, len(control.options) - 1)
    return "value", (control.min, control.max)


@each_lesson
@pytest.mark.filterwarnings("error")
def test_every_control_at_both_ends(path):
    for explorer in explorers_of(path):
        assert isinstance(explorer, Explorer)
        start, picture, controls = explorer.values, explorer.image.value, list(explorer.controls.values())

        def restore(explorer=explorer, start=start):
            for name in [*start, *start]:  # twice, since one control may limit another
                explorer.controls[name].value = start[name]

        for control in controls:
            assert control.description
            trait, positions = ends(control)
            seen = set()
            for position in positions:
                setattr(control, trait, position)
                seen.add(bytes(explorer.image.value))
            assert len(seen) == 2, f"{control.description} does not change the picture"
            restore()
        for corner in itertools.product((0, 1), repeat=len(controls)):
            for control, end in [*zip(controls, corner, strict=True)] * 2:
                trait, positions = ends(control)
                setattr(control, trait, positions[end])
            assert "nan" not in explorer.sentence.split()
        restore()
        assert explorer.image.value == picture, "a move left something behind"
