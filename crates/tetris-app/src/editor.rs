//! A board and a queue being set up for practice.

use tetris_core::{Cell, Kind, Rules, Stack, View};
use tetris_formats::fumen::{self, Page};

use crate::options::parse_stack;
use crate::{Choice, Feedback, Key, Scene, Seat, Settings};

const LONGEST_QUEUE: usize = 1000;

#[derive(Debug)]
pub struct Editor {
    choice: Choice,
    stack: Stack,
    /// With none, the randomizer deals.
    pub queue: Vec<Kind>,
    pub brush: Cell,
    /// Where the keys paint, while they do.
    pub cursor: Option<(u8, u8)>,
    feedback: Feedback,
}

impl Editor {
    pub(crate) fn new(choice: Choice, view: &View<'_>) -> Option<Self> {
        let queue =
            choice.setup.queue.iter().flatten().skip(view.pieces() as usize).copied().collect();
        Some(Self {
            stack: view.to_stack().ok()?,
            choice,
            queue,
            brush: Cell::Garbage,
            cursor: None,
            feedback: Feedback::default(),
        })
    }

    pub fn brushes() -> impl Iterator<Item = Cell> {
        [Cell::Garbage].into_iter().chain(Kind::ALL.map(Cell::Piece))
    }

    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        self.stack.cell(x, y)
    }

    pub fn paint(&mut self, x: u8, y: u8, fills: bool) {
        self.stack.set(x, y, fills.then_some(self.brush));
    }

    pub fn enqueue(&mut self, kind: Kind) {
        self.queue.push(kind);
        self.queue.truncate(LONGEST_QUEUE);
    }

    fn rules(&self) -> &Rules {
        &self.choice.setup.rules
    }

    pub(crate) fn scene(&self, settings: &Settings) -> Scene<'_> {
        let view = View::new(self.rules(), &self.stack).with_previews(self.queue.iter().copied());
        Scene { seats: vec![Seat::new(view, &self.feedback, settings)], ..Scene::default() }
    }

    pub(crate) fn choice(&self) -> Choice {
        let mut choice = self.choice.again();
        choice.setup.stack = Some(self.stack.clone());
        choice.setup.queue = Some(self.queue.clone()).filter(|queue| !queue.is_empty());
        choice
    }

    pub(crate) fn step_brush(&mut self, up: bool) {
        let index = Self::brushes().position(|brush| brush == self.brush).unwrap_or(0);
        self.brush =
            Self::brushes().nth((index + if up { 1 } else { 7 }) % 8).unwrap_or(self.brush);
    }

    pub(crate) fn move_cursor(&mut self, key: Key) {
        let Some((x, y)) = self.cursor else { return };
        let (right, top) = (self.rules().width - 1, self.rules().height - 1);
        self.cursor = match key {
            Key::LEFT => Some((x.saturating_sub(1), y)),
            Key::RIGHT => Some((right.min(x + 1), y)),
            Key::DOWN => Some((x, y.saturating_sub(1))),
            Key::UP => Some((x, top.min(y + 1))),
            Key::ESCAPE => None,
            Key::SPACE | Key::ENTER => {
                return self.paint(x, y, self.cell(x, y) != Some(self.brush));
            }
            _ => return,
        };
    }

    pub(crate) fn clear(&mut self) {
        self.queue.clear();
        self.stack =
            Stack::new(self.rules().width, self.rules().height).expect("the rules are valid");
    }

    /// The queue goes in the comment, as a quiz.
    pub(crate) fn to_fumen(&self) -> Result<String, String> {
        let letters: String = self.queue.iter().map(|kind| kind.letter()).collect();
        let quiz = letters.split_at_checked(1).map(|(first, rest)| format!("#Q=[]({first}){rest}"));
        let page = Page::new(&self.stack).map_err(|error| error.to_string())?;
        Ok(fumen::encode([page.with_comment(&quiz.unwrap_or_default())]))
    }

    /// A fumen or board text. A quiz sets the queue too.
    pub(crate) fn paste(&mut self, text: &str) -> Result<(), String> {
        let mut setup = self.choice.setup.clone();
        setup.stack = Some(parse_stack(text, self.rules())?);
        self.stack = setup.start().map_err(|error| error.to_string())?.inner().stack().clone();
        let page = fumen::decode(text).ok().and_then(|mut pages| pages.next());
        if let Some(quiz) =
            page.as_ref().and_then(|page| page.comment().strip_prefix("#Q=")?.split(';').next())
        {
            self.queue = quiz.chars().filter_map(Kind::from_letter).take(LONGEST_QUEUE).collect();
        }
        Ok(())
    }
}
