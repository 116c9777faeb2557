//! Plays the LED game on the host, and logs the stick positions, button presses and expected
//! pictures for the simulator.

use std::convert::Infallible;

use anyhow::{Context, Result, ensure};
use games::scripted::lowest_drop;
use tetris_core::{Button, Engine, Game, Piece, Rules, Status};
use tetris_embedded::{Controls, Stick};

/// The length of a beat, which is one step of the player. The stick is read at the start of each.
pub const BEAT_MS: u32 = 100;
/// Times within a beat, in milliseconds. They are far apart, so an error of a millisecond cannot
/// change the order of events.
pub const RESTART_AT: u32 = 20;
pub const TURN_AT: u32 = 40;
pub const LOOK_AT: u32 = 80;

/// Stops a player that makes no progress, before its list of beats fills the memory.
const MAX_BEATS: usize = 10_000;

/// The rows from the top, with bit `x` for column `x`.
pub type Picture = [u8; 16];

/// What the player does in one beat.
#[derive(Clone, Copy)]
pub struct Beat {
    /// The stick's tilt to the right and upwards. Each is -1, 0 or 1.
    pub stick: [i8; 2],
    /// When the button goes down, if it does.
    pub button_at: Option<u32>,
    /// What the panels must show at [`LOOK_AT`].
    pub picture: Picture,
}

/// Plays from one power-up of the Uno, using the default `Engine`.
pub struct Player {
    pub beats: Vec<Beat>,
    game: Engine,
    seed: u64,
    /// The previous tilt, which is needed because the stick acts on changes.
    tilt: [i8; 2],
}

impl Player {
    pub fn new(power_up: u64) -> Result<Self> {
        let seed = power_up << 32;
        Ok(Self { beats: Vec::new(), game: Engine::new(Rules::led(), seed)?, seed, tilt: [0, 0] })
    }

    /// Steers each piece to a good place, until this many rows have cleared.
    pub fn clear_rows(&mut self, rows: u32) -> Result<()> {
        while self.game.view().lines() < rows {
            let target = lowest_drop(&self.game).context("no piece is in play")?;
            let pieces = self.game.view().pieces();
            while let Some(piece) = self.piece().filter(|_| self.game.view().pieces() == pieces) {
                ensure!(!self.game.is_over(), "the player lost before it cleared {rows} rows");
                if piece.shape().columns() == target.shape().columns() {
                    let right = target.x().cmp(&piece.x()) as i8;
                    self.beat([right, if right == 0 { -1 } else { 0 }], None)?;
                } else if pieces.is_multiple_of(2) {
                    self.beat([0, 0], Some(TURN_AT))?;
                } else {
                    self.beat([0, (self.tilt[1] != 1).into()], None)?;
                }
            }
        }
        Ok(())
    }

    /// Drops every piece in its spawn column until the game is lost, and then starts a new game.
    pub fn lose_and_start_again(&mut self) -> Result<()> {
        while !self.game.is_over() {
            self.beat([0, -1], None)?;
        }
        (0..10).try_for_each(|_| self.beat([0, 0], None))?;
        self.beat([0, 0], Some(RESTART_AT))
    }

    fn piece(&self) -> Option<Piece> {
        self.game.view().piece()
    }

    fn beat(&mut self, stick: [i8; 2], button_at: Option<u32>) -> Result<()> {
        ensure!(self.beats.len() < MAX_BEATS, "the player is stuck at {:?}", self.picture());
        self.tilt_stick(stick);
        let before_button = button_at.unwrap_or(0);
        self.game.wait(before_button);
        match button_at {
            Some(_) if self.game.is_over() => {
                self.seed += 1;
                self.game = Engine::new(Rules::led(), self.seed)?;
            }
            Some(_) => self.game.tap(Button::Clockwise),
            None => {}
        }
        self.game.wait(LOOK_AT - before_button);
        self.beats.push(Beat { stick, button_at, picture: self.picture() });
        self.game.wait(BEAT_MS - LOOK_AT);
        Ok(())
    }

    /// Sends the game the inputs that a change of tilt produces. To get them, this polls a new
    /// `Stick` with the previous tilt and then with this one.
    fn tilt_stick(&mut self, tilt: [i8; 2]) {
        let mut tilts = [std::mem::replace(&mut self.tilt, tilt), tilt].into_iter();
        let read = || Ok::<_, Infallible>(tilts.next().unwrap_or(tilt).map(|it| (it + 1) as u16));
        let mut stick = Stick::new(2, read);
        let Ok(()) = stick.poll(0, &mut |_| {});
        let Ok(()) = stick.poll(BEAT_MS, &mut |input| self.game.input(input, &mut |_| {}));
    }

    fn picture(&self) -> Picture {
        let view = self.game.view();
        let is_lit = |x, y| {
            let is_filled =
                view.cell(x, y).is_some() || self.piece().is_some_and(|it| it.covers(x, y));
            is_filled == (view.status() == Status::Playing)
        };
        std::array::from_fn(|row| (0..8).map(|x| u8::from(is_lit(x, 15 - row as u8)) << x).sum())
    }
}
