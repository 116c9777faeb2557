//! Hold, the previews and the end of a fixed queue.

use tetris_core::Orientation::North;
use tetris_core::{Event, Kind, Status};

use crate::support::*;

/// The piece in play, the held one and the previews.
fn pieces(game: &Play) -> String {
    let view = game.view();
    let next = String::from_iter(view.previews().map(Kind::letter));
    format!("{} [{}] {next}", game.piece().kind(), view.held().map_or(' ', Kind::letter))
}

#[test]
fn five_previews_show_the_queue_as_far_as_it_goes() {
    let mut game = game(GUIDELINE, "", "TIOLJSZ");
    assert_eq!(pieces(&game), "T [ ] IOLJS");
    assert_eq!(pieces(game.run("hard hard")), "O [ ] LJSZ");
}

#[test]
fn an_empty_hold_takes_the_next_piece() {
    assert_eq!(pieces(&play(GUIDELINE, "", "TIOLJSZ", "hold")), "I [T] OLJSZ");
}

#[test]
fn hold_works_once_between_locks() {
    let mut game = play(GUIDELINE, "", "TIOL", "hold hold");
    assert_eq!((pieces(&game).as_str(), game.view().can_hold()), ("I [T] OL", false));
    assert!(game.run("hard").view().can_hold());
    assert_eq!(pieces(game.run("hold")), "T [O] L");
}

#[test]
fn a_held_piece_returns_in_its_spawn_state_with_a_fresh_fall_timer() {
    let mut game = play(GUIDELINE, "", "TIO", "cw left*3 soft*5 hold hard 900 hold");
    assert_eq!((game.piece().kind(), game.pose()), (Kind::T, (North, 3, 19)));
    assert_eq!(game.fall_frames(1000), [999]);
}

#[test]
fn an_empty_hold_does_nothing_when_the_queue_is_empty_too() {
    let game = play(GUIDELINE, "", "T", "left hold");
    assert_eq!((pieces(&game).as_str(), game.at()), ("T [ ] ", (2, 19)));
    assert!(game.view().can_hold());
}

#[test]
fn the_held_piece_enters_by_itself_before_the_game_runs_out() {
    let mut game = play(GUIDELINE, "", "TI", "hold hard");
    assert_eq!(pieces(&game), "T [ ] ");
    assert_eq!(game.run("hard").status(), Status::OutOfPieces);
}

#[test]
fn the_pieces_run_out_only_when_one_is_due() {
    assert_eq!(game(GUIDELINE, "", "").status(), Status::OutOfPieces);
    let mut game = game(TGM, "", "T");
    game.put(North, 0);
    assert_eq!(game.run("29").status(), Status::Playing);
    assert_eq!(game.run("1").status(), Status::OutOfPieces);
}

#[test]
fn the_view_names_the_kind_that_hold_would_bring() {
    let brings = |queue, script| play(GUIDELINE, "", queue, script).view().kind_from_hold();
    assert_eq!([brings("TIO", ""), brings("TIO", "hold hard")], [Some(Kind::I), Some(Kind::T)]);
    assert_eq!([brings("TIO", "hold"), brings("T", ""), brings("T", "hard")], [None; 3]);
}

#[test]
fn initial_hold_acts_as_the_piece_enters_so_that_it_cannot_block_out() {
    let rules = changed(TGM, |rules| (rules.hold, rules.initial_hold) = (true, true));
    for press in ["hold", "+hold 1 -hold"] {
        let mut game = game(&rules, &tower(&rules, 3, 20), "OIOT");
        game.put(North, 8);
        game.run(&format!("{press} 30"));
        assert_eq!(
            (&game.events[1..], pieces(&game).as_str()),
            (&[Event::Held(Kind::I), Event::Spawned(Kind::O)][..], "O [I] T")
        );
    }
    let mut game =
        game(&changed(&rules, |rules| rules.initial_hold = false), &tower(&rules, 3, 20), "OIOT");
    game.put(North, 8);
    assert_eq!(game.run("hold 30").status(), Status::BlockOut);
}
