"""The form of every lesson. nbval runs them, and test_explorers moves their controls."""

import re
import statistics
from pathlib import Path

import nbformat
import pytest

from course_lib.teaching.exercises import all_exercises

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@each_lesson
def test_form(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    for part in ("**You need**", "Predict first", "## Exercises", "## Check yourself", "## What to remember"):
        assert part in prose
    assert 1200 <= len(re.findall(r"[A-Za-z']{2,}", prose)) <= 2500
    assert statistics.median(len(cell.source.splitlines()) for cell in cells(path, "code")) <= 8
    assert path.stat().st_size < 1_500_000
    for target in re.findall(r"\]\((\w+\.ipynb)\)", prose):
        assert (path.parent / target).exists()


@each_lesson
def test_exercises_are_the_registered_ones(path):
    checked = re.findall(r"^check\((\w+)\)", "\n".join(cell.source for cell in cells(path, "code")), re.M)
    assert len(checked) >= 3
    assert set(checked) == {
        name for name, task in all_exercises().items() if task.solutions_file.stem == path.stem
    }


@each_lesson
def test_saved_outputs_come_from_the_studio(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert not [
        output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
    ]
    assert "photographs)" not in str(outputs)
    assert "not saved in the notebook" not in str(outputs)
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
    for data in (output.get("data", {}) for output in outputs):
        assert set(data) <= {"text/plain", "text/html"}
        if "<img" in data.get("text/html", ""):
            assert re.search(r'alt="[^"]{20,}".*<figcaption.*Data: ', data["text/html"], re.S)
