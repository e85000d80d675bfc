"""An assignment in an nbgrader course folder: release it, run one submission, and write the feedback."""

import logging
import os
import shutil
import sysconfig
import warnings
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import nbformat
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.converters.base import BaseConverter
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, LimitOutput, SaveAutoGrades
from nbgrader.utils import has_failed, is_grade
from traitlets.config import Config

from marking.running import ExecuteWithinLimits, limits_met

TOOLS = Path(__file__).parents[1]
ASSIGNMENTS = TOOLS.parent / "notebooks" / "assessment" / "assignments"
SECONDS = 30

# The formgrader reads this file, so that its buttons behave as the commands do.
_CONFIG_FILE = """# Written afresh by each command.
import sys

sys.path.append({tools!r})
from marking.course import settings

c.merge(settings({root!r}))
"""


def settings(root: str, seconds: int = SECONDS) -> Config:
    config = Config()
    config.CourseDirectory.root = root
    config.CourseDirectory.db_url = f"sqlite:///{Path(root, 'gradebook.db')}?timeout=60"  # workers share it
    config.Autograde.autograde_preprocessors = [
        ExecuteWithinLimits,
        LimitOutput,
        SaveAutoGrades,
        CheckCellMetadata,
    ]
    config.Exchange.root = root  # unused, but the formgrader complains unless it can write there
    config.KernelManager.transport_encryption = "auto"
    config.Execute.timeout = seconds
    config.LimitOutput.max_lines = 100
    config.GenerateFeedback.preprocessors = [ClearHiddenTests, *GenerateFeedback.preprocessors.default()]
    return config


@dataclass(frozen=True)
class Assignment:
    root: Path
    name: str
    seconds: int = SECONDS

    def notebook(self, stage: str, key: str = "") -> Path:
        """Where nbgrader keeps the notebook at a stage such as "source", or a student's at "submitted"."""
        return self.root / stage / key / self.name / f"{self.name}.ipynb"

    def gradebook(self) -> Gradebook:
        return Gradebook(settings(str(self.root)).CourseDirectory.db_url)

    def generate(self) -> None:
        """Make the students' version from the class's source, which starts as a copy of the course's."""
        source = self.notebook("source")
        if not source.exists():
            if not (ASSIGNMENTS / source.name).exists():
                names = ", ".join(sorted(path.stem for path in ASSIGNMENTS.glob("*.ipynb")))
                raise ValueError(f"There is no assignment called {self.name!r}. The course has {names}.")
            source.parent.mkdir(parents=True, exist_ok=True)
            for name in ("coursework.py", source.name):
                shutil.copy(ASSIGNMENTS / name, source.parent)
        config_file = _CONFIG_FILE.format(tools=str(TOOLS), root=str(self.root))
        (self.root / "nbgrader_config.py").write_text(config_file, "utf-8")
        # nbgrader runs alembic to make a gradebook, and this environment need not have been activated.
        with mock.patch.dict(
            os.environ, PATH=os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
        ):
            self.gradebook().close()
        if not self._convert(GenerateAssignment):
            raise ValueError(
                f"nbgrader cannot use {source}. The reason is at the end of {self.root / 'nbgrader.log'}."
            )

    def check_model(self) -> None:
        """Run the model answer. This fills the cache of faces, and stops a broken set-up from failing a class."""
        source = self.notebook("source")
        resources = {"metadata": {"path": str(source.parent)}, "nbgrader": {"student": "model"}}
        runner = ExecuteWithinLimits(config=settings(str(self.root), seconds=1800))
        notebook, _ = runner.preprocess(nbformat.read(source, 4), resources)
        for cell in notebook.cells:
            if is_grade(cell) and has_failed(cell):
                test = cell.metadata.nbgrader.grade_id
                raise ValueError(f"The model answer fails {test} on this machine. Run {source} to see why.")

    def autograde(self, key: str) -> list[str] | None:
        """Run and score one submission. The result is the limits that it met, or None if nbgrader failed."""
        if not self._convert(Autograde, key):
            return None
        return limits_met(nbformat.read(self.notebook("autograded", key), 4))

    def write_feedback(self) -> None:
        self._convert(GenerateFeedback)

    def _convert(self, step: type[BaseConverter], key: str = "*") -> bool:
        config = settings(str(self.root), self.seconds)
        log = logging.Logger("nbgrader", logging.WARNING)
        log.addHandler(handler := logging.FileHandler(self.root / "nbgrader.log", encoding="utf-8"))
        folder = CourseDirectory(
            config=config, assignment_id=self.name, notebook_id=self.name, student_id=key, log=log
        )
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings(
                    "ignore", "Object of type .* not in session"
                )  # harmless, from nbgrader
                step(folder, config=config, log=log, force=True).start()
        except NbGraderException:
            return False
        finally:
            handler.close()
        return True
