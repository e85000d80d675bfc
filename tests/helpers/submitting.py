"""Students' notebooks, made from an assignment's model answer, and the commands that mark them."""

import csv
import os
import subprocess
import sys

import nbformat
from lessons import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions, LockCells

ASSIGNMENTS = ROOT / "notebooks/assessment/assignments"
NAMES = sorted(path.stem for path in ASSIGNMENTS.glob("*.ipynb"))


def model(name):
    return nbformat.read(ASSIGNMENTS / f"{name}.ipynb", 4)


def small_assignment():
    """A lecturer's own, which is quick because it imports nothing."""

    def part(name, new_cell, source, solution=False, **points):
        flags = {"grade": bool(points), "solution": solution, "locked": not solution, "schema_version": 3}
        return new_cell(source, id=name, metadata={"nbgrader": {"grade_id": name, **flags, **points}})

    notebook = new_notebook(metadata=model("audit").metadata)
    for name, factor in [("double", 2), ("triple", 3), ("quadruple", 4)]:
        answer = f"def {name}(x):\n    ### BEGIN SOLUTION\n    return {factor} * x\n    ### END SOLUTION"
        test = f"### BEGIN HIDDEN TESTS\nassert {name}(1234) == {1234 * factor}, 'Try again.'\n### END HIDDEN TESTS"
        notebook.cells.append(part(name, new_code_cell, answer, solution=True))
        notebook.cells.append(part(f"test-{name}", new_code_cell, test, points=2 ** (factor - 2)))
    notebook.cells.append(part("why", new_markdown_cell, "Because.", solution=True, points=10))
    return notebook


def blank(notebook):
    for step in (LockCells, ClearSolutions, ClearHiddenTests):
        notebook, _ = step().preprocess(notebook, {})
    return notebook


def cell(notebook, name):
    return next(one for one in notebook.cells if one.id == name)


def edited(notebook, name, old, new):
    assert old in cell(notebook, name).source, f"{name} does not contain {old}"
    cell(notebook, name).source = cell(notebook, name).source.replace(old, new)
    return notebook


def starting_with(notebook, name, line):
    """With a line put at the start of a function's answer."""
    return edited(notebook, name, "### BEGIN SOLUTION", line)


def send(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else nbformat.writes(content), "utf-8")


def assess(*arguments, check=True):
    command = [sys.executable, ROOT / "tools/assess.py", *map(str, arguments)]
    # As under start.py, the environment's programs are not on the PATH.
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": os.defpath})
    assert not (check and done.returncode), done.stderr
    return done


def spreadsheet(folder, name):
    """The rows of marks.csv, by ID, or by file where there is none."""
    with (folder / "marks" / name / "marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["id"] or row["file"]: row for row in csv.DictReader(stream)}
