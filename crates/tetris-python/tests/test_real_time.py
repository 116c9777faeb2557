"""`Pad-v0`, and placements under a limit on taps."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tetris_core import BUTTONS, PRESETS, Game

PAD, PLACEMENTS = "tetris_core/Pad-v0", "tetris_core/Placements-v0"

pytestmark = pytest.mark.filterwarnings("error")


def holding(*buttons):
    return [button in buttons for button in BUTTONS]


@pytest.mark.parametrize(("env_id", "options"), [(PAD, {}), (PLACEMENTS, {"taps": 5})])
def test_gymnasium_s_checker_passes(env_id, options):
    check_env(gymnasium.make(env_id, rules="nes", render_mode="ansi", **options).unwrapped)


def test_a_held_direction_repeats_as_on_the_nes():
    env, columns = gymnasium.make(PAD, rules="nes", queue="OO"), []
    env.reset(seed=0)
    for _ in range(30):
        board = env.step(holding("left"))[0]["board"]
        columns.append(np.flatnonzero((board == 2).any(axis=0))[0])
    assert [columns.index(column) for column in [3, 2, 1, 0]] == [0, 16, 22, 28]


def test_a_button_acts_once_while_held_and_the_drop_comes_last():
    env, game = gymnasium.make(PAD), Game(seed=0)
    env.reset(seed=0)
    for _ in range(3):
        observation, *_, info = env.step(np.float32(holding("hard", "cw", "left")))
    game.run("cw left hard")
    assert info["pieces"] == 1
    assert np.array_equal(observation["board"] == 1, game.board(hidden_rows=4) > 0)
    env.step(holding())
    assert env.step(holding("hard"))[-1]["pieces"] == 2


def columns_within_reach(**options):
    start = {"rules": "nes", "level": 29, "board": "XXXXXXXXX.\n" * 9, "queue": "OO"}
    env = gymnasium.make(PLACEMENTS, **start, **options).unwrapped
    env.reset(seed=0)
    # The NES holds its first piece still for a while.
    env.step(4)
    return {placement.x for placement in env.placements() if placement}


def test_slower_taps_and_a_reaction_reach_fewer_columns():
    every, fast, slow = (columns_within_reach(taps=taps) for taps in [None, 30, 8])
    assert every == set(range(9)) and every >= fast > slow
    assert fast > columns_within_reach(taps=30, reaction=7)
    assert columns_within_reach(taps=30, reaction=600) == {4}


@pytest.mark.parametrize("reaction", [0, 12])
@pytest.mark.parametrize("rules", PRESETS)
def test_the_presses_lock_each_piece_where_its_action_says(rules, reaction):
    level = {"guideline": 15, "nes": 19, "tgm": 500}.get(rules)
    env = gymnasium.make(PLACEMENTS, rules=rules, level=level, taps=5, reaction=reaction).unwrapped
    env.reset(seed=0)
    rng, chosen, terminated = np.random.default_rng(0), [], False
    while not terminated and len(chosen) < 8:
        action = rng.choice(np.flatnonzero(env.action_masks()))
        chosen.append(env.placements()[action])
        terminated = env.step(action)[2]
    played = Game(env.replay().rules, queue="".join(placement.kind for placement in chosen))
    for placement in chosen:
        played.place(placement)
    assert len(env.replay().outcomes()) == len(chosen)
    assert np.array_equal(env.replay().resume().board(4), played.board(4))


@pytest.mark.parametrize(
    ("env_id", "options", "action", "words"),
    [
        (PAD, {}, 3, r"must have \(8,\)"),
        (PAD, {}, [2] * 8, "must be 0 or 1"),
        (PAD, {"taps": 10}, None, "taps is only for placements"),
        (PLACEMENTS, {"rules": "nes", "taps": 31}, None, "taps is 31, but .* 1 to 30"),
        (PLACEMENTS, {"reaction": 3}, None, "reaction needs taps"),
        (PLACEMENTS, {"taps": 10, "reaction": -1}, None, "reaction is -1"),
    ],
)
def test_a_mistake_is_named(env_id, options, action, words):
    with pytest.raises(ValueError, match=words):
        env = gymnasium.make(env_id, **options).unwrapped
        env.reset(seed=0)
        env.step(action)
