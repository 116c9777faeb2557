"""The game of the research papers is the same in an environment as for the classic bot."""

import gymnasium
import numpy as np
import pytest

from tetris_core import Bot, Game, Placement

WEIGHTS = {
    "dellacherie": [-1, 1, -1, -1, -4, -1, 0, 0, 0],
    "dt10": [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27],
}


def lines_in_drops(policy: str, seed: int, height: int) -> int:
    env = gymnasium.make(
        "tetris_core/Drops-v0", rules="papers", height=height, afterstates="features"
    ).unwrapped
    (observation, info), terminated = env.reset(seed=seed), False
    while not terminated:
        values = observation["afterstates"] @ WEIGHTS[policy]
        best = np.where(info["action_mask"], values, -np.inf).argmax()
        observation, _, terminated, _, info = env.step(best)
    return int(info["lines"])


def lines_of_the_bot(policy: str, seed: int, height: int) -> int:
    game, bot = Game("papers", seed=seed, height=height), Bot(policy)
    while not game.is_over:
        game.place(bot.choose(game))
    return game.lines


@pytest.mark.parametrize("policy", WEIGHTS)
def test_published_weights_clear_as_many_lines_as_the_classic_bot(policy: str) -> None:
    ours = np.array([lines_in_drops(policy, seed, height=6) for seed in range(20)])
    bots = np.array([lines_of_the_bot(policy, seed, height=6) for seed in range(20)])
    # The games are the same, but for ties between sums that are rounded differently.
    assert (ours == bots).mean() >= 0.9
    assert abs(ours.mean() - bots.mean()) < bots.std() / np.sqrt(len(bots))


def test_only_straight_drops_are_legal() -> None:
    overhang, tuck = "XXX.......\n..........\n..........", Placement("O", 0, 0, 0)
    assert tuck in Game("plain", board=overhang, queue="O").legal_moves()
    drops = Game("papers", board=overhang, queue="O").legal_moves()
    assert sorted((drop.x, drop.y) for drop in drops) == [(x, 3 * (x < 3)) for x in range(9)]


@pytest.mark.parametrize("name", ["Drops-v0", "Placements-v0"])
def test_an_episode_ends_when_every_drop_would_stick_out(name: str) -> None:
    env = gymnasium.make(f"tetris_core/{name}", rules="papers", height=5)
    (observation, info), terminated = env.reset(seed=1), False
    while not terminated:
        observation, _, terminated, _, info = env.step(info["action_mask"].argmax())
        assert not observation["board"][:4].any() and not info["illegal_action"]
    game = env.unwrapped.replay().resume()
    assert len(game.legal_moves()) >= 9
    for drop in game.legal_moves():
        lost = game.copy()
        assert (lost.place(drop).lines, lost.status) == (0, "lock-out")
