//! The league's spins and attack, against the vectors of halp1/triangle.

use serde_json::Value;
use tetris_core::factory::Sequence;
use tetris_core::rotation::Spins;
use tetris_core::rules::{Attack, Goal};
use tetris_core::{
    Board, Button, Cell, Engine, Game, Garbage, Input, Kind, Orientation, Outcome, Placement,
    Rules, Spin, Stack, Status, Streak, Tiny, Turn,
};

use crate::support::{GUIDELINE, cells, changed, game, stack, without_gravity};
use crate::vectors::{LEAGUE_ATTACK, LEAGUE_SPINS, list, number, pairs, signed, text};

const LEAGUE: &Rules = &Rules::league();

fn spin(name: &Value) -> Spin {
    match text(name) {
        "none" => Spin::None,
        "mini" => Spin::Mini,
        _ => Spin::Full,
    }
}

#[test]
fn every_turn_of_the_vectors_scores_its_spin_under_each_rule() {
    let all_rules = [
        ("T-spins", Spins::TSpins),
        ("all-mini", Spins::AllMini),
        ("all-mini+", Spins::AllMiniPlus),
        ("all", Spins::All),
        ("all+", Spins::AllPlus),
    ];
    for (case, (name, spins)) in
        list(&LEAGUE_SPINS["cases"]).iter().flat_map(|case| all_rules.map(|rule| (case, rule)))
    {
        let rules = changed(LEAGUE, |rules| rules.spins = spins);
        let rows: Vec<_> = case["rows"].as_array().unwrap().iter().map(text).collect();
        let kind = Kind::from_letter(text(&case["piece"]).parse().unwrap()).unwrap();
        let (xs, ys): (Vec<_>, Vec<_>) = pairs(&case["from_cells"]).into_iter().unzip();
        let [x, y] = [xs, ys].map(|each| *each.iter().min().unwrap() as u8);
        let from = rules.shape(kind, Orientation::ALL[number(&case["from_rotation"]) as usize]);
        let turn = match text(&case["turn"]) {
            "cw" => Turn::Clockwise,
            "ccw" => Turn::Anticlockwise,
            _ => Turn::Half,
        };
        let (piece, scored) =
            rules.turn(stack(&rules, &rows.join(" ")).board(), from.at(x, y), turn).unwrap();
        let expected = (pairs(&case["cells"]).into_iter().collect(), spin(&case["spin"][name]));
        assert_eq!((cells(piece), scored), expected, "{name}: {case}");
    }
}

/// Builds a stack and a placement that produce the lines, spin and garbage clear of a test-vector
/// step. Returns `None` for a spin that is also a perfect clear.
fn staged(step: &Value) -> Option<(Stack, Placement)> {
    let (lines, wanted) = (number(&step["lines"]) as usize, spin(&step["spin"]));
    let slot = |rows_from_floor: [&str; 3]| {
        let row =
            |y: usize| format!("{}ZZZZZZ{}", rows_from_floor[y], if y < lines { 'Z' } else { '.' });
        format!("ZZ........ Z......... {} {} {}", row(2), row(1), row(0))
    };
    let (picture, kind, orientation, x, y) = match (wanted, step["perfect_clear"] == true, lines) {
        (Spin::None, false, _) => {
            ("ZZZZZZZZZ. ".repeat(lines) + ".ZZZZZZZZZ", Kind::I, Orientation::East, 9, 1)
        }
        (Spin::None, true, 1) => ("ZZZZZZ....".into(), Kind::I, Orientation::North, 6, 0),
        (Spin::None, true, 2) => ("ZZZZZZZZ.. ".repeat(2), Kind::O, Orientation::North, 8, 0),
        (Spin::None, true, 3) => {
            ("ZZZZZZZZ.. ZZZZZZZZZ. ZZZZZZZZZ.".into(), Kind::L, Orientation::West, 8, 0)
        }
        (Spin::None, true, _) => ("ZZZZZZZZZ. ".repeat(4), Kind::I, Orientation::East, 9, 0),
        (_, true, _) => return None,
        // Under the overhang, a T has three blocked corners, and an L is immobile.
        (Spin::Mini, ..) => (slot(["Z..", "Z.Z", "Z.Z"]), Kind::L, Orientation::East, 1, 0),
        _ => (slot(["Z.Z", "Z..", "Z.Z"]), Kind::T, Orientation::East, 1, 0),
    };
    let picture = if step["clears_garbage"] == true { picture.replace('Z', "X") } else { picture };
    Some((stack(LEAGUE, &picture), Placement::new(kind, orientation, x, y).with_spin(wanted)))
}

#[track_caller]
fn assert_step(name: &str, step: &Value, lock: &Outcome, streak: Streak) {
    let packets: Vec<u32> = LEAGUE.packets(lock, 0).map(u32::from).collect();
    let expected: Vec<u32> = step["packets"].as_array().unwrap().iter().map(number).collect();
    assert_eq!(packets, expected, "{name}: {step}");
    let charge = if streak.back_to_back() { streak.charge().into() } else { -1 };
    let figures =
        [lock.attack.into(), lock.surge.into(), charge, i32::from(streak.clears_in_a_row()) - 1];
    let expected = ["attack", "surge", "b2b", "combo"].map(|key| signed(&step[key]));
    assert_eq!(figures, expected, "{name}: {step}");
}

#[test]
fn every_clear_of_the_vectors_earns_its_attack() {
    for case in list(&LEAGUE_ATTACK["cases"]) {
        let mut streak = Streak::default();
        for step in list(&case["steps"]) {
            let mut lock = Outcome::new(LEAGUE.spawn_piece(Kind::T));
            (lock.lines, lock.spin) = (number(&step["lines"]) as u8, spin(&step["spin"]));
            lock.perfect_clear = step["perfect_clear"] == true;
            lock.clears_garbage = step["clears_garbage"] == true;
            (streak, lock) = streak.after_lock(LEAGUE, lock);
            assert_step(text(&case["name"]), step, &lock, streak);
        }
    }
}

#[test]
fn the_engine_cancels_sends_and_raises_what_the_vectors_do() {
    let rules = changed(&without_gravity(LEAGUE), |rules| rules.goal = Goal::None);
    let mut unstaged = Vec::new();
    for case in list(&LEAGUE_ATTACK["cases"]) {
        let (name, steps) = (text(&case["name"]), list(&case["steps"]));
        let Some(stages) = steps.iter().map(staged).collect::<Option<Vec<_>>>() else {
            unstaged.push(name);
            continue;
        };
        let kinds = stages.iter().map(|(_, placement)| placement.kind).chain([Kind::O]);
        let pieces = Sequence::new(kinds.collect::<Vec<_>>());
        let mut game = Engine::builder(rules.clone()).factory(pieces).build().unwrap();
        for (step, (stack, placement)) in steps.iter().zip(stages) {
            game.set_stack(&stack).unwrap();
            let incoming = step["incoming_before"].as_u64().unwrap_or(0) as u16;
            game.input(Input::Garbage(Garbage::new(incoming, 0)), &mut |_| {});
            game.wait(333);
            let (mut lock, mut risen) = (None, 0);
            game.input(Input::Place(placement), &mut |event| match event {
                tetris_core::Event::Locked(outcome) => lock = Some(outcome),
                tetris_core::Event::GarbageRose(rows) => risen = rows.into(),
                _ => {}
            });
            let lock =
                lock.unwrap_or_else(|| panic!("{name}: {step} cannot be staged on\n{stack}"));
            assert_step(name, step, &lock, game.view().streak());
            let figures = [lock.sent.into(), risen, game.view().garbage_queued()];
            assert_eq!(
                figures,
                ["sent", "risen", "pending"].map(|key| number(&step[key])),
                "{name}"
            );
        }
    }
    // These need a spin that is also a perfect clear. None of them has garbage to cancel.
    assert_eq!(unstaged, ["pc_spin_double", "pc_mini_single"]);
}

#[test]
fn a_spin_can_be_placed_under_either_orientation_of_its_cells() {
    for orientation in [Orientation::North, Orientation::South] {
        let mut play = game(LEAGUE, "XXXX..XXXX XXX..XXXXX", "S");
        let spin = Placement::new(Kind::S, orientation, 3, 0).with_spin(Spin::Mini);
        assert_eq!(
            play.engine.place(spin).map(|lock| (lock.lines, lock.spin)),
            Ok((2, Spin::Mini))
        );
    }
}

#[test]
fn each_addition_works_alone() {
    let attacks = |add: fn(&mut Attack), clears: &[(u8, bool)]| -> Vec<u16> {
        let (rules, mut streak) =
            (changed(GUIDELINE, |rules| add(&mut rules.attack)), Streak::default());
        let attack = |&(lines, is_perfect): &(u8, bool)| {
            let mut lock = Outcome::new(rules.spawn_piece(Kind::I));
            (lock.lines, lock.perfect_clear, lock.clears_garbage) = (lines, is_perfect, true);
            (streak, lock) = streak.after_lock(&rules, lock);
            lock.attack
        };
        clears.iter().map(attack).collect()
    };
    let clears = [(4, false), (4, false), (1, true), (4, false)];
    assert_eq!(attacks(|_| {}, &clears), [4, 5, 11, 5]);
    assert_eq!(attacks(|attack| attack.multiplied_combos = true, &clears), [4, 6, 12, 8]);
    assert_eq!(attacks(|attack| attack.charging = true, &clears), [4, 5, 12, 6]);
    assert_eq!(attacks(|attack| attack.surge_from = 1, &clears), [4, 5, 12, 5]);
    assert_eq!(attacks(|attack| attack.garbage_bonus = 2, &clears), [6, 7, 11, 7]);
}

#[test]
fn only_rows_with_a_garbage_cell_are_garbage_rows() {
    let mut stack = Stack::from(<Board>::new(10, 20).unwrap());
    stack.set(9, 2, Some(Cell::Garbage));
    Kind::ALL.into_iter().for_each(|kind| stack.set(kind as u8, 1, Some(Cell::Piece(kind))));
    assert_eq!(stack.garbage_rows(), 0b100);
}

#[test]
fn a_tiny_engine_refuses_what_it_has_no_room_for() {
    let refused = |add: fn(&mut Attack)| {
        let rules = changed(&Rules::led(), |rules| add(&mut rules.attack));
        Engine::builder(rules).capacity::<Tiny>().build().err().map(|error| error.field())
    };
    assert_eq!(refused(|attack| attack.opener_pieces = 1), Some("attack.opener_pieces"));
    assert_eq!(refused(|attack| attack.garbage_bonus = 1), Some("attack.garbage_bonus"));
    assert_eq!(refused(|attack| attack.surge_from = 1), None);
}

#[cfg(feature = "serde")]
#[test]
fn a_snapshot_keeps_the_charge_and_what_the_opener_has_sent() {
    let mut play = game(LEAGUE, &"XXXXXXXXX. ".repeat(13), "IIII");
    for _ in 0..3 {
        play.put(Orientation::East, 9);
    }
    let text = serde_json::to_string(&play.engine).unwrap();
    let restored: Engine<Sequence<Vec<Kind>>> = serde_json::from_str(&text).unwrap();
    assert_eq!(restored.view().streak().charge(), 2);
    assert!(text.contains(r#""opener_rows_sent":20"#), "{text}");
    assert_eq!(serde_json::to_string(&restored).unwrap(), text);
}

#[test]
fn a_piece_spawns_a_row_higher_and_after_a_clear_it_climbs_out_of_the_stack() {
    assert_eq!(LEAGUE.spawn_piece(Kind::T).y(), GUIDELINE.spawn_piece(Kind::T).y() + 1);
    // The first I completes the bottom row, or does not. The tower covers where the O spawns.
    let after = |rules: &Rules, bottom_row: &str| {
        let mut play = game(rules, "", "IO");
        play.engine.set_piece(rules.shape(Kind::I, Orientation::North).at(6, 0)).unwrap();
        play.engine.set_stack(&stack(rules, &("....X..... ".repeat(23) + bottom_row))).unwrap();
        play.engine.tap(Button::HardDrop);
        (play.engine.view().status(), play.engine.view().piece().map(|piece| piece.y()))
    };
    assert_eq!(after(LEAGUE, "XXXXXX...."), (Status::Playing, Some(23)));
    assert_eq!(after(LEAGUE, ".XXXXX...."), (Status::BlockOut, None));
    let no_clutch = changed(LEAGUE, |rules| rules.spawn.clutch = false);
    assert_eq!(after(&no_clutch, "XXXXXX...."), (Status::BlockOut, None));
}

/// Triangle's gravity is 0.02 rows a frame, and gains 0.0035 each second after two minutes.
#[test]
fn gravity_is_slow_for_two_minutes_and_then_grows() {
    let first_fall_after = |seconds: u32| {
        let rules =
            changed(LEAGUE, |rules| rules.lock.trigger = tetris_core::rules::LockTrigger::Manual);
        let mut game = Engine::new(rules, 0).unwrap();
        game.wait(seconds * 1000);
        game.tap(Button::HardDrop);
        game.view().ticks_until_change().unwrap()
    };
    let millis_a_row = |rows_a_frame: f64| (1000.0 / 60.0 / rows_a_frame).ceil() as u32;
    assert_eq!([0, 120, 140].map(first_fall_after), [0.02, 0.02, 0.09].map(millis_a_row));
}

/// Triangle's multiplier gains 0.008 each second after three minutes.
#[test]
fn attack_grows_after_three_minutes() {
    let mut tetris = Outcome::new(LEAGUE.spawn_piece(Kind::I));
    tetris.lines = 4;
    let attack_after = |seconds: u64| LEAGUE.attack_for(&tetris, seconds * 1000);
    assert_eq!([180, 211, 212, 305].map(attack_after), [4, 4, 5, 8]);
}

#[test]
fn every_rule_set_with_colours_reports_a_clear_of_garbage() {
    let clears_garbage = |row| game(GUIDELINE, row, "I").put(Orientation::North, 6).clears_garbage;
    assert_eq!(["XXXXXX....", "ZZZZZZ...."].map(clears_garbage), [true, false]);
}
