"""`Study`, and the solver's saves, goals and previews."""

import csv
import io
import pickle

import pytest

import tetris_core as tetris

TKI = "v115@vhGKJJRwBvsBTtBUmBGhBFqB"
OPENER = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH"


def test_a_cover_has_solution_finder_s_counts_and_can_be_shared():
    study = pickle.loads(pickle.dumps(tetris.Study()))
    cover = study.cover(TKI, "*p7", goal="tsd", mirror=True, list_queues=True)
    assert [(s.is_mirrored, s.queues) for s in cover.setups] == [(False, 1680), (True, 1680)]
    served = {queue for setup in cover.setups for queue in setup.queue_list}
    assert sorted([*served, *cover.failing]) == tetris.queues("*p7")
    assert [page.board for page in tetris.decode_fumen(cover.to_fumen())] == [
        s.board for s in cover.setups
    ]
    rows = list(csv.DictReader(io.StringIO(cover.to_csv())))
    assert (rows[1]["source"], rows[1]["queues"]) == ("set-up 1, mirrored", "1680")
    assert cover.to_html().count("<svg") == 2


def test_set_ups_can_be_covered_again():
    study = tetris.Study()
    found = study.setups("FFFF______\n" * 4, "*p7", pieces=4)
    cover = study.cover([solution.board for solution in found.solutions], "*p7")
    assert len(found.solutions) == 24
    assert [s.queues for s in cover.setups] == [s.queues for s in found.solutions]
    assert study.cover(found.to_fumen(), "*p7", minimal=True).any == found.solvable


def test_a_spin_and_a_combo_play_in_a_game():
    study = tetris.Study()
    spin = study.spins("XXX_______\nXXXX_____X\nXXXXXX_XXX", "[TLSZ]!").solutions[0]
    combo = study.combo("XXX____XXX\n" * 3 + "XXXXXX_XXX", "TOLJ")
    assert (spin.clears, len(combo.placements)) == (("T-spin double",), 4)
    for solution in spin, combo:
        queue = "".join(placement.kind for placement in solution.placements)
        game = tetris.Game(board=solution.start, queue=queue)
        assert sum(game.place(each).lines for each in solution.placements) == solution.lines


def test_saves_previews_and_goals_narrow_the_chance():
    solver = tetris.PerfectClear(OPENER)
    with_previews = [solver.chance("*p4", previews=count).solvable for count in range(4)]
    assert with_previews == sorted(set(with_previews)) and with_previews[-1] == 514
    saving = solver.solutions("*p4", save="T", list_queues=True)
    assert 0 < saving.solvable == solver.chance("*p4", save="T").solvable < 514
    assert not any("T" in solution.board for solution in saving.solutions)
    assert solver.solve("TILJ", save="O") is None
    tetrises = solver.solutions("*p4", goal="tetris")
    assert 0 < tetrises.solvable < 514
    assert {solution.clears for solution in tetrises.solutions} == {("tetris",)}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tetris.Study().cover(OPENER, "*p7"), "set-up 1: it has no pieces"),
        (lambda: tetris.Study().cover(TKI, "*p7", goal="tsq"), "must be one of build"),
        (lambda: tetris.Study().setups(OPENER, "*p7"), "no cell to fill"),
        (lambda: tetris.Study("nes").spins("X" * 9 + ".", "*p7"), "no T-spins"),
        (lambda: tetris.Study(kicks="L.NE=(0,0)\n"), "is missing"),
        (lambda: tetris.queues("*p4{T<}"), "not a piece"),
        (
            lambda: tetris.PerfectClear(OPENER).chance("*p4", save="T", previews=1),
            "cannot be combined",
        ),
    ],
)
def test_a_wrong_argument_is_explained(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
