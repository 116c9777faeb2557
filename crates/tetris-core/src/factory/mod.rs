//! Where pieces come from.
//!
//! The seeded factories sample ChaCha8's raw words in a way that is written down and pinned by
//! tests, so a seed gives the same pieces on every machine and in every release.

mod bits;
mod chacha;
mod nes;
mod seeded;
#[cfg(feature = "serde")]
mod stored;

pub use nes::Nes;
pub use seeded::{History, Holes, SevenBag, Uniform};

use crate::Kind;
use crate::rules::RandomizerKind;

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
    /// The next piece, or `None` when there are no more. The engine asks whenever a piece is due
    /// or a preview is empty. So a factory may run out and deal again, until a piece is due and
    /// neither it, the previews nor hold has one, which ends the game.
    fn next_piece(&mut self) -> Option<Kind>;

    /// Tells the factory that ticks have passed, for one whose state moves with time.
    fn elapse(&mut self, _ticks: u32) {}
}

impl<F: PieceFactory + ?Sized> PieceFactory for &mut F {
    fn next_piece(&mut self) -> Option<Kind> {
        (**self).next_piece()
    }

    fn elapse(&mut self, ticks: u32) {
        (**self).elapse(ticks);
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
}

/// Deals the kinds of any iterator.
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
#[derive(Clone, Debug)]
pub struct FromIter<I>(I);

impl<I: Iterator<Item = Kind>> PieceFactory for FromIter<I> {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        self.0.next()
    }
}

/// Exactly these pieces, from an array, a slice or a `Vec`.
///
/// ```
/// use tetris_core::{Kind, PieceFactory, factory::Sequence};
///
/// let mut puzzle = Sequence::new([Kind::T]);
/// assert_eq!(puzzle.next_piece(), Some(Kind::T));
/// assert_eq!(puzzle.next_piece(), None);
/// ```
#[derive(Clone, Debug)]
pub struct Sequence<S> {
    pieces: S,
    dealt: usize,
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

/// Whichever seeded factory the rules name. It is an [`Engine`](crate::Engine)'s default.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Randomizer(Dealer);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
enum Dealer {
    Uniform(Uniform),
    SevenBag(SevenBag),
    History(History),
    Nes(Nes),
}

impl Randomizer {
    /// Starts the sequence of a seed. Every seed is valid, 0 included.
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
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        match &mut self.0 {
            Dealer::Uniform(factory) => factory.next_piece(),
            Dealer::SevenBag(factory) => factory.next_piece(),
            Dealer::History(factory) => factory.next_piece(),
            Dealer::Nes(factory) => factory.next_piece(),
        }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        if let Dealer::Nes(factory) = &mut self.0 {
            factory.elapse(ticks);
        }
    }
}
