"""Copies of the lessons: the learner's own, and a hand-out with no answers in it."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path

HANDOUT_MARK = "HANDOUT.txt"
_RECORD = ".copied.json"  # the checksum of each file as it was copied, to tell whether it has changed


def lessons_folder() -> Path:
    """The originals: inside the package when it came from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons and update untouched ones. Returns the changed ones that have a newer original."""
    if (folder / HANDOUT_MARK).exists():
        return []
    originals, record, held_back = lessons_folder(), {}, []
    with suppress(OSError, ValueError, TypeError):  # with no record, every file counts as changed
        record = dict(json.loads((folder / _RECORD).read_bytes()))
    for original in [*sorted(originals.glob("*.ipynb")), *sorted(originals.glob("solutions/*.py"))]:
        name = original.relative_to(originals).as_posix()
        copy, new = folder / name, _checksum(original)
        present = _checksum(copy) if copy.exists() else None
        if present not in (None, new, record.get(name)):
            if record.get(name) != new:
                held_back.append(name)
            continue
        if present != new:
            _write(copy, original.read_bytes())
        record[name] = new
    _write(folder / _RECORD, json.dumps(record, indent=1).encode())
    return held_back


def write_handout(folder: Path) -> None:
    """The lessons without solutions or folded answers. They come from the originals, never from anyone's work."""
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError("it is not empty; name a new folder for the hand-out")
    for original in lessons_folder().glob("*.ipynb"):
        notebook = json.loads(original.read_bytes())
        for cell in notebook["cells"]:
            source = re.sub(r"<details>.*?</details>\n*", "", "".join(cell["source"]), flags=re.S)
            cell["source"] = re.sub(
                r" or `solution\(\w+\)`| `solution\(\w+\)` shows a worked answer\.", "", source
            )
        _write(folder / original.name, json.dumps(notebook, indent=1).encode())
    _write(folder / HANDOUT_MARK, b"This copy has no solutions. Open it with: faces-course <this folder>\n")


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all: half a notebook would be taken for the learner's work, and kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
