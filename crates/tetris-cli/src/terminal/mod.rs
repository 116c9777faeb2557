//! The terminal itself: taking it over, giving it back, and what it sends.

mod abilities;
mod keys;
mod messages;
mod paint;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub use abilities::{Abilities, Colours};
use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
pub use messages::{Message, Messages};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tetris_app::Failure;

/// Each way.
const MOST_CELLS: u16 = 1000;

/// Shared with the panic hook, so that the terminal is given back exactly once.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole screen in raw mode, until this is dropped or any thread panics.
pub struct Terminal {
    /// Empty when the screen may hold anything.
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
            give_back();
            report_panic(panic);
        }));
        let terminal = Self { shown: Buffer::default() };
        take()?;
        Ok(terminal)
    }

    pub fn draw<T>(&mut self, draw: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        // A serial line, or a pseudo-terminal that nobody has sized, says 0 by 0.
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let mut next =
            Buffer::empty(Rect::new(0, 0, columns.min(MOST_CELLS), rows.min(MOST_CELLS)));
        let mut text = String::new();
        if self.shown.area != next.area {
            self.shown = next.clone();
            text += "\x1b[2J";
        }
        let result = draw(&mut next);
        text += &paint::changes(&self.shown, &next);
        self.shown = next;
        io::stdout().write_all(text.as_bytes())?;
        io::stdout().flush().map(|()| result)
    }

    /// Makes the next picture start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Gives the terminal back and stops the process, as Ctrl-Z does. Returns on resuming.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        }
        self.retake()
    }

    /// Sets the terminal up again and repaints all of it, after another program has had it.
    pub fn retake(&mut self) -> io::Result<()> {
        give_back();
        self.forget();
        take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
    // Asked for without a query, which a silent terminal would answer only with a time-out.
    let with_releases = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
        | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    // This fails on Windows, whose console sends releases unasked.
    _ = execute!(io::stdout(), PushKeyboardEnhancementFlags(with_releases));
    Ok(())
}

/// Every step is tried, whether or not the one before it worked.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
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
