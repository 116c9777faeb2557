//! `tetris cover`, `find` and `queues`, and the forms of a study's results.

use serde_json::json;

use crate::sandbox::Sandbox;

const TKI: &str = "v115@vhGKJJRwBvsBTtBUmBGhBFqB";
const OPENER: &str = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH";
const BOX: &str = "FFFF______/FFFF______/FFFF______/FFFF______";

#[test]
fn the_results_of_one_step_are_the_input_of_the_next() {
    let sandbox = Sandbox::new();
    let find = format!("find setups --board {BOX} --pattern *p7");
    let (found, fumen) = (
        sandbox.json(&format!("{find} --json"), ""),
        sandbox.stdout(&format!("{find} --fumen"), ""),
    );
    let cover = sandbox.json("cover - --pattern *p7 --json", &fumen);
    let counts = |list: &serde_json::Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|each| each["queues"].clone()))
    };
    assert_eq!((counts(&found["solutions"]).len(), &cover["any"]), (24, &found["solvable"]));
    assert_eq!(counts(&cover["setups"]), counts(&found["solutions"]));

    let fewest = sandbox.stdout("cover - --pattern *p7 --minimal --fumen", &fumen);
    let chances = sandbox
        .json("pc chance --board - --all-pages --pattern TIOSZLJ --json --html page.html", &fewest);
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), chances["boards"].as_array().unwrap().len());
}

#[test]
fn a_cover_lists_each_set_up_its_mirror_and_the_queues() {
    let sandbox = Sandbox::new();
    let cover = sandbox
        .json(&format!("cover {TKI} --pattern *p7 --goal tsd --mirror --list-queues --json"), "");
    let length = |list: &serde_json::Value| list.as_array().unwrap().len();
    assert_eq!(
        (length(&cover["setups"][1]["queue_list"]), &cover["setups"][1]["queues"]),
        (1680, &json!(1680))
    );
    assert_eq!(json!(5040 - length(&cover["failing"])), cover["any"]);
    assert_eq!(sandbox.stdout(&format!("cover {TKI} --pattern *p7 --csv"), "").lines().count(), 2);
    assert_eq!(
        sandbox.json("queues [SSZ]!{Z<S} --json", ""),
        json!({"total": 1, "queues": ["ZSS"]})
    );
}

#[test]
fn a_combo_s_script_plays_it() {
    let sandbox = Sandbox::new();
    let options = format!("--board {}XXXXXX_XXX --queue TOLJISZTLS", "XXX____XXX/".repeat(11));
    let found = sandbox.json(&format!("find combo {options} --json"), "");
    let state = sandbox.json(&format!("run {options} --json"), found["script"].as_str().unwrap());
    assert_eq!([&found["longest"], &state["pieces"], &state["lines"]], [10, 10, 10]);
}

#[test]
fn a_board_without_an_answer_does_not_stop_the_others() {
    let output = Sandbox::new()
        .run("pc chance --board - --pattern *p4 --json", &format!("v115@bhA8SeAgH\n{OPENER}\n"));
    let boards = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["boards"];
    assert_eq!(
        (output.status.code(), boards[0]["error"].is_string(), &boards[1]["solvable"]),
        (Some(2), true, &json!(514))
    );
}

#[test]
fn what_cannot_apply_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.txt", OPENER);
    for (arguments, status, cause) in [
        (format!("cover {OPENER} --pattern *p7"), 2, "set-up 1: it has no pieces"),
        (format!("cover {TKI} TTTT...... --pattern *p7"), 2, "set-up 2: its colours"),
        (format!("cover {TKI} --pattern *p7 --goal tsd --rules nes"), 2, "these rules have none"),
        (format!("cover {TKI} --pattern *p7,*p7"), 2, "limit of 5 million"),
        (format!("cover {TKI} --pattern *p7 --json --csv"), 2, "cannot be used with"),
        (format!("cover {TKI} --pattern *p7 --html boards.txt"), 1, "does not replace it"),
        (format!("cover {TKI} --pattern *p7 --kicks boards.txt"), 1, "line 1"),
        (format!("find setups --board {OPENER} --pattern *p7"), 2, "no cell to fill"),
        (format!("find setups --board {BOX} --pattern *p3"), 2, "3 pieces have only 12"),
        (format!("find setups --board {BOX} --pattern *p7 --all-pages"), 2, "needs a fumen"),
        ("find spins --pattern *p7 --height 13".to_owned(), 2, "limit of 128"),
        ("find spins --pattern *p7 --rules pentomino".to_owned(), 2, "tetrominoes"),
        ("find spins --pattern *p7 --width 6 --fumen".to_owned(), 2, "10 wide"),
        ("pc chance --pattern *p7 --previews 1 --save T".to_owned(), 2, "cannot be used with"),
    ] {
        let message = sandbox.failure(&arguments, "", status);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(sandbox.read("boards.txt"), OPENER.as_bytes());
}
