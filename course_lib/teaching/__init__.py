"""What the lessons show and check: figures, explorers and exercises."""

from course_lib.teaching.exercises import check, hint, solution
from course_lib.teaching.figures import show_curves, show_faces
from course_lib.teaching.lesson_data import lesson_album, lesson_faces, lesson_study
from course_lib.teaching.page import show_table

__all__ = [
    "check",
    "hint",
    "lesson_album",
    "lesson_faces",
    "lesson_study",
    "show_curves",
    "show_faces",
    "show_table",
    "solution",
]
