//! The key presses that take a piece to its place, in the words that a player is shown.

use std::collections::HashSet;

use tetris_core::{ActivePiece, Board, Piece, Rules, Spin, Stack, Turn, View};

/// One press of a key. Holding a key until the piece stops also counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    ToLeftWall,
    ToRightWall,
    Left,
    Right,
    TurnRight,
    TurnLeft,
    HalfTurn,
    ToFloor,
    Down,
}

impl Press {
    /// The presses that finesse counts. Half turns are left out, as the engine counts one as two.
    pub const FINESSE: [Self; 6] = [
        Self::ToLeftWall,
        Self::ToRightWall,
        Self::Left,
        Self::Right,
        Self::TurnRight,
        Self::TurnLeft,
    ];

    fn label(self) -> &'static str {
        match self {
            Self::ToLeftWall => "to left wall",
            Self::ToRightWall => "to right wall",
            Self::Left => "left",
            Self::Right => "right",
            Self::TurnRight => "turn right",
            Self::TurnLeft => "turn left",
            Self::HalfTurn => "half turn",
            Self::ToFloor => "soft drop",
            Self::Down => "down",
        }
    }

    /// The piece after this press. `None` if it is blocked, or if a single tap reaches the wall.
    fn apply(self, rules: &Rules, board: &Board, piece: ActivePiece) -> Option<ActivePiece> {
        let at_wall = |right| {
            std::iter::successors(Some(piece), |next| next.shifted(board, right)).skip(2).last()
        };
        match self {
            Self::ToLeftWall => at_wall(-1),
            Self::ToRightWall => at_wall(1),
            Self::Left => piece.shifted(board, -1),
            Self::Right => piece.shifted(board, 1),
            Self::TurnRight => piece.turned(rules, board, Turn::Clockwise),
            Self::TurnLeft => piece.turned(rules, board, Turn::Anticlockwise),
            Self::HalfTurn => piece.turned(rules, board, Turn::Half),
            Self::ToFloor => Some(piece.fallen(u8::MAX)),
            Self::Down => Some(piece.fallen(1)),
        }
    }
}

/// One shortest route to each position that `presses` can reach from `start`, shortest first.
pub(crate) fn routes(
    rules: &Rules,
    board: &Board,
    start: ActivePiece,
    presses: &[Press],
) -> Vec<(Vec<Press>, ActivePiece)> {
    let position = |piece: ActivePiece| (piece.piece(), piece.spin());
    let (mut routes, mut seen) = (vec![(Vec::new(), start)], HashSet::from([position(start)]));
    for parent in 0.. {
        let Some((route, piece)) = routes.get(parent).cloned() else { break };
        for &press in presses {
            let next = press.apply(rules, board, piece).filter(|&next| seen.insert(position(next)));
            routes.extend(next.map(|next| ([&route[..], &[press]].concat(), next)));
        }
    }
    routes
}

/// A route in words, ending with the hard drop. A repeated press is written as in `down x3`.
pub(crate) fn in_words(route: &[Press]) -> Vec<String> {
    let words = route.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].label().to_owned(),
        times => format!("{} x{times}", run[0].label()),
    });
    words.chain(["drop".to_owned()]).collect()
}

/// The keys that lock a piece at `goal`, if that takes a tuck, a kick or a spin. Empty if the piece
/// can simply be turned, moved and dropped, since the outline then says everything.
///
/// The route starts where the piece in play is, if it can. `Spin::None` accepts any spin.
pub(crate) fn keys_for_hint(view: &View<'_>, goal: Piece, spin: Spin) -> Vec<String> {
    let (rules, Ok::<Stack, _>(stack)) = (view.rules(), view.to_stack()) else { return Vec::new() };
    let board = stack.board();
    let reach = |start, presses: &[Press]| routes(rules, board, start, presses).into_iter();
    let arrives = |(_, piece): &(Vec<Press>, ActivePiece)| {
        let landed = piece.fallen(u8::MAX);
        landed.piece().cells() == goal.cells() && [Spin::None, landed.spin()].contains(&spin)
    };
    let new_piece = ActivePiece::enter(rules, board, rules.spawn_piece(goal.kind()));
    let mut plain_drops = new_piece
        .into_iter()
        .flat_map(|start| reach(start, &[Press::TurnRight]))
        .flat_map(|(_, turned)| reach(turned, &[Press::Left, Press::Right]));
    if plain_drops.any(|drop| arrives(&drop)) {
        return Vec::new();
    }
    let in_play = view.piece().filter(|piece| piece.kind() == goal.kind());
    let starts = in_play.map(|piece| ActivePiece::at(board, piece)).into_iter().chain(new_piece);
    // Stopping a soft drop part of the way down is hard, so that is the last resort.
    let easy = [&Press::FINESSE[..], &[Press::HalfTurn, Press::ToFloor]].concat();
    let all = [&easy[..], &[Press::Down]].concat();
    let mut routes = starts.flat_map(|start| [(start, &easy), (start, &all)]);
    let route = routes.find_map(|(start, presses)| reach(start, presses).find(arrives));
    route.map(|(route, _)| in_words(&route)).unwrap_or_default()
}
