//! Runs a bot as a child process, which can crash, hang or flood its output without harming this
//! one.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::message::{self, FromBot, ToBot};
use crate::Forfeit;

const PATIENCE: Duration = Duration::from_secs(5);
/// A bot that sends this many other lines while an answer is awaited is flooding its output.
const MAX_STRAY_LINES: usize = 1000;

#[derive(Debug)]
pub(super) struct Process {
    pub child: KillHandle,
    to_bot: Sender<Vec<u8>>,
    from_bot: Receiver<io::Result<FromBot>>,
    stderr_tail: Receiver<String>,
}

/// A handle that can kill the process from any thread.
#[derive(Clone, Debug)]
pub(super) struct KillHandle(Arc<Mutex<Option<Child>>>);

impl KillHandle {
    pub fn end(&self) {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(mut child) = slot.take() else { return };
        // Kill the whole process group, because the child may be a script that runs the real bot.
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
        let (tail_sender, stderr_tail) = mpsc::channel();
        thread::spawn(move || {
            let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                tail.extend(&chunk[..length]);
                tail.drain(..tail.len().saturating_sub(200));
            }
            tail_sender.send(String::from_utf8_lossy(&tail).trim().to_owned())
        });
        Ok(Self {
            child: KillHandle(Arc::new(Mutex::new(Some(child)))),
            to_bot,
            from_bot,
            stderr_tail,
        })
    }

    /// Queues a message. Errors are ignored, because `await_message` reports a bot that has exited.
    pub fn send(&self, message: &ToBot) {
        _ = self.to_bot.send(message::line(message));
    }

    /// Waits for the first message that `pick` accepts, until `PATIENCE` after `since`.
    pub fn await_message<T>(
        &self,
        name: &str,
        since: Instant,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let deadline = since + PATIENCE;
        for _ in 0..MAX_STRAY_LINES {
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
                        .stderr_tail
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
            "it flooded its output with {MAX_STRAY_LINES} lines and no `{name}`"
        )))
    }
}

impl Drop for Process {
    /// Gives the bot a moment to obey `quit` before killing it.
    fn drop(&mut self) {
        self.send(&ToBot::Quit);
        _ = self.stderr_tail.recv_timeout(Duration::from_millis(100));
        self.child.end();
    }
}
