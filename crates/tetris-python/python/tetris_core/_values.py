"""The plain values that the engine returns. The native module fills their fields in order."""

from dataclasses import dataclass
from typing import NamedTuple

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
    combo: int
    """How many clears in a row came just before this one."""
    back_to_back: bool
    perfect_clear: bool


@dataclass(frozen=True)
class FumenPage:
    """One page of a fumen."""

    board: str
    """The cells before the piece locks, as text that `Game` and `PerfectClear` accept."""
    piece: Placement | None
    comment: str


@dataclass(frozen=True)
class Solution:
    """One way to clear a whole board."""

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


@dataclass(frozen=True)
class Solutions:
    """The solutions for a pattern. Those that the most queues can build come first."""

    solutions: list[Solution]
    solvable: int
    total: int
    is_proven_smallest: bool
    """Whether a search with `minimal` proved that no fewer solutions would do."""
    cut_to: int | None
    """As in `Chance`."""
