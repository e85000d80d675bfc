"""The figures and explorers of lesson 09."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import PowerNorm

from course_lib import FaceSet, UnifiedSubspace
from course_lib.experiments import nearest, score
from course_lib.teaching import (
    BLUE,
    COLOURS,
    DASHES,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Explorer,
    Shown,
    Storable,
    View,
    log_axis,
    panels,
    publish,
    slider,
    space_panel,
    steps,
    styled,
)
from support.unified_subspace.claim import (
    PEOPLE,
    PICTURES,
    TUNED_LDA,
    UNIFIED,
    Survey,
    Trial,
    fisherfaces_dimensions,
)
from support.unified_subspace.dimension_map import DIMENSIONS
from support.unified_subspace.split import Split
from support.unified_subspace.stand_ins import discriminants, within_person

MADE_UP = Storable("made-up points")
MARKERS = "os^Dv"
Surveys = Mapping[tuple[int, int], Survey]

# Three made-up people, whose clouds have these standard deviations along their length and across it.
CENTRES = np.array([[-2.2, -2.0], [0, 0], [2.2, 2.0]])
DEVIATIONS = np.array([2.5, 0.4])
PERSON = np.repeat(range(3), 40)


def _turn(degrees: float) -> np.ndarray:
    """The rows are a unit vector at this angle, and one at right angles to it."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def _clouds(degrees: float) -> np.ndarray:
    """The three people's points, with the light moving them in this direction."""
    noise = within_person(np.random.default_rng(0).normal(size=(len(PERSON), 2)), PERSON)
    # Making the sample exactly round lets the figures' variances be exactly the stated ones.
    round_noise = np.linalg.svd(noise, full_matrices=False)[0] * np.sqrt(len(PERSON) - 3)
    return CENTRES[PERSON] + round_noise * DEVIATIONS @ _turn(degrees)


def _draw_people(axes: Axes, points: np.ndarray, person: np.ndarray, size: float = 4.5) -> None:
    centres = np.array([points[person == one].mean(axis=0) for one in range(3)])
    for one in range(3):
        axes.plot(*points[person == one].T, MARKERS[one], color=COLOURS[one], markersize=size, alpha=0.75)
    axes.plot(*centres.T, "k+", markersize=14, markeredgewidth=2)


def three_steps() -> Shown:
    points = _clouds(10)
    model = UnifiedSubspace(2, 2, 1).fit(points, PERSON)
    stages = {
        "1. keep the main directions": points,
        "2. make each cloud round": points @ _turn(10).T / DEVIATIONS @ _turn(10),
        "3. keep the centres' line": np.column_stack([model.transform(points), 2 * (PERSON - 1)]),
    }
    figure, grid = panels(1, 1, 1, height=3.5)
    with styled():
        for axes, (title, shown) in zip(grid, stages.items(), strict=True):
            _draw_people(axes, shown, PERSON)
            axes.set(title=title, xlim=(-8, 8), ylim=(-8, 8), aspect="equal", xticks=[], yticks=[])
            axes.set(xlabel="first coordinate", ylabel="second coordinate")
        grid[2].set(xlabel="the one feature", ylabel="a row for each person")
    caption = "Pictures of three people after each of the three steps. The crosses are the people's centres."
    alt = "Three long thin clouds become round and separate, and then three short rows."
    return publish(figure, caption, alt, MADE_UP)


def whitening_explorer() -> Explorer:
    figure, (plane, line) = panels(1, 1.25, height=4.05)
    with styled():
        plane.set(xlim=(-8, 8), ylim=(-8, 8), aspect="equal", title="the clouds, and step 3's line")
        plane.set(xlabel="first coordinate", ylabel="second coordinate", xticks=[], yticks=[])
        line.set(xlim=(-10, 10), ylim=(-0.7, 2.7), xticks=[], title="the points, projected on that line")
        line.set(xlabel="position along the line", yticks=range(3), yticklabels=["Ann", "Bo", "Cy"])
    angles = np.linspace(0, 2 * np.pi, 60)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def draw(amount: float, light: int) -> str:
        A = _turn(light)
        zoom = min(1, DEVIATIONS[0] ** (1 - amount))
        scaling = zoom * A.T @ np.diag(DEVIATIONS**-amount) @ A
        points, centres = _clouds(light) @ scaling, CENTRES @ scaling
        _draw_people(plane, points, PERSON)
        for one, centre in enumerate(centres):
            plane.plot(*(centre + 2 * circle * DEVIATIONS @ A @ scaling).T, color=COLOURS[one], linewidth=1.2)
        direction = discriminants(centres, 1)[0]
        direction *= np.sign(direction @ centres[2])
        plane.plot(*np.outer([-13, 13], direction).T, "--", color=GREY, linewidth=1.2)
        rows = np.column_stack([points @ direction, PERSON + np.tile(np.linspace(-0.25, 0.25, 40), 3)])
        _draw_people(line, rows, PERSON)
        wrong = nearest(points, centres) != PERSON
        for axes, shown in ((plane, points), (line, rows)):
            axes.plot(*shown[wrong].T, "ko", markerfacecolor="none", markersize=9, markeredgewidth=0.8)
        along, across = DEVIATIONS ** (1 - amount)
        return (
            f"Standard deviation {along:.2f} along the light and {across:.2f} across it. "
            f"Rings mark the points that are nearest to the wrong centre: {wrong.sum()} of {len(points)}."
        )

    caption = "0 is raw and 1 is whitened; past 1 the view zooms out."
    amount, light = slider("whitening", 0, 2, 0, 0.05), slider("direction of the light (°)", 0, 90, 10, 2)
    return Explorer(figure, draw, caption, MADE_UP, amount=amount, light=light)


def hand_example(X: np.ndarray, y: np.ndarray, probe: np.ndarray) -> Shown:
    """The lesson's three people before and after whitening. The third pixel is left out."""
    names, person = np.unique(y, return_inverse=True)
    deviations = np.sqrt(np.sum(within_person(X, y) ** 2, axis=0) / (len(X) - len(names)))
    figure, (raw, white) = panels(18, 7, height=3.6)
    with styled():
        for axes, scale in ((raw, np.ones(3)), (white, deviations)):
            points, q = (((rows - X.mean(axis=0)) / scale)[..., :2] for rows in (X, probe))
            centres = np.array([points[y == name].mean(axis=0) for name in names])
            _draw_people(axes, points, person, size=8)
            axes.plot(*np.array([q, centres[nearest(q[None], centres)[0]]]).T, "k:")
            axes.plot(*q, "k*", markersize=14)
            axes.annotate("probe", q, (10, -5), textcoords="offset points")
            for name, centre, colour in zip(names, centres, COLOURS, strict=False):
                axes.annotate(name, centre, (-12, -5), textcoords="offset points", color=colour, ha="right")
            axes.grid(alpha=0.25)
        raw.set(
            title="z, after step 1 (PCA)",
            xlabel="z₁",
            ylabel="z₂",
            xlim=(-9, 9),
            ylim=(-4, 4),
            aspect="equal",
        )
        raw.set_xticks(range(-8, 9, 4))
        white.set_xticks([-2, 0, 2])
        white.set(
            title="u, after step 2", xlabel="u₁", ylabel="u₂", xlim=(-3.2, 3.8), ylim=(-4, 4), aspect="equal"
        )
    caption = "A dotted line joins the probe to the nearest centre, which the whitening of step 2 changes."
    return publish(
        figure, caption, "Before whitening the probe is nearest to Cy, and after it to Bo.", MADE_UP
    )


def settings_explorer() -> Explorer:
    figure, (axes,) = panels(1, height=4.1)
    space_panel(axes, 2.3, 0.8)
    top = 0.5  # where dl reaches people − 1
    middle = np.array([0.5, 0.5, 0.3])
    lda = np.array([[0, 0, 0], [1, 1, 0], [1, 1, top], [top, top, top]]) - middle
    bayes = np.array([[0, 0, 0], [1, 0, 0], [1, top, top], [top, top, top]]) - middle
    with styled():
        axes.fill([], [], color=BLUE, alpha=0.4, label="di = dp: PCA + LDA")
        axes.fill([], [], color=ORANGE, alpha=0.4, label="dl = di: Bayes,\nwithout its residual")
        axes.plot([], [], "X", color=RED, markersize=12, label="Fisherfaces")
        axes.legend(loc="center right")
    axes.set(xlim=(-1.2, 2.5), ylim=(-0.92, 0.84))

    def draw(turn: int, tilt: int) -> str:
        view = View(axes, turn, tilt)
        for name, end in zip(("dp", "di", "dl"), np.diag([1.2, 1.1, 0.65]), strict=True):
            view.plot(np.array([-middle, end - middle]), color=GREY, linewidth=1)
            view.text(1.1 * end - middle, name)
        for corners, colour in ((bayes, ORANGE), (lda, BLUE)):
            axes.fill(*view.project(corners)[:, :2].T, facecolor=colour, edgecolor=colour, alpha=0.4)
        for edge in ([lda[1], bayes[1]], [lda[2], bayes[2]]):
            view.plot(np.array(edge), color="black", linewidth=1)
        view.plot(lda[2], "X", color=RED, markersize=12)
        return (
            "Steps 1, 2 and 3 keep dp, di and dl directions. The possible settings fill a wedge. "
            "Two of its faces are older methods, and its inside is new."
        )

    caption = "The settings with dl ≤ di ≤ dp, drawn as far as dp = images − people and dl = people − 1."
    turn, tilt = slider("turn", -180, 170, -105, 5), slider("tilt", 0, 40, 35, 5)
    return Explorer(figure, draw, caption, Storable("a diagram"), turn=turn, tilt=tilt)


def map_explorer(surveys: Surveys, data: FaceSet) -> Explorer:
    people, pictures = (sorted(set(sizes)) for sizes in zip(*surveys, strict=True))
    largest = surveys[people[-1], pictures[-1]].grid
    dimensions = list(largest.dps)
    figure, (square, bars) = panels(1.5, 1, height=3.75)
    edges, stride = np.arange(len(dimensions) + 1) - 0.5, -(-len(dimensions) // 7)
    places, ticks = range(0, len(dimensions), stride), [str(d) for d in dimensions[::stride]]
    # The square spreads the colours over the high scores, where the differences of interest are.
    colours = ScalarMappable(PowerNorm(2, 0, 100), "viridis")
    names = ["Eigenfaces", "Bayes", "Fisherfaces ✖", "best here ★", "best with\nno step 3"]
    with styled():
        square.set(xlim=edges[[0, -1]], ylim=edges[[0, -1]], xlabel="dp (step 1)", ylabel="di (step 2)")
        square.set_xticks(places, ticks)
        square.set_yticks(places, ticks)
        figure.colorbar(colours, ax=square, label="right (%)", ticks=[0, 40, 60, 80, 90, 100])
        bars.set(xlim=(0, 132), ylim=(4.6, -0.6), xticks=[0, 50, 100], xlabel="right (%)")
        bars.set_yticks(range(len(names)), names)

    def draw(dl: int = largest.dls[-1], people: int = people[-1], pictures: int = pictures[-1]) -> str:
        grid, classic, spare = surveys[people, pictures]
        shown = np.equal(grid.dls, dl)
        layer = 100 * grid.accuracy[:, :, shown.argmax()]
        square.pcolormesh(edges, edges, layer.T, norm=colours.norm, cmap=colours.cmap)
        best = grid.best(shown)
        cliff = dimensions.index(spare)
        square.plot([cliff, cliff], edges[[0, -1]], "--", color=RED, linewidth=1.2)
        square.plot(cliff, cliff, "X", color=RED, markeredgecolor="white", markersize=9)
        star = [dimensions.index(dimension) for dimension in best[:2]]
        square.plot(*star, "*", color="black", markeredgecolor="white", markersize=15)
        scores = [*(100 * classic), np.nanmax(layer), 100 * np.nanmax(grid.without_step_3)]
        bars.hlines(range(len(names)), 0, scores, [GREY, GREY, RED, BLUE, GREEN], linewidth=26)
        for row, percent in enumerate(scores):
            bars.text(percent + 2, row, f"{percent:.1f}", va="center")
        return (
            f"The best setting here is dp, di, dl = {best}. Images − people is {spare}, at the dashed line."
        )

    sliders = {
        "dl": ("dl (step 3), at most", largest.dls),
        "people": ("training people", people),
        "pictures": ("pictures of each, at most", pictures),
    }
    # A very small study may leave a slider with nothing to choose.
    controls = {
        name: steps(label, each, each[-1]) for name, (label, each) in sliders.items() if len(each) > 1
    }
    caption = "Accuracy on the validation people. White settings do not exist."
    return Explorer(figure, draw, caption, data, limits=None, **controls)


def cliff(split: Split, surveys: Surveys, data: FaceSet) -> Shown:
    """Accuracy along di = dp, and how far the training variances understate those of new people."""
    training, new = split.training, split.validation
    spare = fisherfaces_dimensions(training)[0]
    largest = UnifiedSubspace(spare).fit(training.X, training.y)
    figure, (ridge, ratios) = panels(1, 1, height=3.9)
    with styled():
        for i, pictures in enumerate(PICTURES):
            diagonal = 100 * surveys[PEOPLE[-1], pictures].grid.accuracy[:, :, -1].diagonal()
            ridge.plot(DIMENSIONS, diagonal, DASHES[i], marker=MARKERS[i], markersize=4, label=str(pictures))
        ridge.set(xlabel="dp = di", ylabel="right (%)", ylim=(0, 100), title="along the ridge")
        ridge.legend(title="pictures of each", loc="lower left", ncols=3, columnspacing=0.8, handlelength=1.5)
        for i, (dp, colour) in enumerate([(spare // 4, GREY), (3 * spare // 4, ORANGE), (spare, GREEN)]):
            model = largest.resized(dp)
            deviations = within_person(new.X, new.y) @ model.basis(2).T
            variances = np.sum(deviations**2, axis=0) / (len(new.y) - new.people)
            ratio = variances / model.variances_
            ratios.plot(range(1, len(ratio) + 1), ratio, DASHES[2 - i], color=colour, label=f"dp = {dp}")
        log_axis(ratios)
        ratios.set(xlabel="intrapersonal direction", ylabel="new people's variance ÷ λ")
        ratios.set_title(f"with {PICTURES[-1]} pictures of each")
        ratios.legend()
    caption = (
        f"With {training.people} training people. On the right, a ratio of 1 means that λ was measured well."
    )
    alt = "Accuracy collapses at images minus people, where the last variances are far too small."
    return publish(figure, caption, alt, data)


def step_3_gain(surveys: Surveys, data: FaceSet) -> Shown:
    figure, grid = panels(*[1] * len(PEOPLE), height=3.9)
    with styled():
        for axes, people in zip(grid, PEOPLE, strict=True):
            scores = surveys[people, PICTURES[-1]].grid
            dls = np.minimum(scores.dls, people - 1)
            without = np.nanmax(scores.without_step_3)
            axes.plot(dls, 100 * (np.nanmax(scores.accuracy, axis=(0, 1)) - without), "o-", markersize=5)
            axes.axhline(0, color=GREEN, linestyle="--")
            axes.set(xlabel="features, dl", ylim=(-30, 5), title=f"{people} people\nno step 3: {without:.1%}")
            axes.set_xlim(0, 1.05 * people)
            axes.tick_params(labelleft=axes is grid[0])
            axes.grid(alpha=0.25)
        grid[0].set_ylabel("points gained by step 3")
    caption = (
        "The best validation score at each dl, less the best with no step 3. Above the dashes, step 3 helps."
    )
    alt = "Step 3 loses accuracy with 15 training people, and gains about a point with 75 or 150."
    return publish(figure, caption, alt, data)


def claim_by_people(trials: Mapping[int, Trial], data: FaceSet) -> Shown:
    people = sorted(trials)
    figure, (axes,) = panels(1, height=3.9)
    with styled():
        for i, name in enumerate([UNIFIED, TUNED_LDA, "Bayes", "Eigenfaces", "Fisherfaces"]):
            percent, low, high = np.array([score(trials[n].right[name], trials[n].labels) for n in people]).T
            # Each method is nudged sideways, so that the intervals do not hide one another.
            x = np.multiply(people, 1.025 ** (i - 2))
            errors = [percent - low, high - percent]
            axes.errorbar(
                x, percent, errors, marker=MARKERS[i], linestyle=DASHES[i], elinewidth=1, label=name
            )
        log_axis(axes, "x")
        axes.minorticks_off()
        axes.set(xticks=people, xlabel="training people", ylabel="test probes right (%)", ylim=(0, 100))
        axes.grid(alpha=0.25)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = "Dimensions chosen on the validation people, and scored on the test people, with 95% intervals."
    alt = "Bayes leads with few training people. The unified subspace and tuned PCA + LDA pass it together."
    return publish(figure, caption, alt, data)
