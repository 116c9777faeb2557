//! The terminal itself: taking it over, giving it back, and what it sends.

mod abilities;
mod keys;
mod messages;

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};

pub use abilities::{Abilities, Colours};
use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
pub use messages::{Message, Messages};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use tetris_app::Failure;

/// Shared with the panic hook, so that the terminal is given back exactly once.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole screen in raw mode, until this is dropped or any thread panics.
pub struct Terminal(std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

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
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        // Ratatui's own drop prints, and so panics, once the terminal has hung up.
        let terminal = Self(std::mem::ManuallyDrop::new(ratatui::Terminal::new(backend)?));
        take()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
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
        take()?;
        let area = self.0.size()?.into();
        self.0.resize(area)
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
