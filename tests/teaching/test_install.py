import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from lessons import ROOT
from packaging.specifiers import SpecifierSet
from packaging.version import Version


def test_environment_yml_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    python, *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["photos"]]
    listed = [name.replace("matplotlib-base", "matplotlib") for name in conda + pip["pip"]]
    assert sorted(listed) == sorted([*wanted, "pip", "."])
    assert Version(python.removeprefix("python=")) in SpecifierSet(project["requires-python"])


@pytest.mark.slow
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
    for pattern in ("*.ipynb", "support/*/*.py"):
        copied, originals = (
            {p.relative_to(d) for p in d.glob(pattern)} for d in (tmp_path / "my-lessons", ROOT / "notebooks")
        )
        assert copied == originals


@pytest.mark.skipif(os.name == "nt", reason="a Windows environment holds a copy of Python, not a link")
def test_start_makes_its_environment_again_only_when_its_python_has_gone(tmp_path, monkeypatch):
    shutil.copy(ROOT / "start.py", tmp_path)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    install, python = runpy.run_path(tmp_path / "start.py")["install"], tmp_path / ".venv/bin/python"

    def create(*_, **__):
        """In place of an environment, a program that succeeds."""
        python.parent.mkdir(parents=True)
        python.symlink_to(shutil.which("true"))

    monkeypatch.setattr("venv.create", create)
    install("photos")
    install("photos")  # would fail if it made the environment again
    (tmp_path / "pyproject.toml").write_text("# new requirements")
    install("photos")
    python.unlink()
    python.symlink_to(tmp_path / "removed")
    install("photos")
    assert python.exists()
