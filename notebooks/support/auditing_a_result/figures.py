"""The figures and explorers of lesson 12."""

from collections.abc import Callable, Mapping
from itertools import product

import numpy as np
from matplotlib.ticker import MaxNLocator
from scipy.stats import binom

from course_lib import FaceSet, interval
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    SKY,
    Explorer,
    Shown,
    Storable,
    choice,
    log_axis,
    panels,
    publish,
    slider,
    steps,
    styled,
)


def luck_explorer() -> Explorer:
    """The best of many settings that are all equally good."""
    counts, sizes, truth = np.array([1, 2, 5, 10, 20, 50, 100, 200]), (25, 50, 100, 400, 1600), 0.8
    rng = np.random.default_rng(0)
    scores = {N: 100 * rng.binomial(N, truth, counts[-1]) / N for N in sizes}
    # The mean of a count is the sum, over j, of its chance of exceeding j.
    expected = {N: 100 * (1 - binom.cdf(range(N), N, truth) ** counts[:, None]).mean(axis=1) for N in sizes}
    figure, (once, average) = panels(1, 1, height=3.4)
    with styled():
        once.set(xlim=(0, 1), xticks=[], ylim=(52, 102), title="one experiment")
        once.set(xlabel="the settings, side by side", ylabel="probes right (%)")
        average.set(xlim=(0.8, 250), ylim=(52, 102), title="the winner, on average", xlabel="settings tried")
        log_axis(average, "x")
        for axes in (once, average):
            axes.axhline(100 * truth, color=GREEN, linewidth=4, alpha=0.5)
        average.text(220, 78, "the true rate of every setting", ha="right", va="top")

    def draw(settings: int, probes: int) -> str:
        seen, x = scores[probes][:settings], (np.arange(settings) + 0.5) / settings
        mean = expected[probes][counts == settings].item()
        once.plot(x, seen, "o", color=BLUE, markersize=5)
        once.plot(x[seen.argmax()], seen.max(), "*", color=RED, markersize=18)
        average.plot(counts, expected[probes], color=RED)
        average.plot(settings, mean, "*", color=RED, markersize=18)
        return f"Every setting is truly 80% right. This winner scores {seen.max():.1f}%; the average winner, {mean:.1f}%."

    return Explorer(
        figure,
        draw,
        "Each setting gets each probe right with a chance of 80%, independently. The star marks the winner.",
        Storable("simulated coin tosses"),
        settings=steps("settings tried", counts.tolist(), 20),
        probes=steps("probes", sizes, 100),
    )


def taking_turns(folds: int = 5) -> Shown:
    """The outer loop of nested cross-validation, with a row for each turn."""
    figure, (axes,) = panels(1, height=3)
    with styled():
        for turn, fold in product(range(folds), repeat=2):
            job, colour = ("score", ORANGE) if fold == turn else ("choose", SKY)
            axes.barh(turn, 0.96, 0.86, left=fold - 0.48, color=colour)
            axes.text(fold, turn, job, ha="center", va="center", weight="bold" if fold == turn else "normal")
        axes.set_xticks(range(folds), [f"fold {i + 1}" for i in range(folds)])
        axes.set_yticks(range(folds), [f"turn {i + 1}" for i in range(folds)])
        axes.set(xlim=(-0.5, folds - 0.5), ylim=(folds - 0.5, -0.5))
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
    caption = "Everybody is scored once, by a setting in which they had no say."
    alt = "A grid of turns and folds. In each turn a different fold is scored, and all the others choose."
    return publish(figure, caption, alt, Storable("a diagram"))


def odd_one_out(distances: Mapping[str, np.ndarray], data: FaceSet) -> Shown:
    figure, (axes,) = panels(1, height=3.2)
    with styled():
        for row, (values, colour) in enumerate(zip(distances.values(), (BLUE, RED, GREY), strict=True)):
            low, first, median, third, high = np.percentile(values, [5, 25, 50, 75, 95])
            axes.hlines([row, row], [low, first], [high, third], color=colour, linewidth=[2, 20])
            axes.plot(median, row, "o", color="w", markersize=8)
        axes.set_yticks(range(len(distances)), list(distances))
        axes.set(ylim=(2.6, -0.6), xlim=(0, None), xlabel="distance from the middle of the subspace")
        axes.grid(axis="x", alpha=0.25)
    caption = "Gabor + subspace, over all folds: the median, the middle half and the middle 90%."
    medians = "; ".join(f"{' '.join(name.split())}, {np.median(v):.0f}" for name, v in distances.items())
    return publish(figure, caption, f"Three box plots of distance, with these medians: {medians}.", data)


def person_by_person(right: np.ndarray, probes: FaceSet) -> Shown:
    """Each person's score, beside what it would be if the same errors fell at random."""
    results = {"as measured": right, "the same errors, shuffled": np.random.default_rng(0).permutation(right)}
    figure, grid = panels(1, 1, height=3.2)
    with styled():
        for axes, (title, values) in zip(grid, results.items(), strict=True):
            rates = np.sort([100 * values[probes.labels == person].mean() for person in probes.people])
            axes.bar(np.arange(len(rates)) + 1, rates, color=SKY)
            axes.axhline(100 * right.mean(), color="k", linestyle="--", linewidth=1.5)
            axes.set(title=title, xlabel="people, from hardest to easiest", ylim=(0, 102))
        grid[0].set_ylabel("probes right (%)")
    caption = (
        "The subspace on pixels, under the disjoint protocol. The dashed line is the score on all probes."
    )
    return publish(
        figure, caption, "Two charts with a bar for each person: as measured, and shuffled.", probes
    )


def design_effect(scores: np.ndarray, standard_error: float, probes: int) -> str:
    """A sentence that compares the variance of resampled scores with that of coin tosses."""
    if np.ptp(scores) == 0:
        return "Everybody has the same score, so the bootstrap sees no variance."
    d = scores.var() / standard_error**2
    worth = f"so our {probes} probes are worth about {probes / d:.0f} independent ones"
    return f"The variance is {d:.1f} times that of coin tosses, {worth}."


def bootstrap_histogram(
    scores: np.ndarray, ends: Mapping[str, np.ndarray], caption: str, data: FaceSet
) -> Shown:
    figure, (histogram, bars) = panels(1, rows=2, height=4.2)
    with styled():
        bars.sharex(histogram)
        histogram.hist(100 * scores, 30, color=SKY)
        histogram.set(ylabel="resamples")
        histogram.tick_params(labelbottom=False)
        for row, (low, high) in enumerate(ends.values()):
            bars.plot([100 * low, 100 * high], [row, row], "|-", color=BLUE, markersize=14, markeredgewidth=2)
            bars.text(50 * (low + high), row - 0.12, f"{low:.0%} to {high:.0%}", ha="center", va="bottom")
        bars.set_yticks(range(len(ends)), list(ends))
        bars.set(ylim=(len(ends) - 0.6, -0.8), xlabel="probes right (%)")
    alt = "; ".join(f"{name}: {low:.0%} to {high:.0%}" for name, (low, high) in ends.items())
    return publish(figure, caption, f"A histogram of resampled scores, over three intervals. {alt}.", data)


def interval_explorer(rights: Mapping[str, np.ndarray], probes: FaceSet) -> Explorer:
    """Imaginary studies, each of people drawn at random from ours. The first protocol is the fair one."""
    sizes, repeats, shown = (5, 10, 20, 40, 80), 200, np.arange(30)
    rows = [np.flatnonzero(probes.labels == person) for person in probes.people]
    draws = np.random.default_rng(0).integers(len(rows), size=(repeats, max(sizes)))
    found: dict[tuple, list] = {}
    for (protocol, right), people, drawn in product(rights.items(), sizes, draws):
        chosen = [rows[i] for i in drawn[:people]]
        sample, groups = right[np.concatenate(chosen)], np.repeat(range(people), list(map(len, chosen)))
        a, error = sample.mean(), np.sqrt(sample.var() / len(sample))
        found.setdefault((protocol, people, "the library's"), []).append([a, *interval(sample, groups)])
        found.setdefault((protocol, people, "coin tosses"), []).append([a, a - 2 * error, a + 2 * error])

    lowest = min(np.min(np.array(studies)[shown, 1]) for studies in found.values())
    figure, (axes,) = panels(1, height=3.6)
    with styled():
        axes.set(
            xlim=(0, 31),
            ylim=(max(0, 100 * lowest - 2), 106),
            xlabel="imaginary study",
            ylabel="probes right (%)",
        )
        fair = next(iter(rights))
        axes.axhline(
            100 * rights[fair].mean(), color=GREEN, linewidth=5, alpha=0.5, label=f"the {fair} score"
        )
        axes.plot([], [], "k--", linewidth=1, label="this protocol's score")
        axes.plot([], [], "o", color=BLUE, label="interval covers it")
        axes.plot([], [], "X", color=RED, label="interval misses it")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def draw(people: int, protocol: str, method: str) -> str:
        score, low, high = 100 * np.transpose(found[protocol, people, method])
        truth = 100 * rights[protocol].mean()
        covers = (low <= truth) & (truth <= high)
        axes.axhline(truth, color="k", linestyle="--", linewidth=1)
        for studies, marker, colour in [(shown[covers[shown]], "o", BLUE), (shown[~covers[shown]], "X", RED)]:
            axes.vlines(studies + 1, low[studies], high[studies], color=colour, linewidth=2)
            axes.plot(studies + 1, score[studies], marker, color=colour)
        return (
            f"Of {repeats} intervals, {covers.mean():.0%} cover the true score. "
            f"Their mean width is {np.mean(high - low):.0f} points."
        )

    return Explorer(
        figure,
        draw,
        "The first 30 studies, for Gabor + subspace. The gallery and the training stay the same throughout.",
        probes,
        people=steps("people in each study", sizes, 10),
        protocol=choice("protocol", rights),
        method=choice("interval", ["the library's", "coin tosses"]),
    )


def swap_explorer(
    gains: Mapping[str, np.ndarray], swap_p_value: Callable, caption: str, data: FaceSet
) -> Explorer:
    """The first few people's gains, and the totals of all the ways to swap them."""
    most = min(14, *map(len, gains.values()))
    fewest, tests = min(3, most), {}
    for (name, values), people in product(gains.items(), range(fewest, most + 1)):
        ways = np.array(list(product([1, -1], repeat=people))) @ values[:people]
        totals, counts = np.unique(ways, return_counts=True)
        tests[name, people] = totals, counts / counts.max(), float(swap_p_value(values[:people]))
    tallest = 1 + max(np.abs(values[:most]).max() for values in gains.values())
    widest = 2 + max(totals.max() for totals, _, _ in tests.values())
    figure, (each, swapped) = panels(1, 1.3, height=3.6)
    figure.set_layout_engine("constrained", wspace=0.06, h_pad=0.07)
    with styled():
        each.set(xlim=(0.3, most + 0.7), ylim=(-tallest, tallest), xlabel="person", ylabel="gain (probes)")
        each.axhline(0, color=GREY, linewidth=1)
        each.xaxis.set_major_locator(MaxNLocator(integer=True))
        swapped.set(xlim=(-widest, widest), ylim=(0, 1.15), yticks=[])
        swapped.set(xlabel="total gain after swapping", ylabel="how often")

    def draw(method: str, people: int = most) -> str:
        own, (totals, heights, p) = gains[method][:people], tests[method, people]
        each.vlines(np.arange(people) + 1, 0, own, color=BLUE, linewidth=12)
        each.plot(np.arange(people) + 1, own, "_", color="k", markersize=12)
        far = np.abs(totals) >= abs(own.sum())
        swapped.vlines(totals, 0, heights, color=np.where(far, RED, SKY), linewidth=3)
        swapped.vlines([-own.sum(), own.sum()], 0, 1.08, color="k", linestyle=":", linewidth=1)
        swapped.plot(own.sum(), 1.08, "kv", markersize=10)
        return f"The total gain is {own.sum()}. Of the {2**people:,} ways to swap, a share p = {p:.3f} go as far from 0."

    controls = {"people": slider("people", fewest, most, most)} if most > fewest else {}
    controls["method"] = choice("raw pixels against", gains)
    return Explorer(figure, draw, caption, data, limits=None, **controls)
