use proptest::prelude::*;
use tetris_core::{Button, Handling, SoftDropSpeed};

use super::*;

#[test]
fn bad_lines_are_reported_and_the_rest_loads() {
    let text = "\u{feff}[Handling]\r\ndas_ms = fast\r\nARR-ms = \"0\"\r\nsoft_drop = 900\r\ndas = 1\r\n\
        [keys]\r\nleft = [\"j\"\r\nhold = \"space\"\r\nundo = [\" \"]\r\n[display]\r\ntheme = \"Color-Blind\"";
    let (settings, complaints) = Settings::parse(text);
    let lines: Vec<_> =
        complaints.iter().map(|complaint| complaint.split(':').next().unwrap()).collect();
    assert_eq!(lines, ["line 2", "line 7", "line 4", "line 5", "line 9"], "{complaints:#?}");
    assert_eq!(complaints[2], "line 4: handling.soft_drop must be 1 to 255 or \"instant\"");
    let Handling { das_ms, arr_ms, soft_drop, .. } = settings.handling;
    assert_eq!((das_ms, arr_ms, soft_drop), (167, 0, SoftDropSpeed::Times(20)));
    assert_eq!(settings.theme.name, "colour-blind");
    assert_eq!(
        settings.keys.of(Player::Solo).action(Key::SPACE),
        Some(Action::Button(Button::Hold))
    );
}

#[test]
fn a_flood_of_unknown_keys_is_counted_and_the_rest_loads() {
    let flood: String = (0..500).map(|index| format!("unknown{index} = 1\n")).collect();
    let (settings, complaints) = Settings::parse(&format!("{flood}[handling]\ndas_ms = 90"));
    assert_eq!(complaints[19..], ["line 20: unknown19 is no setting", "480 more lines are bad"]);
    assert_eq!(settings.handling.das_ms, 90);
}

#[test]
fn an_action_takes_up_to_200_keys() {
    let complaints = |count| {
        let keys: Vec<String> = ('一'..).take(count).map(String::from).collect();
        Settings::parse(&format!("keys.left = {keys:?}")).1
    };
    assert_eq!(complaints(200), [""; 0]);
    assert_eq!(complaints(201), ["line 1: keys.left has more keys than the limit of 200"]);
}

#[test]
fn saving_changes_one_value_and_keeps_all_else() {
    let old = "# mine\r\n[Handling]\r\nDAS_ms = 100 # snappy\r\narr_ms = -4\r\nfuture = 1\r\n";
    let (before, _) = Settings::parse(old);
    let mut after = before.clone();
    after.handling.das_ms = 95;
    assert_eq!(after.edit(old, &before).unwrap(), old.replace("100", "95"));
    assert!(after.edit("[handling]\ndas_ms = fast", &before).unwrap_err().starts_with("line 2"));
}

#[test]
fn each_setting_changes_its_own_field_and_no_other() {
    let numbers = |settings: &Settings| setting::ALL.map(|setting| (setting.get)(settings));
    let before = Settings::default();
    for (index, setting) in setting::ALL.iter().enumerate() {
        let after = numbers(&setting.stepped(&before, &before, setting.path != "display.previews"));
        let changed: Vec<_> =
            (0..after.len()).filter(|&at| after[at] != numbers(&before)[at]).collect();
        assert_eq!(changed, [index], "{}", setting.path);
    }
}

proptest! {
    #[test]
    fn any_settings_survive_a_new_file_and_an_empty_one(
        steps in prop::collection::vec((prop::sample::select(&setting::ALL[..]), any::<bool>()), 0..40),
        keys in prop::collection::vec((0..12usize, "\\PC"), 0..5),
        player in "(?s).{0,9}",
    ) {
        let (default, mut settings) = (Settings::default(), Settings { player, ..Settings::default() });
        for (setting, up) in steps {
            settings = setting.stepped(&settings, &settings, up);
        }
        for (action, key) in keys {
            settings.keys.of_mut(Player::Solo).bind(Action::all().nth(action).unwrap(), &[Key::from_name(&key).unwrap()]);
        }
        for old in [default.commented(), String::new()] {
            prop_assert_eq!(Settings::parse(&settings.edit(&old, &default).unwrap()), (settings.clone(), vec![]));
        }
        prop_assert!(settings.game.solo().choose(tetris_core::Mode::Marathon).is_ok());
    }

    #[test]
    fn damage_costs_only_complaints_with_a_line(place: prop::sample::Index, junk in "[\\[\\]\"'=.#\n\\\\é0-9]{1,4}") {
        let mut text = Settings::default().commented();
        text.insert_str(place.index(text.len()), &junk);
        prop_assert!(Settings::parse(&text).1.iter().all(|complaint| complaint.starts_with("line ")));
    }
}
