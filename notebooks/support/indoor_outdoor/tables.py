"""Wang and Tang's three tables and four conclusions, as numbers and then as text."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib import FaceSet, Study, UnifiedSubspace, load_faces
from course_lib.experiments import CONDITIONS, TRAINING_SETS, format_scores, nearest, scores_of
from support.indoor_outdoor.groups import has_conditions, kinds_of

# Wang and Tang: recognition rates (%) on the controlled, indoor and outdoor probes.
WANG_TANG_TABLES = {
    1: {
        "Euclid": (39.13, 32.59, 32.18),
        "controlled": (93.48, 66.67, 62.64),
        "indoor": (97.83, 82.96, 72.99),
        "outdoor": (91.30, 82.96, 74.71),
        "uncontrolled": (97.83, 82.96, 79.31),
        "all": (97.83, 80.00, 76.44),
    },
    2: {
        "none": (97.83, 82.96, 79.31),
        "unit norm": (97.83, 89.63, 78.74),
        "equalised": (76.09, 91.11, 78.74),
    },
    3: {
        "Euclid": (39.13, 32.59, 32.18),
        "Gabor": (100, 91.85, 71.26),
        "subspace": (97.83, 89.63, 79.31),
        "Gabor + subspace": (100, 94.07, 86.21),
    },
}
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


def printed_table(number: int) -> pd.DataFrame:
    """Table 1, 2 or 3 as the paper prints it, with a row for each condition."""
    return pd.DataFrame(WANG_TANG_TABLES[number], index=CONDITIONS)


def _right(number: int, study: Study) -> pd.DataFrame:
    """Whether each probe is right, under each column of a table."""
    return pd.DataFrame({column: study.right(*how) for column, how in COLUMNS[number].items()})


def wang_tang_scores(number: int, study: Study) -> pd.DataFrame:
    """Table 1, 2 or 3 of a study: a row for each condition, and (per cent, low, high) under each column."""
    right, probes = _right(number, study), study.probes
    groups = {condition: (probes.info.condition == condition).to_numpy() for condition in kinds_of(study)}
    return pd.DataFrame(
        {name: scores_of(right[rows], probes.labels[rows]).stack() for name, rows in groups.items()}
    ).T


def caltech_scores(halves: list[Study]) -> pd.DataFrame:
    """Caltech's one row of Table 3, under each protocol, with the two half-galleries pooled."""
    labels, rows = np.concatenate([half.probes.labels for half in halves]), {}
    for protocol, centres in product(("paper", "disjoint"), ("training", "gallery")):
        right = pd.concat([_right(3, half.under(protocol, centres)) for half in halves])
        rows[protocol, f"{centres} centres"] = scores_of(right, labels).stack()
    return pd.DataFrame(rows).T


def conclusions(studies: Mapping[str, Study]) -> pd.DataFrame:
    """The margin in points of each part of the paper's conclusions, where it is least. Above 0, the part holds."""
    margins = {"the paper": margins_of(*map(printed_table, COLUMNS))}
    for number in COLUMNS:
        score_columns(number, studies)
    for name, study in studies.items():
        tables = (
            100 * _right(number, study).groupby(study.probes.info.condition).mean() for number in COLUMNS
        )
        margins[name] = margins_of(*tables)
    return pd.DataFrame(margins).round(6)


def margins_of(one: pd.DataFrame, two: pd.DataFrame, three: pd.DataFrame) -> dict[str, float]:
    """The margin of each part of the conclusions, given the per cents of Tables 1, 2 and 3."""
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


def score_columns(number: int, studies: Mapping[str, Study]) -> None:
    """A study remembers its results, so scoring a column at a time shows progress and costs nothing more."""
    columns = list(product(studies.values(), COLUMNS[number].values()))
    for study, how in tqdm(columns, f"Table {number}", delay=2, leave=False):
        study.right(*how)


def wang_tang_table(number: int, studies: Mapping[str, Study], paper: bool = True) -> pd.DataFrame:
    """Table 1, 2 or 3: recognition rates (%) for each kind of probe, the paper's and then each study's."""
    if number not in COLUMNS:
        raise ValueError(f"number must be 1, 2 or 3, not {number!r}.")
    blocks = {"the paper": printed_table(number).map("{:.2f}".format)} if paper else {}
    score_columns(number, studies)
    for name, study in studies.items():
        blocks[name] = format_scores(wang_tang_scores(number, study))
    return pd.concat(blocks)


def caltech_table(halves: list[Study]) -> pd.DataFrame:
    """Caltech's one row of Table 3, under each protocol."""
    return format_scores(caltech_scores(halves))


def conclusions_table(studies: Mapping[str, Study]) -> pd.DataFrame:
    """Whether each part of the paper's four conclusions holds, and by how many points at its weakest."""
    return conclusions(studies).map(verdict)


def verdict(margin: float) -> str:
    """A margin in points as text, such as "yes (+8)"."""
    words = {1: "yes", 0: "tie", -1: "no"}
    return f"{words[np.sign(margin)]} ({margin:+.0f})"


def every_combination(study: Study) -> pd.DataFrame:
    """Whether each probe is right, with a column for each feature and training set."""
    features = {
        "pixels": "pixels",
        "pixels, unit norm": "unit norm",
        "pixels, equalised": "equalised",
        "Gabor jets": "Gabor",
    }
    usable = list(TRAINING_SETS) if has_conditions(study) else ["uncontrolled"]
    trainings = {"no subspace": None} | {name: name for name in usable}
    combinations = tqdm(list(product(features, trainings)), "Combinations", delay=2, leave=False)
    return pd.DataFrame({(f, t): study.right(features[f], trainings[t]) for f, t in combinations})


def both_protocols(study: Study) -> dict[str, Study]:
    """The study with its present settings under each protocol, by the names that the tables use."""
    protocols = {"ours, paper's protocol": "paper", "ours, disjoint": "disjoint"}
    return {name: study.under(each, study.centres, study.n_people) for name, each in protocols.items()}


def settings_of(study: Study) -> str:
    """A sentence for a caption, so that every table says which settings made it."""
    dp, di, dl = study.dimensions
    size = f"up to {study.n_people} training people, " if study.n_people else ""
    cap = f"up to {study.n_images} pictures of each kind a person, " if study.n_images else ""
    return f"Settings: dimensions ({dp}, {di}, {dl}), {size}{cap}{study.centres} centres."


def usable_conditions(faces: FaceSet, n_images: int | None) -> np.ndarray:
    """Each image's condition; or "spare", once its person has `n_images` earlier ones in that condition."""
    earlier = faces.info.groupby([faces.labels, "condition"]).cumcount()
    return np.where(earlier < (n_images or np.inf), faces.info.condition, "spare")


def caltech_studies() -> list[Study]:
    """Each half of Caltech's people as the gallery, with the other half for training."""
    faces = load_faces("caltech")
    halves = faces.of(*faces.people[::2]), faces.of(*faces.people[1::2])
    return [Study(*halves), Study(*halves[::-1])]


def dimension_search() -> pd.Series:
    """Per cent right for each dp, di, dl, on studio people who are in no gallery of the study, best first."""
    everyone = load_faces("studio-outdoor", 69)
    faces, others = everyone.of(*everyone.people[23:46]), everyone.of(*everyone.people[46:])
    study, is_reference, scores = Study(faces, others), faces.info.reference.to_numpy(), {}
    training = (others.info.condition != "controlled").to_numpy()
    for feature in ("pixels", "Gabor"):
        tested, trained = np.split(study.coordinates(feature), [len(faces)])
        largest = UnifiedSubspace(250).fit(trained[training], others.labels[training])
        for dp, share, dl in product((50, 100, 150, 200, 250), (0.5, 0.75, 1), (10, 22)):
            F = largest.resized(dp, int(share * dp), dl).transform(tested)
            named = faces.labels[is_reference][nearest(F[~is_reference], F[is_reference])]
            scores[feature, dp, int(share * dp), dl] = 100 * np.mean(named == study.probes.labels)
    means = pd.Series(scores).groupby(level=[1, 2, 3]).mean().rename_axis(["dp", "di", "dl"])
    return means.sort_values(ascending=False, kind="stable")
