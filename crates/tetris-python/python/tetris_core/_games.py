"""What the single and the vector environments share: options, spaces, arrays and the batch."""

import math
import os
import warnings
from functools import cached_property
from itertools import starmap
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ._native import PRESETS, Batch, Rules
from ._values import FEATURES

Observation = dict[str, NDArray[Any]]
Frame = str | NDArray[np.uint8]

RENDER_MODES = ["ansi", "rgb_array"]
# Options that apply only to some kinds of action. With any other kind, they are an error.
_ONLY_FOR = {
    "afterstates": ["drops", "placements"],
    "spare_actions": ["placements"],
    "ticks_per_step": ["keys"],
}


class Options(TypedDict, total=False):
    """The keyword arguments of every environment. Passing None is the same as omitting one."""

    rules: str | os.PathLike[str] | Rules | None
    width: int | None
    height: int | None
    mode: str | None
    level: int | None
    reward: Literal["lines", "score", "attack", "survival"] | None
    board_format: Literal["cells", "packed"] | None
    afterstates: Literal["features", "boards"] | None
    spare_actions: int | None
    ticks_per_step: int | None
    max_recorded_steps: int | None


class Arrays(NamedTuple):
    """The arrays that the native batch fills, in the order it expects. Axis 0 is the game."""

    board: NDArray[np.uint8]
    pieces: NDArray[np.uint8]
    status: NDArray[np.float32]
    totals: NDArray[np.int64]
    mask: NDArray[np.int8]
    features: NDArray[np.float32]
    boards: NDArray[np.uint8]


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
            raise ValueError(f"{name} is only for {' and '.join(_ONLY_FOR[name])}")
    return {name: value for name, value in options.items() if value is not None}


def _rules_of(given: dict[str, Any]) -> Rules:
    source = given.get("rules", "guideline")
    # A preset's own goal, such as 150 lines, would end the episodes of a good policy.
    is_preset = isinstance(source, str) and source.lower() in PRESETS
    changes = {name: given.get(name) for name in ["width", "height", "level"]}
    return Rules(source, mode=given.get("mode", "endless" if is_preset else None), **changes)


class Games:
    """A native batch of games, and the arrays that it last wrote."""

    def __init__(
        self,
        actions: str,
        options: Options,
        render_mode: str | None,
        num_envs: int = 1,
        threads: int = 1,
        max_episode_steps: int | None = None,
        reuses_arrays: bool = False,
    ) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode is {render_mode!r}, but must be one of {RENDER_MODES}")
        given = _without_defaults(actions, options)
        self.actions, self.count, self.reuses_arrays = actions, num_envs, reuses_arrays
        self.rules = rules = _rules_of(given)
        self.afterstates: str | None = given.get("afterstates")
        self._settings: dict[str, Any] = {
            "num_envs": num_envs,
            "threads": threads,
            "reward": given.get("reward", "lines"),
            "board_format": given.get("board_format", "cells"),
            "afterstates": self.afterstates,
            "ticks_per_step": given.get("ticks_per_step", round(rules.ticks_per_second / 10)),
            "spare_actions": given.get(
                "spare_actions", 24 * rules.width * math.ceil(rules.height / 20)
            ),
            "max_episode_steps": max_episode_steps,
            "max_recorded_steps": given.get("max_recorded_steps"),
        }
        self._batch = Batch(actions, rules, **self._settings)
        # The batch has checked the name, in any letter case.
        self.afterstates = self.afterstates and self.afterstates.lower()
        self._arrays: Arrays | None = None
        self.action_count = self._batch.action_count
        self.steps_per_second = rules.ticks_per_second / max(1, self._batch.ticks_per_step)
        self._board_shape = tuple(self._batch.board_shape)

    @property
    def has_started(self) -> bool:
        return self._arrays is not None

    @property
    def arrays(self) -> Arrays:
        if self._arrays is None:
            raise ResetNeeded("call reset before anything else")
        return self._arrays

    @property
    def batch(self) -> Batch:
        """The native batch. Raises ResetNeeded before the first reset."""
        _ = self.arrays
        return self._batch

    def observation_space(self) -> spaces.Space[Any]:
        """The observation space of a single game."""
        is_packed = self._settings["board_format"].lower() == "packed"
        highest_cell = 255 if is_packed else 2 if self.actions == "keys" else 1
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
        return spaces.Dict(parts)

    def reset(self, chosen: NDArray[np.bool_], seeds: list[int | None] | None) -> None:
        arrays = self._arrays_to_fill()
        self._batch.reset(chosen, seeds, arrays)
        self._arrays = arrays

    def step(self, actions: Any, shape: tuple[int, ...], autoreset: bool) -> Results:
        """Steps every game. `shape` is the shape that the caller's `actions` must have."""
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"an action must be a whole number, but its type is {actions.dtype}")
        if actions.shape != shape:
            raise ValueError(f"the actions have the shape {actions.shape}, but must have {shape}")
        arrays = self._arrays_to_fill()
        flat = actions.astype(np.int64, copy=False).reshape(self.count)
        results, has_left_out = self.batch.step(flat, autoreset, arrays)
        self._arrays = arrays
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
        return parts

    def info(self, illegal: NDArray[np.bool_] | None = None) -> dict[str, NDArray[Any]]:
        totals = self.arrays.totals
        info: Observation = {"lines": totals[:, 0], "score": totals[:, 1], "pieces": totals[:, 2]}
        if self.actions != "keys":
            info["action_mask"] = self.arrays.mask
            info["illegal_action"] = np.zeros(self.count, bool) if illegal is None else illegal
        return info

    def action_masks(self) -> NDArray[np.bool_]:
        if self.actions == "keys":
            return np.ones((self.count, self.action_count), bool)
        return self.arrays.mask.astype(bool)

    def frame(self, index: int, render_mode: str) -> Frame:
        picture = self.batch.picture(index)
        return picture.to_text() if render_mode == "ansi" else picture.to_rgb()

    def _arrays_to_fill(self) -> Arrays:
        if self.reuses_arrays and self._arrays is not None:
            return self._arrays
        return Arrays._make(starmap(np.empty, self._layouts))

    @cached_property
    def _layouts(self) -> list[tuple[tuple[int, ...], type[np.generic]]]:
        """The shape and type of each of the `Arrays`."""
        games, actions = self.count, 0 if self.actions == "keys" else self.action_count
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
        self.__dict__.update(state)
        # Release 0.1 had only one format of board.
        self._settings.setdefault("board_format", "cells")
        self._batch = Batch(self.actions, self.rules, **self._settings)
        self._batch.restore(state["_batch"])
