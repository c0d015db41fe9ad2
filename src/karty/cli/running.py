"""The commands that play many games start workers, handle Ctrl-C and print results here."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from karty.cli.leftovers import CtrlC, ending_child_processes
from karty.cli.options import Format
from karty.cli.output import print_result, prints_diverted, progress_bar
from karty.text.notices import print_notice

if TYPE_CHECKING:
    from collections.abc import Callable

    from karty.lab.display import Displayed
    from karty.lab.workers.running import Runnable


class Runner(NamedTuple):
    """A `Runner` plays a command's games and shows the result, as the command's flags ask."""

    jobs: int | None
    cluster: str | None
    output_format: Format
    plot: Path | None

    @ending_child_processes()
    def run(self, label: str, prepare: "Callable[[], Runnable[Displayed]]") -> None:
        """Build a run by calling `prepare`, play its games on the workers, and show the result.

        `label` is the caption of the progress bar. After Ctrl-C the result of the games so far is
        shown, if there is one, and `KeyboardInterrupt` is raised again.
        """
        from karty.lab.plots import check_plot_path
        from karty.lab.workers.cluster import cluster_executor
        from karty.lab.workers.running import Workers

        if self.plot is not None:
            check_plot_path(self.plot)
        ctrl_c = CtrlC()
        with ctrl_c, prints_diverted():
            run = prepare()
            ctrl_c.raise_if_pressed()
        try:
            with (
                ctrl_c,
                prints_diverted(),
                progress_bar(label) as bar,
                Workers(self.jobs) as workers,
            ):

                def progress(done: int, total: int) -> None:
                    ctrl_c.raise_if_pressed()
                    bar(done, total)

                if self.cluster is not None:
                    workers.use(*workers.enter_context(cluster_executor(self.cluster)))
                run.play(workers, progress)
        except KeyboardInterrupt:
            if run.has_result:
                print_notice("interrupted")
                self._show_result(run.result())
            raise
        self._show_result(run.result())

    def _show_result(self, result: "Displayed") -> None:
        """Print the result in the chosen format, and save its plot if `--plot` was given."""
        print_result(result, self.output_format)
        if self.plot is not None:
            with prints_diverted():  # A strategy may have left a thread that prints.
                result.plot(self.plot)
