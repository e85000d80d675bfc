"""The `faces-course` command: copy the lessons to the learner's folder, and open them."""

import argparse
import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

_RECORD = ".copied.json"  # the checksum of each file as it was copied, to tell whether it has changed


def lessons_folder() -> Path:
    """The originals: inside the package when it came from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def copy_lessons(folder: Path) -> list[str]:
    """Add missing lessons and update untouched ones. Returns the changed ones that have a newer original."""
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


def _checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all: half a notebook would be taken for the learner's work, and kept."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="faces-course",
        description="Copy the lessons to a folder of yours and open them. Your changes are never overwritten.",
        epilog="Other options go to JupyterLab, written with an equals sign: --port=8890.",
    )
    parser.add_argument("folder", nargs="?", default="my-lessons", type=Path, help="default: my-lessons")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, for_jupyter = parser.parse_known_args(arguments)
    folder = options.folder.expanduser().resolve()
    try:
        for name in copy_lessons(folder):
            print(f"Kept your {name}. To get the course's version as well, rename yours and run this again.")
    except OSError as error:
        parser.exit(1, f"Cannot copy the lessons to {folder}: {error}\n")
    print(f"Your lessons are in {folder}")
    if not options.copy_only:
        _open_jupyterlab(folder, for_jupyter)


def _open_jupyterlab(folder: Path, extra: list[str]) -> None:
    # Otherwise a "python3" kernel that the user once installed elsewhere wins over this environment's.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
            # Nothing touches the network until the learner asks.
            f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
            "--LabApp.extension_manager=readonly",
            *extra,
        ]
    )
