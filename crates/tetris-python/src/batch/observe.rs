//! Writes each game's observation into flat arrays.

use tetris_bot::Features;
use tetris_core::{Capacity, Cell, Game, Kind, Piece, Rules};

use super::episode::Episode;
use super::error::BatchError;
use super::picture::{ROWS_ABOVE, draw, index_of};
use super::task::{Afterstates, Task};

/// The value of a cell of the piece in play. Empty cells are 0, and locked ones 1.
const FALLING: u8 = 2;

/// The arrays that a batch fills. Each array holds the data of every game, one game after another.
/// An array that the settings do not need is empty.
#[derive(Debug, Default)]
pub struct Observations<'a> {
    /// The cells, row by row from the top.
    pub board: &'a mut [u8],
    /// The current piece, the held piece and the previews: their [`Codes`](super::Codes), or 0 for none.
    pub pieces: &'a mut [u8],
    /// Four values: whether hold can be used, the number of consecutive clears, the number of
    /// back-to-back clears, and the level.
    pub status: &'a mut [f32],
    /// The episode's lines, score and pieces.
    pub totals: &'a mut [i64],
    /// 1 for each legal action.
    pub mask: &'a mut [i8],
    /// The nine features of each action, or zeros for an illegal action.
    pub features: &'a mut [f32],
    /// The board after each action, or zeros for an illegal action.
    pub boards: &'a mut [u8],
}

impl<'a> Observations<'a> {
    /// How many rows a board has in an observation, including those above the top.
    pub fn rows(rules: &Rules) -> u8 {
        rules.height + ROWS_ABOVE
    }

    /// The length of one game's part of each array, in the order of the fields.
    #[inline]
    pub(super) fn lengths(task: &Task) -> [usize; 7] {
        let cells = usize::from(Self::rows(&task.rules)) * usize::from(task.rules.width);
        let actions = if task.uses_keys() { 0 } else { task.action_count };
        let with = |wanted| if task.settings.afterstates == Some(wanted) { actions } else { 0 };
        let pieces = 2 + usize::from(task.rules.previews);
        [
            cells,
            pieces,
            4,
            3,
            actions,
            9 * with(Afterstates::Features),
            cells * with(Afterstates::Boards),
        ]
    }

    pub(super) fn check(&self, task: &Task, games: usize) -> Result<(), BatchError> {
        let found = [
            ("board", self.board.len()),
            ("pieces", self.pieces.len()),
            ("status", self.status.len()),
            ("totals", self.totals.len()),
            ("action_mask", self.mask.len()),
            ("features", self.features.len()),
            ("boards", self.boards.len()),
        ];
        (found.into_iter().zip(Self::lengths(task))).try_for_each(|((name, found), each)| {
            BatchError::check_length(name, found, each * games)
        })
    }

    /// Splits off the data of the first `games` games. `lengths` comes from
    /// [`lengths`](Self::lengths).
    #[inline(always)]
    pub(super) fn split_off(&mut self, lengths: [usize; 7], games: usize) -> Self {
        fn front<'a, T>(array: &mut &'a mut [T], length: usize) -> &'a mut [T] {
            array.split_off_mut(..length).expect("the lengths have been checked")
        }
        let [board, pieces, status, totals, mask, features, boards] = lengths;
        Self {
            board: front(&mut self.board, board * games),
            pieces: front(&mut self.pieces, pieces * games),
            status: front(&mut self.status, status * games),
            totals: front(&mut self.totals, totals * games),
            mask: front(&mut self.mask, mask * games),
            features: front(&mut self.features, features * games),
            boards: front(&mut self.boards, boards * games),
        }
    }

    /// Writes one game's observation. `self` must hold exactly that game's part of each array.
    #[inline]
    pub(super) fn write<C: Capacity>(self, task: &Task, episode: &mut Episode<C>) {
        episode.picture.copy_to(self.board, episode.engine.board());
        let view = episode.engine.view();
        if let Some(piece) = view.piece().filter(|_| task.uses_keys()) {
            for index in
                piece.cells().into_iter().filter_map(|cell| index_of(episode.engine.board(), cell))
            {
                self.board[index] = FALLING;
            }
        }

        let code = |kind: Option<Kind>| kind.map_or(0, |kind| task.codes.of(Cell::Piece(kind)));
        (self.pieces[0], self.pieces[1]) = (code(view.piece().map(Piece::kind)), code(view.held()));
        let mut previews = view.previews();
        self.pieces[2..].iter_mut().for_each(|preview| *preview = code(previews.next()));
        let streak = view.streak();
        let back_to_back = streak.charge() + u16::from(streak.back_to_back());
        let level = u16::try_from(view.level()).unwrap_or(u16::MAX);
        let status = [view.can_hold().into(), streak.clears_in_a_row(), back_to_back, level];
        self.status.copy_from_slice(&status.map(f32::from));
        let score = i64::try_from(view.score()).unwrap_or(i64::MAX);
        self.totals.copy_from_slice(&[view.lines().into(), score, view.pieces().into()]);

        if !task.uses_keys() {
            self.mask.copy_from_slice(&episode.legal.mask);
            match task.settings.afterstates {
                Some(Afterstates::Features) => write_features(self.features, task, episode),
                Some(Afterstates::Boards) => write_boards(self.boards, task, episode),
                None => {}
            }
        }
    }
}

#[inline(never)]
fn write_features<C: Capacity>(array: &mut [f32], task: &Task, episode: &Episode<C>) {
    for (action, features) in array.as_chunks_mut().0.iter_mut().enumerate() {
        let piece = episode.placement(task, action).map(|placement| task.rules.piece(placement));
        let found = piece.and_then(|piece| Features::of(episode.engine.board(), piece));
        *features = found.map_or([0.0; 9], Features::to_array);
    }
}

#[inline(never)]
fn write_boards<C: Capacity>(array: &mut [u8], task: &Task, episode: &Episode<C>) {
    let cells_of_a_board = array.len() / task.action_count;
    for (action, cells) in array.chunks_exact_mut(cells_of_a_board).enumerate() {
        let Some(placement) = episode.placement(task, action) else {
            cells.fill(0);
            continue;
        };
        let mut after = episode.engine.clone();
        after.place(placement).expect("the move generator lists only legal placements");
        draw(cells, after.board());
    }
}
