"""The word finder for a terminal. It holds layout only: `revdict` does all the searching."""
