"""The web page and its HTTP routes: layout and protocol only. `revdict` does the searching."""
