"""A folder that is ready to push as a Hugging Face Space."""

import re
import shutil
import tempfile
from importlib import metadata
from pathlib import Path

import revdict
from revdict import RevdictError
from revdict.bundle import MANIFEST, SHIPPED, Bundle

_README = """\
---
title: revdict
emoji: 📖
colorFrom: indigo
colorTo: blue
sdk: gradio
sdk_version: {gradio}
python_version: "3.11"
app_file: app.py
license: other
short_description: Describe a thing, get the word.
---

A reverse dictionary. `/words` and `/sug` answer as Datamuse's API does. NOTICE credits the data.
"""
_APP = """\
import os

from revdict_demo.cli import command

host = os.environ.get("GRADIO_SERVER_NAME", "0.0.0.0")
command(["--host", host, "--port", os.environ.get("GRADIO_SERVER_PORT", "7860")])
"""
_LARGE = ("*.npy", "*.onnx", "*.sqlite")


def write(destination: Path, data: Path | None) -> None:
    """It carries the code and the bundle, since the project is on no package index."""
    if destination.exists() and (destination.is_file() or any(destination.iterdir())):
        raise RevdictError(f"{destination} is not an empty folder: choose another")
    try:
        gradio = metadata.version("gradio")
    except metadata.PackageNotFoundError as error:
        raise RevdictError(
            'this needs the demo extra: run `pip install ".[demo]"` in a clone of revdict'
        ) from error
    bundle, project = Bundle(data), metadata.distribution("revdict")
    needs = [x for x in project.requires or () if not re.search("extra ==|^textual|^pyperclip", x)]
    texts = {
        "README.md": _README.format(gradio=gradio),
        "app.py": _APP,
        "requirements.txt": "".join(f"{x}\n" for x in [*needs, f"gradio=={gradio}"]),
        ".gitattributes": "* -text\n"
        + "".join(f"{x} filter=lfs diff=lfs merge=lfs -text\n" for x in _LARGE),
        ".gitignore": "__pycache__/\n",
        **{name: project.read_text(f"licenses/{name}") or "" for name in ("LICENSE", "NOTICE")},
    }
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=destination.resolve().parent) as scratch:
        folder = Path(scratch) / "space"
        for package in (Path(revdict.__file__).parent, Path(__file__).parent):
            left_out = shutil.ignore_patterns("__pycache__", SHIPPED.name)
            shutil.copytree(package, folder / package.name, ignore=left_out)
        for part in bundle:
            shutil.copytree(bundle.part(part), folder / "revdict" / SHIPPED.name / part)
        shutil.copyfile(bundle.folder / MANIFEST, folder / "revdict" / SHIPPED.name / MANIFEST)
        for name, text in texts.items():
            (folder / name).write_text(text, "utf-8")
        destination.mkdir(exist_ok=True)
        for item in folder.iterdir():
            item.rename(destination / item.name)
