//! The menus, the results and the replay viewer.

use crate::pty::{ESC, LEFT, RIGHT, Terminal};
use crate::sandbox::Sandbox;

#[test]
fn enter_starts_a_game_that_ends_in_results_a_replay_and_a_record() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.sees("> Play").send("\r").sees("Pieces 0").send(&"x ".repeat(25));
    terminal.sees("GAME OVER").sees("Pieces a second").sees("Personal best").sees("Retry R");
    terminal.send("v").sees("take over T").send(ESC).sees("GAME OVER");
    terminal
        .send(ESC)
        .select("Records")
        .send("\r")
        .sees("> guideline marathon")
        .send("\r")
        .sees("> 1.");
    terminal.send("\r").sees("take over T").send("qqq").sees("Quit Q").send("q").exits_with(0);
    assert_eq!((sandbox.list("home/replays").len(), sandbox.list("home/saved").len()), (1, 0));
}

#[test]
fn a_new_game_is_chosen_counted_down_and_remembered() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.select("New game").send("\r").select("Mode").send(RIGHT).sees("< sprint >");
    terminal
        .select("Rules")
        .send(RIGHT)
        .send(RIGHT)
        .sees("< nes >")
        .select("Level")
        .send(RIGHT)
        .sees("< 1 >");
    terminal.select("Width").send(LEFT).sees("< 9 >").select("Start").send("\r");
    terminal
        .until(|output| output.raw().contains("3."))
        .runs_past("0:00")
        .sees("Level 1")
        .sees("Lines 0/40");
    terminal.sees(&format!("+{}+", "-".repeat(18)));
    terminal.send(" ").sees("Pieces 1").send("\x03").exits_with(0);
    Terminal::start(&sandbox.command(""))
        .sees("> Resume nes sprint (level 1, 9x20)")
        .sees("Play nes sprint");
}

#[test]
fn a_clear_is_praised_and_a_win_is_a_personal_best() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "XXX....XXX");
    let mut terminal = Terminal::start(&sandbox.command("--board board.txt --queue II"));
    terminal.sees("Pieces 0").send(" ").sees("SINGLE").sees("PERFECT CLEAR");
    terminal.send("x ").sees("a new personal best!");
    terminal.send("r").sees("Pieces 0");
}

#[test]
fn bad_settings_are_reported_by_line_and_the_rest_apply() {
    let sandbox = Sandbox::new();
    let file = "[display]\nghost = maybe\npreviews = 0\neffects = false\n";
    sandbox.write("home/settings.toml", file);
    sandbox.write("board.txt", "XXX....XXX");
    Terminal::start(&sandbox.command("")).sees("line 2:");
    let mut terminal = Terminal::start(&sandbox.command("--board board.txt --queue III"));
    terminal
        .sees("Pieces 0")
        .send(" ")
        .sees("Lines 1/150")
        .send("\x03")
        .exits_with(0)
        .sees("line 2:");
    assert!(
        terminal.read(|output| !output.raw().contains("Next") && !output.raw().contains("SINGLE"))
    );
    assert_eq!(sandbox.read("home/settings.toml"), file.as_bytes());
}

#[test]
fn a_replay_is_stepped_sought_sped_up_and_taken_over() {
    let sandbox = Sandbox::new();
    sandbox.stdout(
        "run --queue OOOOOOOO --record game.replay",
        "15000 left left hard 15000 hard 15000 right right hard 15000",
    );
    let mut terminal = Terminal::start(&sandbox.command("replay game.replay"));
    terminal.sees("/ 1:00").send("kk").sees("4x").send(" 0").sees("paused 0:00");
    terminal
        .send("..")
        .sees("paused 0:30")
        .sees("Pieces 2")
        .send(",")
        .sees("paused 0:15")
        .sees("Pieces 1");
    terminal
        .send(RIGHT)
        .sees("paused 0:20")
        .send("9")
        .sees("Pieces 3")
        .send(LEFT)
        .sees("paused 0:49");
    terminal
        .send("t")
        .runs_past("0:49")
        .send(&"x ".repeat(5))
        .sees("GAME OVER")
        .sees("no: taken over");
    assert_eq!(sandbox.list("home/replays").len(), 1);
    assert_eq!(sandbox.stdout("scores --json", ""), "{\"records\":[]}\n");
}

#[test]
fn help_shows_every_action_and_practice_can_undo_its_end() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command("--mode practice --queue O"));
    terminal.sees("Pieces 0").send("p").select("Help").send("\r");
    for line in
        ["hard drop Space", "turn right Up X", "half turn A", "undo U", "pause Esc P", "restart R"]
    {
        terminal.sees(line);
    }
    terminal
        .send(ESC)
        .send("p ")
        .sees("practice")
        .send("u")
        .sees("Pieces 0")
        .send("x ")
        .sees("GAME OVER");
    terminal.send("q").exits_with(0);
    assert_eq!(sandbox.list("home/replays").len(), 1);
}
