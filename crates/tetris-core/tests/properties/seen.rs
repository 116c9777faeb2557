//! All that a player sees, as a value that can be compared and drawn.

use std::fmt;

use tetris_core::{Cell, Kind, Orientation, Piece, Status, View};

#[derive(Clone, PartialEq, Eq)]
pub struct Seen {
    pub status: Status,
    pub ticks: u64,
    pub piece: Option<SeenPiece>,
    pub ghost: Option<SeenPiece>,
    /// From the floor to the highest cell.
    pub rows: Vec<Vec<Option<Cell>>>,
    pub held: Option<Kind>,
    pub can_hold: bool,
    pub next: Vec<Kind>,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub clears_in_a_row: u16,
    pub back_to_back: bool,
    pub rows_to_dig: usize,
    pub garbage_queued: u32,
    pub garbage_ready: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenPiece(Kind, Orientation, Vec<(i32, i32)>);

impl SeenPiece {
    pub fn new(
        kind: Kind,
        orientation: Orientation,
        cells: impl Iterator<Item = (i32, i32)>,
    ) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort();
        Self(kind, orientation, cells)
    }

    fn of(piece: Piece) -> Self {
        let cells = piece.cells().into_iter().map(|(x, y)| (x.into(), y.into()));
        Self::new(piece.kind(), piece.orientation(), cells)
    }
}

impl Seen {
    pub fn of(view: &View) -> Self {
        let row = |y| (0..view.width()).map(|x| view.cell(x, y)).collect();
        Self {
            status: view.status(),
            ticks: view.ticks(),
            piece: view.piece().map(SeenPiece::of),
            ghost: view.ghost().map(SeenPiece::of),
            rows: (0..view.stack_height()).map(row).collect(),
            held: view.held(),
            can_hold: view.can_hold(),
            next: view.previews().collect(),
            score: view.score(),
            lines: view.lines(),
            level: view.level(),
            pieces: view.pieces(),
            attack: view.attack(),
            clears_in_a_row: view.clears_in_a_row(),
            back_to_back: view.back_to_back(),
            rows_to_dig: view.rows_to_dig().into(),
            garbage_queued: view.garbage_queued(),
            garbage_ready: view.garbage_ready(),
        }
    }

    pub fn without_colours(mut self) -> Self {
        self.rows.iter_mut().flatten().flatten().for_each(|cell| *cell = Cell::Garbage);
        self
    }
}

impl fmt::Debug for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        macro_rules! fields {
            ($($field:ident),*) => {
                $(write!(f, "{}={:?} ", stringify!($field), self.$field)?;)*
                writeln!(f)?;
            };
        }
        fields!(status, ticks, score, lines, level, pieces, attack, clears_in_a_row, back_to_back);
        fields!(held, can_hold, next, rows_to_dig, garbage_queued, garbage_ready);
        fields!(piece, ghost);
        self.rows.iter().rev().try_for_each(|row| {
            let letters = row.iter().map(|cell| cell.map_or('.', Cell::letter));
            writeln!(f, "{}", letters.collect::<String>())
        })
    }
}
