//! Checks the vector path against the plain search, and plays the key sequences in the engine.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::factory::Sequence;
use tetris_core::rotation::{ARS, Kicks, LED, PIVOT, PieceSet, SRS, Spins};
use tetris_core::rules::{Ceiling, LockReset, Preset, Tables};
use tetris_core::{
    Board, Button, Engine, Event, Game, Kind, Orientation, Placement, Rules, Spin, Stack, Turn,
};
use tetris_search::simd::levels;
use tetris_search::{Key, MoveGenerator, perft};

/// How a random board is built: garbage, then loose cells, then towers that wall the spawn in.
#[derive(Clone, Debug)]
struct Terrain {
    garbage_holes: Vec<u8>,
    rubble: Vec<[u64; 3]>,
    density: u8,
    towers: Vec<(u8, u8)>,
}

impl Terrain {
    fn board(&self, rules: &Rules) -> Board {
        let empty = Engine::new(rules.clone(), 0).unwrap();
        let (mut board, width) = (empty.board().clone(), rules.width);
        let garbage = self.garbage_holes.iter().map(|hole| !(1 << (hole % width)));
        let rubble = self.rubble.iter().map(|&[a, b, c]| match self.density {
            0 => a & b & c,
            1 => a & b,
            2 => a & (b | c),
            3 => a,
            _ => a | b & c,
        });
        for (y, row) in (0..).zip(garbage.chain(rubble)) {
            (0..width).for_each(|x| board.set(x, y, row >> x & 1 != 0));
        }
        for &(x, height) in &self.towers {
            (0..height).for_each(|y| board.set(x % width, y, true));
        }
        board
    }
}

fn terrain(max_rows: usize) -> impl Strategy<Value = Terrain> {
    let garbage = prop_oneof![Just(vec![]), vec(any::<u8>(), 0..=max_rows / 2)];
    let tower = (any::<u8>(), 0..=max_rows as u8);
    let towers = prop_oneof![3 => Just(vec![]), 1 => vec(tower, 1..4)];
    (garbage, vec(any::<[u64; 3]>(), 0..=max_rows * 2 / 3), 0..5u8, towers).prop_map(
        |(garbage_holes, rubble, density, towers)| Terrain {
            garbage_holes,
            rubble,
            density,
            towers,
        },
    )
}

/// Only a batch of boards with similar heights uses a narrow word or skips its bottom rows, so some
/// batches are generated with similar heights.
fn terrains() -> impl Strategy<Value = Vec<Terrain>> {
    let batch = |rows, garbage: usize| {
        vec(terrain(rows), 1..40).prop_map(move |mut batch| {
            batch.iter_mut().for_each(|each| each.garbage_holes.extend(vec![9; garbage]));
            batch
        })
    };
    prop_oneof![batch(10, 0), batch(24, 0), batch(8, 14), batch(8, 30), batch(56, 0)]
}

fn tuned_rules() -> impl Strategy<Value = Rules> {
    let height = prop_oneof![3 => Just(20), 1 => 4..=60u8];
    use Spins::{All, AllMini, AllMiniPlus, AllPlus, TSpins, ThreeCorner};
    let spins = select(vec![
        Spins::None,
        ThreeCorner,
        ThreeCorner,
        TSpins,
        AllMini,
        AllMiniPlus,
        All,
        AllPlus,
    ]);
    (height, spins, any::<[bool; 4]>(), prop::bool::weighted(0.1)).prop_map(
        |(height, spins, flags, solid)| {
            let mut rules = Rules::guideline();
            rules.height = height;
            rules.rotation.kicks = if flags[0] { Kicks::SrsPlus } else { Kicks::Srs };
            rules.spins = spins;
            (rules.rotation.half_turn, rules.rotation.anticlockwise) = (flags[2], flags[3]);
            rules.spawn.drop = flags[1];
            rules.ceiling = if solid { Ceiling::Solid } else { Ceiling::Open };
            rules
        },
    )
}

fn presets() -> impl Strategy<Value = Rules> {
    select(Preset::ALL.iter().map(Preset::rules).collect::<Vec<_>>())
}

/// Guideline rules with other shapes, and with random kicks for T.
fn own_rotation() -> impl Strategy<Value = Rules> {
    let list =
        (select(&Orientation::ALL[..]), select(&Turn::ALL[..]), vec((-4..=4i8, -4..=4i8), 0..8));
    (select(vec![&ARS, &LED, &PIVOT, &SRS]), vec(list, 1..8)).prop_map(|(shapes, lists)| {
        let tables =
            lists.iter().fold(Tables::builder().shapes(shapes), |tables, (from, turn, offsets)| {
                tables.kicks(&[Kind::T], *from, *turn, offsets)
            });
        Rules::srs_plus().with_owned_tables(tables.build())
    })
}

/// Any kicks and spins, with one piece of 1 to 8 scattered cells beside or in place of the seven.
fn own_piece() -> impl Strategy<Value = Rules> {
    let picture = (1..=5usize).prop_flat_map(|size| {
        btree_set(0..size * size, 1..=(size * size).min(8)).prop_map(move |cells| {
            let row = |y| {
                String::from_iter(
                    (0..size).map(|x| if cells.contains(&(y * size + x)) { '#' } else { '.' }),
                )
            };
            Vec::from_iter((0..size).map(row)).join("/")
        })
    });
    let kicks = select(vec![
        Kicks::None,
        Kicks::Srs,
        Kicks::Ars,
        Kicks::WallPush,
        Kicks::Nudge,
        Kicks::Nearby,
    ]);
    (tuned_rules(), picture, kicks, select(vec![Kind::T, Kind::Nine])).prop_map(
        |(mut rules, picture, kicks, kind)| {
            (rules.height, rules.rotation.kicks) = (rules.height.max(5), kicks);
            rules.with_owned_pieces(
                PieceSet::builder().tetrominoes(&SRS).piece(kind, &picture).build(),
            )
        },
    )
}

/// One of the kinds that the rules have: often the T, or else the last, which is no tetromino if any
/// is not.
fn kind_of(rules: &Rules, number: usize) -> Kind {
    let kinds = Vec::from_iter(rules.kinds());
    match number % 4 {
        0 | 1 => Kind::T,
        2 => kinds[kinds.len() - 1],
        _ => kinds[number / 4 % kinds.len()],
    }
}

#[test]
fn the_vector_path_takes_spelt_out_srs_but_no_other_own_kicks() {
    let is_tuned = |rules: &Rules| MoveGenerator::new(rules).unwrap().uses_simd();
    assert!(is_tuned(&Rules::srs_plus().with_owned_tables(Rules::srs_plus().to_tables())));
    static KICK: Tables =
        Tables::builder().kicks(&[Kind::O], Orientation::West, Turn::Clockwise, &[(0, 1)]).build();
    static SHAPES: Tables = Tables::builder().shapes(&ARS).build();
    assert!(!is_tuned(&Rules::guideline().with_tables(&KICK)));
    assert!(!is_tuned(&Rules::guideline().with_tables(&SHAPES)));
}

fn start(rules: &Rules, board: &Board, kind: Kind) -> Engine<Sequence<[Kind; 1]>> {
    let stack = Stack::from(board.clone());
    Engine::builder(rules.clone()).stack(&stack).factory(Sequence::new([kind])).build().unwrap()
}

/// Plays `keys`, and returns the placement if the last key locked the piece and no earlier one did.
fn played(generator: &MoveGenerator, game: &mut impl Game, keys: &[Key]) -> Option<Placement> {
    let mut locked = None;
    for key in keys {
        if locked.is_some() {
            return None;
        }
        key.apply(game, &mut |event| {
            if let Event::Locked(outcome) = event {
                locked = Some(generator.placement(outcome.piece).with_spin(outcome.spin));
            }
        });
    }
    locked
}

/// Checks that each board has exactly one child for each of its `expected` placements.
fn check_children(
    generator: &MoveGenerator,
    boards: &[Board],
    (kind, floor): (Kind, u8),
    expected: &[Vec<Placement>],
) -> Result<(), TestCaseError> {
    let (mut unseen, mut wrong) = (expected.to_vec(), Vec::new());
    generator.for_each_child(boards, (kind, floor), &mut |children| {
        for lane in 0..children.boards.count {
            let (parent, placement) = (children.parents[lane] as usize, children.placement(lane));
            let mut board = boards[parent].clone();
            board.lock(generator.piece(placement));
            let is_cut = board.stack_height() > 32 || board.full_rows() % (1 << floor) != 0;
            let cleared = (board.clear_full_rows() >> floor) as u32;
            let columns = (0..board.width()).map(|x| (board.column(x) >> floor) as u32);
            let is_right = cleared == children.cleared[lane]
                && columns.eq(children.boards.columns.iter().map(|words| words[lane]));
            match unseen[parent].iter().position(|&each| each == placement) {
                Some(at) if is_right || is_cut => _ = unseen[parent].swap_remove(at),
                _ => wrong.push((parent, placement)),
            }
        }
    });
    prop_assert_eq!((wrong, unseen.concat()), (vec![], vec![]));
    Ok(())
}

proptest! {
    #[test]
    fn the_tuned_path_finds_what_the_plain_search_finds(
        rules in tuned_rules(),
        terrains in terrains(),
        kind in prop_oneof![Just(Kind::T), Just(Kind::I), select(&Kind::ALL[..])],
        spawn_row in prop::option::weighted(0.3, 0..62u8),
    ) {
        let mut generator = MoveGenerator::new(&rules).unwrap();
        if let Some(row) = spawn_row {
            generator = generator.with_spawn_row(row);
        }
        let boards: Vec<Board> = terrains.iter().map(|terrain| terrain.board(&rules)).collect();
        let expected: Vec<Vec<Placement>> =
            boards.iter().map(|board| generator.plain_moves(board, kind).iter().collect()).collect();
        for level in levels() {
            generator = generator.with_simd(Some(level));
            prop_assert!(generator.uses_simd());
            let mut found = vec![vec![]; boards.len()];
            generator.for_each_move(&boards, kind, |index, placement| found[index].push(placement));
            for ((found, expected), board) in found.iter().zip(&expected).zip(&boards) {
                prop_assert_eq!(found, expected, "{:?} on\n{}", level, board);
            }
            prop_assert_eq!(generator.count_moves(&boards, kind), expected.concat().len() as u64);
            check_children(&generator, &boards, (kind, 0), &expected)?;
        }
    }

    #[test]
    fn the_search_by_columns_finds_what_the_plain_search_finds(
        mut rules in prop_oneof![2 => presets(), 1 => own_rotation(), 2 => own_piece()],
        size in prop::option::of((4..=64u8, 4..=60u8)),
        terrains in vec(terrain(24), 1..4),
        kind: usize,
        floor in 0..3u8,
    ) {
        (rules.width, rules.height) = size.unwrap_or((rules.width, rules.height));
        prop_assume!(rules.validate().is_ok());
        let kind = kind_of(&rules, kind);
        if kind == Kind::T && rules.has_t_spins() {
            rules.spins = Spins::None;
        }
        let generator = MoveGenerator::new(&rules).unwrap().with_simd(None);
        let boards: Vec<Board> = terrains.iter().map(|terrain| terrain.board(&rules)).collect();
        let expected: Vec<Vec<Placement>> =
            boards.iter().map(|board| generator.plain_moves(board, kind).iter().collect()).collect();
        let mut found = vec![vec![]; boards.len()];
        generator.for_each_move(&boards, kind, |index, placement| found[index].push(placement));
        prop_assert_eq!(&found, &expected, "on {:?}", boards);
        check_children(&generator, &boards, (kind, floor), &expected)?;
    }

    #[test]
    fn perft_counts_what_the_plain_search_counts(
        rules in tuned_rules(),
        terrain in prop_oneof![terrain(12), terrain(34)],
        queue in vec(select(&Kind::ALL[..]), 2),
    ) {
        let (generator, board) = (MoveGenerator::new(&rules).unwrap(), terrain.board(&rules));
        let children = generator.plain_moves(&board, queue[0]).iter().map(|placement| {
            let mut child = board.clone();
            child.lock(rules.piece(placement));
            child.clear_full_rows();
            generator.plain_moves(&child, queue[1]).len() as u64
        });
        prop_assert_eq!(perft(&generator, &board, &queue, 1), Ok(children.sum()));
    }

    #[test]
    fn the_engine_accepts_every_placement_with_its_spin(
        rules in tuned_rules(),
        terrain in terrain(16),
        kind in select(&Kind::ALL[..]),
    ) {
        let board = terrain.board(&rules);
        for placement in MoveGenerator::new(&rules).unwrap().moves(&board, kind) {
            let spin = start(&rules, &board, kind).place(placement).map(|lock| lock.spin);
            prop_assert_eq!(spin, Ok(placement.spin), "{:?} on\n{}", placement, board);
        }
    }

    #[test]
    fn keys_lock_the_same_cells_with_the_same_spin(
        mut rules in prop_oneof![3 => presets(), 1 => own_rotation(), 1 => own_piece()],
        terrain in terrain(12),
        kind: usize,
        capped: bool,
    ) {
        let kind = kind_of(&rules, kind);
        if !capped && matches!(rules.lock.reset, LockReset::Moves(_)) {
            rules.lock.reset = LockReset::AnyMove;
        }
        let (generator, board) = (MoveGenerator::new(&rules).unwrap(), terrain.board(&rules));
        for placement in generator.moves(&board, kind) {
            let Some(keys) = generator.keys(&board, placement) else {
                prop_assert!(matches!(rules.lock.reset, LockReset::Moves(_)), "no keys for {:?}", placement);
                continue;
            };
            let locked = played(&generator, &mut start(&rules, &board, kind), &keys);
            prop_assert_eq!(locked, Some(placement), "{:?} on\n{}", keys, board);
        }
    }
}

#[test]
fn no_fewer_taps_reach_a_placement() {
    let rules = Rules::srs_plus();
    let generator = MoveGenerator::new(&rules).unwrap();
    // The stack ends just under the spawn, so that tucks and spins take few taps and the test can
    // try every sequence.
    let top = "..XX......\n.XX...XXXX\n.XXX.XXXXX\n";
    let board = Board::parse(&format!("{top}{}", "XXXXXXXXX.\n".repeat(16)), 10, 20).unwrap();
    let mut games = vec![start(&rules, &board, Kind::T)];
    let mut reached = vec![];
    for taps in 1..=5 {
        let mut longer = vec![];
        for (game, &button) in
            games.iter().flat_map(|game| Button::ALL.iter().map(move |b| (game, b)))
        {
            let mut game = game.clone();
            match played(&generator, &mut game, &[Key::Tap(button)]) {
                Some(placement) if !reached.contains(&placement) => {
                    assert_eq!(
                        generator.keys(&board, placement).unwrap().len(),
                        taps,
                        "{placement:?}"
                    );
                    reached.push(placement);
                }
                None if button != Button::Hold => longer.push(game),
                _ => {}
            }
        }
        games = longer;
    }
    assert!(
        reached.len() > 25 && reached.iter().any(|each| each.spin != Spin::None),
        "{reached:?}"
    );
}

#[test]
fn a_placement_that_nothing_leads_to_has_no_keys() {
    let generator = MoveGenerator::new(&Rules::guideline()).unwrap();
    let board: Board = "XXXXXXXXX.\nX..XXXXXXX\nX..XXXXXXX".parse().unwrap();
    let sealed = Placement::new(Kind::O, tetris_core::Orientation::North, 1, 0);
    assert!(board.fits(generator.piece(sealed)));
    assert!(!generator.moves(&board, Kind::O).contains(sealed));
    assert_eq!(generator.keys(&board, sealed), None);
}

#[test]
fn generating_allocates_nothing() {
    let tall = "X.XXXXXXXX\n".repeat(19);
    for rules in [Rules::guideline(), Rules::tgm()] {
        let generator = MoveGenerator::new(&rules).unwrap();
        let boards = ["", "XX........\nX...XXXXXX", &tall]
            .map(|text| Board::<tetris_core::Standard>::parse(text, 10, 20).unwrap());
        let mut found = 0;
        let allocations = allocation_counter::measure(|| {
            for kind in Kind::ALL {
                generator.for_each_move(&boards, kind, |_, _| found += 1);
                found += generator.moves(&boards[1], kind).iter().count();
            }
        });
        assert_eq!(allocations.count_total, 0);
        assert!(found > 400);
    }
}
