//! What a view offers for smooth drawing.

use tetris_core::Orientation::{East, North};
use tetris_core::factory::Sequence;
use tetris_core::rules::{ClearDelay, Goal};
use tetris_core::{
    Button, Cell, Delay, Detailed, Engine, Game, Kind, Links, Placement, Standard, Timer, View,
};

use crate::support::*;

fn percent(timer: Timer) -> u64 {
    100 * u64::from(timer.elapsed) / u64::from(timer.length)
}

fn cleared_row(view: &View, y: u8) -> String {
    (0..view.width()).map(|x| view.cleared_cell(x, y).map_or('.', Cell::letter)).collect()
}

#[test]
fn the_fall_follows_gravity_or_a_faster_soft_drop_and_stops_at_rest() {
    let fallen = |script| percent(play(GUIDELINE, "", "T", script).view().fall_progress());
    assert_eq!(
        ["", "1400", "+soft 20", "+soft 20 -soft", "soft*19 400"].map(fallen),
        [0, 40, 40, 2, 0]
    );
    assert_eq!(percent(play(NES, "", "T", "90").view().fall_progress()), 0);
}

#[test]
fn the_lock_delay_and_the_moves_run_down_at_rest() {
    let left = |rules, script| {
        let game = play(rules, "", "T", script);
        (game.view().lock_delay().map(Timer::left), game.view().moves_left())
    };
    assert_eq!(left(GUIDELINE, "900"), (Some(500), Some(15)));
    assert_eq!(left(GUIDELINE, "soft*19 left cw 120"), (Some(380), Some(13)));
    assert_eq!([left(NES, ""), left(GUIDELINE, "hard")], [(None, None); 2]);
}

#[test]
fn each_delay_runs_from_its_start_to_its_end() {
    let mut game = game(NES, &well(4), "IT");
    game.put(East, 9);
    let mut seen = Vec::new();
    while let Some((delay, timer)) = game.view().delay() {
        seen.push((delay, timer.elapsed, timer.length));
        game.run("1");
    }
    let whole = |delay, length| (0..length).map(move |elapsed| (delay, elapsed, length));
    assert_eq!(seen, Vec::from_iter(whole(Delay::Clear, 18).chain(whole(Delay::Entry, 12))));
}

#[test]
fn rows_keep_their_colours_while_they_clear_even_in_a_snapshot_or_over_new_cheese() {
    let mut game = game(TGM, "SSZZ.OOLLJ .XXX.XXXXX TTTX.JJJLL", "IT");
    game.put(East, 4);
    let restored: Engine<Sequence<Vec<Kind>>> =
        serde_json::from_str(&serde_json::to_string(&game.run("9").engine).unwrap()).unwrap();
    for view in [game.view(), restored.view()] {
        assert_eq!(
            [2, 1, 0].map(|y| cleared_row(&view, y)),
            ["SSZZIOOLLJ", "..........", "TTTXIJJJLL"]
        );
        assert_eq!((view.clearing_rows(), view.delay().unwrap().1.elapsed), (0b101, 9));
    }
    assert_eq!(cleared_row(&game.run("32").view(), 0), "..........");

    let mut race =
        crate::support::game(&changed(TGM, |rules| rules.goal = Goal::Cheese(18)), "", "IT");
    let hole = (!race.engine.board().row(9)).trailing_zeros() as u8;
    race.put(East, hole);
    assert_eq!(race.view().cleared_cell(hole, 10), Some(Cell::Piece(Kind::I)));
}

#[test]
fn a_standard_engine_has_the_delay_but_not_the_colours() {
    let (board, pieces) = (stack(TGM, "LLLLLL...."), Sequence::new([Kind::I; 2]));
    let mut game =
        Engine::builder(TGM).capacity::<Standard>().stack(&board).factory(pieces).build().unwrap();
    game.place(Placement::new(Kind::I, North, 6, 0)).unwrap();
    game.wait(5);
    assert_eq!(cleared_row(&game.view(), 0), "XXXXXXXXXX");
    assert_eq!(game.view().delay(), Some((Delay::Clear, Timer { elapsed: 5, length: 41 })));
}

#[test]
fn links_are_where_the_tiles_are_during_a_clear() {
    let rules = changed(GUIDELINE, |rules| rules.delays.clear = ClearDelay::Ticks(10));
    let (board, pieces) = (stack(&rules, "XXXX..XXXX"), Sequence::new([Kind::O; 2]));
    let mut game = Engine::builder(rules)
        .capacity::<Detailed>()
        .stack(&board)
        .factory(pieces)
        .build()
        .unwrap();
    game.tap(Button::HardDrop);
    let only_right = Links { right: true, ..Links::default() };
    assert_eq!(
        [1, 0].map(|y| game.view().links(4, y)),
        [only_right, Links { up: true, ..only_right }]
    );
    game.wait(10);
    assert_eq!([1, 0].map(|y| game.view().links(4, y)), [Links::default(), only_right]);
}
