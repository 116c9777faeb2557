//! Keys and signals in one queue, so that the game can sleep until something happens.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};
use tetris_app::KeyEvent;

use super::keys::KeyReader;

#[derive(Debug)]
pub enum Message {
    Key(KeyEvent),
    Resized,
    FocusLost,
    Suspend,
    /// The screen may hold anything.
    Repaint,
    Quit,
}

pub struct Messages {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    started: Instant,
}

impl Messages {
    /// Catches signals from now on, which must be before the terminal is taken.
    pub fn catch_signals() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        Ok(Self { sender, receiver, started: Instant::now() })
    }

    /// Reads keys from now on, which must be after the terminal is taken.
    pub fn read_keys(&self) {
        let (sender, started) = (self.sender.clone(), self.started);
        thread::spawn(move || {
            let mut keys = KeyReader::default();
            while let Ok(event) = event::read() {
                let message = match event {
                    Event::Key(key) => keys.read(key, started.elapsed()),
                    Event::Resize(..) => Some(Message::Resized),
                    Event::FocusLost => Some(Message::FocusLost),
                    _ => None,
                };
                if message.is_some_and(|message| sender.send(message).is_err()) {
                    return;
                }
            }
            _ = sender.send(Message::Quit);
        });
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sleeps until there is a message or the deadline comes, and gives all that have arrived.
    pub fn wait(&self, deadline: Option<Duration>) -> impl Iterator<Item = Message> {
        let first = match deadline {
            Some(deadline) => self.receiver.recv_timeout(deadline.saturating_sub(self.now())).ok(),
            None => self.receiver.recv().ok(),
        };
        first.into_iter().chain(self.receiver.try_iter())
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            sender.send(match signal {
                SIGCONT => Message::Repaint,
                SIGTSTP => Message::Suspend,
                _ => Message::Quit,
            })
        })
    });
    Ok(())
}
