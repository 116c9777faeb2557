import os
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._picture import Picture
from ._values import Chance, Cover, FumenPage, Outcome, Placement, Solution, Solutions

__all__ = [
    "BUTTONS",
    "MODES",
    "PRESETS",
    "Batch",
    "Bot",
    "Game",
    "PerfectClear",
    "Replay",
    "Rules",
    "Start",
    "State",
    "Study",
    "__version__",
    "decode_fumen",
    "queues",
    "write_results",
]

_Path: TypeAlias = str | os.PathLike[str]
_Flags: TypeAlias = NDArray[np.bool_]

__version__: str
BUTTONS: tuple[str, ...]
MODES: tuple[str, ...]
PRESETS: tuple[str, ...]

def decode_fumen(text: str) -> list[FumenPage]: ...
def queues(pattern: str) -> list[str]: ...
def write_results(
    form: str,
    results: Sequence[tuple[str, str, int, Sequence[str], str, Sequence[str]]],
    served: tuple[int, int],
) -> str: ...

@final
class Rules:
    def __new__(
        cls,
        rules: _Path | Rules | None = None,
        *,
        mode: str | None = None,
        width: int | None = None,
        height: int | None = None,
        level: int | None = None,
    ) -> Self: ...
    @classmethod
    def from_toml(cls, text: str, name: str = "custom", mode: str = "marathon") -> Self: ...
    def to_toml(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def mode(self) -> str: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def previews(self) -> int: ...
    @property
    def kinds(self) -> str: ...
    @property
    def ticks_per_second(self) -> float: ...

@final
class Game:
    def __new__(
        cls,
        rules: _Path | Rules | None = None,
        *,
        seed: int | None = None,
        mode: str | None = None,
        width: int | None = None,
        height: int | None = None,
        level: int | None = None,
        board: str | ArrayLike | None = None,
        page: int | None = None,
        queue: str | None = None,
        then_random: bool = False,
        held: str | None = None,
    ) -> Self: ...
    def tap(self, button: str) -> list[Outcome]: ...
    def press(self, button: str) -> list[Outcome]: ...
    def release(self, button: str) -> list[Outcome]: ...
    def wait(self, ticks: int) -> list[Outcome]: ...
    def wait_for_piece(self) -> None: ...
    def run(self, script: str) -> list[Outcome]: ...
    def legal_moves(self) -> list[Placement]: ...
    def place(self, placement: Placement) -> Outcome: ...
    def receive(self, rows: int, hole: int) -> None: ...
    def reseed(self, seed: int) -> None: ...
    def key(self) -> int: ...
    def features(self, placement: Placement) -> NDArray[np.float32]: ...
    def board(self, hidden_rows: int = 0) -> NDArray[np.uint8]: ...
    def picture(self) -> Picture: ...
    def to_fumen(self) -> str: ...
    def replay(self) -> Replay: ...
    def copy(self) -> Self: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def seed(self) -> int: ...
    @property
    def piece(self) -> Placement | None: ...
    @property
    def previews(self) -> str: ...
    @property
    def held(self) -> str | None: ...
    @property
    def can_hold(self) -> bool: ...
    @property
    def score(self) -> int: ...
    @property
    def lines(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def pieces(self) -> int: ...
    @property
    def attack(self) -> int: ...
    @property
    def garbage_queued(self) -> int: ...
    @property
    def ticks(self) -> int: ...
    @property
    def status(self) -> str: ...
    @property
    def is_over(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: Any) -> Self: ...

@final
class Replay:
    @staticmethod
    def load(path: _Path) -> Replay: ...
    def save(self, path: _Path) -> None: ...
    @classmethod
    def from_bytes(cls, data: bytes) -> Self: ...
    def to_bytes(self) -> bytes: ...
    def resume(self) -> Game: ...
    def outcomes(self) -> list[Outcome]: ...
    def to_fumen(self) -> str: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def seed(self) -> int: ...
    @property
    def ticks(self) -> int: ...

@final
class Bot:
    def __new__(
        cls,
        name: Literal["modern", "classic", "dellacherie", "dt10", "dt20"] = "modern",
        *,
        nodes: int | None = None,
        aim: Literal["attack", "score", "lines", "dig"] | None = None,
    ) -> Self: ...
    def choose(self, game: Game) -> Placement | None: ...

@final
class PerfectClear:
    def __new__(
        cls,
        board: str | ArrayLike | None = None,
        *,
        page: int | None = None,
        rules: _Path | Rules | None = None,
        kicks: _Path | None = None,
        lines: int | None = None,
        hold: bool | None = None,
        hard_drop_only: bool | None = None,
        threads: int | None = None,
        time_limit: float | None = None,
    ) -> Self: ...
    def solve(self, queue: str | None = None, *, save: str | None = None) -> Solution | None: ...
    def chance(
        self,
        pattern: str | None = None,
        *,
        max_failing: int = 1000,
        save: str | None = None,
        previews: int | None = None,
    ) -> Chance: ...
    def solutions(
        self,
        pattern: str | None = None,
        *,
        minimal: bool = False,
        goal: str = "build",
        save: str | None = None,
        list_queues: bool = False,
    ) -> Solutions: ...

@final
class Study:
    def __new__(
        cls,
        rules: _Path | Rules | None = None,
        *,
        kicks: _Path | None = None,
        hold: bool | None = None,
        hard_drop_only: bool = False,
        threads: int | None = None,
        time_limit: float | None = None,
    ) -> Self: ...
    def cover(
        self,
        setups: str | Sequence[str],
        pattern: str,
        *,
        goal: str = "build",
        mirror: bool = False,
        minimal: bool = False,
        list_queues: bool = False,
    ) -> Cover: ...
    def setups(
        self,
        board: str,
        pattern: str,
        *,
        pieces: int | None = None,
        fill: str | None = None,
        margin: str | None = None,
        minimal: bool = False,
        list_queues: bool = False,
    ) -> Solutions: ...
    def spins(
        self,
        board: str | ArrayLike,
        pattern: str,
        *,
        lines: int = 2,
        height: int | None = None,
        pieces: int | None = None,
        minimal: bool = False,
        list_queues: bool = False,
    ) -> Solutions: ...
    def combo(self, board: str | ArrayLike, queue: str) -> Solution: ...

@final
class State: ...

@final
class Start:
    """Private to the package."""

    def __new__(
        cls,
        rules: Rules,
        *,
        board: str | ArrayLike | None = None,
        page: int | None = None,
        queue: str | None = None,
        then_random: bool = False,
        held: str | None = None,
    ) -> Self: ...

@final
class Batch:
    """Private to the package."""

    def __new__(
        cls,
        actions: str,
        rules: Rules,
        *,
        num_envs: int,
        threads: int,
        reward: str,
        board_format: str,
        afterstates: str | None,
        ticks_per_step: int,
        spare_actions: int,
        max_episode_steps: int | None,
        max_recorded_steps: int | None,
        starts: Sequence[Start | None],
        garbage_every: int | None,
        taps: int | None,
        reaction: int | None,
        opponent: Bot | None,
    ) -> Self: ...
    @property
    def action_count(self) -> int: ...
    @property
    def board_shape(self) -> list[int]: ...
    @property
    def ticks_per_step(self) -> int: ...
    def reset(
        self,
        chosen: _Flags,
        seeds: Sequence[int | None] | None,
        starts: Sequence[Start | None],
        arrays: tuple[NDArray[Any], ...],
    ) -> None: ...
    def step(
        self, actions: NDArray[np.int64], autoreset: bool, arrays: tuple[NDArray[Any], ...]
    ) -> tuple[tuple[NDArray[np.float64], _Flags, _Flags, _Flags], bool]: ...
    def observe(self, arrays: tuple[NDArray[Any], ...]) -> None: ...
    def observe_threats(self, arrays: tuple[NDArray[Any], ...]) -> None: ...
    def has_ended(self, index: int) -> bool: ...
    def get_state(self, index: int) -> State: ...
    def set_states(self, states: Sequence[State | None]) -> None: ...
    def reseed(self, seeds: Sequence[int | None]) -> None: ...
    def picture(self, index: int) -> Picture: ...
    def placements(self, index: int) -> list[Placement | None]: ...
    def replay(self, index: int, previous: bool) -> Replay: ...
    def save(self) -> bytes: ...
    def restore(self, saved: bytes) -> None: ...
