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
"""The nine classic features of a placement, in the order of their arrays."""


class Placement(NamedTuple):
    """A piece at a place on the board."""

    kind: str
    """One of the letters IJLOSTZ."""
    orientation: int
    """Clockwise quarter turns from the way that the piece enters: 0 to 3."""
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
    """Without the points for dropping, which are scored on the way down."""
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
    """In an order of play, each on the board as it is by then."""
    board: str
    """All the pieces, drawn on the starting board."""
    fumen: str | None
    """The same picture, if the board is 10 wide."""
    queues: int
    """How many queues of the pattern can build it."""


@dataclass(frozen=True)
class Chance:
    """How many queues of a pattern can clear the board."""

    solvable: int
    total: int
    failing: list[str]
    """The first `max_failing` queues that cannot, in alphabetical order."""


@dataclass(frozen=True)
class Solutions:
    """The solutions for a pattern. Those that the most queues can build come first."""

    solutions: list[Solution]
    solvable: int
    total: int
    is_proven_smallest: bool
    """Whether a search with `minimal` proved that no fewer solutions would do."""
