"""The benchmark's section on the commands whose input is the course itself, each with its start-up."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lessons import ROOT

COURSE = ["-c", "from course_lib.teaching.launcher import main; main()"]


def commands():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        jobs = {
            "--copy-only": [*COURSE, "--copy-only", folder / "lessons"],
            "--update": [*COURSE, "--update", folder / "lessons"],
            "--handout": [*COURSE, "--handout", folder / "handout"],
            "release": ["tools/assess.py", "release", "audit", "--folder", folder / "class"],
            "pdf": ["tools/print_course.py", folder / "pdf"],
            "site": ["-m", "sphinx", "-q", "-W", "-c", "docs", ".", folder / "site"],
        }
        for name, arguments in jobs.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
            print(f"{name}: {time.perf_counter() - start:.1f} s", flush=True)
