//! The trait that front ends are written against.

use crate::event::{Event, Status};
use crate::sim::input::{Button, Input};
use crate::view::View;

/// One player's game: inputs and time go in, events and a [`View`] come out.
///
/// Time is measured in ticks, and the rules set the length of a tick: see
/// [`TickRate`](crate::rules::TickRate). A front end counts the ticks played so far, and sleeps
/// until the game's next change or the next key press:
///
/// ```
/// use std::sync::mpsc::{self, Receiver};
/// use std::time::{Duration, Instant};
/// use tetris_core::{Button, Engine, Game, Input, Rules};
///
/// fn play(game: &mut dyn Game, keys: &Receiver<Input>) {
///     let (rate, start, mut played) = (game.view().rules().tick_rate, Instant::now(), 0);
///     while !game.is_over() {
///         // Draw `game.view()` here.
///         let change = game.view().ticks_until_change().map(|ticks| played + u64::from(ticks));
///         let wake = change.map_or(Duration::MAX, |tick| rate.duration_of(tick));
///         let key = keys.recv_timeout(wake.saturating_sub(start.elapsed()));
///
///         let now = rate.ticks_in(start.elapsed());
///         game.advance((now - played).try_into().unwrap_or(u32::MAX), &mut |_event| {});
///         played = now;
///         if let Ok(input) = key {
///             game.input(input, &mut |_event| {});
///         }
///     }
/// }
///
/// let (keyboard, keys) = mpsc::channel();
/// (0..20).try_for_each(|_| keyboard.send(Input::Tap(Button::HardDrop)))?;
/// play(&mut Engine::new(Rules::guideline(), 0)?, &keys);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// `Game` is implemented for [`Engine`](crate::Engine), for `&mut` references to any game and, with
/// the `alloc` feature, for `Box<dyn Game>`. You can also implement it for a wrapper of your own:
///
/// ```
/// use tetris_core::{Button, Engine, Event, Game, Input, Rules, View};
///
/// struct HalfSpeed<G> {
///     game: G,
///     owed: u32,
/// }
///
/// impl<G: Game> Game for HalfSpeed<G> {
///     fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
///         self.game.input(input, emit);
///     }
///     fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
///         let odd = self.owed + ticks % 2;
///         self.owed = odd % 2;
///         self.game.advance(ticks / 2 + odd / 2, emit);
///     }
///     fn view(&self) -> View<'_> {
///         self.game.view()
///     }
/// }
///
/// let mut game = HalfSpeed { game: Engine::new(Rules::guideline(), 0)?, owed: 0 };
/// game.wait(1000);
/// assert_eq!(game.view().ticks(), 500);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
pub trait Game {
    /// Applies an input between two ticks. A game ignores inputs that it does not support. After it
    /// has ended, it ignores every input except `Undo`, and any that a wrapper has of its own.
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event));

    /// Advances time by `ticks`. Advancing by `a` and then by `b` is the same as advancing by
    /// `a + b`.
    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event));

    /// Everything that the player is allowed to see.
    fn view(&self) -> View<'_>;

    /// Draws everything that the player cannot see yet from a new seed: the pieces after the
    /// previews, and the holes of cheese to come. What a player could work out stays true, so the
    /// rest of a bag is still the rest of that bag. Reseed each copy of a game that a search plays
    /// ahead in, and the search cannot learn the real pieces.
    ///
    /// A game that has ended ignores this. So does a wrapper, unless it passes the call on.
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Rules};
    ///
    /// let game = Engine::new(Rules::guideline(), 1)?;
    /// let mut guess = game.clone();
    /// guess.reseed(7);
    /// assert!(guess != game && guess.view().previews().eq(game.view().previews()));
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    fn reseed(&mut self, _seed: u64) {}

    /// Sends [`Input::Tap`] and ignores the events.
    #[inline]
    fn tap(&mut self, button: Button) {
        self.input(Input::Tap(button), &mut Event::ignore);
    }

    /// Sends [`Input::Press`] and ignores the events.
    #[inline]
    fn press(&mut self, button: Button) {
        self.input(Input::Press(button), &mut Event::ignore);
    }

    /// Sends [`Input::Release`] and ignores the events.
    #[inline]
    fn release(&mut self, button: Button) {
        self.input(Input::Release(button), &mut Event::ignore);
    }

    /// Calls [`advance`](Self::advance) and ignores the events.
    #[inline]
    fn wait(&mut self, ticks: u32) {
        self.advance(ticks, &mut Event::ignore);
    }

    /// Advances through any line clear delay and entry delay, until a piece is in play or the game
    /// ends. Ignores the events.
    fn wait_for_piece(&mut self) {
        while let view = self.view()
            && view.piece().is_none()
            && let Some(ticks) = view.ticks_until_change()
        {
            self.wait(ticks);
        }
    }

    /// Whether the game has ended.
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.view().status() != Status::Playing
    }
}

/// Implements [`Game`] for a pointer to a game.
macro_rules! forward_game {
    ($pointer:ty) => {
        impl<G: Game + ?Sized> Game for $pointer {
            fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
                (**self).input(input, emit);
            }

            fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
                (**self).advance(ticks, emit);
            }

            fn reseed(&mut self, seed: u64) {
                (**self).reseed(seed);
            }

            #[inline(always)]
            fn view(&self) -> View<'_> {
                (**self).view()
            }
        }
    };
}

forward_game!(&mut G);
#[cfg(feature = "alloc")]
forward_game!(alloc::boxed::Box<G>);
