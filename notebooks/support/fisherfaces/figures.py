"""The figures and explorers of lesson 08c."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from sklearn.metrics import pairwise_distances_argmin
from tqdm.auto import tqdm

from course_lib import BayesianMatcher, Eigenfaces, FaceSet, Fisherfaces, Study, inside_mask
from course_lib.teaching import (
    COLOURS,
    GREEN,
    GREY,
    RED,
    Answer,
    Explorer,
    Shown,
    Storable,
    panels,
    publish,
    show_curves,
    show_faces,
    slider,
    steps,
    styled,
    unmasked,
    whose,
)
from support.fisherfaces import stand_ins

MADE_UP = Storable("made-up points")
MARKERS = "os^D"


def _arrow(axes: Axes, start: Any, end: Any, colour: str) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(end), tuple(start), arrowprops=look)


def _signs(rows: np.ndarray) -> np.ndarray:
    """A direction's sign is arbitrary. Multiplying by this gives every right answer the same pictures."""
    return np.where(rows.max(axis=1) >= -rows.min(axis=1), 1, -1)


def _draw_people(
    axes: Axes, points: np.ndarray, labels: np.ndarray, people: list[str], size: float = 6
) -> None:
    for person, marker, colour in zip(people, MARKERS, COLOURS, strict=False):
        axes.plot(*points[labels == person].T, marker, color=colour, markersize=size, alpha=0.8, label=person)


def _first_two(features: np.ndarray) -> np.ndarray:
    """Two people give only one Fisherface, and a second coordinate of zero then serves to draw it."""
    return np.pad(features, [(0, 0), (0, 1)])[:, :2]


def _percent_right(
    queries: np.ndarray, truth: np.ndarray, references: np.ndarray, names: np.ndarray
) -> float:
    return float(100 * np.mean(names[pairwise_distances_argmin(queries, references)] == truth))


def two_views(study: Study, model: Fisherfaces) -> Shown:
    """Four new people, along the first two eigenfaces and along the first two Fisherfaces."""
    some = study.faces.of(*study.faces.people[:4])
    deviations = inside_mask(some.images) - model.mean_
    figure, grid = panels(1, 1, height=3.9)
    with styled():
        for axes, step, name in zip(grid, (1, 3), ("eigenface", "Fisherface"), strict=True):
            _draw_people(axes, _first_two(deviations @ model.basis(step)[:2].T), some.labels, some.people, 8)
            axes.set(xlabel=f"along {name} 1", ylabel=f"along {name} 2", title=f"two {name}s")
            axes.locator_params(nbins=4)
    caption = f"The same pictures of {len(some.people)} people, a colour for each, along directions learned from others."
    alt = "Two scatter plots, with a colour and a marker for each person: along eigenfaces, and along Fisherfaces."
    return publish(figure, caption, alt, some)


def two_scatters(points: np.ndarray, names: np.ndarray) -> Shown:
    means = points - stand_ins.within_person(points, names)
    mu = points.mean(axis=0)
    parts = {"total scatter": (np.tile(mu, (len(points), 1)), points), "= within people": (means, points)}
    parts["+ between people"] = (np.tile(mu, (len(points), 1)), means)
    figure, grid = panels(1, 1, 1, height=4.3)
    with styled():
        for axes, (title, (starts, ends)) in zip(grid, parts.items(), strict=True):
            for start, end in zip(starts, ends, strict=True):
                _arrow(axes, start, end, GREY)
            _draw_people(axes, points, names, ["Ann", "Bo"], size=9)
            axes.plot(*starts.T, "k+", markersize=14, markeredgewidth=2.5, zorder=5)
            axes.set(
                xlim=(0, 6), ylim=(0, 8), aspect="equal", title=title, xlabel="pixel 1", ylabel="pixel 2"
            )
    caption = (
        "Circles are Ann, and squares are Bo. The arrows start at the overall mean on the left and the right, "
        "and at each person's own mean in the middle."
    )
    return publish(figure, caption, f"Three plots of eight points. {caption}", MADE_UP)


def quotient_explorer(points: np.ndarray, names: np.ndarray, S_w: np.ndarray, S_b: np.ndarray) -> Explorer:
    """Fisher's criterion, traced as a direction turns."""
    radians = np.radians(np.arange(181))
    directions = np.column_stack([np.cos(radians), np.sin(radians)])
    between, within = (np.sum(directions @ S * directions, axis=1) for S in (S_b, S_w))
    mu = points.mean(axis=0)
    reach = 1.15 * np.linalg.norm(points - mu, axis=1).max()
    figure, (plane, chart) = panels(1, 1.1, height=4)
    with styled():
        _draw_people(plane, points, names, ["Ann", "Bo"], size=8)
        plane.set(xlim=mu[0] + [-reach, reach], ylim=mu[1] + [-reach, reach], aspect="equal")
        plane.set(xlabel="pixel 1", ylabel="pixel 2")
        plane.locator_params(steps=[1, 2], nbins=5)
        plane.plot([], [], "ko", markerfacecolor="none", markersize=9, label="projected on w")
        figure.legend(loc="outside upper left", ncols=3, handletextpad=0.1)
        chart.set(xlim=(0, 180), ylim=(0, 1.1 * np.max(between / within)), xticks=range(0, 181, 45))
        chart.set(xlabel="angle of w (°)", ylabel="J(w) = between ÷ within")
        chart.grid(alpha=0.25)

    def draw(angle: int) -> str:
        w = directions[angle]
        feet = mu + np.outer((points - mu) @ w, w)
        plane.plot(*(mu + np.outer([-2 * reach, 2 * reach], w)).T, "k", linewidth=1.2)
        drops = np.stack([points, feet, np.full(points.shape, np.nan)], axis=1).reshape(-1, 2)
        plane.plot(*drops.T, ":", color=GREY, linewidth=1)
        for person, marker, colour in zip(["Ann", "Bo"], MARKERS, COLOURS, strict=False):
            plane.plot(
                *feet[names == person].T, marker, color=colour, markerfacecolor="none", markersize=9, mew=1.5
            )
        ratios = between[: angle + 1] / within[: angle + 1]
        chart.plot(ratios, color=GREEN)
        chart.plot(angle, ratios[-1], "ko", clip_on=False)
        return (
            f"Along w, the scatter is {between[angle]:.2f} between people and {within[angle]:.2f} within them, "
            f"so J = {ratios[-1]:.2f}."
        )

    caption = "The black line runs along w, through the overall mean."
    return Explorer(figure, draw, caption, MADE_UP, angle=slider("angle of w (°)", 0, 180, 90))


def too_few_pictures() -> Shown:
    """Two pictures of Ann and one of Bo, and the direction along which neither of them varies."""
    points, names = np.array([[2.0, 2], [4, 4], [7, 3]]), np.array(["Ann", "Ann", "Bo"])
    w, origin = np.array([1, -1]) / np.sqrt(2), np.array([5.5, 5.5])
    feet = origin + np.outer((points - origin) @ w, w)
    figure, (axes,) = panels(1, height=3.9)
    with styled():
        _arrow(axes, origin - 1.5 * w, origin + 5.5 * w, "black")
        for point, foot in zip(points, feet, strict=True):
            axes.plot(*np.array([point, foot]).T, ":", color=GREY, linewidth=1.5)
        _draw_people(axes, points, names, ["Ann", "Bo"], size=11)
        for foot, marker, colour in zip(feet[1:], MARKERS, COLOURS, strict=False):
            axes.plot(*foot, marker, color=colour, markerfacecolor="none", markersize=12, mew=2)
        axes.text(5.9, 5.5, "both of Ann's pictures land here", color=COLOURS[0])
        axes.text(7.9, 3.5, "Bo's lands here", color=COLOURS[1])
        axes.text(9.6, 1.4, "w")
        axes.set(xlim=(0, 14), ylim=(1, 7), aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
        axes.legend(loc="upper left", handletextpad=0.1)
    caption = "Along w there is scatter between the two people, and none within either."
    alt = "Ann's two pictures project to one point on a line at right angles to them, and Bo's to another."
    return publish(figure, caption, alt, MADE_UP)


def first_fisherfaces(F: np.ndarray, fisherfaces: Answer, data: FaceSet) -> Shown:
    shown = F[:6] * _signs(F[:6])[:, None]
    caption = f"The first Fisherfaces, found by {whose(fisherfaces)}. Zero is mid-grey."
    titles = [f"number {j + 1}" for j in range(len(shown))]
    return show_faces(unmasked(shown), titles, caption=caption, data=data, scale="signed")


class Reduced:
    """A study in n − c eigenface coordinates. To keep sweeps quick, it trains on at most 25 people × 20 pictures."""

    def __init__(self, study: Study) -> None:
        some = study.others.of(*study.others.people[:25])
        rows = pd.DataFrame({"person": some.labels, "pixels": [image.tobytes() for image in some.images]})
        # A copy of a picture would count towards n, and add no direction.
        wanted = (rows.groupby("person").cumcount() < 20) & ~rows.duplicated()
        self.training, self.offered = some[wanted | some.info.reference], study.others
        self.faces, self.rank = study.faces, len(self.training) - len(self.training.people)
        pca = Eigenfaces(self.rank).fit(inside_mask(self.training.images))
        self.Z, self.new = pca.scores_, pca.transform(inside_mask(study.faces.images))

    def __repr__(self) -> str:
        return (
            f"n = {len(self.training)} of the {len(self.offered):,} training pictures, and c = "
            f"{len(self.training.people)} of the {len(self.offered.people)} people, so n − c = {self.rank}"
        )


def variation_by_eigenvector(reduced: Reduced) -> Shown:
    """The variance within people along each eigenvector of S_w: for the training people, and for new ones."""
    curves, axes = {}, None
    for name, Z, faces in [
        ("training people", reduced.Z, reduced.training),
        ("new people", reduced.new, reduced.faces),
    ]:
        W = stand_ins.within_person(Z, faces.labels)
        if axes is None:
            axes = np.linalg.svd(W, full_matrices=False)[2]
        curves[name] = np.sqrt(np.sum((W @ axes.T) ** 2, axis=0) / (len(W) - len(faces.people)))
    factor = curves["new people"][-1] / curves["training people"][-1]
    caption = (
        f"The variation within a person along each eigenvector of the within-person scatter, at dp = {reduced.rank}. "
        f"Along the last, the standard deviation is {factor:,.0f} times as large for new people."
    )
    numbers = np.arange(1, reduced.rank + 1)
    xlabel, ylabel = "eigenvector, from largest to smallest", "standard deviation"
    return show_curves(numbers, curves, xlabel, ylabel, caption=caption, data=reduced.faces, log="y")


class Sweep:
    """Scores on the training people and on new ones, and a view of each, for every dp and α on the sliders."""

    def __init__(self, reduced: Reduced, scatter_matrices: Answer, fisher_axes: Answer) -> None:
        training, faces, rank = reduced.training, reduced.faces, reduced.rank
        shares = (0.3, 0.5, 0.65, 0.8, 0.9, 0.97, 1)
        self.sizes = sorted(
            {min(dp, rank) for dp in (10, 25, 50, *(round(share * rank) for share in shares))}
        )
        self.alphas = [0, 0.001, 0.01, 0.1, 1, 10]
        self.faces, self.by = faces, whose(scatter_matrices, fisher_axes)
        S_w, S_b = (np.asarray(S) for S in scatter_matrices(reduced.Z, training.labels))
        shown_training, shown_new = (np.isin(group.labels, group.people[:4]) for group in (training, faces))
        self.shown_labels = [training.labels[shown_training], faces.labels[shown_new]]
        self.scores, self.views = {}, {}
        for dp in tqdm(self.sizes, "Scoring", delay=3, leave=False):
            within, between = S_w[:dp, :dp], S_b[:dp, :dp]
            for alpha in self.alphas:
                extra = alpha * np.trace(within) / dp * np.eye(dp)
                L = np.asarray(fisher_axes(within + extra, between, min(dp, len(training.people) - 1)))
                seen, new = reduced.Z[:, :dp] @ L.T, reduced.new[:, :dp] @ L.T
                self.scores[dp, alpha] = [_gallery_score(seen, training), _gallery_score(new, faces)]
                seen, new = _first_two(seen), _first_two(new)
                clouds = [cloud - cloud.mean(axis=0) for cloud in (seen[shown_training], new[shown_new])]
                scale = _signs(seen.T) / np.abs(np.vstack(clouds)).max(axis=0).clip(1e-12)
                self.views[dp, alpha] = [cloud * scale for cloud in clouds]


def overfitting_explorer(sweep: Sweep) -> Explorer:
    sizes, scores, rank = sweep.sizes, sweep.scores, sweep.sizes[-1]
    figure, (chart, *planes) = panels(1.7, 1, 1, height=3.6)
    with styled():
        chart.plot([], [], "--", color=GREY, label="training people")
        chart.plot([], [], color="k", label="new people")
        chart.set(
            xlim=(0, 1.04 * rank), ylim=(0, 104), xlabel="eigenfaces kept, dp", ylabel="probes right (%)"
        )
        chart.locator_params(axis="x", integer=True, nbins=5)
        chart.legend(loc="lower left", labelspacing=0.1)
        for axes, title in zip(planes, ["training people", "new people"], strict=True):
            axes.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", title=title, xticks=[], yticks=[])
            axes.set(xlabel="Fisherface 1", ylabel="Fisherface 2")

    def draw(dp: int, alpha: float) -> str:
        curves = np.array([scores[size, alpha] for size in sizes])
        chart.plot(sizes, curves[:, 0], "--", color=GREY)
        chart.plot(sizes, curves[:, 1], color="k")
        chart.plot([dp, dp], scores[dp, alpha], "o", color=RED, markersize=9)
        for axes, points, labels in zip(planes, sweep.views[dp, alpha], sweep.shown_labels, strict=True):
            _draw_people(axes, points, labels, list(np.unique(labels)), size=5)
        seen, new = scores[dp, alpha]
        return f"With dp = {dp} and α = {alpha}, the training people score {seen:.1f}%, and new people {new:.1f}%."

    return Explorer(
        figure,
        draw,
        f"Trained by {sweep.by}. The two panels of points show at most four people each, and share their scales.",
        sweep.faces,
        dp=steps("eigenfaces dp", sizes, rank),
        alpha=steps("regularisation α", sweep.alphas, 0),
    )


def _gallery_score(features: np.ndarray, faces: FaceSet) -> float:
    """Per cent right, when each person's reference must name their other pictures."""
    is_reference, labels = faces.info.reference.to_numpy(), faces.labels
    return _percent_right(
        features[~is_reference], labels[~is_reference], features[is_reference], labels[is_reference]
    )


def crowd_scores(crowd: FaceSet, fisherfaces: Answer) -> pd.DataFrame:
    """The three methods on the crowd's last hundred people, with a row for each size of training group."""
    tested, counts = crowd.of(*crowd.people[-100:]), [10, 25, 50, 100, 200]
    rows, is_reference = inside_mask(tested.images), tested.info.reference.to_numpy()
    curves: dict[str, list[float]] = {"Fisherfaces": [], "Bayes": [], "Eigenfaces": []}
    for c in tqdm(counts, "Training", delay=3, leave=False):
        training = crowd.of(*crowd.people[:c])
        X, y = inside_mask(training.images), training.labels
        half_rank = (len(X) - c) // 2
        dp = min(half_rank, 200)
        F = np.asarray(fisherfaces(X, y, dp, min(dp, c - 1))[1])
        curves["Fisherfaces"].append(_gallery_score(rows @ F.T, tested))
        D = BayesianMatcher(min(half_rank, 30)).fit(X, y).distances(rows[~is_reference], rows[is_reference])
        named = tested.labels[is_reference][D.argmin(axis=1)]
        curves["Bayes"].append(100 * np.mean(named == tested.labels[~is_reference]))
        pca = Eigenfaces(min(len(X) - 1, 50)).fit(X)
        curves["Eigenfaces"].append(_gallery_score(pca.transform(rows), tested))
    return pd.DataFrame(curves, counts)


def more_people(scores: pd.DataFrame, fisherfaces: Answer, crowd: FaceSet) -> Shown:
    curves = {str(name): curve.to_numpy() for name, curve in scores.items()}
    ends = "; ".join(f"{name} from {curve[0]:.0f}% to {curve[-1]:.0f}%" for name, curve in curves.items())
    caption = f"The same 100 new people each time: {ends}. Fisherfaces is by {whose(fisherfaces)}."
    return show_curves(
        scores.index, curves, "training people, c", "probes right (%)", caption=caption, data=crowd, log="x"
    )
