"""Timing a portal through its three interfaces, into one table with a column for each size."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser import launch, new_page
from tests.portal import Portal, greyling

_QUIET_SECONDS = 0.5  # for which Playwright's "networkidle" waits


class Table:
    def __init__(self) -> None:
        self.column = ""
        self._rows: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def note(self, row: str, value: float) -> None:
        self._rows[row][self.column] = value
        print(f"{self.column}: {row}: {value:.2f}", file=sys.stderr, flush=True)

    @contextmanager
    def timed(self, row: str, less: float = 0) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.note(row, time.perf_counter() - start - less)

    def rest(self, portal: Portal, paths: Mapping[str, str]) -> None:
        for name, path in paths.items():
            with self.timed(f"REST: {name}"):
                portal.admin.get(path).raise_for_status()

    def pages(self, portal: Portal, paths: Mapping[str, str]) -> None:
        """Until a page has had the answers to all its requests."""
        with sync_playwright() as playwright:
            page = new_page(launch(playwright), portal.admin)
            page.goto("/", wait_until="networkidle")
            for name, path in paths.items():
                with self.timed(f"page: {name}", less=_QUIET_SECONDS):
                    page.goto(path, wait_until="networkidle")
            assert not page.faults, page.faults

    def commands(self, portal: Portal, commands: Mapping[str, Sequence[object]]) -> None:
        token = portal.admin.ok("POST", "/tokens", {"name": "Benchmark"})["token"]
        for name, arguments in commands.items():
            with self.timed(f"command: {name}"):
                greyling(*arguments, GREYLING_URL=portal.url, GREYLING_TOKEN=token)

    def __str__(self) -> str:
        columns = list({column: None for row in self._rows.values() for column in row})
        lines = [["seconds", *columns], ["---"] * (1 + len(columns))]
        for name, row in self._rows.items():
            lines.append([name, *(_rounded(row[each]) if each in row else "" for each in columns)])
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _rounded(value: float) -> str:
    return f"{value:.{3 if value < 0.1 else 2 if value < 1 else 1}f}"
