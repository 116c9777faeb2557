//! The cheese race, the figures in JSON, and training in the terminal.

use crate::pty::{DOWN, ESC, Terminal};
use crate::sandbox::Sandbox;

#[test]
fn a_board_is_pasted_a_queue_is_typed_and_the_clear_is_drilled() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal
        .sees("> Play")
        .send("\x1b[200~2\rXXXX....XX\rXXXX....XX\x1b[201~")
        .sees("row 2 XXXX....XX");
    terminal
        .send(DOWN)
        .send("[OJ]p1o")
        .sees("[OJ]p1o")
        .select("Drill")
        .send("\r")
        .sees("solution H")
        .sees("####");
    terminal
        .send("h")
        .sees("perfect clear")
        .sees("Tries 1")
        .send(ESC)
        .sees("> Drill")
        .send("\x03")
        .exits_with(0);
    assert!(String::from_utf8(sandbox.read("home/training.toml")).unwrap().contains("tries = 1"));
}

#[test]
fn charts_are_drawn_in_ascii_where_they_must_be() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command("--queue OOOO"));
    terminal
        .runs_past("0:00")
        .send("x x ")
        .runs_past("0:01")
        .send("x x ")
        .sees("Charts G")
        .send("g")
        .sees("Stack height")
        .sees("*");
    assert!(terminal.read(|output| output.raw().is_ascii()));
}

#[test]
fn the_state_has_keys_a_piece_the_tetris_rate_and_the_drought() {
    let sandbox = Sandbox::new();
    sandbox.write("well.txt", "XXXXXXXXX.\n".repeat(4));
    let script = "cw wall-right floor hard +left -left hard hard";
    let state =
        sandbox.json("run --json --board well.txt --queue IOOO --record game.replay", script);
    assert_eq!([&state["keys_per_piece"], &state["tetris_rate"]], [7.0 / 3.0, 1.0]);
    assert_eq!(state["drought"], 2);
    assert_eq!(sandbox.json("verify --json game.replay", "")["pieces"], state["pieces"]);
}

#[test]
fn cheese_keeps_ten_rows_up_and_a_dig_says_how_many_it_plays() {
    let sandbox = Sandbox::new();
    let rows = |options: &str| {
        sandbox.json(&format!("run --json --mode cheese {options}"), "")["board"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([rows("--goal 100"), rows("--goal 4"), rows("--height 8")], [10, 4, 4]);
    let summary = sandbox.json(
        "sim --json --bot modern --nodes 2000 --games 1 --seed 1 --mode cheese --goal 25",
        "",
    );
    assert!(
        summary["mean_lines"].as_f64() >= Some(25.0) && summary["pieces"].as_u64() < Some(1000),
        "{summary}"
    );
    let output = sandbox.run("run --mode dig --goal 40", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("plays 18 rows"));
}

#[test]
fn a_damaged_notebook_is_kept_aside_and_a_bad_paste_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("home/training.toml", "finesse = { succ");
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.sees("unreadable-1").send("\x1b[200~XXXX..XXXq\x1b[201~").sees("That is not a board");
    assert_eq!(sandbox.read("home/training.toml.unreadable-1"), b"finesse = { succ");
}
