import copy
import multiprocessing
import pickle
import runpy
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from tetris_core import PRESETS, Game, Rules

IDS = [f"tetris_core/{name}-v0" for name in ["Keys", "Drops", "Placements"]]
KEYS, DROPS, PLACEMENTS = IDS

pytestmark = pytest.mark.filterwarnings("error")


def legal_at_random(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("env_id", IDS)
def test_gymnasium_s_checker_passes(env_id, rules):
    check_env(gymnasium.make(env_id, rules=rules, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("afterstates", ["features", "boards"])
def test_afterstates_are_those_of_the_game(afterstates):
    env = gymnasium.make(PLACEMENTS, afterstates=afterstates, width=6, height=12).unwrapped
    check_env(env)
    observation, _ = env.reset(seed=1)
    game = env.replay().resume()
    assert set(env.placements()) - {None} == set(game.legal_moves())
    for placement, afterstate in zip(env.placements(), observation["afterstates"], strict=True):
        if placement is None:
            assert not afterstate.any()
        elif afterstates == "features":
            assert np.array_equal(afterstate, game.features(placement))
        else:
            after = game.copy()
            after.place(placement)
            assert np.array_equal(afterstate, after.board(hidden_rows=4) > 0)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("env_id", IDS)
def test_the_native_vector_plays_as_gymnasium_s_own_loop_of_single_games(env_id, mode):
    options = {"height": 8, "max_episode_steps": 9, "reward": "score"}
    native = gymnasium.make_vec(env_id, 5, autoreset_mode=mode, threads=2, **options)
    looped = gymnasium.make_vec(env_id, 5, "sync", {"autoreset_mode": mode}, **options)
    assert native.observation_space == looped.observation_space
    assert data_equivalence(native.reset(seed=0), looped.reset(seed=0), exact=True)
    rng, endings = np.random.default_rng(0), 0
    for step in range(100):
        # Every seventh step ignores the masks.
        actions = legal_at_random(native.action_masks() | (step % 7 == 6), rng)
        *ours, our_info = native.step(actions)
        *theirs, their_info = looped.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        assert ours[0] in native.observation_space
        assert_same_info(our_info, their_info)
        ended = ours[2] | ours[3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            ours, theirs = (env.reset(options={"reset_mask": ended}) for env in [native, looped])
            assert data_equivalence(ours[0], theirs[0], exact=True)
            assert_same_info(ours[1], theirs[1])
    assert endings > 20


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in [name for name in ours if not name.startswith("_")]:
        games = theirs[f"_{name}"]
        assert np.array_equal(ours[f"_{name}"], games)
        if name == "final_info":
            assert_same_info(ours[name], theirs[name])
        else:
            assert data_equivalence(list(ours[name][games]), list(theirs[name][games]))


def test_a_seed_deals_the_pieces_of_a_game():
    observation, _ = gymnasium.make_vec(DROPS, 3).reset(seed=0)
    for seed, codes in enumerate(observation["pieces"]):
        game = Game(seed=seed)
        assert "".join("-IJLOSTZ"[code] for code in codes) == f"{game.piece.kind}-{game.previews}"


@pytest.mark.parametrize(
    ("reward", "figure"),
    [("lines", "lines"), ("score", "score"), ("attack", "attack"), ("survival", "pieces")],
)
def test_rewards_add_up_to_the_figure_of_the_replay(reward, figure):
    env = gymnasium.make(DROPS, reward=reward, afterstates="features", width=5)
    (observation, info), total = env.reset(seed=2), 0
    for _ in range(60):
        costs = observation["afterstates"] @ [1, -1, 1, 1, 4, 1, 0, 0, 0]
        action = np.where(info["action_mask"], costs, np.inf).argmin()
        observation, gained, _, _, info = env.step(action)
        total += gained
    env.reset()
    assert total == getattr(env.unwrapped.replay(previous=True).resume(), figure) > 0


def test_the_score_reward_goes_on_past_the_nes_cap() -> None:
    env = gymnasium.make(DROPS, rules="nes", level=255, reward="score", afterstates="features")
    (observation, info), total = env.reset(seed=0), 0
    for _ in range(400):
        costs = observation["afterstates"] @ [1, -1, 1, 1, 4, 1, 0, 0, 0]
        lines = info["lines"]
        observation, gained, _, _, info = env.step(
            np.where(info["action_mask"], costs, np.inf).argmin()
        )
        assert (gained > 0) == (info["lines"] > lines)
        total += gained
    assert total == info["score"] == env.unwrapped.replay().resume().score > 999_999


def test_an_episode_past_a_week_has_no_replay() -> None:
    rules = Rules("nes", mode="practice")
    env = gymnasium.make(KEYS, rules=rules, ticks_per_step=1_000_000).unwrapped
    env.reset(seed=0)
    for _ in range(37):
        env.step(0)
    with pytest.raises(ValueError, match="a week of game time"):
        env.replay()


@pytest.mark.parametrize(
    ("env_id", "options", "expected"),
    [(KEYS, {}, 10), (KEYS, {"rules": "tgm", "ticks_per_step": 1}, 60), (DROPS, {}, 2.5)],
)
def test_frames_are_shown_at_the_pace_of_the_game(
    env_id: str, options: dict[str, object], expected: float
) -> None:
    for env in [gymnasium.make(env_id, **options), gymnasium.make_vec(env_id, 2, **options)]:
        assert env.metadata["render_fps"] == expected


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_steps_as_its_parent_does() -> None:
    env, context = started(KEYS, threads=2), multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(env.step([4, 4])), daemon=True)
    child.start()
    assert data_equivalence(results.get(timeout=60), env.step([4, 4]))
    child.join()


def test_an_illegal_action_ends_the_episode_and_changes_nothing():
    env = gymnasium.make(DROPS, render_mode="ansi")
    _, info = env.reset(seed=0)
    before = env.render()
    _, reward, terminated, _, info = env.step(info["action_mask"].argmin())
    assert (reward, terminated, info["illegal_action"], env.render()) == (0, True, True, before)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_copies_and_pickles_play_on_alike():
    env, rng = gymnasium.make_vec(PLACEMENTS, 4, rules="nes"), np.random.default_rng(0)
    env.reset()
    env.step(legal_at_random(env.action_masks(), rng))
    others = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(40):
        actions = legal_at_random(env.action_masks(), rng)
        result = env.step(actions)
        assert all(data_equivalence(other.step(actions), result) for other in others)


@pytest.mark.parametrize("env_id", IDS)
def test_a_packed_board_unpacks_to_the_usual_one(env_id):
    options = {"height": 13} | ({} if env_id == KEYS else {"afterstates": "boards"})
    usual = gymnasium.make_vec(env_id, 3, **options)
    packed = gymnasium.make_vec(env_id, 3, board_format="packed", **options)
    usual.reset(seed=0)
    packed.reset(seed=0)
    rng = np.random.default_rng(0)
    for _ in range(40):
        actions = legal_at_random(usual.action_masks(), rng)
        expected, found = usual.step(actions)[0], packed.step(actions)[0]
        assert found in packed.observation_space
        for name in found.keys() & {"board", "afterstates"}:
            bits = np.unpackbits(found[name], axis=-1, count=17, bitorder="little")
            values = np.arange(1, 1 + bits.shape[-3])[:, None, None]
            cells = np.flip((bits * values).max(axis=-3).swapaxes(-1, -2), axis=-2)
            assert np.array_equal(cells, expected[name])


@pytest.mark.parametrize("copies", [True, False])
def test_arrays_are_reused_only_on_request(copies):
    env = gymnasium.make_vec(KEYS, 2, copy=copies)
    first, second = env.reset(seed=0)[0], env.step([4, 4])[0]
    assert np.shares_memory(first["board"], second["board"]) != copies


def test_another_thread_runs_during_a_step():
    env = gymnasium.make_vec(PLACEMENTS, 2000, afterstates="features")
    env.reset(seed=0)
    has_seen_a_step = threading.Event()

    def step_until_seen():
        for _ in range(200):
            if not has_seen_a_step.is_set():
                env.step(env.action_masks().argmax(axis=1))

    stepper = threading.Thread(target=step_until_seen)
    stepper.start()
    while stepper.is_alive() and not has_seen_a_step.is_set():
        try:
            env.replay(0)
        except RuntimeError:  # The games are in use, so this thread ran during the native call.
            has_seen_a_step.set()
    stepper.join()
    assert has_seen_a_step.is_set()


def test_too_few_spare_actions_give_a_warning():
    env, rng = gymnasium.make_vec(PLACEMENTS, 50, spare_actions=0), np.random.default_rng(0)
    env.reset(seed=0)
    with pytest.warns(RuntimeWarning, match="spare_actions"):
        env.step(legal_at_random(env.action_masks(), rng))


def test_the_training_example_learns():
    example = runpy.run_path(Path(__file__).parents[3] / "examples/python/cross_entropy.py")
    _, curve = example["train"](generations=6, most_pieces=100)
    assert curve[0] < 5 and curve[-1] > 20


def started(env_id=DROPS, **options):
    env = gymnasium.make_vec(env_id, 2, **options)
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: started().step([0]), ValueError, r"shape \(1,\), but must have \(2,\)"),
        (lambda: started().step([0.0, 1.0]), TypeError, "whole number"),
        (lambda: started().step([0, 40]), ValueError, "game 1 is 40, but must be 0 to 39"),
        (lambda: started().reset(seed=[1]), ValueError, "seed has 1 items"),
        (lambda: started().reset(seed=[1, -1]), ValueError, "seed is -1"),
        (lambda: started().reset(options={"reset_mask": [1, 0]}), ValueError, "booleans"),
        (lambda: started().reset(options={"level": 3}), ValueError, "level"),
        (lambda: started().replay(2), IndexError, "no game 2"),
        (lambda: started().replay(0, previous=True), ValueError, "no previous episode"),
        (lambda: started(rules="tetris"), ValueError, "guideline"),
        (lambda: started(reward="fun"), ValueError, "lines, score, attack, survival"),
        (lambda: started(afterstates=True), TypeError, "str"),
        (lambda: started(hieght=10), TypeError, "hieght"),
        (lambda: started(threads=0), ValueError, "threads is 0"),
        (lambda: started(render_mode="human"), ValueError, "rgb_array"),
        (lambda: started(KEYS, afterstates="boards"), ValueError, "only for drops"),
        (lambda: gymnasium.make_vec(DROPS, 0), ValueError, "num_envs is 0"),
        (lambda: gymnasium.make_vec(DROPS, 2).step([0, 0]), ResetNeeded, "reset"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_arrays_number_the_pieces_of_any_set_in_the_order_of_its_kinds():
    rules = Rules.from_toml(
        "rotation.shapes = 'none'\npieces.V.shape = '#./##'\npieces.2.shape = '#'"
    )
    assert rules.kinds == "V2"
    env = gymnasium.make("tetris_core/Placements-v0", rules=rules, render_mode="rgb_array")
    observation, _ = env.reset(seed=1)
    assert set(observation["pieces"]) == {0, 1, 2}
    assert observation in env.observation_space
    assert env.render().shape == (24 * 16, 10 * 16, 3)

    game = Game(rules, board="2VX.......", queue="v2", held="2")
    assert list(game.board()[-1][:4]) == [2, 1, 3, 0]
    assert "2VX......." in str(Game(rules, board=game.board()))
    with pytest.raises(ValueError, match="only for the seven tetrominoes"):
        game.to_fumen()
