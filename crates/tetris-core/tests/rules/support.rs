//! Helpers that build a game from rules, a board picture and a piece queue, and play it from a
//! script.
//!
//! A board picture lists its rows from the top down to the floor, separated by white space.
//!
//! A script is a list of words. `left` taps a button, `+left` presses it and `-left` releases it.
//! `250` waits that many ticks, `garbage:3:7` queues three rows with a hole in column 7, and
//! `soft*19` repeats a word.

use std::collections::BTreeSet;

use tetris_core::factory::Sequence;
use tetris_core::rules::{Gravity, Preset};
use tetris_core::{
    Button, Engine, Event, Game, Garbage, Handling, Input, Kind, Kinds, Orientation, Outcome,
    Piece, PieceFactory, Rules, Stack, Status, View,
};

pub const GUIDELINE: &Rules = &Rules::guideline();
pub const SRS_PLUS: &Rules = &Rules::srs_plus();
pub const NES: &Rules = &Rules::nes();
pub const TGM: &Rules = &Rules::tgm();
pub const WIDE: &Rules = &Rules::wide();
pub const PIVOT: &Rules = &Rules::pivot();
pub const PLAIN: &Rules = &Rules::plain();
pub const NUDGE: &Rules = &Rules::nudge();
pub const LED: &Rules = &Rules::led();

pub type Cells = BTreeSet<(i32, i32)>;

pub struct Play {
    pub engine: Engine<Sequence<Vec<Kind>>>,
    /// The events from the most recent script.
    pub events: Vec<Event>,
}

#[track_caller]
pub fn game(rules: &Rules, board: &str, queue: &str) -> Play {
    game_with(Handling::default(), rules, board, queue)
}

#[track_caller]
pub fn game_with(handling: Handling, rules: &Rules, board: &str, queue: &str) -> Play {
    let stack = stack(rules, board);
    let builder = Engine::builder(rules.clone()).handling(handling).stack(&stack);
    let engine = builder.factory(Sequence::new(kinds(queue))).build().unwrap();
    Play { engine, events: Vec::new() }
}

/// Builds a game, and runs `script` on it.
#[track_caller]
pub fn play(rules: &Rules, board: &str, queue: &str, script: &str) -> Play {
    let mut game = game(rules, board, queue);
    game.run(script);
    game
}

impl Play {
    pub fn run(&mut self, script: &str) -> &mut Self {
        self.events.clear();
        for word in script.split_whitespace() {
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            for _ in 0..times.parse().unwrap() {
                let emit = &mut |event| self.events.push(event);
                match word.parse() {
                    Ok(ticks) => self.engine.advance(ticks, emit),
                    Err(_) => self.engine.input(input(word), emit),
                }
            }
        }
        self
    }

    /// Waits for a piece, and drops it straight down from the ceiling at column `x`.
    #[track_caller]
    pub fn put(&mut self, orientation: Orientation, x: u8) -> Outcome {
        self.engine.wait_for_piece();
        let shapes = self.engine.rules().rotation.shapes;
        let shape = shapes.shape(self.piece().kind(), orientation);
        let board = self.engine.board();
        let landed = board.dropped(shape.at(x, board.ceiling() - shape.height()));
        self.engine.place(landed.into()).unwrap()
    }

    /// Lets ticks pass one by one until the condition holds, and counts them.
    #[track_caller]
    pub fn ticks_until(&mut self, done: impl Fn(&View) -> bool) -> u32 {
        for ticks in 0..100_000 {
            if done(&self.view()) {
                return ticks;
            }
            self.engine.wait(1);
        }
        panic!("it never happened: {:?}", self.view());
    }

    #[track_caller]
    pub fn ticks_to_lock(&mut self) -> u32 {
        let pieces = self.view().pieces();
        self.ticks_until(|view| view.pieces() > pieces || view.status() != Status::Playing)
    }

    #[track_caller]
    pub fn ticks_to_entry(&mut self) -> u32 {
        self.ticks_until(|view| view.piece().is_some())
    }

    /// The frames on which the piece changes column. Frame 0 is the next tick.
    pub fn shift_frames(&mut self, frames: u32) -> Vec<u32> {
        self.frames_that_change(frames, Piece::x)
    }

    /// The frames on which the piece changes row. Frame 0 is the next tick.
    pub fn fall_frames(&mut self, frames: u32) -> Vec<u32> {
        self.frames_that_change(frames, Piece::y)
    }

    fn frames_that_change(&mut self, frames: u32, read: fn(Piece) -> u8) -> Vec<u32> {
        (0..frames).filter(|_| read(self.piece()) != read(self.run("1").piece())).collect()
    }

    pub fn view(&self) -> View<'_> {
        self.engine.view()
    }

    pub fn status(&self) -> Status {
        self.view().status()
    }

    #[track_caller]
    pub fn piece(&self) -> Piece {
        self.view().piece().expect("no piece is in play")
    }

    /// The piece's leftmost column and lowest row.
    #[track_caller]
    pub fn at(&self) -> (u8, u8) {
        (self.piece().x(), self.piece().y())
    }

    #[track_caller]
    pub fn pose(&self) -> (Orientation, u8, u8) {
        (self.piece().orientation(), self.piece().x(), self.piece().y())
    }

    /// The outcome of the last lock in the most recent script.
    #[track_caller]
    pub fn outcome(&self) -> Outcome {
        let locked = |event: &Event| match *event {
            Event::Locked(outcome) => Some(outcome),
            _ => None,
        };
        self.events.iter().rev().find_map(locked).expect("no piece locked")
    }

    #[track_caller]
    pub fn assert_stack(&self, picture: &str) {
        assert_eq!(self.engine.stack(), &stack(self.engine.rules(), picture));
    }
}

pub fn input(word: &str) -> Input {
    if let Some(name) = word.strip_prefix('+') {
        Input::Press(button(name))
    } else if let Some(name) = word.strip_prefix('-') {
        Input::Release(button(name))
    } else if let ["garbage", rows, hole] = word.split(':').collect::<Vec<_>>()[..] {
        Input::Garbage(Garbage::new(rows.parse().unwrap(), hole.parse().unwrap()))
    } else {
        Input::Tap(button(word))
    }
}

fn button(name: &str) -> Button {
    match name {
        "left" => Button::Left,
        "right" => Button::Right,
        "soft" => Button::SoftDrop,
        "hard" => Button::HardDrop,
        "cw" => Button::Clockwise,
        "ccw" => Button::Anticlockwise,
        "flip" => Button::HalfTurn,
        "hold" => Button::Hold,
        _ => panic!("{name} is not a button"),
    }
}

#[track_caller]
pub fn stack(rules: &Rules, picture: &str) -> Stack {
    let text = picture.split_whitespace().collect::<Vec<_>>().join("\n");
    Stack::parse_with(&text, rules.width, rules.height, Kinds::EVERY).unwrap()
}

/// The rules as a replay of version 1 plays them.
pub fn uncorrected(rules: &Rules) -> Rules {
    crate::quirks::without(rules, crate::quirks::CORRECTIONS)
}

/// A picture of one row, repeated.
pub fn rows(row: &str, count: usize) -> String {
    format!(" {row} ").repeat(count)
}

/// A picture in which only these cells are filled.
pub fn dots(rules: &Rules, cells: impl IntoIterator<Item = (u8, u8)>) -> String {
    let mut stack = stack(rules, "").board().clone();
    cells.into_iter().for_each(|(x, y)| stack.set(x, y, true));
    stack.to_string()
}

/// A picture of column `x`, filled from the floor to this height.
pub fn tower(rules: &Rules, x: u8, height: u8) -> String {
    dots(rules, (0..height).map(|y| (x, y)))
}

/// A board on which an upright I in column 9 clears this many lines, without a perfect clear.
pub fn well(lines: usize) -> String {
    rows("XXXXXXXXX.", lines) + ".XXXXXXXXX"
}

pub fn kinds(letters: &str) -> Vec<Kind> {
    letters.chars().map(|letter| Kinds::EVERY.by_letter(letter).unwrap()).collect()
}

pub fn deal(mut factory: impl PieceFactory, count: usize) -> String {
    (0..count).map(|_| factory.next_piece().unwrap().letter()).collect()
}

/// The first fourteen pieces that a seeded game brings into play.
pub fn first_pieces(rules: &Rules, seed: u64) -> String {
    let mut engine = Engine::new(changed(rules, |rules| rules.height = 60), seed).unwrap();
    let mut place_next = || {
        engine.wait_for_piece();
        let piece = engine.view().piece().unwrap();
        engine.place(engine.board().dropped(piece).into()).unwrap();
        piece.kind().letter()
    };
    (0..14).map(|_| place_next()).collect()
}

pub fn cells(piece: Piece) -> Cells {
    piece.cells().into_iter().map(|(x, y)| (x.into(), y.into())).collect()
}

/// The coordinates of the `#` cells in a picture whose top left corner is at `(left, top)`.
pub fn drawn<'a>(rows: impl IntoIterator<Item = &'a str>, left: i32, top: i32) -> Cells {
    let row_cells = |(down, row): (i32, &'a str)| {
        row.match_indices('#').map(move |(right, _)| (left + right as i32, top - down))
    };
    (0..).zip(rows).flat_map(row_cells).collect()
}

/// The presets that play the seven tetrominoes.
pub fn presets() -> impl Iterator<Item = (&'static str, Rules)> {
    all_presets().filter(|(_, rules)| rules.has_only_tetrominoes())
}

/// Whether a preset is `guideline` or one of its variants.
pub fn is_modern(name: &str) -> bool {
    matches!(name, "guideline" | "srs-plus" | "league" | "jstris")
}

pub fn all_presets() -> impl Iterator<Item = (&'static str, Rules)> {
    Preset::ALL.iter().map(|preset| (preset.name(), preset.rules()))
}

pub fn changed(rules: &Rules, change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = rules.clone();
    change(&mut rules);
    rules
}

pub fn at_level(rules: &Rules, level: u32) -> Rules {
    changed(rules, |rules| rules.levels.start = level)
}

pub fn sized(rules: &Rules, width: u8, height: u8) -> Rules {
    changed(rules, |rules| (rules.width, rules.height) = (width, height))
}

/// The same rules on a board four columns wide, where every flat I clears a line.
pub fn narrow(rules: &Rules) -> Rules {
    sized(rules, 4, rules.height)
}

pub fn has_gravity(rules: &Rules) -> bool {
    rules.gravity != Gravity::None
}

pub fn without_gravity(rules: &Rules) -> Rules {
    changed(rules, |rules| rules.gravity = Gravity::None)
}
