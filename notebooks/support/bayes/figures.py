"""The figures and explorers of lesson 08b."""

import numpy as np
from scipy.stats import norm
from sklearn.metrics import euclidean_distances
from tqdm.auto import tqdm

from course_lib import SHAPE, FaceSet, Study, analytic_tangents, inside_mask
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    RED,
    SKY,
    Answer,
    Explorer,
    Shown,
    Storable,
    draw_face,
    face_panel,
    log_axis,
    panels,
    publish,
    show_faces,
    slider,
    steps,
    styled,
    unmasked,
    whose,
)

MADE_UP = Storable("made-up points")
Gaussian = tuple[np.ndarray, np.ndarray, float]  # directions, variances and rho
_ANGLES = np.linspace(0, 2 * np.pi, 91)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _reference_of(faces: FaceSet, person: str) -> np.ndarray:
    return inside_mask(faces[(faces.labels == person) & faces.info.reference].images)[0]


def two_kinds(study: Study) -> Shown:
    """Hard cases of each kind: a probe minus its own reference, and one reference minus another."""
    people = np.resize(study.faces.people, 4)
    references = np.array([_reference_of(study.faces, person) for person in people])
    own = [study.probes.of(person).images for person in people[1:]]
    probes = inside_mask([images[i % len(images)] for i, images in zip([0, 1, -1], own, strict=True)])
    differences = np.vstack([probes - references[1:], references[:3] - references[1:]])
    kinds = ["one person"] * 3 + ["two people"] * 3
    titles = [
        f"{kind}\nlength {np.linalg.norm(row):,.0f}" for kind, row in zip(kinds, differences, strict=True)
    ]
    caption = (
        "Three probes minus their own references, and three references minus another's. Zero is mid-grey."
    )
    return show_faces(127.5 + unmasked(differences) / 1.5, titles, caption=caption, data=study.faces)


def posterior_explorer() -> Explorer:
    """Bayes's rule for a difference of one pixel."""
    grid = np.linspace(-8, 8, 321)
    figure, (left, right) = panels(1, 1, height=4)
    with styled():
        left.set(xlim=(-8, 8), ylim=(0, 0.5), xlabel="difference Δ", ylabel="likelihood × prior")
        left.plot([], [], color=BLUE, label="one person")
        left.plot([], [], "--", color=RED, label="two people")
        left.legend(loc="upper center", ncols=2, borderaxespad=0, columnspacing=1, handlelength=1.6)
        right.set(xlim=(-8, 8), ylim=(0, 1.02), xlabel="difference Δ", ylabel="posterior of one person")
        right.axhline(0.5, color=GREY, linewidth=1, linestyle=":")

    def draw(delta: float, prior: float) -> str:
        points = np.append(grid, delta)
        one, two = prior * norm.pdf(points, scale=1), (1 - prior) * norm.pdf(points, scale=3)
        posterior = one / (one + two)
        left.plot(grid, one[:-1], color=BLUE)
        left.plot(grid, two[:-1], "--", color=RED)
        left.plot([delta] * 3, [0, one[-1], two[-1]], "ko-", linewidth=1, markevery=[1, 2])
        right.plot(grid, posterior[:-1], color=GREEN)
        right.plot(delta, posterior[-1], "ko")
        return (
            f"The two heights are {one[-1]:.3f} for one person and {two[-1]:.3f} for two, "
            f"so the posterior of one person is {posterior[-1]:.2f}."
        )

    return Explorer(
        figure,
        draw,
        "The standard deviation of Δ is 1 for one person, and 3 for two people.",
        MADE_UP,
        delta=slider("observed Δ", -6, 6, 1, 0.1),
        prior=slider("prior of one person", 0.05, 0.95, 0.5, 0.05),
    )


def ellipse_explorer() -> Explorer:
    """Two references and a probe, in pixels and after whitening."""
    references, probe = np.array([[2.0, 2], [7, 3]]), np.array([5.0, 5])
    people = [("Ann", "o", BLUE, "-"), ("Bo", "s", RED, "--")]
    figure, (pixels, white) = panels(1, 1, height=4.1)
    with styled():
        pixels.set(xlim=(-4.3, 13.3), ylim=(-4.2, 9.2), aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
        white.set(xlim=(-8.5, 8.5), ylim=(-6.5, 6.5), aspect="equal", xlabel="u₁", ylabel="u₂")
        pixels.set(title="the pictures", xticks=[0, 5, 10], yticks=[0, 5])
        white.set(title="whitened, about the probe", xticks=[-5, 0, 5], yticks=[-5, 0, 5])
        for (name, marker, colour, _), reference in zip(people, references, strict=True):
            pixels.plot(*reference, marker, color=colour, markersize=9, label=name)
        pixels.plot(*probe, "k*", markersize=15, label="probe")
        white.plot(0, 0, "k*", markersize=15)
        pixels.plot([], [], color=GREY, linewidth=1.5, label="Mahalanobis distances 1 and 2")
        figure.legend(loc="outside upper center", ncols=4)

    def draw(angle: int, stretch: float) -> str:
        cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        directions, deviations = np.array([[cosine, sine], [-sine, cosine]]), np.array([stretch, 1])
        whitened = (references - probe) @ directions.T / deviations
        rings = np.vstack([CIRCLE, [np.nan, np.nan], 2 * CIRCLE])
        for (_, marker, colour, dashes), reference, u in zip(people, references, whitened, strict=True):
            pixels.plot(*(reference + rings * deviations @ directions).T, dashes, color=colour, linewidth=1.5)
            white.plot(*(u + rings).T, dashes, color=colour, linewidth=1.5)
            white.plot(*u, marker, color=colour, markersize=9)
        ann, bo = np.sum(whitened**2, axis=1)
        verdict = "It is a tie" if np.isclose(ann, bo) else f"{'Ann' if ann < bo else 'Bo'} is nearer"
        return f"The squared Mahalanobis distance is {ann:.1f} to Ann, and {bo:.1f} to Bo. {verdict}."

    return Explorer(
        figure,
        draw,
        "Each reference has its own two rings. √λ₂ stays at 1.",
        MADE_UP,
        angle=slider("angle of v₁ (°)", 0, 175, 45, 5),
        stretch=slider("√λ₁", 1, 3, 3, 0.1),
    )


def pooling() -> Shown:
    """Three people's pictures, and the one cloud that their deviations make."""
    means = np.array([[4.0, 9], [9, 4.5], [14, 8]])
    noise = np.random.default_rng(0).normal(size=(3, 15, 2))
    deviations = (noise - noise.mean(axis=1, keepdims=True)) @ np.array([[1.4, 1.4], [-0.45, 0.45]])
    variances, directions = np.linalg.eigh(np.cov(np.vstack(deviations).T, ddof=len(means)))
    figure, (apart, pooled) = panels(19, 14, height=3.9)
    with styled():
        for mean, w, marker, colour in zip(means, deviations, "os^", (BLUE, RED, GREEN), strict=True):
            apart.plot(*(mean + w).T, marker, color=colour, alpha=0.8)
            pooled.plot(*w.T, marker, color=colour, alpha=0.8)
        apart.plot(*means.T, "k+", markersize=14, markeredgewidth=2.5)
        pooled.plot(0, 0, "k+", markersize=14, markeredgewidth=2.5)
        pooled.plot(*(2 * CIRCLE * np.sqrt(variances) @ directions.T).T, color=GREY, linewidth=1.5)
        apart.set(title="three people's pictures", xlim=(0, 19), ylim=(0, 14))
        pooled.set(title="their deviations w, pooled", xlim=(-7, 7), ylim=(-7, 7))
        for axes in (apart, pooled):
            axes.set(aspect="equal", xlabel="pixel 1", ylabel="pixel 2")
            axes.locator_params(steps=[5], nbins=4)
    caption = "A cross is a person's mean. The ellipse lies at two standard deviations."
    return publish(
        figure, caption, "Three slanting clouds, and one cloud when their means coincide.", MADE_UP
    )


def intrapersonal_directions(model: Gaussian, fit: Answer, training: FaceSet) -> Shown:
    """The first directions, each with its share of the variance and its likeness to a small movement."""
    directions, variances, rho = model
    total = variances.sum() + rho * (directions.shape[1] - len(directions))
    tangents = inside_mask(analytic_tangents(training.images.mean(axis=0)[None])[0])
    movements = np.linalg.qr(tangents.T)[0]
    shown = directions[:7]
    cosines = np.linalg.norm(shown @ movements, axis=1)
    titles = [
        f"{share:.0%}\ncosine {cosine:.2f}" for share, cosine in zip(variances / total, cosines, strict=False)
    ]
    # A direction's sign is arbitrary. This rule gives every right answer the same pictures.
    signs = np.where(shown.max(axis=1) >= -shown.min(axis=1), 1, -1)
    caption = (
        f"The first intrapersonal directions, found by {whose(fit)}. Over each is its share of the "
        "intrapersonal variance, and its cosine with the nearest small movement of the mean face."
    )
    return show_faces(
        unmasked(signs[:, None] * shown), titles, caption=caption, data=training, scale="signed"
    )


def before_and_after(euclid: np.ndarray, bayes: np.ndarray, own: np.ndarray, data: FaceSet) -> Shown:
    """For each probe, the distance to its own reference over the distance to the nearest other one."""
    figure, grid = panels(1, 1, height=3.8)
    edges = 2.0 ** np.arange(-2.5, 1.51, 0.125)
    with styled():
        grid[1].sharey(grid[0])
        for axes, D, title in zip(grid, [euclid, bayes], ["Euclidean", "Mahalanobis"], strict=True):
            ratios = np.sqrt(
                np.where(own, D, np.inf).min(axis=1).clip(0) / np.where(own, np.inf, D).min(axis=1).clip(1e-9)
            )
            ratios = ratios.clip(edges[0], edges[-1])
            axes.hist(ratios[ratios < 1], edges, color=BLUE, label="right")
            axes.hist(ratios[ratios >= 1], edges, color=RED, hatch="//", edgecolor="white", label="wrong")
            log_axis(axes, "x", fine=True)
            axes.set(title=title, xlabel="own distance ÷ nearest stranger's", ylabel="probes")
            axes.locator_params(axis="y", integer=True)
        grid[0].legend(loc="upper left")
    caption = "A probe is named correctly when the ratio is below 1."
    return publish(
        figure, caption, "Histograms of that ratio, for the Euclidean and the Mahalanobis distance.", data
    )


def terms_explorer(study: Study, model: Gaussian, whiten: Answer) -> Explorer:
    """The score of each term against d, and one difference split into its two parts."""
    directions, variances, rho = model
    gallery, p = study.faces[study.faces.info.reference], directions.shape[1]
    Q, G = inside_mask(study.probes.images), inside_mask(gallery.images)
    U_Q, U_G = (np.asarray(whiten(rows, directions, variances)) for rows in (Q, G))
    whole = euclidean_distances(Q, G, squared=True)
    total = variances.sum() + rho * (p - len(variances))
    sizes = sorted({min(d, len(variances)) for d in (1, 2, 3, 5, 10, 20, 30, 50, 100, len(variances))})
    scores = np.zeros((len(sizes), 3))
    for i, d in enumerate(tqdm(sizes, "Scoring", delay=3, disable=len(Q) < 1000)):
        inside = euclidean_distances(U_Q[:, :d], U_G[:, :d], squared=True)
        roots = np.sqrt(variances[:d])
        projected = euclidean_distances(U_Q[:, :d] * roots, U_G[:, :d] * roots, squared=True)
        outside = (whole - projected) * (p - d) / (total - variances[:d].sum())
        for j, D in enumerate([inside + outside, outside, inside]):
            scores[i, j] = 100 * np.mean(gallery.labels[D.argmin(axis=1)] == study.probes.labels)
    person = study.faces.people[1]
    delta = Q[study.probes.labels == person][0] - _reference_of(study.faces, person)
    coordinates = directions @ delta

    figure, (chart, *faces) = panels(3.4, 1, 1, 1, height=4)
    with styled():
        chart.plot(sizes, scores[:, 0], color=SKY, linewidth=6, label="both terms")
        chart.plot(sizes, scores[:, 1], "k--", label="residual term")
        chart.plot(sizes, scores[:, 2], "-.", color=RED, label="whitened term")
        log_axis(chart, "x", fine=True)
        chart.set(xlabel="intrapersonal directions, d", ylabel="probes right (%)", ylim=(0, 102))
        figure.legend(loc="outside upper left", ncols=3)
        for axes, title in zip(faces, ["difference", "= projection", "+ residual"], strict=True):
            face_panel(axes, SHAPE, title)
        draw_face(faces[0], 127.5 + unmasked(delta[None])[0] / 1.5)

    def draw(d: int) -> str:
        both, residual, first = scores[sizes.index(d)]
        chart.plot([d, d], [0, 102], color=GREY, linewidth=1)
        projection = coordinates[:d] @ directions[:d]
        for axes, image in zip(faces[1:], unmasked(np.array([projection, delta - projection])), strict=True):
            draw_face(axes, 127.5 + image / 1.5)
        return f"With d = {d}, both terms score {both:.1f}%, the residual {residual:.1f}% and the whitened {first:.1f}%."

    caption = f"Whitened by {whose(whiten)}. The difference is a probe minus its own reference. All three share one scale."
    return Explorer(figure, draw, caption, study.faces, d=steps("directions d", sizes, min(10, sizes[-1])))
