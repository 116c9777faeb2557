"""The Gymnasium environment for a single game."""

import operator
from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._games import RENDER_MODES, Frame, Games, Observation, Options
from ._native import Replay, State
from ._values import Placement


class TetrisEnv(gymnasium.Env[Observation, ArrayLike]):
    """One game. `actions` is "keys", "pad", "drops", "placements" or "versus".

    Make it with `gymnasium.make("tetris_core/Drops-v0", ...)`. `docs/python.md` describes the
    keywords, the actions and the observations.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}

    def __init__(
        self, actions: str, *, render_mode: str | None = None, **options: Unpack[Options]
    ) -> None:
        self._games = Games(actions, options, render_mode)
        self.rules = self._games.rules
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": self._games.steps_per_second}
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode. A seed gives the same pieces as `Game(rules, seed=seed)`.

        `options` such as "board" and "queue" override those keywords, for this episode only.
        """
        super().reset(seed=seed)
        if seed is None and not self._games.has_started:
            seed = int(self.np_random.integers(2**63))
        self._games.reset(np.ones(1, bool), [seed], options or {})
        return self.observe()

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action. An illegal (masked) action ends the episode, with a reward of 0."""
        results = self._games.step(action, (), autoreset=False)
        reward, terminated = float(results.rewards[0]), bool(results.terminated[0])
        return (
            self._observation(),
            reward,
            terminated,
            False,
            self._games.info_of(0, results.illegal),
        )

    def get_state(self) -> State:
        """The game as it is now, for `set_state` of any environment with the same settings."""
        return self._games.batch.get_state(0)

    def set_state(self, state: State) -> None:
        """Goes to a state from `get_state`. `observe` then gives its observation."""
        if state is None:
            raise ValueError("a state must come from get_state, but it is None")
        self._games.set_states((state,))

    def reseed(self, seed: int) -> None:
        """Draws the pieces that cannot be seen yet from `seed`, so that a search is fair."""
        self._games.batch.reseed([operator.index(seed)])

    def observe(self) -> tuple[Observation, dict[str, Any]]:
        """The observation and info of the game as it is now."""
        return self._observation(), self._games.info_of(0)

    def render(self) -> Frame | None:
        """The game as text under "ansi", or as pixels under "rgb_array"."""
        return self.render_mode and self._games.frame(0, self.render_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, in the form that sb3-contrib's MaskablePPO expects."""
        return self._games.action_masks().reshape(-1)

    def placements(self) -> list[Placement | None]:
        """The placement that each action stands for on this turn, or None if it is illegal."""
        return self._games.batch.placements(0)

    def replay(self, *, previous: bool = False) -> Replay:
        """A replay of the episode so far or, with `previous`, of the one before the last reset."""
        return self._games.batch.replay(0, previous)

    def _observation(self) -> Observation:
        return {name: array[0] for name, array in self._games.observation().items()}
