import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pytest

from tetris_core import PRESETS, Bot, Game, PerfectClear, Placement, Replay, Rules, decode_fumen

OPENER = "XXXX....XX\nXXXX...XXX\nXXXX..XXXX\nXXXX...XXX"
T_SLOT = "XX........\nX...XXXXXX\nXX.XXXXXXX"
REPLAYS = Path(__file__).parents[2] / "tetris-formats" / "tests" / "corpus"


def played(rules="guideline", pieces=20, **options):
    game, bot = Game(rules, seed=0, **options), Bot(nodes=500)
    for _ in range(pieces):
        game.place(bot.choose(game))
    return game


def test_buttons_and_time_move_the_piece():
    game = Game(queue="OI")
    assert game.piece == Placement("O", 0, 4, 19)
    game.press("left")
    game.wait(1000)
    game.release("left")
    assert game.piece == Placement("O", 0, 0, 18)
    [outcome] = game.tap("hard")
    assert outcome.placement == Placement("O", 0, 0, 0)
    assert game.board()[-2:, :3].tolist() == [[4, 4, 0], [4, 4, 0]]
    assert [outcome.placement.kind for outcome in game.run("cw hard")] == ["I"]
    assert (game.is_over, game.status, game.legal_moves()) == (True, "out-of-pieces", [])


def test_a_t_spin_is_a_legal_move_and_scores_as_one():
    game = Game(board=T_SLOT, queue="T")
    spin = Placement("T", 2, 1, 0, "full")
    assert spin in game.legal_moves()
    assert game.features(spin)[1] == 8
    outcome = game.place(spin)
    assert (outcome.lines, outcome.points, outcome.attack) == (2, 1200, 4)


def test_a_place_that_no_path_leads_to_is_refused():
    game = Game(board="XXXXXXXXX.\n..XXXXXXX.\n..XXXXXXX.", queue="O")
    with pytest.raises(ValueError, match="not one of legal_moves"):
        game.place(Placement("O", 0, 0, 0))
    assert game.pieces == 0


@pytest.mark.parametrize("rules", PRESETS)
def test_copies_pickles_and_replays_have_the_same_future(rules, tmp_path):
    game = played(rules)
    game.press("right")
    game.replay().save(tmp_path / "game.replay")
    others = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    others.append(Replay.load(tmp_path / "game.replay").resume())
    for each in [game, *others]:
        each.wait(3000)
    assert {(str(each), each.ticks) for each in others} == {(str(game), game.ticks)}
    assert all(each.rules == game.rules for each in others)
    assert len(game.replay().outcomes()) == game.pieces


def test_replays_of_the_first_release_open():
    replays = [Replay.load(path) for path in sorted(REPLAYS.glob("*.replay"))]
    assert replays and sum(replay.resume().pieces for replay in replays) > 0


def test_a_board_goes_through_text_an_array_and_a_fumen():
    game = played()
    [page] = decode_fumen(game.to_fumen())
    for board in [game.board(), game.board().tolist(), game.to_fumen(), page.board]:
        assert np.array_equal(Game(board=board).board(), game.board())
    assert len(decode_fumen(game.replay().to_fumen())) == 21


def test_rules_come_from_a_file_and_keep_their_mode_apart(tmp_path):
    path = tmp_path / "narrow.toml"
    path.write_text('base = "nes"\r\nwidth = 6\r\n', encoding="utf-16")
    rules = Rules(path, mode="practice")
    assert (rules.name, Game(rules).board().shape) == ("narrow.toml", (20, 6))
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert Rules(rules, mode="marathon") == Rules(str(path))


def test_a_game_draws_itself():
    game = Game(board="XXXX......", queue="IT", held="S", height=4)
    assert str(game).splitlines()[4:] == [
        "...IIII...",
        "..........",
        "..........",
        "XXXX......",
        "hold S, next T",
        "lines 0, score 0",
    ]
    fills = [part.get("fill") for part in ElementTree.fromstring(game._repr_svg_())]
    assert (fills.count("#2cc8e0"), fills.count("#84888f")) == (4, 4)
    assert game.picture().to_rgb()[4 * 16 + 8, 3 * 16 + 8].tolist() == [0x2C, 0xC8, 0xE0]


@pytest.mark.parametrize("name", ["modern", "classic", "dellacherie", "dt10", "dt20"])
def test_each_bot_clears_lines(name):
    game, bot = Game(seed=3), Bot(name)
    for _ in range(60):
        game.place(bot.choose(game))
    assert game.lines >= 15


def test_the_solver_counts_as_solution_finder_does_and_its_solutions_play():
    solver = PerfectClear(OPENER)
    chance = solver.chance("*p4")
    assert (chance.solvable, chance.total, len(chance.failing)) == (514, 840, 326)
    assert solver.solve(chance.failing[0]) is None
    fewest = solver.solutions("*p4", minimal=True)
    assert fewest.is_proven_smallest
    assert len(fewest.solutions) < len(solver.solutions("*p4").solutions)
    game = Game(queue="TIOSLJZTIOS")
    outcomes = [game.place(move) for move in PerfectClear().solve("TIOSLJZTIOS").placements]
    assert outcomes[-1].perfect_clear


def test_queued_garbage_rises_in_a_game_of_placements() -> None:
    game, bot = Game("league", seed=0), Bot("classic")
    game.run("garbage:3:7")
    game.place(bot.choose(game))
    assert (game.board() == 8).sum() == 27


def test_a_game_of_placements_is_dealt_the_nes_pieces_of_drops() -> None:
    env = gymnasium.make("tetris_core/Drops-v0", rules="nes").unwrapped
    env.reset(seed=0)
    game, bot = Game("nes", seed=0), Bot("classic")
    for _ in range(20):
        placement = game.place(bot.choose(game)).placement
        env.step(env.placements().index(placement))
    assert np.array_equal(env.replay().resume().board(), game.board())


@pytest.mark.parametrize(("rules", "level"), [("nes", 29), ("tgm", 900), ("guideline", 20)])
def test_gravity_never_takes_a_piece_away_from_place(rules: str, level: int) -> None:
    game, bot = Game(rules, seed=0, level=level, board="XXXXXXXX..\n" * 14), Bot("classic")
    for pieces in range(1, 11):
        placement = bot.choose(game)
        assert (game.place(placement).placement, game.pieces) == (placement, pieces)


def test_placements_use_up_the_time_of_an_ultra() -> None:
    game, bot = Game(seed=0, mode="ultra"), Bot("classic")
    for _ in range(1000):
        if not game.is_over:
            game.place(bot.choose(game))
    assert (game.status, game.pieces) == ("won", game.ticks // 400)


def test_save_replaces_only_a_replay_and_only_with_a_played_game(tmp_path: Path) -> None:
    path, replay = tmp_path / "game.replay", played(pieces=2).replay()
    for contents in [b"notes", replay.to_bytes()[:-1]]:
        path.write_bytes(contents)
        with pytest.raises(FileExistsError, match="game.replay: will not overwrite"):
            replay.save(path)
        assert path.read_bytes() == contents
    path.write_bytes(played(pieces=1).replay().to_bytes())
    replay.save(path)
    with pytest.raises(FileExistsError, match="placed no piece"):
        Game().replay().save(path)
    assert path.read_bytes() == replay.to_bytes()


def test_a_game_past_a_week_has_no_replay() -> None:
    game, week = Game(mode="practice"), 7 * 24 * 3600 * 1000
    game.wait(week)
    assert game.replay().ticks == week
    game.wait(1)
    for call in [game.replay, lambda: pickle.dumps(game)]:
        with pytest.raises(ValueError, match="a week of game time"):
            call()


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_a_pickled_bot_keeps_its_settings(protocol: int) -> None:
    def game_of(bot: Bot) -> str:
        game = Game(seed=0)
        for _ in range(30):
            game.place(bot.choose(game))
        return str(game)

    bots = [Bot("dt10"), Bot(nodes=1), Bot(nodes=900), Bot(nodes=900, aim="lines")]
    games = [game_of(bot) for bot in bots]
    assert len(set(games)) == len(bots)
    assert [game_of(bot) for bot in pickle.loads(pickle.dumps(bots, protocol))] == games


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("guidline"), ValueError, "must be one of guideline, srs-plus"),
        (lambda: Game("missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: Game(7), TypeError, "preset's name"),
        (lambda: Game("\x1b[2J"), ValueError, r"\\u\{1b\}"),
        (lambda: Game(mode="zen"), ValueError, "mode is `zen`"),
        (lambda: Game(width=300), ValueError, "width is 300, but must be 4 to 64"),
        (lambda: Game(seed=-1), ValueError, "seed is -1"),
        (lambda: Game(seed=1.5), TypeError, "float"),
        (lambda: Game("plain", level=5), ValueError, "no levels"),
        (lambda: Game("nes", held="T"), ValueError, "hold"),
        (lambda: Game(queue="TQ"), ValueError, "`Q` is not a piece"),
        (lambda: Game(board=np.zeros((3, 9))), ValueError, r"shape \[3, 9\]"),
        (lambda: Game(board=np.full((3, 10), 0.5)), ValueError, "0.5"),
        (lambda: Game(board=[[1], [1, 0]]), TypeError, "equally long"),
        (lambda: Game().tap("jump"), ValueError, "left, right"),
        (lambda: Game().wait(-1), ValueError, "ticks is -1"),
        (lambda: Game().run("left jump"), ValueError, "jump"),
        (lambda: Game().place(3), TypeError, "Placement"),
        (lambda: Game().place(Placement("T", 4, 0, 0)), ValueError, "orientation is 4"),
        (lambda: Game().features(Placement("T", 0, 63, 63)), ValueError, "does not fit"),
        (lambda: Game(width=12).to_fumen(), ValueError, "10 wide"),
        (lambda: Rules.from_toml("widht = 6"), ValueError, "widht"),
        (lambda: Replay.from_bytes(b"hello"), ValueError, "replay"),
        (lambda: Bot("classic", nodes=5), ValueError, "modern bot only"),
        (lambda: PerfectClear("X........."), ValueError, "cell"),
        (lambda: PerfectClear(OPENER).chance("*p9"), ValueError, "9"),
        (lambda: decode_fumen("hello"), ValueError, "fumen"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
