"""The figures and explorers of lesson 02."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from course_lib import FaceSet, Portrait, harmonic_images, light_direction
from course_lib.experiments import rate
from course_lib.teaching import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    RED,
    STUDIO,
    Answer,
    Explorer,
    Shown,
    Storable,
    draw_face,
    face_panel,
    light_names,
    panels,
    publish,
    show_faces,
    show_table,
    slider,
    styled,
    switch,
    whose,
)

SKETCH = Storable("a sketch")
# Per cent errors on Yale's subsets 3 and 4, from a second-hand copy of Lee, Ho and Kriegman's Table 2.
PUBLISHED = {
    "nearest neighbour": (23.3, 73.6),
    "3-D subspace, library": (0.0, 15.0),
    "illumination cone": (0.0, 8.6),
    "nine harmonics": (0.0, 3.6),
}


def _arrow(axes: Axes, end: np.ndarray, colour: str) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 2.6, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", tuple(end), (0, 0), arrowprops=look)


def lambert_explorer() -> Explorer:
    """Swing a lamp over one patch, and see how much of the beam the patch catches."""
    figure, (sketch, law) = panels(1.1, 1.3, height=3.5)
    angles = np.linspace(-130, 130, 131)
    cosines = np.cos(np.radians(angles))
    with styled():
        sketch.fill_between([-0.5, 0.5], -0.1, 0, color=GREY)
        _arrow(sketch, np.array([0, 0.8]), BLUE)
        sketch.text(0, 0.86, "normal n̂", ha="center", color=BLUE)
        sketch.text(0, -0.3, "patch", ha="center")
        sketch.set(xlim=(-1.5, 1.5), ylim=(-0.9, 1.4), aspect="equal")
        sketch.axis("off")
        law.plot(angles, cosines, ":", color=GREY, label="cos θ")
        law.plot([], [], color=RED, label="ρ max(cos θ, 0)")
        law.set(xlabel="θ, the angle from normal to lamp (°)", ylabel="brightness", xticks=range(-90, 91, 45))
        law.set(ylim=(-0.7, 1.1))
        law.legend(loc="lower center")

    def draw(angle: int, albedo: float) -> str:
        lamp = np.array([np.sin(np.radians(angle)), np.cos(np.radians(angle))])
        caught = max(lamp[1], 0)
        if abs(angle) < 90:
            ends = np.array([[-0.5, 0], [0.5, 0]])
            # The beam is cut off squarely, so that its far edge shows its width.
            far = ends + np.outer(1.15 - ends @ lamp, lamp)
            sketch.fill(*np.vstack([ends, far[::-1]]).T, color=ORANGE, alpha=0.25, linewidth=0)
        sketch.plot(*np.outer([0, 1.15], lamp).T, color=ORANGE, marker="o", markevery=[1], markersize=17)
        arc = np.radians(np.linspace(0, angle, 21))
        sketch.plot(0.35 * np.sin(arc), 0.35 * np.cos(arc), color="k", linewidth=1)
        sketch.text(0.5 * np.sin(arc[10]), 0.5 * np.cos(arc[10]), "θ", ha="center", va="center")
        law.plot(angles, albedo * np.maximum(cosines, 0), color=RED)
        law.plot(angle, albedo * caught, "ko", markersize=10)
        return f"The patch catches a beam of width {caught:.2f}, and its brightness is {albedo * caught:.2f}."

    return Explorer(
        figure,
        draw,
        "A patch of width 1, seen from the side. The tinted band is the light that lands on it.",
        SKETCH,
        angle=slider("θ (°)", -130, 130, 40, 10),
        albedo=slider("albedo ρ", 0.1, 1.0, 0.8, 0.1),
    )


def surface_maps(albedo: np.ndarray, normals: np.ndarray, faces: FaceSet, author: str) -> Shown:
    shape = faces.images.shape[1:]
    maps = np.reshape([albedo, *(127.5 * (1 + np.asarray(normals)))], (4, *shape))
    titles = ["albedo", "normal, x (right)", "normal, y (down)", "normal, z (to us)"]
    caption = (
        f"{faces.labels[0]}, recovered from {len(faces)} images by {author}. In a normal, mid-grey is 0."
    )
    return show_faces(maps, titles, caption=caption, data=faces)


def relit_beside_real(real: FaceSet, relit: np.ndarray, author: str) -> Shown:
    relit = np.asarray(relit)
    shares = np.sum((real.vectors - relit) ** 2, axis=1) / np.sum(real.vectors**2, axis=1)
    titles = [f"true: {name}" for name in light_names(real)] + [f"misses {share:.0%}" for share in shares]
    caption = (
        f"Top: images that photometric stereo never saw. Bottom: their predictions, by {author}, "
        "with the squared error as a share of the true image's squared length."
    )
    images = [*real.images, *relit.reshape(real.images.shape)]
    return show_faces(images, titles, caption=caption, data=real, columns=len(real))


def relighting_explorer(B: np.ndarray, faces: FaceSet, shade: Answer) -> Explorer:
    """Light a recovered surface from anywhere, with its albedo and without."""
    B, shape = np.asarray(B), faces.images.shape[1:]
    plaster = 220 * B / np.maximum(np.linalg.norm(B, axis=0), 1e-9)
    figure, (linear, relit, bare) = panels(1, 1, 1, height=3.4, width=9)
    for axes, title in [
        (linear, "s B (grey is 0)"),
        (relit, "max(s B, 0)"),
        (bare, "with one albedo all over"),
    ]:
        face_panel(axes, shape, title)

    def draw(azimuth: int, elevation: int) -> str:
        light = light_direction(azimuth, elevation)
        unclipped = light @ B
        draw_face(linear, np.reshape(128 + unclipped / 2, shape))
        draw_face(relit, np.reshape(shade(B, light), shape))
        draw_face(bare, np.reshape(shade(plaster, light), shape))
        return f"{np.mean(unclipped < 0):.0%} of the pixels face away from this lamp."

    return Explorer(
        figure,
        draw,
        f"No camera took these pictures. They are shaded by {whose(shade)}.",
        faces,
        azimuth=slider("azimuth (°)", -120, 120, 45, 5),
        elevation=slider("elevation (°)", -60, 90, 20, 5),
    )


def cone_sketch() -> Shown:
    angles = np.radians([20, 32, 46, 60])
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    Q = np.array([0.12, 0.85])
    nearest = (Q @ rays[-1]) * rays[-1]
    figure, (axes,) = panels(1, height=3.6, width=7)
    with styled():
        axes.fill(*np.transpose([[0, 0], 5 * rays[0], 5 * rays[-1]]), color=BLUE, alpha=0.15)
        for ray in rays:
            _arrow(axes, ray, BLUE)
        axes.text(0.95, 0.85, "the cone: every\nnon-negative mixture", color=BLUE)
        axes.plot(*np.transpose([Q, nearest]), color=RED)
        axes.plot(*nearest, "s", color=GREEN, markersize=10)
        axes.plot(*Q, "k*", markersize=17)
        axes.text(0.09, 0.94, "Q", size=16)
        axes.set(xlim=(0, 2), ylim=(0, 1.15), aspect="equal", xticks=[0], yticks=[0])
        axes.set(xlabel="one pixel", ylabel="another pixel")
    caption = (
        "Each arrow is the image under one lamp. Their span is the whole page, but their cone is only the wedge. "
        "The square is its nearest point to Q."
    )
    return publish(
        figure, caption, "Four arrows from the origin fill a wedge, and a probe lies outside it.", SKETCH
    )


def harmonics_explorer(portrait: Portrait) -> Explorer:
    """Fit the first few harmonic images, made from the true surface, to a lit face."""
    shape = portrait.albedo.shape
    B = (portrait.albedo[..., None] * portrait.normals).reshape(-1, 3).T
    basis = np.linalg.qr(harmonic_images(B).T)[0].T.astype(np.float32)  # its first j rows span the first j
    angles = list(product(range(-100, 101, 20), range(-20, 61, 20)))
    lamps = light_direction(*np.transpose(angles))
    images = [
        portrait.radiance(lamps, cast_shadows=cast, gloss=False, bounce=False).astype(np.float16)
        for cast in (False, True)
    ]
    figure, (image, fit, miss) = panels(1, 1, 1, height=3.4, width=9)
    for axes, title in [(image, "the image"), (fit, "its projection"), (miss, "residual (grey is 0)")]:
        face_panel(axes, shape, title)

    def draw(azimuth: int, elevation: int, harmonics: int, cast_shadows: bool) -> str:
        lit = images[cast_shadows][angles.index((azimuth, elevation))].astype(np.float32)
        best = (basis[:harmonics] @ lit.ravel() @ basis[:harmonics]).reshape(shape)
        draw_face(image, lit)
        draw_face(fit, best)
        draw_face(miss, 128 + 2 * (lit - best))
        share = np.sum((lit - best) ** 2) / max(np.sum(lit**2), 1e-9)
        return f"With {harmonics} of the 9 harmonic images, the residual share is {share:.1%}."

    return Explorer(
        figure,
        draw,
        "The residual is shown at twice its size. Gloss and bounced light are off.",
        STUDIO,
        azimuth=slider("azimuth (°)", -100, 100, 60, 20),
        elevation=slider("elevation (°)", -20, 60, 20, 20),
        harmonics=slider("harmonics", 1, 9, 9),
        cast_shadows=switch("cast shadows"),
    )


def contest_table(probes: FaceSet, given: Mapping[str, np.ndarray], author: str) -> Shown:
    """`given` holds each method's name for every probe."""
    table = pd.DataFrame(index=list(given))
    for subset, part in probes.info.groupby("subset"):
        truth = probes.labels[part.index]
        table[f"subset {subset}"] = [rate(names[part.index] == truth, truth) for names in given.values()]
    caption = (
        f"Recognition rate (%) after training on subset 1, with a 95% interval. Our build ran on {author}."
    )
    return show_table(table, caption, probes)


def beside_the_published(probes: FaceSet, given: Mapping[str, np.ndarray]) -> Shown:
    table = pd.DataFrame(index=list(PUBLISHED))
    for column, subset in enumerate((3, 4)):
        rows = (probes.info.subset == subset).to_numpy()
        table[f"subset\N{NO-BREAK SPACE}{subset}, published"] = [
            errors[column] for errors in PUBLISHED.values()
        ]
        table[f"subset\N{NO-BREAK SPACE}{subset}, ours"] = [
            100 * np.mean(given[name][rows] != probes.labels[rows]) for name in PUBLISHED
        ]
    caption = "Error rate (%), so lower is better. Published: Lee, Ho and Kriegman (2005) on Yale, read second-hand."
    return show_table(table, caption, probes, digits=1)
