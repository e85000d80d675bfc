import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml

from course_lib.teaching import copies, solution
from course_lib.teaching.launcher import main

ROOT = Path(__file__).parents[1]


def test_environment_yml_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["photos"]]
    listed = [name.replace("matplotlib-base", "matplotlib") for name in conda + pip["pip"]]
    assert sorted(listed) == sorted([*wanted, "python" + project["requires-python"], "pip", "."])


def test_a_wheel_carries_the_lessons_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = (
        "import course_lib as c; from course_lib.teaching.launcher import main; main(['--copy-only'])\n"
        "f = c.load_faces('studio-lighting', 2); print(c.__file__, len(c.tangent_leave_one_out(f.images, f.labels).errors))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True
    )
    assert printed.split()[-2:] == [str(tmp_path / "site/course_lib/__init__.py"), "63"]
    for pattern in ("*.ipynb", "solutions/*.py"):
        copied, originals = (
            {p.name for p in d.glob(pattern)} for d in (tmp_path / "my-lessons", ROOT / "notebooks")
        )
        assert copied == originals


def test_copying_updates_untouched_lessons_and_keeps_changed_ones(tmp_path, monkeypatch):
    originals, mine = tmp_path / "originals", tmp_path / "mine"
    originals.mkdir()
    monkeypatch.setattr(copies, "lessons_folder", lambda: originals)

    def release(text):
        for name in "abc":
            (originals / f"{name}.ipynb").write_text(text)
        return copies.copy_lessons(mine)

    release("first")
    (mine / "a.ipynb").write_text("my work")
    (mine / "c.ipynb").unlink()
    assert release("first") == []
    assert release("second") == ["a.ipynb"]
    assert [(mine / f"{name}.ipynb").read_text() for name in "abc"] == ["my work", "second", "second"]
    shutil.copy(mine / "a.ipynb", mine / ".copied.json")
    assert len(release("third")) == 3
    assert (mine / "a.ipynb").read_text() == "my work"


def test_a_handout_has_no_solutions_and_stays_that_way(tmp_path, monkeypatch):
    main([str(tmp_path), "--handout"])
    main([str(tmp_path), "--copy-only"])
    assert {path.suffix for path in tmp_path.rglob("*")} == {".ipynb", ".txt"}
    for path in tmp_path.glob("*.ipynb"):
        nbformat.validate(nbformat.read(path, as_version=4))
        assert "<details>" not in path.read_text("utf-8")
        assert "solution(" not in path.read_text("utf-8")
    monkeypatch.chdir(tmp_path)

    def flatten(images): ...

    assert "no solutions" in solution(flatten).text
    with pytest.raises(SystemExit):
        main([str(tmp_path), "--handout"])
