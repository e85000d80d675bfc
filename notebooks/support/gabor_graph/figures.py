"""The figures and explorers of lesson 10."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle, Rectangle, Wedge
from scipy.signal import fftconvolve

from course_lib import AS_PRINTED, EDGES, LANDMARK_NAMES, MEAN_GRAPH, BunchGraph, GaborBank
from course_lib.teaching import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    RED,
    SKY,
    STUDIO,
    Explorer,
    Shown,
    Source,
    Storable,
    choice,
    draw_face,
    face_panel,
    panels,
    publish,
    slider,
    steps,
    styled,
    switch,
    to_grey,
)
from support.gabor_graph.steps import REACH, jets_with_phases

FORMULA = Storable("a formula")


def _fourier_panel(axes: Axes, title: str, limit: float = np.pi) -> None:
    """Make axes ready to hold the Fourier plane. As in a picture, y runs downwards."""
    ticks = {-np.pi: "−π", -np.pi / 2: "−π/2", 0.0: "0", np.pi / 2: "π/2", np.pi: "π"}
    with styled():
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.set_yticks(list(ticks), list(ticks.values()))
        axes.set(xlim=(-limit, limit), ylim=(limit, -limit), aspect="equal", title=title)
        axes.set(xlabel="x frequency (radians a pixel)", ylabel="y frequency")


def _draw_spectrum(axes: Axes, grey: np.ndarray) -> None:
    axes.imshow(
        np.dstack([grey, grey, grey, np.full_like(grey, 255)]),
        extent=(-np.pi, np.pi, np.pi, -np.pi),
        interpolation="bilinear",
    )


def _draw_graph(axes: Axes, nodes: np.ndarray) -> None:
    axes.add_collection(LineCollection(list(nodes[EDGES]), color=SKY, linewidth=0.8), autolim=False)
    axes.plot(*nodes.T, "o", color=ORANGE, markersize=6, markeredgecolor="k", markeredgewidth=0.5)


def plane_wave_explorer() -> Explorer:
    """A point of the Fourier plane, and the wave that it stands for."""
    y, x = np.mgrid[:48, :48]
    figure, (plane, wave, row) = panels(1, 1, 1.2, height=3)
    _fourier_panel(plane, "the wave vector k", 1.8)
    with styled():
        plane.grid(alpha=0.3)
        wave.set(
            xlim=(-0.5, 47.5), ylim=(47.5, -0.5), aspect="equal", title="cos(k · x)", xlabel="x", ylabel="y"
        )
        row.set(
            xlim=(0, 47), ylim=(-1.1, 1.1), yticks=[-1, 0, 1], title="its top row", xlabel="x", ylabel="value"
        )

    def draw(kx: float, ky: float) -> str:
        values = np.cos(kx * x + ky * y)
        plane.plot([0, kx], [0, ky], color=RED)
        plane.plot(kx, ky, "o", color=RED, markersize=9)
        draw_face(wave, 127.5 + 110 * values)
        row.plot(values[0], ".-", color=BLUE, linewidth=1.2)
        length = np.hypot(kx, ky)
        if length < 1e-9:
            return "With k = 0 there are no stripes: every pixel is 1."
        return f"‖k‖ = {length:.2f} radians a pixel, so the wavelength is {2 * np.pi / length:.1f} pixels."

    return Explorer(
        figure,
        draw,
        "Each point on the left stands for one plane wave. As in every picture, y runs downwards.",
        FORMULA,
        kx=slider("x frequency", -1.6, 1.6, 0.4, 0.1),
        ky=slider("y frequency", -1.6, 1.6, 0.3, 0.1),
    )


def complex_number() -> Shown:
    u, v = 4, 2
    figure, (axes,) = panels(1, height=3)
    with styled():
        axes.add_patch(Wedge((0, 0), 1.2, 0, np.degrees(np.arctan2(v, u)), color=ORANGE, alpha=0.5))
        axes.plot([0, u, u], [v, v, 0], ":", color=GREY, linewidth=1.2)
        axes.plot([0, u], [0, v], "o-", color=BLUE, markevery=[1], markersize=9)
        axes.text(u + 0.15, v, "u + iv", va="center")
        axes.text(2.2, 1.25, "magnitude a", color=BLUE, ha="right")
        axes.text(1.3, 0.2, "phase φ")
        axes.set(xlim=(0, 5), ylim=(0, 2.3), aspect="equal", xlabel="real part", ylabel="imaginary part")
        axes.set_xticks([0, u], ["0", "u"])
        axes.set_yticks([v], ["v"])
    caption = "The number is the point (u, v). Its magnitude is a length, and its phase is an angle."
    return publish(
        figure, caption, "A line from the origin to a point, with its length and angle marked.", FORMULA
    )


def fourier_explorer(images: Mapping[str, np.ndarray], data: Source) -> Explorer:
    """A face, split into its long waves and its short ones."""
    spectra = {name: np.fft.fft2(image) for name, image in images.items()}
    shown = {name: to_grey(np.log1p(np.abs(np.fft.fftshift(z)) / 100), "own") for name, z in spectra.items()}
    height, width = next(iter(images.values())).shape
    frequency = 2 * np.pi * np.hypot(np.fft.fftfreq(height)[:, None], np.fft.fftfreq(width))
    figure, (face, plane, long, short) = panels(1, 1.45, 1, 1, height=3.3)
    _fourier_panel(plane, "its spectrum")
    for axes, title in [(face, "the picture"), (long, "= waves inside"), (short, "+ waves outside")]:
        face_panel(axes, (height, width), title)

    def draw(wavelength: int, light: str) -> str:
        spectrum, radius = spectra[light], 2 * np.pi / wavelength
        inside = frequency <= radius
        smooth = np.fft.ifft2(spectrum * inside).real
        draw_face(face, images[light])
        _draw_spectrum(plane, shown[light])
        plane.add_patch(Circle((0, 0), radius, fill=False, color=ORANGE, linewidth=2))
        draw_face(long, smooth)
        draw_face(short, images[light] - smooth, "signed")
        return f"The circle holds {inside.sum():,} of the {inside.size:,} waves: those of {wavelength} pixels or longer."

    return Explorer(
        figure,
        draw,
        "The spectrum is light where a wave is strong, on a logarithmic scale. On the right, zero is mid-grey.",
        data,
        wavelength=steps("wavelength at the circle", [100, 60, 40, 30, 20, 16, 12, 8, 6, 4, 3], 20),
        light=choice("light", images, list(images)[1]),
    )


def wave_packet() -> Shown:
    x = np.linspace(-25, 25, 500)
    envelope = np.exp(-(x**2) / 128)
    figure, (axes,) = panels(1, height=3.7)
    with styled():
        axes.plot(x, envelope, ":", color=GREY, label="Gaussian envelope")
        axes.plot(x, envelope * np.cos(np.pi * x / 4), color=BLUE, label="× cosine (real part)")
        axes.plot(x, envelope * np.sin(np.pi * x / 4), "--", color=RED, label="× sine (imaginary part)")
        axes.set(xlabel="pixels from the centre", ylabel="weight")
        figure.legend(loc="outside upper center", ncols=3)
    caption = "A wave 8 pixels long, under an envelope whose standard deviation is also 8 pixels."
    return publish(
        figure, caption, "Two waves, a quarter of a cycle apart, that fade from the centre.", FORMULA
    )


def kernel_explorer(
    wave_vector: Callable, gabor_kernel: Callable, image: np.ndarray, caption: str, data: Source
) -> Explorer:
    """One kernel in space and in frequency, and what it finds in a face."""
    sigmas, R = {"π/2": np.pi / 2, "π": np.pi, "2π": 2 * np.pi}, GaborBank().radius(4)
    views = {}
    for name, sigma in sigmas.items():
        for s, d in np.ndindex(5, 8):
            r = GaborBank(sigma=sigma).radius(s)
            kernel = np.asarray(gabor_kernel(np.asarray(wave_vector(s, d)), sigma, r))
            spectrum = np.abs(np.fft.fftshift(np.fft.fft2(kernel, (135, 135))))
            response = fftconvolve(np.pad(image - image.mean(), r, "symmetric"), kernel, "valid")
            in_space = to_grey(127.5 + 127 * np.pad(kernel.real, R - r) / np.abs(kernel).max())
            in_frequency = to_grey(255 * spectrum / spectrum.max())
            views[s, d, name] = in_space, in_frequency, to_grey(np.abs(response), "own")

    figure, (space, plane, face) = panels(1.4, 1.4, 1, height=3.6)
    _fourier_panel(plane, "in frequency", 2.4)
    face_panel(face, image.shape, "magnitude of a\nface's response")
    with styled():
        space.set(xlim=(R - 40, R + 40), ylim=(R + 40, R - 40), aspect="equal", title="in space (real part)")
        space.set_xticks([R - 30, R, R + 30], ["−30", "0", "30"])
        space.set_yticks([R - 30, R, R + 30], ["−30", "0", "30"])
        space.set(xlabel="x (pixels)", ylabel="y")

    def draw(scale: int, orientation: int, sigma: str) -> str:
        in_space, in_frequency, magnitude = views[scale, orientation, sigma]
        draw_face(space, in_space)
        _draw_spectrum(plane, in_frequency)
        plane.plot(0, 0, "+", color=ORANGE, markersize=12)
        draw_face(face, magnitude)
        k = GaborBank().frequency(scale)
        return (
            f"Wavelength {2 * np.pi / k:.1f} pixels. Standard deviations: {sigmas[sigma] / k:.1f} pixels in space, "
            f"and {k / sigmas[sigma]:.3f} radians a pixel in frequency."
        )

    return Explorer(
        figure,
        draw,
        caption,
        data,
        scale=slider("scale s", 0, 4, 2),
        orientation=slider("orientation d", 0, 7, 4),
        sigma=choice("envelope's width σ", sigmas, "2π"),
    )


def tiling() -> Shown:
    """Where each kernel of the two banks passes at least half of its peak, and how large their widest are."""
    banks = {"f = √2": GaborBank(), "f = 2": AS_PRINTED}
    figure, (*planes, space) = panels(1, 1, 1, height=3.7)
    with styled():
        for axes, (name, bank) in zip(planes, banks.items(), strict=True):
            _fourier_panel(axes, f"{name}, {'as printed' if bank is AS_PRINTED else 'Wiskott'}", 2)
            axes.set_xlabel("x frequency")
            for s, d in np.ndindex(5, 16):
                k, angle = bank.frequency(s), np.pi * d / 8
                centre, radius = (
                    (k * np.cos(angle), k * np.sin(angle)),
                    np.sqrt(2 * np.log(2)) * k / bank.sigma,
                )
                axes.add_patch(Circle(centre, radius, facecolor=COLOURS[s], alpha=0.85 if d < 8 else 0.25))
        planes[1].set(ylabel="", yticklabels=[])
        space.add_patch(Rectangle((-40.5, -60.5), 81, 121, color="#dddddd"))
        space.text(0, -34, "the face", ha="center")
        for (name, bank), colour in zip(banks.items(), (BLUE, RED), strict=True):
            width = bank.sigma / bank.frequency(4)
            space.add_patch(Circle((0, 0), width, fill=False, color=colour, linewidth=2.2))
            space.text(0, width + 4, name, color=colour, ha="center", va="top")
        space.set(xlim=(-88, 88), ylim=(88, -88), aspect="equal", title="the widest envelopes")
        space.set(xlabel="x (pixels)", ylabel="y")
    caption = (
        "A disc shows where one kernel passes at least half of its peak, with a colour for each scale. "
        "Pale discs are their mirror images. The circles on the right are at one standard deviation."
    )
    alt = "Rings of discs that touch for f = √2 and leave gaps for f = 2, whose widest envelope exceeds the face."
    return publish(figure, caption, alt, FORMULA)


def magnitude_and_phase(image: np.ndarray, data: Source) -> Shown:
    """One kernel's response, down a line through the left eye."""
    x, rows = 16, np.arange(14, 62)
    response = GaborBank().response_maps(image[None])[0, rows, x, 8 * 2 + 4]
    figure, (face, size, phase) = panels(0.8, 1.7, 1.7, height=3.2)
    face_panel(face, image.shape)
    draw_face(face, image)
    with styled():
        face.plot([x, x], rows[[0, -1]], color=ORANGE)
        size.plot(rows, np.abs(response), color=RED, label="magnitude")
        size.plot(rows, response.real, "--", color=BLUE, linewidth=1.5, label="real part")
        size.set(xlabel="y (pixels)", ylabel="response")
        size.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0, columnspacing=1)
        phase.plot(rows, np.angle(response, deg=True), "o", color=BLUE, markersize=5)
        phase.set(xlabel="y (pixels)", ylabel="phase (degrees)", yticks=[-180, -90, 0, 90, 180])
    caption = "The response down the orange line, for the kernel with horizontal stripes 8 pixels apart."
    alt = (
        "The magnitude changes slowly, while the real part swings and the phase turns once in about 8 pixels."
    )
    return publish(figure, caption, alt, data)


def two_jets(image: np.ndarray, jets: Mapping[str, np.ndarray], caption: str, data: Source) -> Shown:
    """The mean graph on a face, and the jets at two of its nodes."""
    figure, (face, *grids) = panels(1, 1.7, 1.7, height=3.1)
    face_panel(face, image.shape, "the graph")
    draw_face(face, image)
    _draw_graph(face, MEAN_GRAPH)
    with styled():
        for axes, (name, jet) in zip(grids, jets.items(), strict=True):
            face.plot(
                *MEAN_GRAPH[LANDMARK_NAMES.index(name)], "s", color="w", markeredgecolor="k", markersize=9
            )
            mesh = axes.pcolormesh(range(8), range(5), jet.reshape(5, 8), cmap="viridis", vmin=0)
            axes.set(title=name, xlabel="orientation d", ylabel="scale s", xticks=range(8), ylim=(4.5, -0.5))
            figure.colorbar(mesh, ax=axes, label="magnitude")
    return publish(figure, caption, "A face with 23 joined nodes, and two grids of 5 by 8 magnitudes.", data)


def similarity_explorer(image: np.ndarray, truth: np.ndarray, bunch: BunchGraph) -> Explorer:
    """How well every pixel of a face matches the examples of one node."""
    with_phases = jets_with_phases(image).astype(np.float32)
    with_phases /= np.linalg.norm(with_phases, axis=-1, keepdims=True)
    magnitudes = np.hypot(with_phases[..., :40], with_phases[..., 40:])
    figure, (face, whole, column) = panels(1, 1, 2, height=3.2)
    face_panel(face, image.shape, "true place (+)")
    face_panel(whole, image.shape, "similarity map")
    with styled():
        column.set(xlim=(-20, 20), ylim=(-0.8, 1.02), title="down the column of the true place")
        column.set(xlabel="pixels below the true place", ylabel="similarity")
        column.axvspan(-REACH, REACH, color="#eeeeee")
        column.text(0, -0.76, "in reach", ha="center", va="bottom", color=GREY)

    def draw(node: str, examples: int, phases: bool) -> str:
        j = LANDMARK_NAMES.index(node)
        jets, known = (with_phases, bunch.phases) if phases else (magnitudes, bunch.magnitudes)
        scores = (known[j, :examples] @ jets.reshape(image.size, -1).T).max(axis=0).reshape(image.shape)
        x, y = np.rint(truth[j]).astype(int)
        best = np.array(np.unravel_index(scores.argmax(), scores.shape))[::-1]
        draw_face(face, image)
        draw_face(whole, 255 * np.clip(scores / scores.max(), 0, 1) ** 3)
        face.plot(*truth[j], "+", color=SKY, markersize=14, markeredgewidth=2.5)
        for axes in (face, whole):
            axes.plot(*best, "o", color=ORANGE, markersize=15, fillstyle="none", markeredgewidth=2)
        column.plot(np.arange(len(scores)) - y, scores[:, x], color=BLUE)
        miss = np.linalg.norm(best - truth[j])
        return f"The best match (circle) has similarity {scores.max():.2f}, and is {miss:.1f} pixels from the true place."

    return Explorer(
        figure,
        draw,
        "The best matches are white. The grey band is as far as a node will be allowed to move.",
        STUDIO,
        examples=steps("examples in the bunch", [1, 4, 20, 80], 80),
        node=choice("node", LANDMARK_NAMES, "left pupil"),
        phases=switch("use the phases"),
    )


def matching_explorer(image: np.ndarray, truth: np.ndarray, match: Callable, caption: str) -> Explorer:
    """The graph after each step of `match(stiffness)`, which returns the nodes after each."""
    stages = ["mean graph", "rigid move", "pass 1", "pass 2", "pass 3", "pass 4"]
    histories = {value: np.array(match(value)) for value in (0, 0.0005, 0.002, 0.01, 0.05, 1)}
    errors = {value: np.linalg.norm(nodes - truth, axis=2).mean(axis=1) for value, nodes in histories.items()}
    figure, (face, chart) = panels(1, 2, height=3.4, width=8)
    face_panel(face, image.shape)
    with styled():
        face.set_ylim(108, 8)
        chart.set(
            xlim=(-0.3, 5.3), ylim=(0, 1.1 * np.max(list(errors.values()))), ylabel="mean error (pixels)"
        )
        chart.set_xticks(range(6), [stage.replace(" ", "\n") for stage in stages])
        chart.grid(alpha=0.25)

    def draw(stage: str, stiffness: float) -> str:
        step = stages.index(stage)
        nodes = histories[stiffness][step]
        draw_face(face, image)
        _draw_graph(face, nodes)
        face.plot(*truth.T, "+", color="w", markersize=8, markeredgewidth=1.5)
        chart.plot(errors[stiffness], marker="o", color=BLUE)
        chart.plot(step, errors[stiffness][step], "o", color=ORANGE, markersize=15, markeredgecolor="k")
        misses = np.linalg.norm(nodes - truth, axis=1)
        return (
            f"The nodes (dots) are {misses.mean():.1f} pixels from their true places (crosses) on average, "
            f"and {misses.max():.1f} at worst."
        )

    return Explorer(
        figure,
        draw,
        caption,
        STUDIO,
        stage=steps("stage", stages, "mean graph"),
        stiffness=steps("stiffness λ", histories, 0.002),
    )


def graphs(images: Sequence[np.ndarray] | np.ndarray, bunch: BunchGraph, caption: str, data: Source) -> Shown:
    """Each image with the graph fitted to it."""
    figure, grid = panels(*[1] * len(images), height=2.2, width=1.5 * len(images))
    for axes, image in zip(grid, images, strict=True):
        face_panel(axes, image.shape)
        draw_face(axes, image)
        _draw_graph(axes, bunch.place(image))
    return publish(figure, caption, "Faces with 23 joined dots on their eyes, brows, noses and mouths.", data)
