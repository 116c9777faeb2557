"""The Gymnasium environment for many games, which all step in one native call."""

import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Unpack, overload

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._games import RENDER_MODES, Frame, Games, Observation, Options, Results
from ._native import Replay, State
from ._values import Placement


class TetrisVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games. `actions` is "keys", "pad", "drops", "placements" or "versus".

    Make it with `gymnasium.make_vec("tetris_core/Drops-v0", 1024, ...)`. With `copy=False`, each
    call overwrites the arrays that the previous call returned.
    """

    metadata = {
        "render_modes": RENDER_MODES,
        "render_fps": 10,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        actions: str,
        num_envs: int = 1,
        *,
        threads: int = 1,
        copy: bool = True,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._games = Games(
            actions, options, render_mode, num_envs, threads, max_episode_steps, not copy
        )
        self.rules = self._games.rules
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            **self.metadata,
            "autoreset_mode": self.autoreset_mode,
            "render_fps": self._games.steps_per_second,
        }
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode in every game, or only in those chosen by `options["reset_mask"]`.

        Game `i` takes the seed `seed + i`, or `seed[i]` from a list. Options such as "board" and
        "queue" override those keywords, for this episode only.
        """
        options = dict(options or {})
        chosen = self._chosen_by(options.pop("reset_mask", self._every_game))
        seeds = self._seed_of_each(seed)
        if seed is not None and np.ndim(seed) == 0:  # type: ignore[arg-type]
            super().reset(seed=seeds[0])
        if not self._games.has_started:
            if not chosen.all():
                raise ValueError("the first reset must start every game")
            seeds = [int(self.np_random.integers(2**63)) if s is None else s for s in seeds]
        self._games.reset(chosen, seeds, options)
        return self._games.observation(), _with_masks(self._games.info(), chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Takes one action in each game. An illegal action ends its episode, with reward 0."""
        resets_on_next_step = self.autoreset_mode == AutoresetMode.NEXT_STEP
        results = self._games.step(actions, (self.num_envs,), resets_on_next_step)
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            info = self._reset_ended_games(results)
        else:
            info = self._info(results.illegal)
        observation = self._games.observation()
        return observation, results.rewards, results.terminated, results.truncated, info

    @overload
    def get_state(self) -> list[State]: ...
    @overload
    def get_state(self, index: int) -> State: ...
    def get_state(self, index: int | None = None) -> State | list[State]:
        """The state of one game or, without `index`, a list of every game's."""
        get_state = self._games.batch.get_state
        return list(map(get_state, range(self.num_envs))) if index is None else get_state(index)

    def set_state(self, state: State | Iterable[State | None]) -> None:
        """Puts every game in one state, or each in its own. None in a list leaves that game alone.

        `observe` then gives the observations.
        """
        if isinstance(state, State):
            state = [state] * self.num_envs
        elif not isinstance(state, Iterable) or isinstance(state, str | bytes):
            raise ValueError(
                f"a state must come from get_state, but its type is {type(state).__name__}"
            )
        self._games.set_states(list(state))

    def reseed(self, seed: int | Sequence[int | None]) -> None:
        """Draws the pieces that cannot be seen yet from new seeds, so that a search is fair.

        Game `i` takes the seed `seed + i`, or `seed[i]` from a list, where None leaves it alone.
        """
        if seed is None:
            raise TypeError("reseed needs a seed, or a list of them")
        self._games.batch.reseed(self._seed_of_each(seed))

    def observe(self) -> tuple[Observation, dict[str, Any]]:
        """The observations and info of the games as they are now."""
        return self._games.observation(), self._info()

    def render(self) -> tuple[Frame, ...] | None:
        """Each game as text under "ansi", or as pixels under "rgb_array"."""
        if self.render_mode is None:
            return None
        return tuple(self._games.frame(index, self.render_mode) for index in range(self.num_envs))

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action of each game."""
        return self._games.action_masks()

    def placements(self, index: int) -> list[Placement | None]:
        """The placement that each action of one game stands for, or None if it is illegal."""
        return self._games.batch.placements(index)

    def replay(self, index: int, *, previous: bool = False) -> Replay:
        """A replay of one game's episode so far or, with `previous`, of its previous episode."""
        return self._games.batch.replay(index, previous)

    def _seed_of_each(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) > 0:
            return list(seed)
        first = operator.index(seed)
        return list(range(first, first + self.num_envs))

    def _chosen_by(self, reset_mask: ArrayLike) -> NDArray[np.bool_]:
        chosen = np.asarray(reset_mask)
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        return chosen

    @cached_property
    def _every_game(self) -> NDArray[np.bool_]:
        return np.ones(self.num_envs, bool)

    def _info(self, illegal: NDArray[np.bool_] | None = None) -> dict[str, Any]:
        return _with_masks(self._games.info(illegal), self._every_game)

    def _reset_ended_games(self, results: Results) -> dict[str, Any]:
        """Resets the games that ended. Returns the step's info, with their final observations."""
        ended = results.terminated | results.truncated
        if not ended.any():
            return self._info()
        last = self._games.observation()
        final_obs = np.full(self.num_envs, None, dtype=object)
        for index in np.flatnonzero(ended):
            final_obs[index] = {name: array[index].copy() for name, array in last.items()}
        info = {name: array.copy() for name, array in self._games.info(results.illegal).items()}
        self._games.reset(ended, None, {})
        final = {"final_obs": final_obs, "final_info": _with_masks(info, ended)}
        return self._info() | _with_masks(final, ended)


def _with_masks(info: dict[str, Any], games: NDArray[np.bool_]) -> dict[str, Any]:
    """Adds the `_name` masks that Gymnasium uses to say which games have each info entry."""
    return info | {f"_{name}": games.copy() for name in info}
