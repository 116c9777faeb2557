//! `sim`, `bot` and `match`.

use serde_json::{Value, json};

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
    assert!(sandbox.failure("sim --bot classic --queue I", "", 2).contains("--queue"));
    assert!(sandbox.failure("sim --bot modern --nodes 5 --think 5", "", 2).contains("--think"));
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

    for (line, cause) in [("{".to_owned(), "no message"), (" ".repeat(2 << 20), "1 MiB")] {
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
        // Where there is a /proc, it must be gone or a zombie.
        let is_asleep = || {
            std::fs::read_to_string(format!("/proc/{}/stat", child.trim()))
                .is_ok_and(|stat| stat.contains(") S "))
        };
        assert!(!is_asleep(), "{cause}");
    }
    assert!(sandbox.failure("match modern tbp:./missing", "", 1).contains("cannot start"));
}
