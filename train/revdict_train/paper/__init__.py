"""Rerun the paper: its data, its Table 1, and its systems as parts of a bundle."""
