//! Checks that the files which earlier releases stored still work. Each release wrote the fixtures in
//! its folder, and printed `scores.json` and `states.jsonl` from them. Never edit the fixtures.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tetris_formats::Replay;

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/5b1f1c3");

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// A sandbox with a copy of all the fixtures, in which the folder `home` is the player's home.
fn sandbox_with_home(home: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    copy(Path::new(FIXTURES), &sandbox.path(""));
    copy(&sandbox.path(home), &sandbox.path("home"));
    sandbox
}

/// Asserts that `now` has every field of `then`, with the same value. Extra fields are allowed,
/// because later releases may add them. `replay` is skipped, because that path depends on the
/// sandbox.
#[track_caller]
fn assert_still_says(now: &Value, then: &Value) {
    for (key, value) in then.as_object().unwrap().iter().filter(|(key, _)| *key != "replay") {
        match value.as_str() {
            // The digits only tell one rules file from another, and differ between releases.
            Some(text) if text.starts_with("rules ") => {
                assert!(now[key].as_str().unwrap().starts_with("rules "))
            }
            _ => assert_eq!(&now[key], value, "{key} of {then}"),
        }
    }
}

#[test]
fn every_stored_game_ends_as_it_did() {
    let sandbox = sandbox_with_home("player");
    let states = String::from_utf8(sandbox.read("states.jsonl")).unwrap();
    assert_eq!(states.lines().count(), 12);
    for then in states.lines().map(|line| line.parse::<Value>().unwrap()) {
        let file = then["file"].as_str().unwrap();
        assert_still_says(&sandbox.json(&format!("verify --json {file}"), ""), &then);
    }
}

#[test]
fn the_records_are_as_they_were_but_for_a_table_for_each_start_level() {
    let sandbox = sandbox_with_home("player");
    let mut then: Value = serde_json::from_slice(&sandbox.read("scores.json")).unwrap();
    let records = then["records"].as_array_mut().unwrap().iter_mut();
    let nes_games = records.filter(|record| record["rules"] == "nes");
    for (record, (level, rank)) in nes_games.zip([(18, 1), (18, 2), (18, 3), (29, 1), (29, 2)]) {
        (record["variant"], record["rank"]) = (format!("level {level}").into(), rank.into());
    }
    let now = sandbox.json("scores --json", "");
    let [then, now] = [&then, &now].map(|scores| scores["records"].as_array().unwrap());
    assert_eq!(now.len(), then.len());
    now.iter().zip(then).for_each(|(now, then)| assert_still_says(now, then));
}

#[test]
fn games_under_corrected_rules_join_the_tables_of_the_old_ones() {
    let sandbox = sandbox_with_home("player");
    for (index, rules) in ["nes --level 18", "roomy.toml"].into_iter().enumerate() {
        sandbox
            .stdout(&format!("run --rules {rules} --mode marathon --record new.replay"), "99999");
        // Clear the label that marks a scripted game, so that it counts towards the records.
        let game = Replay::from_bytes(&sandbox.read("new.replay")).unwrap().with_label("apart", "");
        sandbox.write(&format!("home/replays/new-{index}.replay"), game.to_bytes());
    }
    let scores = sandbox.stdout("scores", "");
    let titles: Vec<_> = scores.lines().filter(|line| !line.starts_with(' ')).collect();
    assert_eq!((titles.len(), scores.matches("new-").count()), (4, 2), "{scores}");
}

#[test]
fn a_finished_duel_is_one_row_and_its_replay_shows_both_boards() {
    let sandbox = sandbox_with_home("player");
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.select("Replays").send("\r").sees(" vs ").sees(" won");
    let list = terminal.read(|output| output.text());
    assert!(list.matches(" vs ").count() == 1 && !list.contains("endless"), "{list}");
    let first_seat = sandbox
        .list("home/replays")
        .into_iter()
        .find(|name| Replay::from_bytes(&sandbox.read(name)).unwrap().label("partner").is_some());
    Terminal::start(&sandbox.command(&format!("replay {}", first_seat.unwrap())))
        .sees("- You -")
        .until(|output| output.text().matches("-+").count() == 2);
}

#[test]
fn the_settings_apply_and_stay_as_they_are() {
    let sandbox = sandbox_with_home("player");
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.sees("Play guideline ultra").select("Settings").send("\r");
    terminal.sees("160 ms").sees("32 ms").sees("pastel").send("\x03").exits_with(0);
    assert!(terminal.read(|output| !output.raw().contains("settings.toml:")));
    assert_eq!(sandbox.read("home/settings.toml"), sandbox.read("player/settings.toml"));
}

#[test]
fn a_saved_nes_game_goes_on_under_its_own_rules_and_enters_the_nes_records() {
    let sandbox = sandbox_with_home("player");
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.sees("> Resume nes marathon").send("\r").sees("Lines 4").sees("GAME OVER");
    terminal.send("q").exits_with(0);

    let scores = sandbox.json("scores --json", "");
    let is_resumed = |record: &&Value| record["score"] == 3590;
    let record = scores["records"].as_array().unwrap().iter().find(is_resumed).unwrap();
    assert_eq!([&record["rules"], &record["variant"]], ["nes", "level 18"]);
    let replay =
        Replay::from_bytes(&fs::read(record["replay"].as_str().unwrap()).unwrap()).unwrap();
    let rules = &replay.setup().rules;
    assert_ne!(*rules, rules.clone().corrected());
}

#[test]
fn a_saved_duel_goes_on_with_both_boards() {
    let sandbox = sandbox_with_home("duel");
    let mut terminal = Terminal::start(&sandbox.command("resume"));
    terminal.sees("Pieces 2").runs_past("0:07");
    terminal.send(&"x ".repeat(25)).sees("YOU LOSE").send("q").exits_with(0);
    assert!(sandbox.list("home/saved").is_empty());
    let seats = sandbox.list("home/replays");
    let states = seats.iter().map(|file| sandbox.json(&format!("verify --json {file}"), ""));
    let [bot]: [Value; 1] =
        Vec::from_iter(states.filter(|seat| seat["player"] == "hard")).try_into().unwrap();
    assert!(seats.len() == 2 && bot["pieces"].as_u64() >= Some(11), "{bot}");
}

#[test]
fn the_records_settings_and_training_of_a9014c2_open_whole() {
    let sandbox = Sandbox::new();
    let fixtures = Path::new(FIXTURES).with_file_name("a9014c2");
    copy(&fixtures.join("player"), &sandbox.path("home"));
    let then: Value =
        serde_json::from_slice(&fs::read(fixtures.join("scores.json")).unwrap()).unwrap();
    let now = sandbox.json("scores --json", "");
    let [then, now] = [&then, &now].map(|scores| scores["records"].as_array().unwrap());
    assert_eq!((now.len(), then.len()), (2, 2));
    now.iter().zip(then).for_each(|(now, then)| assert_still_says(now, then));

    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.select("Settings").send("\r").sees("170 ms").sees(" 5 ms").send("\x03").exits_with(0);
    assert!(terminal.read(|output| !output.raw().contains(".toml:")));
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.select("Train").send("\r").sees("0% of 3").send("\x03").exits_with(0);
    for name in ["settings.toml", "training.toml"] {
        assert_eq!(
            sandbox.read(&format!("home/{name}")),
            fs::read(fixtures.join("player").join(name)).unwrap()
        );
    }
}
