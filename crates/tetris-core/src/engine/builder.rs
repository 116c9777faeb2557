//! Setting up a game.

use core::borrow::Borrow;
use core::marker::PhantomData;

use super::delay::DelayRecord;
use super::entry::spawn_pieces;
use super::{Engine, Falling, GarbageQueue, Hooks, Pad, Phase, Previews, Progress};
use crate::array::Array;
use crate::board::{Capacity, Cells, Stack};
use crate::error::SetupError;
use crate::event::Event;
use crate::factory::{PieceFactory, Randomizer};
use crate::piece::Kind;
use crate::rules::{Goal, Rules};
use crate::sim::handling::{Handling, TickHandling};
use crate::stats::Counts;

/// The options for a new game. Create one with [`Engine::builder`]. (For a game that is to be
/// recorded or have undo, use `Setup` in `tetris-formats`, which calls this.)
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
/// The rules can be any type that implements `Borrow<Rules>`. A `&'static Rules` keeps them out of
/// RAM. So does a unit struct that returns constant rules, which also lets the compiler remove the
/// code that only other rule sets need:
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
pub struct Builder<'a, F, C, R, H = ()> {
    rules: R,
    factory: F,
    hooks: H,
    /// Replaces the default randomizer once the seed is known. For a custom factory it does nothing.
    reseed: fn(&mut F, Randomizer),
    options: Options<'a>,
    capacity: PhantomData<C>,
}

/// The options that do not change the engine's type.
#[derive(Clone, Copy, Debug, Default)]
struct Options<'a> {
    seed: u64,
    handling: Handling,
    start: Option<&'a dyn Cells>,
    held: Option<Kind>,
}

impl<C, R: Borrow<Rules>> Builder<'_, Randomizer, C, R> {
    pub(super) fn new(rules: R) -> Self {
        Self {
            factory: Randomizer::new(rules.borrow().randomizer, 0),
            reseed: |factory, seeded| *factory = seeded,
            rules,
            hooks: (),
            options: Options::default(),
            capacity: PhantomData,
        }
    }
}

impl<'a, F: PieceFactory, C: Capacity, R: Borrow<Rules>, H> Builder<'a, F, C, R, H> {
    /// Sets the seed for the rules' randomizer, and for the garbage holes in a dig or cheese race.
    /// The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { options: Options { seed, ..self.options }, ..self }
    }

    /// Sets the player's handling.
    pub fn handling(self, handling: Handling) -> Self {
        Self { options: Options { handling, ..self.options }, ..self }
    }

    /// Starts the game with a copy of `stack`, whose width must match the rules. Any full rows in
    /// it clear when the first piece locks.
    pub fn stack(self, stack: &'a Stack<impl Capacity>) -> Self {
        Self { options: Options { start: Some(stack), ..self.options }, ..self }
    }

    /// Starts the game with this piece in hold. The rules must allow hold.
    pub fn held(self, kind: Kind) -> Self {
        Self { options: Options { held: Some(kind), ..self.options }, ..self }
    }

    /// Takes pieces from `factory` instead of the rules' randomizer.
    pub fn factory<G: PieceFactory>(self, factory: G) -> Builder<'a, G, C, R, H> {
        let Self { rules, hooks, options, capacity, .. } = self;
        Builder { rules, factory, hooks, reseed: |_, _| {}, options, capacity }
    }

    /// Sets the [`Capacity`], which limits the board size and so the memory that the engine takes.
    pub fn capacity<D: Capacity>(self) -> Builder<'a, F, D, R, H> {
        let Self { rules, factory, hooks, reseed, options, .. } = self;
        Builder { rules, factory, hooks, reseed, options, capacity: PhantomData }
    }

    /// Adds rules of your own, which act each time that a piece locks. If the [`Hooks`] are for
    /// another capacity than [`Full`](crate::Full), set that capacity first.
    pub fn hooks<J: Hooks<C>>(self, hooks: J) -> Builder<'a, F, C, R, J> {
        let Self { rules, factory, reseed, options, capacity, .. } = self;
        Builder { rules, factory, hooks, reseed, options, capacity }
    }

    /// Validates the options, and starts the game with its first piece in play. No
    /// [`Event`](crate::Event) is emitted for that first spawn.
    // Inlined, so that constant rules are validated at compile time and the engine is not copied.
    #[inline(always)]
    pub fn build(mut self) -> Result<Engine<F, C, R, H>, SetupError>
    where
        H: Hooks<C>,
    {
        let (rules, Options { seed, handling, start, held }) = (self.rules.borrow(), self.options);
        rules.validate()?;
        handling.soft_drop.validate()?;
        check_held(rules, held)?;
        check_room::<C>(rules)?;
        let (size, progress) = (rules.size_for::<C>(start)?, Progress::new(rules));
        let seeded = match C::ANY_PIECES {
            true => Randomizer::for_rules(rules, seed),
            false => Randomizer::new(rules.randomizer, seed),
        };
        (self.reseed)(&mut self.factory, seeded);
        // Finish setting up the engine inside its `Ok`, so that a microcontroller never has two
        // copies of it on the call stack.
        let mut built = Ok(Engine {
            stack: Stack::empty(size),
            phase: Phase::Falling,
            delay: Array::from_fn(|_| DelayRecord::none()),
            falling: Falling::unused(rules),
            previews: Previews::of([]),
            held,
            hold_used: false,
            pad: Pad::new(TickHandling::new(rules, &handling)),
            gravity: Array::filled(rules.speed(progress.level)),
            garbage: GarbageQueue::new(),
            progress,
            tally: Array::filled(Counts::default()),
            other_pieces: Array::filled(Default::default()),
            opener_rows_sent: Array::filled(0),
            cheese: Array::filled(None),
            spawns: spawn_pieces::<C>(rules),
            factory: self.factory,
            hooks: self.hooks,
            rules: self.rules,
        });
        if let Ok(engine) = &mut built {
            start.into_iter().for_each(|cells| engine.stack.copy_cells(cells));
            engine.add_starting_garbage(seed);
            engine.deal(&mut Event::ignore);
        }
        built
    }
}

#[inline]
pub(crate) fn check_held(rules: &Rules, held: Option<Kind>) -> Result<(), SetupError> {
    match held {
        Some(_) if !rules.hold => {
            Err(SetupError::conflict("held", "cannot be set when the rules disable hold"))
        }
        Some(kind) if !rules.kinds().contains(kind) => {
            Err(SetupError::conflict("held", "is not a piece of these rules"))
        }
        _ => Ok(()),
    }
}

/// Refuses rules that need a part of the engine which this capacity leaves out.
#[inline]
pub(crate) fn check_room<C: Capacity>(rules: &Rules) -> Result<(), SetupError> {
    let is_usual_set = rules.has_only_tetrominoes() && rules.deals_the_seven();
    if !(C::ANY_PIECES || is_usual_set) {
        let reason = "need the Full capacity, unless they are the seven tetrominoes, dealt evenly";
        return Err(SetupError::conflict("pieces", reason));
    }
    let field = match rules.goal {
        _ if C::Optional::filled(()).value().is_some() => return Ok(()),
        Goal::Cheese(_) => "goal.cheese",
        _ if rules.gravity_growth.per_second > 0 => "gravity_growth",
        _ if rules.attack.opener_pieces > 0 => "attack.opener_pieces",
        // Without colours, the stack cannot tell garbage from pieces.
        _ if rules.attack.garbage_bonus > 0 => "attack.garbage_bonus",
        _ => return Ok(()),
    };
    Err(SetupError::conflict(field, "needs a larger capacity than Tiny"))
}
