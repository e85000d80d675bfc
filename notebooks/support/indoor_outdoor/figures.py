"""The figures and explorers of lesson 11."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, IdentityTransform

from course_lib import (
    WHOLE_HEAD,
    FaceSet,
    Portrait,
    Study,
    align_by_eyes,
    equalise,
    inside_mask,
    light_direction,
    studio_outdoor,
)
from course_lib.experiments import DIMENSIONS, TRAINING_SETS
from course_lib.teaching import (
    BLUE,
    GREY,
    ORANGE,
    RED,
    SKY,
    STUDIO,
    Explorer,
    Shown,
    choice,
    draw_face,
    draw_rates,
    face_panel,
    mosaic,
    panels,
    publish,
    rate_panel,
    show_faces,
    slider,
    steps,
    styled,
    unmasked,
    whose,
)
from support.indoor_outdoor.groups import has_conditions, kinds_of
from support.indoor_outdoor.sweep import Sweep
from support.indoor_outdoor.tables import (
    COLUMNS,
    margins_of,
    printed_table,
    settings_of,
    verdict,
    wang_tang_scores,
)

Label = tuple[float, float, str]  # x, y and the text
SHADES = LinearSegmentedColormap.from_list("shades", ["white", SKY])


def three_conditions(faces: FaceSet) -> Shown:
    """One person in each kind of light."""
    one = faces.of(faces.people[1])
    is_reference, conditions = one.info.reference.to_numpy(), one.info.condition
    most = 9 if "scene" in one.info else 6  # The names of conditions are longer than those of scenes.
    each = most // conditions.nunique()
    probes = [np.flatnonzero((conditions == name) & ~is_reference)[:each] for name in sorted(set(conditions))]
    shown = one[np.concatenate([np.flatnonzero(is_reference), *probes])]
    titles = shown.info.get("scene", shown.info.condition).tolist()
    caption = (
        "Our version of the paper's Figure 2. The first picture is the reference, and the rest are probes."
    )
    return show_faces(shown.images, titles, columns=10, caption=caption, data=faces)


def preparing() -> Shown:
    """From a whole head to the pixels that the methods see."""
    head = Portrait(2, frame=WHOLE_HEAD)
    whole = head.photograph(0.9 * light_direction(20, 15))[0]
    aligned = align_by_eyes(whole, head.landmarks[:2])  # The first two landmarks are the pupils.
    pictures = [whole, aligned, unmasked(inside_mask(aligned[None]))[0]]
    caption = "After alignment, a given pixel shows roughly the same part of every face."
    return show_faces(pictures, ["as taken", "aligned", "masked"], caption=caption, data=STUDIO)


def normalisation_explorer(faces: FaceSet) -> Explorer:
    """Three changes of light, and which of them each normalisation undoes."""
    reference = faces.of(faces.people[1]).images[0].astype(float)
    reference *= 160 / inside_mask(reference[None]).max()  # This leaves room to brighten it without clipping.
    across = np.linspace(-1, 1, reference.shape[1])
    shade = np.clip(0.5 - 4 * across, 0, 1)  # 1 on the left of the face, and 0 on the right
    E = inside_mask(reference[None])
    methods: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        "none": lambda rows: rows,
        # Any fixed length would serve. The reference's own keeps the picture visible.
        "unit norm": lambda rows: rows * np.linalg.norm(E) / np.linalg.norm(rows),
        "equalised": equalise,
    }
    figure, (*faces_axes, bars) = panels(1, 1, 1, 1, 2.3, height=3.0)
    for axes, title in zip(faces_axes, ["reference", "probe", "unit norm", "equalised"], strict=True):
        face_panel(axes, reference.shape, title)
    with styled():
        draw_face(faces_axes[0], unmasked(E)[0])
        bars.set(xlim=(-0.6, 2.6), ylim=(0, 100), ylabel="difference (%)", title="normalisation")
        bars.set_xticks(range(3), [name.replace(" ", "\n") for name in methods])

    def draw(exposure: float, gamma: float, shadow: float) -> str:
        lit = reference * (1 - shadow * shade)
        Q = exposure * 160 * (inside_mask(lit[None]) / 160) ** gamma
        differences = []
        for axes, normalise in zip(faces_axes[1:], methods.values(), strict=True):
            probe, target = normalise(Q), normalised[normalise]
            draw_face(axes, unmasked(probe)[0])
            differences.append(100 * np.linalg.norm(probe - target) / np.linalg.norm(target))
        bars.vlines(range(3), 0, differences, color=BLUE, linewidth=34)
        none, unit, equal = differences
        return (
            f"The probe differs from the reference by {none:.0f}% as it is, "
            f"{unit:.0f}% after unit norm, and {equal:.0f}% after equalisation."
        )

    normalised = {normalise: normalise(E) for normalise in methods.values()}
    return Explorer(
        figure,
        draw,
        "Each bar is the distance between probe and reference, both normalised, over the reference's length.",
        faces,
        exposure=slider("exposure", 0.3, 1.5, 0.5, 0.1),
        gamma=slider("gamma", 0.4, 2.0, 1.0, 0.1),
        shadow=slider("depth of a shadow", 0.0, 0.9, 0.0, 0.1),
    )


def equalising(equalised: Callable[[np.ndarray], np.ndarray], faces: FaceSet) -> Shown:
    """A picture and its histogram, before and after the given equalisation."""
    one = faces.of(faces.people[1])
    row = np.argmax(one.info.condition == "indoor")  # the first picture, if none is indoors
    before = inside_mask(one.images[[row]])[0].astype(np.uint8)
    after = np.asarray(equalised(before), float)
    figure, grid = panels(1, 1.5, 1, 1.5, height=3.2)
    with styled():
        for face, chart, pixels, title in zip(
            grid[::2], grid[1::2], (before, after), ("before", "after"), strict=True
        ):
            picture = unmasked(pixels[None])[0]
            face_panel(face, picture.shape, title)
            draw_face(face, picture)
            chart.hist(pixels, bins=8, range=(0, 256), color=BLUE, edgecolor="white")
            chart.set(xlabel="grey level", ylabel="pixels", xticks=[0, 128, 255])
        grid[3].set_ylim(grid[1].get_ylim())
    alt = "A face with its histogram, and its equalised copy, whose histogram is nearly flat."
    return publish(figure, f"Histogram equalisation, computed by {whose(equalised)}.", alt, faces)


def protocol_explorer(study: Study) -> Explorer:
    """The part that each group of pictures plays in one fold."""
    known, everyone = len(study.faces.people), len(study.faces.people) + len(study.others.people)
    kinds = ["reference", "left, right", "indoor", "outdoor"]
    condition_of = np.array(["controlled", "controlled", "indoor", "outdoor"])
    unused, trained, scored, matched = range(4)
    colours = ListedColormap(["#eeeeee", SKY, RED, "black"])
    figure, (axes,) = panels(1, height=2.9)
    with styled():
        axes.set(xlim=(0.5, everyone + 0.5), ylim=(4, 0), xlabel="person")
        axes.set_yticks(np.arange(4) + 0.5, kinds)
        axes.set_xticks([1, *range(5, everyone + 1, 5)])
        handles = [Patch(color=colours(part)) for part in (matched, trained, scored, unused)]
        names = ["in the gallery", "trained on", "scored as probes", "not used"]
        figure.legend(handles, names, loc="outside upper center", ncols=4)

    def draw(protocol: str, training: str, person: int) -> str:
        parts, is_wanted = np.full((4, everyone), unused), np.isin(condition_of, TRAINING_SETS[training])
        trainers = np.delete(range(known), person - 1) if protocol == "paper" else np.arange(known, everyone)
        parts[np.ix_(is_wanted, trainers)] = trained
        parts[1:, person - 1] = scored
        edges = np.arange(everyone + 1) + 0.5, np.arange(5)
        axes.pcolormesh(*edges, parts, cmap=colours, vmin=0, vmax=3, edgecolors="white", linewidth=1)
        # A reference may be trained on too, so the gallery is marked over the colours.
        axes.plot(range(1, known + 1), [0.5] * known, "s", color="black", markersize=8)
        seen = np.sum(trainers < known)
        return (
            f"Person {person} is matched against {known} references. "
            f"The subspace was trained on {len(trainers)} people, of whom {seen} are in the gallery."
        )

    return Explorer(
        figure,
        draw,
        "Each cell stands for one person's pictures of one kind.",
        study.faces,
        protocol=choice("protocol", {"the paper's": "paper", "disjoint": "disjoint"}.items()),
        training=choice("training set", TRAINING_SETS, "uncontrolled"),
        person=slider("the probes' person", 1, known, 5),
    )


@cache
def _outline(text: str, size: float) -> Path:
    """Text as a shape, centred from side to side. Dozens of these are far quicker to draw than Text objects."""
    path = TextPath((0, 0), text, size=size)
    middle = (path.vertices[:, 0].min() + path.vertices[:, 0].max()) / 2
    return path.transformed(Affine2D().translate(-middle, -0.35 * size))


def _write(axes: Axes, labels: list[Label], size: float = 15, colour: str = "black") -> None:
    """The size is in points. Below 15, it would be too small on a slide."""
    outlines, places = [_outline(text, size) for _, _, text in labels], [(x, y) for x, y, _ in labels]
    shapes = PathCollection(
        outlines,
        [1],
        offsets=places,
        offset_transform=axes.transData,
        facecolors=colour,
        linewidths=0,
        zorder=3,
    )
    shapes.set_transform(IdentityTransform())
    axes.add_collection(shapes, autolim=False)


def _draw_table(axes: Axes, ours: pd.DataFrame, printed: pd.DataFrame, used: list[str]) -> None:
    """Our per cents on shaded cells, with the paper's below them, in axes that run from 0 to 1."""
    x_edges, y_edges = np.linspace(0.14, 1, ours.shape[1] + 1), np.linspace(0.87, 0.12, len(ours.index) + 1)
    xs, ys = (((edges[1:] + edges[:-1]) / 2).tolist() for edges in (x_edges, y_edges))
    axes.pcolormesh(x_edges, y_edges, ours, cmap=SHADES, vmin=20, vmax=100, edgecolors="white", linewidth=2)
    printed = printed.reindex(ours.index)  # The paper has no row for light of an unknown kind.
    cells = [(xs[j], ys[i], ours.iat[i, j], printed.iat[i, j]) for i, j in np.ndindex(ours.shape)]
    _write(axes, [(x, y + 0.05, f"{mine:.1f}") for x, y, mine, _ in cells], 20)
    if known := [(x, y - 0.06, f"paper {theirs:.2f}") for x, y, _, theirs in cells if not np.isnan(theirs)]:
        _write(axes, known, colour="#333333")
    headings = [(x, 0.94, name) for x, name in zip(xs, ours.columns, strict=True)]
    _write(axes, headings + [(0.07, y, name) for y, name in zip(ys, ours.index, strict=True)])
    footer = [(x, 0.05, text) for x, text in zip([0.07, *xs], ["after cuts", *used], strict=True)]
    _write(axes, footer, colour=GREY)


def _draw_conclusions(axes: Axes, ours: dict[str, float], printed: dict[str, float]) -> None:
    y_edges = np.linspace(0.89, 0, len(ours) + 1)
    holds = [[printed[claim] > 0, ours[claim] > 0] for claim in ours]
    colours = ListedColormap([ORANGE, SKY])
    axes.pcolormesh(
        [0.6, 0.8, 1], y_edges, holds, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=2
    )
    labels = [(0.7, 0.94, "the paper"), (0.9, 0.94, "ours")]
    for y, claim in zip((y_edges[1:] + y_edges[:-1]) / 2, ours, strict=True):
        labels += [
            (0.3, y, claim),
            (0.7, y, verdict(printed[claim])),
            (0.9, y, verdict(round(ours[claim], 6))),
        ]
    _write(axes, labels)


def tables_explorer(scores: Sweep) -> Explorer:
    """Tables 1, 2 and 3 and the conclusions, under sliders for the dimensions and the training size."""
    study = scores.study
    printed = {number: printed_table(number) for number in COLUMNS}
    printed_margins = margins_of(*printed.values())
    figure, (axes,) = panels(1, height=3.4)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()

    def draw(table: int | str, dp: int, di: int, dl: int = 1, people: int = scores.people[-1]) -> str:
        asked = f"dp = {dp}, di = {di}, dl = {dl} and {people} training people, under the disjoint protocol"
        if isinstance(table, str):
            margins = margins_of(*(scores.table(number, (dp, di, dl), people) for number in COLUMNS))
            _draw_conclusions(axes, margins, printed_margins)
            holding = sum(round(margin, 6) > 0 for margin in margins.values())
            return f"With {asked}, {holding} of the {len(margins)} claims hold."
        ours = scores.table(table, (dp, di, dl), people)
        used = [
            "no subspace"
            if training is None
            else "{}/{}/{}".format(*scores.used(training, (dp, di, dl), people))
            for _, training in COLUMNS[table].values()
        ]
        _draw_table(axes, ours, printed[table], used)
        last = ours.iloc[-1]
        return (
            f"With {asked}, the best {last.name} score is {last.max():.1f}%, in the column “{last.idxmax()}”."
        )

    # Make the shapes that never change now, so that the first visit to a table is as quick as any other.
    for number, frame in printed.items():
        _draw_table(axes, frame, frame, ["no subspace"] * len(COLUMNS[number]))
    _draw_conclusions(axes, printed_margins, printed_margins)
    for collection in list(axes.collections):
        collection.remove()

    names = {1: "1: training sets", 2: "2: normalisations", 3: "3: Gabor features"}
    tables: list[tuple[str, int | str]] = [(names[number], number) for number in scores.tables]
    if has_conditions(study):
        tables.append(("the conclusions", "conclusions"))
    low, high, step = scores.steps[0], scores.steps[-1], scores.steps.step
    controls = {name: slider(name, low, high, DIMENSIONS[i], step) for i, name in enumerate(("dp", "di"))}
    # A very small study leaves these two with nothing to choose.
    if scores.most_dl > 1:
        controls["dl"] = slider("dl", 1, scores.most_dl, DIMENSIONS[2])
    if len(scores.people) > 1:
        controls["people"] = steps("training people", scores.people, scores.people[-1])
    return Explorer(
        figure,
        draw,
        f"Right (%), with {study.centres} centres. Rows are kinds of probe, "
        "and the columns of Table 1 are training sets.",
        study.faces,
        limits={"di": lambda: controls["dp"].value},
        **controls,
        table=choice("table", tables, 3),
    )


def table_chart(number: int, studies: Mapping[str, Study], ylabel: str) -> Shown:
    """One of the three tables, with a panel for each kind of probe."""
    scores = {name: wang_tang_scores(number, study) for name, study in studies.items()}
    study, columns, printed = next(iter(studies.values())), list(COLUMNS[number]), printed_table(number)
    kinds, rows = kinds_of(study), np.arange(len(columns))
    figure, grid = panels(*[1] * len(kinds), height=4)
    with styled():
        for axes, kind in zip(grid, kinds, strict=True):
            if kind in printed.index:
                axes.plot(printed.loc[kind], rows - 0.25, "kD", label="the paper")
            for i, (name, table) in enumerate(scores.items()):
                percent, low, high = (
                    table.loc[kind].unstack().loc[columns, ["percent", "low", "high"]].T.values
                )
                look = {"fmt": "os"[i], "color": (BLUE, RED)[i], "elinewidth": 1.2, "label": name}
                axes.errorbar(percent, rows + 0.25 * i, xerr=[percent - low, high - percent], **look)
            axes.set(title=f"{kind} probes", xlabel="right (%)", xlim=(0, 104), ylim=(len(rows) - 0.5, -0.5))
            axes.set_yticks(rows, columns if axes is grid[0] else [""] * len(rows))
            axes.set_xticks([25, 50, 75, 100])
            axes.hlines(rows[1:] - 0.5, 0, 104, color="#dddddd", linewidth=1)
            axes.grid(axis="x", alpha=0.25)
        grid[0].set_ylabel(ylabel)
        figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    alt = f"Table {number} as dots, with a panel for each kind of probe. The table that follows has the numbers."
    caption = "The lines are 95% intervals."
    if "Euclid" in columns:
        caption += " “Euclid” matches the pixels directly, with no training."
    return publish(figure, caption, alt, study.faces)


def occluder_pairs(pairs: int = 3) -> Shown:
    """The same outdoor pictures with and without what shades them."""
    shaded, clear = studio_outdoor(), studio_outdoor(occluders=False)
    lost = (clear.images.astype(float) - shaded.images).mean(axis=(1, 2))
    rows = np.argsort(-lost, kind="stable")[: 4 * pairs : 4]
    pictures = [group.images[row] for row in rows for group in (shaded, clear)]
    caption = "Some heavily shaded probes, each beside the same picture with its occluder taken away."
    return show_faces(pictures, ["shaded", "no occluder"] * pairs, caption=caption, data=STUDIO)


def error_explorer(right: pd.DataFrame, study: Study) -> Explorer:
    """Any cell of the three tables, and the ones that the paper left out. `right` has a column for each."""
    probes, kinds = study.probes, kinds_of(study)
    features, trainings = right.columns.unique(0), right.columns.unique(1)
    groups = [(probes.info.condition == condition).to_numpy() for condition in kinds]
    figure, (bars, sheet) = panels(1, 1.45, height=3.65)
    rate_panel(bars, kinds)
    bars.set_title(" ")  # This leaves room for the name of each combination.
    face_panel(sheet, mosaic([], (61, 41), 3, 8).shape, "some of the errors")

    def draw(training: str, feature: str) -> str:
        results = right[feature, training].to_numpy()
        rates = draw_rates(bars, results, probes.labels, groups)
        bars.text(0.5, 1.03, f"{feature}; {training}", ha="center", transform=bars.transAxes)
        misses = np.flatnonzero(~results)
        shown = misses[np.linspace(0, len(misses) - 1, min(24, len(misses))).astype(int)]
        draw_face(sheet, mosaic(probes.images[shown, ::2, ::2], (61, 41), 3, 8))
        scores = ", ".join(f"{r:.0f}% {name}" for r, name in zip(rates, kinds, strict=True))
        return f"Right, under the {study.protocol} protocol: {scores}."

    return Explorer(
        figure,
        draw,
        f"Black lines are 95% intervals. {settings_of(study)}",
        probes,
        training=choice("training set", trainings, "uncontrolled"),
        feature=choice("feature and normalisation", features),
    )
