//! Playing by keys, with and without releases.

use crate::pty::{ESC, LEFT, RIGHT, Terminal, UP};
use crate::sandbox::Sandbox;

const KITTY_LEFT_DOWN: &str = "\x1b[1;1:1D";
const KITTY_LEFT_UP: &str = "\x1b[1;1:3D";
/// A press and release of an unbound key, which shows the game that the terminal reports releases.
const KITTY_HELLO: &str = "\x1b[109u\x1b[109;1:3u";

fn practice(sandbox: &Sandbox) -> Terminal {
    let mut terminal = Terminal::start(
        &sandbox.command("--mode practice --queue OOOOOOOOOOOO --record game.replay"),
    );
    terminal.sees("Pieces 0");
    terminal
}

/// Quits the game, and returns the bottom row of its final board.
fn floor(mut terminal: Terminal, sandbox: &Sandbox) -> String {
    terminal.send("\x03").exits_with(0);
    let state = sandbox.json("verify game.replay --json", "");
    state["board"].as_array().unwrap().last().unwrap().as_str().unwrap().to_owned()
}

#[test]
fn a_burst_of_legacy_keys_all_apply_in_order_and_none_sticks() {
    let sandbox = Sandbox::new();
    let mut terminal = practice(&sandbox);
    terminal
        .send(&format!("{LEFT}{LEFT}{LEFT} {RIGHT}{UP}X"))
        .runs_past("0:00")
        .send(" ")
        .sees("Pieces 2");
    assert_eq!(floor(terminal, &sandbox), ".OO..OO...");
}

#[test]
fn a_kitty_press_and_release_move_one_cell_and_a_held_key_slides() {
    let sandbox = Sandbox::new();
    let mut terminal = practice(&sandbox);
    let drop = "\x1b[32u\x1b[32;1:2u\x1b[32;1:2u\x1b[32;1:3u";
    terminal.send(&format!("{KITTY_HELLO}{KITTY_LEFT_DOWN}{KITTY_LEFT_UP}{drop}")).sees("Pieces 1");
    terminal.send(KITTY_LEFT_DOWN).sees("|####").send(KITTY_LEFT_UP).send(drop).sees("Pieces 2");
    assert_eq!(floor(terminal, &sandbox), "OO.OO.....");
}

#[test]
fn a_kitty_press_and_release_move_one_menu_row() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal.sees("> Play").send("\x1b[1;1:1B\x1b[1;1:3B\x1b[13u\x1b[13;1:3u").sees("> Start");
    terminal.send(ESC).select("Settings").send("\r").sees("> DAS");
    assert!(!terminal.read(|output| output.text()).contains("no key releases"));
}

#[test]
fn losing_focus_pauses_and_releases_every_key() {
    let sandbox = Sandbox::new();
    let mut terminal = practice(&sandbox);
    terminal.send(&format!("{KITTY_HELLO}{KITTY_LEFT_DOWN}\x1b[O")).sees("PAUSED").sees("> Resume");
    terminal.send("\r").runs_past("0:00").send(" ").sees("Pieces 1");
    assert_eq!(floor(terminal, &sandbox), "...OO.....");
}

#[test]
fn any_character_can_be_bound_and_the_file_keeps_its_comments() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "# my own words\n[keys]\nleft = \"Left\" # and more\n");
    let mut terminal = Terminal::start(&sandbox.command(""));
    terminal
        .select("Settings")
        .send("\r")
        .sees("no key releases")
        .select("Keys")
        .send("\r")
        .sees("> key set");
    terminal.select("left").send("\r").sees("press a key").send("é").sees("< é >");
    terminal.send(RIGHT).sees("press a key").send("c").sees("< é C >").sees("hold none");
    terminal.send("\x03").exits_with(0);
    let file = String::from_utf8(sandbox.read("home/settings.toml")).unwrap();
    assert_eq!(file, "# my own words\n[keys]\nleft = [\"é\", \"C\"] # and more\nhold = []\n");

    let mut terminal = practice(&sandbox);
    terminal.sees("left é C").send(&format!("ÉC{LEFT} ")).sees("Pieces 1");
    assert_eq!(floor(terminal, &sandbox), "..OO......");
}

#[test]
fn a_long_burst_of_input_is_all_read() {
    let sandbox = Sandbox::new();
    let mut terminal = practice(&sandbox);
    terminal.send(&format!("{} ", LEFT.repeat(1000))).sees("Pieces 1");
    assert_eq!(floor(terminal, &sandbox), "OO........");
}

#[test]
fn a_paste_is_not_played_as_keys() {
    let sandbox = Sandbox::new();
    let mut terminal = practice(&sandbox);
    terminal.until(|output| output.emulator.screen().bracketed_paste());
    terminal.send(" \x1b[200~see you tomorrow\x1b[201~p").sees("PAUSED").sees("Pieces 1");
}

#[test]
fn keys_go_by_their_place_on_a_russian_layout_and_ctrl_c_quits() {
    // On a Russian layout the C key types U+0441. Some terminals omit the US-layout key.
    for (hold, quit) in [("\x1b[1089::99u", "\x1b[1089::99;5u"), ("\x1b[1089u", "\x1b[1089;5u")] {
        let sandbox = Sandbox::new();
        practice(&sandbox).send(&format!("{hold}{quit}")).exits_with(0);
        assert_eq!(sandbox.json("verify game.replay --json", "")["hold"], "O");
    }
}

#[test]
fn the_very_first_key_slides_once_the_terminal_has_said_that_it_reports_releases() {
    practice(&Sandbox::new()).send(&format!("\x1b[?15u{KITTY_LEFT_DOWN}")).sees("|####");
}

#[test]
fn enter_drops_each_time_in_a_terminal_that_reports_no_release_for_it() {
    let sandbox = Sandbox::new();
    sandbox.write("home/settings.toml", "keys.hard_drop = 'Enter'");
    let mut terminal = practice(&sandbox);
    terminal.send(&format!("\x1b[?3u{KITTY_HELLO}"));
    for pieces in 1..=3 {
        // Send another key in between, so that this Enter is not taken for a key repeat.
        terminal
            .send(&format!("{KITTY_LEFT_DOWN}{KITTY_LEFT_UP}\r"))
            .sees(&format!("Pieces {pieces}"));
    }
}
