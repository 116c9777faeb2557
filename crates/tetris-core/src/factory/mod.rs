//! Piece factories: the randomizers and fixed sequences that supply a game's pieces.
//!
//! The way the seeded factories sample ChaCha8's raw output is documented and pinned by tests, so a
//! seed gives the same pieces on every machine and in every release.

pub(crate) mod any_set;
pub(crate) mod bits;
mod chacha;
pub(crate) mod nes;
mod seeded;

pub use nes::Nes;
pub use seeded::{History, Holes, SevenBag, Uniform};

use self::any_set::{AnySet, Method};
use self::bits::Bits;
use crate::checksum::Fnv;
use crate::piece::Kind;
use crate::rules::{RandomizerKind, Rules};

/// A source of pieces. Give one to [`Builder::factory`](crate::Builder::factory).
///
/// ```
/// use tetris_core::{Engine, Game, Kind, PieceFactory, Rules};
///
/// struct OnlyS;
///
/// impl PieceFactory for OnlyS {
///     fn next_piece(&mut self) -> Option<Kind> {
///         Some(Kind::S)
///     }
/// }
///
/// let game = Engine::builder(Rules::guideline()).factory(OnlyS).build()?;
/// assert!(game.view().previews().all(|kind| kind == Kind::S));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
pub trait PieceFactory {
    /// Returns the next piece, or `None` if there is none to deal.
    ///
    /// The engine calls this whenever a piece must spawn or a preview slot is empty, so a factory
    /// may return `None` and deal again later. Running out ends the game only when a piece must
    /// spawn and the factory, the previews and hold are all empty.
    ///
    /// A kind that the rules do not [have](Rules::kinds) ends the game at once, with
    /// [`Status::UnknownPiece`](crate::Status::UnknownPiece).
    fn next_piece(&mut self) -> Option<Kind>;

    /// Tells the factory that ticks have passed. Only a factory whose state depends on time, such
    /// as [`Nes`], needs to implement this.
    fn elapse(&mut self, _ticks: u32) {}

    /// Tells the factory that [`Engine::set_rules`](crate::Engine::set_rules) has changed the
    /// rules' randomizer or the pieces that they deal.
    fn follow_rules(&mut self, _rules: &Rules) {}

    /// Makes every later random choice from `seed`, but keeps what follows from the pieces already
    /// dealt, such as the rest of a bag. A factory that leaves nothing to chance has nothing to do.
    /// See [`Game::reseed`](crate::Game::reseed).
    fn reseed(&mut self, _seed: u64) {}
}

impl<F: PieceFactory + ?Sized> PieceFactory for &mut F {
    fn next_piece(&mut self) -> Option<Kind> {
        (**self).next_piece()
    }

    fn elapse(&mut self, ticks: u32) {
        (**self).elapse(ticks);
    }

    fn follow_rules(&mut self, rules: &Rules) {
        (**self).follow_rules(rules);
    }

    fn reseed(&mut self, seed: u64) {
        (**self).reseed(seed);
    }
}

#[cfg(feature = "alloc")]
impl<F: PieceFactory + ?Sized> PieceFactory for alloc::boxed::Box<F> {
    fn next_piece(&mut self) -> Option<Kind> {
        (**self).next_piece()
    }

    fn elapse(&mut self, ticks: u32) {
        (**self).elapse(ticks);
    }

    fn follow_rules(&mut self, rules: &Rules) {
        (**self).follow_rules(rules);
    }

    fn reseed(&mut self, seed: u64) {
        (**self).reseed(seed);
    }
}

/// Creates a factory that deals the pieces of an iterator.
///
/// A game can be cloned only if its factory can, so for undo or a search the iterator must be
/// `Clone`. No iterator can be saved with serde: use a [`Sequence`], or record a replay.
///
/// ```
/// use tetris_core::{Engine, Game, Kind, Rules, factory};
///
/// let snakes = factory::from_iter([Kind::S, Kind::Z].into_iter().cycle());
/// let game = Engine::builder(Rules::guideline()).factory(snakes).build()?;
/// assert_eq!(game.view().previews().next(), Some(Kind::Z));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
pub fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> FromIter<I::IntoIter> {
    FromIter(kinds.into_iter())
}

/// The factory that [`from_iter`] makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FromIter<I>(I);

impl<I: Iterator<Item = Kind>> PieceFactory for FromIter<I> {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        self.0.next()
    }
}

/// Deals a fixed list of pieces from an array, a slice or a `Vec`, and then runs out.
///
/// ```
/// use tetris_core::{Kind, PieceFactory, factory::Sequence};
///
/// let mut puzzle = Sequence::new([Kind::T]);
/// assert_eq!(puzzle.next_piece(), Some(Kind::T));
/// assert_eq!(puzzle.next_piece(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence<S> {
    pub(crate) pieces: S,
    pub(crate) dealt: usize,
}

impl<S: AsRef<[Kind]>> Sequence<S> {
    /// Starts at the first piece.
    pub const fn new(pieces: S) -> Self {
        Self { pieces, dealt: 0 }
    }
}

impl<S: AsRef<[Kind]>> PieceFactory for Sequence<S> {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        let kind = *self.pieces.as_ref().get(self.dealt)?;
        self.dealt += 1;
        Some(kind)
    }
}

/// The default factory of an [`Engine`](crate::Engine): the seeded randomizer that the rules
/// select.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Randomizer(Dealer);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
enum Dealer {
    Uniform(Uniform),
    SevenBag(SevenBag),
    History(History),
    Nes(Nes),
    AnySet(AnySet),
}

impl Dealer {
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn next_piece(&mut self) -> Option<Kind> {
        match self {
            Self::Uniform(factory) => factory.next_piece(),
            Self::SevenBag(factory) => factory.next_piece(),
            Self::History(factory) => factory.next_piece(),
            Self::Nes(factory) => factory.next_piece(),
            Self::AnySet(factory) => Some(factory.next_piece()),
        }
    }
}

impl Randomizer {
    /// Creates the randomizer that these rules select, for their pieces.
    pub fn for_rules(rules: &Rules, seed: u64) -> Self {
        let method = match rules.randomizer {
            kind if rules.deals_the_seven() => return Self::new(kind, seed),
            RandomizerKind::SevenBag => Method::Bag([0; Kind::COUNT]),
            RandomizerKind::History => Method::History([None; 4]),
            // Valid rules never ask the NES's randomizer for other pieces.
            RandomizerKind::Uniform | RandomizerKind::Nes => Method::Uniform,
        };
        Self(Dealer::AnySet(AnySet { bits: Bits::new(seed), deal: rules.deal_counts(), method }))
    }

    /// Creates a randomizer for the seven tetrominoes. Every seed is valid, including 0.
    pub const fn new(kind: RandomizerKind, seed: u64) -> Self {
        Self(match kind {
            RandomizerKind::Uniform => Dealer::Uniform(Uniform::new(seed)),
            RandomizerKind::SevenBag => Dealer::SevenBag(SevenBag::new(seed)),
            RandomizerKind::History => Dealer::History(History::new(seed)),
            RandomizerKind::Nes => Dealer::Nes(Nes::new(seed)),
        })
    }
}

impl PieceFactory for Randomizer {
    #[inline(never)]
    fn next_piece(&mut self) -> Option<Kind> {
        // Apart from the others, the bag, which most games use, has fewer registers to save.
        if let Dealer::SevenBag(bag) = &mut self.0 { bag.next_piece() } else { self.0.next_piece() }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        if let Dealer::Nes(factory) = &mut self.0 {
            factory.elapse(ticks);
        }
    }

    /// Starts the new randomizer from a seed that depends on the old one's state.
    fn follow_rules(&mut self, rules: &Rules) {
        *self = Self::for_rules(rules, Fnv::of(self).into());
    }

    fn reseed(&mut self, seed: u64) {
        match &mut self.0 {
            Dealer::Uniform(factory) => factory.reseed(seed),
            Dealer::SevenBag(factory) => factory.reseed(seed),
            Dealer::History(factory) => factory.reseed(seed),
            Dealer::Nes(factory) => factory.reseed(seed),
            Dealer::AnySet(factory) => factory.bits = Bits::reseeded(seed),
        }
    }
}
