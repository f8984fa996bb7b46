"""The command line. Each command is a module here, imported only when it is called."""

from importlib import import_module
from typing import Any

import click

from lifeapp import __version__
from lifeapp.cli import window
from lifeapp.cli.output import allow_any_character
from lifeapp.core.errors import LifeError

_COMMANDS = (
    "run",
    "identify",
    "find",
    "soups",
    "render",
    "patterns",
    "rules",
    "collisions",
    "launcher",
)

#: What a shell reports for a program ended by Ctrl+C.
_INTERRUPTED = 130


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        allow_any_character()
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if len(args) == 1 and args[0] not in _COMMANDS:
            return "", window.command, ["--", *args]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LifeError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException("This machine ran out of memory.") from None
        except BrokenPipeError:
            raise  # click ends quietly.
        except OSError as error:
            raise click.ClickException(f"{error.strerror or error}.") from None
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[PATTERN | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
@click.pass_context
def main(ctx: click.Context) -> None:
    """An editor and player for Conway's Game of Life.

    Without a command it opens the window, with PATTERN in view if one is given. PATTERN is a
    file, - for standard input, a library id or an apgcode.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(window.command)
