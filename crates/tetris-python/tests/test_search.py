"""What a search needs of a `Game`: reseeding, equality, keys and garbage."""

import pickle
from collections import Counter

import pytest

from tetris_core import PRESETS, Bot, Game, Placement

TETRIS_READY = "XXXXXXXXX.\n" * 5


def dealt(game: Game, count: int) -> str:
    """The next pieces, from the one in play."""
    game, bot, kinds = game.copy(), Bot("classic"), ""
    while len(kinds) < count and game.piece:
        kinds += game.piece.kind
        game.place(bot.choose(game))
    return kinds


def reseeded(game: Game, seed: int) -> Game:
    game = game.copy()
    game.reseed(seed)
    return game


@pytest.mark.parametrize("rules", PRESETS)
def test_reseeding_changes_only_what_cannot_be_seen(rules: str) -> None:
    game = Game(rules, seed=3)
    guesses = [reseeded(game, seed) for seed in (3, 4, 5)]
    seen = game.piece.kind + game.previews
    futures = [dealt(each, 14) for each in [game, *guesses]]
    assert len(set(futures)) == 4 and all(future.startswith(seen) for future in futures)
    assert all(str(each) == str(game) and each.key() == game.key() for each in guesses)
    assert reseeded(guesses[0], 4) == guesses[1] != game


def test_the_rest_of_a_bag_comes_in_any_order() -> None:
    game = Game(seed=1)
    for _ in range(3):
        game.place(Bot("classic").choose(game))
    # Nine pieces have been seen, so the second bag has five left.
    rest = sorted(dealt(game, 11)[6:])
    guesses = [dealt(reseeded(game, seed), 11)[6:] for seed in range(200)]
    assert all(sorted(guess) == rest for guess in guesses)
    firsts = Counter(guess[0] for guess in guesses)
    assert sorted(firsts) == rest and all(20 <= count <= 60 for count in firsts.values())


@pytest.mark.parametrize("rules", ["plain", "nes", "tgm"])
def test_nothing_of_the_old_seed_is_left(rules: str) -> None:
    first = Game(rules, seed=0)
    others = (Game(rules, seed=seed) for seed in range(1, 1000))
    twin = next(other for other in others if str(other) == str(first))
    assert twin != first and reseeded(twin, 9) == reseeded(first, 9)


def test_reseeding_hides_the_cheese_to_come() -> None:
    game, bot, boards = Game(seed=1, mode="cheese", queue="IJLOSTZ" * 9), Bot(nodes=200), set()
    for seed in range(5):
        guess = reseeded(game, seed)
        while guess.lines < 3:
            guess.place(bot.choose(guess))
        boards.add(guess.board()[-1].tobytes())
    assert len(boards) > 1


def test_a_queue_stays_and_what_follows_it_changes() -> None:
    game = Game("plain", seed=1, queue="IOIO", then_random=True)
    before, after = dealt(game, 12), dealt(reseeded(game, 2), 12)
    assert before != after and after.startswith("IOIO")


def test_replays_and_pickles_keep_a_new_seed_and_garbage() -> None:
    game, bot = Game(seed=1), Bot("classic")
    for seed in [2**64 - 1, *range(14)]:
        game.reseed(seed)
        game.receive(seed % 2, 3)
        game.place(bot.choose(game))
    assert game.replay().resume() == game == pickle.loads(pickle.dumps(game))


def test_games_are_equal_by_state_and_not_hashable() -> None:
    game, other = Game(seed=1), Game(seed=1)
    assert game == other and game != Game("srs-plus", seed=1) and game != "game"
    other.wait(1)
    assert game != other
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


def test_two_orders_of_the_same_moves_have_one_key() -> None:
    def after(*moves: Placement, wait: int = 0, mode: str = "endless") -> Game:
        game = Game(queue="OOOIJLSTZ", mode=mode)
        game.wait(wait)
        for move in moves:
            game.place(move)
        return game

    left, middle, right = (Placement("O", 0, x, 0) for x in (0, 4, 8))
    one, other = after(left, right), after(right, left, wait=100)
    assert one != other and one.key() == other.key() != after(left, middle).key()
    assert after(left, mode="ultra").key() != after(left, mode="ultra", wait=100).key()
    keys = {one.key()}
    for script in ["left", "cw", "hold", "+right", "garbage:1:0", "garbage:1:1", "garbage:2:0"]:
        changed = one.copy()
        changed.run(script)
        keys.add(changed.key())
    assert len(keys) == 8


def test_attack_cancels_what_was_received_and_the_rest_is_sent() -> None:
    game = Game(board=TETRIS_READY, queue="IOO")
    game.receive(3, 2)
    assert game.garbage_queued == 3
    outcome = game.place(Placement("I", 1, 9, 0))
    assert (outcome.attack, outcome.sent, game.garbage_queued) == (4, 1, 0)
    game.receive(rows=2, hole=7)
    game.place(Placement("O", 0, 0, 1))
    assert game.board()[-2:].tolist() == [[8] * 7 + [0, 8, 8]] * 2


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("reseed", [-1], "seed is -1"),
        ("reseed", [2**64], "seed is"),
        ("receive", [-1, 0], "rows is -1"),
        ("receive", [1, 10], "hole is 10, but must be 0 to 9"),
    ],
)
def test_a_wrong_number_changes_nothing(method: str, arguments: list[int], cause: str) -> None:
    game = Game(seed=1)
    with pytest.raises(ValueError, match=cause):
        getattr(game, method)(*arguments)
    assert game == Game(seed=1)
