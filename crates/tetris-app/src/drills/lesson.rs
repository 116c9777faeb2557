//! A lesson that follows a fumen. Each page's piece is outlined, and a misplaced piece is undone.

use std::ops::ControlFlow;
use std::time::Duration;

use tetris_core::{Event, Game, Handling, Kind, Mode, Orientation, Piece, Placement, Rules, Spin};
use tetris_formats::Setup;
use tetris_formats::fumen::{self, Page};
use tetris_formats::text::printable;
use tetris_search::{MoveGenerator, Plan, Study};

use super::{Briefing, DrillGame, Exercise, Try, same_cells};
use crate::input::Action;
use crate::play::routes::keys_for_hint;
use crate::present::Advice;

const ACTIONS: &[(Action, &str)] =
    &[(Action::Undo, "page back"), (Action::Redo, "next page"), (Action::Restart, "first page")];
const MAX_PAGES: usize = 10_000;
/// How many slices of search, of about a fifth of a millisecond, may go into ordering the pieces of a
/// fumen's drawings. Any later drawings are only shown.
const SLICES_TO_ORDER: usize = 2000;
const LONGEST_COMMENT: usize = 200;

#[derive(Debug)]
pub(crate) struct Lesson {
    pages: Vec<Page>,
    place: usize,
    setup: Setup,
    game: DrillGame,
    target: Option<Advice>,
    slips: u32,
    note: String,
}

impl Lesson {
    pub fn new(text: &str, handling: Handling) -> Result<Self, String> {
        let pages = fumen::decode(text).map_err(|error| error.to_string())?;
        let pages: Vec<Page> = pages.take(MAX_PAGES + 1).collect();
        if pages.len() > MAX_PAGES {
            return Err(format!("the fumen has more pages than the limit of {MAX_PAGES}"));
        }
        let mut rules = Rules::guideline().in_mode(Mode::Practice);
        (rules.hold, rules.rotation.half_turn) = (false, true);
        let mut setup = Setup::new(rules, 0);
        setup.handling = handling;
        let game = setup.engine().map_err(|error| error.to_string())?;
        let mut lesson =
            Self { pages, place: 0, setup, game, target: None, slips: 0, note: String::new() };
        if (0..lesson.pages.len()).all(|place| lesson.piece_on(place).is_none()) {
            let (drawings, mut slices) = (std::mem::take(&mut lesson.pages), SLICES_TO_ORDER);
            let study = Study::new(&lesson.setup.rules);
            for page in drawings {
                lesson.pages.extend(
                    steps_of(&page, &study, &lesson.setup.rules, &mut slices).unwrap_or(vec![page]),
                );
            }
        }
        lesson.show(0);
        Ok(lesson)
    }

    /// The piece to place on a page: the page's own piece, or else the tetromino that the next page
    /// adds to the field.
    fn piece_on(&self, place: usize) -> Option<Piece> {
        let page = self.pages.get(place)?;
        page.piece().or_else(|| {
            let [before, after] = [page, self.pages.get(place + 1)?].map(|page| page.stack());
            let places = (0..23).rev().flat_map(|y| (0..10).map(move |x| (x, y)));
            let added =
                Vec::from_iter(places.filter(|&(x, y)| {
                    before.board().is_filled(x, y) != after.board().is_filled(x, y)
                }));
            let (left, bottom) = (added.iter().map(|cell| cell.0).min()?, added.last()?.1);
            let kind = after.cell(added[0].0, added[0].1)?.kind()?;
            let pieces = Orientation::ALL
                .map(|facing| self.setup.rules.shape(kind, facing).at(left, bottom));
            pieces.into_iter().find(|piece| piece.cells()[..] == added[..])
        })
    }

    fn show(&mut self, place: usize) {
        self.place = place.min(self.pages.len() - 1);
        let (page, piece) = (&self.pages[self.place], self.piece_on(self.place));
        let stack = page.stack();
        let can_reach = |piece: &Piece| {
            let moves = MoveGenerator::new(&self.setup.rules)
                .map(|generator| generator.moves(stack.board(), piece.kind()));
            moves.is_ok_and(|moves| {
                moves.iter().any(|each: Placement| same_cells(self.setup.rules.piece(each), *piece))
            })
        };
        let is_playable = piece.is_some_and(|piece| can_reach(&piece));
        let coming =
            (self.place..).map_while(|place| self.piece_on(place).map(Piece::kind)).take(7);
        let queue: Vec<Kind> = coming.filter(|_| is_playable).collect();
        // The directions come first, since a small screen may cut a long comment short.
        let directions = match (is_playable, self.place + 1 < self.pages.len(), piece) {
            (true, ..) => None,
            (false, true, None) => Some("There is nothing to place here. Go on to the next page."),
            (false, true, Some(_)) => Some("This piece is out of reach. Go on to the next page."),
            (false, false, _) => Some("That was the last page."),
        };
        let sentences = directions.map(String::from).into_iter().chain(comment_of(page));
        self.note = Vec::from_iter(sentences).join(" ");
        (self.setup.stack, self.setup.queue) = (Some(stack), Some(queue));
        self.setup.engine().into_iter().for_each(|game| self.game = game);
        self.target = piece.map(|piece| Advice {
            words: keys_for_hint(&self.game.view(), piece, Spin::None),
            ..Advice::new("next piece", piece)
        });
    }
}

/// A page for each piece of a drawing, such as a study's result. `None` if it is not a set-up that can
/// be built, or there are no `slices` left to find out.
fn steps_of(drawing: &Page, study: &Study, rules: &Rules, slices: &mut usize) -> Option<Vec<Page>> {
    *slices = slices.checked_sub(1)?;
    let mut search = study.order_of(&Plan::of(&drawing.stack(), &[]).ok()?).ok()?;
    let solution = loop {
        match search.step() {
            ControlFlow::Break(answer) => break answer.ok()??,
            ControlFlow::Continue(rest) => (search, *slices) = (rest, slices.checked_sub(1)?),
        }
    };
    let pieces = solution.placements().iter().map(|&placement| rules.piece(placement));
    let pages = Page::for_moves(solution.start(), pieces).ok()?;
    Some(pages.into_iter().map(|page| page.with_comment(drawing.comment())).collect())
}

/// A page's comment, for display. `None` for a quiz, whose pieces the previews already show.
fn comment_of(page: &Page) -> Option<String> {
    let comment =
        Some(page.comment()).filter(|text| !text.is_empty() && !text.starts_with("#Q="))?;
    Some(printable(&match comment.char_indices().nth(LONGEST_COMMENT) {
        Some((end, _)) => format!("{}...", &comment[..end]),
        None => comment.to_owned(),
    }))
}

impl Exercise for Lesson {
    fn game(&self) -> &DrillGame {
        &self.game
    }

    fn game_mut(&mut self) -> &mut DrillGame {
        &mut self.game
    }

    fn briefing(&self) -> Briefing<'_> {
        let figures = vec![
            ("Page", format!("{}/{}", self.place + 1, self.pages.len())),
            ("Slips", self.slips.to_string()),
        ];
        Briefing {
            title: "following a fumen",
            figures,
            advice: self.target.as_ref(),
            note: &self.note,
            name: None,
            actions: ACTIONS,
        }
    }

    fn note_event(&mut self, event: Event, _: Duration) -> Option<Try> {
        let Event::Locked(lock) = event else { return None };
        if !same_cells(lock.piece, self.target.as_ref()?.best) {
            self.slips += 1;
            self.show(self.place);
            self.note = "That is not the outline, so the piece is taken back.".to_owned();
        } else if self.place + 1 < self.pages.len() {
            self.show(self.place + 1);
        } else {
            (self.target, self.note) = (None, "That was the last page. Well done!".to_owned());
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Try> {
        match action {
            Action::Undo => self.show(self.place.saturating_sub(1)),
            Action::Redo => self.show(self.place + 1),
            Action::Restart => {
                self.slips = 0;
                self.show(0);
            }
            _ => {}
        }
        None
    }
}
