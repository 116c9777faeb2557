//! `sim`, `bot` and `match`.

use serde_json::{Value, json};
use tetris_core::{Game, Input, Status};
use tetris_formats::{Replay, Step};

use crate::sandbox::Sandbox;

#[test]
fn sim_repeats_on_any_threads_and_game_i_has_seed_plus_i() {
    let sandbox = Sandbox::new();
    for bot in ["classic --height 6", "modern --pieces 40 --nodes 30000"] {
        let run = |flags: &str| {
            let mut summary = sandbox.json(&format!("sim --json --bot {bot} {flags}"), "");
            assert!(summary["pieces_per_second"].take().as_f64().unwrap() > 0.0);
            summary
        };
        let both = run("--games 2 --seed 7 --threads 1");
        assert_eq!(both, run("--games 2 --seed 7 --threads 3"));
        let [a, b] = [7, 8]
            .map(|seed| run(&format!("--games 1 --seed {seed}"))["mean_lines"].as_f64().unwrap());
        assert_eq!(
            [&both["mean_lines"], &both["stderr_lines"]],
            [(a + b) / 2.0, (a - b).abs() / 2.0]
        );
        assert_eq!(both["top_outs"], if bot.starts_with("classic") { 2 } else { 0 });
    }
}

#[test]
fn a_flag_that_no_bot_would_heed_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("stiff.toml", "[rotation]\nkicks = \"none\"");
    for (command, cause) in [
        ("sim --bot classic --nodes 5", "--nodes"),
        ("sim --bot classic --think 5", "--think"),
        ("sim --bot modern --nodes 5 --think 5", "--think"),
        ("sim --bot modern --policy dt10", "--policy"),
        ("sim --bot tbp:bot --nodes 5", "--nodes"),
        ("sim --bot tbp:bot --rules nes", "SRS"),
        ("sim --bot classic --taps 10", "--taps"),
        ("sim --bot modern --reaction 10", "--taps"),
        ("sim --bot modern --rules nes --taps 0", "1 to 30"),
        ("sim --bot modern --rules tgm --taps 31", "1 to 30"),
        ("match classic classic --think 5", "--think"),
        ("match modern tbp:bot --rules stiff.toml", "kicks"),
        ("--versus tbp:bot --rules stiff.toml", "kicks"),
    ] {
        assert!(sandbox.failure(command, "", 2).contains(cause), "{command}");
    }
}

#[test]
fn sim_plays_the_mode_that_it_is_given() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.json(&format!("sim --json --games 2 --seed 1 {flags}"), "");
    let sprint = run("--bot classic --mode sprint --goal 10");
    assert!(sprint["wins"] == 2 && sprint["mean_pieces"].as_f64() < Some(40.0), "{sprint}");
    let ultra = run("--bot modern --nodes 2000 --mode ultra --goal 10");
    assert!(ultra["wins"] == 2 && ultra["mean_pieces"] == 24.0, "{ultra}");
    assert!(ultra["mean_score"].as_f64() > Some(0.0), "{ultra}");

    let output = sandbox.run("sim --bot modern --nodes 100 --rules nes --level 255 --games 1 --pieces 400 --seed 1 --json", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("gravity is off"));
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(summary["mean_score"].as_f64() > Some(999_999.0), "{summary}");
}

#[test]
fn the_replay_of_a_sim_has_its_pace_and_its_ending_or_else_a_warning() {
    let sandbox = Sandbox::new();
    let record = |flags: &str| {
        let command =
            format!("sim --bot modern --nodes 500 --games 1 --seed 1 --record game.replay {flags}");
        let warning = String::from_utf8(sandbox.run(&command, "").stderr).unwrap();
        (Replay::from_bytes(&sandbox.read("game.replay")).unwrap().verify().unwrap(), warning)
    };
    let (game, warning) = record("--pieces 50");
    assert_eq!((game.view().time().as_secs(), warning.as_str()), (20, ""));
    assert_eq!(record("--rules nes --width 4 --height 4").0.view().status(), Status::BlockOut);
    sandbox.write("slow.toml", "[tick_rate]\nticks = 10\n[delays]\nentry = { ticks = 65535 }");
    assert!(record("--rules slow.toml --pieces 200").1.contains("of 200 pieces"));
}

#[test]
fn with_taps_the_level_matters_and_the_replay_has_only_presses_and_releases() {
    let sandbox = Sandbox::new();
    let run = |level| {
        let flags = "--taps 8 --reaction 21 --nodes 1 --games 1 --seed 1 --pieces 100 --record game.replay --json";
        sandbox.json(&format!("sim --bot modern --rules nes --level {level} {flags}"), "")
    };
    assert_eq!(run(29)["top_outs"], 1);
    let slower = run(12);
    let replay = Replay::from_bytes(&sandbox.read("game.replay")).unwrap();
    let game = replay.verify().unwrap();
    assert!(
        slower["top_outs"] == 0 && slower["mean_score"] == game.view().score() as f64,
        "{slower}"
    );
    assert!(game.view().time().as_secs() > 60);
    assert!(replay.steps().all(|step| matches!(
        step,
        Step::Wait(_) | Step::Input(Input::Press(_) | Input::Release(_))
    )));
}

#[test]
fn a_match_takes_other_rules_and_records_both_seats() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(
        "match modern classic --rules league --nodes 3000 --games 2 --seed 1 --record out --json",
        "",
    );
    assert_eq!(summary["wins"], json!([2, 0]));
    let [first, second] = ["a", "b"].map(|seat| {
        Replay::from_bytes(&sandbox.read(&format!("out/game-2-{seat}.replay"))).unwrap()
    });
    assert_eq!(
        (first.label("partner"), first.label("rules")),
        (Some("game-2-b.replay"), Some("league"))
    );
    assert_eq!([first, second].map(|seat| seat.verify().unwrap().is_over()), [false, true]);
}

#[test]
fn a_match_is_not_recorded_among_the_games_of_another() {
    let sandbox = Sandbox::new();
    let command = |games| format!("match classic classic --rules led --games {games} --record out");
    sandbox.write("out/notes.txt", "other files do no harm");
    sandbox.stdout(&command(2), "");
    let before = sandbox.read("out/game-1-a.replay");
    // Ten games have names of two digits, so none of their files exists yet.
    for games in [1, 10] {
        assert!(sandbox.failure(&command(games), "", 1).contains("earlier match"));
    }
    assert_eq!((sandbox.list("out").len(), sandbox.read("out/game-1-a.replay")), (5, before));
}

#[test]
fn recording_the_classic_benchmark_changes_no_game() {
    let sandbox = Sandbox::new();
    for size in ["--height 8", "--width 4 --height 4", "--width 64 --height 60 --pieces 300"] {
        let run = |flags: &str| {
            let command = format!("sim --bot classic --games 1 --seed 1 --json {size} {flags}");
            let mut summary = sandbox.json(&command, "");
            summary["pieces_per_second"].take();
            summary
        };
        let summary = run("--record game.replay");
        assert_eq!((&summary, &summary["benchmark"]), (&run(""), &json!(true)));
        assert_eq!(summary, run("--rules papers"));
        let replayed = sandbox.json("verify --json game.replay", "");
        assert_eq!(replayed["pieces"], summary["pieces"], "{size}");
        assert_eq!(replayed["lines"].as_f64(), summary["mean_lines"].as_f64(), "{size}");
    }
}

#[test]
fn sim_counts_the_games_that_the_limit_on_pieces_stopped() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--pieces 20", 2),
        ("--pieces 20 --rules guideline", 2),
        ("--height 5", 0),
        ("--mode sprint --goal 2", 0),
    ] {
        let command = format!("sim --bot classic --games 2 --seed 1 {flags}");
        assert_eq!(sandbox.json(&format!("{command} --json"), "")["cut_short"], expected);
        assert_eq!(sandbox.stdout(&command, "").contains("cut short"), expected > 0, "{flags}");
    }
}

#[test]
fn sim_measures_a_bot_over_the_protocol() {
    let mut command =
        Sandbox::new().command("sim --games 1 --pieces 30 --think 1 --seed 1 --json --bot");
    command
        .current_dir(".")
        .arg(format!("tbp:'{}' bot --nodes 2000", env!("CARGO_BIN_EXE_tetris")));
    let summary: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert!(
        summary["pieces"] == 30
            && summary["forfeits"] == 0
            && summary["mean_lines"].as_f64() > Some(0.0),
        "{summary}"
    );
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_match_in_the_middle_of_a_long_thought() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bot.sh",
        "echo '{\"type\":\"info\"}'; echo '{\"type\":\"ready\"}'; kill -INT $PPID; sleep 600",
    );
    let output =
        sandbox.command("match classic --think 600000").arg("tbp:sh bot.sh").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("interrupted") && !message.contains("forfeits"), "{message}");
}

#[test]
fn the_bot_follows_the_protocol_and_ignores_what_it_does_not_know() {
    let mut board = vec![json!(vec![Value::Null; 10]); 40];
    board[..4].fill(json!(["G", "G", "G", "G", "G", "G", "G", "G", "G", null]));
    let tetris =
        json!({"location": {"type": "I", "orientation": "east", "x": 9, "y": 2}, "spin": "none"});
    let messages = [
        json!({"type": "rules", "randomizer": "seven_bag", "more": 1}),
        json!({"type": "weather"}),
        json!({"type": "start", "hold": null, "queue": ["O", "I"], "combo": 0, "back_to_back": false, "board": board}),
        json!({"type": "suggest"}),
        json!({"type": "play", "move": tetris}),
        json!({"type": "new_piece", "piece": "O"}),
        json!({"type": "suggest"}),
        json!({"type": "quit"}),
        json!({"type": "rules"}),
    ];
    let sandbox = Sandbox::new();
    let output =
        sandbox.stdout("bot", &messages.map(|message| format!("{message}\r\n\n")).concat());
    let answers: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        answers.iter().map(|answer| &answer["type"]).collect::<Vec<_>>(),
        ["info", "ready", "suggestion", "suggestion"]
    );
    assert_eq!(answers[2]["moves"][0], tetris);
    assert_eq!(
        [&answers[3]["moves"][0]["location"]["type"], &answers[3]["moves"][0]["location"]["y"]],
        [&json!("O"), &json!(0)]
    );

    for (line, cause) in [("{".to_owned(), "not a valid message"), (" ".repeat(2 << 20), "1 MiB")] {
        let output = sandbox.run("bot", &line);
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
}

#[test]
fn our_bot_over_the_protocol_beats_the_classic_one() {
    let mut command = Sandbox::new().command("match classic --games 2 --think 1 --seed 1 --json");
    command
        .current_dir(".")
        .arg(format!("tbp:'{}' bot --nodes 5000", env!("CARGO_BIN_EXE_tetris")));
    let summary: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    assert_eq!(
        [&summary["games"], &summary["wins"], &summary["draws"]],
        [&json!(2), &json!([0, 2]), &json!(0)]
    );
    assert_eq!(summary["forfeits"][1], 0);
}

#[cfg(unix)]
#[test]
fn a_bot_that_misbehaves_forfeits_and_is_ended_with_its_children() {
    let greeting = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'"#;
    let floating = r#"{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}]}"#;
    let sandbox = Sandbox::new();
    for (script, cause) in [
        (
            "kill $!; echo 'out of luck' >&2; exit 3".to_owned(),
            "crashed or quit before its `info`, saying: out of luck",
        ),
        (greeting.to_owned(), "hung"),
        (format!("{greeting}; yes '{{\"type\":\"noise\"}}'"), "flooded"),
        (
            format!(
                "{greeting}; while sleep 2; do echo '{{\"type\":\"suggestion\",\"moves\":[]}}'; done"
            ),
            "within 5 s",
        ),
        ("tr '\\0' x </dev/zero".to_owned(), "1 MiB"),
        (format!("{greeting}; echo '{floating}'"), "illegal move"),
        (
            r#"echo '{"type":"info"}'; echo '{"type":"error","reason":"\u001b[2Jno"}'"#.to_owned(),
            r"refused to play: \u{1b}[2Jno",
        ),
    ] {
        sandbox.write("bot.sh", format!("sleep 600 & echo $! >child\n{script}\nwait"));
        let output =
            sandbox.command("match modern --games 1 --json").arg("tbp:sh bot.sh").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains("B forfeits") && message.contains(cause), "{message}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["wins"], json!([1, 0]));
        let child = String::from_utf8(sandbox.read("child")).unwrap();
        // On systems with /proc, check that the bot's child is gone or is a zombie.
        let is_asleep = || {
            std::fs::read_to_string(format!("/proc/{}/stat", child.trim()))
                .is_ok_and(|stat| stat.contains(") S "))
        };
        assert!(!is_asleep(), "{cause}");
    }
    assert!(sandbox.failure("match modern tbp:./missing", "", 1).contains("cannot start"));
}
