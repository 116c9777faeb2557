//! A simple bot, needed because random buttons alone hardly ever clear a line or make a spin.

use std::cmp::Reverse;

use tetris_core::{Board, Button, Piece, Rules, Spin, Turn};

/// A landing position, and the taps that reach it if gravity does not interfere.
#[derive(Clone, Debug)]
pub struct Route {
    pub piece: Piece,
    pub spin: Spin,
    pub taps: Vec<Button>,
}

/// The reachable landing positions, best first: clears and spins, then low positions that cover few
/// holes.
pub fn best_routes(rules: &Rules, board: &Board, piece: Piece) -> Vec<Route> {
    let mut routes = vec![Route { piece, spin: Spin::None, taps: Vec::new() }];
    // Visited positions, indexed by orientation, spin and column, with one bit per row.
    let mut reached = [[[0u64; 64]; 3]; 4];
    let mut explored = 0;
    while let Some(from) = routes.get(explored).cloned() {
        explored += 1;
        for (piece, spin, button, times) in moves(rules, board, from.piece) {
            let rows =
                &mut reached[piece.orientation() as usize][spin as usize][piece.x() as usize];
            if *rows >> piece.y() & 1 == 0 {
                *rows |= 1 << piece.y();
                let taps = [&from.taps[..], &vec![button; times]].concat();
                routes.push(Route { piece, spin, taps });
            }
        }
    }
    routes.retain(|route| board.dropped(route.piece) == route.piece);
    routes.sort_by_cached_key(|&Route { piece, spin, .. }| {
        let mut after = board.clone();
        after.lock(piece);
        let covers = |&(x, y): &(u8, u8)| y > 0 && !after.is_filled(x, y - 1);
        let holes = piece.cells().into_iter().filter(covers).count() as u8;
        (Reverse(after.full_rows().count_ones() + spin as u32), piece.y() + 2 * holes)
    });
    routes
}

fn moves(rules: &Rules, board: &Board, from: Piece) -> Vec<(Piece, Spin, Button, usize)> {
    let landed = board.dropped(from);
    let mut moves = vec![
        (from.moved(-1, 0), Spin::None, Button::Left, 1),
        (from.moved(1, 0), Spin::None, Button::Right, 1),
        (landed, Spin::None, Button::SoftDrop, (from.y() - landed.y()).into()),
    ];
    moves.retain(|&(piece, ..)| piece != from && board.fits(piece));
    let buttons = [Button::Clockwise, Button::Anticlockwise, Button::HalfTurn];
    for (turn, button) in Turn::ALL.into_iter().zip(buttons) {
        moves.extend(rules.turn(board, from, turn).map(|(piece, spin)| (piece, spin, button, 1)));
    }
    moves
}
