"""Trains a neural network with sb3-contrib's MaskablePPO, which never picks an illegal drop.

pip install sb3-contrib
python examples/python/maskable_ppo.py
"""

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env

import tetris_core  # noqa: F401 (it registers the environments)


def small_game() -> gymnasium.Env:
    """A board of 6 by 8, small enough that a minute of training makes a visible difference."""
    return gymnasium.make("tetris_core/Drops-v0", width=6, height=8, reward="survival")


if __name__ == "__main__":
    model = MaskablePPO("MultiInputPolicy", make_vec_env(small_game, 16), n_steps=128, seed=0)
    for steps in [0, 50_000]:
        model.learn(steps)
        pieces, _ = evaluate_policy(model, make_vec_env(small_game, seed=1000), 200)
        print(f"After {steps:,} steps it lasts {pieces:.1f} pieces a game")
