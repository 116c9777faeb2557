//! The final state of a game, as text or JSON.

use std::fmt;

use serde::Serialize;
use tetris_app::Tracked;
use tetris_app::present::tetris_rate;
use tetris_core::{Cell, Game, Kind, Rate, Rules, Spin, Status, Tally};

#[derive(Debug, Serialize)]
pub struct State {
    status: Status,
    ticks: u64,
    pieces: u32,
    lines: u32,
    level: u32,
    score: u64,
    attack: u32,
    width: u8,
    height: u8,
    board: Vec<String>,
    piece: Option<PieceInPlay>,
    hold: Option<Kind>,
    next: String,
    seed: u64,
    garbage: u32,
    grade: Option<String>,
    seconds: f64,
    pieces_per_second: f64,
    attack_per_minute: f64,
    finesse_faults: Option<u32>,
    keys_per_piece: f64,
    tetris_rate: f64,
    drought: usize,
    #[serde(flatten)]
    counts: Option<Counts>,
}

#[derive(Debug, Serialize)]
struct PieceInPlay {
    kind: Kind,
    cells: Vec<(u8, u8)>,
}

#[derive(Debug, Serialize)]
struct Counts {
    pieces_by_kind: std::collections::BTreeMap<Kind, u32>,
    /// Each list is indexed by the lines cleared.
    clears: Vec<u32>,
    mini_spins: Vec<u32>,
    full_spins: Vec<u32>,
    perfect_clears: u32,
}

impl Counts {
    fn of(tally: &Tally, rules: &Rules) -> Self {
        let most_lines = if rules.has_only_tetrominoes() { 4 } else { 5 };
        let by_lines = |spin| (0..=most_lines).map(|lines| tally.clears(lines, spin)).collect();
        Self {
            pieces_by_kind: rules.kinds().map(|kind| (kind, tally.pieces(kind))).collect(),
            clears: by_lines(Spin::None),
            mini_spins: by_lines(Spin::Mini),
            full_spins: by_lines(Spin::Full),
            perfect_clears: tally.perfect_clears(),
        }
    }
}

/// The rows of a board as text, from the top down.
pub fn rows_of(width: u8, height: u8, cell: impl Fn(u8, u8) -> Option<Cell>) -> Vec<String> {
    let row = |y| (0..width).map(|x| cell(x, y).map_or('.', Cell::letter)).collect();
    (0..height).rev().map(row).collect()
}

impl State {
    pub fn of(game: &Tracked<impl Game>, seed: u64) -> Self {
        let view = &game.view();
        let decimal = |rate: Rate| rate.hundredths() as f64 / 100.0;
        Self {
            status: view.status(),
            ticks: view.ticks(),
            pieces: view.pieces(),
            lines: view.lines(),
            level: view.level(),
            score: view.score(),
            attack: view.attack(),
            width: view.width(),
            height: view.height(),
            board: rows_of(view.width(), view.stack_height(), |x, y| view.cell(x, y)),
            piece: view
                .piece()
                .map(|piece| PieceInPlay { kind: piece.kind(), cells: piece.cells().to_vec() }),
            hold: view.held(),
            next: view.previews().collect(),
            seed,
            garbage: view.garbage_queued(),
            grade: view.grade().map(|grade| grade.to_string()),
            seconds: view.time().as_millis() as f64 / 1000.0,
            pieces_per_second: decimal(view.pieces_per_second()),
            attack_per_minute: decimal(view.attack_per_minute()),
            finesse_faults: view.finesse_faults(),
            keys_per_piece: game.track.keys_per_piece(view),
            tetris_rate: tetris_rate(view),
            drought: game.track.drought(view),
            counts: view.tally().map(|tally| Counts::of(&tally, view.rules())),
        }
    }
}

/// Prints the board, with the current piece in lower case, and then the statistics.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells =
            self.piece.iter().flat_map(|piece| piece.cells.iter().map(|&cell| (cell, piece.kind)));
        let cells: Vec<_> = cells.collect();
        let tops = cells.iter().map(|&((_, y), _)| y + 1);
        let rows = tops.fold(self.height.max(self.board.len() as u8), u8::max);
        for y in (0..rows).rev() {
            let locked = self.board.iter().rev().nth(y.into());
            let mut row =
                locked.cloned().unwrap_or_else(|| ".".repeat(self.width.into())).into_bytes();
            for &((x, _), kind) in cells.iter().filter(|((_, row), _)| *row == y) {
                row[usize::from(x)] = kind.letter().to_ascii_lowercase() as u8;
            }
            writeln!(f, "{}", String::from_utf8_lossy(&row))?;
        }
        let Self { status, ticks, pieces, lines, level, score, attack, seed, .. } = self;
        writeln!(
            f,
            "status {status}, ticks {ticks}, pieces {pieces}, lines {lines}, level {level}"
        )?;
        write!(f, "score {score}, attack {attack}, seed {seed}")?;
        if let Some(grade) = &self.grade {
            write!(f, ", grade {grade}")?;
        }
        if let Some(kind) = self.hold {
            write!(f, ", hold {kind}")?;
        }
        if !self.next.is_empty() {
            write!(f, ", next {}", self.next)?;
        }
        writeln!(f)
    }
}
