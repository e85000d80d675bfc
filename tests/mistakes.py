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
}
