"""The figures and explorers of lesson 05."""

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from course_lib import FaceSet, local_svd
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Answer,
    Explorer,
    Shown,
    Storable,
    View,
    draw_face,
    face_panel,
    light_names,
    log_axis,
    mosaic,
    panels,
    publish,
    show_faces,
    slider,
    space_panel,
    steps,
    styled,
    to_grey,
    whose,
)

MADE_UP = Storable("made-up points")


def brightened(images: np.ndarray) -> np.ndarray:
    """A square root lifts the shadows, and leaves black and white as they are."""
    return np.sqrt(255.0 * images)


def portraits(faces: FaceSet) -> Shown:
    """The first image of each of ten people, low enough to share a slide with the lesson's question."""
    images = [to_grey(faces.of(person).images[0]) for person in faces.people[:10]]
    sheet = mosaic(images, images[0].shape, rows=1 if len(images) <= 5 else 2, columns=min(len(images), 5))
    figure, (axes,) = panels(1, height=4.1)
    face_panel(axes, sheet.shape)
    draw_face(axes, sheet)
    caption = f"The first image of each of {len(images)} people, as in the thesis's Figure 3."
    return publish(figure, caption, f"{len(images)} grey portraits, five to a row.", faces)


def every_lamp(person: FaceSet) -> Shown:
    """All of one person's images, from the camera outwards, and then the darkest row again."""
    by_angle = person.images[np.argsort(person.info.light_angle.to_numpy(), kind="stable")]
    # Each image's median becomes mid-grey, since a square root is too gentle for the darkest.
    darkest = by_angle[-16:].astype(float)
    lifted = 255 * darkest / (darkest + np.maximum(np.median(darkest, axis=(1, 2), keepdims=True), 1))
    caption = "Every lamp, from the camera outwards (the thesis's Figure 5). The last row is the fourth, brightened."
    return show_faces([*by_angle, *lifted], columns=16, caption=caption, data=person)


def database_explorer(poses: FaceSet, lights: FaceSet) -> Explorer:
    turned, lit = ([faces.of(person) for person in faces.people[:10]] for faces in (poses, lights))
    names, pose_count = [light_names(person) for person in lit], min(map(len, turned))
    changes = [
        [np.abs(f.images - f.images[0].astype(float)).mean(axis=(1, 2)) for f in pair]
        for pair in zip(turned, lit, strict=False)
    ]
    figure, (left, right, bright, chart) = panels(1, 1, 1, 2.1, height=3.5)
    face_panel(left, poses.images.shape[1:], "pose")
    face_panel(right, lights.images.shape[1:], "light")
    face_panel(bright, lights.images.shape[1:], "brightened")
    with styled():
        chart.set(
            xlim=(0, len(lit[0]) + 1),
            ylim=(0, 1.3 * max(change.max() for pair in changes for change in pair)),
        )
        chart.set(xlabel="image number", ylabel="change (grey levels)")
        chart.plot([], [], "--", color=RED, label="pose")
        chart.plot([], [], color=BLUE, label="light")
        chart.legend(loc="upper center", ncols=2, borderaxespad=0)

    def draw(person: int, pose: int, light: int) -> str:
        draw_face(left, turned[person - 1].images[pose - 1])
        draw_face(right, lit[person - 1].images[light - 1])
        draw_face(bright, brightened(lit[person - 1].images[light - 1]))
        moved = []
        for change, chosen, colour, dash in zip(
            changes[person - 1], (pose, light), (RED, BLUE), ("--", "-"), strict=True
        ):
            chart.plot(
                range(1, len(change) + 1),
                change,
                dash,
                color=colour,
                marker="o",
                markevery=[chosen - 1],
                markersize=9,
                zorder=3 if colour == RED else 2,  # or the long curve would hide the short one
            )
            moved.append(change[chosen - 1])
        return (
            f"Mean change from this person's first image: {moved[0]:.0f} grey levels for pose, "
            f"{moved[1]:.0f} for light (lamp at {names[person - 1][light - 1]})."
        )

    return Explorer(
        figure,
        draw,
        "The chart shows how far each image is from the first of its set.",
        (poses, lights),
        person=slider("person", 1, min(len(turned), len(lit)), 1),
        pose=slider("pose", 1, pose_count, min(pose_count, 8)),
        light=slider("light", 1, min(map(len, lit)), 20),
    )


def rank_explorer(faces: FaceSet) -> Explorer:
    """One image rebuilt from its first coordinates."""
    small = faces.images[:, ::2, ::2]
    X, shape = small.reshape(len(faces), -1).astype(float), small.shape[1:]
    directions = local_svd(X, prototype="origin").tangents
    s = np.linalg.norm(X @ directions.T, axis=0)
    row = np.flatnonzero(faces.labels == faces.people[1])[:16][-1]
    rebuilt = np.cumsum((directions @ X[row])[:, None] * directions, axis=0)
    ranks = [d for d in (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 450) if d < len(s)] + [
        len(s)
    ]
    kept = np.cumsum(s**2) / np.sum(s**2)
    figure, (original, copy, spectrum) = panels(1, 1, 1.6, height=3.8)
    face_panel(original, shape, "the image")
    draw_face(original, X[row].reshape(shape))
    face_panel(copy, shape, "from d numbers")
    with styled():
        spectrum.plot(np.arange(1, len(s) + 1), s / s[0], color=BLUE)
        log_axis(spectrum, "x")
        log_axis(spectrum, "y")
        spectrum.set(xlabel="number of the coordinate", ylabel="singular value / largest")

    def draw(rank: int) -> str:
        draw_face(copy, rebuilt[rank - 1].reshape(shape))
        spectrum.plot(rank, s[rank - 1] / s[0], "o", color=RED, markersize=10, clip_on=False)
        return f"The first {rank} of {len(s)} coordinates hold {kept[rank - 1]:.2%} of the database's squared length."

    return Explorer(
        figure, draw, "Half-size images.", faces, rank=steps("coordinates kept, d", ranks, ranks[:4][-1])
    )


def plane_explorer() -> Explorer:
    """Two images of three pixels, the plane that they span, and a probe that can leave it."""
    axes_of_plane = np.array([[2, 2, 1], [1, -2, 2]]) / 3
    normal = np.array([-2, 1, 2]) / 3
    Z, z = np.array([[6.0, 3], [6, -3]]), np.array([3.0, 3])
    X, foot = Z @ axes_of_plane, z @ axes_of_plane
    middle = np.array([2.1, 2.1, 1.7])
    figure, (room, flat) = panels(1.35, 1, height=3.9)
    with styled():
        space_panel(room, 8.1, 5.9, "three pixels")
        flat.set(xlim=(-1, 8), ylim=(-4.4, 4.4), aspect="equal", title="two coordinates", facecolor="#e0f3ee")
        flat.set(xlabel="along v₁", ylabel="along v₂", xticks=[0, 3, 6], yticks=[-3, 0, 3])
        flat.plot(*np.transpose([Z[0], [0, 0], Z[1], Z[0]]), "-o", color=BLUE)
        flat.plot(*np.transpose([Z[0], z, Z[1]]), "--", color=GREY, linewidth=1.5)
        flat.plot(*z, "o", color=RED, markersize=9)
        for point, name in zip([*Z, z], ["z₁", "z₂", "z"], strict=True):
            flat.text(point[0] + 0.25, point[1] + 0.3, name)

    def draw(turn: int, tilt: int, lift: float) -> str:
        view, Q = View(room, turn, tilt), foot + lift * normal
        view.coordinate_axes(["1", "2", "3"], 5.8, -middle)
        view.plane(3.2 * axes_of_plane[0] - middle, 3.8 * axes_of_plane[0], 4 * axes_of_plane[1], GREEN)
        view.plot(np.array([X[0], [0, 0, 0], X[1], X[0]]) - middle, "-o", color=BLUE)
        view.plot(np.array([X[0], Q, X[1]]) - middle, "--", color=GREY, linewidth=1.5)
        view.plot(np.array([foot, Q]) - middle, "-o", color=RED, linewidth=3)
        view.plot(Q - middle, "*", color=RED, markeredgecolor="black", markersize=16)
        for point, name in zip([*X, Q], ["x₁", "x₂", "Q"], strict=True):
            # Shifted on the page, since a shift in space would vanish from some viewpoints.
            across, up, _ = view.project(point - middle)
            room.text(across, up + (-0.7 if name == "x₂" else 0.8), name, ha="center", va="center")
        true, reduced = np.sum((X - Q) ** 2, axis=1), np.sum((Z - z) ** 2, axis=1)
        return (
            f"The squared distances from the probe Q to the images x₁ and x₂ are {true[0]:g} and {true[1]:g} "
            f"in pixels, and {reduced[0]:g} and {reduced[1]:g} in coordinates."
        )

    return Explorer(
        figure,
        draw,
        "On the right is the green plane, laid flat. The red line is the part of Q that lies outside it.",
        MADE_UP,
        turn=slider("turn", -180, 175, -160, 5),
        tilt=slider("tilt", -30, 90, 25, 5),
        lift=slider("lift Q off the plane", 0.0, 3.0, 3.0, 0.5),
    )


def _noisy_pixel() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A lamp's azimuths and a pixel's grey levels: ten for training, and then sixty for testing."""
    rng = np.random.default_rng(0)
    x, new_x = np.linspace(-90, 90, 10), rng.uniform(-90, 90, 60)
    y, new_y = (60 + 120 * np.cos(np.radians(0.8 * (t - 20))) + rng.normal(0, 10, len(t)) for t in (x, new_x))
    return x, y, new_x, new_y


def fit_explorer() -> Explorer:
    """Polynomials of every degree, fitted to ten noisy points and tested on others."""
    x, y, new_x, new_y = _noisy_pixel()
    degrees = np.arange(len(x))
    curves = [Polynomial.fit(x, y, degree) for degree in degrees]
    training = [np.sqrt(np.mean((curve(x) - y) ** 2)) for curve in curves]
    test = [np.sqrt(np.mean((curve(new_x) - new_y) ** 2)) for curve in curves]
    fine = np.linspace(-90, 90, 200)
    figure, (points, errors) = panels(1.25, 1, height=4.1)
    with styled():
        points.plot(x, y, "o", color=BLUE, markersize=9, label="training", zorder=3)
        points.plot(new_x, new_y, "x", color=RED, markersize=6, label="test")
        points.plot([], [], color="black", label="polynomial fitted to the training points")
        points.set(xlabel="lamp's azimuth (degrees)", ylabel="one pixel's grey level", ylim=(20, 220))
        errors.plot(degrees, test, "--x", color=RED)
        errors.plot(degrees, training, "-o", color=BLUE)
        errors.set(xlabel="degree", ylabel="root mean squared error", xticks=degrees, ylim=(-1, None))
        figure.legend(loc="outside upper center", ncols=3)

    def draw(degree: int) -> str:
        points.plot(fine, curves[degree](fine), color="black")
        errors.axvline(degree, color="black", linewidth=1)
        return f"At degree {degree}, the training error is {training[degree]:.1f} and the test error is {test[degree]:.1f}."

    caption = "The black polynomial is fitted to the training points alone."
    return Explorer(figure, draw, caption, MADE_UP, degree=slider("degree", 0, len(x) - 1, 1))


def three_fits() -> Shown:
    """The explorer's points, with a polynomial that is too stiff, one that suits them, and one too flexible."""
    x, y, new_x, new_y = _noisy_pixel()
    fine = np.linspace(-90, 90, 200)
    figure, grid = panels(1, 1, 1, height=2.7)
    with styled():
        for axes, (degree, verdict) in zip(
            grid, {1: "too stiff", 2: "about right", 9: "too flexible"}.items(), strict=True
        ):
            axes.plot(new_x, new_y, "x", color=RED, markersize=5)
            axes.plot(fine, Polynomial.fit(x, y, degree)(fine), color="black")
            axes.plot(x, y, "o", color=BLUE, markersize=8)
            axes.set(title=f"degree {degree}: {verdict}", xlabel="lamp's azimuth", xticks=[], yticks=[])
            axes.set_ylim(20, 220)
        grid[0].set_ylabel("grey level")
    caption = "Dots are training points, and crosses are test points."
    alt = "An arch of points, fitted by a straight line, by a parabola, and by a curve that swings through every dot."
    return publish(figure, caption, alt, MADE_UP)


def sparse_training(faces: FaceSet) -> tuple[np.ndarray, int]:
    """A mask of every fourth image of each person, or every second in a small set; and the most that anybody gets."""
    number = pd.Series(faces.labels).groupby(faces.labels).cumcount().to_numpy()
    step = 4 if number.max() >= 31 else 2
    return number % step == 0, int(number.max()) // step + 1


def training_and_test(ks: list[int], errors: dict[int, np.ndarray], classify: Answer, data: FaceSet) -> Shown:
    """`errors` maps a number of coordinates to the training and the test error rates, with a row for each k."""
    figure, grid = panels(*[1] * len(errors), height=4.3)
    top = 1.08 * max(10, *(np.max(rates) for rates in errors.values()))
    ends = []
    with styled():
        for axes, (d, rates) in zip(grid, errors.items(), strict=True):
            training, test = np.transpose(rates)
            axes.plot(ks, test, "--x", color=RED, label="test")
            axes.plot(ks, training, "-o", color=BLUE, label="training")
            axes.set(title=f"d = {d} coordinates", xlabel="tangents k", ylabel="error rate (%)")
            axes.set(xticks=ks, ylim=(-2, top))
            axes.grid(alpha=0.25)
            axes.legend(loc="upper center")
            ends.append(
                f"With d = {d}, the test error is {test.min():.0f}% at best, and {test[-1]:.0f}% at k = {ks[-1]}."
            )
    caption = f"{' '.join(ends)} Classified by {whose(classify)}."
    return publish(
        figure, caption, "Training and test error rates against k, for few coordinates and for many.", data
    )


def folds(labels: np.ndarray, fold_probes: Answer) -> Shown:
    """A row for each fold, and a column for each image."""
    count = np.unique(labels, return_counts=True)[1].max()
    held_out = np.array([np.isin(range(len(labels)), list(fold_probes(labels, j))) for j in range(count)])
    figure, (axes,) = panels(1, height=3.6)
    with styled():
        axes.plot(*np.nonzero(~held_out.T), "o", color=BLUE, markersize=14, label="training")
        axes.plot(*np.nonzero(held_out.T), "*", color=RED, markersize=23, label="probe")
        axes.set_xticks(range(len(labels)), [f"{row}\n{label}" for row, label in enumerate(labels)])
        axes.set_yticks(range(count), [f"fold {j}" for j in range(count)])
        axes.set(xlabel="the image's row, and its label", ylim=(count - 0.4, -0.6))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), labelspacing=1.2)
    caption = (
        f"Each column has one star: every image is a probe once. The folds are from {whose(fold_probes)}."
    )
    return publish(
        figure, caption, "A grid of dots, with a few starred in each row.", Storable("made-up labels")
    )


def errors_by_fold(faces: FaceSet, wrong: list[np.ndarray], k: int, fold_probes: Answer) -> Shown:
    """Each fold's error rate, against its lamp's angle if it holds out one lamp. `wrong` has a mask for each fold."""
    rates, overall = [100 * fold.mean() for fold in wrong], 100 * np.concatenate(wrong).mean()
    lamps = faces.info.reindex(columns=["light_angle"]).light_angle.to_numpy()
    angles = [np.unique(lamps[list(fold_probes(faces.labels, j))]) for j in range(len(wrong))]
    figure, (axes,) = panels(1, height=4.3)
    with styled():
        if all(len(angle) == 1 and np.isfinite(angle[0]) for angle in angles):
            x, xlabel = np.concatenate(angles), "angle between the held-out lamp and the camera (degrees)"
        else:
            x, xlabel = np.arange(len(wrong)), "number of the fold"
            axes.locator_params(axis="x", integer=True)
        axes.plot(x, rates, "o", color=BLUE, markersize=9, alpha=0.55, label="one fold")
        axes.axhline(overall, color=RED, linestyle="--", label="all folds together")
        axes.set(xlabel=xlabel, ylabel="error rate (%)", ylim=(-5, 105))
        figure.legend(loc="outside upper center", ncols=2)
    caption = (
        f"With {k} tangents, single folds give error rates from {min(rates):.0f}% to {max(rates):.0f}%. "
        f"Together they give {overall:.1f}%. The folds are from {whose(fold_probes)}."
    )
    return publish(figure, caption, f"A dot for each fold's error rate, against the {xlabel}.", faces)
