"""`lifeapp launcher`."""

import click

from lifeapp import launcher


@click.command()
@click.option("--remove", is_flag=True, help="Take it out again.")
def command(remove: bool) -> None:
    """Put lifeapp among your applications.

    It gets its icon and, on Linux and Windows, is offered for pattern files.
    """
    if remove:
        launcher.remove()
        click.echo("The launcher is removed.")
    else:
        click.echo(f"The launcher is {launcher.install()}")
