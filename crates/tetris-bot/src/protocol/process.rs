//! Another program, which may crash, hang or flood without harm to this one.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::message::{self, FromBot, ToBot};
use crate::Forfeit;

const PATIENCE: Duration = Duration::from_secs(5);
/// More lines than this while one answer is awaited are a flood.
const MOST_STRAY_LINES: usize = 1000;

#[derive(Debug)]
pub(super) struct Process {
    pub child: Ender,
    to_bot: Sender<Vec<u8>>,
    from_bot: Receiver<io::Result<FromBot>>,
    last_words: Receiver<String>,
}

/// Ends the process, from any thread.
#[derive(Clone, Debug)]
pub(super) struct Ender(Arc<Mutex<Option<Child>>>);

impl Ender {
    pub fn end(&self) {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(mut child) = slot.take() else { return };
        // With all that it has started, as it may be a script around the real bot.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        }
        _ = child.kill();
        _ = child.wait();
    }
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), mut stderr) = pipes.expect("all three are piped");

        let (to_bot, lines) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || lines.iter().try_for_each(|line| stdin.write_all(&line)));
        let (messages, from_bot) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| message::read(&mut stdout, FromBot::Unknown).transpose())
                .try_for_each(|read| messages.send(read))
        });
        let (tell, last_words) = mpsc::channel();
        thread::spawn(move || {
            let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                tail.extend(&chunk[..length]);
                tail.drain(..tail.len().saturating_sub(200));
            }
            tell.send(String::from_utf8_lossy(&tail).trim().to_owned())
        });
        Ok(Self { child: Ender(Arc::new(Mutex::new(Some(child)))), to_bot, from_bot, last_words })
    }

    /// A bot that has gone is noticed when its answer is awaited.
    pub fn send(&self, message: &ToBot) {
        _ = self.to_bot.send(message::line(message));
    }

    /// The first message that `pick` takes, if it comes within `PATIENCE` of `since`.
    pub fn await_message<T>(
        &self,
        name: &str,
        since: Instant,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let deadline = since + PATIENCE;
        for _ in 0..MOST_STRAY_LINES {
            match self.from_bot.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Ok(FromBot::Error { reason })) => {
                    return Err(Forfeit::new(format!("it refused to play: {reason}")));
                }
                Ok(Ok(message)) => match pick(message) {
                    Some(picked) => return Ok(picked),
                    None => continue,
                },
                Ok(Err(error)) => {
                    return Err(Forfeit::new(format!("it broke the protocol: {error}")));
                }
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Forfeit::new(format!(
                        "it hung: no `{name}` came within {} s",
                        PATIENCE.as_secs()
                    )));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let words = self
                        .last_words
                        .recv_timeout(Duration::from_millis(200))
                        .unwrap_or_default();
                    let saying =
                        if words.is_empty() { words } else { format!(", saying: {words}") };
                    return Err(Forfeit::new(format!(
                        "it crashed or quit before its `{name}`{saying}"
                    )));
                }
            }
        }
        Err(Forfeit::new(format!(
            "it flooded its output with {MOST_STRAY_LINES} lines and no `{name}`"
        )))
    }
}

impl Drop for Process {
    /// A bot that heeds `quit` gets a moment to do so.
    fn drop(&mut self) {
        self.send(&ToBot::Quit);
        _ = self.last_words.recv_timeout(Duration::from_millis(100));
        self.child.end();
    }
}
