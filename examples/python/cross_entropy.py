"""Trains a policy from scratch on a board of 10 by 10, with NumPy alone.

A policy is one weight for each of the nine classic features, and it plays the drop whose weighted
sum is greatest. The cross-entropy method tries many policies at once, keeps the best tenth, and
draws the next generation from around those. The curve is saved as an SVG file.

    python examples/python/cross_entropy.py
"""

from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tetris_core

POPULATION = 100
# Pieces are uniformly random, as in the research papers. A 7-bag would make the task much easier.
RULES = tetris_core.Rules.from_toml('base = "guideline"\nheight = 10\nrandomizer = "uniform"')


def play(policies: NDArray[np.float32], seed: int, most_pieces: int) -> NDArray[np.float64]:
    """Lets each policy play `most_pieces` pieces, over as many games as that takes.

    Returns each policy's mean lines per game, counting the unfinished last game.
    """
    env = gymnasium.make_vec(
        "tetris_core/Drops-v0", len(policies), rules=RULES, mode="endless", afterstates="features"
    )
    observation, info = env.reset(seed=seed)
    lines, games = np.zeros(len(policies)), np.ones(len(policies))
    for _ in range(most_pieces):
        values = (observation["afterstates"] @ policies[:, :, None])[:, :, 0]
        actions = np.where(info["action_mask"], values, -np.inf).argmax(axis=1)
        observation, rewards, terminated, _, info = env.step(actions)
        lines += rewards
        games += terminated
    return lines / games


def train(generations: int, most_pieces: int) -> tuple[NDArray[np.float32], list[float]]:
    """Returns the trained policy, and each generation's mean lines per game."""
    rng = np.random.default_rng(0)
    mean, spread, curve = np.zeros(9), np.full(9, 10.0), []
    for generation in range(generations):
        policies = rng.normal(mean, spread, (POPULATION, 9)).astype(np.float32)
        # Weak policies lose often, so a few pieces are enough to tell them apart.
        pieces = min(most_pieces, 100 * 2**generation)
        scores = play(policies, generation * POPULATION, pieces)
        best = policies[scores.argsort()[-POPULATION // 10 :]]
        # The added noise keeps the search from settling too early.
        mean, spread = best.mean(axis=0), np.sqrt(best.var(axis=0) + 2)
        curve.append(float(scores.mean()))
        print(f"generation {generation + 1}: {curve[-1]:.0f} lines a game", flush=True)
    return mean.astype(np.float32), curve


def plot(curve: list[float], path: Path) -> None:
    """Writes the learning curve as an SVG file, on a logarithmic scale."""
    xs = np.linspace(60, 460, len(curve))
    ys = 260 - 60 * np.log10(np.maximum(curve, 1))
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
    grid = "".join(
        f'<path d="M60 {y}H460" stroke="#ddd"/><text x="8" y="{y + 4}">{10**power:,}</text>'
        for power, y in enumerate(range(260, 0, -60))
    )
    path.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="300" font-size="13">'
        f'<rect width="480" height="300" fill="white"/>{grid}'
        f'<polyline points="{points}" fill="none" stroke="#4671e8" stroke-width="2"/>'
        f'<text x="130" y="288">Lines a game, over {len(curve)} generations</text></svg>\n'
    )


if __name__ == "__main__":
    policy, curve = train(generations=18, most_pieces=15_000)
    plot(curve, Path("learning-curve.svg"))
    print(dict(zip(tetris_core.FEATURES, policy.astype(float).round(1).tolist(), strict=True)))
    lines = play(np.tile(policy, (10, 1)), seed=10**6, most_pieces=200_000).mean()
    print(f"On new seeds it clears {lines:.0f} lines a game. The curve is in learning-curve.svg.")
