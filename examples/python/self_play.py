"""Learns versus by self-play, and measures the result against a bot that it never trained with.

A policy is one weight for each of the nine classic features, and one for the size of a clear. Each
generation is a knock-out tournament, and the next is drawn from around those that got furthest. It
needs PettingZoo.

    python examples/python/self_play.py
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tetris_core import Bot
from tetris_core.versus import VersusEnv, parallel_env

SETTINGS: dict[str, Any] = {"afterstates": "features", "spare_actions": 120}
BOT = Bot("dt10")
POPULATION, ROUNDS, MOST_PIECES = 64, 3, 150
Policy = NDArray[np.float32]


def choose(policy: Policy, features: NDArray[np.float32], mask: NDArray[np.int8]) -> ArrayLike:
    # The second feature is the eroded cells. Its square lets a policy wait for a larger clear.
    values = features @ policy[:9] + features[..., 1] ** 2 * policy[9]
    return np.where(mask, values, -np.inf).argmax(axis=-1)


def winner(env: VersusEnv, policies: list[Policy], seed: int) -> Policy:
    """The policy that wins a match or, if neither does, the one that attacked more."""
    observations, infos = env.reset(seed=seed)
    attack = np.zeros(2)
    while env.agents:
        actions = {
            agent: choose(policy, seen["afterstates"], seen["action_mask"])
            for (agent, seen), policy in zip(observations.items(), policies, strict=True)
        }
        observations, rewards, _, _, infos = env.step(actions)
        attack += list(rewards.values())
    outcome = infos["player_0"]["outcome"]
    return policies[attack.argmax() if outcome == 0 else int(outcome < 0)]


def share_of_wins(policy: Policy, matches: int) -> float:
    """How many matches the policy wins against the bot. An unfinished one is no win."""
    envs = gymnasium.make_vec(
        "tetris_core/Versus-v0", matches, opponent=BOT, max_episode_steps=500, **SETTINGS
    )
    observation, info = envs.reset(seed=10**6)
    has_won, has_ended = np.zeros(matches, bool), np.zeros(matches, bool)
    while not has_ended.all():
        actions = choose(policy, observation["afterstates"], info["action_mask"])
        observation, rewards, terminated, truncated, info = envs.step(actions)
        has_won |= (rewards > 0) & ~has_ended
        has_ended |= terminated | truncated
    return float(has_won.mean())


def train(generations: int, seed: int = 0) -> list[Policy]:
    """Returns the mean policy of each generation's best."""
    env = parallel_env(reward="attack", max_episode_steps=MOST_PIECES, **SETTINGS)
    rng, means = np.random.default_rng(seed), []
    mean, spread = np.zeros(10), np.full(10, 10.0)
    for _ in range(generations):
        left = list(rng.normal(mean, spread, (POPULATION, 10)).astype(np.float32))
        for _ in range(ROUNDS):
            pairs = [left[first : first + 2] for first in range(0, len(left), 2)]
            left = [winner(env, pair, int(rng.integers(2**63))) for pair in pairs]
        # The added noise keeps the search from settling too early.
        mean, spread = np.mean(left, axis=0), np.sqrt(np.var(left, axis=0) + 4)
        means.append(mean)
    return means


if __name__ == "__main__":
    policies = train(generations=20)
    for generation in [1, 10, 20]:
        share = share_of_wins(policies[generation - 1], matches=50)
        print(f"generation {generation}: wins {share:.0%} of its matches against the bot")
