//! Long self-playing games, reduced to a checksum so that two machines can be checked to play
//! identically.

use core::borrow::Borrow;
use core::fmt;

use tetris_core::rules::Preset;
use tetris_core::{
    Button, Capacity, Engine, Event, Game, Garbage, Input, Mode, Orientation, Piece, PieceFactory,
    Rules, SetupError,
};

use crate::led;

const PIECES: u32 = 2000;

/// The results of one preset's games. `Display` prints them on one line.
pub struct Summary {
    preset: &'static str,
    games: u32,
    pieces: u32,
    lines: u32,
    /// A hash of every lock, and of the game state after every step.
    pub checksum: u64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { preset, games, pieces, lines, checksum } = self;
        write!(f, "{preset:10} {games:3} games {pieces:5} pieces {lines:4} lines  {checksum:016x}")
    }
}

impl Summary {
    /// Mixes a word into the checksum. This is FNV-1a on whole words, with a rotation that feeds
    /// the high bits back in.
    fn add(&mut self, word: u64) {
        self.checksum = (self.checksum ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    }

    fn count(&mut self, event: Event) {
        if let Event::Locked(outcome) = event {
            self.pieces += 1;
            self.lines += u32::from(outcome.lines);
            self.add(
                outcome.row_mask ^ u64::from(outcome.points) << 32 ^ u64::from(outcome.attack),
            );
        }
    }

    fn add_state(&mut self, game: &impl Game) {
        let view = game.view();
        (0..view.width()).for_each(|x| self.add(view.column(x)));
        view.previews().chain(view.held()).for_each(|kind| self.add(kind as u64));
        for (x, y) in view.piece().into_iter().flat_map(Piece::cells) {
            self.add(u64::from(x) << 8 | u64::from(y));
        }
        for figure in [view.ticks(), view.score(), view.level().into(), view.status() as u64] {
            self.add(figure);
        }
    }

    /// A random number in `0..sides`, derived from the checksum so that any divergence changes the
    /// rest of the run.
    fn roll(&mut self, sides: u32) -> u32 {
        self.add(1);
        (self.checksum >> 16) as u32 % sides
    }
}

/// Plays a preset's games on the default engine.
pub fn play(preset: &Preset) -> Result<Summary, SetupError> {
    play_on(preset.name(), |seed| start(preset, seed))
}

/// Plays the `led` preset's games on the `Tiny` engine. The summary must match the default
/// engine's.
pub fn play_led_on_tiny() -> Result<Summary, SetupError> {
    play_on("led", led::new_game)
}

/// Plays games until `PIECES` pieces have locked. Random button inputs are mixed with good
/// placements, so that lines do get cleared.
fn play_on<F: PieceFactory, C: Capacity, R: Borrow<Rules>>(
    preset: &'static str,
    start: impl Fn(u64) -> Result<Engine<F, C, R>, SetupError>,
) -> Result<Summary, SetupError> {
    let mut summary = Summary { preset, games: 0, pieces: 0, lines: 0, checksum: 1 };
    while summary.pieces < PIECES {
        summary.games += 1;
        let mut game = start(summary.checksum);
        let game = game.as_mut().map_err(|error| error.clone())?;
        let tenth_of_a_second = game.rules().tick_rate.ticks / game.rules().tick_rate.seconds / 10;
        while !game.is_over() && summary.pieces < PIECES {
            let button = Button::ALL[summary.roll(Button::ALL.len() as u32) as usize];
            let input = match summary.roll(400) {
                0 => Input::Garbage(Garbage::new(2, summary.roll(8) as u8)),
                1..120 if let Some(piece) = lowest_drop(game) => Input::Place(piece.into()),
                120..180 if button != Button::HardDrop => Input::Tap(button),
                180..220 => Input::Press(button),
                _ => Input::Release(button),
            };
            game.input(input, &mut |event| summary.count(event));
            game.advance(summary.roll(tenth_of_a_second), &mut |event| summary.count(event));
            summary.add_state(game);
        }
    }
    Ok(summary)
}

/// Not inlined, so that its temporary copies of the engine take no call-stack space during play.
#[inline(never)]
fn start(preset: &Preset, seed: u64) -> Result<Engine, SetupError> {
    Engine::new(preset.rules().in_mode(Mode::Endless), seed)
}

/// The straight drop that lies lowest and covers the fewest empty cells.
pub fn lowest_drop<F: PieceFactory, C: Capacity, R: Borrow<Rules>>(
    game: &Engine<F, C, R>,
) -> Option<Piece> {
    let (board, kind) = (game.board(), game.view().piece()?.kind());
    let shapes = Orientation::ALL.into_iter().map(|facing| game.rules().shape(kind, facing));
    let above =
        shapes.flat_map(|shape| (0..board.width()).map(move |x| shape.at(x, board.height())));
    above.filter(|&piece| board.fits(piece)).map(|piece| board.dropped(piece)).min_by_key(|piece| {
        let covers_a_gap =
            |x, y: u8| y > 0 && !board.is_filled(x, y - 1) && !piece.covers(x, y - 1);
        piece
            .cells()
            .iter()
            .map(|&(x, y)| u32::from(y) + 8 * u32::from(covers_a_gap(x, y)))
            .sum::<u32>()
    })
}
