//! A fumen page, and the field and comment that the next page inherits from it.

use std::sync::Arc;

use tetris_core::rotation::{SRS, Shape};
use tetris_core::{Capacity, Cell, Kind, Kinds, Piece, Stack};

use crate::FormatError;

pub(super) const WIDTH: usize = 10;
pub(super) const HEIGHT: usize = 23;
/// The number of cells in a field, including the garbage row.
pub(super) const CELLS: usize = WIDTH * (HEIGHT + 1);

/// The kinds in the order of their fumen cell codes, 1 to 7. Code 0 is empty and code 8 is grey.
pub(super) const KINDS: [Kind; 7] = [Kind::I, Kind::L, Kind::O, Kind::Z, Kind::T, Kind::J, Kind::S];
pub(super) const GREY: u8 = 8;

/// The codes of the cells from the top left, with the garbage row last.
pub(super) type Field = [u8; CELLS];

pub(super) fn code_of(kind: Kind) -> u8 {
    KINDS.iter().position(|&each| each == kind).map_or(GREY, |index| index as u8 + 1)
}

fn cell_of(code: u8) -> Option<Cell> {
    let index = usize::from(code.checked_sub(1)?);
    Some(KINDS.get(index).map_or(Cell::Garbage, |&kind| Cell::Piece(kind)))
}

fn index_of(x: u8, y: u8) -> Option<usize> {
    let (x, y) = (usize::from(x), usize::from(y));
    (x < WIDTH && y < HEIGHT).then(|| (HEIGHT - 1 - y) * WIDTH + x)
}

/// A field of 10 by 23, with a row of garbage below it, a piece and a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub(super) field: Field,
    pub(super) piece: Option<Piece>,
    pub(super) comment: Arc<str>,
    pub(super) locks: bool,
    pub(super) rises: bool,
    pub(super) mirrors: bool,
    /// Whether to use guideline colours instead of classic ones. Only the first page stores this.
    pub(super) colours: bool,
}

impl Page {
    pub(super) fn blank() -> Self {
        let (field, comment) = ([0; CELLS], Arc::default());
        Self {
            field,
            piece: None,
            comment,
            locks: true,
            rises: false,
            mirrors: false,
            colours: true,
        }
    }

    /// Creates a page that shows a stack. The stack must be 10 wide and at most 23 rows high, and
    /// have only the colours of the tetrominoes and of garbage.
    pub fn new(stack: &Stack<impl Capacity>) -> Result<Self, FormatError> {
        let (width, rows) = (stack.board().width(), stack.board().stack_height());
        if usize::from(width) != WIDTH {
            return Err(FormatError::new(format!(
                "the board is {width} wide, but fumen is {WIDTH} wide"
            )));
        } else if usize::from(rows) > HEIGHT {
            return Err(FormatError::new(format!(
                "the board has {rows} rows, but fumen holds {HEIGHT}"
            )));
        }
        let mut page = Self::blank();
        for (index, code) in page.field[..WIDTH * HEIGHT].iter_mut().enumerate() {
            let cell = stack.cell((index % WIDTH) as u8, (HEIGHT - 1 - index / WIDTH) as u8);
            *code = match cell.map(Cell::kind) {
                Some(Some(kind)) if !Kinds::TETROMINOES.contains(kind) => {
                    return Err(FormatError::new(format!(
                        "fumen is only for the seven tetrominoes, but the board has cells of {kind}"
                    )));
                }
                cell => cell.map_or(0, |kind| kind.map_or(GREY, code_of)),
            };
        }
        Ok(page)
    }

    /// A page for each of `pieces`, which lock one after another, starting on `stack`.
    pub fn for_moves(
        mut stack: Stack,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Result<Vec<Self>, FormatError> {
        let page = |piece| {
            let page = Self::new(&stack)?.with_piece(piece);
            stack.lock(piece);
            stack.clear_full_rows();
            Ok(page)
        };
        pieces.into_iter().map(page).collect()
    }

    /// Sets the page's piece, which may come from any rotation system. If the piece is no
    /// tetromino, or is not wholly inside the field, the page gets no piece.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        let own = SRS.shape(piece.kind(), piece.orientation());
        let same_cells = |shape: &Shape| shape.columns() == piece.shape().columns();
        let shape = [own].into_iter().chain(SRS.shapes()).find(same_cells);
        let is_inside = piece.cells().into_iter().all(|(x, y)| index_of(x, y).is_some());
        Self {
            piece: shape.filter(|_| is_inside).map(|shape| shape.at(piece.x(), piece.y())),
            ..self
        }
    }

    /// Sets the comment. Fumen keeps 4,095 characters after escaping, and an escape sequence takes
    /// up to six of them.
    #[must_use]
    pub fn with_comment(self, comment: &str) -> Self {
        Self { comment: comment.into(), ..self }
    }

    /// The cells before the piece locks, as a stack of 10 by 23.
    pub fn stack(&self) -> Stack {
        let mut stack = Stack::new(WIDTH as u8, HEIGHT as u8).expect("a size within the limits");
        for (index, &code) in
            self.field[..WIDTH * HEIGHT].iter().enumerate().filter(|cell| *cell.1 != 0)
        {
            stack.set((index % WIDTH) as u8, (HEIGHT - 1 - index / WIDTH) as u8, cell_of(code));
        }
        stack
    }

    /// The garbage row below the floor, from left to right.
    pub fn garbage(&self) -> [Option<Cell>; 10] {
        std::array::from_fn(|x| cell_of(self.field[WIDTH * HEIGHT + x]))
    }

    /// The page's piece, as an SRS shape.
    pub fn piece(&self) -> Option<Piece> {
        self.piece
    }

    /// The page's comment, which may be inherited from an earlier page. A quiz is advanced past the
    /// pieces that earlier pages locked.
    ///
    /// The comment may contain control characters, so show it through
    /// [`printable`](crate::text::printable).
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Whether the piece locks and full rows clear on the way to the next page.
    pub fn locks(&self) -> bool {
        self.locks
    }

    /// Whether the garbage row rises into the field after the lock.
    pub fn rises(&self) -> bool {
        self.rises
    }

    /// Whether the field is mirrored after the lock.
    pub fn mirrors(&self) -> bool {
        self.mirrors
    }

    /// The field after this page's lock, line clears, rise and mirroring. The next page stores only
    /// its differences from this field.
    pub(super) fn next_field(&self) -> Field {
        let mut field = self.field;
        if !self.locks {
            return field;
        }
        if let Some(piece) = self.piece {
            let cells = piece.cells().into_iter().filter_map(|(x, y)| index_of(x, y));
            cells.for_each(|index| field[index] = code_of(piece.kind()));
        }
        let rows = field.as_chunks_mut::<WIDTH>().0;
        for row in 0..HEIGHT {
            if !rows[row].contains(&0) {
                rows[row].fill(0);
                rows[..=row].rotate_right(1);
            }
        }
        if self.rises {
            rows[0].fill(0);
            rows.rotate_left(1);
        }
        if self.mirrors {
            rows[..HEIGHT].iter_mut().for_each(|row| row.reverse());
        }
        field
    }

    /// Whether this page's field is what `previous` leaves by locking its piece.
    pub(crate) fn follows(&self, previous: &Self) -> bool {
        let is_filled = |code: u8| code != 0;
        !previous.rises
            && !previous.mirrors
            && self.field.map(is_filled) == previous.next_field().map(is_filled)
    }

    /// The comment that the next page inherits if it stores none of its own.
    pub(super) fn next_comment(&self) -> Arc<str> {
        let placed = self.piece.filter(|_| self.locks).map(Piece::kind);
        super::quiz::after(&self.comment, placed).map_or_else(|| self.comment.clone(), Arc::from)
    }
}
