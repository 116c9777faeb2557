//! The pieces of the `pentomino` preset.

use super::PieceSet;
use crate::piece::Kind;

/// The 18 one-sided pentominoes. Each mirror image has a letter of its own: F and E, L and J, N and
/// H, P and Q, Y and R, Z and S. The cross is K, because X stands for garbage.
pub static PENTOMINOES: PieceSet = PieceSet::builder()
    .piece(Kind::I, "...../...../#####/...../.....")
    .piece(Kind::J, "..../#.../####/....")
    .piece(Kind::L, "..../...#/####/....")
    .piece(Kind::S, ".##/.#./##.")
    .piece(Kind::T, ".#./.#./###")
    .piece(Kind::Z, "##./.#./.##")
    .piece(Kind::E, "##./.##/.#.")
    .piece(Kind::F, ".##/##./.#.")
    .piece(Kind::H, "..../..##/###./....")
    .piece(Kind::K, ".#./###/.#.")
    .piece(Kind::N, "..../##../.###/....")
    .piece(Kind::P, "##./###/...")
    .piece(Kind::Q, ".##/###/...")
    .piece(Kind::R, "..../.#../####/....")
    .piece(Kind::U, "#.#/###/...")
    .piece(Kind::V, "#../#../###")
    .piece(Kind::W, "#../##./.##")
    .piece(Kind::Y, "..../..#./####/....")
    .build();
