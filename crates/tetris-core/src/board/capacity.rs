//! Capacities, which set how much memory a board and its engine reserve.

use core::fmt::Debug;
use core::hash::Hash;

use super::columns::{Columns, padding};
use super::grid::Grid;
use super::rows::Rows;
use crate::array::{Array, EngineData};

/// The largest board that a type has room for: [`Tiny`], [`Standard`], [`Full`] or [`Detailed`].
///
/// The actual board size is chosen at run time, up to the capacity. This trait is sealed, and the
/// storage types behind it are not part of the API.
pub trait Capacity: Storage + Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The maximum width.
    const WIDTH: u8;
    /// The maximum height, not counting the hidden rows.
    const HEIGHT: u8;
    /// Whether there is room for other pieces than the seven tetrominoes. If not, an engine refuses
    /// rules that have any, and a board may treat them as fitting nowhere.
    const ANY_PIECES: bool = size_of::<Self::ForAnyPieces<u8>>() > 0;
}

/// Up to 8 by 16, with the seven tetrominoes, for microcontrollers.
///
/// A `Tiny` engine keeps no colours and no [`Tally`](crate::Tally), and its garbage queue holds 4 batches instead
/// of the usual 32. It does not support cheese races, growing gravity, the opener phase or the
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

/// Up to 10 by 60, with the seven tetrominoes. This fits the usual game, and keeps the board quick to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standard;

/// Up to 64 by 60, which covers every supported size, and any
/// [set of pieces](crate::rotation::PieceSet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Full;

/// Like [`Full`], and each cell also has [links](crate::Stack::links) to the rest of its piece and a
/// [tag](crate::Stack::tag) of your own. They make a stack 5 KB larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Detailed;

/// How much a capacity stores. An array of length 0 leaves a part of the engine out. This trait is
/// not exported, which seals [`Capacity`].
pub trait Storage {
    type Grid: Grid;
    /// The three grids that hold the cells' colours.
    type Planes: Array<Self::Grid>;
    /// Room for one value, or for none.
    type Optional<T: EngineData>: Array<T>;
    /// Room for one value if the capacity holds any set of pieces, and otherwise for none.
    type ForAnyPieces<T: EngineData>: Array<T>;
    /// Room for one value if the capacity keeps what is needed only to animate a delay.
    type ForAnimation<T: EngineData>: Array<T>;
    /// Room for one value if the capacity keeps links and tags.
    type ForDetails<T: EngineData>: Array<T>;
    /// Room for a value for each tetromino, or for none.
    type PerKind<T: EngineData>: Array<T>;
    /// Room for the packets of the garbage queue.
    type Queue<T: EngineData>: Array<T>;
}

impl Capacity for Tiny {
    const WIDTH: u8 = 8;
    const HEIGHT: u8 = 16;
}

impl Storage for Tiny {
    type Grid = Rows;
    type Planes = [Self::Grid; 0];
    type Optional<T: EngineData> = [T; 0];
    type ForAnyPieces<T: EngineData> = [T; 0];
    type ForAnimation<T: EngineData> = [T; 0];
    type ForDetails<T: EngineData> = [T; 0];
    type PerKind<T: EngineData> = [T; 0];
    type Queue<T: EngineData> = [T; 4];
}

macro_rules! desktop_capacity {
    ($name:ident, width: $width:literal, is_full: $is_full:literal, has_details: $has_details:literal) => {
        impl Capacity for $name {
            const WIDTH: u8 = $width;
            const HEIGHT: u8 = 60;
        }

        impl Storage for $name {
            type Grid = Columns<{ $width + padding($is_full) }, $is_full>;
            type Planes = [Self::Grid; 3];
            type Optional<T: EngineData> = [T; 1];
            type ForAnyPieces<T: EngineData> = [T; $is_full as usize];
            type ForAnimation<T: EngineData> = [T; $is_full as usize];
            type ForDetails<T: EngineData> = [T; $has_details as usize];
            type PerKind<T: EngineData> = [T; 7];
            type Queue<T: EngineData> = [T; 32];
        }
    };
}

desktop_capacity!(Standard, width: 10, is_full: false, has_details: false);
desktop_capacity!(Full, width: 64, is_full: true, has_details: false);
desktop_capacity!(Detailed, width: 64, is_full: true, has_details: true);
