"""The numbers that the papers print, to stand beside ours."""

# Chang, Table 2: recognition rate (%) on the illumination database, by number of tangents.
CHANG_TABLE_2 = {2: 90.63, 6: 98.75, 9: 99.22, 12: 99.38}

# Chang, Table 1: the same on the pose database, without and with mirror images.
CHANG_TABLE_1 = {
    "thesis": {2: 81.11, 3: 86.67, 6: 91.11, 7: 92.22},
    "thesis, with mirrors": {2: 81.11, 3: 87.78, 6: 91.11, 7: 92.22},
}

# Wang and Tang: recognition rates (%) on the controlled, indoor and outdoor probes.
WANG_TANG_TABLES = {
    1: {
        "Euclid": (39.13, 32.59, 32.18),
        "controlled": (93.48, 66.67, 62.64),
        "indoor": (97.83, 82.96, 72.99),
        "outdoor": (91.30, 82.96, 74.71),
        "uncontrolled": (97.83, 82.96, 79.31),
        "all": (97.83, 80.00, 76.44),
    },
    2: {
        "none": (97.83, 82.96, 79.31),
        "unit norm": (97.83, 89.63, 78.74),
        "equalised": (76.09, 91.11, 78.74),
    },
    3: {
        "Euclid": (39.13, 32.59, 32.18),
        "Gabor": (100, 91.85, 71.26),
        "subspace": (97.83, 89.63, 79.31),
        "Gabor + subspace": (100, 94.07, 86.21),
    },
}
