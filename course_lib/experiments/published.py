"""The numbers that the papers print, to stand beside ours."""

# Chang, Table 2: recognition rate (%) on the illumination database, by number of tangents.
CHANG_TABLE_2 = {2: 90.63, 6: 98.75, 9: 99.22, 12: 99.38}

# Chang, Table 1: the same on the pose database, without and with mirror images.
CHANG_TABLE_1 = {
    "thesis": {2: 81.11, 3: 86.67, 6: 91.11, 7: 92.22},
    "thesis, with mirrors": {2: 81.11, 3: 87.78, 6: 91.11, 7: 92.22},
}
