//! `Engine::place`, and each reason for which it rejects a placement.

use tetris_core::Orientation::{East, North, South};
use tetris_core::rules::BlockOut;
use tetris_core::{Event, Game, Input, Kind, PlaceError, Placement, Spin};

use crate::support::*;

const T_SLOT: &str = "XX........
                      X...XXXXXX
                      XX.XXXXXXX";
const INTO_THE_SLOT: Placement = Placement::new(Kind::T, South, 1, 0);

const fn flat(kind: Kind, x: u8, y: u8) -> Placement {
    Placement::new(kind, North, x, y)
}

/// Returns the error for a placement. Also checks that the game is unchanged, both by `place` and
/// by `Input::Place`.
#[track_caller]
fn refusal(game: &mut Play, placement: Placement) -> PlaceError {
    let before = format!("{:?}", game.engine);
    let error = game.engine.place(placement).unwrap_err();
    game.engine.input(Input::Place(placement), &mut |event| panic!("{event:?}"));
    assert_eq!(format!("{:?}", game.engine), before);
    error
}

#[test]
fn a_placement_locks_at_once_without_drop_points_or_a_fault() {
    let mut game = play(GUIDELINE, "", "LT", "left right");
    let outcome = game.engine.place(Placement::new(Kind::L, East, 8, 0)).unwrap();
    assert_eq!((outcome.piece.x(), outcome.piece.orientation(), outcome.points), (8, East, 0));
    game.assert_stack(
        "........L.
         ........L.
         ........LL",
    );
    let view = game.view();
    assert_eq!((view.score(), view.ticks(), view.finesse_faults()), (0, 0, Some(0)));
    assert_eq!(game.piece().kind(), Kind::T);
}

#[test]
fn a_placement_needs_no_path() {
    let mut game = game(GUIDELINE, "XXXXXXXXX. ....XXXXXX", "I");
    assert_eq!(game.engine.place(flat(Kind::I, 0, 0)).unwrap().lines, 1);
}

#[test]
fn another_kind_comes_through_hold() {
    let mut game = game(GUIDELINE, "", "TIOL");
    game.engine.place(flat(Kind::I, 0, 0)).unwrap();
    assert_eq!((game.view().held(), game.piece().kind()), (Some(Kind::T), Kind::O));
    game.engine.place(flat(Kind::T, 4, 0)).unwrap();
    assert_eq!((game.view().held(), game.piece().kind()), (Some(Kind::O), Kind::L));
}

#[test]
fn a_placement_scores_the_spin_that_it_claims() {
    for (spin, points) in [(Spin::None, 300), (Spin::Full, 1200)] {
        let outcome =
            game(GUIDELINE, T_SLOT, "T").engine.place(INTO_THE_SLOT.with_spin(spin)).unwrap();
        assert_eq!((outcome.spin, outcome.points), (spin, points));
    }
}

#[test]
fn a_placement_sent_as_an_input_reports_its_events() {
    let (mut game, mut events) = (game(GUIDELINE, "", "TIO"), Vec::new());
    game.engine.input(Input::Place(flat(Kind::I, 0, 0)), &mut |event| events.push(event));
    assert!(
        matches!(events[..], [Event::Held(Kind::T), Event::Locked(_), Event::Spawned(Kind::O)]),
        "{events:?}"
    );
}

#[test]
fn it_is_refused_after_the_end_and_between_pieces() {
    let t = flat(Kind::T, 0, 0);
    assert_eq!(refusal(&mut play(GUIDELINE, "", "T", "hard"), t), PlaceError::GameOver);
    assert_eq!(refusal(&mut play(TGM, "", "TT", "soft*18"), t), PlaceError::NoPiece);
}

#[test]
fn it_is_refused_for_a_kind_that_hold_cannot_bring() {
    let unseen = changed(GUIDELINE, |rules| rules.previews = 0);
    let games = [
        game(GUIDELINE, "", "TOI"),
        play(GUIDELINE, "", "IT", "hold"),
        play(GUIDELINE, "", "OTTI", "hold hard"),
        game(NES, "", "TI"),
        game(&unseen, "", "TI"),
        game(GUIDELINE, &dots(GUIDELINE, [(6, 20)]), "TI"),
    ];
    for mut game in games {
        assert_eq!(refusal(&mut game, flat(Kind::I, 6, 0)), PlaceError::WrongKind(Kind::I));
    }
}

#[test]
fn hold_brings_an_overlapped_piece_where_the_rules_let_it_be_steered_clear() {
    let lenient = changed(GUIDELINE, |rules| rules.top_out.block_out = BlockOut::AtLock);
    let mut game = game(&lenient, &dots(GUIDELINE, [(6, 20)]), "TI");
    assert_eq!(game.engine.place(flat(Kind::I, 0, 0)).unwrap().piece.kind(), Kind::I);
}

#[test]
fn it_is_refused_on_the_stack_or_outside_the_board() {
    let mut game = game(GUIDELINE, "X.........", "TS");
    for (x, y) in [(0, 0), (8, 0), (10, 0), (64, 0), (255, 0), (3, 39), (3, 64), (255, 255)] {
        for kind in [Kind::T, Kind::S] {
            assert_eq!(refusal(&mut game, flat(kind, x, y)), PlaceError::Blocked, "({x}, {y})");
        }
    }
}

#[test]
fn it_is_refused_in_the_air() {
    assert_eq!(refusal(&mut game(GUIDELINE, "", "T"), flat(Kind::T, 3, 1)), PlaceError::Floating);
}

#[test]
fn it_is_refused_with_a_spin_that_no_turn_gives() {
    let cases = [
        (game(GUIDELINE, T_SLOT, "T"), INTO_THE_SLOT.with_spin(Spin::Mini)),
        (game(GUIDELINE, "", "T"), flat(Kind::T, 3, 0).with_spin(Spin::Full)),
        (game(GUIDELINE, "", "S"), flat(Kind::S, 3, 0).with_spin(Spin::Mini)),
        (game(NES, T_SLOT, "T"), flat(Kind::T, 1, 0).with_spin(Spin::Full)),
    ];
    for (mut game, placement) in cases {
        assert_eq!(refusal(&mut game, placement), PlaceError::ImpossibleSpin, "{placement:?}");
    }
}

#[test]
fn the_message_for_a_wrong_kind_names_it() {
    assert!(PlaceError::WrongKind(Kind::Z).to_string().starts_with("Z is "));
}
