//! `tetris pc`, and the options for boards and queues.

use serde_json::json;

use crate::sandbox::Sandbox;

/// The usual opener, with its I already placed.
const OPENER: &str = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH";
/// Two rows, and the quiz `#Q=[](T)IO`.
const QUIZ: &str = "v115@RhC8EeF8CeC8JeAgWWAFLDmClcJSAVDEHBEooRBUoA?VBJHBAA";
/// Three rows with a gap of four, and the comment `3 -p I,*p3`.
const WITH_OPTIONS: &str = "v115@HhF8DeF8DeF8NeAgWQAzno2ANI98AwN88AjP8CB";

#[test]
fn a_solution_s_script_plays_to_the_clear_under_any_rules() {
    let sandbox = Sandbox::new();
    for options in [
        "--queue TIOSLJZTIOS",
        "--queue *!,*p3 --hold T --seed 5 --rules srs-plus",
        "--queue IO... --seed 2",
        "--queue OOOOO",
        "--queue OO --board XXXXXX..../XXXXXX..../XXXXXXXXXX",
        "--queue ILJOILJOIO --rules nes",
        "--queue ILJOILJOIO --rules tgm",
        "--queue LJIOTSZ --width 6",
        &format!("--board {OPENER} --queue ITL"),
    ] {
        let found = sandbox.json(&format!("pc solve --json {options}"), "");
        let state =
            sandbox.json(&format!("run --json {options}"), found["script"].as_str().unwrap());
        assert_eq!(
            [&state["perfect_clears"], &state["lines"]].map(|count| count.as_u64() > Some(0)),
            [true; 2],
            "{options}"
        );
        assert_eq!(
            (&state["lines"], found["fumen"].is_string()),
            (&found["lines"], !options.contains("width"))
        );
    }
}

#[test]
fn the_text_shows_the_pieces_their_keys_and_a_fumen() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "2\nXXXXXX____\nXXXXXX____");
    let text = sandbox.stdout("pc solve --board board.txt --queue OO", "");
    assert!(text.starts_with("XXXXXXOOOO\nXXXXXXOOOO\n\nQueue OO\n  O  right right"), "{text}");
    let pages = sandbox.json("fumen decode - --json", text.lines().last().unwrap());
    assert_eq!(pages["pages"][1]["operation"]["type"], "O");
    assert!(
        sandbox
            .failure("pc solve --board board.txt --queue SZ", "", 1)
            .contains("no perfect clear")
    );
}

#[test]
fn chance_and_solutions_count_the_opener() {
    let sandbox = Sandbox::new();
    sandbox.write("patterns.txt", "# any four\r\n*p4\r\n");
    let chance = sandbox
        .json(&format!("pc chance --json --saves --board {OPENER} --pattern patterns.txt"), "");
    assert_eq!([&chance["solvable"], &chance["total"]], [514, 840]);
    assert_eq!(
        (chance["failing"].as_array().unwrap().len(), chance["saves"].as_object().unwrap().len()),
        (200, 7)
    );
    let text =
        sandbox.stdout(&format!("pc chance --board {OPENER} --pattern *p4 --hard-drop-only"), "");
    assert!(text.starts_with("222 of 840 (26.43%)"), "{text}");

    let [all, fewest] = ["", "--minimal"].map(|flag| {
        sandbox.json(&format!("pc solutions --json --board {OPENER} --pattern *p4 {flag}"), "")
    });
    let count = |found: &serde_json::Value| found["solutions"].as_array().unwrap().len();
    assert_eq!(
        (count(&all), count(&fewest), &fewest["proven"], &fewest["solvable"]),
        (18, 16, &json!(true), &json!(514))
    );
    let page =
        sandbox.json("fumen decode - --json", all["solutions"][0]["fumen"].as_str().unwrap());
    assert_eq!(page["pages"][0]["field"], all["solutions"][0]["board"]);
}

/// The counts are those of knewjade's solution-finder 1.43.
#[test]
fn a_locked_piece_and_a_full_row_count_as_in_solution_finder() {
    let sandbox = Sandbox::new();
    sandbox.write("full.txt", "4\nXXXXXX____\nXXXXXX____\nXXXXXXXXXX\nXXXXXX____\n");
    for (options, counts) in [
        ("--board v115@9gE8EeE8EeE8EeE8Oe5GJ --pattern *p7", json!([1776, 2520, 4, 5])),
        ("--board full.txt --pattern *p4", json!([356, 840, 4, null])),
    ] {
        let chance = sandbox.json(&format!("pc chance --json {options}"), "");
        assert_eq!(json!(["solvable", "total", "lines", "cut_to"].map(|key| &chance[key])), counts);
    }
}

#[test]
fn the_text_says_when_queues_were_cut() {
    let sandbox = Sandbox::new();
    for command in ["chance", "solutions"] {
        let says_so = |pattern| {
            let text =
                sandbox.stdout(&format!("pc {command} --board {OPENER} --pattern {pattern}"), "");
            text.contains("cut to the 4 pieces")
        };
        assert_eq!([says_so("*p7"), says_so("*p4")], [true, false]);
    }
}

#[test]
fn a_comment_s_height_and_pattern_apply_unless_flags_give_them() {
    let sandbox = Sandbox::new();
    let chance = |options: &str| {
        let found = sandbox.json(&format!("pc chance --json --board {WITH_OPTIONS} {options}"), "");
        json!([found["lines"], found["total"]])
    };
    assert_eq!(chance(""), json!([3, 210]));
    assert_eq!(chance("--pattern *p4"), json!([3, 840]));
    assert_eq!(chance("--lines 5 --pattern IIIOOOO[OT]"), json!([5, 2]));
    let game = sandbox.json(&format!("run --json --board {WITH_OPTIONS}"), "hold");
    assert_eq!((&game["hold"], game["next"].as_str().unwrap().len()), (&json!("I"), 2));
}

#[test]
fn options_that_cannot_apply_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "XX........");
    for (arguments, cause) in [
        ("pc solve", "--queue is needed"),
        ("pc solve --queue TIO", "2 lines need 5 pieces"),
        ("pc solve --queue TIOSLJZTIOS --seed 1", "--seed has no effect"),
        ("pc solve --queue TIOSLJZTIOS --hold T --rules nes", "hold is disabled"),
        ("pc solve --queue OOOOO --time-limit 0", "seconds above 0"),
        ("pc chance --pattern *p7,*p4 --time-limit 0.001", "time limit of 0.001 s"),
        ("pc chance", "--pattern is needed"),
        (&format!("pc chance --board {WITH_OPTIONS} --pattern I"), "--lines overrides it"),
        ("pc chance --pattern *p8", "from 1 to 7"),
        ("pc chance --pattern *!*! --lines 3", "not a multiple of four"),
        ("pc chance --pattern *!*! --saves --rules nes", "needs hold to be enabled"),
        ("run --page 2", "--board"),
        ("run --page 1 --board board.txt", "needs a fumen"),
        (&format!("run --page 2 --board {QUIZ}"), "no page 2"),
    ] {
        assert!(sandbox.failure(arguments, "", 2).contains(cause), "{arguments}");
    }
}

#[test]
fn a_quiz_sets_the_queue_unless_one_is_given() {
    let sandbox = Sandbox::new();
    let next = |options: &str| {
        sandbox.json(&format!("run --json --board {QUIZ} {options}"), "")["next"].clone()
    };
    assert_eq!([next(""), next("--queue SZ")], ["IO", "Z"]);
}
