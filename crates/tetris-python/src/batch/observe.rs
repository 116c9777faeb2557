//! Writes each game's observation into flat arrays.

use tetris_bot::Features;
use tetris_core::{Capacity, Cell, Game, Kind, Piece, View};

use super::episode::Episode;
use super::error::BatchError;
use super::task::{Afterstates, Task};

/// The arrays that a batch fills. Each array holds the data of every game, one game after another.
/// An array that the settings do not need is empty.
#[derive(Debug, Default)]
pub struct Observations<'a> {
    /// The board, in the settings' [`BoardFormat`](super::BoardFormat).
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
    /// The length of one game's part of each array, in the order of the fields.
    #[inline]
    pub(super) fn lengths(task: &Task) -> [usize; 7] {
        let cells = task.painter.length;
        let actions = if task.uses_buttons() { 0 } else { task.action_count };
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

    /// Writes the observations of `episodes`. `self` must hold exactly their part of each array.
    pub(super) fn write<C: Capacity>(self, task: &Task, episodes: &[Episode<C>]) {
        let [board, pieces, _, _, mask, features, boards] = Self::lengths(task);
        let (status, totals) = (self.status.as_chunks_mut().0, self.totals.as_chunks_mut().0);
        for (game, episode) in episodes.iter().enumerate() {
            let view = episode.engine.view();
            write_pieces(&mut self.pieces[game * pieces..][..pieces], task, &view);
            status[game] = status_of(&view);
            let score = i64::try_from(view.score()).unwrap_or(i64::MAX);
            totals[game] = [view.lines().into(), score, view.pieces().into()];
            task.painter.draw(
                &mut self.board[game * board..],
                episode.engine.board(),
                view.piece(),
            );
        }
        if task.uses_buttons() {
            return;
        }
        for (episode, array) in episodes.iter().zip(self.mask.chunks_mut(mask)) {
            array.copy_from_slice(&episode.legal.mask);
        }
        match task.settings.afterstates {
            Some(Afterstates::Features) => {
                let mut pieces = Vec::with_capacity(task.action_count);
                for (episode, array) in episodes.iter().zip(self.features.chunks_mut(features)) {
                    episode.legal.list_pieces(task, &mut pieces);
                    Features::tabulate(episode.engine.board(), &pieces, array.as_chunks_mut().0);
                }
            }
            Some(Afterstates::Boards) => {
                for (episode, array) in episodes.iter().zip(self.boards.chunks_mut(boards)) {
                    write_boards(array, task, episode);
                }
            }
            None => {}
        }
    }
}

#[inline(always)]
fn write_pieces(pieces: &mut [u8], task: &Task, view: &View<'_>) {
    let code = |kind: Option<Kind>| kind.map_or(0, |kind| task.codes.of(Cell::Piece(kind)));
    (pieces[0], pieces[1]) = (code(view.piece().map(Piece::kind)), code(view.held()));
    let mut previews = view.previews();
    pieces[2..].iter_mut().for_each(|preview| *preview = code(previews.next()));
}

#[inline(always)]
fn status_of(view: &View<'_>) -> [f32; 4] {
    let streak = view.streak();
    let back_to_back = streak.charge() + u16::from(streak.back_to_back());
    let level = u16::try_from(view.level()).unwrap_or(u16::MAX);
    [view.can_hold().into(), streak.clears_in_a_row(), back_to_back, level].map(f32::from)
}

#[inline(never)]
fn write_boards<C: Capacity>(array: &mut [u8], task: &Task, episode: &Episode<C>) {
    for action in 0..task.action_count {
        let bytes = &mut array[action * task.painter.length..];
        let Some(placement) = episode.placement(task, action) else {
            bytes[..task.painter.length].fill(0);
            continue;
        };
        let mut after = episode.engine.clone();
        after.place(placement).expect("the move generator lists only legal placements");
        task.painter.draw(bytes, after.board(), None);
    }
}
