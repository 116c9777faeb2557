//! The loop of the terminal game: draw, sleep, handle what came.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tetris_app::{
    Action, Bindings, DataPrinter, Failure, GameOptions, Key, KeyEvent, Motion, Play, Theme,
};
use tetris_core::Mode;

use crate::screen::{self, Look};
use crate::terminal::{Abilities, Message, Messages, Terminal};

pub fn play(options: &GameOptions) -> Result<(), Failure> {
    let choice = options.choose(Mode::Marathon)?;
    let messages = Messages::catch_signals()?;
    let mut terminal = Terminal::open()?;
    messages.read_keys();

    let start =
        |choice, now| Play::start(choice, now).map_err(|error| Failure::Fault(error.to_string()));
    let mut play = start(choice, messages.now())?;
    let bindings = Bindings::default();
    let look = Look::new(&Theme::ALL[0], Abilities::detect());
    let data_panel = options.print_data && io::stderr().is_terminal();
    let mut printer = (options.print_data && !data_panel).then(DataPrinter::default);
    let mut print_data = |play: &Play| {
        // A reader that has gone is no reason to end the game.
        _ = printer
            .as_mut()
            .map(|printer| printer.print_if_changed(&play.view(), &mut io::stderr()));
    };

    loop {
        play.catch_up(messages.now());
        print_data(&play);
        let mut fits = true;
        terminal.draw(|frame| {
            fits = screen::draw(frame.buffer_mut(), &look, &play, &bindings, data_panel)
        })?;
        if !fits {
            play.pause(messages.now());
        }
        for message in messages.wait(play.next_change()) {
            let now = messages.now();
            match message {
                Message::Key(event) => match respond(&mut play, &bindings, event, now) {
                    Response::Quit => return Ok(()),
                    Response::Restart => play = start(play.choice().again(), now)?,
                    Response::None => print_data(&play),
                },
                Message::Resized => {}
                Message::FocusLost => play.pause(now),
                Message::Suspend => {
                    play.pause(now);
                    terminal.suspend()?;
                }
                Message::Repaint => terminal.retake()?,
                Message::Quit => return Ok(()),
            }
        }
    }
}

enum Response {
    None,
    Restart,
    Quit,
}

fn respond(play: &mut Play, bindings: &Bindings, event: KeyEvent, now: Duration) -> Response {
    let fresh = matches!(event.motion, Motion::Tap | Motion::Press);
    match bindings.action(event.key) {
        Some(Action::Restart) if fresh => return Response::Restart,
        Some(Action::Pause) if fresh && play.is_paused() => play.resume(now),
        Some(Action::Pause) if fresh => play.pause(now),
        Some(action) => play.act(action, event),
        None if event.key == Key::Char('q') && (play.is_paused() || play.is_over()) => {
            return Response::Quit;
        }
        None => {}
    }
    Response::None
}
