"""What a release pickled must open in every later one. Never edit the fixtures."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import tetris_core as tetris

RELEASES = sorted((Path(__file__).parent / "fixtures").iterdir())
ENVIRONMENTS = [
    pytest.param(release, name, future, id=f"{release.name}-{name}")
    for release in RELEASES
    for name, future in json.loads((release / "futures.json").read_text())["environments"].items()
]


def load(release, name):
    return pickle.loads((release / f"{name}.pickle").read_bytes())


def assert_steps_as_it_did(envs, future):
    observations, _, _, _, info = envs.step(np.array(future["actions"]))
    assert observations["pieces"].tolist() == future["pieces"]
    assert np.flatnonzero(observations["board"]).tolist() == future["board"]
    assert info["score"].tolist() == future["score"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_games_replays_and_rules_open(release):
    then = json.loads((release / "futures.json").read_text())["game"]
    for game in [load(release, "game"), load(release, "replay").resume()]:
        assert {name: getattr(game, name) for name in then} == then
    assert load(release, "rules") == tetris.Rules("nes", level=5)


@pytest.mark.parametrize(("release", "name", "future"), ENVIRONMENTS)
def test_environments_play_on_and_keep_their_replays(release, name, future):
    envs = load(release, name)
    assert_steps_as_it_did(envs, future)
    assert envs.replay(0).resume().score == future["score"][0]


def test_states_open():
    release = Path(__file__).parent / "fixtures" / "replay-3"
    future = json.loads((release / "futures.json").read_text())["environments"]["placements"]
    envs = load(release, "placements")
    envs.reset(seed=99)
    envs.set_state(load(release, "states"))
    assert_steps_as_it_did(envs, future)
