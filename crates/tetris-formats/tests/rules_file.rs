//! Rules files as people write, save and mistype them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::rules::{Corrections, Fall, Gravity, LockTrigger, Preset};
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

/// The fixtures are the first release's output for each preset. Never edit them.
#[test]
fn files_printed_by_the_first_release_open_and_are_printed_with_no_key_that_it_lacks() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/5b1f1c3");
    for name in ["guideline", "srs-plus", "nes", "tgm", "wide", "pivot", "plain", "nudge", "led"] {
        let text = std::fs::read_to_string(format!("{folder}/{name}.toml")).unwrap();
        let mut rules = Preset::from_name(name).unwrap().rules();
        rules.corrections = Corrections::NONE;
        assert_eq!(parse(&text).as_ref(), Ok(&rules), "{name}");
        assert_eq!(to_string(&rules).parse::<toml::Table>(), text.parse(), "{name}");
    }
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
fn a_correction_can_be_turned_on_where_the_base_has_none_and_off_where_it_has() {
    let on = parse("[corrections]\nnes_level_rise = true").unwrap().corrections;
    assert_eq!((on.nes_level_rise, on.nes_drop_points), (true, false));
    let off = parse("base = 'nes'\ncorrections.nes_level_rise = false").unwrap().corrections;
    assert_eq!((off.nes_level_rise, off.nes_drop_points), (false, true));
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
