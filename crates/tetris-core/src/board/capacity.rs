//! Capacities, which set how much memory a board and its engine reserve.

use core::fmt::Debug;
use core::hash::Hash;

use super::columns::{Columns, PADDING};
use super::grid::Grid;
use super::rows::Rows;
use crate::array::Array;
use crate::extras::Extras;
use crate::garbage_queue::Batch;
use crate::rules::Speed;
use crate::{Piece, Tally};

/// The largest board that a type has room for: [`Tiny`], [`Standard`] or [`Full`].
///
/// The actual board size is chosen at run time, up to the capacity. This trait is sealed, and the
/// storage types behind it are not part of the API.
pub trait Capacity: Storage + Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The maximum width.
    const WIDTH: u8;
    /// The maximum height, not counting the hidden rows.
    const HEIGHT: u8;
}

/// Up to 8 by 16, for microcontrollers.
///
/// A `Tiny` engine keeps no colours and no [`Tally`], and its garbage queue holds 4 batches instead
/// of the usual 32. It does not support cheese races, the DAS cut delay, the opener phase or the
/// bonus for clearing garbage. It is optimized for size, so [`Standard`] is faster on a desktop.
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

/// Up to 10 by 60. This fits the usual game, and keeps the board quick to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standard;

/// Up to 64 by 60, which covers every supported size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Full;

/// The storage types of a capacity. This trait is not exported, which seals [`Capacity`].
pub trait Storage {
    #[doc(hidden)]
    type Grid: Grid;
    /// The three grids that hold the cells' colours.
    #[doc(hidden)]
    type Planes: Array<Self::Grid>;
    #[doc(hidden)]
    type Tallies: Array<Tally>;
    #[doc(hidden)]
    type Batches: Array<Batch>;
    /// A cache of each kind's spawn position. If the array is empty, the position is computed at
    /// every spawn.
    #[doc(hidden)]
    type Spawns: Array<Piece>;
    /// A cache of the current level's gravity. If the array is empty, the speed is computed
    /// whenever it is needed.
    #[doc(hidden)]
    type Gravity: Array<Speed>;
    #[doc(hidden)]
    type Extras: Array<Extras>;
    /// If `true`, the engine stops when the piece locks, without changing the stack.
    #[doc(hidden)]
    const ONLY_STEERS: bool = false;
}

impl Capacity for Tiny {
    const WIDTH: u8 = 8;
    const HEIGHT: u8 = 16;
}

impl Storage for Tiny {
    type Grid = Rows;
    type Planes = [Self::Grid; 0];
    type Tallies = [Tally; 0];
    type Batches = [Batch; 4];
    type Spawns = [Piece; 0];
    type Gravity = [Speed; 0];
    type Extras = [Extras; 0];
}

impl Capacity for Standard {
    const WIDTH: u8 = 10;
    const HEIGHT: u8 = 60;
}

impl Storage for Standard {
    type Grid = Columns<{ 10 + PADDING }>;
    type Planes = [Self::Grid; 3];
    type Tallies = [Tally; 1];
    type Batches = [Batch; 32];
    type Spawns = [Piece; 7];
    type Gravity = [Speed; 1];
    type Extras = [Extras; 1];
}

impl Capacity for Full {
    const WIDTH: u8 = 64;
    const HEIGHT: u8 = 60;
}

impl Storage for Full {
    type Grid = Columns<{ 64 + PADDING }>;
    type Planes = [Self::Grid; 3];
    type Tallies = [Tally; 1];
    type Batches = [Batch; 32];
    type Spawns = [Piece; 7];
    type Gravity = [Speed; 1];
    type Extras = [Extras; 1];
}

/// The capacity of a [`PieceSimulator`](crate::PieceSimulator). It holds a board of any size, and
/// only the state needed to move one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SteeringOnly;

impl Capacity for SteeringOnly {
    const WIDTH: u8 = Full::WIDTH;
    const HEIGHT: u8 = Full::HEIGHT;
}

impl Storage for SteeringOnly {
    type Grid = <Full as Storage>::Grid;
    type Planes = [Self::Grid; 0];
    type Tallies = [Tally; 0];
    type Batches = [Batch; 0];
    type Spawns = [Piece; 0];
    type Gravity = [Speed; 1];
    type Extras = [Extras; 1];
    const ONLY_STEERS: bool = true;
}
