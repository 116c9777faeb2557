//! Custom tables: which are rejected and why, and rules that no preset uses.

use tetris_core::factory::Sequence;
use tetris_core::rotation::Table;
use tetris_core::rules::{Points, ScoreCap, Tables, TablesBuilder};
use tetris_core::{
    Button, Engine, Game, Kind, Orientation, PlaceError, Placement, Rules, Spin, Stack, Turn,
};

fn table_with_t(rows: &[&str]) -> Result<Table, String> {
    let (i, j, l) =
        (["....", "####", "....", "...."], ["#..", "###", "..."], ["..#", "###", "..."]);
    let (s, z) = ([".##", "##.", "..."], ["##.", ".##", "..."]);
    Table::try_from_pictures([&i, &j, &l, &["##", "##"], &s, rows, &z])
        .map_err(|error| error.to_string())
}

#[test]
fn a_bad_picture_is_refused_with_the_piece_and_the_fault() {
    assert!(table_with_t(&[".#.", "###", "..."]).is_ok());
    for (rows, fault) in [
        (&["##.", "..#", "..#"][..], "in state 0: the four cells must be joined"),
        (&["###", "##.", "..."], "exactly four cells"),
        (&[".#. .#.", "### .#.", "... .#."], "in state R: a picture must have exactly four cells"),
        (&["###", ".#", "..."], "square"),
        (&[".x.", "###", "..."], "# for a cell"),
        (&["#..", "###", "..."], "the cells form a J"),
        (&[".#. .#. .#.", "### ### ###", "... ... ..."], "1, 2 or 4"),
        (&[], "2 to 5 rows"),
    ] {
        let error = table_with_t(rows).unwrap_err();
        assert!(error.starts_with("the picture of T") && error.contains(fault), "{error}");
    }
}

#[test]
#[should_panic(expected = "the picture of I: a picture must have 2 to 5 rows")]
fn the_panic_that_fails_a_build_has_the_same_words() {
    Table::by_turning([&["####"]; 7]);
}

#[test]
fn a_bad_table_is_refused_with_its_name_and_what_is_accepted() {
    let error = |tables: TablesBuilder| tables.try_build().unwrap_err().to_string();
    let long = Tables::builder().kicks(&[Kind::L], Orientation::East, Turn::Half, &[(1, 1); 65]);
    assert_eq!(error(long), "the kicks of L in state R: a turn can have at most 64 offsets");
    assert!(error(Tables::builder().speeds(&[(2, 1, 1), (2, 1, 1)])).contains("higher level"));
    assert!(error(Tables::builder().lock_delays(&[(0, 0)])).contains("1 to 65535"));
    assert!(
        error(Tables::builder().pictures(Kind::O, &["##/##", "##./##./..."])).contains("one size")
    );
}

#[test]
fn points_that_the_score_formula_would_ignore_are_refused() {
    static POINTS: Tables = Tables::builder().points(Points::NES).build();
    assert_eq!(Rules::tgm().with_tables(&POINTS).validate().unwrap_err().field(), "tables.points");
}

#[test]
fn assigning_to_a_field_replaces_the_table_in_it() {
    let tables =
        Rules::nes().to_tables().into_builder().lock_delays(&[(0, 9)]).entry_delays(&[(0, 9)]);
    let tables =
        tables.clear_delays(&[(0, 9)]).kicks(&[Kind::T], Orientation::East, Turn::Half, &[(0, 1)]);
    let (plain, mut rules) =
        (Rules::guideline(), Rules::guideline().with_owned_tables(tables.build()));
    assert_ne!(rules.spawn_piece(Kind::T), plain.spawn_piece(Kind::T));
    (rules.rotation, rules.gravity, rules.delays) =
        (plain.rotation.clone(), plain.gravity, plain.delays.clone());
    (rules.lock, rules.scoring, rules.attack) =
        (plain.lock.clone(), plain.scoring.clone(), plain.attack.clone());
    assert_eq!(rules, plain);
}

#[test]
fn tables_fill_only_the_fields_that_they_name() {
    static KICKS: Tables =
        Tables::builder().kicks(&[Kind::T], Orientation::East, Turn::Clockwise, &[(0, 1)]).build();
    let mut rules = Rules::nes_pal().with_tables(&KICKS);
    assert_eq!(rules.kick_list(Kind::T, Orientation::East, Turn::Clockwise), Some(&[(0, 1)][..]));
    rules.rotation.kicks = Rules::nes_pal().rotation.kicks;
    assert_eq!(rules, Rules::nes_pal());
}
#[test]
fn place_judges_a_spin_by_a_kick_of_any_reach() {
    static FAR: Tables =
        Tables::builder().kicks(&[Kind::T], Orientation::East, Turn::Clockwise, &[(0, -4)]).build();
    // A sealed slot, which only that kick can enter.
    let stack: Stack = "
        XX..XXXXX.
        XX.XXXXXX.
        XXXXXXXXX.
        XXXXXXXXX.
        X...XXXXXX
        XX.XXXXXXX"
        .parse()
        .unwrap();
    let place = |rules: Rules| {
        let mut game =
            Engine::builder(rules).stack(&stack).factory(Sequence::new([Kind::T])).build().unwrap();
        game.place(Placement::new(Kind::T, Orientation::South, 1, 0).with_spin(Spin::Full))
            .map(|lock| lock.lines)
    };
    assert_eq!(place(Rules::guideline()), Err(PlaceError::ImpossibleSpin));
    assert_eq!(place(Rules::guideline().with_tables(&FAR)), Ok(2));
}

#[test]
fn the_nes_score_cap_can_be_lifted() {
    let score = |cap| {
        let mut rules = Rules::nes();
        (rules.score_cap, rules.drops.hard) = (cap, true);
        let stack: Stack = "XXXXXXXXXX".parse().unwrap();
        let mut game = Engine::builder(rules).stack(&stack).build().unwrap();
        game.set_score(999_990).unwrap();
        game.tap(Button::HardDrop);
        game.view().score()
    };
    assert_eq!([score(ScoreCap::Usual), score(ScoreCap::None)], [999_999, 1_000_030]);
}

/// The figures are those of the PAL branches in CelestialAmber/TetrisNESDisasm.
#[test]
fn nes_pal_falls_and_shifts_by_the_pal_tables() {
    for (level, frames) in [(0, 36), (9, 5), (12, 4), (13, 3), (18, 2), (19, 1), (29, 1)] {
        let mut rules = Rules::nes_pal();
        (rules.levels.start, rules.delays.first_fall) = (level, 0);
        assert_eq!(Engine::new(rules, 0).unwrap().view().ticks_until_change(), Some(frames));
    }
    let mut game = Engine::new(Rules::nes_pal(), 0).unwrap();
    game.press(Button::Left);
    let shifts_on = |_: &u32| {
        let before = game.view().piece().unwrap().x();
        game.wait(1);
        game.view().piece().unwrap().x() < before
    };
    assert_eq!((1..=20).filter(shifts_on).collect::<Vec<_>>(), [1, 13, 17]);
}
