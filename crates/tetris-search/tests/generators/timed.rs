//! Checks the timed generator against the engine, and against trying every input on every tick.

use std::collections::{BTreeSet, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::factory::Sequence;
use tetris_core::rules::{Fall, Gravity, LockReset, LockTrigger};
use tetris_core::{
    Board, Button, Engine, Event, Game, Input, Kind, Mode, Placement, Rules, Stack, Turn,
};
use tetris_search::{InputSpeed, MoveGenerator, RouteStart, TimedGenerator};

type OnePiece = Engine<Sequence<[Kind; 1]>>;

#[derive(Clone, Debug)]
struct Case {
    rules: Rules,
    rows: Vec<u16>,
    kind: Kind,
    taps: u32,
    waits: (u32, u32),
}

impl Case {
    fn board(&self) -> Board {
        let mut board = Board::new(self.rules.width, self.rules.height).unwrap();
        for (y, row) in (0..).zip(&self.rows) {
            (0..board.width())
                .for_each(|x| board.set(x, y, row >> x & 1 != 0 && x != y % board.width()));
        }
        board
    }

    fn game(&self) -> OnePiece {
        let stack = Stack::from(self.board());
        Engine::builder(self.rules.clone())
            .stack(&stack)
            .factory(Sequence::new([self.kind]))
            .build()
            .unwrap()
    }

    fn start(&self) -> Option<RouteStart> {
        let state = self.game().view().piece_state()?;
        Some(
            RouteStart::in_play(state, self.rules.levels.start)
                .after_waiting(self.waits.0, self.waits.1),
        )
    }

    fn generator(&self) -> TimedGenerator {
        TimedGenerator::new(&self.rules, InputSpeed::tapping(&self.rules, self.taps).unwrap())
            .unwrap()
    }
}

fn at_levels(rules: Rules, levels: &'static [u32]) -> BoxedStrategy<Rules> {
    let rules = select(levels).prop_map(move |level| {
        let mut rules = rules.clone().in_mode(Mode::Endless);
        (rules.levels.start, rules.delays.first_fall) = (level, 0);
        rules
    });
    rules.boxed()
}

/// Guideline rules with one tick per frame, a short lock delay and few move resets, so that trying
/// every tick is affordable.
fn modern_in_frames() -> impl Strategy<Value = Rules> {
    let speeds =
        [(1, 3), (1, 1), (3, 2)].map(|(rows, ticks)| Gravity::Constant(Fall { rows, ticks }));
    (select([&speeds[..], &[Gravity::Instant]].concat()), 2..8u16, 1..5u8).prop_map(
        |(gravity, delay, moves)| {
            let mut rules = Rules::guideline();
            (rules.tick_rate, rules.gravity) = (Rules::tgm().tick_rate, gravity);
            (rules.lock.trigger, rules.lock.reset) =
                (LockTrigger::Delay(delay), LockReset::Moves(moves));
            rules
        },
    )
}

fn cases(
    rules: impl Strategy<Value = Rules>,
    (width, height): (u8, u8),
) -> impl Strategy<Value = Case> {
    let rows =
        vec(any::<[u16; 2]>().prop_map(|[a, b]| a & (b | b >> 3)), 0..usize::from(height) - 2);
    let (taps, kind) = (select(vec![8, 10, 12, 20, 30]), select(&Kind::ALL[..]));
    (rules, rows, kind, taps, (0..5u32, 0..5u32)).prop_map(
        move |(mut rules, rows, kind, taps, waits)| {
            (rules.width, rules.height) = (width, height);
            Case { rules, rows, kind, taps, waits }
        },
    )
}

fn in_frames() -> impl Strategy<Value = Rules> {
    prop_oneof![
        at_levels(Rules::nes(), &[16, 19, 29]),
        at_levels(Rules::tgm(), &[160, 251, 300, 500]),
        modern_in_frames()
    ]
}

/// Where the piece locks as `play` runs.
fn lock_during(
    game: &mut OnePiece,
    play: impl FnOnce(&mut OnePiece, &mut dyn FnMut(Event)),
) -> Option<Placement> {
    let mut locked = None;
    play(game, &mut |event| {
        if let Event::Locked(lock) = event {
            locked = Some(lock);
        }
    });
    locked.map(|lock| {
        MoveGenerator::new(game.rules()).unwrap().placement(lock.piece).with_spin(lock.spin)
    })
}

fn as_set(placements: impl IntoIterator<Item = Placement>) -> BTreeSet<(u8, u8, u8, u8)> {
    placements
        .into_iter()
        .map(|each| (each.orientation as u8, each.x, each.y, each.spin as u8))
        .collect()
}

fn turn_buttons(rules: &Rules) -> impl Iterator<Item = Button> {
    let buttons = [
        (Turn::Clockwise, Button::Clockwise),
        (Turn::Anticlockwise, Button::Anticlockwise),
        (Turn::Half, Button::HalfTurn),
    ];
    buttons.into_iter().filter(|&(turn, _)| rules.rotation.allows(turn)).map(|(_, button)| button)
}

/// Tries every press that the input speed allows on every tick, in the real engine.
fn by_brute_force(case: &Case) -> Vec<Placement> {
    let interval = case.generator().input_speed().ticks_between_taps();
    let (mut open, mut seen, mut found) =
        (vec![(case.game(), case.waits)], HashSet::new(), Vec::new());
    while let Some((game, (shift_wait, turn_wait))) = open.pop() {
        let shifts = [Button::Left, Button::Right]
            .into_iter()
            .filter(|_| shift_wait == 0)
            .map(Some)
            .chain([None]);
        let turns: Vec<_> =
            turn_buttons(&case.rules).filter(|_| turn_wait == 0).map(Some).chain([None]).collect();
        for (shift, &turn) in shifts.flat_map(|shift| turns.iter().map(move |turn| (shift, turn))) {
            for order in [[shift, turn], [turn, shift]]
                .into_iter()
                .take(1 + usize::from(shift.and(turn).is_some()))
            {
                let mut game = game.clone();
                found.extend(lock_during(&mut game, |game, emit| {
                    for button in order.into_iter().flatten() {
                        game.input(Input::Press(button), emit);
                        game.input(Input::Release(button), emit);
                    }
                    game.advance(1, emit);
                }));
                let wait = |pressed: Option<Button>, wait: u32| {
                    pressed.map_or(wait, |_| interval).saturating_sub(1)
                };
                let waits = (wait(shift, shift_wait), wait(turn, turn_wait));
                let key = game.view().piece_state().map(|state| (state, waits));
                if key.is_some_and(|key| seen.insert(key)) {
                    open.push((game, waits));
                }
            }
        }
    }
    found
}

// The cases are fixed, because a rare one takes a minute. CI picks others for each run.
proptest! {
    #![proptest_config(thorough::fixed_cases(30))]

    #[test]
    fn it_finds_what_trying_every_input_finds(case in cases(in_frames(), (6, 6))) {
        let Some(start) = case.start() else { return Ok(()) };
        let found = case.generator().moves(&case.board(), &start);
        prop_assert_eq!(found.len(), as_set(found.clone()).len());
        prop_assert_eq!(as_set(found), as_set(by_brute_force(&case)), "on\n{}", case.board());
    }

    #[test]
    fn the_search_by_rows_finds_what_the_general_one_finds(case in cases(at_levels(Rules::nes(), &[9, 18, 19, 29]), (10, 20))) {
        let (generator, board, start) = (case.generator(), case.board(), case.start().unwrap());
        let general = generator.plain_moves(&board, &start);
        prop_assert_eq!(as_set(generator.moves(&board, &start)), as_set(general), "on\n{}", board);
    }
}

proptest! {
    #![proptest_config(thorough::fixed_cases(20))]

    #[test]
    fn every_route_locks_in_its_place_within_the_tap_rate(
        case in cases(prop_oneof![
            3 => in_frames(),
            1 => at_levels(Rules::league(), &[1, 12, 19]),
            1 => select(vec![Rules::nes(), Rules::tgm(), Rules::led(), Rules::guideline().in_mode(Mode::Practice)]),
        ], (8, 9)),
        uses_auto_shift in prop::bool::weighted(0.3),
    ) {
        let Some(start) = case.start() else { return Ok(()) };
        let input_speed = if uses_auto_shift { InputSpeed::auto_shifting(&case.rules) } else { case.generator().input_speed() };
        let (generator, board) = (TimedGenerator::new(&case.rules, input_speed).unwrap(), case.board());
        let untimed = MoveGenerator::new(&case.rules).unwrap().moves(&board, case.kind);
        for (nth, placement) in generator.moves(&board, &start).into_iter().enumerate() {
            prop_assert!(untimed.contains(placement));
            let route = match nth % 2 {
                0 => generator.route(&board, &start, placement),
                _ => generator.hurried_route(&board, &start, placement, 0),
            };
            let (route, mut game) = (route.unwrap(), case.game());
            prop_assert_eq!(lock_during(&mut game, |game, emit| route.play(game, emit)), Some(placement), "{:?}", route);
            for (buttons, wait) in [(vec![Button::Left, Button::Right], case.waits.0), (turn_buttons(&case.rules).collect(), case.waits.1)] {
                let is_press = |input| buttons.iter().any(|&button| input == Input::Press(button));
                let ticks = Vec::from_iter(route.inputs().iter().filter(|each| is_press(each.1)).map(|each| each.0));
                prop_assert!(ticks.iter().all(|&tick| tick >= wait) && ticks.windows(2).all(|two| two[1] - two[0] >= input_speed.ticks_between_taps()), "{:?}", route);
            }
        }
    }
}

#[test]
fn auto_shift_reaches_a_wall_that_five_taps_a_second_do_not() {
    let (rules, board) = (Rules::nes(), <Board>::parse(&"XXXXXXXXX.\n".repeat(4), 10, 20).unwrap());
    let leftmost = |input_speed| {
        let moves = TimedGenerator::new(&rules, input_speed)
            .unwrap()
            .moves(&board, &RouteStart::entering(Kind::O, 19));
        moves.iter().map(|each| each.x).min()
    };
    let (tapping, holding) =
        (InputSpeed::tapping(&rules, 5).unwrap(), InputSpeed::auto_shifting(&rules));
    assert_eq!((leftmost(tapping), leftmost(holding)), (Some(1), Some(0)));
}

#[test]
fn only_initial_rotation_stands_an_i_up_on_the_floor_at_20g() {
    let (rules, board): (_, Board) = (Rules::tgm(), Board::new(10, 20).unwrap());
    let generator = TimedGenerator::new(&rules, InputSpeed::tapping(&rules, 10).unwrap()).unwrap();
    let (start, upright) = (
        RouteStart::entering(Kind::I, 500),
        Placement::new(Kind::I, tetris_core::Orientation::East, 5, 0),
    );
    let route = generator.route(&board, &start, upright).unwrap();
    assert!(!generator.moves(&board, &start.after_waiting(0, 1)).contains(&upright));

    let mut rules = rules;
    rules.levels.start = 500;
    let mut game =
        Engine::builder(rules).factory(Sequence::new([Kind::O, Kind::I])).build().unwrap();
    game.tap(Button::SoftDrop);
    game.set_stack(&Stack::from(board)).unwrap();
    game.press(route.initial_turn().unwrap());
    game.wait_for_piece();
    route.play(&mut game, &mut |_| {});
    assert_eq!(game.board().column(5), 0b1111);
}

#[test]
fn a_tap_rate_that_the_ticks_cannot_carry_is_refused_with_the_range() {
    for rate in [0, 31] {
        assert!(
            InputSpeed::tapping(&Rules::nes(), rate).unwrap_err().to_string().contains("1 to 30")
        );
    }
    assert_eq!(
        [12, 30].map(|rate| InputSpeed::tapping(&Rules::nes(), rate).unwrap().ticks_between_taps()),
        [5, 2]
    );
}
