"""Where episodes start, rising garbage, and `get_state`, `set_state` and `reseed`."""

import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

from tetris_core import Bot, Game, Rules

WELL = "XXXXXXXXX.\n" * 4
EVERY_KIND = [
    ("Keys", {"rules": "nes", "garbage_every": 2}),
    ("Pad", {"ticks_per_step": 50}),
    ("Drops", {"rules": "pentomino"}),
    ("Drops", {"board": WELL, "queue": "IOTSZJLIOTSZJL", "then_random": True, "held": "S"}),
    ("Placements", {"mode": "cheese", "garbage_every": 3, "afterstates": "features"}),
    ("Placements", {"rules": "nes", "level": 19, "taps": 10, "reaction": 5}),
    ("Versus", {"opponent": Bot(nodes=200), "board": WELL, "queue": "I" * 9, "then_random": True}),
]

pytestmark = pytest.mark.filterwarnings("error")


def started(name="Drops", games=3, **options):
    envs = gymnasium.make_vec(f"tetris_core/{name}-v0", games, **options)
    envs.reset(seed=0)
    return envs


def play(envs, steps, seed=0):
    """Plays at random, and returns what each step gave."""
    rng, results = np.random.default_rng(seed), []
    for _ in range(steps):
        if envs.single_action_space.shape:
            actions = rng.random(envs.action_space.shape) < 0.2
        else:
            masks = envs.action_masks()
            actions = (rng.random(masks.shape) * masks).argmax(axis=1)
        results.append(envs.step(actions))
    return results


def letters(codes):
    return "".join("-IJLOSTZ"[code] for code in codes)


def test_an_episode_starts_as_a_game_with_the_same_keywords_does():
    start = {"board": WELL, "queue": "IT", "held": "O", "then_random": True}
    env, game = gymnasium.make("tetris_core/Placements-v0", **start), Game(seed=4, **start)
    observation, _ = env.reset(seed=4)
    assert letters(observation["pieces"]) == f"IO{game.previews}"
    assert np.array_equal(observation["board"], game.board(hidden_rows=4) > 0)
    assert env.step(19)[1] == 4
    assert not env.unwrapped.replay().resume().board().any()


def test_an_episode_ends_with_its_queue_and_the_next_starts_alike():
    envs = started(games=1, board=WELL, queue="OO")
    first, results = envs.observe(), play(envs, 3)
    assert [result[2][0] for result in results] == [False, True, False]
    assert data_equivalence(results[2][0], first[0])


def test_each_game_can_have_its_own_start_and_an_option_lasts_one_episode():
    envs = started(board=[WELL, None, np.ones((1, 10)) - np.eye(1, 10)], queue=["I", "T", "O"])

    def seen():
        observation = envs.observe()[0]
        return observation["board"].sum(axis=(1, 2)).tolist(), letters(observation["pieces"][:, 0])

    assert seen() == ([36, 0, 9], "ITO")
    envs.reset(options={"board": "X.........", "reset_mask": np.array([False, True, True])})
    assert seen() == ([36, 1, 1], "ITO")
    envs.reset(options={"board": envs.observe()[0]["board"][::-1], "queue": "S"})
    assert seen() == ([1, 1, 36], "SSS")
    play(envs, 2)
    assert seen() == ([36, 0, 9], "ITO")


@pytest.mark.parametrize(("name", "action"), [("Keys", 4), ("Drops", 3)])
def test_a_row_of_garbage_rises_with_every_third_piece(name, action):
    env = gymnasium.make(f"tetris_core/{name}-v0", garbage_every=3, height=40)
    env.reset(seed=0)
    for pieces in range(1, 11):
        observation, *_ = env.step(action)
        assert (observation["board"] == 1).sum() == 4 * pieces + 9 * (pieces // 3)
        assert observation["garbage"][0] == (pieces % 3 == 2)
        assert observation in env.observation_space


@pytest.mark.parametrize(("name", "options"), EVERY_KIND)
def test_states_and_pickles_play_on_alike_and_keep_their_replays(name, options):
    envs, other = started(name, **options), started(name, **options)
    play(envs, 3)
    envs.reseed(9)
    play(envs, 2)
    states, seen, copy = envs.get_state(), envs.observe(), pickle.loads(pickle.dumps(envs))
    expected = play(envs, 40)
    replays = [envs.replay(game).to_bytes() for game in range(3)]
    envs.set_state(states)
    other.set_state(pickle.loads(pickle.dumps(states)))
    for each in envs, other, copy:
        assert data_equivalence(each.observe(), seen, exact=True)
        assert data_equivalence(play(each, 40), expected, exact=True)
        assert [each.replay(game).to_bytes() for game in range(3)] == replays


@pytest.mark.parametrize(("name", "options"), EVERY_KIND)
def test_a_replay_ends_on_the_board_of_its_episode_even_after_reseeding(name, options):
    envs = started(name, **options)
    for turn in range(20):
        envs.reseed([turn, None, turn if turn % 5 == 0 else None])
        observation, *_, info = play(envs, 3, turn)[-1]
        for index in range(3):
            game = envs.replay(index).resume()
            shown = observation["board"][index]
            assert np.array_equal(shown == 1, (game.board(hidden_rows=4) > 0) & (shown != 2))
            assert (game.pieces, game.score) == (info["pieces"][index], info["score"][index])


def test_one_state_fans_out_and_a_reseed_changes_only_what_is_unseen():
    env, envs = gymnasium.make("tetris_core/Drops-v0").unwrapped, started(games=50)
    pieces = env.reset(seed=7)[0]["pieces"]
    envs.set_state(env.get_state())
    envs.reseed([None] * 10 + list(range(40)))
    assert (envs.observe()[0]["pieces"] == pieces).all()
    for _ in range(3):
        truth = env.step(0)[0]["pieces"]
        guesses = envs.step([0] * 50)[0]["pieces"]
    assert (guesses[:10] == truth).all()
    # Six pieces of the first bag were seen, so its last is known. The second bag is not.
    assert (guesses[:, :5] == truth[:5]).all()
    assert len(set(guesses[10:, 5])) == 7


def test_a_single_game_goes_back_to_before_its_end():
    env = gymnasium.make("tetris_core/Drops-v0", queue="O").unwrapped
    first, before = env.reset(seed=0), env.get_state()
    assert env.step(0)[2]
    after = env.get_state()
    env.set_state(before)
    assert data_equivalence(env.observe(), first) and env.step(0)[2]
    env.set_state(after)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda envs: envs.reset(options={"board": "XX?......."}), "board: "),
        (lambda envs: envs.reset(options={"board": np.ones((2, 9))}), r"\[rows, 10\]"),
        (lambda envs: envs.reset(options={"board": [WELL, WELL]}), "2 items, but must have 3"),
        (lambda envs: envs.reset(options={"board": [None, None, WELL * 6]}), "no room for I"),
        (lambda envs: envs.reset(options={"board": WELL * 15}), "there are 60 rows"),
        (lambda envs: envs.reset(options={"queue": ["T", "T", "Q"]}), "game 2: `Q` is not"),
        (lambda envs: envs.reset(options={"page": 2}), "page needs a board"),
        (lambda envs: envs.set_state(started(rules="nes").get_state(0)), "other rules"),
        (lambda envs: envs.set_state(started(width=12).get_state(0)), "other rules"),
        (lambda envs: envs.set_state(started("Keys").get_state(0)), "other actions"),
        (lambda envs: envs.set_state(started(reward="score").get_state(0)), "another reward"),
        (lambda envs: envs.set_state(started(garbage_every=5).get_state(0)), "garbage_every"),
        (lambda envs: envs.set_state([*started().get_state()[:2], Game()]), "type is Game"),
        (lambda envs: envs.set_state(started().get_state()[:2]), "state has 2 items"),
        (lambda envs: envs.set_state(None), "must come from get_state"),
        (lambda envs: envs.reseed([1, 2, -3]), "seed is -3"),
        (lambda _: started(garbage_every=0), "garbage_every is 0"),
        (lambda _: started(rules="nes", held="T"), "disable hold"),
        (lambda _: started(rules="nes", board=WELL * 5), "no room"),
    ],
)
def test_a_mistake_is_named_and_moves_no_game(call, words):
    envs, untouched = started(), started()
    play(envs, 2)
    play(untouched, 2)
    with pytest.raises(ValueError, match=words):
        call(envs)
    assert data_equivalence(play(envs, 10), play(untouched, 10))


def test_the_rollout_example_beats_its_base_policy():
    play = runpy.run_path(Path(__file__).parents[3] / "examples/python/rollouts.py")["play"]
    # Games on a lower board are short.
    lower = Rules(play.__globals__["RULES"], height=4)
    play.__globals__.update(RULES=lower, GUESSES=8, DEPTH=2)
    assert play(12, searches=True).sum() > play(12, searches=False).sum()
