"""Set the course up in .venv if need be, then open it or test it.

python3 start.py [folder]        open the lessons in JupyterLab
python3 start.py --slides 07     present a lesson (--help lists the other options)
python3 start.py test [options]  run the tests; the options go to pytest
python3 start.py site            build the static site in site/
python3 start.py pdf [folder]    print the book and the slides
python3 start.py results [name]  measure the scores of docs/results.md again
python3 start.py benchmark [section]  measure its speeds
python3 start.py look 07 FOLDER  write a picture of each slide, and list its faults
python3 start.py release NAME    write an assignment for students
python3 start.py mark NAME FOLDER  mark their submissions
python3 start.py formgrader      mark the written answers in a browser
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
DEVELOPMENT = "assessment,pdf,photos,site,test"
TOOLS = {
    "results": "tools/results.py",
    "benchmark": "tests/benchmarks/run.py",
    "look": "tools/look_at_slides.py",
}


def runs() -> bool:
    """Whether the environment's Python still starts, and still finds what was installed for it."""
    try:
        return subprocess.call([PYTHON, "-c", "import pip, subprocess"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def install(extras: str) -> None:
    """Only when the requirements have changed, so that later starts are quick and need no network."""
    stamp = ENVIRONMENT / f"installed-{extras}"
    wanted = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if not runs():  # an upgrade may have removed the Python that the environment was made from
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This needs the network, once, and takes a few minutes.", flush=True)
    # A working environment may belong to another Python, and making it again would spoil it.
    if not ENVIRONMENT.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"], cwd=ROOT):
        sys.exit("The install failed: see pip's message above. Check the network, and run this again.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(DEVELOPMENT)
        # Two workers with a core each. A notebook's cells must stay together, so whole files are shared out.
        command = [PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments[1:]]
        return subprocess.call(command, cwd=ROOT, env={"OMP_NUM_THREADS": "1", **os.environ})
    if arguments and arguments[0] in TOOLS:
        install(DEVELOPMENT)
        shared = os.pathsep.join(str(ROOT / folder) for folder in ("notebooks", "tools", "tests/helpers"))
        command = [PYTHON, str(ROOT / TOOLS[arguments[0]]), *arguments[1:]]
        return subprocess.call(command, env={**os.environ, "PYTHONPATH": shared})
    if arguments == ["site"]:
        install("photos,site")
        status = subprocess.call([PYTHON, "-m", "sphinx", "-q", "-W", "-c", "docs", ".", "site"], cwd=ROOT)
        print("The site did not build." if status else f"Open {ROOT / 'site' / 'docs' / 'index.html'}")
        return status
    if arguments[:1] == ["pdf"]:
        install("pdf,photos")
        return subprocess.call([PYTHON, str(ROOT / "tools" / "print_course.py"), *arguments[1:]])
    if arguments[:1] in (["release"], ["mark"], ["formgrader"]):
        install("assessment,photos")
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to answer
        return subprocess.call([PYTHON, str(ROOT / "tools" / "assess.py"), *arguments])
    install("photos")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is JupyterLab's to answer
    return subprocess.call([str(PROGRAMS / "faces-course"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
