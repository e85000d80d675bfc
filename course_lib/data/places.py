"""Where the course keeps photographs and rendered faces."""

import os
from pathlib import Path

import pooch


def cache_folder() -> Path:
    """The user's own folder, for what can be made again. COURSE_CACHE names another."""
    return Path(os.environ.get("COURSE_CACHE") or pooch.os_cache("faces-in-subspace")).expanduser()


def data_folder() -> Path:
    """The folder of photographs. COURSE_DATA names another, which may be read-only."""
    return Path(os.environ.get("COURSE_DATA") or cache_folder()).expanduser()
