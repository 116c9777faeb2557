use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::factory::Sequence;
use tetris_core::rules::Preset;
use tetris_core::{
    Board, Engine, Game, Garbage, Input, Kind, Mode, Orientation, Rules, Spin, Stack, Status,
};
use tetris_search::simd::{BoardLanes, LANES, levels};

use super::evaluate::{BoardValue, evaluate};
use super::weights::Weights;
use super::*;
use std::time::Duration;

fn evaluate_one(board: &Board, weights: &Weights, has_spins: bool) -> BoardValue {
    let boards = BoardLanes::of(&vec![board.clone(); 3], board.width(), 0);
    let on = |level| {
        let mut values = [BoardValue::default(); LANES];
        evaluate(level, weights, has_spins, &boards, &mut values);
        values[2]
    };
    let values: Vec<BoardValue> = levels().into_iter().map(on).collect();
    assert!(values.iter().all(|value| *value == values[0]), "{values:?}");
    values[0]
}

fn feature(board: &Board, name: &str, has_spins: bool) -> usize {
    evaluate_one(board, &Weights::new(MODERN[0].map(|(each, _)| (each == name).into())), has_spins)
        .shape as usize
}

fn game(rows: &str, queue: &str) -> Engine<Sequence<Vec<Kind>>> {
    let stack: Stack = Stack::parse(rows, 10, 20).unwrap();
    let pieces = Sequence::new(queue.chars().filter_map(Kind::from_letter).collect());
    Engine::builder(Rules::guideline()).stack(&stack).factory(pieces).build().unwrap()
}

fn play<F: tetris_core::PieceFactory>(game: &mut Engine<F>, bot: &Modern) -> tetris_core::Outcome {
    game.wait_for_piece();
    game.place(bot.rank(&Position::of(&game.view()))[0]).unwrap()
}

proptest! {
    #[test]
    fn features_are_those_of_a_count_cell_by_cell(width in 4..14u8, rows in vec(any::<[u16; 2]>(), 0..14)) {
        let mut board = Board::new(width, 20).unwrap();
        for (y, [a, b]) in (0..).zip(rows) {
            (0..width).for_each(|x| board.set(x, y, if y < 6 { a | b } else { a & b } >> x & 1 != 0));
        }
        board.clear_full_rows();
        let width = i32::from(width);
        let filled = |x: i32, y: i32| y < 0 || !(0..width).contains(&x) || board.is_filled(x as u8, y as u8);
        let height = |x| (0..32).rfind(|&y| filled(x, y)).map_or(0, |y| y + 1);
        let is_hole = |x, y| !filled(x, y) && y < height(x);
        let cells = |test: &dyn Fn(i32, i32) -> bool| (0..width).map(|x| (0..32).filter(|&y| test(x, y)).count()).sum::<usize>();
        let well = (0..width).min_by_key(|&x| height(x)).unwrap();
        let banks = |x| height(x - 1).min(height(x + 1));
        let levelled = |x| if x == well { banks(x).max(height(x)) } else { height(x) };
        let steps = || (1..width).map(|x| levelled(x).abs_diff(levelled(x - 1)) as usize);
        let covering = |x| (0..32).filter(|&y| filled(x, y) && (0..y).any(|below| is_hole(x, below))).count().min(8);
        let ready = (height(well)..32).filter(|&y| (0..width).all(|x| x == well || filled(x, y)));
        let holed_rows: Vec<i32> = (0..32).rev().filter(|&y| (0..width).any(|x| is_hole(x, y))).collect();
        let covers = |y, nth| holed_rows.get(nth).is_some_and(|&row| y > row && (0..width).any(|x| is_hole(x, row) && filled(x, y)));
        let is_over = |y, nth| covers(y, nth) && !(0..nth).any(|earlier| covers(y, earlier));
        let rows_over = |nth| (0..32).filter(|&y| is_over(y, nth)).count();
        let gaps_over = |nth| cells(&|x, y| is_over(y, nth) && !filled(x, y));
        for (name, expected) in [
            ("rows_over_first_hole", rows_over(0)),
            ("rows_over_second_hole", rows_over(1)),
            ("rows_over_third_hole", rows_over(2)),
            ("gaps_over_first_hole", gaps_over(0)),
            ("gaps_over_second_hole", gaps_over(1)),
            ("gaps_over_third_hole", gaps_over(2)),
            ("holes", cells(&is_hole)),
            ("holed_rows", (0..32).filter(|&y| (0..width).any(|x| is_hole(x, y))).count()),
            ("covering_cells", (0..width).map(covering).sum()),
            ("overhangs", cells(&|x, y| is_hole(x, y) && [-1, 1].iter().any(|side| height(x + side).max(height(x + 2 * side)) <= y))),
            ("row_transitions", cells(&|x, y| filled(x, y) != filled(x + 1, y)) + cells(&|x, y| x == 0 && !filled(x, y))),
            ("column_transitions", cells(&|x, y| filled(x, y) != filled(x, y - 1))),
            ("steps", steps().sum()),
            ("steps_squared", steps().map(|step| step * step.min(6)).sum()),
            ("ready_rows", ready.count().min(4)),
            ("well_from_wall", well.min(width - 1 - well).min(3) as usize),
            ("other_wells", (0..width).map(|x| (banks(x) - levelled(x) - 1).max(0) as usize).sum()),
        ] {
            let found = feature(&board, name, false).wrapping_add(if name == "row_transitions" { 64 } else { 0 });
            prop_assert_eq!(found, expected, "{} of\n{}", name, board);
        }
        prop_assert_eq!(evaluate_one(&board, &Weights::of(Style::Attack), true).height, board.stack_height());
    }
}

#[test]
fn slots_are_seen_from_both_sides_and_a_t_can_really_spin_into_them() {
    for (rows, slot, lines) in [
        ("XX........ X...XXXXXX XX.XXXXXXX", "double_slot", 2),
        ("XX........ X...XXXXX. XX.XXXXXXX", "single_slot", 1),
        ("XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX", "triple_slot", 3),
    ] {
        let mirrored =
            rows.split(' ').map(|row| row.chars().rev().collect::<String>() + "\n").collect();
        for text in [rows.replace(' ', "\n"), mirrored] {
            let mut game = game(&text, "T");
            assert_eq!(feature(game.board(), slot, true), 1, "{text}");
            assert_eq!(
                feature(game.board(), "holes", true),
                usize::from(lines == 1) + usize::from(lines == 3),
                "{text}"
            );
            let outcome = play(&mut game, &Modern::new(Budget::Nodes(100)));
            assert_eq!((outcome.spin, outcome.lines), (Spin::Full, lines), "{text}");
        }
    }
}

#[test]
fn a_node_budget_gives_the_same_moves_on_any_threads() {
    let mut game = Engine::new(Rules::srs_plus(), 3).unwrap();
    let bot = Modern::new(Budget::Nodes(60_000));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for _ in 0..12 {
        let position = Position::of(&game.view());
        assert_eq!(pool.install(|| bot.clone().in_parallel().rank(&position)), bot.rank(&position));
        play(&mut game, &bot);
    }
}

#[test]
fn it_plays_every_preset_at_any_size_and_any_budget() {
    let sizes = [(0, 0), (6, 60), (23, 12)];
    for (preset, (width, height)) in
        Preset::ALL.iter().flat_map(|preset| sizes.map(|size| (preset, size)))
    {
        let mut rules = preset.rules().in_mode(Mode::Endless);
        if width > 0 {
            (rules.width, rules.height) = (width, height);
        }
        let mut game = Engine::new(rules, 1).unwrap();
        for budget in [Budget::Nodes(0), Budget::Nodes(500), Budget::Time(Duration::ZERO)]
            .repeat(15 + usize::from(width) / 2)
        {
            play(&mut game, &Modern::new(budget));
        }
        assert!(
            !game.is_over() && game.view().lines() > 0,
            "{} {width}\n{}",
            preset.name(),
            game.stack()
        );
    }
}

#[test]
fn it_attacks_and_survives_garbage() {
    let bot = Modern::new(Budget::Nodes(10_000));
    let mut game = Engine::new(Rules::guideline().in_mode(Mode::Practice), 2).unwrap();
    for piece in 0..200 {
        if piece % 10 == 0 {
            game.input(Input::Garbage(Garbage::new(6, piece / 10 * 3 % 10)), &mut |_| {});
        }
        game.wait(400);
        play(&mut game, &bot);
    }
    assert!(!game.is_over() && game.view().attack() > 120, "{:?}", game.view());
}

#[test]
fn it_digs_to_the_floor_with_few_pieces() {
    for mode in [Mode::Dig, Mode::Cheese] {
        let mut game = Engine::new(Rules::guideline().in_mode(mode), 2).unwrap();
        while !game.is_over() && game.view().pieces() < 70 {
            play(&mut game, &Modern::new(Budget::Nodes(10_000)));
        }
        assert_eq!((game.view().status(), game.view().rows_to_dig()), (Status::Won, 0), "{mode}");
    }
}

#[test]
fn it_survives_with_no_preview() {
    for rules in [Rules::wide(), Rules::pivot(), Rules::plain(), Rules::nudge(), Rules::led()] {
        let mut game = Engine::new(rules, 1).unwrap();
        for _ in 0..500 {
            play(&mut game, &Modern::new(Budget::Nodes(3000)));
        }
        assert!(!game.is_over() && game.board().stack_height() < 13, "{}", game.stack());
    }
}

#[test]
fn it_builds_a_charge_with_spins_of_every_piece_under_league_rules() {
    let (mut game, bot) =
        (Engine::new(Rules::league(), 1).unwrap(), Modern::new(Budget::Nodes(20_000)));
    let (mut other_spins, mut longest) = (0, 0);
    for _ in 0..150 {
        let lock = play(&mut game, &bot);
        other_spins +=
            u32::from(lock.lines > 0 && lock.spin != Spin::None && lock.piece.kind() != Kind::T);
        longest = longest.max(game.view().streak().charge());
    }
    assert!(other_spins > 2 && longest >= 2, "{other_spins} spins and a charge of {longest}");
}

#[test]
fn it_takes_a_perfect_clear_in_sight_and_its_review_agrees() {
    let opener = "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT";
    let (mut game, bot) = (game(opener, "IJSOTZLI"), Modern::new(Budget::Nodes(20_000)));
    let is_clear = (0..4).any(|_| {
        let position = Position::of(&game.view());
        let solver = tetris_search::PerfectClear::new(&position.rules, position.board());
        let pieces: Vec<_> = position.held.into_iter().chain(position.queue.clone()).collect();
        let lines = position.board().stack_height();
        let solved = solver.lines(lines).solve(&pieces).unwrap().finish().unwrap().unwrap();
        assert_eq!(bot.review(&position, solved.placements()[0]).unwrap().loss, 0.0);
        play(&mut game, &bot).perfect_clear
    });
    assert!(is_clear, "{}", game.stack());
}

#[test]
fn covering_a_well_costs_more_when_the_bag_must_deal_an_i() {
    let position = Position::of(&game(&"XXXXXXXXX.\n".repeat(4), "O").view());
    let (bot, covering) =
        (Modern::new(Budget::Nodes(5000)), Placement::new(Kind::O, Orientation::North, 8, 4));
    let loss = |next| {
        bot.review(&Position { bag: Some(vec![next]), ..position.clone() }, covering).unwrap().loss
    };
    assert!(loss(Kind::I) > loss(Kind::O) + 2.0, "{} {}", loss(Kind::I), loss(Kind::O));
}

#[test]
fn it_finds_a_perfect_clear_through_hold() {
    let mut game = game("XXXXXX....\nXXXXXX....", "SJJZ");
    assert!((0..2).any(|_| play(&mut game, &Modern::new(Budget::Nodes(20_000))).perfect_clear));
}

#[test]
fn thinking_in_slices_of_any_size_ranks_as_thinking_at_once_does() {
    for rules in [Rules::guideline(), Rules::pentomino(), Rules::nes()] {
        let (mut game, bot) = (Engine::new(rules, 3).unwrap(), Modern::new(Budget::Nodes(40_000)));
        for nodes in [0, 700, 3000, u64::MAX].repeat(3) {
            game.wait_for_piece();
            let position = Position::of(&game.view());
            let mut thinking = bot.clone().in_parallel().think(position.clone());
            let slices = (1..).find(|_| thinking.step(nodes).is_some()).unwrap();
            assert_eq!(thinking.ranked(), Some(&bot.rank(&position)[..]));
            assert_eq!(slices > 1, nodes < u64::MAX, "{slices} slices of {nodes}");
            play(&mut game, &bot);
        }
    }
}

#[test]
fn it_survives_playing_for_points_with_the_least_budget() {
    let mut game = Engine::new(Rules::guideline().in_mode(Mode::Practice), 1).unwrap();
    for _ in 0..500 {
        play(&mut game, &Modern::new(Budget::Nodes(0)).playing_for(Aim::Score));
    }
    assert!(!game.is_over());
}

#[test]
fn the_network_cancels_garbage_that_would_top_it_out() {
    let bot = Modern::new(Budget::Nodes(NODES_FOR_THE_NETWORK));
    let mut game = game(&"XXXXXXXXX.\n".repeat(14), "IOOSZ");
    game.input(Input::Garbage(Garbage::new(8, 0)), &mut |_| {});
    game.wait(400);
    assert_eq!(play(&mut game, &bot).lines, 4);
    assert!((0..3).all(|_| play(&mut game, &bot).piece.y() < 20), "{}", game.stack());
}

#[test]
fn a_network_of_ones_own_replaces_only_the_one_of_its_size() {
    let position = Position::of(&game("XXX..XXX.X\nXXXX.XXXXX", "SZLJOI").view());
    let bot = Modern::new(Budget::Nodes(NODES_FOR_THE_NETWORK));
    let with_zeros =
        |inputs| bot.clone().with_network(Arc::new(Network::zero(inputs))).rank(&position);
    assert_ne!(with_zeros(VERSUS.input_count()), bot.rank(&position));
    assert_eq!(with_zeros(3), bot.rank(&position));
}

#[test]
fn the_network_plays_only_where_its_combos_pay() {
    let mut without_combos = Rules::guideline();
    without_combos.attack.combos = tetris_core::rules::ComboTable::new(&[0]).unwrap();
    let known = [Rules::guideline(), Rules::jstris(), Rules::srs_plus(), without_combos];
    assert_eq!(known.each_ref().map(learned::knows), [true, true, true, false]);
}
