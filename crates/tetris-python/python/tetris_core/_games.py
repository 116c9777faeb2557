"""What the single and the vector environments share: options, spaces, arrays and the batch."""

import copy
import math
import os
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import starmap
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ._native import BUTTONS, PRESETS, Batch, Bot, Rules, State
from ._starts import START_KEYWORDS, starts_of
from ._values import FEATURES

Observation = dict[str, NDArray[Any]]
Frame = str | NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
# Options that apply only to some kinds of action. With any other kind, they are an error.
_ONLY_FOR = {
    "afterstates": ["drops", "placements", "versus"],
    "spare_actions": ["placements", "versus"],
    "ticks_per_step": ["keys", "pad"],
    "garbage_every": ["keys", "pad", "drops", "placements"],
    "taps": ["placements"],
    "reaction": ["placements"],
    "opponent": ["versus"],
}
_BY_BUTTONS = ["keys", "pad"]
_BUTTON_BITS = 1 << np.arange(len(BUTTONS))


class Options(TypedDict, total=False):
    """The keyword arguments of every environment. Passing None is the same as omitting one."""

    rules: str | os.PathLike[str] | Rules | None
    width: int | None
    height: int | None
    mode: str | None
    level: int | None
    reward: Literal["lines", "score", "attack", "survival", "win"] | None
    board_format: Literal["cells", "packed"] | None
    afterstates: Literal["features", "boards"] | None
    spare_actions: int | None
    ticks_per_step: int | None
    max_recorded_steps: int | None
    board: str | ArrayLike | Sequence[str | ArrayLike | None] | None
    page: int | Sequence[int | None] | None
    queue: str | Sequence[str | None] | None
    then_random: bool | Sequence[bool] | None
    held: str | Sequence[str | None] | None
    garbage_every: int | None
    taps: int | None
    reaction: int | None
    opponent: str | Bot | None


class Arrays(NamedTuple):
    """The arrays that the native batch fills, in the order it expects. Axis 0 is the game."""

    board: NDArray[np.uint8]
    pieces: NDArray[np.uint8]
    status: NDArray[np.float32]
    totals: NDArray[np.int64]
    mask: NDArray[np.int8]
    features: NDArray[np.float32]
    boards: NDArray[np.uint8]


class Threats(NamedTuple):
    """More arrays, for games with garbage. Without an opponent, all but the first are empty."""

    garbage: NDArray[np.float32]
    opponent_garbage: NDArray[np.float32]
    opponent_board: NDArray[np.uint8]
    outcome: NDArray[np.int8]


class Results(NamedTuple):
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    illegal: NDArray[np.bool_]


def _without_defaults(actions: str, options: Options) -> dict[str, Any]:
    known = list(Options.__annotations__)
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"there is no keyword {name!r}; the keywords are {', '.join(known)}")
        if value is not None and actions not in _ONLY_FOR.get(name, [actions]):
            raise ValueError(f"{name} is only for {', '.join(_ONLY_FOR[name])}")
    return {name: value for name, value in options.items() if value is not None}


def _rules_of(given: dict[str, Any]) -> Rules:
    source = given.get("rules", "guideline")
    # A preset's own goal, such as 150 lines, would end the episodes of a good policy.
    is_preset = isinstance(source, str) and source.lower() in PRESETS
    changes = {name: given.get(name) for name in ["width", "height", "level"]}
    return Rules(source, mode=given.get("mode", "endless" if is_preset else None), **changes)


def _numbers_of_buttons(held: NDArray[Any], shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Each set of buttons as one number, with a bit for each button."""
    if held.shape != shape:
        raise ValueError(f"the actions have the shape {held.shape}, but must have {shape}")
    is_down = held == 1
    if not (is_down | (held == 0)).all():
        raise ValueError("each button of an action must be 0 or 1")
    return np.asarray(is_down @ _BUTTON_BITS)


def _bot_of(opponent: Any) -> Bot:
    if isinstance(opponent, Bot):
        return opponent
    if not isinstance(opponent, str):
        raise ValueError(f"opponent is {opponent!r}, but must be a Bot or the name of one")
    try:
        return Bot(opponent)  # type: ignore[arg-type]
    except ValueError as error:
        raise ValueError(f"the opponent's {error}") from None


class Games:
    """A native batch of games, and the arrays that it last wrote.

    Under "versus" each game plays a bot, unless the batch `is_pair`: two that play each other.
    """

    def __init__(
        self,
        actions: str,
        options: Options,
        render_mode: str | None,
        num_envs: int = 1,
        threads: int = 1,
        max_episode_steps: int | None = None,
        reuses_arrays: bool = False,
        is_pair: bool = False,
    ) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode is {render_mode!r}, but must be one of {RENDER_MODES}")
        given = _without_defaults(actions, options)
        self.actions, self.count, self.reuses_arrays = actions, num_envs, reuses_arrays
        self.rules = rules = _rules_of(given)
        self.uses_buttons = actions in _BY_BUTTONS
        self.afterstates: str | None = given.get("afterstates")
        self._start_keywords = {n: copy.deepcopy(given[n]) for n in START_KEYWORDS if n in given}
        self._has_garbage = actions == "versus" or "garbage_every" in given
        has_bot = actions == "versus" and not is_pair
        usual_ticks = max(1, round(rules.ticks_per_second / (60 if actions == "pad" else 10)))
        self._settings: dict[str, Any] = {
            "num_envs": num_envs,
            "threads": threads,
            "reward": given.get("reward", "win" if actions == "versus" else "lines"),
            "board_format": given.get("board_format", "cells"),
            "afterstates": self.afterstates,
            "ticks_per_step": given.get("ticks_per_step", usual_ticks),
            "spare_actions": given.get(
                "spare_actions", 24 * rules.width * math.ceil(rules.height / 20)
            ),
            "max_episode_steps": max_episode_steps,
            "max_recorded_steps": given.get("max_recorded_steps"),
            **{name: given.get(name) for name in ["garbage_every", "taps", "reaction"]},
            "opponent": _bot_of(given.get("opponent", "modern")) if has_bot else None,
        }
        self._batch = self._new_batch()
        # The batch has checked the name, in any letter case.
        self.afterstates = self.afterstates and self.afterstates.lower()
        self._arrays: Arrays | None = None
        self._threats: Threats | None = None
        self._is_stale = False
        self.action_count = self._batch.action_count
        self.steps_per_second = rules.ticks_per_second / max(1, self._batch.ticks_per_step)
        self._board_shape = tuple(self._batch.board_shape)

    def _new_batch(self) -> Batch:
        starts = starts_of(self.rules, self._start_keywords, self.count)
        return Batch(self.actions, self.rules, starts=starts, **self._settings)

    @property
    def has_started(self) -> bool:
        return self._arrays is not None

    @property
    def arrays(self) -> Arrays:
        """After a state is set, these are written only on demand, as a search seldom looks."""
        if self._arrays is None or self._is_stale:
            arrays = self._arrays_to_fill()
            self.batch.observe(arrays)
            self._keep(arrays)
            return arrays
        return self._arrays

    @property
    def batch(self) -> Batch:
        """The native batch. Raises ResetNeeded before the first reset."""
        if self._arrays is None:
            raise ResetNeeded("call reset before anything else")
        return self._batch

    def action_space(self) -> spaces.Space[Any]:
        """The action space of a single game."""
        if self.actions == "pad":
            return spaces.MultiBinary(len(BUTTONS))
        return spaces.Discrete(self.action_count)

    def observation_space(self, **more: spaces.Space[Any]) -> spaces.Space[Any]:
        """The observation space of a single game, with any `more` parts."""
        is_packed = self._settings["board_format"].lower() == "packed"
        highest_cell = 255 if is_packed else 2 if self.uses_buttons else 1
        codes = 1 + len(self.rules.kinds)
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, highest_cell, self._board_shape, np.uint8),
            "pieces": spaces.MultiDiscrete([codes] * (2 + self.rules.previews), np.uint8),
            "status": spaces.Box(0, np.array([1, 65535, 65535, 65535], np.float32)),
        }
        if self.afterstates == "features":
            parts["afterstates"] = spaces.Box(0, 2**20, (self.action_count, len(FEATURES)))
        elif self.afterstates == "boards":
            shape = (self.action_count, *self._board_shape)
            parts["afterstates"] = spaces.Box(0, highest_cell, shape, np.uint8)
        if self._has_garbage:
            parts["garbage"] = spaces.Box(0, 65535, (2,))
        if self.actions == "versus":
            parts["opponent_garbage"] = spaces.Box(0, 65535, (2,))
            parts["opponent_board"] = spaces.Box(0, highest_cell, self._board_shape, np.uint8)
        return spaces.Dict(parts | more)

    def reset(
        self, chosen: NDArray[np.bool_], seeds: list[int | None] | None, options: Mapping[str, Any]
    ) -> None:
        """Starts the chosen games. `options` override the keywords of the same names."""
        if unknown := [name for name in options if name not in START_KEYWORDS]:
            known = ", ".join(START_KEYWORDS)
            raise ValueError(f"reset has no option {unknown[0]!r}; a start is given by {known}")
        keywords = {name: value for name, value in options.items() if value is not None}
        if keywords:
            # The usual page belongs to the usual board.
            usual = self._start_keywords.items()
            keywords = {
                n: it for n, it in usual if n != "page" or "board" not in keywords
            } | keywords
        arrays = self._arrays_to_fill()
        self._batch.reset(chosen, seeds, starts_of(self.rules, keywords, self.count), arrays)
        self._keep(arrays)

    def set_states(self, states: Sequence[State | None]) -> None:
        self.batch.set_states(states)
        self._is_stale = True

    def step(self, actions: Any, shape: tuple[int, ...], autoreset: bool) -> Results:
        """Steps every game. `shape` is the shape of the caller's batch of actions."""
        actions = np.asarray(actions)
        if self.actions == "pad":
            actions = _numbers_of_buttons(actions, (*shape, len(BUTTONS)))
        if actions.dtype.kind not in "iu":
            raise TypeError(f"an action must be a whole number, but its type is {actions.dtype}")
        if actions.shape != shape:
            raise ValueError(f"the actions have the shape {actions.shape}, but must have {shape}")
        arrays = self._arrays_to_fill()
        flat = actions.astype(np.int64, copy=False).reshape(self.count)
        results, has_left_out = self.batch.step(flat, autoreset, arrays)
        self._keep(arrays)
        if has_left_out:
            message = "some tucks or spins have no action; raise spare_actions to offer them all"
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        return Results(*results)

    def observation(self) -> Observation:
        arrays = self.arrays
        parts: Observation = {"board": arrays.board, "pieces": arrays.pieces}
        parts["status"] = arrays.status
        if self.afterstates:
            parts["afterstates"] = getattr(arrays, self.afterstates)
        if threats := self._threats:
            parts["garbage"] = threats.garbage
            if self.actions == "versus":
                parts["opponent_garbage"] = threats.opponent_garbage
                parts["opponent_board"] = threats.opponent_board
        return parts

    def info(self, illegal: NDArray[np.bool_] | None = None) -> dict[str, NDArray[Any]]:
        totals = self.arrays.totals
        info: Observation = {"lines": totals[:, 0], "score": totals[:, 1], "pieces": totals[:, 2]}
        return info if self.uses_buttons else info | self._info_of_placing(illegal)

    def info_of(self, game: int, illegal: NDArray[np.bool_] | None = None) -> dict[str, Any]:
        """One game's info, with Python's own numbers."""
        lines, score, pieces = self.arrays.totals[game].tolist()
        info = {"lines": lines, "score": score, "pieces": pieces}
        if not self.uses_buttons:
            for name, array in self._info_of_placing(illegal).items():
                info[name] = array[game] if array.ndim > 1 else array.item(game)
        return info

    def _info_of_placing(self, illegal: NDArray[np.bool_] | None) -> Observation:
        illegal = np.zeros(self.count, bool) if illegal is None else illegal
        info: Observation = {"action_mask": self.arrays.mask, "illegal_action": illegal}
        if self._threats and self.actions == "versus":
            info["outcome"] = self._threats.outcome
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        if self.uses_buttons:
            # A mask for a set of buttons has an entry for "up" and one for "down" of each.
            choices = 2 * len(BUTTONS) if self.actions == "pad" else self.action_count
            return np.ones((self.count, choices), bool)
        return self.arrays.mask.astype(bool)

    def frame(self, index: int, render_mode: str) -> Frame:
        picture = self.batch.picture(index)
        return picture.to_text() if render_mode == "ansi" else picture.to_rgb()

    def _keep(self, arrays: Arrays) -> None:
        """Takes note of arrays that the batch has just filled, and fills the rest."""
        self._arrays, self._is_stale = arrays, False
        if not self._has_garbage:
            return
        if self._threats is None or not self.reuses_arrays:
            matches = self.count if self.actions == "versus" else 0
            self._threats = Threats(
                np.empty((self.count, 2), np.float32),
                np.empty((matches, 2), np.float32),
                np.empty((matches, *self._board_shape), np.uint8),
                np.empty(matches, np.int8),
            )
        self._batch.observe_threats(self._threats)

    def _arrays_to_fill(self) -> Arrays:
        if self.reuses_arrays and self._arrays is not None:
            return self._arrays
        return Arrays._make(starmap(np.empty, self._layouts))

    @cached_property
    def _layouts(self) -> list[tuple[tuple[int, ...], type[np.generic]]]:
        """The shape and type of each of the `Arrays`."""
        games, actions = self.count, 0 if self.uses_buttons else self.action_count
        return [
            ((games, *self._board_shape), np.uint8),
            ((games, 2 + self.rules.previews), np.uint8),
            ((games, 4), np.float32),
            ((games, 3), np.int64),
            ((games, actions), np.int8),
            ((games, actions * (self.afterstates == "features"), 9), np.float32),
            ((games, actions * (self.afterstates == "boards"), *self._board_shape), np.uint8),
        ]

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_batch": self._batch.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An older pickle lacks these attributes and settings.
        self._start_keywords, self._has_garbage, self._threats = {}, False, None
        self._is_stale, self.uses_buttons = False, state["actions"] in _BY_BUTTONS
        self.__dict__.update(state)
        newer = dict.fromkeys(["garbage_every", "taps", "reaction", "opponent"])
        self._settings = newer | {"board_format": "cells"} | self._settings
        self._batch = self._new_batch()
        self._batch.restore(state["_batch"])
