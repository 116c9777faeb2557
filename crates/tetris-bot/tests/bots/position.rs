//! Checks a position's moves, and the positions after them, against the engine.

use tetris_bot::{Bot, Budget, Classic, Modern, Policy, Position};
use tetris_core::factory::Sequence;
use tetris_core::rules::{LockTrigger, Preset};
use tetris_core::{
    Engine, Game, Garbage, Input, Kind, Mode, Orientation, Outcome, Placement, Rules, Stack,
};
use tetris_search::{InputSpeed, TimedGenerator};

#[test]
fn every_move_leads_where_it_does_in_the_engine() {
    for preset in Preset::ALL {
        let mut game = Engine::new(preset.rules().in_mode(Mode::Endless), 5).unwrap();
        for _ in 0..40 {
            game.wait_for_piece();
            let position = Position::of(&game.view());
            let moves = position.moves();
            let kinds =
                game.rules().kinds().filter(|&kind| moves.iter().any(|each| each.kind == kind));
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

/// A game with this stack, whose I is about to complete the bottom row at the right wall.
fn before_a_clear(rules: Rules, above: &str) -> (Engine<Sequence<[Kind; 3]>>, Placement) {
    let stack: Stack =
        Stack::parse(&format!("{above}XXXXXX...."), rules.width, rules.height).unwrap();
    let pieces = Sequence::new([Kind::I, Kind::O, Kind::O]);
    let mut game = Engine::builder(rules).factory(pieces).build().unwrap();
    let placement = Placement::new(Kind::I, Orientation::North, 6, 0);
    game.set_piece(game.rules().piece(placement)).unwrap();
    game.set_stack(&stack).unwrap();
    (game, placement)
}

#[test]
fn a_position_leaves_hidden_cells_and_cancels_twice_where_the_rules_say() {
    let tower = "X.........\n".repeat(21);
    let (mut game, placement) = before_a_clear(Rules::nes(), &tower);
    let (next, _) = Position::of(&game.view()).after(placement).unwrap();
    game.place(placement).unwrap();
    assert_eq!((next.board(), next.board().stack_height()), (game.board(), 22));

    // A perfect clear of one line sends 5 rows, which in the opener phase cancel 10.
    let (mut game, placement) = before_a_clear(Rules::league(), "");
    game.input(Input::Garbage(Garbage::new(12, 0)), &mut |_| {});
    let (next, _) = Position::of(&game.view()).after(placement).unwrap();
    game.place(placement).unwrap();
    assert_eq!([next.garbage_queued(), game.view().garbage_queued()], [2, 2]);
}

#[test]
fn a_piece_that_the_clutch_saved_has_moves_and_both_bots_play_one() {
    let (mut game, placement) = before_a_clear(Rules::league(), &"....X.....\n".repeat(23));
    game.place(placement).unwrap();
    let position = Position::of(&game.view());
    let bots: [&mut dyn Bot; 2] =
        [&mut Modern::new(Budget::Nodes(100)), &mut Classic::new(Policy::Trained)];
    for bot in bots {
        let legal =
            bot.choose(&position).unwrap().into_iter().find_map(|each| position.find_legal(each));
        assert!(game.clone().place(legal.unwrap()).is_ok());
    }
}

#[test]
fn a_clone_shares_its_rules() {
    let position = Position::of(&Engine::new(Rules::guideline(), 1).unwrap().view());
    assert!(std::ptr::eq(position.rules(), position.clone().rules()));
}

#[test]
fn late_in_a_league_round_gravity_puts_placements_out_of_reach() {
    let mut rules = Rules::league();
    rules.lock.trigger = LockTrigger::Manual;
    let generator = TimedGenerator::new(&rules, InputSpeed::tapping(&rules, 10).unwrap()).unwrap();
    let moves_after = |seconds: u32| {
        let wall: Stack = Stack::parse(&".X........\n".repeat(12), 10, 20).unwrap();
        let pieces = Sequence::new([Kind::O; 2]);
        let mut game = Engine::builder(&rules).stack(&wall).factory(pieces).build().unwrap();
        game.wait(seconds * 1000);
        game.place(Placement::new(Kind::O, Orientation::North, 8, 0)).unwrap();
        Position::with_gravity(&game.view(), &generator).moves().iter().any(|each| each.y == 12)
    };
    assert_eq!([0, 3600].map(moves_after), [true, false]);
}
