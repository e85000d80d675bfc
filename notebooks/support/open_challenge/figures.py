"""The figures and explorers of lesson 13b."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle

from course_lib import FaceSet
from course_lib.experiments import Scoreboard, Track, format_scores
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    SKY,
    STUDIO,
    Explorer,
    Shown,
    Source,
    choice,
    draw_face,
    face_panel,
    log_axis,
    panels,
    publish,
    show_table,
    slider,
    steps,
    styled,
)
from support.open_challenge.baselines import small


def source(sets: Mapping[str, FaceSet]) -> Source:
    """Each of the sets once, for a caption. Sets of one kind share its brackets, to fit the bar of a slide."""
    if not any(faces.private for faces in sets.values()):
        return STUDIO
    kinds: dict[str, list[str]] = {}
    for full_name in dict.fromkeys(faces.name for faces in sets.values()):
        name, bracket, kind = full_name.partition(" (")
        kinds.setdefault(bracket + kind, []).append(name)
    return "; ".join(", ".join(names) + kind for kind, names in kinds.items())


def _hard_probe(track: Track, person: str) -> np.ndarray:
    """A probe that is farther from this person's reference than most of theirs."""
    probes = track.probes.of(person)
    order = np.linalg.norm(probes.vectors - track.references.of(person).vectors[0], axis=1).argsort()
    return probes.images[order[int(0.6 * len(order))]]


def tracks(sets: Mapping[str, FaceSet]) -> Shown:
    shapes = [faces.images.shape[1:] for faces in sets.values()]
    figure, grid = panels(*[max(w / h, 0.85) for h, w in shapes], rows=2, height=4.3, width=2.2 * len(sets))
    for i, (name, faces) in enumerate(sets.items()):
        track = Track.of(faces)
        person = track.probes.people[i % len(track.probes.people)]
        pair = {"reference": track.references.of(person).images[0], "a probe": _hard_probe(track, person)}
        for axes, (role, image) in zip(grid[i :: len(sets)], pair.items(), strict=True):
            face_panel(axes, image.shape, name if role == "reference" else "")
            draw_face(axes, image)
            axes.set_ylabel(role if i == 0 else "")
    alt = (
        f"A column for each track ({', '.join(sets)}), with one person's reference above one of their probes."
    )
    return publish(figure, "One person from each track of the challenge.", alt, source(sets))


def splits(sets: Mapping[str, FaceSet]) -> Shown:
    figure, (axes,) = panels(1, height=1.4 + 0.6 * len(sets))
    with styled():
        for row, faces in enumerate(sets.values()):
            track = Track.of(faces)
            counts = [len(track.training.people), len(track.probes.people), 0]
            with suppress(ValueError):  # A very small set has no final split.
                counts[2] = len(Track.of(faces, "final").probes.people)
            widths = 100 * np.array(counts) / sum(counts)
            bars = axes.barh(row, widths, left=widths.cumsum() - widths, color=["#a8dcc8", SKY, ORANGE])
            axes.bar_label(
                bars, [f"{count} people" if count else "" for count in counts], label_type="center"
            )
        names = ["training: learn", "development: try ideas", "final: test once"]
        axes.legend(bars, names, ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
        axes.set_yticks(range(len(sets)), list(sets))
        axes.set(xlim=(0, 100), ylim=(len(sets) - 0.5, -0.5), xlabel="share of the people (%)")
    alt = "A bar for each track, cut into its training, development and final people."
    return publish(figure, "On each track, nobody is in two groups.", alt, source(sets))


def circle_explorer() -> Explorer:
    """Three references in a plane. A claim is accepted if the probe is inside that reference's circle."""
    references, own = np.array([[2.4, 2.4], [5.6, 2.2], [4.2, 4.8]]), np.repeat(range(3), 8)
    probes = references[own] + np.random.default_rng(3).normal(0, 0.75, (len(own), 2)).clip(-1.7, 1.7)
    D, is_own = np.linalg.norm(probes[:, None] - references, axis=2), own[:, None] == range(3)
    radii, colours = np.linspace(0, 4, 201)[:, None], [BLUE, ORANGE, GREEN]
    figure, (plane, rates) = panels(1, 1.3, height=3.75)
    above = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "borderaxespad": 0}  # clear of what moves
    with styled():
        for i, name in enumerate(["Ann", "Bo", "Cy"]):
            plane.plot(*probes[own == i].T, "os^"[i], color=colours[i], label=name)
            plane.plot(*references[i], "*", color=colours[i], markersize=20, markeredgecolor="black")
        plane.set(xlim=(0, 8), ylim=(0, 7), aspect="equal", xlabel="first feature", ylabel="second feature")
        plane.legend(ncols=3, handletextpad=0, columnspacing=0.4, **above)
        rates.plot(radii, 100 * (D[is_own] >= radii).mean(axis=1), color="black", label="false rejects")
        rates.plot(radii, 100 * (D[~is_own] < radii).mean(axis=1), "--", color=RED, label="false accepts")
        rates.set(xlabel="threshold t", ylabel="rate (%)")
        rates.legend(ncols=2, **above)

    def draw(t: float) -> str:
        for centre, colour in zip(references, colours, strict=True):
            plane.add_patch(Circle(centre, t, fill=False, color=colour, linewidth=2))
        rates.axvline(t, color=GREY)
        return (
            f"{np.sum(D[is_own] >= t)} of {is_own.sum()} true claims are rejected, "
            f"and {np.sum(D[~is_own] < t)} of {np.sum(~is_own)} false ones are accepted."
        )

    caption = "Stars are references, and the other marks are probes."
    return Explorer(figure, draw, caption, "made-up points", t=slider("threshold t", 0.2, 4.0, 1.0, 0.1))


def hog_stages(face: np.ndarray, steepness: np.ndarray, votes: np.ndarray, by: str, data: Source) -> Shown:
    """`votes` is (rows, columns, bins), for cells of 8 × 8 pixels."""
    figure, grid = panels(1, 1, 1, height=4.5)
    for axes, title in zip(grid, ["image", "steepness", "each cell's votes"], strict=True):
        face_panel(axes, face.shape, title)
    draw_face(grid[0], face)
    draw_face(grid[1], steepness, "own")
    draw_face(grid[2], np.zeros(face.shape))
    row, column, direction = np.indices(votes.shape).reshape(3, -1)
    # An edge runs at right angles to its slope.
    angle = np.pi * (direction + 0.5) / votes.shape[-1] + np.pi / 2
    centres, arms = 8 * np.c_[column, row] + 3.5, 3.8 * np.c_[np.cos(angle), np.sin(angle)]
    strength = np.minimum(votes.ravel() / max(np.percentile(votes, 97), 1e-9), 1)
    strokes = list(np.stack([centres - arms, centres + arms], axis=1))
    grid[2].add_collection(LineCollection(strokes, colors=np.c_[np.ones((len(strength), 3)), strength]))
    caption = f"Strokes run along the edges, and are brighter for larger votes. From {by}."
    alt = "A face, the steepness of its slopes, and a grid of short strokes that follow its edges."
    return publish(figure, caption, alt, data)


def score_chart(table: pd.DataFrame, caption: str, data: Source) -> Shown:
    """A panel for each track of a scoreboard's table, with each entry's score and interval."""
    names, rows = table.columns.unique(level=0), np.arange(len(table))
    figure, grid = panels(*[1] * len(names), height=max(1.1 + 0.3 * len(table), 3.2))
    figure.set_layout_engine("constrained", wspace=0.06, h_pad=0.07)
    with styled():
        for axes, name in zip(grid, names, strict=True):
            percent, low, high = table[name].to_numpy().T
            axes.hlines(rows, low, high, color=BLUE)
            axes.plot(percent, rows, "o", color=BLUE)
            leads = percent == percent.max()
            axes.plot(percent[leads], rows[leads], "D", color=RED, markersize=7)
            for row in rows[leads]:
                axes.axhspan(row - 0.5, row + 0.5, color=ORANGE, alpha=0.25, linewidth=0, zorder=0)
            axes.set_yticks(rows, table.index if axes is grid[0] else [""] * len(rows))
            axes.set(title=name, xlim=(-4, 104), ylim=(len(rows) - 0.5, -0.5), xticks=[0, 50, 100])
            axes.set_xlabel("right (%)")
            axes.grid(alpha=0.25)
    best = [f"{name}, {table[name].percent.idxmax()}" for name in names]
    alt = f"Scores with intervals. The best on each track: {'; '.join(best)}."
    return publish(figure, f"{caption} The best on each track is shaded.", alt, data)


def roc_explorer(board: Scoreboard, split_claims: Callable, verification_rate: Callable, by: str) -> Explorer:
    track, limits, bins = board.tracks["verification"], [0.1, 0.3, 1, 3, 10, 30], np.linspace(0, 1, 41)
    far, heights, curves, rates, cuts = np.geomspace(1e-4, 1, 200), {}, {}, {}, {}
    for entry, D in board.distances["verification"].items():
        claims = [np.asarray(part) for part in split_claims(D, track.own.argmax(axis=1))]
        rates[entry] = {limit: 100 * verification_rate(*claims, limit / 100) for limit in limits}
        scaled = [np.interp(part, [D.min(), D.max()], [0, 1]) for part in claims]
        cuts[entry] = {limit: np.sort(scaled[1])[int(limit / 100 * len(scaled[1]))] for limit in limits}
        counts = [np.histogram(part, bins)[0] for part in scaled]
        heights[entry] = [count / count.max() for count in counts]
        false_accepts, false_rejects = board.roc(entry)
        curves[entry] = 100 * (1 - false_rejects[np.searchsorted(false_accepts, far, "right") - 1])
    equal = board.equal_error_rates().percent
    figure, (spread, roc) = panels(1, 1, height=4)
    with styled():
        spread.fill([], [], color=BLUE, alpha=0.5, label="genuine")
        spread.plot([], [], color=RED, label="impostor")
        spread.plot([], [], "k--", label="threshold")
        roc.plot([], [], color="#cccccc", label="the other entries")
        figure.legend(ncols=4, loc="outside upper center", borderpad=0)
        spread.set(xlim=(0, 1), ylim=(0, 1.05), yticks=[], ylabel="claims (peaks made equal)")
        spread.set_xlabel("distance, from the least to the greatest")
        for curve in curves.values():
            roc.plot(100 * far, curve, color="#cccccc", linewidth=1)
        log_axis(roc, "x")
        roc.tick_params("x", pad=8)
        roc.set(
            xlim=(0.01, 100), ylim=(0, 102), xlabel="false accept rate (%)", ylabel="verification rate (%)"
        )

    def draw(entry: str, limit: float) -> str:
        spread.stairs(heights[entry][0], bins, fill=True, color=BLUE, alpha=0.5)
        spread.stairs(heights[entry][1], bins, color=RED, linewidth=2)
        spread.plot([cuts[entry][limit]] * 2, [0, 1.05], "k--")
        roc.plot(100 * far, curves[entry], color=BLUE)
        roc.plot(limit, rates[entry][limit], "ko", markersize=9)
        return (
            f"With at most {limit}% of false claims accepted, {entry} accepts {rates[entry][limit]:.1f}% "
            f"of true ones. Its equal error rate is {equal[entry]:.1f}%."
        )

    caption = f"One entry's distances, and its ROC curve. From {by}."
    menu, allowed = choice("entry", curves, "Wiskott"), steps("false accepts (%)", limits, 0.1)
    return Explorer(figure, draw, caption, track.probes, entry=menu, limit=allowed)


def comparison(board: Scoreboard, first: str, second: str, data: Source) -> Shown:
    scores, tests = board.table().xs("percent", axis=1, level=1), board.compare(first, second)
    table = scores.loc[[first, second]].T.assign(
        gain=tests.gain.map("{:+.1f}".format), p=[f"{p:.3f}" if p >= 0.001 else "< 0.001" for p in tests.p]
    )
    return show_table(
        table, "Right (%), the first entry's gain in points, and the paired test's p-value.", data, digits=1
    )


def masked_faces(sets: Mapping[str, FaceSet], mask: Callable) -> Shown:
    faces = sets.get("pose") or next(iter(sets.values()))
    references = Track.of(faces).references.images[:6]
    figure, grid = panels(*[1] * len(references), rows=2, height=4.2, width=max(1.66 * len(references), 5))
    for axes, image in zip(grid, [*small(references), *mask(references)], strict=True):
        face_panel(axes, image.shape)
        draw_face(axes, image)
    alt = "A row of faces, above the same faces with all but a thin border blacked out."
    return publish(figure, "Some references, and what is left of them for this entry.", alt, faces)


def against_guessing(board: Scoreboard, entries: list[str], data: Source) -> Shown:
    tracks = {name: track for name, track in board.tracks.items() if name != "verification"}
    table = format_scores(board.table().loc[entries, list(tracks)])
    table.loc["guessing"] = [f"{100 / len(track.references.people):.1f}" for track in tracks.values()]
    return show_table(table, "Right (%), with 95% intervals.", data)
