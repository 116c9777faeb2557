//! Custom tables in rules files and in replays.

use tetris_core::factory::Sequence;
use tetris_core::rules::{Gravity, Points, Preset, ScoreCap, Tables};
use tetris_core::{Button, Engine, Game, Kind, Mode, Orientation, Rules, Turn};
use tetris_formats::rules_file::{parse, to_string, to_string_with_tables};
use tetris_formats::{Recorder, Replay, Setup};

/// The example of custom tables from `docs/rules-files.md`.
fn example() -> &'static str {
    let section =
        include_str!("../../../docs/rules-files.md").split("## Own tables").nth(1).unwrap();
    section.split("```").nth(1).unwrap().trim_start_matches("toml")
}

#[test]
fn the_manual_s_example_gives_the_same_rules_as_the_builder_however_it_is_saved() {
    let mut points = Points::GUIDELINE;
    points.lines = [0, 100, 400, 900, 1600, 1600];
    let kinds = [Kind::J, Kind::L, Kind::S, Kind::T, Kind::Z];
    let tables = Tables::builder()
        .pictures(Kind::S, &[".##/##./...", ".#./.##/..#"])
        .kicks(&kinds, Orientation::North, Turn::Clockwise, &[(-1, 0), (-1, 1)])
        .speeds(&[(1, 1, 800), (10, 1, 0)])
        .lock_delays(&[(10, 300)])
        .points(points)
        .build();
    let mut expected = Rules::guideline().with_owned_tables(tables);
    (expected.lines_per_level, expected.score_cap) = (5, ScoreCap::At(999_999));
    let pasted_whole = example().replace("[[-1, 0]", "[[0, 0], [-1, 0]");
    for text in [
        example().to_owned(),
        example().to_uppercase(),
        example().replace('\n', "\r\n"),
        pasted_whole,
    ] {
        let rules = parse(&text).unwrap();
        assert_eq!(rules, expected);
        assert_eq!(parse(&to_string(&rules)), Ok(rules));
    }
}

#[test]
fn every_preset_with_its_tables_spelt_out_loads_back_equal() {
    for preset in Preset::ALL {
        for mode in [Mode::Marathon, Mode::Practice] {
            let rules = preset.rules().in_mode(mode);
            let spelt_out = rules.clone().with_owned_tables(rules.to_tables());
            assert_eq!(
                parse(&to_string_with_tables(&rules)).as_ref(),
                Ok(&spelt_out),
                "{} {mode}",
                preset.name()
            );
            assert_eq!(parse(&to_string(&spelt_out)), Ok(spelt_out), "{} {mode}", preset.name());
        }
    }
}

#[test]
fn a_file_keeps_or_replaces_the_tables_of_its_base() {
    let with_combos = parse("base = 'nes-pal'\ntables.combos = [1]").unwrap();
    assert_eq!(Engine::new(with_combos, 0).unwrap().rules().gravity, Rules::nes_pal().gravity);
    let ntsc_speeds = parse("base = 'nes-pal'\ngravity = 'nes'").unwrap();
    assert_eq!(ntsc_speeds.gravity, Gravity::Nes);
}

#[test]
fn a_bad_table_gets_the_line_the_piece_and_what_is_accepted() {
    for (text, line, parts) in [
        ("[rotation.pictures]\nS = ['##./.##/...']", 2, &["of S in state 0", "form a Z"][..]),
        ("[rotation.pictures]\n\nT = ['.#./###']", 3, &["of T", "square"]),
        ("[rotation.pictures]\nO = '##/##'", 2, &["pictures.O", "a list of 1, 2 or 4"]),
        ("[rotation.pictures]\nQ = []", 2, &["`Q`", "I, J, L"]),
        ("[rotation.tests.JX]", 1, &["`JX`", "I, J, L"]),
        ("[rotation.tests.I]\n'0>3' = []", 2, &["`0>3`", "of I", "0, R, 2 and L"]),
        ("[rotation.tests.I]\n'0>R' = [[1, 2, 3]]", 2, &["I for 0>R", "[right, up]"]),
        ("[rotation.tests.I]\n'0>R' = [[1, 200]]", 2, &["-128 to 127"]),
        ("[rotation.tests.JT]\n'0>R' = []\n[rotation.tests.T]\n'0>R' = []", 4, &["of T", "line 2"]),
        (
            "[tables]\nspeeds = [\n{level=5,rows=1,ticks=9},\n{level=2,rows=1,ticks=9}]",
            4,
            &["higher level"],
        ),
        ("[tables]\nspeeds = [48, 43]", 2, &["is 48", "{ level = N, rows = N, ticks = N }"]),
        ("[tables]\nspeed = []", 2, &["did you mean `speeds`"]),
        ("speeds = []", 1, &["under [tables]"]),
        ("[tables.points]\nlines = [100, 300, 500, 800]", 2, &["five numbers", "0 to 4 lines"]),
        ("[tables.points]\nlines = [0, 1, 2, 3, 4, 5, 6]", 2, &["five numbers"]),
        ("[tables.attack]\nspin = [1, 2, 4, 6, 6]", 2, &["must send 0"]),
        ("gravity = 'nes'\ntables.speeds = [{level=0,rows=1,ticks=9}]", 1, &["\"table\""]),
        ("\ngravity = 'table'", 2, &["no table of speeds"]),
        ("base = 'tgm'\n[tables.points]\ncombo = 1", 3, &["TGM"]),
        ("base = 'nes'\ntables.lock_delays = [{level=0,ticks=9}]", 2, &["lock.trigger"]),
    ] {
        let error = parse(text).expect_err(text);
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}

#[test]
fn loading_many_different_files_keeps_no_memory() {
    let counted = allocation_counter::measure(|| {
        for reach in 1..50 {
            let rules = parse(&example().replace("[-1, 1]", &format!("[-1, {reach}]"))).unwrap();
            Engine::new(rules, 0).unwrap().tap(Button::HardDrop);
        }
    });
    assert!(counted.count_total > 0 && counted.bytes_current == 0, "{counted:?}");
}

#[test]
fn the_manual_s_floor_kicks_stand_an_i_up_where_tgm_cannot() {
    let height_after_turn = |rules| {
        let mut game = Engine::builder(rules).factory(Sequence::new([Kind::I])).build().unwrap();
        game.set_gravity(Gravity::Instant).unwrap();
        game.tap(Button::Clockwise);
        game.view().piece().unwrap().shape().height()
    };
    let floor_kicks = parse(include_str!("../../../docs/floor-kicks.toml")).unwrap();
    assert_eq!([Rules::tgm(), floor_kicks].map(height_after_turn), [1, 4]);
}

#[test]
fn own_tables_and_a_starting_hold_are_replayed() {
    let mut with_hold = Setup::new(Rules::guideline(), 3);
    with_hold.held = Some(Kind::I);
    for setup in [Setup::new(parse(example()).unwrap(), 3), with_hold] {
        let mut game = Recorder::start(setup.clone()).unwrap();
        [Button::Hold, Button::Clockwise, Button::HardDrop]
            .repeat(8)
            .into_iter()
            .for_each(|key| game.tap(key));
        let bytes = game.replay().to_bytes();
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert_eq!(replay.setup(), &setup);
        assert_eq!(replay.verify().unwrap().inner().stack(), game.inner().inner().stack());
    }
}
