//! Keys and signals in one queue, so that the game can sleep until something happens.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::message::Message;
use super::reader;

/// A message and its time of arrival.
type Timed = (Message, Instant);

pub struct Inbox {
    sender: Sender<Timed>,
    receiver: Receiver<Timed>,
    started: Instant,
}

impl Inbox {
    /// Starts catching signals. Call this before the terminal is put in raw mode.
    pub fn catch_signals() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        forward_signals(sender.clone())?;
        Ok(Self { sender, receiver, started: Instant::now() })
    }

    /// Starts the thread that reads keys. Call this after the terminal is put in raw mode.
    pub fn read_keys(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let send = |message| sender.send((message, Instant::now())).is_ok();
            reader::read_until_closed(send);
            send(Message::Quit);
        });
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sleeps until a message arrives or the deadline passes, and returns all the waiting messages.
    pub fn wait(&self, deadline: Option<Duration>) -> impl Iterator<Item = (Message, Duration)> {
        let first = match deadline {
            Some(deadline) => self.receiver.recv_timeout(deadline.saturating_sub(self.now())).ok(),
            None => self.receiver.recv().ok(),
        };
        first
            .into_iter()
            .chain(self.receiver.try_iter())
            .map(|(message, at)| (message, at - self.started))
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Timed>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    let mut signals = signal_hook::iterator::Signals::new([
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH,
    ])?;
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGCONT => Message::Repaint,
                SIGTSTP => Message::Suspend,
                SIGWINCH => Message::Resized,
                _ => Message::Quit,
            };
            sender.send((message, Instant::now()))
        })
    });
    Ok(())
}
