"""This module saves plots as PNG or SVG files, and needs no screen to draw them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from karty.core.errors import InputError
from karty.core.files import PathLike, explaining_file_errors

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE = "#2f6db5"
_SUFFIXES = (".png", ".svg")


def check_plot_path(path: PathLike) -> None:
    """Raise an error unless the path is a writable PNG or SVG file.

    Call this before the work that the plot will show, so that a bad path wastes no time.
    """
    if Path(path).suffix.lower() not in _SUFFIXES:
        raise InputError(f"The plot {path} must end in {' or '.join(_SUFFIXES)}.")
    with explaining_file_errors("write", "plot", path):
        existed = Path(path).exists()
        Path(path).open("ab").close()
        if not existed:
            Path(path).unlink()


@contextmanager
def figure_saved_as(path: PathLike, width: float, height: float) -> Iterator["Figure"]:
    """Yield an empty figure of this size in inches, and save it when the block ends."""
    import matplotlib
    from matplotlib.figure import Figure

    check_plot_path(path)
    # Without `parse_math`, dollar signs in a name would be read as a formula.
    with matplotlib.rc_context({"text.parse_math": False, "axes.axisbelow": True}):
        figure = Figure(figsize=(width, height), dpi=140, layout="constrained")
        yield figure
        figure.savefig(Path(path))
