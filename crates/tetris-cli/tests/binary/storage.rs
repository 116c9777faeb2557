//! Nothing that a player has earned is lost.

use std::fs::File;
use std::time::SystemTime;

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

fn finish_a_game(terminal: &mut Terminal) {
    terminal.sees("Pieces 0").send(" ").sees("GAME OVER");
}

#[test]
fn two_copies_at_once_both_keep_their_games_even_if_killed() {
    let sandbox = Sandbox::new();
    let mut copies = [(); 2].map(|()| Terminal::start(&sandbox.command("--queue I")));
    copies.iter_mut().for_each(finish_a_game);
    copies.iter_mut().for_each(|copy| _ = copy.signal(Signal::KILL));
    let records = sandbox.json("scores --json", "")["records"].clone();
    assert_eq!([&records[0]["rank"], &records[1]["rank"]], [1, 2]);
    assert!(records[0]["variant"].as_str().unwrap().starts_with("queue "));
}

#[test]
fn a_saved_game_goes_on_and_leaves_one_file() {
    let sandbox = Sandbox::new();
    Terminal::start(&sandbox.command("--queue II"))
        .sees("Pieces 0")
        .send(" ")
        .sees("Pieces 1")
        .send("\x03")
        .exits_with(0);
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal
        .sees("> Resume")
        .send("\r")
        .sees("Pieces 1")
        .runs_past("0:00")
        .send(" ")
        .sees("GAME OVER");
    assert_eq!((sandbox.list("home/replays").len(), sandbox.list("home/saved").len()), (1, 0));
    assert_eq!(sandbox.json("scores --json", "")["records"][0]["pieces"], 2);
}

#[test]
fn a_damaged_file_is_set_aside_a_newer_one_is_left_and_the_rest_counts() {
    let sandbox = Sandbox::new();
    finish_a_game(&mut Terminal::start(&sandbox.command("--queue I")));
    let mut bytes = sandbox.read(&sandbox.list("home/replays")[0]);
    sandbox.write("home/saved/cut.replay", &bytes[..100]);
    let cut = File::options().write(true).open(sandbox.path("home/saved/cut.replay")).unwrap();
    cut.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    bytes[8] = 9;
    sandbox.write("home/replays/newer.replay", &bytes);

    Terminal::start(&sandbox.command("")).sees("> Play").sees("truncated;").sees(".damaged");
    assert_eq!(sandbox.read(&sandbox.list("home/saved")[0]).len(), 100);
    let output = sandbox.run("scores", "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("format version 9"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("1."));
    assert_eq!(sandbox.read("home/replays/newer.replay"), bytes);
}

#[test]
fn a_home_that_cannot_be_written_is_reported_and_the_game_still_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "a file where the folder should be");
    let mut terminal = Terminal::start(&sandbox.command("--queue I"));
    finish_a_game(&mut terminal);
    terminal
        .send("q")
        .sees("The game is not saved")
        .send("\x03")
        .exits_with(1)
        .sees("a copy is in");
    let copy = sandbox.list(".").into_iter().find(|name| name.ends_with(".replay")).unwrap();
    assert_eq!(sandbox.json(&format!("verify --json {copy}"), "")["pieces"], 1);
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_and_not_the_end() {
    let sandbox = Sandbox::new();
    Terminal::start(&sandbox.in_a_shell("ulimit -f 0; exec \"$0\" --mode practice"))
        .sees("Pieces 0")
        .send(" ")
        .sees("Pieces 1")
        .send("\x03")
        .exits_with(1)
        .sees("could not be saved");
}

#[test]
fn a_killed_game_was_saved_while_it_ran() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command("--mode endless"));
    terminal.sees("Pieces 0").send(" ").sees("Pieces 1");
    terminal.until(|_| sandbox.list("home/saved").iter().any(|name| name.ends_with(".replay")));
    terminal.signal(Signal::KILL);
    Terminal::start(&sandbox.command("resume")).sees("Pieces 1");
}

#[test]
fn resume_offers_the_newer_game_whatever_the_time_zone() {
    let sandbox = Sandbox::new();
    for (zone, mode) in [("EAST-12", "endless"), ("WEST12", "practice")] {
        let mut terminal =
            Terminal::start(sandbox.command(&format!("--mode {mode}")).env("TZ", zone));
        terminal.sees("Pieces 0").send(" ").sees("Pieces 1").send("\x03").exits_with(0);
    }
    Terminal::start(&sandbox.command("")).sees("> Resume guideline practice");
}

#[test]
fn games_by_bots_and_scripts_set_no_record() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("home/replays")).unwrap();
    sandbox.stdout("sim --bot modern --mode sprint --goal 2 --record home/replays/bot.replay", "");
    sandbox.stdout("run --queue O --record home/replays/script.replay", "5000 hard");
    assert_eq!(sandbox.stdout("scores --json", ""), "{\"records\":[]}\n");
}
