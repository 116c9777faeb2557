//! Terminals of every kind and size, and every way to leave one.

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

fn game(sandbox: &Sandbox, options: &str, environment: &str) -> Terminal {
    let mut command = sandbox.command(&format!("--mode practice --seed 1 {options}"));
    command.envs(environment.split_whitespace().filter_map(|pair| pair.split_once('=')));
    let mut terminal = Terminal::start(&command);
    terminal.sees("Pieces 0");
    terminal
}

#[test]
fn every_signal_gives_the_terminal_back_and_saves_the_game() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let sandbox = Sandbox::new();
        game(&sandbox, "", "").send(" ").sees("Pieces 1").signal(signal).exits_with(0);
        Terminal::start(&sandbox.command("resume")).sees("Pieces 1").sees("guideline practice");
    }
}

#[test]
fn suspending_gives_the_terminal_back_until_the_game_is_continued() {
    let sandbox = Sandbox::new();
    let mut terminal = game(&sandbox, "", "");
    for by_key in [true, false] {
        if by_key { terminal.send("\x1a") } else { terminal.signal(Signal::TSTP) }.is_given_back();
        // The game restores the terminal just before it stops, so a single SIGCONT could arrive too
        // early. Keep sending it.
        while !terminal
            .signal(Signal::CONT)
            .read(|output| output.emulator.screen().alternate_screen())
        {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        terminal.sees("PAUSED");
    }
    terminal.send("\r ").sees("Pieces 1").send("\x03").exits_with(0);
}

#[test]
fn a_shrunk_terminal_pauses_and_says_what_it_needs() {
    let sandbox = Sandbox::new();
    let mut terminal = game(&sandbox, "", "");
    terminal.resize(20, 8).sees("needs 26 by 21");
    terminal.resize(1, 1).send("jjj").resize(200, 70).sees("PAUSED");
    terminal.send("p").sees(&format!("+{}+", "-".repeat(60))).send("\x03").exits_with(0);
}

#[test]
fn the_widest_board_fits_80_columns() {
    game(&Sandbox::new(), "--width 64", "").sees(&format!("+{}+", "-".repeat(64))).sees("Next");
}

#[test]
fn only_what_the_terminal_can_show_is_sent() {
    for (environment, expected) in [
        ("TERM=xterm COLORTERM=truecolor LANG=C.UTF-8", [true, false, false, true]),
        ("TERM=xterm-256color LANG=C.UTF-8", [false, true, false, true]),
        ("TERM=linux LANG=C", [false, false, true, false]),
        ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", [false; 4]),
    ] {
        let mut terminal = game(&Sandbox::new(), "", environment);
        let raw = terminal.send("\x03").exits_with(0).read(|output| output.raw());
        let [true_colour, indexed, basic] =
            ["38;2;", "38;5;", "[90m"].map(|code| raw.contains(code));
        assert_eq!([true_colour, indexed, basic, !raw.is_ascii()], expected, "{environment}");
    }
}

#[test]
fn without_colour_every_kind_of_cell_differs() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "IJLOSTZX..");
    game(&sandbox, "--board board.txt", "")
        .sees("####")
        .sees("::::")
        .sees("|[][][][][][][][] . .|");
    sandbox.write("home/settings.toml", "display.theme = 'colour-blind'");
    game(&sandbox, "--board board.txt", "").sees(r"|==//\\()~~++><XX . .|");
}
