//! Rules files as people write, save and mistype them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::rules::{Fall, Gravity, LockTrigger, Preset};
use tetris_core::{Mode, Rules};
use tetris_formats::rules_file::{parse, to_string};

#[test]
fn every_preset_in_every_mode_loads_back_equal() {
    for preset in Preset::ALL {
        for &mode in Mode::ALL {
            let rules = preset.rules().in_mode(mode);
            assert_eq!(parse(&to_string(&rules)), Ok(rules), "{} {mode}", preset.name());
        }
    }
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{name}.toml", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// The fixtures are what each release printed. Never edit them.
#[test]
fn files_printed_by_earlier_releases_open_as_the_corrected_presets() {
    let first = ["guideline", "srs-plus", "nes", "tgm", "wide", "pivot", "plain", "nudge", "led"];
    let third = [&first[..], &["league", "nes-pal", "jstris", "papers", "pentomino"]].concat();
    for (release, names) in [
        ("5b1f1c3", &first[..]),
        ("a9014c2", &["guideline", "nes", "nes-pal", "tgm"]),
        ("rules-3", &third),
    ] {
        for name in names {
            let preset = Preset::from_name(name).unwrap().rules();
            assert_eq!(
                parse(&fixture(&format!("{release}/{name}"))),
                Ok(preset),
                "{release} {name}"
            );
        }
    }
    let league = parse(&fixture("a9014c2/league")).unwrap();
    assert_eq!((league.attack.surge_from, league.gravity), (4, Gravity::Guideline));
    for name in ["nes", "tgm", "league"] {
        let [named, spelt_out] =
            ["", "-tables"].map(|end| parse(&fixture(&format!("a9014c2/{name}{end}"))).unwrap());
        assert_eq!(spelt_out, named.clone().with_owned_tables(named.to_tables()), "{name}");
    }
}

#[test]
fn printed_files_with_own_tables_pieces_and_tick_rate_open_whole() {
    let open = |name| parse(&fixture(&format!("rules-3/{name}"))).unwrap();
    assert_eq!(
        open("league-tables"),
        Rules::league().with_owned_tables(Rules::league().to_tables())
    );
    assert_eq!(open("sixty-ticks"), Rules::guideline().at_tick_rate(60));
    let recorded =
        tetris_formats::Replay::from_bytes(include_bytes!("../corpus/v3-own-pieces.replay"));
    assert_eq!(open("own-pieces"), recorded.unwrap().setup().rules);
}

#[test]
fn a_file_from_a_later_release_is_reported_as_that() {
    let error = parse("weather = 'rain'\nversion = 4").unwrap_err();
    assert_eq!(error.to_string(), "line 2: version 4 is from a newer release");
}

const SHORT: &str = "base = \"tgm\"
width = 12 # roomier
gravity = { constant = { rows = 1, ticks = 30 } }

[lock]
trigger = \"failed-fall\"
";

#[test]
fn a_short_file_changes_its_base_however_it_is_saved() {
    let mut expected = Rules::tgm();
    expected.width = 12;
    expected.gravity = Gravity::Constant(Fall { rows: 1, ticks: 30 });
    expected.lock.trigger = LockTrigger::FailedFall;
    for text in [
        SHORT.to_owned(),
        format!("\u{feff}{SHORT}"),
        SHORT.replace('\n', "\r\n"),
        SHORT.replace('\n', "\r"),
        SHORT.to_uppercase(),
        SHORT.replace("[lock]\n", "lock."),
        SHORT.replace(
            "gravity = { constant = { rows = 1, ticks = 30 } }",
            "[gravity.constant]\nrows = 1\nticks = 30",
        ),
    ] {
        assert_eq!(parse(&text).as_ref(), Ok(&expected), "{text:?}");
    }
}

#[test]
fn a_file_without_a_base_starts_from_guideline() {
    assert_eq!(parse("# nothing"), Ok(Rules::guideline()));
}

#[test]
fn a_file_gets_the_right_behaviour_unless_it_names_a_quirk() {
    let levels = "[levels]\nsystem = 'nes'\nstart = 0\n";
    let mut copied = Rules::guideline();
    copied.levels = Rules::nes().levels;
    assert_eq!(parse(levels).as_ref(), Ok(&copied.clone().corrected()));
    assert_eq!(copied, copied.clone().corrected());

    let with_quirk = parse(&format!("corrections.nes_level_rise = false\n{levels}")).unwrap();
    assert_ne!(with_quirk, copied);
    assert_eq!(parse(&to_string(&with_quirk)).as_ref(), Ok(&with_quirk));
    assert_eq!(with_quirk.corrected(), copied);
}

#[test]
fn an_error_names_the_line_and_what_is_accepted() {
    for (text, line, parts) in [
        ("\nwidht = 8", 2, &["`widht`", "did you mean `width`", "height"][..]),
        ("[lock]\nwidth = 8", 2, &["above the first section", "trigger, reset"]),
        ("hard = true", 1, &["under [drops]"]),
        ("width = \"ten\"", 1, &["width is \"ten\"", "4 to 64"]),
        ("#\n\nwidth = 1000", 3, &["1000", "4 to 64"]),
        ("height = 3", 1, &["height is 3", "4 to 60"]),
        ("base = \"snes\"", 1, &["\"snes\"", "\"srs-plus\""]),
        ("[rotation]\nkicks = \"sega\"", 2, &["\"sega\"", "\"wall-push\""]),
        ("rotation = \"srs\"", 1, &["[rotation]", "shapes"]),
        ("lock.trigger = { delay = 70000 }", 1, &["at most 65535"]),
        ("\nlock.trigger = { delay = 0 }", 2, &["lock.trigger.delay is 0", "1 to 65535"]),
        ("gravity = { constant = { rows = 1 } }", 1, &["ticks"]),
        ("\n[levels]\nstart = 1\nsystem = \"none\"", 3, &["levels.start is 1", "no levels"]),
        ("hold = true\nwidth 8", 2, &["`width 8`", "TOML"]),
        ("width = 8\nwidth = 9", 2, &["duplicate"]),
        ("lines_per_level = 8\nlines-per-level = 9", 2, &["appears twice"]),
        ("\nwidth = 99999999999999999999", 2, &["too large"]),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_valid_rules_or_one_clean_line(at in 0..3000usize, cut in 0..6usize, patch in "[ -~\n\x1bé]{0,4}") {
        let mut text = to_string(&Rules::nes());
        let at = at % (text.len() - cut);
        text.replace_range(at..at + cut, &patch);
        match parse(&text) {
            Ok(rules) => prop_assert_eq!(rules.validate(), Ok(())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
