"""The papers' tables with our results beside them, for the lessons and for docs/results.md."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.experiments.chang import TangentResult
from course_lib.experiments.published import CHANG_TABLE_1, CHANG_TABLE_2, WANG_TANG_TABLES
from course_lib.experiments.uncertainty import rate
from course_lib.experiments.wang_tang import TRAINING_SETS, Study


def chang_table_1(results: Mapping[str, TangentResult]) -> pd.DataFrame:
    """Pose: recognition rates (%), ours with their intervals."""
    return _beside(CHANG_TABLE_1, results)


def chang_table_2(results: Mapping[str, TangentResult]) -> pd.DataFrame:
    """Illumination: recognition rates (%), ours with their intervals."""
    return _beside({"thesis": CHANG_TABLE_2}, results)


def _beside(printed: dict[str, dict[int, float]], results: Mapping[str, TangentResult]) -> pd.DataFrame:
    rows = {name: [f"{value:.2f}" for value in rates.values()] for name, rates in printed.items()}
    for name, result in results.items():
        rows[name] = [rate(result.right(k), result.labels, digits=2) for k in printed["thesis"]]
    return pd.DataFrame.from_dict(rows, orient="index", columns=[f"k = {k}" for k in printed["thesis"]])


CONDITIONS = ("controlled", "indoor", "outdoor")
# Each column of Wang and Tang's tables, as the feature and the training set that make it.
COLUMNS: dict[int, dict[str, tuple[str, str | None]]] = {
    1: {"Euclid": ("pixels", None)} | {training: ("pixels", training) for training in TRAINING_SETS},
    2: {
        "none": ("pixels", "uncontrolled"),
        "unit norm": ("unit norm", "uncontrolled"),
        "equalised": ("equalised", "uncontrolled"),
    },
    3: {
        "Euclid": ("pixels", None),
        "Gabor": ("Gabor", None),
        "subspace": ("pixels", "uncontrolled"),
        "Gabor + subspace": ("Gabor", "uncontrolled"),
    },
}


def wang_tang_table(number: int, studies: Mapping[str, Study], paper: bool = True) -> pd.DataFrame:
    """Table 1, 2 or 3: recognition rates (%) for each kind of probe, the paper's and then each study's."""
    if number not in COLUMNS:
        raise ValueError(f"number must be 1, 2 or 3, not {number!r}.")
    printed = pd.DataFrame(WANG_TANG_TABLES[number], index=CONDITIONS).map("{:.2f}".format)
    blocks = {"the paper": printed} if paper else {}
    for name, study in tqdm(studies.items(), f"Table {number}", delay=4):
        groups = [(study.probes.info.condition == condition).to_numpy() for condition in CONDITIONS]
        cells = {
            column: [rate(study.right(*how)[group], study.probes.labels[group]) for group in groups]
            for column, how in COLUMNS[number].items()
        }
        blocks[name] = pd.DataFrame(cells, index=CONDITIONS)
    return pd.concat(blocks)


def caltech_table(halves: list[Study]) -> pd.DataFrame:
    """Caltech's one row of Table 3, under each protocol, with the two half-galleries pooled."""
    labels, rows = np.concatenate([half.probes.labels for half in halves]), {}
    for protocol, centres in product(("paper", "disjoint"), ("training", "gallery")):
        studies = [half.under(protocol, centres) for half in halves]
        rows[protocol, f"{centres} centres"] = {
            column: rate(np.concatenate([study.right(*how) for study in studies]), labels)
            for column, how in COLUMNS[3].items()
        }
    return pd.DataFrame(rows).T


def conclusions(studies: Mapping[str, Study]) -> pd.DataFrame:
    """Whether each part of the paper's four conclusions holds, and by how many points at its weakest."""
    margins = {"the paper": _margins(*(pd.DataFrame(WANG_TANG_TABLES[n], index=CONDITIONS) for n in COLUMNS))}
    for name, study in studies.items():
        rights = (pd.DataFrame({c: study.right(*how) for c, how in COLUMNS[n].items()}) for n in COLUMNS)
        margins[name] = _margins(
            *(100 * right.groupby(study.probes.info.condition).mean() for right in rights)
        )
    return (
        pd.DataFrame(margins)
        .round(6)
        .map(lambda m: f"{'yes' if m > 0 else 'no' if m < 0 else 'tie'} ({m:+.0f})")
    )


def _margins(one: pd.DataFrame, two: pd.DataFrame, three: pd.DataFrame) -> dict[str, float]:
    gain = two[["unit norm", "equalised"]].max(axis=1) - two["none"]
    rivals = three.iloc[:, :3].max(axis=1)
    lead = (three["Gabor + subspace"] - rivals)[(rivals < 100) | (three["Gabor + subspace"] < 100)]
    level = three.mean(axis=1)
    return {
        "1a. The subspace beats Euclid": (three["subspace"] - three["Euclid"]).min(),
        "1b. Gabor beats Euclid": (three["Gabor"] - three["Euclid"]).min(),
        "1c. Outdoor is hardest": level.drop("outdoor").min() - level["outdoor"],
        "2a. Controlled training helps controlled probes": (one["controlled"] - one["Euclid"])["controlled"],
        "2b. Other probes need uncontrolled training": (one["uncontrolled"] - one["controlled"])
        .drop("controlled")
        .min(),
        "3a. Normalising helps indoors": gain["indoor"],
        "3b. It helps less elsewhere": gain["indoor"] - gain.drop("indoor").max(),
        "4. Gabor + subspace is best": min(lead, default=0),  # leaving out ties at 100%
    }
