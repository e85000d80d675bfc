"""The figures and explorers of lesson 00."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from course_lib import FaceSet, Portrait, light_direction
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    STUDIO,
    Explorer,
    Shown,
    Storable,
    draw_face,
    face_panel,
    panels,
    publish,
    show_faces,
    slider,
    styled,
    switch,
    under_lights,
)

MADE_UP = Storable("made-up points")


def first_of_each(faces: FaceSet) -> np.ndarray:
    """True for each person's first picture."""
    return ~pd.Series(faces.labels).duplicated().to_numpy()


def a_few_probes(faces: FaceSet) -> FaceSet:
    """One person under lamps that are farther and farther round, or failing that, in any six pictures."""
    person = faces.of(faces.people[1])[1:]
    lamps = [(5, 10), (20, 10), (35, 15), (50, 0), (70, 0), (-85, 20)]
    available = person.info.reindex(columns=["azimuth", "elevation"]).itertuples(index=False)
    return under_lights(person, *lamps) if set(lamps) <= set(available) else person[:6]


def numbers_in_an_eye() -> Shown:
    portrait = Portrait(2)
    image = portrait.photograph(light_direction(15, 10))[0]
    x, y = np.rint(portrait.landmarks[0]).astype(int) + np.array([4, -3])
    figure, (whole, patch) = panels(1, 2)
    face_panel(whole, image.shape, "the image")
    draw_face(whole, image)
    whole.plot(x - 0.5 + np.array([0, 10, 10, 0, 0]), y - 0.5 + np.array([0, 0, 6, 6, 0]), color=ORANGE)
    block = image[y : y + 6, x : x + 10]
    face_panel(patch, block.shape, "the pixels in the box")
    patch.imshow(block, cmap="gray", vmin=0, vmax=255)
    with styled():
        for (row, column), level in np.ndenumerate(block):
            patch.text(column, row, level, ha="center", va="center", color="k" if level > 125 else "w")
    caption = "A small part of one eye, enlarged. Each pixel is a number from 0 (black) to 255 (white)."
    alt = "A face with a small box on one eye, and the box enlarged to a grid of numbered grey squares."
    return publish(figure, caption, alt, STUDIO)


def light_explorer() -> Explorer:
    """Move a lamp round a studio head, and watch one row of its pixels."""
    portraits = [Portrait(person) for person in range(1, 5)]
    frontal = [portrait.photograph(light_direction(0, 0), jitter=False)[0] for portrait in portraits]
    row, shape = 100, frontal[0].shape
    figure, (plan, face, profile) = panels(1, 1, 1.5, height=3.4)
    with styled():
        plan.set(xlim=(-1.25, 1.25), ylim=(1.6, -1.1), aspect="equal", title="from above")
        plan.axis("off")
        circle = np.linspace(0, 2 * np.pi, 80)
        plan.plot(np.sin(circle), np.cos(circle), ":", color=GREY, linewidth=1)
        plan.fill(
            0.24 * np.sin(circle), 0.28 * np.cos(circle) + 0.13 * np.exp(40 * (np.cos(circle) - 1)), GREY
        )
        plan.text(0, 1.45, "camera", ha="center")
        face_panel(face, shape, "the image")
        profile.set(xlim=(0, shape[1]), ylim=(0, 310), xlabel="column", ylabel="grey level")
        profile.set(title="along the dashed row", yticks=[0, 100, 200])
        profile.plot([], [], color=GREY, linewidth=1.2, label="lamp in front")
        profile.plot([], [], color=BLUE, label="your lamp")
        profile.legend(loc="upper center", ncols=2, columnspacing=1, handlelength=1)

    def draw(azimuth: int, elevation: int, person: int, cast_shadows: bool) -> str:
        light, reference = light_direction(azimuth, elevation), frontal[person - 1]
        image = portraits[person - 1].photograph(light, jitter=False, cast_shadows=cast_shadows, bounce=True)[
            0
        ]
        plan.plot(
            [0, light[0]], [0, light[2]], color=ORANGE, marker="o", markevery=[1], markersize=18, zorder=0
        )
        draw_face(face, image)
        face.axhline(row, color=ORANGE, linestyle="--", linewidth=1.5)
        profile.plot(reference[row], color=GREY, linewidth=1.2)
        profile.plot(image[row], color=BLUE)
        change = np.abs(image - reference.astype(float)).mean()
        return f"Compared with the lamp in front, the average pixel has changed by {change:.0f} grey levels."

    return Explorer(
        figure,
        draw,
        "One head and one lamp. Only the lamp moves.",
        STUDIO,
        azimuth=slider("azimuth (°)", -130, 130, 45, 5),
        elevation=slider("elevation (°)", -40, 90, 15, 5),
        person=slider("person", 1, len(portraits), 2),
        cast_shadows=switch("cast shadows"),
    )


def two_shadows() -> Shown:
    portrait, light = Portrait(2), light_direction(50, 25)
    attached, both = (
        portrait.radiance(light, cast_shadows=cast, gloss=False, bounce=False).reshape(portrait.albedo.shape)
        for cast in (False, True)
    )
    titles = ["attached only", "attached and cast", "the blocked light"]
    caption = "One lamp, above and to the left. The last picture is the first minus the second."
    return show_faces([attached, both, attached - both], titles, caption=caption, data=STUDIO)


def the_gallery(gallery: FaceSet) -> Shown:
    shown = gallery[:10]
    caption = "The gallery: the first picture of each person."
    if len(shown) < len(gallery):
        caption += f" These are {len(shown)} of the {len(gallery)}."
    return show_faces(shown.images, shown.labels, caption=caption, data=gallery, columns=10)


def nearest_neighbour_explorer() -> Explorer:
    """Move a probe of two pixels among three references."""
    names, colours = ["Ann", "Bo", "Cy"], [BLUE, RED, GREEN]
    references = np.array([[200, 200], [160, 80], [60, 100]])
    levels = np.linspace(0, 255, 256)
    points = np.stack(np.meshgrid(levels, levels), axis=-1)
    squared = np.sum((points[:, :, None] - references) ** 2, axis=-1)
    figure, (plane, bars) = panels(1, 1.1, height=3.8, width=9)
    with styled():
        for i, (name, colour) in enumerate(zip(names, colours, strict=True)):
            # A reference wins wherever the nearest of its rivals is farther away than it is.
            lead = np.delete(squared, i, axis=-1).min(axis=-1) - squared[..., i]
            plane.contourf(levels, levels, lead, [0, lead.max()], colors=[colour], alpha=0.18)
            plane.plot(*references[i], "o", color=colour, markersize=11)
            plane.text(*(references[i] + [0, 14 if name == "Ann" else -28]), name, ha="center")
        plane.set(xlim=(0, 255), ylim=(0, 255), aspect="equal", xlabel="left pixel", ylabel="right pixel")
        bars.set(xlim=(-0.6, 2.6), ylim=(0, 290), ylabel="distance from the probe", xlabel="reference")
        bars.set_xticks(range(3), names)

    def draw(left: int, right: int) -> str:
        distances = np.sqrt(squared[right, left])
        winners = np.flatnonzero(distances == distances.min())
        for i, (x, y) in enumerate(references):
            plane.plot([left, x], [right, y], "-" if i in winners else ":", color=colours[i])
        plane.plot(left, right, "k*", markersize=17)
        bars.vlines(range(3), 0, distances, colors=colours, linewidth=50)
        nearest = " and ".join(names[i] for i in winners)
        return f"The probe is ({left}, {right}). Nearest: {nearest}, at a distance of {distances.min():.0f}."

    return Explorer(
        figure,
        draw,
        "The star is the probe. Each tinted region holds the probes that are given one name.",
        MADE_UP,
        left=slider("left pixel", 0, 250, 170, 10),
        right=slider("right pixel", 0, 250, 160, 10),
    )


def probes_and_matches(probes: FaceSet, given: list[str], gallery: FaceSet, author: str) -> Shown:
    """Each probe, above the reference whose name it was given."""
    matches = gallery[[gallery.people.index(name) for name in given]]
    angles = probes.info.reindex(columns=["light_angle"]).light_angle
    titles = ["probe" if np.isnan(angle) else f"lamp at {angle:.0f}°" for angle in angles]
    titles += [
        f"{'✓' if name == true else '✗'} {name}" for name, true in zip(given, probes.labels, strict=True)
    ]
    caption = f"Top: {probes.labels[0]}, as the probe. Bottom: the nearest reference, found by {author}."
    images = [*probes.images, *matches.images]
    return show_faces(images, titles, caption=caption, data=probes, columns=len(probes))


def two_kinds_of_subspace() -> Shown:
    E, steps = np.array([120, 60]), np.array([-300, 300])
    figure, (linear, affine) = panels(1, 1, height=3.5, width=9.5)
    with styled():
        for axes, direction, colour, title in [
            (linear, E / 100, BLUE, "linear: dim or brighten E"),
            (affine, np.array([1, -1]), RED, "affine: move light from pixel to pixel"),
        ]:
            axes.plot(*(E + np.outer(steps, direction)).T, color=colour)
            axes.plot(*E, "o", color=colour, markersize=11)
            axes.text(E[0], E[1] + 16, "E", size=16)
            axes.plot(0, 0, "ko", markersize=9)
            axes.text(8, -22, "origin")
            axes.set(xlim=(-30, 255), ylim=(-30, 190), aspect="equal", title=title)
            axes.set(xlabel="left pixel", ylabel="right pixel")
            axes.grid(alpha=0.25)
    caption = "Two lines of two-pixel pictures through E = (120, 60). Only the left one holds the origin."
    alt = "On the left, a rising line through the origin and E. On the right, a falling line through E alone."
    return publish(figure, caption, alt, MADE_UP)


def point_against_subspace(scores: Mapping[str, float], probes: FaceSet) -> Shown:
    figure, (axes,) = panels(1, height=3, width=8)
    with styled():
        bars = axes.barh(list(scores), list(scores.values()), color=[GREY, BLUE], height=0.6)
        axes.bar_label(bars, fmt="%.0f%%", padding=5)
        axes.set(xlim=(0, 110), xticks=range(0, 101, 20), xlabel="recognition rate (%)")
        axes.set_title("what stands for each person")
        axes.invert_yaxis()
    rates = " and ".join(f"{score:.0f}% with {name}" for name, score in scores.items())
    caption = f"On {len(probes)} probes, the recognition rate is {rates}."
    return publish(figure, caption, f"Two bars. {caption}", probes)
