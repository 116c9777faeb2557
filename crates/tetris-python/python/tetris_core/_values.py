"""The plain values that the engine returns. The native module fills their fields in order."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from ._native import write_results
from ._picture import Picture  # noqa: F401 (the native module looks for it here)

FEATURES = (
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
    "hole_depth",
    "holed_rows",
    "diversity",
)
"""The nine classic features of a placement, in the order that feature arrays use."""


class Placement(NamedTuple):
    """A piece at a place on the board."""

    kind: str
    """One of the letters of `Rules.kinds`, which are usually IJLOSTZ."""
    orientation: int
    """Clockwise quarter turns from the spawn orientation: 0 to 3."""
    x: int
    """The column of its leftmost cells, from 0 at the left."""
    y: int
    """The row of its lowest cells, from 0 at the floor."""
    spin: str = "none"
    """One of none, mini and full."""


@dataclass(frozen=True)
class Outcome:
    """The result of locking one piece."""

    placement: Placement
    lines: int
    points: int
    """The points for the lock. Drop points are not included: they are scored during the drop."""
    attack: int
    """The rows of attack earned, before any of them cancel queued garbage."""
    combo: int
    """How many clears in a row came just before this one."""
    back_to_back: bool
    perfect_clear: bool
    sent: int = 0
    """The rows of attack that are left for an opponent, after cancelling queued garbage."""


@dataclass(frozen=True)
class FumenPage:
    """One page of a fumen."""

    board: str
    """The cells before the piece locks, as text that `Game` and `PerfectClear` accept."""
    piece: Placement | None
    comment: str


@dataclass(frozen=True)
class Solution:
    """Pieces to place on a board: a perfect clear, a set-up or a combo."""

    placements: list[Placement]
    """In a playable order. Each position is on the board as it is after earlier line clears."""
    board: str
    """All the pieces, drawn on the starting board."""
    fumen: str | None
    """`board` as a fumen, or None if the board is not 10 wide."""
    queues: int
    """How many queues of the pattern can build this solution."""
    lines: int
    """How many lines it clears, including any rows that were full at the start."""
    start: str
    """The board to play `placements` on: the starting board without its full rows."""
    clears: tuple[str, ...] = ()
    """The clears that `placements` make, such as "T-spin mini single"."""
    queue_list: list[str] | None = None
    """The queues that can build it, if the search had `list_queues`."""


@dataclass(frozen=True)
class Chance:
    """How many queues of a pattern can clear the board."""

    solvable: int
    total: int
    failing: list[str]
    """The first `max_failing` queues with no perfect clear, in alphabetical order."""
    cut_to: int | None
    """The length that queues were cut to, if they were longer than the clear can use. Queues that
    are then equal count once."""


_Result = tuple[str, str, int, tuple[str, ...], str, list[str]]


class _Shareable(ABC):
    """Results in the forms that players share."""

    @abstractmethod
    def _results(self) -> tuple[list[_Result], tuple[int, int]]:
        """The results, and how many of all the queues they serve."""

    def to_fumen(self) -> str:
        """One fumen, with a page and a comment for each result."""
        return write_results("fumen", *self._results())

    def to_csv(self) -> str:
        """A table, with a row for each result."""
        return write_results("csv", *self._results())

    def to_html(self) -> str:
        """A page with a picture of each result, which needs no network."""
        return write_results("html", *self._results())


@dataclass(frozen=True)
class Solutions(_Shareable):
    """The solutions for a pattern. Those that the most queues can build come first."""

    solutions: list[Solution]
    solvable: int
    total: int
    is_proven_smallest: bool
    """Whether a search with `minimal` proved that no fewer solutions would do."""
    cut_to: int | None
    """As in `Chance`."""

    def _results(self) -> tuple[list[_Result], tuple[int, int]]:
        results = [
            (s.board, "", s.queues, s.clears, "", s.queue_list or []) for s in self.solutions
        ]
        return results, (self.solvable, self.total)


@dataclass(frozen=True)
class Setup:
    """One set-up of a `Cover`."""

    index: int
    """Its place among the set-ups that were given, from 0."""
    is_mirrored: bool
    board: str
    """All its pieces, drawn on its starting board."""
    fumen: str | None
    """`board` as a fumen, or None if the board is not 10 wide."""
    comment: str
    queues: int
    """How many queues of the pattern can build it."""
    queue_list: list[str] | None
    """Those queues, if the search had `list_queues`."""


@dataclass(frozen=True)
class Cover(_Shareable):
    """Which queues of a pattern can build some set-ups."""

    setups: list[Setup]
    any: int
    """How many queues can build at least one of them."""
    total: int
    failing: list[str]
    """The first 1,000 queues that can build none or, with `list_queues`, all of those."""
    is_proven_smallest: bool
    """Whether a search with `minimal` proved that no fewer set-ups would do."""

    def _results(self) -> tuple[list[_Result], tuple[int, int]]:
        results: list[_Result] = []
        for s in self.setups:
            source = f"set-up {s.index + 1}{', mirrored' * s.is_mirrored}"
            results.append((s.board, source, s.queues, (), s.comment, s.queue_list or []))
        return results, (self.any, self.total)
