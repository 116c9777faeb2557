//! The binary in a pseudo-terminal, with an emulator reading its screen.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
/// Esc in the kitty protocol. Unlike a bare `ESC`, it cannot be taken for the start of another key.
pub const ESC: &str = "\x1b[27u";

/// The timeout for every wait. Only a failing test reaches it.
const PATIENCE: Duration = Duration::from_secs(30);

fn side(length: u16) -> std::num::NonZero<u16> {
    length.try_into().unwrap()
}

pub struct Output {
    pub emulator: vt100::Parser,
    pub bytes: Vec<u8>,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Arc<(Mutex<Output>, Condvar)>,
}

impl Terminal {
    /// Starts a command in a terminal of 80 by 24. The terminal is ASCII with no colour, unless the
    /// command's environment says otherwise.
    pub fn start(command: &Command) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        builder.env("TERM", "vt220");
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap_or_default()));

        let output =
            Output { emulator: vt100::Parser::new(side(24), side(80), 0), bytes: Vec::new() };
        let output = Arc::new((Mutex::new(output), Condvar::new()));
        let (mut reader, shared) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&output));
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let mut output = shared.0.lock().unwrap();
                output.emulator.process(&chunk[..length]);
                output.bytes.extend(&chunk[..length]);
                shared.1.notify_all();
            }
        });
        let (child, keyboard) =
            (pair.slave.spawn_command(builder).unwrap(), pair.master.take_writer().unwrap());
        Self { child, master: pair.master, keyboard, output }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn read<T>(&self, look: impl FnOnce(&Output) -> T) -> T {
        look(&self.output.0.lock().unwrap())
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Output) -> bool) -> &mut Self {
        let waited =
            self.output.1.wait_timeout_while(self.output.0.lock().unwrap(), PATIENCE, |output| {
                !is_so(output)
            });
        let (output, wait) = waited.unwrap();
        let screen = wait.timed_out().then(|| output.emulator.screen().contents());
        drop(output);
        assert!(screen.is_none(), "the screen stayed at\n{}", screen.unwrap_or_default());
        self
    }

    /// Waits until the screen shows `text`. A space in `text` matches any run of white space.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|output| output.text().contains(text))
    }

    /// Waits until the game's clock is past `time`. Waiting for an exact second could fail, because
    /// a busy machine may skip it.
    #[track_caller]
    pub fn runs_past(&mut self, time: &str) -> &mut Self {
        self.until(|output| {
            output
                .text()
                .split("Time ")
                .nth(1)
                .and_then(|rest| rest.get(..4))
                .is_some_and(|shown| shown > time)
        })
    }

    /// Moves down the menu to an item.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        let marked =
            |output: &Output| output.emulator.screen().rows(0, 200).find(|row| row.contains("> "));
        self.sees(label).until(|output| marked(output).is_some());
        for _ in 0..30 {
            let before = self.read(marked);
            if before.as_ref().is_some_and(|row| row.contains(&format!("> {label}"))) {
                break;
            }
            let label_of =
                |row: Option<String>| Some(row?.split_once("> ")?.1.split("  ").next()?.to_owned());
            let before = label_of(before);
            self.send(DOWN)
                .until(|output| label_of(marked(output)).is_some_and(|now| Some(now) != before));
        }
        self.sees(&format!("> {label}"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.output.0.lock().unwrap().emulator.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    /// Waits until the terminal is restored: main screen, visible cursor, no raw mode and no
    /// keyboard modes.
    #[track_caller]
    pub fn is_given_back(&mut self) -> &mut Self {
        self.until(|output| {
            !output.emulator.screen().alternate_screen() && !output.emulator.screen().hide_cursor()
        });
        let is_cooked = |_| {
            std::thread::sleep(Duration::from_millis(5));
            format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
        };
        assert!((0..6000).any(is_cooked), "it is still raw");
        let raw = self.read(Output::raw);
        assert_eq!(
            raw.matches("\x1b[>").count(),
            raw.matches("\x1b[<").count(),
            "keyboard modes are left on"
        );
        self
    }

    #[track_caller]
    pub fn exits_with(&mut self, status: u32) -> &mut Self {
        self.is_given_back();
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        self
    }
}

impl Output {
    pub fn text(&self) -> String {
        let rows: Vec<_> = self.emulator.screen().rows(0, u16::MAX).collect();
        rows.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            _ = self.child.wait();
        }
    }
}
