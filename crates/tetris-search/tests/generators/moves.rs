//! Checks the vector search against the plain search, and plays the key sequences in the engine.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::factory::Sequence;
use tetris_core::rotation::{ARS, Kicks, LED, PIVOT, PieceSet, SRS, Spins};
use tetris_core::rules::{BlockOut, Ceiling, LockReset, Preset, Tables};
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

fn srs_rules() -> impl Strategy<Value = Rules> {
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

/// Other shapes, any kick system and spin rule, and random kicks for T and Z, a few of them long.
fn own_rotation() -> impl Strategy<Value = Rules> {
    let step = || prop_oneof![20 => -3..=3i8, 1 => -20..=20i8];
    let list = (select(&Orientation::ALL[..]), select(&Turn::ALL[..]), vec((step(), step()), 0..8));
    let shapes = select(vec![&ARS, &LED, &PIVOT, &SRS]);
    (srs_rules(), kick_systems(), shapes, vec(list, 0..12)).prop_map(
        |(mut rules, kicks, shapes, lists)| {
            let tables = Tables::builder().shapes(shapes);
            let tables = lists.iter().fold(tables, |tables, (from, turn, offsets)| {
                tables.kicks(&[Kind::T, Kind::Z], *from, *turn, offsets)
            });
            rules.rotation.kicks = kicks;
            rules.with_owned_tables(tables.build())
        },
    )
}

fn kick_systems() -> impl Strategy<Value = Kicks> {
    select(vec![Kicks::None, Kicks::Srs, Kicks::Ars, Kicks::WallPush, Kicks::Nudge, Kicks::Nearby])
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
    (srs_rules(), picture, kick_systems(), select(vec![Kind::T, Kind::Nine])).prop_map(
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

/// Any rules on any size of board, half of the time 10 wide, which has code of its own.
fn any_rules() -> impl Strategy<Value = Rules> {
    let rules = prop_oneof![presets(), own_rotation(), own_piece()];
    let size = (prop_oneof![2 => Just(10), 1 => 4..=17u8, 1 => 4..=64u8], 4..=60u8);
    (rules, prop::option::weighted(0.7, size), prop::bool::weighted(0.2)).prop_filter_map(
        "the board is too small for the pieces",
        |(mut rules, size, overlaps)| {
            (rules.width, rules.height) = size.unwrap_or((rules.width, rules.height));
            if overlaps {
                rules.top_out.block_out = BlockOut::AtLock;
            }
            rules.validate().is_ok().then_some(rules)
        },
    )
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

/// Checks the placements, their count and the children at every level of vector instructions.
fn check_against_the_plain_search(
    mut generator: MoveGenerator,
    terrains: &[Terrain],
    (kind, floor): (Kind, u8),
) -> Result<(), TestCaseError> {
    let boards = Vec::from_iter(terrains.iter().map(|terrain| terrain.board(generator.rules())));
    let expected: Vec<Vec<Placement>> =
        boards.iter().map(|board| generator.plain_moves(board, kind).iter().collect()).collect();
    for level in levels() {
        generator = generator.with_simd(level);
        let mut found = vec![vec![]; boards.len()];
        generator.for_each_move(&boards, kind, |index, placement| found[index].push(placement));
        for ((found, expected), board) in found.iter().zip(&expected).zip(&boards) {
            prop_assert_eq!(found, expected, "{:?} on\n{}", level, board);
        }
        prop_assert_eq!(generator.count_moves(&boards, kind), expected.concat().len() as u64);
        check_children(&generator, &boards, (kind, floor), &expected)?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(thorough::random_cases(256))]

    #[test]
    fn the_vector_search_finds_what_the_plain_search_finds_under_srs(
        rules in srs_rules(),
        terrains in terrains(),
        kind in prop_oneof![Just(Kind::T), Just(Kind::I), select(&Kind::ALL[..])],
        spawn_row in prop::option::weighted(0.3, 0..62u8),
    ) {
        let mut generator = MoveGenerator::new(&rules).unwrap();
        if let Some(row) = spawn_row {
            generator = generator.with_spawn_row(row);
        }
        check_against_the_plain_search(generator, &terrains, (kind, 0))?;
    }

    #[test]
    fn the_vector_search_finds_what_the_plain_search_finds_under_any_rules(
        rules in any_rules(),
        mut terrains in terrains(),
        kind: usize,
        floor in prop_oneof![3 => Just(0), 1 => 1..3u8],
    ) {
        // The plain search is slow on a large board.
        terrains.truncate(1 + 2000 / (usize::from(rules.width) * usize::from(rules.height)));
        let generator = MoveGenerator::new(&rules).unwrap();
        check_against_the_plain_search(generator, &terrains, (kind_of(&rules, kind), floor))?;
    }

    #[test]
    fn perft_counts_what_the_plain_search_counts(
        rules in prop_oneof![srs_rules(), any_rules().prop_filter("slow", |rules| rules.width <= 16)],
        terrain in prop_oneof![terrain(12), terrain(34)],
        kinds: [usize; 2],
    ) {
        let queue = kinds.map(|number| kind_of(&rules, number));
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
        rules in srs_rules(),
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
