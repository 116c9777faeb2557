//! The game loop: feeds time and inputs to a game, and draws the game on a screen.

use core::fmt;

use tetris_core::rules::TickRate;
use tetris_core::{Button, Event, Game, Input, Status, View};

use crate::Controls;

/// Anything that shows a game.
pub trait Screen {
    /// The error from the display hardware.
    type Error;

    /// Shows a view. A [`Driver`] calls it only when something may have changed.
    fn show(&mut self, view: &View<'_>) -> Result<(), Self::Error>;

    /// Keeps the picture lit on a multiplexed display, which must be scanned continuously. The
    /// driver calls this on every poll.
    fn refresh(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The state of the game after [`Driver::poll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Poll {
    /// The game is still running.
    Playing,
    /// The game has ended. Keep polling, so that the screen stays lit.
    Over,
    /// The player asked for a new game, by pressing a button other than left, right or soft drop
    /// after the game ended. Pass a new game to the next poll.
    Again,
}

/// A hardware error during [`Driver::poll`]. You can keep polling afterwards, and no game time is
/// lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverError<C, S> {
    /// Reading the [`Controls`] failed.
    Controls(C),
    /// Updating the [`Screen`] failed.
    Screen(S),
}

impl<C: fmt::Debug, S: fmt::Debug> fmt::Display for DriverError<C, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Controls(error) => write!(f, "the controls failed: {error:?}"),
            Self::Screen(error) => write!(f, "the screen failed: {error:?}"),
        }
    }
}

impl<C: fmt::Debug, S: fmt::Debug> core::error::Error for DriverError<C, S> {}

/// Runs any game from a millisecond clock, without blocking.
///
/// ```
/// use core::convert::Infallible;
/// use tetris_core::{Engine, Game, Rules, View};
/// use tetris_embedded::{Driver, Frame, Poll, Screen, Stick};
///
/// struct Kept(Frame);
///
/// impl Screen for Kept {
///     type Error = Infallible;
///
///     fn show(&mut self, view: &View<'_>) -> Result<(), Infallible> {
///         Ok(self.0 = Frame::of(view))
///     }
/// }
///
/// let mut game = Engine::new(Rules::led(), 1)?;
/// let held_left = Stick::new(1023, || Ok::<_, Infallible>([0, 512]));
/// let mut driver = Driver::new(held_left, Kept(Frame::default()));
/// for now_ms in 0..1000 {
///     assert_eq!(driver.poll(&mut game, now_ms)?, Poll::Playing);
/// }
/// assert_eq!(game.view().piece().unwrap().x(), 0);
/// assert_eq!(driver.screen_mut().0, Frame::of(&game.view()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Driver<C, S> {
    controls: C,
    screen: S,
    polled_at: Option<u32>,
    /// Elapsed time that is less than a whole tick, in milliseconds multiplied by the tick rate's
    /// `ticks`.
    leftover: u64,
    /// Ticks until the screen must be redrawn.
    ticks_until_redraw: u32,
}

impl<C: Controls, S: Screen> Driver<C, S> {
    /// Creates a driver. The game's clock starts at the first poll.
    pub const fn new(controls: C, screen: S) -> Self {
        Self { controls, screen, polled_at: None, leftover: 0, ticks_until_redraw: 0 }
    }

    /// Advances the game by the time since the last poll, applies new inputs, and updates the
    /// screen. Call this as often as you can. `now_ms` may wrap around from `u32::MAX` to 0.
    // Not inlined, so that its locals take no call-stack space while the caller builds a new game.
    #[inline(never)]
    pub fn poll(
        &mut self,
        game: &mut impl Game,
        now_ms: u32,
    ) -> Result<Poll, DriverError<C::Error, S::Error>> {
        let (rate, was_over) = (game.view().rules().tick_rate, game.is_over());
        let elapsed_ms = self.polled_at.replace(now_ms).map_or(0, |then| now_ms.wrapping_sub(then));
        let ticks = self.ticks_in(elapsed_ms, rate);
        game.wait(ticks);
        self.ticks_until_redraw = self.ticks_until_redraw.saturating_sub(ticks);

        let mut again = false;
        let polled = self.controls.poll(now_ms, &mut |input| {
            again |= was_over && asks_for_another(input);
            self.ticks_until_redraw = 0;
            game.input(input, &mut Event::ignore);
        });
        polled.map_err(DriverError::Controls)?;
        if again {
            self.resume();
            return Ok(Poll::Again);
        }

        if self.ticks_until_redraw == 0 {
            self.show(game).map_err(DriverError::Screen)?;
        }
        self.screen.refresh().map_err(DriverError::Screen)?;
        Ok(if game.view().status() == Status::Playing { Poll::Playing } else { Poll::Over })
    }

    /// Makes the next poll ignore the time since the last one, and redraw the screen. Call this
    /// after a pause, or after changing the game yourself.
    pub fn resume(&mut self) {
        (self.polled_at, self.ticks_until_redraw) = (None, 0);
    }

    /// The screen, for instance to flush a buffered display.
    pub fn screen_mut(&mut self) -> &mut S {
        &mut self.screen
    }

    /// Not inlined, so that `View` takes no call-stack space while the randomizer runs.
    #[inline(never)]
    fn show(&mut self, game: &impl Game) -> Result<(), S::Error> {
        let view = game.view();
        self.screen.show(&view)?;
        self.ticks_until_redraw = view.ticks_until_change().unwrap_or(u32::MAX);
        Ok(())
    }

    #[inline(always)]
    fn ticks_in(&mut self, elapsed_ms: u32, rate: TickRate) -> u32 {
        // With one tick per millisecond, skip the 64-bit division, which small processors must do
        // in software.
        if rate == (TickRate { ticks: 1000, seconds: 1 }) {
            return elapsed_ms;
        }
        let period = u64::from(rate.seconds.max(1)) * 1000;
        let time = (u64::from(elapsed_ms) * u64::from(rate.ticks)).saturating_add(self.leftover);
        self.leftover = time % period;
        u32::try_from(time / period).unwrap_or(u32::MAX)
    }
}

fn asks_for_another(input: Input) -> bool {
    matches!(input, Input::Press(button) if !matches!(button, Button::Left | Button::Right | Button::SoftDrop))
}
