//! The main loop of the terminal game: draw, sleep, and handle the keys and signals that arrived.

use std::io::{self, IsTerminal};
use std::path::Path;

use tetris_app::App;
use tetris_app::input::KeyPhase;
use tetris_app::launch::{Failure, GameOptions};
use tetris_app::library::Disk;
use tetris_app::present::{DataPrinter, Surface};

use crate::commands::{note, warn};
use crate::screen;
use crate::terminal::{Abilities, HeldKeys, Inbox, Message, Terminal};

/// What the program shows first.
#[derive(Clone, Copy)]
pub enum Opening<'a> {
    Menu,
    Game(&'a GameOptions),
    Saved,
    Replay(&'a Path),
}

pub fn run(opening: Opening<'_>) -> Result<(), Failure> {
    let mut app = App::new(Surface::Terminal, Box::new(Disk::from_environment()));
    let opened = match opening {
        Opening::Menu => Ok(()),
        Opening::Game(options) => app.play_options(options),
        Opening::Saved => app.resume_newest(),
        Opening::Replay(path) => app.only_watch(path),
    };
    let played = opened.and_then(|()| {
        let inbox = Inbox::catch_signals()?;
        let mut terminal = Terminal::open()?;
        inbox.read_keys();
        let print_data = matches!(opening, Opening::Game(options) if options.print_data);
        let result = run_until_quit(&mut app, &mut terminal, &inbox, print_data);
        // The game is saved even if the terminal has gone.
        let saved = app.quit(inbox.now())?;
        result.map(|()| saved)
    });
    warn(app.faults());
    if played? && io::stderr().is_terminal() {
        note("The game is saved. Run `tetris resume` to continue it.");
    }
    Ok(())
}

fn run_until_quit(
    app: &mut App,
    terminal: &mut Terminal,
    inbox: &Inbox,
    print_data: bool,
) -> Result<(), Failure> {
    let abilities = Abilities::detect();
    let data_panel = print_data && io::stderr().is_terminal();
    let mut printer = (print_data && !data_panel).then(DataPrinter::default);
    let mut print = |app: &App| {
        if let Some((printer, scene)) = printer.as_mut().zip(app.scene()) {
            // Ignore write errors: a closed pipe is no reason to end the game.
            _ = printer.print_if_changed(&scene.seats[0].view, &mut io::stderr());
        }
    };
    let mut held_keys = HeldKeys::default();
    loop {
        app.catch_up(inbox.now());
        print(app);
        if !terminal.draw(|buffer| screen::draw(buffer, app, abilities, data_panel))? {
            app.pause(inbox.now());
        }
        for (message, at) in inbox.wait(app.next_change()) {
            match message {
                Message::Key(key) => match key.control_letter() {
                    Some('c') => return Ok(()),
                    Some('z') => {
                        app.checkpoint();
                        terminal.suspend_job()?;
                    }
                    Some('l') => terminal.retake()?,
                    _ if let Some(letter) =
                        key.text.filter(|_| app.is_typing() && key.phase != KeyPhase::Release) =>
                    {
                        app.type_text(&letter.to_string());
                    }
                    _ => app.key(held_keys.event(&key, at, |names| app.choose_key_name(names))),
                },
                Message::Paste(text) => app.paste(&text),
                Message::ReportsReleases => app.expect_releases(),
                Message::Resized => terminal.invalidate(),
                Message::FocusLost => {
                    held_keys.clear();
                    app.pause(at);
                }
                Message::Suspend => {
                    app.checkpoint();
                    terminal.suspend()?;
                }
                Message::Repaint => {
                    held_keys.clear();
                    terminal.retake()?;
                }
                Message::Quit => return Ok(()),
            }
            print(app);
            if app.has_quit() {
                return Ok(());
            }
        }
    }
}
