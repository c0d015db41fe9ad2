"""What the commands that play many games share: the workers, Ctrl-C, and showing the result."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from karty.cli.leftovers import CtrlC, ending_child_processes
from karty.cli.options import Format
from karty.cli.output import print_csv, print_json, prints_diverted, progress_bar, tell

if TYPE_CHECKING:
    from collections.abc import Callable

    from karty.lab.display import Displayed
    from karty.lab.workers.running import Runnable


class Runner(NamedTuple):
    """The flags that say where games are played, and how their result is shown."""

    jobs: int | None
    cluster: str | None
    shape: Format
    plot: Path | None

    @ending_child_processes()
    def run(self, label: str, prepare: "Callable[[], Runnable[Displayed]]") -> None:
        from karty.lab.plots import check_plot_path
        from karty.lab.workers.cluster import connected
        from karty.lab.workers.running import Workers

        if self.plot is not None:
            check_plot_path(self.plot)
        ctrl_c = CtrlC()
        with ctrl_c, prints_diverted():
            run = prepare()
            ctrl_c.check()
        try:
            with (
                ctrl_c,
                prints_diverted(),
                progress_bar(label) as bar,
                Workers(self.jobs) as workers,
            ):

                def progress(done: int, total: int) -> None:
                    ctrl_c.check()
                    bar(done, total)

                if self.cluster is not None:
                    workers.use(*workers.enter_context(connected(self.cluster)))
                run.play(workers, progress)
        except KeyboardInterrupt:
            if run.has_result:
                tell("Interrupted. This is the result of the games so far.")
                self._show(run.result())
            raise
        self._show(run.result())

    def _show(self, result: "Displayed") -> None:
        if self.shape is Format.JSON:
            print_json(result.as_dict())
        elif self.shape is Format.CSV:
            print_csv(result.csv_rows())
        else:
            print(result)
        if self.plot is not None:
            with prints_diverted():  # A strategy may have left a thread that prints.
                result.plot(self.plot)
