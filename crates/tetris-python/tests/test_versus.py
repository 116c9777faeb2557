"""Matches against a bot, and between two learners."""

import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from tetris_core import PRESETS, Bot
from tetris_core.versus import parallel_env

VERSUS, AGENTS = "tetris_core/Versus-v0", ["player_0", "player_1"]

pytestmark = pytest.mark.filterwarnings("error")


def both(first, second):
    return dict(zip(AGENTS, [first, second], strict=True))


def started(**options):
    env = parallel_env(**options)
    env.reset(seed=0)
    return env


def choice_of(bot, env, agent):
    return env.placements(agent).index(bot.choose(env.replay(agent).resume()))


@pytest.mark.parametrize("rules", PRESETS)
def test_gymnasium_s_checker_passes(rules):
    check_env(gymnasium.make(VERSUS, rules=rules, opponent=Bot(nodes=100)).unwrapped)


@pytest.mark.parametrize("options", [{}, {"rules": "nes"}, {"max_episode_steps": 5}])
def test_pettingzoo_s_own_tests_pass(options):
    with pytest.warns(UserWarning, match="reset has no option 'options'"):
        parallel_api_test(parallel_env(**options), num_cycles=1000)
    parallel_seed_test(lambda: parallel_env(**options))


def test_a_tetris_is_queued_for_the_other_player_and_then_rises():
    env = started(board="XXXXXXXXX.\n" * 5, queue="IOO", render_mode="rgb_array")
    seen = env.step(both(19, 0))[0]
    assert seen["player_1"]["garbage"].tolist() == [4, 4]
    assert seen["player_0"]["opponent_garbage"].tolist() == [4, 4]
    assert not seen["player_0"]["garbage"].any()
    seen = env.step(both(0, 0))[0]
    assert seen["player_1"]["board"].sum() == 45 + 8 + 36
    assert np.array_equal(seen["player_0"]["opponent_board"], seen["player_1"]["board"])
    assert all(seen[agent] in env.observation_space(agent) for agent in AGENTS)
    assert env.render().shape == (24 * 16, 2 * 10 * 16, 3)


def test_a_bot_as_the_opponent_plays_as_it_does_as_an_agent():
    ours, theirs = Bot("dellacherie"), Bot(nodes=300)
    pair, single = started(height=10), gymnasium.make(VERSUS, height=10, opponent=theirs)
    single.reset(seed=0)
    queued = 0
    while pair.agents:
        actions = both(choice_of(ours, pair, "player_0"), choice_of(theirs, pair, "player_1"))
        seen, rewards, terminated, _, _ = pair.step(actions)
        observation, reward, has_ended, _, info = single.step(actions["player_0"])
        assert data_equivalence(
            observation | {"action_mask": info["action_mask"]}, seen["player_0"]
        )
        assert (rewards, terminated) == (both(reward, -reward), both(has_ended, has_ended))
        queued += observation["garbage"][0]
    assert queued > 0 and reward == info["outcome"] != 0


def test_threads_change_no_match_and_random_play_loses():
    one, two = (gymnasium.make_vec(VERSUS, 9, opponent="dt10", threads=n) for n in [1, 2])
    assert data_equivalence(one.reset(seed=0), two.reset(seed=0))
    rng, total = np.random.default_rng(0), np.zeros(9)
    for _ in range(60):
        masks = one.action_masks()
        actions = (rng.random(masks.shape) * masks).argmax(axis=1)
        result = one.step(actions)
        assert data_equivalence(result, two.step(actions))
        assert np.array_equal(result[1], -1.0 * result[2])
        total += result[1]
    assert (total < 0).all()


@pytest.mark.parametrize(("actions", "rewards"), [((0, 9), (1, -1)), ((9, 9), (0, 0))])
def test_an_illegal_action_loses(actions, rewards):
    env = started()
    _, given, terminated, _, infos = env.step(both(*actions))
    assert (given, terminated, env.agents) == (both(*rewards), both(True, True), [])
    assert [infos[agent]["illegal_action"] for agent in AGENTS] == [it == 9 for it in actions]
    with pytest.raises(ResetNeeded):
        env.step(both(0, 0))


def test_a_player_whose_piece_cannot_move_loses():
    env = started(rules="nes", queue="O" * 30)
    for turn in range(10):
        rewards = env.step(both(4, 2 * (turn % 2)))[1]
    assert (rewards, env.agents) == (both(-1, 1), [])


def test_a_match_goes_back_to_a_state_and_can_be_pickled():
    env = started()
    env.step(both(0, 3))
    env.reseed(5)
    state, copy = env.get_state(), pickle.loads(pickle.dumps(env))
    expected = [env.step(both(0, 3)) for _ in range(5)]
    later = env.get_state()
    env.step(both(9, 9))
    env.set_state(pickle.loads(pickle.dumps(state)))
    for each in env, copy:
        assert data_equivalence([each.step(both(0, 3)) for _ in range(5)], expected)
    with pytest.raises(ValueError, match="one moment of one match"):
        env.set_state((state[0], later[1]))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gymnasium.make(VERSUS, opponent="cold"), "opponent's name is `cold`.* modern"),
        (lambda: gymnasium.make(VERSUS, opponent=3), "must be a Bot"),
        (lambda: gymnasium.make(VERSUS, garbage_every=3), "garbage_every is only for"),
        (lambda: gymnasium.make("tetris_core/Drops-v0", opponent="dt10"), "only for versus"),
        (lambda: gymnasium.make("tetris_core/Drops-v0", reward="win"), "only for versus"),
        (lambda: parallel_env(opponent="modern"), "play each other"),
        (lambda: started().reset(options={"queue": ["I", "T"]}), "start alike"),
        (lambda: started().step({"player_0": 0}), "player_1"),
        (lambda: started().replay("player_2"), "must be one of"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_self_play_example_beats_an_untrained_policy():
    example = runpy.run_path(Path(__file__).parents[3] / "examples/python/self_play.py")
    example["SETTINGS"]["height"] = 8
    untrained, (trained,) = np.zeros(10), example["train"](generations=1)
    assert example["share_of_wins"](untrained, 8) < example["share_of_wins"](trained, 8)
