//! Draws boards into an observation's arrays.

use std::array;

use tetris_core::{Board, Capacity, Full, Kind, Orientation, Piece, Rules};
use wide::bytemuck::cast;
use wide::{u8x16, u64x2};

use super::task::BoardFormat;

/// How many rows above the top of the board an observation includes. Pieces can spawn there.
pub const ROWS_ABOVE: u8 = 4;
/// The value of a cell of the piece in play. Empty cells are 0, and locked ones 1.
const FALLING: u8 = 2;
/// The cells of a row that one vector holds.
const STRIP: usize = 16;
/// The most bytes that drawing any picture writes.
const MOST_WRITTEN: usize = 64 * Full::WIDTH as usize + STRIP;

/// Draws each picture from scratch. That is quicker than copying a saved one, which would seldom
/// be in the processor's cache.
#[derive(Debug)]
pub(super) struct Painter {
    format: BoardFormat,
    shows_piece: bool,
    width: u8,
    rows: u8,
    /// The bytes of one picture.
    pub length: usize,
    /// By kind and orientation, the index of each cell of a shape at (0, 0). The cells repeat to fill
    /// two groups of four, so that a piece is drawn without a loop over its cells.
    shapes: [[[[u16; 4]; 2]; 4]; Kind::COUNT],
    /// Whether any piece needs the second group.
    has_large_pieces: bool,
}

impl Painter {
    pub fn new(rules: &Rules, format: BoardFormat, shows_piece: bool) -> Self {
        let (width, rows) = (rules.width, rules.height + ROWS_ABOVE);
        let index = |(x, y)| u16::from(rows - 1 - y) * u16::from(width) + u16::from(x);
        let mut shapes = [[[[0; 4]; 2]; 4]; Kind::COUNT];
        for kind in rules.kinds() {
            shapes[kind as usize] = Orientation::ALL.map(|facing| {
                let cells = rules.shape(kind, facing).cells();
                [0, 4]
                    .map(|first| array::from_fn(|cell| index(cells[(first + cell) % cells.len()])))
            });
        }
        let has_large_pieces =
            rules.kinds().any(|kind| rules.shape(kind, Orientation::North).cells().len() > 4);
        let painter =
            Self { format, shows_piece, width, rows, length: 0, shapes, has_large_pieces };
        Self { length: painter.dimensions().iter().product(), ..painter }
    }

    /// The shape of one picture as an array.
    pub fn dimensions(&self) -> Vec<usize> {
        let (width, rows) = (usize::from(self.width), usize::from(self.rows));
        match self.format {
            BoardFormat::Cells => vec![rows, width],
            BoardFormat::Packed => vec![1 + usize::from(self.shows_piece), width, rows.div_ceil(8)],
        }
    }

    /// Draws a picture at the start of `bytes`.
    ///
    /// Writes are whole words and vectors, so they can spill into the bytes after the picture. Draw
    /// an array's pictures in order, and each one covers what the one before it spilt.
    #[inline(always)]
    pub fn draw<C: Capacity>(&self, bytes: &mut [u8], board: &Board<C>, piece: Option<Piece>) {
        if bytes.len() < self.length + 7 * usize::from(self.width) + STRIP {
            return self.draw_near_the_end(bytes, board, piece);
        }
        self.draw_spilling(bytes, board, piece);
    }

    #[cold]
    #[inline(never)]
    fn draw_near_the_end<C: Capacity>(
        &self,
        bytes: &mut [u8],
        board: &Board<C>,
        piece: Option<Piece>,
    ) {
        let mut roomy = [0; MOST_WRITTEN];
        self.draw_spilling(&mut roomy, board, piece);
        bytes[..self.length].copy_from_slice(&roomy[..self.length]);
    }

    #[inline(always)]
    fn draw_spilling<C: Capacity>(&self, bytes: &mut [u8], board: &Board<C>, piece: Option<Piece>) {
        let piece = piece.filter(|_| self.shows_piece);
        // For the usual width, the compiler can work out every offset.
        match (self.format, board.width().min(C::WIDTH)) {
            (BoardFormat::Cells, 10) => self.draw_cells(bytes, board, 10, piece),
            (BoardFormat::Cells, width) => self.draw_cells(bytes, board, width.into(), piece),
            (BoardFormat::Packed, 10) => self.pack(bytes, board, 10, piece),
            (BoardFormat::Packed, width) => self.pack(bytes, board, width.into(), piece),
        }
    }

    #[inline(always)]
    fn draw_cells<C: Capacity>(
        &self,
        cells: &mut [u8],
        board: &Board<C>,
        width: usize,
        piece: Option<Piece>,
    ) {
        // The last strip of a row spills into the first strip of the next, so it is drawn first.
        for left in (0..width.div_ceil(STRIP)).rev().map(|strip| STRIP * strip) {
            // With the top row in the highest bit, only the lowest band can be short.
            let bands = bands(
                #[inline(always)]
                |x| board.column((left + x) as u8) << (64 - self.rows),
            );
            for (index, &band) in bands.iter().rev().take(self.rows.div_ceil(8).into()).enumerate()
            {
                let cells = &mut cells[8 * index * width + left..][..7 * width + STRIP];
                for row in 0..8 {
                    let bits = (band >> (7 - row) as u32) & u64x2::splat(0x0101_0101_0101_0101);
                    cells[row * width..][..STRIP].copy_from_slice(&cast::<_, [u8; STRIP]>(bits));
                }
            }
        }
        let Some(piece) = piece else { return };
        let (right, up) = (usize::from(piece.x()), usize::from(piece.y()) * width);
        let mut mark = |index: u16| {
            // A cell above the picture wraps around to an index past the end.
            if let Some(cell) = cells.get_mut((usize::from(index) + right).wrapping_sub(up)) {
                *cell = FALLING;
            }
        };
        let [first, second] = self.shapes[piece.kind() as usize][piece.orientation() as usize];
        first.into_iter().for_each(&mut mark);
        if self.has_large_pieces {
            second.into_iter().for_each(mark);
        }
    }

    #[inline(always)]
    fn pack<C: Capacity>(
        &self,
        bytes: &mut [u8],
        board: &Board<C>,
        width: usize,
        piece: Option<Piece>,
    ) {
        let (stride, shown) = (usize::from(self.rows.div_ceil(8)), u64::MAX >> (64 - self.rows));
        let write = |layer: &mut [u8], x: usize, column: u64| {
            layer[x * stride..][..8].copy_from_slice(&(column & shown).to_le_bytes());
        };
        let stack = &mut bytes[..width * stride + 8];
        (0..width).for_each(|x| write(stack, x, board.column(x as u8)));
        let falling = &mut bytes[width * stride..];
        falling[..self.length - width * stride].fill(0);
        let Some(piece) = piece else { return };
        for (x, cells) in (piece.x().into()..).zip(piece.shape().columns()) {
            write(falling, x, u64::from(cells) << piece.y());
        }
    }
}

/// Cuts a strip of columns into bands of eight rows: byte `x` of band `i` is byte `i` of column `x`.
#[inline(always)]
fn bands(column: impl Fn(usize) -> u64) -> [u64x2; 8] {
    #[inline(always)]
    fn riffle([a, b, c, d, e, f, g, h]: [u8x16; 8]) -> [u8x16; 8] {
        let (low, high) = (u8x16::interleave_low, u8x16::interleave_high);
        [low(a, e), high(a, e), low(b, f), high(b, f), low(c, g), high(c, g), low(d, h), high(d, h)]
    }
    let mut pairs = [u8x16::ZERO; 8];
    for (x, pair) in pairs.iter_mut().enumerate() {
        let (left, right) = ([column(x).to_le(), 0], [column(x + 8).to_le(), 0]);
        *pair = u8x16::interleave_low(cast(left), cast(right));
    }
    cast(riffle(riffle(riffle(pairs))))
}
