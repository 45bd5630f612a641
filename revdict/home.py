"""Where a user's own data is kept, and what can be made again from it."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("REVDICT_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("revdict", False)


def cache_folder() -> Path:
    """Not the platform's cache folder, whose cleaners would throw away hours of embedding."""
    return data_folder() / "cache"
