//! Versus and coaching on the screen.

use crate::pty::{LEFT, RIGHT, Terminal};
use crate::sandbox::Sandbox;

#[test]
fn a_duel_from_the_menu_is_saved_resumed_lost_and_recorded_for_both_seats() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.select("Versus").send("\r").select("Opponent").send(LEFT).send(LEFT).sees("< full >");
    // The player locks no piece, so incoming garbage stays on the meter, shown as `!`.
    terminal
        .select("Start")
        .send("\r")
        .until(|output| output.text().contains('!'))
        .send("\x03")
        .exits_with(0);
    let mut terminal = Terminal::start(&sandbox.command("resume"));
    terminal
        .sees("!")
        .until(|output| output.raw().contains("3."))
        .until(|output| !["1.", "2.", "3."].iter().any(|count| output.text().contains(count)));
    terminal.send(&"x ".repeat(25)).sees("YOU LOSE").sees("no: versus").send("q").exits_with(0);

    assert!(sandbox.list("home/saved").is_empty());
    let states =
        sandbox.stdout(&format!("verify --json {}", sandbox.list("home/replays").join(" ")), "");
    assert_eq!((states.lines().count(), states.matches("\"player\":\"full\"").count()), (2, 1));
}

#[test]
fn two_people_share_a_keyboard() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command("--versus friend"));
    terminal
        .runs_past("0:00")
        .sees("move A D")
        .sees("Right: move Left Right")
        .send(&format!(" {RIGHT}{}", ".\r".repeat(25)))
        .sees("LEFT WINS")
        .sees("Player Left Right")
        .sees("Pieces 1 ");
}

#[test]
fn a_crashing_opponent_forfeits_on_the_screen() {
    let sandbox = Sandbox::new();
    Terminal::start(&sandbox.command("--versus tbp:true"))
        .sees("YOU WIN")
        .sees("crashed")
        .send("q")
        .exits_with(0)
        .sees("the bot forfeits");
}

#[test]
fn a_hint_marks_the_bot_s_place_until_the_piece_locks() {
    let sandbox = Sandbox::new();
    sandbox.write("well.txt", "XXXXXXXXX.\n".repeat(4));
    let mut terminal =
        Terminal::start(&sandbox.command("--mode practice --board well.txt --queue OI"));
    terminal.sees("hint H").send("h").sees("[]<>|").sees("hold first");
    terminal.send(" ").sees("Pieces 1").until(|output| !output.text().contains("<>"));
}

#[test]
fn the_coach_finds_a_blunder_and_the_player_takes_over() {
    let sandbox = Sandbox::new();
    sandbox.write("well.txt", "XXXXXXXXX.\n".repeat(4));
    sandbox.stdout(
        "run --board well.txt --queue I --record game.replay",
        "9000 right right right hard",
    );
    let mut terminal = Terminal::start(&sandbox.command("replay game.replay"));
    terminal.sees("poor move N").send("n").sees("xxxxxxxx|").sees("[]<>|").sees("costs");
    terminal
        .send("n")
        .sees("no more poor moves")
        .send("0n")
        .sees("costs")
        .send("t")
        .runs_past("0:00");
    terminal.send(&format!("x{} ", RIGHT.repeat(4))).sees("Lines 4");
}

#[test]
fn a_game_taken_over_from_a_duel_resumes_alone_and_leaves_both_replays() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command("--versus friend"));
    terminal.runs_past("0:00").send(&".\r".repeat(25)).sees("LEFT WINS");
    let mut replays = sandbox.list("home/replays");
    let has_partner = |name: &&String| sandbox.read(name).windows(7).any(|word| word == b"partner");
    let own = replays.iter().find(has_partner).unwrap();
    Terminal::start(&sandbox.command(&format!("replay {own}")))
        .sees("take over")
        .send("0t")
        .sees("hard drop")
        .runs_past("0:00")
        .send(" ")
        .sees("Pieces 1")
        .send("\x03")
        .exits_with(0);
    Terminal::start(&sandbox.command("resume"))
        .sees("guideline endless")
        .send("\x03")
        .exits_with(0);
    replays.retain(|name| sandbox.path(name).exists());
    assert_eq!(replays.len(), 2);
}
