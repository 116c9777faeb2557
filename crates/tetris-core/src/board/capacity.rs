//! How much room a board and its engine reserve.

use core::fmt::Debug;
use core::hash::Hash;

use crate::engine::Batch;
use crate::extras::Extras;
use crate::{Piece, Tally};

/// The largest board that a type has room for: [`Tiny`], [`Standard`] or [`Full`].
///
/// The size in play is chosen at run time, within the capacity. The trait is sealed, and its
/// storage is no part of the API.
pub trait Capacity: Storage + Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The greatest width.
    const WIDTH: u8;
    /// The greatest height, without the hidden rows.
    const HEIGHT: u8;
}

/// Up to 8 by 16, for microcontrollers.
///
/// It keeps no colours and no [`Tally`], and queues 4 batches of garbage where the others queue 32. It has
/// no cheese race, DAS cut delay, opener phase or bonus for clearing garbage.
///
/// ```
/// use tetris_core::{Engine, Rules, Tiny, factory::SevenBag};
///
/// static RULES: Rules = Rules::led();
///
/// // An engine's type names its factory, then its capacity, then how it holds the rules.
/// let game: Engine<SevenBag, Tiny, &Rules> =
///     Engine::builder(&RULES).factory(SevenBag::new(7)).capacity().build()?;
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiny;

/// Up to 10 by 60: the usual game, in a board that is quick to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standard;

/// Up to 64 by 60: every size there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Full;

/// Spare columns on the right, so that four can be read from any column without a check.
const PADDING: usize = 3;

/// Not exported, which seals [`Capacity`]. An array of length 0 leaves a part out.
pub trait Storage {
    #[doc(hidden)]
    type Column: Column;
    #[doc(hidden)]
    type Columns: Array<Self::Column>;
    #[doc(hidden)]
    type Planes: Array<Self::Columns>;
    #[doc(hidden)]
    type Tallies: Array<Tally>;
    #[doc(hidden)]
    type Batches: Array<Batch>;
    #[doc(hidden)]
    type Spawns: Array<Piece>;
    #[doc(hidden)]
    type Extras: Array<Extras>;
    /// Whether a lock ends the engine's work, and leaves the stack as it was.
    #[doc(hidden)]
    const ONLY_STEERS: bool = false;
}

impl Capacity for Tiny {
    const WIDTH: u8 = 8;
    const HEIGHT: u8 = 16;
}

impl Storage for Tiny {
    type Column = [u8; 5];
    type Columns = [[u8; 5]; 8 + PADDING];
    type Planes = [Self::Columns; 0];
    type Tallies = [Tally; 0];
    type Batches = [Batch; 4];
    type Spawns = [Piece; 0];
    type Extras = [Extras; 0];
}

impl Capacity for Standard {
    const WIDTH: u8 = 10;
    const HEIGHT: u8 = 60;
}

impl Storage for Standard {
    type Column = u64;
    type Columns = [u64; 10 + PADDING];
    type Planes = [Self::Columns; 3];
    type Tallies = [Tally; 1];
    type Batches = [Batch; 32];
    type Spawns = [Piece; 7];
    type Extras = [Extras; 1];
}

impl Capacity for Full {
    const WIDTH: u8 = 64;
    const HEIGHT: u8 = 60;
}

impl Storage for Full {
    type Column = u64;
    type Columns = [u64; 64 + PADDING];
    type Planes = [Self::Columns; 3];
    type Tallies = [Tally; 1];
    type Batches = [Batch; 32];
    type Spawns = [Piece; 7];
    type Extras = [Extras; 1];
}

/// For a [`Rehearsal`](crate::Rehearsal): a board of any size, and no more than steering needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SteeringOnly;

impl Capacity for SteeringOnly {
    const WIDTH: u8 = Full::WIDTH;
    const HEIGHT: u8 = Full::HEIGHT;
}

impl Storage for SteeringOnly {
    type Column = u64;
    type Columns = <Full as Storage>::Columns;
    type Planes = [Self::Columns; 0];
    type Tallies = [Tally; 0];
    type Batches = [Batch; 0];
    type Spawns = [Piece; 0];
    type Extras = [Extras; 1];
    const ONLY_STEERS: bool = true;
}

pub trait Plain: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static {}

impl<T: Clone + Debug + Eq + Hash + Send + Sync + Unpin + 'static> Plain for T {}

pub trait Array<T>: Plain + AsRef<[T]> + AsMut<[T]> {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self;

    #[inline]
    fn filled(value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(|_| value.clone())
    }
}

impl<T: Plain, const N: usize> Array<T> for [T; N] {
    #[inline]
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        core::array::from_fn(item)
    }
}

/// The cells of one column, with bit `y` for row `y`.
pub trait Column: Plain + Copy {
    fn bits(self) -> u64;
    fn of(bits: u64) -> Self;
}

impl Column for u64 {
    #[inline]
    fn bits(self) -> u64 {
        self
    }

    #[inline]
    fn of(bits: u64) -> Self {
        bits
    }
}

/// Forty rows: enough for a height of 16 and its 20 hidden rows.
impl Column for [u8; 5] {
    #[inline]
    fn bits(self) -> u64 {
        let [a, b, c, d, e] = self;
        u64::from_le_bytes([a, b, c, d, e, 0, 0, 0])
    }

    #[inline]
    fn of(bits: u64) -> Self {
        let [a, b, c, d, e, ..] = bits.to_le_bytes();
        [a, b, c, d, e]
    }
}
