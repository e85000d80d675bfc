"""The commands, from a folder of submissions to the spreadsheet, with real kernels."""

import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import nbformat
import pytest
from browser import Tab
from lessons import ROOT
from marking import running
from marking.course import Assignment
from submitting import assess, cell, edited, model, send, small_assignment, spreadsheet, starting_with

pytestmark = pytest.mark.thorough


@pytest.fixture
def small(tmp_path):
    assignment = Assignment(tmp_path / "my class", "small")
    send(assignment.notebook("source"), small_assignment())
    return assignment


def test_a_real_assignment_from_release_to_feedback(tmp_path):
    folder, sent = tmp_path / "class", tmp_path / "sent"
    assess("release", "door_camera", "--folder", folder)
    with zipfile.ZipFile(folder / "release/door_camera.zip") as release:
        untouched = release.read("door_camera/door_camera.ipynb").decode()
    send(tmp_path / "roster.csv", "id,name\n007,Ann Lee\nb2,=SUM(1)\nc3,Cy Ng\nd4,Di Fox\ne5,Ed Ray\n")
    send(sent / "Ann Lee_11_assignsubmission_file_/mine.ipynb", model("door_camera"))
    send(sent / "b2.ipynb", untouched)
    send(sent / "foxdi_14_24_door_camera.ipynb", untouched[:999])
    send(sent / "doejo_15_25_door_camera.ipynb", untouched)
    mark = (
        "mark",
        "door_camera",
        sent,
        "--roster",
        tmp_path / "roster.csv",
        "--folder",
        folder,
        "--seconds",
        120,
    )
    assess(*mark)

    # Cy hands in late: Ann's notebook, with her ID and her numbers, and with a test deleted.
    anns = nbformat.read(folder / "autograded/007/door_camera/door_camera.ipynb", 4)
    copy = edited(model("door_camera"), "student-id", '""', '"007"')
    for number in "12":
        (hers,) = (
            one
            for one in anns.cells
            if one.metadata.get("nbgrader", {}).get("grade_id") == f"experiment-{number}"
        )
        cell(copy, f"results-{number}").source = "".join(output.text for output in hers.outputs)
    copy.cells.remove(cell(copy, "experiment-1-results"))
    send(sent / "A1_c3_attempt_2027-01-04-10-00-00_door_camera.ipynb", copy)
    assess(*mark)

    rows = spreadsheet(folder, "door_camera")
    assert {student: (row["status"], row["automatic"], row["total"]) for student, row in rows.items()} == {
        "'007": ("written answers to mark", "70", ""),
        "b2": ("marked", "0", "0"),
        "c3": ("written answers to mark", "53", ""),
        "d4": ("not marked", "", ""),
        "e5": ("not marked", "", ""),
        "doejo_15_25_door_camera.ipynb": ("not marked", "", ""),
    }
    assert rows["b2"]["name"] == "'=SUM(1)"
    assert "another ID, 007" in rows["c3"]["notes"] and rows["e5"]["notes"] == "no submission"
    pages = {
        who: (folder / "marks/door_camera" / rows[who]["feedback"]).read_text("utf-8") for who in ["c3", "d4"]
    }
    assert "not what the data for your ID give" in pages["c3"] and "damaged" in pages["d4"]
    assert "lsq_linear" not in pages["c3"] and "expect_typed" not in pages["c3"]


# A line in the second of three answers, then the marks out of 1 + 2 + 4, and the note.
UNRULY = {
    "warns": ("import sys; print('Careful', file=sys.stderr)", "7", ""),
    "wrong": ("return 0", "5", ""),
    "asks": ("input()", "5", ""),
    "endless": ("while True: pass", "5", "ran out of time"),
    "prints": ("while True: print('again ' * 200)", "5", "printed too much"),
    "dies": ("import os; os._exit(1)", "1", "kernel died"),
    "deaf": (
        "import signal, time; signal.signal(2, signal.SIG_IGN); time.sleep(999)",
        "1",
        "could not be interrupted",
    ),
}


def test_no_notebook_stops_the_rest(tmp_path, small):
    for student, (line, _, _) in UNRULY.items():
        send(tmp_path / f"sent/{student}.ipynb", starting_with(small_assignment(), "triple", line))
    assess("mark", "small", tmp_path / "sent", "--folder", small.root, "--seconds", 8)
    rows = spreadsheet(small.root, "small")
    for student, (_, marks, note) in UNRULY.items():
        assert rows[student]["automatic"] == marks and note in rows[student]["notes"], rows[student]
    page = (small.root / "marks/small/feedback/wrong.html").read_text("utf-8")
    assert "This score is provisional" in page
    assert "Try again." in page and "3702" not in page
    assert (small.root / "marks/small/feedback/prints.html").stat().st_size < 1e6


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [("MOST_MEMORY", 2.5e8, "GB of memory"), ("CELLS_OF_TIME", 0.1, "it ran for over")],
)
def test_the_whole_notebook_has_limits(monkeypatch, limit, value, reason):
    monkeypatch.setattr(running, limit, value)
    notebook = starting_with(
        small_assignment(), "triple", "import time; held = b'x' * 300_000_000; time.sleep(20)"
    )
    running.ExecuteWithinLimits().preprocess(notebook, {"nbgrader": {"student": "ann"}})
    (met,) = running.limits_met(notebook)
    assert reason in met


def test_marking_again_keeps_what_the_lecturer_typed(tmp_path, small):
    sheet, sent = small.root / "marks/small/marks.csv", tmp_path / "sent"

    def mark():
        assess("mark", "small", sent, "--folder", small.root)
        return spreadsheet(small.root, "small")

    send(sent / "ann.ipynb", starting_with(small_assignment(), "triple", "return 0"))
    send(sent / "bob.ipynb", small_assignment())
    send(sent / "cy.ipynb", small_assignment())
    mark()
    with small.gradebook() as gradebook:  # as the formgrader does
        for student in ("ann", "bob", "cy"):
            gradebook.find_grade("why", "small", "small", student).manual_score = 7.5
        gradebook.find_comment("why", "small", "small", "ann").manual_comment = "Well argued."
        gradebook.db.commit()
    sheet.write_bytes(sheet.read_bytes() + b"a note of my own")

    # Ann sends a better file, Bob's is taken away, Cy's is damaged, and the lecturer changes a test's points.
    send(sent / "ann.ipynb", small_assignment())
    (sent / "bob.ipynb").unlink()
    send(sent / "cy.ipynb", "{")
    source = small_assignment()
    cell(source, "test-double").metadata.nbgrader.points = 11
    send(small.notebook("source"), source)
    rows = mark()
    assert [(row["written"], row["total"], row["out_of"]) for row in rows.values()] == [
        ("7.5", "24.5", "27")
    ] * 3
    assert "for an earlier file" in rows["ann"]["notes"] and "earlier mark stands" in rows["cy"]["notes"]
    assert rows["bob"]["notes"] == ""
    page = (sheet.parent / "feedback/ann.html").read_text("utf-8")
    assert "Well argued." in page and ">test-double</a>" in page and "provisional" not in page
    assert (sheet.parent / "marks-edited-1.csv").read_bytes().endswith(b"a note of my own")

    ran = small.notebook("autograded", "ann").stat().st_mtime_ns
    assert mark() == rows
    assert small.notebook("autograded", "ann").stat().st_mtime_ns == ran


def test_a_class_folder_of_version_1_keeps_its_marks(tmp_path):
    folder = shutil.copytree(ROOT / "tests/samples/class-version-1", tmp_path / "class")
    with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
        gradebook.executescript((folder / "gradebook.sql").read_text("utf-8"))
    send(tmp_path / "sent/c3.ipynb", small_assignment())
    done = assess("mark", "small", tmp_path / "sent", "--folder", folder)
    assert done.stderr == ""
    rows = spreadsheet(folder, "small").values()
    assert [(row["name"], row["automatic"], row["written"], row["notes"]) for row in rows] == [
        ("Ann", "5", "7.5", ""),
        ("Bo", "", "", "it is damaged, or is not a notebook"),
        ("Cy", "7", "", ""),
    ]
    assert "Well argued." in (folder / "marks/small/feedback/007.html").read_text("utf-8")


def test_a_mark_typed_in_the_formgrader_reaches_the_spreadsheet(tmp_path, small, browser):
    send(tmp_path / "sent/=a b.ipynb", small_assignment())
    assess("mark", "small", tmp_path / "sent", "--folder", small.root)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    command = [sys.executable, ROOT / "tools/assess.py", "formgrader", "--folder", small.root, "--no-browser"]
    command += ["--allow-root", "--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    homes = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    with subprocess.Popen(command, env=os.environ | homes, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(line.split()[-1] for line in server.stderr if f"http://127.0.0.1:{port}/" in line)
            page = Tab(browser, f"http://127.0.0.1:{port}").page
            page.goto(f"{address.partition('?')[0]}?token={token}")
            page.click("td a:has-text('small')")
            page.wait_for_url("**/small")
            page.click("td a:has-text('small')")
            page.click("td a:has-text('Submission #1')")
            page.fill("#why.needs_manual_grade", "6.5")
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.keyboard.press("Tab")
        finally:
            server.terminate()
            server.communicate()
    assess("mark", "small", tmp_path / "sent", "--folder", small.root)
    row = spreadsheet(small.root, "small")["'=a b"]
    assert (row["status"], row["total"]) == ("marked", "13.5")


def test_nobody_is_marked_if_the_model_fails(tmp_path, small):
    send(tmp_path / "sent/ann.ipynb", small_assignment())
    send(small.notebook("source"), edited(small_assignment(), "triple", "3 * x", "x"))
    done = assess("mark", "small", tmp_path / "sent", "--folder", small.root, check=False)
    assert done.returncode == 1 and "The model answer fails test-triple" in done.stderr
    assert not (small.root / "marks").exists()
