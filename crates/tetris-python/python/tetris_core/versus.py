"""Two learners against each other, by PettingZoo's parallel API. It needs the extra `versus`."""

import copy
import operator
import warnings
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from numpy.typing import NDArray

from ._games import RENDER_MODES, Frame, Games, Observation, Options
from ._native import Replay, State
from ._starts import START_KEYWORDS, is_per_game
from ._values import Placement

try:
    from pettingzoo import ParallelEnv
except ModuleNotFoundError as error:
    message = "tetris_core.versus needs PettingZoo; install it with `pip install pettingzoo`"
    raise ModuleNotFoundError(message, name=error.name) from error

__all__ = ["VersusEnv", "parallel_env"]

_Observations = dict[str, Observation]
_Infos = dict[str, dict[str, Any]]


class VersusEnv(ParallelEnv):  # type: ignore[misc]
    """A match in which both players place a piece at each step, as in `tetris_core/Versus-v0`.

    It takes that environment's keywords, except `opponent`. Both players get the same pieces.
    """

    metadata: dict[str, Any] = {"name": "tetris_core_versus_v0", "render_modes": RENDER_MODES}

    def __init__(
        self,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        if options.get("opponent") is not None:
            raise ValueError("opponent is only for Versus-v0; here the two agents play each other")
        _refuse_unequal_starts(options)
        self._games = Games("versus", options, render_mode, 2, 1, max_episode_steps, is_pair=True)
        self.rules, self.render_mode = self._games.rules, render_mode
        self.metadata = {**self.metadata, "render_fps": self._games.steps_per_second}
        self.possible_agents = ["player_0", "player_1"]
        self.agents: list[str] = []
        mask = spaces.MultiBinary(self._games.action_count)
        seen = self._games.observation_space(action_mask=mask)
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in self.possible_agents}
        self.action_spaces = {agent: self._games.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observations, _Infos]:
        """Starts a match. `options` such as "board" override those keywords, for this match."""
        options = options or {}
        # PettingZoo's API test requires that an unknown option is not an error.
        if unknown := [name for name in options if name not in START_KEYWORDS]:
            warnings.warn(f"reset has no option {unknown[0]!r}", UserWarning, stacklevel=2)
        start = {name: value for name, value in options.items() if name in START_KEYWORDS}
        _refuse_unequal_starts(start)
        if seed is None and not self._games.has_started:
            seed = int(seeding.np_random()[0].integers(2**63))
        self._games.reset(np.ones(2, bool), [seed, seed], start)
        self.agents = self.possible_agents.copy()
        return self.observe()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[_Observations, dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        """Plays a piece for each agent. An agent whose action is illegal loses."""
        if not self.agents:
            raise ResetNeeded("no match is being played; call reset before step")
        if not isinstance(actions, Mapping) or set(actions) != set(self.agents):
            raise ValueError(f"the actions must be a dict with the keys {self.agents}")
        results = self._games.step([actions[agent] for agent in self.agents], (2,), autoreset=False)
        if results.terminated[0] or results.truncated[0]:
            self.agents = []
        rewards, terminated, truncated = (
            dict(zip(self.possible_agents, array.tolist(), strict=True)) for array in results[:3]
        )
        return self._observations(), rewards, terminated, truncated, self._infos(results.illegal)

    def observe(self) -> tuple[_Observations, _Infos]:
        """Each agent's observation and info, as they are now."""
        return self._observations(), self._infos()

    def get_state(self) -> tuple[State, State]:
        """The match as it is now, from each agent's side."""
        return self._games.batch.get_state(0), self._games.batch.get_state(1)

    def set_state(self, state: tuple[State, State]) -> None:
        """Goes to a state from `get_state`. `observe` then gives its observations."""
        if not isinstance(state, tuple | list):
            raise ValueError("the state of a match must be the pair that get_state returned")
        self._games.set_states(state)
        self.agents = [] if self._games.batch.has_ended(0) else self.possible_agents.copy()

    def reseed(self, seed: int) -> None:
        """Draws the pieces that cannot be seen yet from `seed`, so that a search is fair."""
        self._games.batch.reseed([operator.index(seed)] * 2)

    def render(self) -> Frame | None:
        """Both games: as text under "ansi", one above the other, or side by side as pixels."""
        if self.render_mode is None:
            return None
        frames = [self._games.frame(seat, self.render_mode) for seat in range(2)]
        return "\n".join(map(str, frames)) if self.render_mode == "ansi" else np.hstack(frames)

    def placements(self, agent: str) -> list[Placement | None]:
        """The placement that each of an agent's actions stands for, or None if it is illegal."""
        return self._games.batch.placements(self._seat_of(agent))

    def replay(self, agent: str, *, previous: bool = False) -> Replay:
        """A replay of an agent's game so far or, with `previous`, of its game in the last match."""
        return self._games.batch.replay(self._seat_of(agent), previous)

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise ValueError(f"agent is {agent!r}, but must be one of {self.possible_agents}")
        return self.possible_agents.index(agent)

    def _observations(self) -> _Observations:
        parts = self._games.observation() | {"action_mask": self._games.arrays.mask}
        return {
            agent: {name: array[seat] for name, array in parts.items()}
            for seat, agent in enumerate(self.possible_agents)
        }

    def _infos(self, illegal: NDArray[np.bool_] | None = None) -> _Infos:
        return {
            agent: self._games.info_of(seat, illegal)
            for seat, agent in enumerate(self.possible_agents)
        }


def _refuse_unequal_starts(keywords: Mapping[str, Any]) -> None:
    for name in START_KEYWORDS:
        if is_per_game(name, keywords.get(name)):
            raise ValueError(f"{name} must be one value, because both players start alike")


parallel_env = VersusEnv
