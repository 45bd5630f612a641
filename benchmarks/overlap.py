"""Check that no model-written description is close to an evaluation row. Exits 1 if any is."""

import sys
from pathlib import Path

import click
import timing

from revdict.evaluation import read_cases
from revdict_train.overlap import near_duplicates
from revdict_train.queries import DESCRIPTIONS


@click.command(help=__doc__)
@timing.files
@click.option("--drop", is_flag=True, help="Delete the close descriptions instead.")
def main(files: tuple[Path, ...], drop: bool) -> None:
    unseen = [case.description for path in files for case in read_cases(path)]
    total = close = 0
    for path in sorted((DESCRIPTIONS / "written").glob("*.tsv")):
        lines = path.read_text("utf-8").splitlines(keepends=True)
        near = near_duplicates([line.split("\t")[1] for line in lines], unseen)
        total, close = total + len(lines), close + int(near.sum())
        if drop and near.any():
            kept = (line for line, is_near in zip(lines, near, strict=True) if not is_near)
            path.write_text("".join(kept), "utf-8")
    # Only counts are printed, since a close description would give a test row away.
    click.echo(f"{close} of {total} descriptions are close to one of {len(unseen)} rows")
    sys.exit(1 if close and not drop else 0)


if __name__ == "__main__":
    main()
