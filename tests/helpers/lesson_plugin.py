"""A pytest plugin that sorts the tests into tiers, and makes the most of nbval's one run of each lesson.

After each cell it checks the labels of the cell's figure, and drives its explorer. On the studio, it also
compares all that the cell says with what was saved, so that a stale table fails.
"""

import os
import re
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from lesson_text import words_of
from nbval.plugin import IPyNbCell
from own_faces import OWN_FACES, folder_of


def pytest_addoption(parser):
    parser.addoption(
        "--photographs", action="store_true", help="run the lessons on COURSE_DATA, not the studio"
    )
    parser.addoption(
        "--thorough", action="store_true", help="also run the lessons in Chromium, and with answers"
    )
    parser.addoption("--faces", choices=OWN_FACES, help="run the lessons with DATA set to this bare folder")
    parser.addoption("--quick", action="store_true", help="leave out the lessons, and the tests marked slow")


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("thorough")


def pytest_collection_modifyitems(config, items):
    def wanted(item):
        if item.get_closest_marker("thorough"):
            return config.option.thorough
        return not (config.option.quick and (isinstance(item, IPyNbCell) or item.get_closest_marker("slow")))

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    items[:] = filter(wanted, items)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval starts a lesson's kernel here, and the kernel inherits the environment."""
    if not isinstance(item, IPyNbCell):
        return (yield)
    changes = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")])}
    if not item.config.option.photographs:
        changes["COURSE_DATA"] = str(Path(tempfile.gettempdir(), f"no-photographs-{os.getpid()}"))
    if own := item.config.option.faces:
        setting = f"DATA = {str(folder_of(own))!r}"
        item.cell.source = re.sub(r'^DATA = "auto"', lambda _: setting, item.cell.source, flags=re.M)
    with mock.patch.dict(os.environ, changes):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not isinstance(item, IPyNbCell):
        return (yield)
    _in_kernel(item, "__import__('labels').watch()", "The labels could not be watched")
    yield
    _in_kernel(item, "__import__('labels').check()", "A figure's labels cannot be read")
    timed = "nbval-ignore-output" in item.cell.metadata.get("tags", [])
    if not (item.config.option.photographs or item.config.option.faces or timed):
        saved, now = words_of(item.cell.outputs), words_of(item.test_outputs)
        if saved != now:
            item.raise_cell_error(
                "The saved output is stale; run tools/save_lessons.py", f"{saved}\nis now\n{now}"
            )
    if "_explorer(" in item.cell.source:
        _drive_explorer(item)


def _drive_explorer(item):
    """The cell's value is the explorer, and running the cell again makes a fresh one."""
    program = (
        "__import__('driving').drive(get_ipython().displayhook._, get_ipython().run_cell("
        f"{item.cell.source!r}, store_history=False).result)"
    )
    _in_kernel(item, program, "The explorer failed")


def _in_kernel(item, program, failure):
    client = item.parent.kernel.kc
    message = client.execute(program, store_history=False, allow_stdin=False)
    while (reply := client.get_shell_msg(timeout=600))["parent_header"]["msg_id"] != message:
        pass
    if reply["content"]["status"] != "ok":
        item.raise_cell_error(failure, "\n".join(reply["content"]["traceback"]))
