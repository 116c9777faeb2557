//! A game as a front end draws it.

use std::time::Duration;

use tetris_core::{Tile, View};

use crate::{Advice, Feedback, Setting, Settings};

#[derive(Debug, Default)]
pub struct Scene<'a> {
    pub title: String,
    pub seats: Vec<Seat<'a>>,
    /// Each action, and its keys.
    pub help: Vec<(&'static str, String)>,
    pub countdown: Option<u32>,
    pub timeline: Option<Timeline>,
}

#[derive(Debug)]
pub struct Seat<'a> {
    /// With no more previews than the player wants.
    pub view: View<'a>,
    pub feedback: &'a Feedback,
    pub advice: Option<&'a Advice>,
    shows_ghost: bool,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(view: View<'a>, feedback: &'a Feedback, settings: &Settings) -> Self {
        let next = view.previews().take(settings.get(Setting::Previews) as usize);
        Self {
            view: view.with_previews(next),
            feedback,
            advice: None,
            shows_ghost: settings.is_on(Setting::Ghost),
        }
    }

    pub fn tile(&self, x: u8, y: u8) -> Tile {
        match self.view.tile(x, y) {
            Tile::Ghost(_) if !self.shows_ghost => Tile::Empty,
            tile => tile,
        }
    }
}

/// Where a replay stands.
#[derive(Debug)]
pub struct Timeline {
    pub at: Duration,
    pub length: Duration,
    /// Such as `paused` or `2x`.
    pub state: String,
    pub is_playing: bool,
}

impl Timeline {
    pub fn fraction(&self) -> f32 {
        if self.length.is_zero() { 1.0 } else { self.at.div_duration_f32(self.length) }
    }
}
