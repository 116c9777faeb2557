//! The links and tags of a [`Detailed`] stack's cells.

use super::{Capacity, Cells, Detailed, Grid, Size, Stack, Storage};
use crate::array::Array;
use crate::list::List;
use crate::piece::Piece;
use crate::rotation::MAX_CELLS;

/// The sides on which a cell touches another cell of the same piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each field is a side")]
pub struct Links {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
}

impl Links {
    pub(crate) fn at(stack: &dyn Cells, x: u8, y: u8) -> Self {
        let Detail { right, up, .. } = stack.detail(x, y);
        let left = stack.detail(x.wrapping_sub(1), y).right;
        Self { left, right, up, down: stack.detail(x, y.wrapping_sub(1)).up }
    }
}

/// What is stored for one cell. Its links to the left and down are stored by its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Detail {
    pub right: bool,
    pub up: bool,
    pub tag: u8,
}

type Plane = <Detailed as Storage>::Grid;

/// One bit plane for each bit of a [`Detail`], so that details move with the same code as cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Details {
    right: Plane,
    up: Plane,
    tag: [Plane; 8],
}

impl Details {
    pub fn new(width: u8) -> Self {
        let empty = Plane::empty(width);
        Self { right: empty.clone(), up: empty.clone(), tag: Array::filled(empty) }
    }

    fn get(&self, x: u8, y: u8) -> Detail {
        let tag = self.tag.iter().rfold(0, |tag, plane| tag << 1 | u8::from(plane.is_filled(x, y)));
        Detail { right: self.right.is_filled(x, y), up: self.up.is_filled(x, y), tag }
    }

    fn set(&mut self, x: u8, y: u8, Detail { right, up, tag }: Detail) {
        self.right.set(x, y, right);
        self.up.set(x, y, up);
        (0..).zip(&mut self.tag).for_each(|(bit, plane)| plane.set(x, y, tag >> bit & 1 != 0));
    }

    /// Removes a cell's tag, and its links on all four sides.
    pub fn erase(&mut self, x: u8, y: u8) {
        self.set(x, y, Detail::default());
        x.checked_sub(1).into_iter().for_each(|left| self.right.set(left, y, false));
        y.checked_sub(1).into_iter().for_each(|below| self.up.set(x, below, false));
    }

    pub fn link(&mut self, piece: Piece) {
        for (x, y) in piece.cells() {
            self.right.set(x, y, piece.covers(x + 1, y));
            self.up.set(x, y, piece.covers(x, y + 1));
        }
    }

    /// Removes `rows`. Cells in row `top` and above do not move.
    pub fn remove_rows(&mut self, size: Size, rows: u64, top: u8) {
        if rows != 0 {
            self.cut_above(size, rows >> 1 | 1 << (top - 1));
            self.planes().for_each(|plane| plane.remove_rows_below(size, rows, top));
        }
    }

    pub fn lift(&mut self, size: Size, rows: u8) {
        self.planes().for_each(|plane| plane.lift(size, rows, None));
        self.cut_above(size, 1 << (size.ceiling - 1));
    }

    fn cut_above(&mut self, size: Size, rows: u64) {
        (0..size.width).for_each(|x| self.up.fill_column(x, self.up.column(x) & !rows));
    }

    fn planes(&mut self) -> impl Iterator<Item = &mut Plane> {
        [&mut self.right, &mut self.up].into_iter().chain(&mut self.tag)
    }
}

impl<C: Capacity> Stack<C> {
    pub(crate) fn detail(&self, x: u8, y: u8) -> Detail {
        let details = self.details.value().filter(|_| self.board().is_filled(x, y));
        details.map_or_else(Detail::default, |details| details.get(x, y))
    }

    /// Sets a filled cell's detail, without any link to an empty cell.
    pub(crate) fn set_detail(&mut self, x: u8, y: u8, Detail { right, up, tag }: Detail) {
        let board = &self.board;
        if let Some(details) = self.details.value_mut().filter(|_| board.is_filled(x, y)) {
            let (right, up) = (right && board.is_filled(x + 1, y), up && board.is_filled(x, y + 1));
            details.set(x, y, Detail { right, up, tag });
        }
    }

    /// Moves some cells together, with their colours, their tags and the links among them.
    ///
    /// Returns `false`, and changes nothing, if one of them is empty, or would leave the board or
    /// land on a cell that stays.
    #[must_use]
    pub fn move_cells(&mut self, cells: &[(u8, u8)], right: i8, up: i8) -> bool {
        let target = |&(x, y): &(u8, u8)| (x.wrapping_add_signed(right), y.wrapping_add_signed(up));
        let mut moved = self.clone();
        cells.iter().for_each(|&(x, y)| moved.set(x, y, None));
        let stays = moved.board().clone();
        for (&(x, y), (to_x, to_y)) in cells.iter().zip(cells.iter().map(target)) {
            if !self.board().is_filled(x, y) || stays.is_blocked(to_x, to_y) {
                return false;
            }
            moved.set(to_x, to_y, self.cell(x, y));
        }
        for (&(x, y), (to_x, to_y)) in cells.iter().zip(cells.iter().map(target)) {
            let mut detail = self.detail(x, y);
            detail.right &= !stays.is_filled(x + 1, y);
            detail.up &= !stays.is_filled(x, y + 1);
            moved.set_detail(to_x, to_y, detail);
        }
        *self = moved;
        true
    }
}

/// Links and tags move with their cells when rows clear and garbage rises. A cell that is
/// [set](Self::set) by itself has neither.
///
/// ```
/// use tetris_core::{Detailed, Kind, Orientation, Stack, rotation::SRS};
///
/// let mut stack: Stack<Detailed> = "X...\n.XXX\nX.XX".parse()?;
/// stack.lock(SRS.shape(Kind::O, Orientation::North).at(2, 2));
/// stack.set_tag(3, 3, 7);
/// stack.set(0, 1, stack.cell(0, 0));
/// stack.clear_full_rows();
/// assert_eq!((stack.tag(3, 2), stack.links(3, 2).left), (7, true));
/// assert_eq!(stack.linked_cells(3, 2).len(), 4);
/// # Ok::<(), tetris_core::ParseBoardError>(())
/// ```
impl Stack<Detailed> {
    /// The sides on which the cell at `(x, y)` is joined to the piece that it locked with. A line
    /// clear cuts a piece apart.
    pub fn links(&self, x: u8, y: u8) -> Links {
        Links::at(self, x, y)
    }

    /// The cell at `(x, y)`, and all that it is joined to by [links](Self::links). The list is empty
    /// if the cell is.
    pub fn linked_cells(&self, x: u8, y: u8) -> List<(u8, u8), MAX_CELLS> {
        let mut found: List<_, _> =
            self.board().is_filled(x, y).then_some((x, y)).into_iter().collect();
        let mut searched = 0;
        while let Some(&(x, y)) = found.get(searched) {
            let Links { left, right, up, down } = self.links(x, y);
            for (is_linked, aside, above) in
                [(left, -1, 0), (right, 1, 0), (up, 0, 1), (down, 0, -1)]
            {
                let next = (x.wrapping_add_signed(aside), y.wrapping_add_signed(above));
                if is_linked && !found.contains(&next) {
                    _ = found.extend(&[next]);
                }
            }
            searched += 1;
        }
        found
    }

    /// The tag of the cell at `(x, y)`. It is 0 until you set one.
    pub fn tag(&self, x: u8, y: u8) -> u8 {
        self.detail(x, y).tag
    }

    /// Marks the cell at `(x, y)`, for example as a bomb or an item. An empty cell takes no tag.
    pub fn set_tag(&mut self, x: u8, y: u8, tag: u8) {
        self.set_detail(x, y, Detail { tag, ..self.detail(x, y) });
    }
}
