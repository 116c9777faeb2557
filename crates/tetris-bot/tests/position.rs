//! Checks a position's moves, and the positions after them, against the engine.

use tetris_bot::Position;
use tetris_core::rules::Preset;
use tetris_core::{Engine, Game, Kind, Mode, Orientation, Outcome, Placement, Rules};

#[test]
fn every_move_leads_where_it_does_in_the_engine() {
    for preset in Preset::ALL {
        let mut game = Engine::new(preset.rules().in_mode(Mode::Endless), 5).unwrap();
        for _ in 0..40 {
            game.wait_for_piece();
            let position = Position::of(&game.view());
            let moves = position.moves();
            let kinds =
                Kind::ALL.iter().filter(|&&kind| moves.iter().any(|each| each.kind == kind));
            let from_hold =
                game.view().kind_from_hold().filter(|&kind| kind != position.queue()[0]);
            assert_eq!(kinds.count(), 1 + usize::from(from_hold.is_some()));
            for &placement in &moves {
                let ((next, lock), mut played) = (position.after(placement).unwrap(), game.clone());
                let figures = |lock: Outcome| {
                    (lock.piece, lock.spin, lock.row_mask, lock.combo, lock.attack, lock.sent)
                };
                assert_eq!(figures(lock), figures(played.place(placement).unwrap()));
                played.wait_for_piece();
                let real = Position::of(&played.view());
                assert_eq!((next.board(), next.held()), (real.board(), real.held()));
                assert!(real.queue().starts_with(next.queue()));
            }
            let untidiness = |&placement: &Placement| {
                position.features(placement).map(|features| {
                    6 * features.holes
                        + features.row_transitions
                        + features.column_transitions
                        + features.wells
                        + u32::from(placement.y)
                })
            };
            game.place(moves.into_iter().min_by_key(untidiness).unwrap()).unwrap();
        }
        assert!(game.view().lines() > 0, "{}", preset.name());
    }
}

#[test]
fn a_move_that_is_not_legal_leads_nowhere() {
    let position = Position::of(&Engine::new(Rules::nes(), 1).unwrap().view());
    let place = |x, y| Placement::new(position.queue()[0], Orientation::North, x, y);
    assert!(position.after(place(0, 0)).is_some());
    assert_eq!((position.after(place(0, 5)), position.after(place(200, 200))), (None, None));
    assert_eq!(position.features(place(200, 200)), None);
}
