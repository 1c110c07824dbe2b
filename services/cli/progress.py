"""Progress bars, on standard error so that a command's output can be piped."""

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def progress_bars() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True), refresh_per_second=2)
