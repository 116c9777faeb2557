//! The commands that need no screen, run as a user would.

use crate::sandbox::Sandbox;
use serde_json::json;

#[test]
fn run_prints_the_documented_state() {
    let state = Sandbox::new().json("run --queue ITOLJSZ --json", "hard");
    let expected = json!({
        "status": "playing", "ticks": 0, "pieces": 1, "lines": 0, "level": 1, "score": 38,
        "attack": 0, "width": 10, "height": 20, "board": ["...IIII..."], "hold": null, "next": "OLJSZ",
        "piece": {"kind": "T", "cells": [[4, 20], [3, 19], [4, 19], [5, 19]]},
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&state[field], value, "{field}");
    }
}

#[test]
fn run_takes_a_script_a_board_and_rules_from_files() {
    let sandbox = Sandbox::new();
    sandbox.write("narrow.toml", "\u{feff}base = \"SRS-Plus\"\r\nwidth = 6\r\n");
    sandbox.write("board.txt", "\r\n  x____#\r\n");
    sandbox.write("moves.txt", "flip, hard # a perfect clear");
    let state = sandbox
        .json("run moves.txt --rules narrow.toml --board board.txt --queue i --level 2 --json", "");
    assert_eq!((&state["status"], &state["lines"]), (&json!("out-of-pieces"), &json!(1)));
    assert_eq!(state["score"], 2 * (100 + 800) + 2 * 18);
}

#[test]
fn run_is_endless_unless_a_mode_or_a_goal_is_given() {
    let sandbox = Sandbox::new();
    let run = |options: &str| {
        let command = format!("run --width 4 --queue {} --json {options}", "I".repeat(200));
        let state = sandbox.json(&command, &"hard ".repeat(160));
        (state["status"].as_str().unwrap().to_owned(), state["lines"].as_u64().unwrap())
    };
    assert_eq!(run(""), ("playing".into(), 160));
    assert_eq!(run("--mode marathon"), ("won".into(), 150));
    assert_eq!(run("--mode Sprint"), ("won".into(), 40));
    assert_eq!(run("--mode sprint --goal 7"), ("won".into(), 7));
    assert_eq!(run("--goal 9"), ("won".into(), 9));
    assert_eq!(sandbox.json("run --mode ultra --goal 3 --json", "5000")["ticks"], 3000);
    assert_eq!(
        sandbox.json("run --mode dig --goal 5 --json", "")["board"].as_array().unwrap().len(),
        5
    );
    assert_eq!(sandbox.json("run --mode practice --json", "hard hard undo 99999")["pieces"], 1);
}

#[test]
fn a_seed_repeats_a_game() {
    let run =
        |seed: u8| Sandbox::new().stdout(&format!("run --seed {seed}"), "hard left hard hard");
    assert_eq!(run(0), run(0));
    assert_ne!(run(0).lines().nth(19), run(1).lines().nth(19));
}

#[test]
fn print_data_shows_each_change_even_within_one_wait() {
    let output = Sandbox::new()
        .stdout("run --rules plain --width 4 --height 4 --queue OO --print-data", "9000");
    let matrices: Vec<_> =
        output.split("\n\n").take(3).map(|matrix| matrix.replace('\n', " ")).collect();
    assert_eq!(matrices, ["0000 0000 0000 0000", "0000 0000 0110 0110", "0110 0110 0110 0110"]);
}

#[test]
fn each_printed_preset_plays_as_the_preset_does() {
    let sandbox = Sandbox::new();
    let list = sandbox.stdout("rules", "");
    assert_eq!(list.lines().count(), tetris_core::rules::Preset::ALL.len());
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        sandbox.write("copy.toml", sandbox.stdout(&format!("rules {name}"), ""));
        sandbox.write("tables.toml", sandbox.stdout(&format!("rules {name} --tables"), ""));
        let run = |rules| {
            sandbox.stdout(&format!("run --seed 1 --rules {rules}"), "cw +left 900 hard 30000")
        };
        assert_eq!([run("copy.toml"), run("tables.toml")], [run(name), run(name)]);
    }
}

#[test]
fn own_shapes_are_drawn_and_played_by_the_bot() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.toml",
        "[rotation.pictures]\nO = ['.../.##/.##']\nI = ['#..../#..../#..../#..../.....']",
    );
    assert!(
        sandbox.stdout("pieces --rules own.toml", "").contains("I  #....  #....  #....  #....\n")
    );
    let summary = sandbox.json(
        "sim --bot modern --rules own.toml --games 1 --pieces 80 --nodes 300 --seed 1 --json",
        "",
    );
    assert!(summary["pieces"] == 80 && summary["mean_lines"].as_f64() > Some(16.0), "{summary}");
}

#[test]
fn a_starting_hold_is_applied_or_refused() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("run --hold t --queue O --json", "hold")["hold"], "O");
    assert_eq!(sandbox.json("run --hold t --queue O --json", "")["hold"], "T");
    assert!(sandbox.failure("run --hold T --rules nes", "", 2).contains("nes, which has no hold"));
    assert!(sandbox.failure("run --hold TI", "", 2).contains("one of I, J, L"));
}

#[test]
fn pieces_draws_28_orientations() {
    let drawing = Sandbox::new().stdout("pieces --rules nes", "");
    assert_eq!(drawing.matches('#').count(), 28 * 4);
    assert!(
        drawing.contains("T  ...    .#.    .#.    .#.\n   ###    ##.    ###    .##\n"),
        "{drawing}"
    );
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.txt", "XXXXXXXXX.\nXXX.\n");
    sandbox.write("typo.toml", "\n\nwidht = 8\n");
    sandbox.write("huge.txt", vec![b'\n'; (1 << 20) + 1]);
    for (command, script, status, cause) in [
        ("run --rules snes", "", 2, "`snes` is neither a preset nor a file"),
        ("rules snes", "", 2, "guideline, srs-plus"),
        ("run --width 3", "", 2, "4 to 64"),
        ("--width 1000", "", 2, "4 to 64"),
        ("run --height -1", "", 2, "4 to 60"),
        ("run --level 0", "", 2, "--level is 0, but must be 1 to 999"),
        ("run --rules plain --level 3", "", 2, "no levels"),
        ("run --mode zen", "", 2, "marathon, sprint"),
        ("run --mode endless --goal 4", "", 2, "--goal"),
        ("run --mode dig --goal 99", "", 2, "--goal is 99"),
        ("run --queue TQ", "", 2, "`Q` is not a piece"),
        ("run --sede 1", "", 2, "--seed"),
        ("run", "left\njump", 1, "standard input: line 2: `jump`"),
        ("run", "\x1b[2J", 1, r"\u{1b}[2J"),
        ("run", "604800001", 1, "one week"),
        ("run missing.txt", "", 1, "missing.txt: "),
        ("run --board ragged.txt", "", 1, "ragged.txt: line 2: the row has 4 cells"),
        ("run --board huge.txt", "", 1, "1 MiB"),
        ("run --rules typo.toml", "", 1, "typo.toml: line 3: unknown key `widht`"),
        ("play", "", 1, "needs a terminal"),
    ] {
        let message = sandbox.failure(command, script, status);
        assert!(message.contains(cause), "{command}: {message}");
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_status_nor_the_files() {
    let sandbox = Sandbox::new();
    let unread = |command: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(command).stdout(writer).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(unread("rules tgm"), (0, String::new()));
    sandbox.write("moves.txt", "hard hard");
    assert_eq!(unread("run moves.txt --print-data --record good.replay"), (0, String::new()));
    assert_eq!(sandbox.json("verify --json good.replay", "")["pieces"], 2);
    sandbox.write("bad.replay", "notes");
    for files in ["bad.replay good.replay", "good.replay bad.replay"] {
        let (status, message) = unread(&format!("verify {files}"));
        assert!(status == 1 && message.contains("bad.replay: not a replay"), "{files}: {message}");
    }
}

#[test]
fn a_script_that_places_no_piece_does_not_replace_a_played_game() {
    let sandbox = Sandbox::new();
    let record = |script| {
        let output = sandbox.run("run --mode practice --record r.replay", script);
        let ticks = sandbox.json("verify --json r.replay", "")["ticks"].as_u64().unwrap();
        assert!(output.status.success());
        (ticks, String::from_utf8_lossy(&output.stderr).contains("placed no piece"))
    };
    assert_eq!(["1", "2", "3 hard"].map(record), [(1, false), (2, false), (3, false)]);
    assert_eq!(["", "4 left", "5 hard"].map(record), [(3, true), (3, true), (5, false)]);
}

#[test]
fn run_says_which_inputs_could_do_nothing() {
    let warnings = |command, script| {
        let output = Sandbox::new().run(command, script);
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(
        warnings("run --rules nes", "left hard hold hard").ends_with("lack: hard drop, hold\n")
    );
    assert!(warnings("run --queue T", "hard cw hard").contains("2 of the script's inputs"));
    assert_eq!(warnings("run --queue T --mode practice", "hard undo +hard -hard 500"), "");
}

#[test]
fn a_fumen_of_several_pages_is_remarked_on_unless_one_is_chosen() {
    for command in ["run", "perft --queue T", "sim --bot classic --games 1 --pieces 1"] {
        let is_remarked = |flags| {
            let output =
                Sandbox::new().run(&format!("{command} --board v115@vhBAgHAAA {flags}"), "");
            assert!(output.status.success());
            String::from_utf8_lossy(&output.stderr).contains("page 1 of the fumen's 2")
        };
        assert_eq!(["", "--page 1"].map(is_remarked), [true, false], "{command}");
    }
}

#[test]
fn perft_prints_the_count_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("slot.txt", "XX........\nX...XXXXXX\nXX.XXXXXXX\n");
    assert_eq!(sandbox.stdout("perft --queue ioljszt --depth 3", ""), "5266\n");
    assert_eq!(sandbox.stdout("perft --queue TLJ --board slot.txt --threads 1", ""), "46945\n");
    assert_eq!(sandbox.stdout("perft --queue T --board slot.txt --spawn-row 0", ""), "0\n");
    // A flat and an upright I in each column where it fits, then the same for five cells.
    assert_eq!(sandbox.stdout("perft --queue I --width 64 --height 8", ""), "125\n");
    assert_eq!(sandbox.stdout("perft --queue I --rules pentomino --width 12", ""), "20\n");
    assert!(
        sandbox.failure("perft --queue I --height 4 --spawn-row 30", "", 2).contains("24 rows")
    );
}

#[test]
fn perft_names_what_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.txt", "XX........\nX...XXX\n");
    assert!(sandbox.failure("perft --queue IQ", "", 2).contains('Q'));
    assert!(sandbox.failure("perft --queue IO --depth 3", "", 2).contains("only 2 pieces"));
    assert!(sandbox.failure("perft --queue IO --board ragged.txt", "", 1).contains("line 2"));
}
