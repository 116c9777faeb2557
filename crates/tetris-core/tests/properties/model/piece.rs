//! A piece on the grid: where it spawns, and how it drops, rotates and spins.

use tetris_core::rotation::{Kicks, Spins};
use tetris_core::rules::SpawnRow;
use tetris_core::{Kind, Orientation, Rules, Spin, Turn};

use super::Model;
use super::grid::Point;
use super::shapes::{Figure, srs_tests};
use crate::generate::Drawn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: Kind,
    pub orientation: Orientation,
    figure: Figure,
    /// The bottom left of the turning box.
    corner: Point,
}

impl Piece {
    pub fn cells(self) -> impl Iterator<Item = Point> + Clone {
        self.figure.cells().map(move |(x, y)| (self.corner.0 + x, self.corner.1 + y))
    }

    pub fn moved(self, right: i32, up: i32) -> Self {
        Self { corner: (self.corner.0 + right, self.corner.1 + up), ..self }
    }

    pub fn left(self) -> i32 {
        self.cells().map(|cell| cell.0).min().unwrap()
    }

    pub fn bottom(self) -> i32 {
        self.cells().map(|cell| cell.1).min().unwrap()
    }

    pub fn box_bottom(self) -> i32 {
        self.corner.1
    }

    fn width(self) -> i32 {
        self.cells().map(|cell| cell.0).max().unwrap() + 1 - self.left()
    }

    fn height(self) -> i32 {
        self.cells().map(|cell| cell.1).max().unwrap() + 1 - self.bottom()
    }

    /// Moves the piece so that its leftmost cells are in column `x` and its lowest in row `y`.
    pub fn at(self, x: i32, y: i32) -> Self {
        self.moved(x - self.left(), y - self.bottom())
    }
}

impl Model {
    pub(super) fn shape(&self, kind: Kind, orientation: Orientation) -> Piece {
        let figure = match self.tables.pictures.get(&kind) {
            _ if let Some(drawn) = self.drawn(kind) => {
                Figure::from_picture(&drawn.picture).turned(orientation as usize)
            }
            Some(states) => Figure::from_picture(&states[orientation as usize % states.len()]),
            None => Figure::of(self.rules.rotation.shapes, kind, orientation),
        };
        Piece { kind, orientation, figure, corner: (0, 0) }
    }

    fn drawn(&self, kind: Kind) -> Option<&Drawn> {
        self.own_pieces.as_ref()?.drawn.get(&kind)
    }

    /// The kind, if its shape is that of the tetromino with its letter.
    pub(super) fn tetromino(&self, kind: Kind) -> Option<Kind> {
        self.drawn(kind)
            .is_none_or(|drawn| Figure::from_picture(&drawn.picture).shows(kind))
            .then_some(kind)
    }

    pub(super) fn fits(&self, piece: Piece) -> bool {
        piece.cells().all(|cell| self.grid.is_free(cell))
    }

    pub(super) fn rests(&self, piece: Piece) -> bool {
        !self.fits(piece.moved(0, -1))
    }

    pub(super) fn dropped(&self, mut piece: Piece) -> Piece {
        while !self.rests(piece) {
            piece = piece.moved(0, -1);
        }
        piece
    }

    pub(super) fn spawned(&self, kind: Kind) -> Piece {
        let (width, top) = (i32::from(self.rules.width), i32::from(self.rules.height));
        let half_cells = i32::from(self.rules.spawn.half_cells_right);
        let centred = |span: i32| (width - span + half_cells).div_euclid(2);
        let piece = self.shape(kind, Orientation::North);
        let size = piece.figure.size;
        let piece = match self.rules.spawn.row {
            SpawnRow::CellsAbove => piece.at(centred(piece.width()), top),
            SpawnRow::CellsInside => piece.at(centred(piece.width()), top - piece.height()),
            SpawnRow::BoxAbove => piece.moved(centred(size), top),
            SpawnRow::BoxInside => piece.moved(centred(size), top - size),
            other => panic!("the model lacks {other:?}"),
        };
        let (right, up) = self.drawn(kind).map_or((0, 0), |drawn| drawn.spawn);
        let piece = piece.moved(right.into(), up.into());
        let y = (piece.bottom() + i32::from(self.rules.spawn.rows_up))
            .clamp(0, self.grid.ceiling() - piece.height());
        self.between_walls(piece.at(piece.left(), y))
    }

    fn between_walls(&self, piece: Piece) -> Piece {
        piece.at(piece.left().clamp(0, i32::from(self.rules.width) - piece.width()), piece.bottom())
    }

    pub(super) fn has_turn(&self, turn: Turn) -> bool {
        match turn {
            Turn::Clockwise => true,
            Turn::Anticlockwise => self.rules.rotation.anticlockwise,
            Turn::Half => self.rules.rotation.half_turn,
        }
    }

    pub(super) fn turned_in_place(&self, piece: Piece, turn: Turn) -> Piece {
        Piece { corner: piece.corner, ..self.shape(piece.kind, piece.orientation.turned(turn)) }
    }

    /// Rotates a piece with kicks, and returns the new piece and its spin.
    pub(super) fn turned(&self, from: Piece, turn: Turn) -> Option<(Piece, Spin)> {
        if !self.has_turn(turn) {
            return None;
        }
        let to = self.turned_in_place(from, turn);
        let tried = self.tests(from, to, turn).into_iter().map(|(right, up)| to.moved(right, up));
        let (test, piece) = tried.enumerate().find(|&(_, piece)| self.fits(piece))?;
        let kick = (piece.corner.0 - to.corner.0, piece.corner.1 - to.corner.1);
        let is_upgraded = turn != Turn::Half
            && match self.rules.spins {
                Spins::ThreeCorner => test == 4,
                _ => (from.orientation as u8).is_multiple_of(2) && matches!(kick, (-1 | 1, -2)),
            };
        Some((piece, self.spin(piece, is_upgraded)))
    }

    fn tests(&self, from: Piece, to: Piece, turn: Turn) -> Vec<Point> {
        let mut tests = vec![(0, 0)];
        let kicks_like = self.tetromino(from.kind).unwrap_or(Kind::T);
        let own_list = |kind| self.tables.kicks.get(&(kind, from.orientation, turn));
        if let Some(own) = own_list(from.kind).or(own_list(kicks_like)) {
            tests.extend(own.iter().map(|&(right, up)| (i32::from(right), i32::from(up))));
            return tests;
        }
        let blocked = to.cells().filter(|&cell| !self.grid.is_free(cell));
        match self.rules.rotation.kicks {
            Kicks::None => {}
            kicks @ (Kicks::Srs | Kicks::SrsPlus) => {
                tests = srs_tests(kicks, kicks_like, from.orientation, turn);
            }
            Kicks::Ars => {
                let first_read = blocked.min_by_key(|&(x, y)| (-y, x));
                let centre_blocks =
                    matches!(self.tetromino(from.kind), Some(Kind::J | Kind::L | Kind::T))
                        && from.width() == 3
                        && first_read.is_some_and(|(x, _)| x == to.corner.0 + 1);
                if !matches!(kicks_like, Kind::I | Kind::O) && !centre_blocks {
                    tests.extend([(1, 0), (-1, 0)]);
                }
            }
            Kicks::WallPush => {
                let columns = 0..i32::from(self.rules.width);
                if blocked.into_iter().all(|(x, _)| !columns.contains(&x)) {
                    tests.push((self.between_walls(to).left() - to.left(), 0));
                }
            }
            Kicks::Nudge => {
                tests.extend((1..=to.width() - from.width()).map(|left| (-left, 0)));
                tests.extend((1..=to.height() - from.height()).map(|up| (0, up)));
            }
            Kicks::Nearby if kicks_like == Kind::O => {}
            Kicks::Nearby => {
                let with_turn = if turn == Turn::Anticlockwise { -1 } else { 1 };
                for (aside, up) in
                    [(1, 0), (0, -1), (1, -1), (0, 1), (2, 0), (1, 1), (0, -2), (0, 2)]
                {
                    tests.extend([(aside * with_turn, up), (-aside * with_turn, up)]);
                }
                tests.dedup();
            }
            jstris if jstris == Rules::jstris().rotation.kicks => match turn {
                Turn::Half if kicks_like == Kind::O => {}
                Turn::Half => {
                    tests.push([(0, 1), (1, 0), (0, -1), (-1, 0)][from.orientation as usize])
                }
                _ => tests = srs_tests(Kicks::Srs, kicks_like, from.orientation, turn),
            },
            other => panic!("the model lacks {other:?}"),
        }
        tests
    }

    fn spin(&self, piece: Piece, is_upgraded: bool) -> Spin {
        let is_immobile =
            [(-1, 0), (1, 0), (0, 1), (0, -1)].iter().all(|&(x, y)| !self.fits(piece.moved(x, y)));
        let immobile = |spin| if is_immobile { spin } else { Spin::None };
        match (self.rules.spins, self.tetromino(piece.kind).unwrap_or(Kind::I)) {
            (Spins::None, _) => Spin::None,
            (Spins::ThreeCorner, Kind::T) => self.by_corners(piece, is_upgraded),
            (_, Kind::T) if !self.rests(piece) => Spin::None,
            (spins, Kind::T) => match (self.by_corners(piece, is_upgraded), spins) {
                (Spin::None, Spins::AllMiniPlus | Spins::AllPlus) => immobile(Spin::Mini),
                (spin, _) => spin,
            },
            (Spins::AllMini | Spins::AllMiniPlus, _) => immobile(Spin::Mini),
            (Spins::All | Spins::AllPlus, _) => immobile(Spin::Full),
            _ => Spin::None,
        }
    }

    fn by_corners(&self, piece: Piece, is_upgraded: bool) -> Spin {
        let cells = Vec::from_iter(piece.cells());
        let touch = |a: Point, b: Point| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
        let neighbours = |of: Point| cells.iter().copied().filter(move |&cell| touch(of, cell));
        let (x, y) = cells.iter().copied().find(|&cell| neighbours(cell).count() == 3).unwrap();
        let nub = neighbours((x, y)).find(|arm| !cells.contains(&(2 * x - arm.0, 2 * y - arm.1)));
        let mut corners = vec![(x - 1, y - 1), (x - 1, y + 1), (x + 1, y - 1), (x + 1, y + 1)];
        corners.retain(|&corner| !self.grid.is_free(corner));
        let beside_nub = corners.iter().filter(|&&corner| touch(corner, nub.unwrap())).count();
        match corners.len() {
            0..3 => Spin::None,
            _ if beside_nub == 2 || is_upgraded => Spin::Full,
            _ => Spin::Mini,
        }
    }
}
