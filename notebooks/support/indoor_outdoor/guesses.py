"""Three explanations of lesson 11's results, each with an experiment that could refute it."""

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib import Study, inside_mask, load_study, paired_test, studio_outdoor
from course_lib.experiments import TRAINING_SETS, fit_within, nearest
from support.indoor_outdoor.groups import set_like
from support.indoor_outdoor.tables import COLUMNS, usable_conditions

TRAINING_PEOPLE = (4, 8, 15, 21, 28)
N_GALLERIES = 4


def without_occluders(settings: Study) -> pd.DataFrame:
    """Per cent right on the studio's probes, before and after the occluders are taken away.

    Only the settings of the given study are used. The training pictures keep their shadows in both runs.
    """
    studio = load_study("studio-outdoor")
    shaded, clear = (
        set_like(Study(faces, studio.others), settings)
        for faces in (studio.faces, studio_outdoor(occluders=False))
    )
    info, rows = shaded.probes.info, {}
    indoor, outdoor = (info.condition == "indoor").to_numpy(), (info.condition == "outdoor").to_numpy()
    for method in tqdm(("Gabor", "subspace", "Gabor + subspace"), "Occluders", delay=2, leave=False):
        before, after = shaded.right(*COLUMNS[3][method]), clear.right(*COLUMNS[3][method])
        gap = 100 * (before[indoor].mean() - before[outdoor].mean())
        gain = 100 * (after[outdoor].mean() - before[outdoor].mean())
        rows[method] = {
            "indoor": 100 * before[indoor].mean(),
            "outdoor": 100 * before[outdoor].mean(),
            "no occluders": 100 * after[outdoor].mean(),
            "gap": gap,
            "gain": gain,
            "p": _p_text(paired_test(after, before, shaded.probes.labels)),
            "the guess": "no gap to explain" if gap <= 0 else _fate(gain >= gap / 2),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def gain_by_exposure(study: Study) -> pd.DataFrame:
    """What each normalisation gains outdoors, in points, on the better and the worse exposed half."""
    faces = study.faces
    brightness = pd.Series(inside_mask(faces.images).mean(axis=1), faces.labels)
    is_reference = faces.info.reference.to_numpy()
    ratio = brightness[~is_reference].to_numpy() / brightness[is_reference][study.probes.labels].to_numpy()
    mismatch = np.abs(np.log(ratio))  # Half as bright and twice as bright count alike.
    outdoor = (study.probes.info.condition == "outdoor").to_numpy()
    is_matched = mismatch <= np.median(mismatch[outdoor])
    rows = {}
    for feature in ("unit norm", "equalised"):
        gains = 100.0 * study.right(feature) - 100.0 * study.right("pixels")
        matched, mismatched = gains[outdoor & is_matched].mean(), gains[outdoor & ~is_matched].mean()
        rows[feature] = {
            "matched half": matched,
            "mismatched half": mismatched,
            "the guess": "no gain to explain"
            if matched + mismatched <= 0
            else _fate(matched < mismatched / 2),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def by_training_people(study: Study) -> pd.DataFrame:
    """Per cent right with jets, with a row for each number of training people.

    All the study's people are dealt into four galleries, and each is scored after training on the others.
    """
    X, groups = study.features("Gabor"), (study.faces, study.others)
    labels = np.concatenate([group.labels for group in groups])
    is_reference = np.concatenate([group.info.reference for group in groups])
    conditions = np.concatenate([usable_conditions(group, study.n_images) for group in groups])
    everyone = study.faces.people + study.others.people
    available = len(everyone) - len(everyone[::N_GALLERIES])
    sizes = sorted({min(people, available) for people in TRAINING_PEOPLE})
    right = {
        name: np.zeros((len(sizes), len(X)), bool)
        for name in ("jets alone", "training centres", "gallery centres")
    }
    for start in tqdm(range(N_GALLERIES), "Galleries", delay=2, leave=False):
        known = everyone[start::N_GALLERIES]
        rest = [person for person in everyone if person not in known]
        references, probes = np.isin(labels, known) & is_reference, np.isin(labels, known) & ~is_reference
        for row, people in enumerate(sizes):
            training = np.isin(labels, rest[:people]) & np.isin(conditions, TRAINING_SETS["uncontrolled"])
            described = {"jets alone": (X[probes], X[references])}
            for name, gallery in {"training centres": None, "gallery centres": X[references]}.items():
                model = fit_within(study.dimensions, X[training], labels[training], gallery)
                described[name] = model.transform(X[probes]), model.transform(X[references])
            for name, (P, G) in described.items():
                right[name][row, probes] = labels[references][nearest(P, G)] == labels[probes]
    percents = {name: 100 * results[:, ~is_reference].mean(axis=1) for name, results in right.items()}
    return pd.DataFrame(percents, index=pd.Index(sizes, name="training people"))


def people_verdict(curve: pd.DataFrame) -> str:
    """The fate of the third guess, given the table of `by_training_people`."""
    margin = curve["training centres"] - curve["jets alone"]
    most = curve.index[-1]
    fate = _fate(margin[most] > max(margin[15], 0))
    margins = f"{margin[15]:+.1f} points with 15 people and {margin[most]:+.1f} with {most}"
    return f"With training centres, the margin over jets alone is {margins}, so the guess {fate}."


def _fate(survives: bool) -> str:
    return "survives" if survives else "is refuted"


def _p_text(p: float) -> str:
    return "below 0.001" if p < 0.001 else f"{p:.3f}"
