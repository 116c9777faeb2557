//! Setting up a game.

use core::borrow::Borrow;
use core::marker::PhantomData;

use super::entry::spawn_pieces;
use super::{Engine, Falling, GarbageQueue, Pad, Phase, Previews, Progress};
use crate::array::Array;
use crate::board::Cells;
use crate::extras::Extras;
use crate::{Capacity, Handling, Kind, PieceFactory, Randomizer, Rules, SetupError, Stack, Tally};

/// The choices for a new game. It comes from [`Engine::builder`].
///
/// ```
/// use tetris_core::{Button, Engine, Game, Kind, Rules, Stack, factory::Sequence};
///
/// let stack: Stack = "XXX....XXX".parse()?;
/// let puzzle = Sequence::new([Kind::I]);
/// let mut game = Engine::builder(Rules::guideline()).stack(&stack).factory(puzzle).build()?;
/// game.tap(Button::HardDrop);
/// assert_eq!(game.view().lines(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The rules may be anything that lends a [`Rules`]. A `&'static Rules` keeps them out of RAM. A
/// unit type does that too, and lets the compiler drop the code for every other rule set:
///
/// ```
/// use tetris_core::{Engine, Rules, Tiny};
///
/// struct Led;
///
/// impl core::borrow::Borrow<Rules> for Led {
///     fn borrow(&self) -> &Rules {
///         &const { Rules::led() }
///     }
/// }
///
/// let game = Engine::builder(Led).capacity::<Tiny>().seed(7).build()?;
/// assert!(size_of_val(&game) <= 256);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<'a, F, C, R> {
    rules: R,
    factory: F,
    /// Brings the default factory to the chosen seed, and leaves any other alone.
    reseed: fn(&mut F, &Rules, u64),
    seed: u64,
    handling: Handling,
    start: Option<&'a dyn Cells>,
    held: Option<Kind>,
    capacity: PhantomData<C>,
}

impl<C, R: Borrow<Rules>> Builder<'_, Randomizer, C, R> {
    pub(super) fn new(rules: R) -> Self {
        Self {
            factory: Randomizer::new(rules.borrow().randomizer, 0),
            reseed: |factory, rules, seed| *factory = Randomizer::new(rules.randomizer, seed),
            rules,
            seed: 0,
            handling: Handling::default(),
            start: None,
            held: None,
            capacity: PhantomData,
        }
    }
}

impl<'a, F: PieceFactory, C: Capacity, R: Borrow<Rules>> Builder<'a, F, C, R> {
    /// Seeds the rules' randomizer, and the garbage of a dig. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the player's handling.
    pub fn handling(self, handling: Handling) -> Self {
        Self { handling, ..self }
    }

    /// Starts from a copy of these cells, which must be as wide as the rules say. Any full rows
    /// clear with the first lock.
    pub fn stack(self, stack: &'a Stack<impl Capacity>) -> Self {
        Self { start: Some(stack), ..self }
    }

    /// Starts with this piece in hold. The rules must have hold.
    pub fn held(self, kind: Kind) -> Self {
        Self { held: Some(kind), ..self }
    }

    /// Deals from this factory instead of the rules' randomizer.
    pub fn factory<G: PieceFactory>(self, factory: G) -> Builder<'a, G, C, R> {
        let Self { rules, seed, handling, start, held, capacity, .. } = self;
        Builder { rules, factory, reseed: |_, _, _| {}, seed, handling, start, held, capacity }
    }

    /// Reserves room for no more than this capacity.
    pub fn capacity<D: Capacity>(self) -> Builder<'a, F, D, R> {
        let Self { rules, factory, reseed, seed, handling, start, held, .. } = self;
        Builder { rules, factory, reseed, seed, handling, start, held, capacity: PhantomData }
    }

    /// Validates the choices, and starts the game with its first piece in play. No
    /// [`Event`](crate::Event) tells of that piece.
    // Inlined, so that fixed rules are checked as they compile and the engine is not copied.
    #[inline(always)]
    pub fn build(mut self) -> Result<Engine<F, C, R>, SetupError> {
        let rules = self.rules.borrow();
        rules.validate()?;
        self.handling.soft_drop.validate()?;
        check_held(rules, self.held)?;
        let (das_cut, mut extras) =
            (Extras::das_cut(rules, &self.handling), C::Extras::filled(Extras::default()));
        Extras::check_room(!extras.as_ref().is_empty(), rules, das_cut)?;
        extras.as_mut().iter_mut().for_each(|extras| extras.das_cut = das_cut);
        (self.reseed)(&mut self.factory, rules, self.seed);
        let progress = Progress::new(rules);
        // It is finished inside its `Ok`, so that a small machine has no second copy on its stack.
        let mut built = Ok(Engine {
            stack: Stack::for_rules(rules, self.start)?,
            phase: Phase::Falling,
            falling: Falling::unused(rules),
            previews: Previews::default(),
            held: self.held,
            hold_used: false,
            pad: Pad::new(rules, &self.handling),
            gravity: Array::filled(rules.speed(progress.level)),
            soft_drop_speed: self.handling.soft_drop,
            garbage: GarbageQueue::new(),
            progress,
            tally: Array::filled(Tally::default()),
            extras,
            spawns: spawn_pieces::<C>(rules),
            factory: self.factory,
            rules: self.rules,
        });
        if let Ok(engine) = &mut built {
            engine.bury(self.seed);
            engine.deal(&mut |_| {});
        }
        built
    }
}

#[inline]
pub(super) fn check_held(rules: &Rules, held: Option<Kind>) -> Result<(), SetupError> {
    match held {
        Some(_) if !rules.hold => Err(SetupError::conflict("held", "needs rules that have hold")),
        _ => Ok(()),
    }
}
