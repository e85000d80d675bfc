"""Likely mistakes, as edits to each worked solution, with words that the check must say about them."""

MISTAKES = {
    "flatten": [(".astype(float)", "", "wrap round"), ("len(images), -1", "-1", "one long vector")],
    "nearest_name": [
        ("argmin", "argmax", "farthest"),
        ("names[np.argmin(distances)]", "np.argmin(distances)", "position"),
    ],
    "ignore_brightness": [
        ("X / np", "X - np", "subtraction"),
        ("axis=1, ", "", "each row"),
        ("X / np", "0 * X / np", "look the same"),
    ],
    "error_rate": [("!=", "==", "recognition rate"), ("100 * ", "", "fraction")],
    "blend": [
        ("alpha * s1 + (1 - alpha) * s2", "s2 + alpha * (s1 - s2)", "wraps round"),
        ("alpha * s1 + (1 - alpha) * s2", "alpha * s2 + (1 - alpha) * s1", "swapped"),
    ],
    "fold_probes": [
        (" if len(rows) > j", "", "IndexError"),
        (
            "rows[j] for rows in own_rows if len(rows) > j",
            "rows[j - 1] for rows in own_rows",
            "counts from 0",
        ),
    ],
    "choose_lights": [
        ("return chosen", "return range(9)", "spreading"),
        ("argmin(likeness)", "argmax(likeness)", "twice"),
    ],
    "squared_distance": [(".astype(float)", "", "wrapped"), ("np.sum", "np.mean", "mean of")],
    "best_brightness": [
        ("(E @ E)", "(Q @ Q)", "scales Q"),
        ("(E @ E)", "np.linalg.norm(E)", "squared length"),
    ],
    "light_proof": [
        ("np.sign(image[2:] - image[:-2])", "image", "Aim for"),
        ("np.sign(image[2:] - image[:-2])", "image + np.inf", "infinity"),
    ],
    "shade": [
        ("np.maximum(light @ B, 0)", "light @ B", "negative"),
        ("np.maximum(light @ B, 0)", "abs(light @ B)", "from behind"),
    ],
    "recover_albedo": [("axis=0", "axis=1", "three rows"), ("np.linalg.norm(B, axis=0)", "B", "That is B")],
    "leftover": [
        ("np.linalg.lstsq(basis.T, probe)[0]", "basis @ probe", "orthonormal"),
        (" - probe", "", "explain"),
    ],
    "tangent_vector": [(" / epsilon", "", "Divide"), ("1e-6", "1", "keep ε small")],
    "one_sided": [("(Q - E))", "Q); E = 0", "origin"), ("np.linalg.solve(V.T @ V, ", "(", "orthonormal")],
    "two_sided": [
        ("np.hstack([V_E, -V_Q])", "V_E", "one-sided"),
        ("np.sum((E + W @ gamma - Q) ** 2)", "np.linalg.norm(E + W @ gamma - Q)", "root"),
    ],
    "tangents_of": [(" - images[0]", "", "origin"), ("images[0]", "images.mean(axis=0)", "mean")],
    "medoid": [
        ("images[np.argmin(totals)]", "images.mean(axis=0)", "not one of"),
        (".sum()", ".__pow__(2).sum()", "roots"),
    ],
    "count_tangents": [
        ("np.abs(slopes - 1) < 0.5", "slopes > 0.5", "curvature"),
        ("np.abs(slopes - 1) < 0.5", "slopes < 1.5", "Those are noise"),
        ("np.abs(slopes - 1) < 0.5", "slopes == 1", "exactly 1"),
    ],
    "coordinates": [("U * s", "U", "U alone"), ("U * s", "s[:, None] * U", "columns")],
    "rank_for": [(" + 1", "", "One too few"), ("s**2", "s", "Square")],
    "outside_part": [
        ("probe @ probe - ", "", "inside"),
        (", full_matrices=False", "", "full_matrices"),
        ("np.linalg.svd(X, full_matrices=False)[2]", "X", "not orthonormal"),
    ],
    "mirror": [(":, :, ::-1", ":, ::-1", "upside down"), (":, :, ::-1", "::-1", "order")],
    "mirrored_training": [
        ("kept[:, :, ::-1]", "images[:, :, ::-1]", "probe's mirror"),
        ("[kept, ", "[images, ", "probe itself"),
    ],
    "side_blind": [
        ("image + ", "image - ", "still give"),
        ("(image + image[:, ::-1]) / 2", "image.mean()", "too much"),
    ],
    "within_person": [("X[y == person]", "X", "everybody"), ("image - X", "image + X", "minus")],
    "surprise": [
        ("y**2 / variances", "y**2 * variances", "multiplied"),
        ("y**2 / variances", "(y / variances) ** 2", "before squaring"),
    ],
    "fisher_direction": [
        ("np.linalg.solve(W.T @ W, ", "(", "between the means"),
        ("np.linalg.solve(W.T @ W, ", "W.T @ W @ (", "solving"),
    ],
    "whiten": [
        ("np.sqrt(variances)", "variances", "roots"),
        (" / np.sqrt(variances)", "", "before whitening"),
    ],
    "discriminants": [(" - centres.mean(axis=0)", "", "Subtract the mean"), ("[:dl]", "[-dl:]", "leading")],
    "largest_dimensions": [("images - 1", "images", "dp is"), ("people - 1", "people", "dl is")],
    "wave_vector": [("np.sqrt(2)", "2", "√2"), ("d / 8", "d / 4", "half a turn")],
    "magnitude_at": [
        ("[y - r : y + r + 1, x - r : x + r + 1]", "[x - r : x + r + 1, y - r : y + r + 1]", "image[y, x]"),
        ("np.abs(", "(", "complex"),
    ],
    "jet_similarity": [
        (" / (np.linalg.norm(a) * np.linalg.norm(b))", "", "brighter"),
        ("return a", "return 1 - a", "itself"),
    ],
    "training_rows": [
        ("(labels != person) & ", "", "own person"),
        (" & np.isin(conditions, wanted)", "", "unwanted"),
    ],
    "equalised": [("<=", "<", "equal too"), ("255 * ", "", "fractions")],
    "photographs_apart": [("abs(", "(", "size of the gap"), (" / 100", "", "percentages")],
    "honest_score": [
        ("k, ~choosing", "k, choosing", "that chose it"),
        ("[:, choosing]", "[:, ~choosing]", "helped to choose"),
    ],
    "resample_people": [
        ("len(people))", "len(people), replace=False)", "with replacement"),
        (
            "np.concatenate([right[labels == person] for person in drawn])",
            "rng.choice(right, len(right))",
            "whole people",
        ),
    ],
    "swap_p_value": [("np.abs(totals)", "totals", "one direction"), (">=", ">", "equal it")],
    "within_rank": [("ranks <= r", "ranks < r", "One short"), ("ranks <= r", "ranks == r", "exactly")],
    "tidy_jets": [
        (" - jets.mean(axis=-1, keepdims=True)", "", "not centred"),
        ("(centred, axis=-1, keepdims=True)", "(centred)", "its own"),
    ],
    "my_features": [
        ("return change /", "return images  #", "Aim for"),
        ("return change /", "return change.ravel()  #", "one row"),
    ],
    "name_or_stranger": [
        ("<=", ">=", "beyond"),
        ("np.argmin(distances)", "np.argmax(distances <= threshold)", "nearest one"),
    ],
    "two_errors": [("stranger <= ", "stranger > ", "no error"), ("np.mean", "np.sum", "fractions")],
    "false_alarm": [
        ("1 - (1 - p) ** n", "n * p", "expected number"),
        ("return 1 - ", "return ", "no false match."),
    ],
}
