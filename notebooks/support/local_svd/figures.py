"""The figures and explorers of lesson 04. Its central picture is in sheet.py."""

from collections import Counter

import numpy as np
import pandas as pd

from course_lib import FaceSet, TangentSpace, local_singular_values, local_svd, turning_head
from course_lib.teaching import (
    BLUE,
    DASHES,
    GREEN,
    GREY,
    ORANGE,
    RED,
    Answer,
    Explorer,
    Shown,
    Storable,
    choice,
    distance_panel,
    draw_distances,
    draw_face,
    face_panel,
    log_axis,
    panels,
    publish,
    show_curves,
    show_faces,
    slider,
    styled,
    whose,
)

MADE_UP = Storable("made-up points")


def held_out(faces: FaceSet) -> np.ndarray:
    """A mask of every fourth image of each person, or of the last if they have fewer than four."""
    people = pd.Series(faces.labels).groupby(faces.labels)
    number, count = people.cumcount().to_numpy(), people.transform("size").to_numpy()
    return number % 4 == np.minimum(count - 1, 3)


def two_names(faces: FaceSet) -> tuple[str, str]:
    """The person whom the lesson follows, who has as many images as anybody, and a rival."""
    counts = Counter(faces.labels.tolist())
    most = max(counts.values())
    name = [person for person in faces.people if counts[person] == most][:7][-1]
    return name, [person for person in faces.people if person != name][:4][-1]


def a_probe(probes: FaceSet, number: int) -> FaceSet:
    """The probe with this number, or the last if there are too few."""
    return probes[min(number, len(probes) - 1)]


def shrunk(faces: FaceSet) -> np.ndarray:
    """The images as rows. In large ones, each small square of pixels is replaced by its mean."""
    n, height, width = faces.images.shape
    factor = max(min(height // 48, width), 1)
    whole = faces.images[:, : height - height % factor, : width - width % factor]
    squares = whole.reshape(n, height // factor, factor, width // factor, factor)
    return squares.mean(axis=(2, 4)).reshape(n, -1)


def by_hand(ann: np.ndarray, bo: np.ndarray, Q: np.ndarray) -> Shown:
    """Two people with two-pixel images, and one probe, without a tangent and with one."""
    figure, grid = panels(1, 1, height=3.6)
    titles = ["no tangents (k = 0)", "one tangent (k = 1)"]
    # Where each label is clear of the lines.
    name_at = {"Ann": (3, 4.65), "Bo": (10, 3)}
    distance_at = {"Ann": [(3.8, 2.3), (7, 3.1)], "Bo": [(7.7, 1.65), (7.6, 1.5)]}
    with styled():
        for k, axes in enumerate(grid):
            for name, images, colour, marker in [("Ann", ann, BLUE, "o"), ("Bo", bo, ORANGE, "^")]:
                space = local_svd(images, k)
                E, foot = space.prototype, space.nearest_point(Q)
                axes.plot(*images[[1, 0, 2]].T, ":", marker=marker, color=colour, markersize=9, linewidth=1.5)
                for tangent in space.tangents:
                    axes.axline(tuple(E), tuple(E + tangent), color=colour)
                axes.plot(*E, "s", color=colour, markeredgecolor="black", markersize=11)
                axes.text(*name_at[name], name, ha="center", va="center")
                axes.plot(*np.transpose([Q, foot]), color=RED)
                label = f"D = {space.distance(Q):.0f}"
                axes.text(*distance_at[name][k], label, color=RED, ha="center", va="center")
            axes.plot(*Q, "*", color=RED, markeredgecolor="black", markersize=18)
            axes.text(Q[0] - 0.3, Q[1] - 0.7, "Q", ha="right")
            axes.set(xlim=(0, 11), ylim=(0, 6.5), aspect="equal", title=titles[k])
            axes.set(xlabel="pixel 1", ylabel="pixel 2", xticks=range(0, 11, 2), yticks=range(7))
            axes.grid(alpha=0.25)
    caption = "Squares are prototypes, Q is the probe, and D is the squared length of a red residual."
    alt = "Two arcs of three points. The probe is nearer to Bo's prototype, but nearer to Ann's tangent line."
    return publish(figure, caption, alt, MADE_UP)


def reconstruction_strip(people: list[FaceSet], probe: FaceSet, tangents_of: Answer) -> Shown:
    """The probe's projection on its own person's subspace, and on somebody else's, as k grows."""
    sizes, Q = [0, 1, 2, 4, 9, 20], probe.vectors[0]
    pictures, titles = [], []
    for person in people:
        pictures.append(Q)
        titles.append("the probe")
        for k in sizes:
            space = TangentSpace(person.vectors[0], tangents_of(person.vectors, k))
            pictures.append(space.nearest_point(Q))
            titles.append(f"k = {k}\n{np.sqrt(space.distance(Q)):,.0f}")
    caption = (
        "A probe's projections on its own person's subspace (top) and on another's (bottom), each with its "
        f"residual's length. The k tangents are from {whose(tangents_of)}."
    )
    images = np.reshape(pictures, (-1, *probe.images.shape[1:]))
    return show_faces(images, titles, caption=caption, data=probe, columns=len(sizes) + 1)


def space_explorer(training: FaceSet, probe: FaceSet) -> Explorer:
    """One probe against every person's subspace, for each k and each kind of prototype."""
    Q, own, shape = probe.vectors[0], training.people.index(probe.labels[0]), probe.images.shape[1:]
    rules, everybody = ["first", "medoid", "mean"], [training.of(person).images for person in training.people]
    most = int(np.clip(max(map(len, everybody)) - 1, 2, 20))
    D, points = {}, {}
    for rule in rules:
        spaces = [local_svd(images, most, rule) for images in everybody]
        by_k = [space.distances_by_k(Q[None])[0] for space in spaces]
        # A person who has run out of tangents keeps their last distance.
        D[rule] = np.sqrt([np.pad(row, (0, most + 1 - len(row)), "edge") for row in by_k]) / 1000
        steps = spaces[own].coefficients(Q)[:, None] * spaces[own].tangents
        points[rule] = np.cumsum([spaces[own].prototype, *steps], axis=0).reshape(-1, *shape)
    # There is room for ten bars: the true person, and the rivals who come nearest at any setting.
    best_places = np.hstack(list(D.values())).argsort(axis=0).argsort(axis=0).min(axis=1)
    best_places[own] = -1
    shown = sorted(np.argsort(best_places, kind="stable")[:10])
    figure, (left, nearest, bars) = panels(1, 1, 1.9, height=3.8)
    face_panel(left, shape, "probe")
    draw_face(left, probe.images[0])
    face_panel(nearest, shape, "its projection")
    distance_panel(
        bars, [str(i + 1) for i in shown], max(d[shown].max() for d in D.values()), "residual (thousands)"
    )

    def draw(k: int, prototype: str) -> str:
        draw_face(nearest, points[prototype][: k + 1][-1])
        draw_distances(bars, D[prototype][shown, k], shown.index(own))
        true, rival = 1000 * D[prototype][own, k], 1000 * np.delete(D[prototype][:, k], own).min()
        verdict = "right" if true < rival else "wrong"
        return (
            f"With k = {k}, the residual's length is {true:,.0f} for the true person, "
            f"and {rival:,.0f} for the nearest other. So the name is {verdict}."
        )

    return Explorer(
        figure,
        draw,
        "The probe is not among the training images. The projection is on its own person's subspace."
        + (" Only the ten closest contenders have bars." if len(everybody) > 10 else ""),
        training,
        k=slider("tangents k", 0, most, 2),
        prototype=choice("prototype", rules),
    )


def errors_by_prototype(by_rule: dict[str, np.ndarray], faces: FaceSet) -> Shown:
    """`by_rule` has the errors at each k, for each way of choosing the prototype."""
    full = max(map(len, by_rule.values())) - 1
    errors = np.array([np.pad(row, (0, full + 1 - len(row)), "edge") for row in by_rule.values()])
    ranges = []
    for k in sorted({min(2, full), min(12, full), full}):
        low, high = errors[:, k].min(), errors[:, k].max()
        ranges.append(f"{low} to {high} at k = {k}" if low < high else f"always {low} at k = {k}")
    caption = f"The errors are {'; '.join(ranges)}."
    log = "y" if 0 < 10 * errors.min() < errors.max() else ""
    curves = dict(zip(by_rule, errors[:, :16], strict=True))
    ylabel = f"errors of {len(faces)}" + (" (log scale)" if log else "")
    ks = range(min(16, full + 1))
    return show_curves(ks, curves, "tangents k", ylabel, log=log, caption=caption, data=faces)


def arch() -> Shown:
    """Two images on a parabola, at one distance from its top and at twice that."""
    figure, grid = panels(1, 1, height=3)
    x = np.linspace(-2.3, 2.3, 100)
    cases = [(1, "near the prototype", "ε", "cε²"), (2, "twice as far along", "2ε", "4cε²")]
    with styled():
        for axes, (step, title, along, across) in zip(grid, cases, strict=True):
            drop = 0.4 * step**2
            axes.plot(x, -0.4 * x**2, color=GREY, linewidth=1.5)
            axes.plot([0, step], [0, 0], color=BLUE, linewidth=4)
            axes.plot([step, step], [0, -drop], color=RED, linewidth=4)
            axes.plot([-step, step], [-drop, -drop], "ko", markersize=9)
            axes.plot(0, 0, "s", color=GREEN, markeredgecolor="black", markersize=11)
            axes.text(step / 2, 0.12, along, color=BLUE, ha="center")
            axes.text(step + 0.15, -drop / 2, across, color=RED, va="center")
            axes.set(xlim=(-2.9, 2.9), ylim=(-2.2, 0.5), aspect="equal", title=title)
            axes.axis("off")
    caption = "A step of ε along the tangent leaves the arch by cε², where c says how sharply it bends."
    alt = "Two arches. On the second, the step from the top is twice as long, and the drop is four times as deep."
    return publish(figure, caption, alt, MADE_UP)


def epsilon_explorer() -> Explorer:
    """A ball round a point of a noisy circle, and how its two singular values grow."""
    rng = np.random.default_rng(0)
    angle = rng.uniform(-np.pi, np.pi, 20_000)
    circle, scatter = np.column_stack([np.sin(angle), np.cos(angle) - 1]), rng.normal(size=(len(angle), 2))
    radii, noises = np.geomspace(0.03, 1.5, 18), {"none": 0, "a little": 0.005, "a lot": 0.03}
    clouds = {name: circle + noise * scatter for name, noise in noises.items()}
    values = {name: local_singular_values(cloud, [0, 0], radii, 2) for name, cloud in clouds.items()}
    figure, (plane, growth) = panels(1, 1.25, height=4.1)
    with styled():
        plane.set(xlim=(-1.6, 1.6), ylim=(-2.15, 0.7), aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
        growth.plot(radii, radii, ":", color=GREY, linewidth=1.2, label="slope 1")
        growth.plot([], [], color=BLUE, label="σ₁")
        growth.plot([], [], "--", color=RED, label="σ₂")
        log_axis(growth, "x", fine=True)
        log_axis(growth, "y")
        growth.set(xlabel="radius ε", ylabel="singular value σ / √count", ylim=(1e-4, 2))
        growth.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0)

    def draw(step: int, noise: str) -> str:
        i, points = step - 1, clouds[noise][:1200]
        plane.plot(*points.T, ".", color="#bbbbbb", markersize=2)
        plane.plot(*points[np.hypot(*points.T) <= radii[i]].T, ".", color=BLUE, markersize=3)
        turn = np.linspace(0, 2 * np.pi, 60)
        plane.plot(radii[i] * np.cos(turn), radii[i] * np.sin(turn), "k", linewidth=1)
        growth.plot(radii, values[noise][:, 0], color=BLUE)
        growth.plot(radii, values[noise][:, 1], "--", color=RED)
        growth.axvline(radii[i], color="k", linewidth=1)
        near = slice(max(i - 1, 0), i + 2)
        first, second = np.polyfit(np.log(radii[near]), np.log(values[noise][near]), 1)[0]
        return f"Near ε = {radii[i]:.2f}, σ₁ has slope {first:.1f} and σ₂ has slope {second:.1f}."

    step = slider("size of the ball", 1, len(radii), 12)
    return Explorer(
        figure,
        draw,
        "The ball is on the left. Both axes on the right are logarithmic, and the upright line marks ε.",
        MADE_UP,
        step=step,
        noise=choice("noise", noises),
    )


def known_shapes(count_tangents: Answer) -> Shown:
    """The ε-scaling test on four sets of points whose dimensions we know."""
    u, v = np.vstack([[0, 0], np.random.default_rng(0).uniform(-0.6, 0.6, (3000, 2))]).T
    shapes = {
        "helix": np.column_stack([np.cos(u), np.sin(u), u / 2])[:150],
        "saddle": np.column_stack([u, v, u * v]),
        "head, one axis": turning_head(1),
        "head, two axes": turning_head(2),
    }
    figure, grid = panels(1, 1, 1, 1, height=4.4)
    verdicts = []
    with styled():
        for axes, (name, shape) in zip(grid, shapes.items(), strict=True):
            cloud = shape.reshape(len(shape), -1)
            lengths = np.sort(np.linalg.norm(cloud - cloud[0], axis=1))
            radii = 1.001 * np.geomspace(lengths[12], lengths[2 * len(cloud) // 3], 8)
            values = local_singular_values(cloud, cloud[0], radii, 3)
            slopes = np.polyfit(np.log(radii), np.log(values), 1)[0]
            for j, sigma in enumerate(["σ₁", "σ₂", "σ₃"]):
                look = {
                    "color": [BLUE, RED, GREEN][j],
                    "linestyle": DASHES[j],
                    "label": f"{sigma}: {slopes[j]:.1f}",
                }
                axes.plot(radii, values[:, j], **look)
            log_axis(axes, "x")
            log_axis(axes, "y")
            axes.set_xticks(
                radii[[0, -1]],
                [f"{radius:.2g}" if radius < 1 else f"{radius:.0f}" for radius in radii[[0, -1]]],
            )
            axes.set_ylim(bottom=values.min() / (values.max() / values.min()) ** 0.5)
            dimension = int(count_tangents(radii, values))
            verdicts.append(f"{name} has dimension {dimension}")
            axes.set(xlabel="radius ε", title=f"{name}\ndimension {dimension}")
            axes.legend(loc="lower right", labelspacing=0.1, borderaxespad=0, handlelength=1.4)
        grid[0].set_ylabel("singular value / √count")
    caption = (
        "The legends give the slopes of the first three singular values. "
        f"The dimension is the number of leading slopes near 1, counted by {whose(count_tangents)}."
    )
    alt = f"Four charts on logarithmic axes, of singular values against the radius: {'; '.join(verdicts)}."
    return publish(figure, caption, alt, Storable("made-up points, and the studio"))
