"""The `revdict` command."""

from revdict.cli.commands import commands
from revdict.cli.running import run


def main() -> None:
    run(commands)
