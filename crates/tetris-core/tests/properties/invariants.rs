//! Invariants that hold at every moment of every game, however extreme its rules and inputs.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rules::BlockOut;
use tetris_core::{Board, Event, Game, Orientation, Status, Tile, Turn, View};

use crate::generate::{kind, placement, play, rules, setups, steps};
use crate::runner::check;
use crate::seen::Seen;

fn locked_cells(view: &View) -> u32 {
    (0..view.width()).map(|x| view.column(x).count_ones()).sum()
}

#[test]
fn cells_are_conserved() {
    check(300, (setups(rules()), steps(u32::MAX)), |(setup, steps)| {
        let mut game = setup.seeded();
        let width = u32::from(setup.rules.width);
        let mut expected = locked_cells(&game.view());
        for step in steps {
            for event in step.acts(&game).into_iter().flat_map(|act| play(&mut game, act)) {
                match event {
                    Event::Locked(lock) => {
                        expected = expected + lock.piece.cells().len() as u32
                            - width * u32::from(lock.lines)
                    }
                    Event::GarbageRose(rows) => expected += (width - 1) * u32::from(rows),
                    _ => {}
                }
            }
            if game.view().status() != Status::TopOut {
                prop_assert_eq!(locked_cells(&game.view()), expected);
            }
        }
        Ok(())
    });
}

#[test]
fn the_piece_overlaps_nothing_unless_it_entered_so_and_has_not_moved() {
    check(300, (setups(rules()), steps(u32::MAX)), |(setup, steps)| {
        let mut game = setup.seeded();
        let may_enter_blocked = setup.rules.top_out.block_out == BlockOut::AtLock;
        let mut excused = may_enter_blocked;
        for step in steps {
            for act in step.acts(&game) {
                for event in play(&mut game, act) {
                    if !matches!(event, Event::Blocked(_) | Event::GarbageQueued(_)) {
                        excused = may_enter_blocked && matches!(event, Event::Spawned(_));
                    }
                }
                if let Some(piece) = game.view().piece() {
                    prop_assert!(
                        excused || game.board().fits(piece),
                        "{piece:?}\n{}",
                        game.stack()
                    );
                }
            }
        }
        Ok(())
    });
}

#[test]
fn the_tiles_show_the_piece_and_the_tally_adds_up() {
    check(200, (setups(rules()), steps(u32::MAX)), |(setup, steps)| {
        let mut game = setup.seeded();
        for step in steps {
            step.acts(&game).into_iter().for_each(|act| _ = play(&mut game, act));
            let view = game.view();
            let squares = (0..=view.width()).flat_map(|x| (0..=64).map(move |y| (x, y)));
            let falling = squares.filter(|&(x, y)| matches!(view.tile(x, y), Tile::Falling(_)));
            prop_assert_eq!(falling.count(), view.piece().map_or(0, |piece| piece.cells().len()));
            let by_kind = view.rules().kinds().map(|kind| view.tally().unwrap().pieces(kind));
            prop_assert_eq!(by_kind.sum::<u32>(), view.pieces());
            if game.is_over() {
                break;
            }
        }
        Ok(())
    });
}

#[test]
fn a_refused_placement_changes_nothing() {
    let cases = (setups(rules()), steps(100), vec(placement(), 1..20));
    check(200, cases, |(setup, steps, placements)| {
        let (mut pestered, mut game) = (setup.seeded(), setup.seeded());
        for (step, &placement) in steps.into_iter().zip(placements.iter().cycle()) {
            let mut tried = pestered.clone();
            if tried.place(placement).is_err() {
                pestered = tried;
            }
            prop_assert_eq!(Seen::of(&pestered.view()), Seen::of(&game.view()));
            for act in step.acts(&game) {
                prop_assert_eq!(play(&mut pestered, act), play(&mut game, act));
            }
        }
        prop_assert_eq!(pestered, game);
        Ok(())
    });
}

#[test]
fn four_turns_in_open_space_restore_a_piece() {
    let cases = (rules(), kind(), select(&Orientation::ALL), select(&Turn::ALL));
    check(1000, cases, |(mut rules, kind, orientation, turn)| {
        (rules.rotation.anticlockwise, rules.rotation.half_turn) = (true, true);
        let board: Board = Board::new(16, 16).unwrap();
        let kind = rules.kinds().cycle().nth(kind as usize).unwrap();
        let start = rules.shape(kind, orientation).at(6, 6);
        let turned = (0..4).try_fold(start, |piece, _| Some(rules.turn(&board, piece, turn)?.0));
        prop_assert_eq!(turned, Some(start));
        Ok(())
    });
}

#[test]
fn the_events_alone_say_where_the_piece_is_and_whether_it_has_landed() {
    check(400, (setups(rules()), steps(5000)), |(setup, steps)| {
        let mut game = setup.seeded();
        for step in steps {
            for act in step.acts(&game) {
                let rests =
                    |view: View| view.piece_state().map(|state| state.active().is_resting());
                let (mut piece, has_rested) = (game.view().piece(), rests(game.view()));
                let events = play(&mut game, act);
                for &event in &events {
                    piece = piece.and_then(|piece| match event {
                        Event::Shifted(columns) => Some(piece.moved(columns, 0)),
                        Event::Fell(rows) => Some(piece.moved(0, -(rows as i8))),
                        Event::Turned { turn, kick } => {
                            Some(setup.rules.turn_in_place(piece, turn).moved(kick.0, kick.1))
                        }
                        Event::Locked(_) | Event::Held(_) | Event::Ended(_) => None,
                        _ => Some(piece),
                    });
                }
                if piece.is_some() {
                    prop_assert_eq!(piece, game.view().piece());
                    let has_landed = (has_rested, rests(game.view())) == (Some(false), Some(true));
                    prop_assert!(!has_landed || events.contains(&Event::Landed), "{events:?}");
                }
            }
        }
        Ok(())
    });
}

#[test]
fn games_that_differ_have_other_checksums() {
    check(200, (setups(rules()), steps(5000)), |(setup, steps)| {
        let mut game = setup.seeded();
        for step in steps {
            for act in step.acts(&game) {
                let before = game.clone();
                // A blocked press changes only the count for finesse, which does not affect play.
                let is_blocked =
                    play(&mut game, act).iter().any(|event| matches!(event, Event::Blocked(_)));
                prop_assert!(
                    is_blocked || (game == before) == (game.checksum() == before.checksum()),
                    "{act:?}"
                );
            }
        }
        Ok(())
    });
}
