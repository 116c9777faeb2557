"""Improves a policy by rollouts, on a board of 10 by 5 with random pieces and no preview.

The base policy plays the drop that Dellacherie's weights like best. The search takes its four best
drops, plays on from each with the base policy under several guesses at the unseen pieces, and
chooses the drop whose futures went best.

    python examples/python/rollouts.py
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray

import tetris_core

RULES = tetris_core.Rules.from_toml(
    'base = "guideline"\nheight = 5\nrandomizer = "uniform"\npreviews = 0', mode="endless"
)
WEIGHTS = np.array([-1, 1, -1, -1, -4, -1, 0, 0, 0], np.float32)
CANDIDATES, GUESSES, DEPTH = 4, 32, 4
# What each step after a top-out is worth. It is below the value of a usual drop.
LOST = -100


def values_of(observation: dict[str, Any], info: dict[str, Any]) -> NDArray[np.float32]:
    return np.where(info["action_mask"], observation["afterstates"] @ WEIGHTS, -np.inf)


def search(
    futures: VectorEnv, state: tetris_core.State, values: NDArray[np.float32], seed: int
) -> int:
    """The best of the base policy's favourite drops, judged by playing on in `futures`."""
    candidates = np.argsort(-values, kind="stable")[:CANDIDATES]
    futures.set_state(state)
    # Without new seeds the search would see the true pieces. Each candidate gets the same guesses.
    futures.reseed([seed + guess for guess in range(GUESSES)] * CANDIDATES)
    actions = candidates.repeat(GUESSES)
    totals, has_lost = values[actions], np.zeros(len(actions), bool)
    for _ in range(DEPTH):
        observation, _, terminated, _, info = futures.step(actions)
        has_lost |= terminated
        later = values_of(observation, info)
        actions = later.argmax(axis=1)
        totals += np.where(has_lost, LOST, later.max(axis=1))
    return int(candidates[totals.reshape(CANDIDATES, GUESSES).mean(axis=1).argmax()])


def play(games: int, searches: bool) -> NDArray[np.int64]:
    """The lines cleared in each of `games` games."""
    settings = {"rules": RULES, "afterstates": "features"}
    env = gymnasium.make("tetris_core/Drops-v0", **settings).unwrapped
    futures = gymnasium.make_vec("tetris_core/Drops-v0", CANDIDATES * GUESSES, **settings)
    futures.reset()
    rng, lines = np.random.default_rng(0), []
    for game in range(games):
        (observation, info), terminated = env.reset(seed=1000 + game), False
        while not terminated:
            values = values_of(observation, info)
            if searches:
                action = search(futures, env.get_state(), values, int(rng.integers(2**62)))
            else:
                action = values.argmax()
            observation, _, terminated, _, info = env.step(action)
        lines.append(info["lines"])
    return np.array(lines)


if __name__ == "__main__":
    for name, searches in [("The base policy", False), ("With rollouts", True)]:
        lines = play(100, searches)
        print(f"{name}: {lines.mean():.0f} ± {lines.std() / np.sqrt(len(lines)):.0f} lines a game")
