"""The numbers that the papers print, to stand beside ours."""

# Chang, Table 2: recognition rate (%) on the illumination database, by number of tangents.
CHANG_TABLE_2 = {2: 90.63, 6: 98.75, 9: 99.22, 12: 99.38}
