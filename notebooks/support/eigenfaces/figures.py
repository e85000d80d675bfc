"""The figures and explorers of lesson 08."""

import numpy as np
from tqdm.auto import tqdm

from course_lib import SHAPE, FaceSet, Study, inside_mask
from course_lib.teaching import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    RED,
    Answer,
    Explorer,
    Shown,
    Storable,
    draw_face,
    face_panel,
    log_axis,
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

MADE_UP = Storable("made-up points")


def _oriented(P: np.ndarray) -> np.ndarray:
    """An eigenface's sign is arbitrary. This rule gives every right answer the same pictures."""
    return P * np.where(P.max(axis=1) >= -P.min(axis=1), 1, -1)[:, None]


def _example(study: Study) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As rows of masked pixels: a probe, its own reference, and another person's."""
    other, own = (study.faces.of(person) for person in study.faces.people[:2])
    parts = [own[~own.info.reference], own[own.info.reference], other[other.info.reference]]
    images = [part.images[0] for part in parts]
    probe, reference, stranger = inside_mask(images)
    return probe, reference, stranger


def one_reference(study: Study) -> Shown:
    own = study.faces.of(study.faces.people[1])
    probes = own[~own.info.reference]
    darkest = probes.images.mean(axis=(1, 2)).argmin()
    some = dict.fromkeys([*range(min(4, len(probes))), len(probes) - 1])
    chosen = probes[[*(row for row in some if row != darkest), darkest]]
    images = [own[own.info.reference].images[0], *chosen.images, chosen.images[-1]]
    titles = ["reference", *chosen.info.condition.replace("uncontrolled", "a probe"), "brightened"]
    caption = "One person's reference, and some of the probes that must be matched to it. "
    caption += "The darkest probe is shown again, brightened."
    scale = ["grey"] * (len(images) - 1) + ["own"]
    return show_faces(images, titles, caption=caption, data=study.faces, scale=scale)


def three_differences(study: Study) -> Shown:
    probe, reference, stranger = _example(study)
    differences = np.array([reference - stranger, probe - reference, probe - stranger])
    lengths = np.linalg.norm(differences, axis=1)
    names = [
        f"{name}\nlength {length:,.0f}"
        for name, length in zip(["a − b", "q − a", "q − b"], lengths, strict=True)
    ]
    titles = ["a probe\nq", "its reference\na", "a stranger's\nb", *names]
    caption = "Three pictures, and their differences on one scale, with zero as mid-grey."
    images = [*unmasked(np.array([probe, reference, stranger])), *(127.5 + unmasked(differences) / 1.5)]
    return show_faces(images, titles, caption=caption, data=study.faces)


def difference_explorer() -> Explorer:
    """Two people in two pixels, with the size of each part of the difference model on a slider."""
    rng, n = np.random.default_rng(0), 60
    side = np.repeat([-0.5, 0.5], n)
    # Both people meet the same lamps, so that the light says nothing of who is who.
    lamps = np.tile(np.linspace(-1.7, 1.7, n), 2)
    scatter = rng.normal(size=(2 * n, 2))
    figure, (plane, line) = panels(1.3, 1, height=3.75)
    with styled():
        plane.set(xlim=(-11, 11), ylim=(-7.5, 7.5), aspect="equal", title="the first principal axis")
        plane.set(xlabel="pixel 1, centred", ylabel="pixel 2, centred", yticks=[-5, 0, 5])
        line.set(
            xlim=(-11, 11), ylim=(-0.7, 1.7), xlabel="coordinate along that axis", title="what PCA keeps"
        )
        line.set_yticks([0, 1], ["Ann", "Bo"])
        line.axvline(0, color=GREY, linestyle=":")

    def draw(identity: float, transformation: float, noise: float) -> str:
        X = identity * np.outer(side, [-0.2, 0.98]) + transformation * np.outer(lamps, [0.9, 0.436])
        X += noise * scatter
        X -= X.mean(axis=0)
        axis = np.linalg.eigh(X.T @ X)[1][:, -1]
        axis *= 1 if (X @ axis) @ side >= 0 else -1
        z = X @ axis
        plane.plot(*np.outer([-14, 14], axis).T, "k", linewidth=1.5)
        for level, (rows, marker, colour) in enumerate([(side < 0, "o", BLUE), (side > 0, "s", RED)]):
            plane.plot(*X[rows].T, marker, color=colour, markersize=4)
            line.plot(z[rows], np.full(n, level), marker, color=colour, alpha=0.5)
        wrong = np.sum(z * side < 0)
        return f"Cutting the axis at zero puts {wrong} of the {2 * n} pictures with the wrong person."

    return Explorer(
        figure,
        draw,
        "Circles are pictures of Ann, and squares are pictures of Bo.",
        MADE_UP,
        identity=slider("identity I", 0.5, 8, 2.5, 0.1),
        transformation=slider("transformation T", 0, 4, 3, 0.1),
        noise=slider("noise N", 0, 2, 0.3, 0.1),
    )


def first_eigenfaces(mu: np.ndarray, P: np.ndarray, eigenfaces: Answer, data: FaceSet) -> Shown:
    numbers = sorted({min(number, len(P)) for number in (1, 2, 3, 4, 5, 20, len(P))})
    images = unmasked(np.vstack([mu, _oriented(P[np.subtract(numbers, 1)])]))
    caption = (
        f"The mean face and some eigenfaces, found by {whose(eigenfaces)}. Zero is mid-grey in an "
        "eigenface, and each is stretched to fill the range of greys."
    )
    titles = ["the mean", *(f"no. {number}" for number in numbers)]
    return show_faces(images, titles, caption=caption, data=data, scale=["grey"] + ["signed"] * len(numbers))


def face_space_explorer(
    X: np.ndarray, mu: np.ndarray, P: np.ndarray, rebuild: Answer, data: FaceSet
) -> Explorer:
    """The face at any point of the space of the first four eigenfaces."""
    P = _oriented(P[:4])
    deviations = np.std(X @ P.T, axis=0, ddof=1)
    figure, (mean, *parts, result) = panels(1, *[1] * len(P), 1.5, height=3.2)
    with styled():
        face_panel(mean, SHAPE, "the mean")
        draw_face(mean, unmasked(mu[None])[0])
        for j, (axes, image) in enumerate(zip(parts, unmasked(P), strict=True)):
            face_panel(axes, SHAPE, f"+ z{'₁₂₃₄'[j]} ×")
            draw_face(axes, image, "signed")
        face_panel(result, SHAPE, "= a face")

    def draw(**amounts: float) -> str:
        z = deviations * [amounts[name] for name in sorted(amounts)]
        draw_face(result, unmasked(np.asarray(rebuild(z[None], mu, P)))[0])
        numbers = ", ".join(f"{value:.0f}" for value in z).replace("-", "−")
        return f"The sliders count standard deviations, and the coordinates are {numbers}."

    return Explorer(
        figure,
        draw,
        f"The standard deviations are those of the training pictures. Rebuilt by {whose(rebuild)}.",
        data,
        limits=None,
        **{f"z{j + 1}": slider(f"z{'₁₂₃₄'[j]}", -2, 2, int(j == 1), 0.25) for j in range(len(P))},
    )


def reconstructions(
    study: Study, mu: np.ndarray, P: np.ndarray, coordinates: Answer, rebuild: Answer
) -> Shown:
    pictures = np.array([inside_mask(study.others.images[[1]])[0], _example(study)[0]])
    Z = np.asarray(coordinates(pictures, mu, P))
    sizes = sorted({min(d, len(P)) for d in (1, 3, 10, 20, 50, 100, len(P))})
    copies = np.array([*(rebuild(Z[:, :d], mu, P[:d]) for d in sizes), pictures])
    titles = [text for who in ("trained on", "new face") for text in (*(f"d = {d}" for d in sizes), who)]
    images = unmasked(np.concatenate([copies[:, 0], copies[:, 1]]))
    caption = f"Two pictures (right), each rebuilt from d coordinates by {whose(coordinates, rebuild)}."
    return show_faces(images, titles, caption=caption, data=study.faces, columns=len(copies))


def missed_share(X: np.ndarray, Q: np.ndarray, mu: np.ndarray, P: np.ndarray, data: FaceSet) -> Shown:
    curves = {}
    for name, rows in [("training pictures", X), ("new people", Q)]:
        deviations = rows - mu
        kept = np.cumsum(np.sum((deviations @ P.T) ** 2, axis=0))
        curves[name] = 100 * (1 - kept / np.sum(deviations**2))
    # The last of all the eigenfaces leaves no residual, and a logarithmic axis has no place for zero.
    d = 1 + np.flatnonzero(np.min(list(curves.values()), axis=0) > 1e-6)
    curves = {name: curve[d - 1] for name, curve in curves.items()}
    trained, new = (curve[-1] for curve in curves.values())
    caption = (
        f"The squared residuals, as a share of the squared deviations from the mean face. With d = {d[-1]}, "
        f"it is {trained:.2g}% for the training pictures, and {new:.1f}% for new people."
    )
    return show_curves(d, curves, "eigenfaces kept, d", "missed (%)", caption=caption, data=data, log="xy")


def three_people(study: Study, mu: np.ndarray, P: np.ndarray) -> Shown:
    """Three new people's pictures, along the first two eigenfaces."""
    P = _oriented(P[:2])
    figure, (axes,) = panels(1, height=4, width=7)
    with styled():
        for i, person in enumerate(study.faces.people[:3]):
            own = study.faces.of(person)
            Z, marker = (inside_mask(own.images) - mu) @ P.T, "os^"[i]
            axes.plot(*Z[~own.info.reference].T, marker, color=COLOURS[i], label=f"person {i + 1}", alpha=0.8)
            axes.plot(
                *Z[own.info.reference].T, marker, color=COLOURS[i], markersize=15, mec="k", mew=2, zorder=3
            )
        axes.set(xlabel="along eigenface 1", ylabel="along eigenface 2")
        axes.set_aspect("equal", adjustable="datalim")
        axes.margins(0.08)
        axes.locator_params(nbins=4)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = (
        "All the pictures of the gallery's first people. The large, outlined marks are their references."
    )
    alt = "A scatter plot of each person's probes and reference, along the first two eigenfaces."
    return publish(figure, caption, alt, study.faces)


def within_and_between(X: np.ndarray, y: np.ndarray, P: np.ndarray, data: FaceSet) -> Shown:
    """Each eigenface's variance, split into the parts within and between people."""
    Z = X @ P[:12].T
    total = np.sum((Z - Z.mean(axis=0)) ** 2, axis=0)
    within = sum(
        np.sum((Z[y == person] - Z[y == person].mean(axis=0)) ** 2, axis=0) for person in np.unique(y)
    )
    shares, numbers = 100 * total / (len(X) * X.var(axis=0).sum()), 1 + np.arange(len(total))
    inner = 100 * within / total
    ticks = numbers[numbers != 11]  # 10, 11 and 12 would run together
    figure, (size, kind) = panels(1, 1, height=4.4)
    with styled():
        size.bar(numbers, shares, color=GREY)
        size.set(xlabel="eigenface", ylabel="share of all the variance (%)", xticks=ticks, title="how large")
        kind.bar(numbers, inner, color=ORANGE, hatch="//", edgecolor="white", label="within people")
        kind.bar(numbers, 100 - inner, bottom=inner, color=BLUE, label="between people")
        kind.set(
            xlabel="eigenface", ylabel="share of its own variance (%)", xticks=ticks, title="of what kind"
        )
        kind.set(ylim=(0, 116), yticks=range(0, 101, 25), xmargin=0.01)
        size.set_xmargin(0.01)
        kind.legend(loc="upper center", ncols=2, borderaxespad=0, handlelength=1, columnspacing=1)
    caption = (
        f"The first three eigenfaces hold {shares[:3].sum():.0f}% of the training pictures' variance. Within people "
        f"lies {inner[0]:.0f}% of the first one's variance, and {inner[1]:.0f}% of the second's."
    )
    return publish(figure, caption, f"Two bar charts. {caption}", data)


def dropping_explorer(
    study: Study, mu: np.ndarray, P: np.ndarray, distances: Answer, euclid: float
) -> Explorer:
    """The score of every run of eigenfaces, and a probe and its reference as that run sees them."""
    lasts = sorted({min(d, len(P)) for d in (15, 20, 30, 50, 75, 100, 150, len(P))})
    if len(lasts) < 3:  # a small training set
        lasts = list(range(len(P) // 2 + 1, len(P) + 1))
    drops = [drop for drop in (0, 1, 2, 3, 5, 10) if drop < lasts[0]]
    gallery = study.faces[study.faces.info.reference]
    Z_Q, Z_G = ((inside_mask(part.images) - mu) @ P.T for part in (study.probes, gallery))
    # The coordinates can stand in for the pictures. Their eigenfaces are then the coordinate axes.
    axes = np.eye(len(P))
    scores = {}
    for drop in tqdm(drops, "Scoring", delay=3, disable=len(Z_Q) < 1000):
        for d in lasts:
            nearest = np.argmin(distances(Z_Q, Z_G, axes[drop:d]), axis=1)
            scores[drop, d] = 100 * np.mean(gallery.labels[nearest] == study.probes.labels)
    pair = (np.array(_example(study)[:2]) - mu) @ P.T

    figure, (chart, *faces) = panels(2.5, 1, 1, height=4.1)
    with styled():
        chart.axhline(euclid, color=GREY, linestyle=":", label="all the pixels")
        chart.plot(lasts, [scores[0, d] for d in lasts], "--", color=RED, label="none dropped")
        chart.plot([], [], color=BLUE, label="your setting")
        if lasts[-1] >= 100:
            log_axis(chart, "x", fine=True)
        else:
            chart.locator_params(axis="x", integer=True)
        chart.set(xlabel="last eigenface kept, d", ylabel="probes right (%)", ylim=(0, 104))
        chart.set_yticks(range(0, 101, 20))
        figure.legend(loc="outside upper left", ncols=3)
        face_panel(faces[0], SHAPE, "probe, rebuilt")
        face_panel(faces[1], SHAPE, "its reference")

    def draw(d: int, drop: int) -> str:
        chart.plot(lasts, [scores[drop, last] for last in lasts], color=BLUE)
        chart.plot(d, scores[drop, d], "ko", markersize=9)
        for panel, image in zip(faces, unmasked(mu + pair[:, drop:d] @ P[drop:d]), strict=True):
            draw_face(panel, image)
        return f"Eigenfaces {drop + 1} to {d} name {scores[drop, d]:.1f}% of the probes correctly."

    return Explorer(
        figure,
        draw,
        f"Scored by {whose(distances)}. The two faces are rebuilt from the kept coordinates alone.",
        study.faces,
        d=steps("last eigenface kept", lasts, min(50, len(P))),
        drop=steps("first ones dropped", drops, 1),
    )
