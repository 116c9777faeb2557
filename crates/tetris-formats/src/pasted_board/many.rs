//! Several boards in one text, and a board's mirror image.

use tetris_core::{Rules, Stack};

use super::{PastedBoard, check_fumen_suits};
use crate::{FormatError, fumen};

/// The most boards or set-ups in one text.
pub(super) const MAX_BOARDS: usize = 10_000;

pub(super) fn too_many() -> FormatError {
    FormatError::new(format!("there are more boards than the limit of {MAX_BOARDS}"))
}

impl PastedBoard {
    /// Like [`read_for`](Self::read_for), but a text with several fumens gives a board for each.
    /// `page` is the page to take from each, counted from 1, or `None` for all their pages.
    pub fn read_each(
        text: &str,
        page: Option<usize>,
        rules: &Rules,
    ) -> Result<Vec<Self>, FormatError> {
        let fumens = Self::is_fumen(text, rules.width).then(|| fumen::decode_each(text));
        let fumens = match (fumens, page) {
            (Some(fumens), None) => fumens?,
            (Some(Ok(fumens)), _) if fumens.len() > 1 => fumens,
            (Some(Err(error)), _) if fumen::decode_page(text, 1).is_err() => return Err(error),
            (None, _) | (_, Some(1)) => return Ok(vec![Self::read_for(text, rules)?]),
            (_, Some(page)) => return Ok(vec![Self::read_page_for(text, page, rules)?]),
        };
        check_fumen_suits(rules)?;
        let mut boards = Vec::new();
        for (number, pages) in (1..).zip(fumens) {
            let count = pages.clone().count();
            if let Some(page) = page.filter(|page| !(1..=count).contains(page)) {
                return Err(FormatError::new(format!(
                    "there is no page {page}; fumen {number} ends at page {count}"
                )));
            }
            for (_, each) in (1..).zip(pages).filter(|(at, _)| page.is_none_or(|page| page == *at))
            {
                if boards.len() == MAX_BOARDS {
                    return Err(too_many());
                }
                boards.push(Self::of_page(&each, count, rules.width)?);
            }
        }
        Ok(boards)
    }

    /// The board flipped from left to right. Its queue and its pattern stay as they are.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self { stack: mirrored(&self.stack), ..self.clone() }
    }
}

fn mirrored(stack: &Stack) -> Stack {
    let (mut flipped, board) = (stack.clone(), stack.board());
    for (x, y) in (0..board.width()).flat_map(|x| (0..board.stack_height()).map(move |y| (x, y))) {
        flipped.set(x, y, stack.cell(board.width() - 1 - x, y));
    }
    flipped
}
