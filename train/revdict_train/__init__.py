"""Builds revdict bundles. Searching never imports this package."""
