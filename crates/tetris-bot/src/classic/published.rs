//! The nine features from the published papers, computed for one placement.

use tetris_core::{Board, Capacity, Piece};

/// The features that Dellacherie, Thiery and Scherrer weigh, for one placement. All but the first
/// two describe the board after any rows clear. The walls and the floor count as filled.
///
/// ```
/// use tetris_bot::Features;
/// use tetris_core::{Board, Kind, Orientation, rotation::SRS};
///
/// let board: Board = Board::new(10, 20)?;
/// let features = Features::of(&board, SRS.shape(Kind::S, Orientation::North).at(0, 0)).unwrap();
/// assert_eq!((features.landing_height, features.holes), (0.5, 1));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Features {
    /// The row of the middle of the piece.
    pub landing_height: f32,
    /// The rows cleared, times the piece's cells in them.
    pub eroded_cells: u32,
    /// Changes between filled and empty along the visible rows.
    pub row_transitions: u32,
    /// Changes between filled and empty up the columns.
    pub column_transitions: u32,
    /// Empty cells under a filled one.
    pub holes: u32,
    /// For each run of n empty cells that are filled on both sides, 1 + 2 + .. + n.
    pub wells: u32,
    /// Filled cells over a hole.
    pub hole_depth: u32,
    /// Rows with a hole.
    pub holed_rows: u32,
    /// How many different height differences, from -2 to 2, occur between neighbouring columns.
    pub diversity: u32,
}

impl Features {
    /// The features of locking this piece. `None` if it does not fit.
    pub fn of(before: &Board<impl Capacity>, piece: Piece) -> Option<Self> {
        let mut board = before.fits(piece).then(|| before.clone())?;
        board.lock(piece);
        let cleared = board.clear_full_rows();
        let cells_cleared = piece.cells().iter().filter(|&&(_, y)| cleared >> y & 1 != 0).count();
        let wall = (1 << board.height()) - 1;
        let column_or_wall = |x: u8| if x < board.width() { board.column(x) } else { wall };
        let mut features = Self {
            landing_height: f32::from(piece.y()) + f32::from(piece.shape().height() - 1) / 2.0,
            eroded_cells: cleared.count_ones() * cells_cleared as u32,
            row_transitions: (!board.column(0) & wall).count_ones(),
            ..Self::default()
        };
        let (mut holed_rows, mut steps) = (0, 0u8);
        for x in 0..board.width() {
            let [left, column, right] = [x.wrapping_sub(1), x, x + 1].map(column_or_wall);
            let holes = !column & !u64::MAX.unbounded_shl(board.column_height(x).into());
            holed_rows |= holes;
            features.row_transitions += ((column ^ right) & wall).count_ones();
            features.column_transitions += (column ^ (column << 1 | 1)).count_ones();
            features.holes += holes.count_ones();
            features.hole_depth += (column & column.wrapping_add(1)).count_ones();
            let mut well = left & right & !column;
            while well != 0 {
                features.wells += well.count_ones();
                well &= well << 1;
            }
            if x > 0
                && let step @ 0..5 =
                    (board.column_height(x) + 2).wrapping_sub(board.column_height(x - 1))
            {
                steps |= 1 << step;
            }
        }
        Some(Self {
            holed_rows: holed_rows.count_ones(),
            diversity: steps.count_ones(),
            ..features
        })
    }

    /// The features in the order of the fields, which is also the order of the published weights.
    pub fn to_array(self) -> [f32; 9] {
        [
            self.landing_height,
            self.eroded_cells as f32,
            self.row_transitions as f32,
            self.column_transitions as f32,
            self.holes as f32,
            self.wells as f32,
            self.hole_depth as f32,
            self.holed_rows as f32,
            self.diversity as f32,
        ]
    }
}
