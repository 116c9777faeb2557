//! Undo and redo around any game.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use tetris_core::{Button, Event, Game, Input, Status, View};

/// How many pieces can be undone. The limit bounds the memory that a long game uses.
const DEPTH: usize = 1000;

/// Wraps a game to add [`Input::Undo`] and [`Input::Redo`], if the rules allow them.
///
/// Undo returns to the start of the previous piece, rewinds the clock and releases every button. It
/// reaches back 1,000 pieces, and works after the game has ended. If hold has been used on the
/// present piece, undo returns to the start of this piece instead.
///
/// ```
/// use tetris_core::{Button, Engine, Game, Input, Mode, Rules};
/// use tetris_formats::Practice;
///
/// let mut game = Practice::new(Engine::new(Rules::guideline().in_mode(Mode::Practice), 0)?);
/// game.tap(Button::HardDrop);
/// game.input(Input::Undo, &mut |_| {});
/// assert_eq!(game.view().pieces(), 0);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Practice<G> {
    game: G,
    history: Option<Box<History<G>>>,
}

/// The game as it was at the start of each piece.
#[derive(Clone, Debug)]
struct History<G> {
    /// Each game is in an `Arc`, so that a seek in a replay, which clones the history, does not copy
    /// up to 15 MB.
    past: VecDeque<Arc<G>>,
    present: G,
    future: Vec<G>,
    /// Whether hold has been used since `present`.
    has_held: bool,
    /// Whether undo goes past a hold to the previous piece, as it did in older replays.
    skips_holds: bool,
}

impl<G> History<G> {
    fn move_on_to(&mut self, game: G) {
        if self.past.len() == DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(Arc::new(mem::replace(&mut self.present, game)));
    }
}

impl<G: Game + Clone> Practice<G> {
    /// Wraps a game. If its rules do not allow `undo`, the wrapper keeps no history and has no
    /// effect.
    pub fn new(game: G) -> Self {
        Self::with_undo(game, false)
    }

    pub(crate) fn with_undo(game: G, skips_holds: bool) -> Self {
        let history = game.view().rules().undo.then(|| {
            Box::new(History {
                past: VecDeque::new(),
                present: game.clone(),
                future: Vec::new(),
                has_held: false,
                skips_holds,
            })
        });
        Self { game, history }
    }

    /// The wrapped game.
    pub fn inner(&self) -> &G {
        &self.game
    }

    /// Runs one input or wait, and takes a snapshot if that finishes a piece.
    #[inline]
    fn play(
        &mut self,
        emit: &mut dyn FnMut(Event),
        step: impl FnOnce(&mut G, &mut dyn FnMut(Event)),
    ) {
        let Some(history) = &mut self.history else { return step(&mut self.game, emit) };
        step(&mut self.game, &mut |event| {
            history.has_held |= matches!(event, Event::Held(_));
            emit(event);
        });
        let (then, now) = (history.present.view(), self.game.view());
        if (then.pieces(), then.status()) != (now.pieces(), now.status()) {
            history.move_on_to(self.game.clone());
            history.future.clear();
            history.has_held = false;
        }
    }

    fn rewind(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        let Some(history) = &mut self.history else { return };
        if input == Input::Redo {
            let Some(later) = history.future.pop() else { return };
            history.move_on_to(later);
        } else if !history.has_held || history.skips_holds {
            let Some(earlier) = history.past.pop_back() else { return };
            history.future.push(mem::replace(&mut history.present, Arc::unwrap_or_clone(earlier)));
        }
        history.has_held = false;
        // Buttons that were down when the snapshot was taken would never get their release input.
        for &button in Button::ALL {
            history.present.release(button);
        }
        self.game = history.present.clone();
        emit(Event::Rewound);
    }
}

impl<G: Game + Clone> Game for Practice<G> {
    #[inline]
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        if matches!(input, Input::Undo | Input::Redo) {
            return self.rewind(input, emit);
        }
        self.play(emit, |game, emit| game.input(input, emit));
    }

    #[inline]
    fn advance(&mut self, mut ticks: u32, emit: &mut dyn FnMut(Event)) {
        if self.history.is_none() {
            return self.game.advance(ticks, emit);
        }
        // Advance one change at a time, so that each snapshot is taken on the tick of its lock.
        while let view = self.game.view()
            && view.status() == Status::Playing
            && ticks > 0
        {
            let passing = view.ticks_until_change().unwrap_or(ticks).clamp(1, ticks);
            self.play(emit, |game, emit| game.advance(passing, emit));
            ticks -= passing;
        }
    }

    /// Undo also undoes a reseed. The redo history is cleared, as it holds pieces from the old seed.
    fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
        self.history.iter_mut().for_each(|history| history.future.clear());
    }

    #[inline]
    fn view(&self) -> View<'_> {
        self.game.view()
    }
}
