"""Boards and the solver. The counts of queues are those of knewjade's solution-finder."""

import pickle
from collections.abc import Callable
from urllib.parse import quote

import pytest

from tetris_core import Game, PerfectClear, Study, decode_fumen

OPENER = "XXXX....XX\nXXXX...XXX\nXXXX..XXXX\nXXXX...XXX"
PAGE_WITH_AN_I = "v115@9gE8EeE8EeE8EeE8Oe5GJ"
FULL_ROW = "4\nXXXXXX____\nXXXXXX____\nXXXXXXXXXX\nXXXXXX____"
DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def two_rows_with(comment: str) -> str:
    """A fumen of two rows that each lack their right four cells, with a comment."""
    text = quote(comment, safe="*")
    code = DIGITS[len(text) % 64] + DIGITS[len(text) // 64]
    for start in range(0, len(text), 4):
        value = sum((ord(letter) - 32) * 96**at for at, letter in enumerate(text[start:][:4]))
        code += "".join(DIGITS[value >> 6 * at & 63] for at in range(5))
    return "v115@RhF8DeF8NeAgW" + code


def test_the_piece_that_a_page_locks_is_part_of_the_board() -> None:
    chance = PerfectClear(PAGE_WITH_AN_I).chance("*p7")
    assert (chance.solvable, chance.total) == (1776, 2520)
    assert (Game(board=PAGE_WITH_AN_I).board() > 0).sum() == 24


def test_a_full_row_counts_as_a_line_and_its_solutions_play() -> None:
    solver = PerfectClear(FULL_ROW)
    chance = solver.chance("*p4")
    assert (chance.solvable, chance.total) == (356, 840)
    solution = solver.solve("IOO")
    game = Game(board=solution.start, queue="IOO")
    outcomes = [game.place(placement) for placement in solution.placements]
    assert (solution.lines, outcomes[-1].perfect_clear) == (4, True)


def test_solve_takes_the_lowest_height_unless_one_is_given() -> None:
    assert PerfectClear().solve("OOOOO").lines == 2
    assert PerfectClear().solve("O" * 10).lines == 2
    assert PerfectClear(lines=4).solve("O" * 10).lines == 4


def test_a_result_says_when_its_queues_were_cut() -> None:
    solver = PerfectClear(OPENER)
    for search in [solver.chance, solver.solutions]:
        assert [search(pattern).cut_to for pattern in ["*p4", "*p7"]] == [None, 4]


def test_a_comment_applies_unless_an_argument_overrides_it() -> None:
    board = two_rows_with("2 -p O,I,O -H avoid")
    assert PerfectClear(board).solve() is None
    assert PerfectClear(board, hold=True).chance().solvable == 1
    assert PerfectClear(board).solve("II").lines == 2
    assert [Game(board=board).previews, Game(board=board, queue="TS").previews] == ["IO", "S"]
    assert PerfectClear(two_rows_with("#Q=[O](T)O")).solve().lines == 2
    with pytest.warns(UserWarning, match="-th 3"):
        PerfectClear(two_rows_with("2 -p O,O -th 3"))


@pytest.mark.filterwarnings("error")
def test_a_page_is_chosen_or_a_warning_says_that_there_are_more() -> None:
    game = Game(queue="OOI")
    game.run("hard hard")
    fumen = game.replay().to_fumen()
    assert [(Game(board=fumen, page=page).board() > 0).sum() for page in [1, 2, 3]] == [4, 8, 8]
    for make in [Game, PerfectClear]:
        with pytest.warns(UserWarning, match="page 1 of the fumen's 3"):
            make(board=fumen)


def test_a_search_stops_at_its_time_limit() -> None:
    with pytest.raises(TimeoutError, match="time"):
        PerfectClear(time_limit=1e-6).chance("*p7,*p4")


def test_a_pickled_solver_keeps_its_board_and_settings() -> None:
    board = Game(board=OPENER).board()
    options = [{}, {"hold": False}, {"hard_drop_only": True}, {"rules": "nes", "hold": True}]
    solvers = [PerfectClear(board, **each) for each in options]
    board[:] = 0
    chances = [solver.chance("*p4") for solver in solvers]
    assert len({chance.solvable for chance in chances}) == len(options)
    assert [solver.chance("*p4") for solver in pickle.loads(pickle.dumps(solvers))] == chances


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: PerfectClear(OPENER).solve(), TypeError, "queue is needed"),
        (lambda: PerfectClear(OPENER).chance(), TypeError, "pattern is needed"),
        (lambda: PerfectClear(OPENER, page=1), ValueError, "needs a board that is a fumen"),
        (lambda: Game(page=1), ValueError, "needs a board that is a fumen"),
        (lambda: Game(board=PAGE_WITH_AN_I, page=2), ValueError, "ends at page 1"),
        (lambda: Game(board=f"{PAGE_WITH_AN_I}\nv115@vhAAgH"), ValueError, "fumens"),
        (lambda: decode_fumen(f"{PAGE_WITH_AN_I}\nv115@vhAAgH"), ValueError, "fumens"),
        (lambda: PerfectClear(time_limit=0), ValueError, "time_limit is 0"),
        (lambda: PerfectClear(time_limit=float("nan")), ValueError, "time_limit is NaN"),
    ],
)
def test_a_mistake_is_named(call: Callable[[], object], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        call()


def test_a_quiz_cannot_hold_a_piece_when_hold_is_off() -> None:
    with pytest.raises(ValueError, match="hold is off"):
        PerfectClear(two_rows_with("#Q=[O](T)O"), hold=False).solve()


def test_a_study_applies_a_comment_unless_an_argument_overrides_it() -> None:
    def combo(study: Study, comment: str) -> int:
        return len(study.combo(two_rows_with(comment), "OI").placements)

    assert combo(Study(), "2 -p O,I") == combo(Study(hold=True), "2 -p O,I -H avoid") == 1
    assert combo(Study(), "2 -p O,I -H avoid") == 0
