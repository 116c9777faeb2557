//! The terminal: setting it up for the game, restoring it afterwards, and reading its input.

mod abilities;
#[cfg(unix)]
mod decoder;
mod inbox;
mod keys;
mod message;
mod paint;
mod reader;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub use abilities::{Abilities, Colours};
use crossterm::event::{DisableFocusChange, EnableFocusChange};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
pub use inbox::Inbox;
pub use keys::HeldKeys;
pub use message::Message;
pub use paint::colour_of;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tetris_app::launch::Failure;

/// The most columns, and the most rows, that are drawn.
const MAX_CELLS: u16 = 1000;

/// Turns on bracketed paste, and asks the kitty protocol to report releases, US-layout keys and all
/// keys. Then queries which of those flags took effect. Nothing waits for the reply, because most
/// terminals never send one.
const KEYBOARD_ON: &str = "\x1b[?2004h\x1b[>15u\x1b[?u";
const KEYBOARD_OFF: &str = "\x1b[<1u\x1b[?2004l";

/// Whether the game has taken over the terminal. The panic hook shares this flag, so that the
/// terminal is restored exactly once.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Keeps the terminal full-screen and in raw mode, until this is dropped or any thread panics.
pub struct Terminal {
    /// What is on the screen. Empty when that is unknown.
    shown: Buffer,
}

impl Terminal {
    pub fn open() -> Result<Self, Failure> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            let message =
                "playing needs a terminal for input and output; `tetris run` plays without one";
            return Err(Failure::Fault(message.to_owned()));
        }
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report_panic(panic);
        }));
        let terminal = Self { shown: Buffer::default() };
        take()?;
        Ok(terminal)
    }

    pub fn draw<T>(&mut self, draw: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        // A serial line, or a pseudo-terminal whose size was never set, reports 0 by 0.
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let mut next = Buffer::empty(Rect::new(0, 0, columns.min(MAX_CELLS), rows.min(MAX_CELLS)));
        let mut text = String::new();
        if self.shown.area != next.area {
            self.shown = next.clone();
            text += "\x1b[2J";
        }
        let result = draw(&mut next);
        text += &paint::changes(&self.shown, &next);
        self.shown = next;
        if TAKEN.load(Ordering::SeqCst) {
            io::stdout().write_all(text.as_bytes())?;
        }
        io::stdout().flush().map(|()| result)
    }

    /// Makes the next `draw` clear the screen and repaint everything.
    pub fn invalidate(&mut self) {
        self.shown = Buffer::default();
    }

    /// Does what Ctrl-Z would outside raw mode: stops the whole foreground job, which may include a
    /// script that started the game. This process gets the signal too, as `Message::Suspend`.
    pub fn suspend_job(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            // Restore the terminal first: the shell takes it as soon as the shell's own child
            // stops.
            restore_terminal();
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        }
        Ok(())
    }

    /// Restores the terminal and stops this process. Returns when the process is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore_terminal();
            signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        }
        self.retake()
    }

    /// Sets the terminal up again and repaints all of it, after another program has had it.
    pub fn retake(&mut self) -> io::Result<()> {
        restore_terminal();
        self.invalidate();
        take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore_terminal();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
    send_if_unix(KEYBOARD_ON)
}

/// Sends escape codes on Unix only. The Windows console uses events instead of these codes.
fn send_if_unix(codes: &str) -> io::Result<()> {
    if cfg!(unix) { execute!(io::stdout(), style::Print(codes)) } else { Ok(()) }
}

/// Restores the terminal. Every step is tried, even if an earlier one fails.
fn restore_terminal() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = send_if_unix(KEYBOARD_OFF);
        _ = execute!(
            io::stdout(),
            DisableFocusChange,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
#[path = "../../tests/binary/pty.rs"]
#[expect(dead_code, reason = "shared with the tests of the whole binary")]
mod pty;

#[cfg(all(test, unix))]
#[test]
fn a_panic_gives_the_terminal_back_before_it_prints() {
    if std::env::var_os("PANIC_IN_A_TERMINAL").is_some() {
        let _terminal = Terminal::open().unwrap();
        panic!("on purpose");
    }
    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    this_test
        .args(["a_panic_gives", "--nocapture"])
        .env("PANIC_IN_A_TERMINAL", "1")
        .current_dir(".");
    pty::Terminal::start(&this_test).sees("on purpose").exits_with(101).sees("on purpose");
}
