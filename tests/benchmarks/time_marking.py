"""Time the marking of a class, named as three platforms name their files, with the awkward cases among them."""

import tempfile
import time
from pathlib import Path

import nbformat
from submitting import assess, blank, model, send, small_assignment, spreadsheet, starting_with

FILE_NAMES = [
    "Ann Lee{n}_5{n}_assignsubmission_file_/{file}",
    "lee{n}ann_4{n}_99{n}_{file}",
    "Assignment 1_00{n}_attempt_2027-01-04-10-00-00_{file}",
]
LINES = {
    "partly right": "return 0",
    "never-ending": "while True: pass",
    "printing without limit": "while True: print('again')",
    "killing its kernel": "import os; os._exit(1)",
}
KINDS = ["blank", "renamed", "corrupt", "sent twice", *LINES]


def submit(folder: Path, name: str, n: int, kind: str) -> None:
    notebook = blank(model(name)) if kind == "blank" else model(name)
    if kind in LINES:
        answers = [cell for cell in notebook.cells if "    ### BEGIN SOLUTION" in cell.source]
        starting_with(notebook, answers[0].id, LINES[kind])  # later tasks call this function too
    content = nbformat.writes(notebook)
    files = {"renamed": ["my work.txt"], "sent twice": ["draft.ipynb", "final.ipynb"]}.get(
        kind, [f"{name}.ipynb"]
    )
    for file in files:
        send(
            folder / FILE_NAMES[n % 3].format(n=n, file=file), content[:999] if kind == "corrupt" else content
        )


def marking(students: int = 60, name: str = "door_camera") -> None:
    # The first eight of every thirty are awkward.
    kinds = [KINDS[n % 30] if n % 30 < len(KINDS) else "right" for n in range(students)]
    with tempfile.TemporaryDirectory() as scratch:
        sent, roster, folder = (Path(scratch, part) for part in ("sent", "roster.csv", "class"))
        send(roster, "id,name\n" + "".join(f"00{n},Ann Lee{n}\n" for n in range(students)))
        for n, kind in enumerate(kinds):
            submit(sent, name, n, kind)
        for run in ("marking", "marking again, with nothing changed"):
            start = time.perf_counter()
            assess("mark", name, sent, "--roster", roster, "--folder", folder)
            print(f"{name}, {students} students, {run}: {time.perf_counter() - start:.0f} s")
        rows = spreadsheet(folder, name)
    for n, kind in enumerate(kinds):
        row = rows[f"'00{n}"]
        if kind != "right" or row["automatic"] != "70":
            print(f"{kind:24}{row['automatic']:4}{row['notes']}")
    print(f"Full automatic marks: {sum(row['automatic'] == '70' for row in rows.values())}")


def large_class() -> None:
    """What marking itself costs for 30 students and for 300, on an assignment that runs in no time."""
    for students in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            sent, folder = Path(scratch, "sent"), Path(scratch, "class")
            send(folder / "source/small/small.ipynb", small_assignment())
            for n in range(students):
                send(sent / f"s{n}.ipynb", small_assignment())
            start = time.perf_counter()
            assess("mark", "small", sent, "--folder", folder)
            seconds = time.perf_counter() - start
            assert [row["automatic"] for row in spreadsheet(folder, "small").values()] == ["7"] * students
        print(f"A small assignment, {students} students: {seconds:.0f} s", flush=True)
