use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::factory::Sequence;
use tetris_core::rules::ScoreCap;
use tetris_core::{
    Board, Engine, Event, Game, Kind, Mode, Orientation, Piece, Placement, Rules, Stack, Standard,
};
use tetris_search::{InputSpeed, RouteStart, TimedGenerator};

use super::choices::{Choice, State};
use super::reach::for_each_lock;
use super::stage::Stage;
use crate::{Budget, Modern, Position, RealTimeBot};

fn from_level(level: u32) -> Rules {
    let mut rules = Rules::nes();
    (rules.levels.start, rules.score_cap) = (level, ScoreCap::None);
    rules
}

fn tapping(rules: &Rules, taps: u32) -> TimedGenerator {
    TimedGenerator::new(rules, InputSpeed::tapping(rules, taps).unwrap()).unwrap()
}

fn board_of(columns: &[u32; 10]) -> Board<Standard> {
    let mut board = Board::new(10, 20).unwrap();
    for (x, column) in (0..).zip(columns) {
        (0..20).for_each(|y| board.set(x, y, column >> y & 1 != 0));
    }
    board
}

fn locks(columns: &[u32; 10], kind: Kind, ticks_a_row: u32) -> Vec<(Piece, u64)> {
    let mut locks = Vec::new();
    for_each_lock(columns, kind, (ticks_a_row, 0), &mut |piece, steerings| {
        locks.push((piece, steerings))
    });
    locks
}

/// Columns of uneven heights, with a few cells missing. The last is a well, so no row is full.
fn stacks() -> impl Strategy<Value = [u32; 10]> {
    (0..13u32, vec((0..5u32, 0..40u32), 9)).prop_map(|(base, columns)| {
        let column =
            |&(more, hole): &(u32, u32)| ((1 << (base + more)) - 1) & !1u32.unbounded_shl(hole);
        std::array::from_fn(|x| columns.get(x).map_or(0, column))
    })
}

proptest! {
    /// Each steering is compared with every start that the timed generator can reach in the reaction time.
    #[test]
    fn the_quick_reach_promises_only_what_the_timed_generator_can_do(columns in stacks(), kind in 0..7usize, speed in 0..3usize) {
        let (kind, (level, ticks_a_row)) = (Kind::ALL[kind], [(18, 3), (19, 2), (29, 1)][speed]);
        let (rules, board) = (from_level(level), board_of(&columns));
        let (generator, start) = (tapping(&rules, 12), RouteStart::entering(kind, level));
        let cells = |moves: Vec<Placement>| Vec::from_iter(moves.into_iter().map(|each| rules.piece(each).cells()));
        let (exact, quick) = (generator.moves(&board, &start), locks(&columns, kind, ticks_a_row));
        let all = cells(exact.clone());
        prop_assert!(quick.iter().all(|(piece, _)| all.contains(&piece.cells())), "{}", board);
        prop_assert!(quick.len() + 3 >= all.len(), "{} of {} on\n{}", quick.len(), all.len(), board);

        let later = exact.iter().filter_map(|&aim| generator.start_after(&board, &start, aim, 21));
        let in_reach = Vec::from_iter(later.map(|later| cells(generator.moves(&board, &later))));
        let after = |bit: u32| quick.iter().filter(move |(_, steerings)| steerings >> bit & 1 != 0);
        let used = Vec::from_iter((0..64).filter(|&bit| after(bit).count() > 0));
        let is_kept = |&&bit: &&u32| in_reach.iter().any(|reach| after(bit).all(|(piece, _)| reach.contains(&piece.cells())));
        // A route can end where another steering was, by another way. That is rare.
        prop_assert!(used.iter().filter(is_kept).count() + 3 >= used.len(), "{}", board);
    }

    #[test]
    fn a_choice_leaves_the_board_that_the_core_does(columns in stacks(), kind in 0..7usize) {
        let state = State { columns, stage: Stage::after_lines(0) };
        for (piece, _) in locks(&columns, Kind::ALL[kind], 3) {
            let (mut board, after) = (board_of(&columns), Choice::new(&state, piece, 0).after);
            board.lock(piece);
            prop_assume!(board.stack_height() <= 20);
            prop_assert_eq!(after.stage.lines, board.clear_full_rows().count_ones());
            prop_assert_eq!(board_of(&after.columns), board);
        }
    }
}

#[test]
fn other_games_are_seen_as_the_point_of_the_learned_game_with_a_like_speed() {
    for ((start, taps, level, lines), expected) in [
        ((18, 12, 18, 0), (0, 0)),
        ((18, 12, 18, 129), (129, 0)),
        ((18, 12, 19, 130), (130, 0)),
        ((18, 12, 28, 227), (227, 0)),
        ((18, 12, 31, 255), (230, 0)),
        // From level 0, level 19 takes 190 lines. From level 19, level 29 takes 230.
        ((0, 12, 0, 0), (0, 0)),
        ((0, 12, 18, 185), (125, 0)),
        ((19, 12, 19, 0), (130, 0)),
        ((19, 12, 27, 215), (215, 0)),
        // Slower taps make the stack count as higher, and at 30 a second no level is too fast.
        ((18, 10, 20, 140), (140, 2)),
        ((18, 30, 29, 240), (0, 2)),
    ] {
        let stage = Stage::of(&tapping(&from_level(start), taps), level, lines, 0).unwrap();
        assert_eq!((stage.lines, stage.raised), expected, "{start} {taps} {level} {lines}");
    }
    let mut low = from_level(18);
    low.height = 16;
    assert_eq!(Stage::of(&tapping(&low, 12), 18, 0, 0).unwrap().raised, 4);
    assert_eq!(Stage::of(&tapping(&Rules::tgm(), 12), 0, 0, 0), None);
    let practice = Rules::nes().in_mode(Mode::Practice);
    assert_eq!(Stage::of(&tapping(&practice, 15), 0, 0, 0), Some(Stage::after_lines(0)));
    let under_a_tall_stack = |level| Stage::of(&tapping(&Rules::nes(), 12), level, 0, 17);
    assert!(under_a_tall_stack(0).is_none() && under_a_tall_stack(18).is_some());
}

#[test]
fn a_stage_counts_the_points_that_the_game_gives() {
    let rules = from_level(18);
    let mut bot =
        RealTimeBot::new(Modern::new(Budget::Nodes(0)), tapping(&rules, 12)).with_reaction(21);
    let (mut game, mut clears) = (Engine::new(rules, 1).unwrap(), Vec::new());
    while game.view().lines() < 150 && !game.is_over() {
        bot.play(&mut game, 60, &mut |event| match event {
            Event::Locked(lock) if lock.lines > 0 => clears.push(lock),
            _ => {}
        });
    }
    let mut stage = Stage::after_lines(0);
    for clear in &clears {
        let (next, above_par) = stage.after_clear(clear.lines.into());
        let for_soft_drop = clear.points as i32 - (above_par + stage.par() - next.par());
        assert!((0..20).contains(&for_soft_drop), "{stage:?} {clear:?}");
        stage = next;
    }
    assert!(stage.lines >= 150 && game.view().score() > 550_000, "{:?}", game.view());
}

#[test]
fn a_review_takes_the_tetris_and_counts_the_cost_of_covering_the_well() {
    let (rules, well) =
        (from_level(18), <Stack>::parse(&"XXXXXXXXX.\n".repeat(4), 10, 20).unwrap());
    let generator = tapping(&rules, 12);
    let game: Engine<_> = Engine::builder(rules)
        .stack(&well)
        .factory(Sequence::new([Kind::I, Kind::O]))
        .build()
        .unwrap();
    let position = Position::with_gravity(&game.view(), &generator);
    let (bot, covering) =
        (Modern::new(Budget::Nodes(20_000)), Placement::new(Kind::I, Orientation::North, 6, 4));
    let review = bot.review(&position, covering).unwrap();
    assert!(bot.nes_search(&position).is_some());
    // Uncovering the well burns one line, which would otherwise have been part of a tetris.
    assert!(review.best.x == 9 && (0.5..2.0).contains(&review.loss), "{review:?}");
    assert_eq!(bot.review(&position, review.best).unwrap().loss, 0.0);
}
