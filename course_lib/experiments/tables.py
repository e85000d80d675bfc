"""The papers' tables with our results beside them, for the lessons and for docs/results.md."""

from collections.abc import Mapping

import pandas as pd

from course_lib.experiments.chang import TangentResult
from course_lib.experiments.published import CHANG_TABLE_2


def chang_table_2(results: Mapping[str, TangentResult]) -> pd.DataFrame:
    """Recognition rates (%) and errors at the thesis's four values of k."""
    rows = {"thesis": [f"{rate:.2f} ({round(6.4 * (100 - rate))})" for rate in CHANG_TABLE_2.values()]}
    for name, result in results.items():
        errors = [len(result.misses(k)) for k in CHANG_TABLE_2]
        rows[name] = [f"{100 - 100 * count / len(result.labels):.2f} ({count})" for count in errors]
    return pd.DataFrame.from_dict(rows, orient="index", columns=[f"k = {k}" for k in CHANG_TABLE_2])
