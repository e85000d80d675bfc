"""The papers' tables with our results beside them, for the lessons and for docs/results.md."""

from collections.abc import Mapping

import pandas as pd

from course_lib.experiments.chang import TangentResult
from course_lib.experiments.published import CHANG_TABLE_1, CHANG_TABLE_2


def chang_table_1(results: Mapping[str, TangentResult]) -> pd.DataFrame:
    """Pose: recognition rates (%), with errors in brackets."""
    return _beside(CHANG_TABLE_1, 90, results)


def chang_table_2(results: Mapping[str, TangentResult]) -> pd.DataFrame:
    """Illumination: recognition rates (%), with errors in brackets."""
    return _beside({"thesis": CHANG_TABLE_2}, 640, results)


def _beside(
    printed: dict[str, dict[int, float]], probes: int, results: Mapping[str, TangentResult]
) -> pd.DataFrame:
    rows = {
        name: [f"{rate:.2f} ({round(probes * (1 - rate / 100))})" for rate in rates.values()]
        for name, rates in printed.items()
    }
    for name, result in results.items():
        errors = [len(result.misses(k)) for k in printed["thesis"]]
        rows[name] = [f"{100 - 100 * count / len(result.labels):.2f} ({count})" for count in errors]
    return pd.DataFrame.from_dict(rows, orient="index", columns=[f"k = {k}" for k in printed["thesis"]])
