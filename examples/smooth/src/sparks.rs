//! Particles and shakes, driven by the game's events. Positions are in cells.

use macroquad::prelude::*;
use macroquad::rand::gen_range;
use tetris_core::{Cell, Event, Piece, View};

use crate::draw::colour_of;

const PULL_DOWN: f32 = 30.0;
const SHAKE_FADES_BY: f32 = 12.0;

pub struct Spark {
    pub place: Vec2,
    speed: Vec2,
    pub colour: Color,
    /// From 1 down to 0.
    pub life: f32,
}

#[derive(Default)]
pub struct Sparks {
    pub all: Vec<Spark>,
    /// How far the whole well is pushed aside.
    pub shake: Vec2,
}

impl Sparks {
    /// `view` is the game just after the event.
    pub fn note(&mut self, event: Event, view: &View<'_>) {
        match event {
            Event::HardDropped(_) => self.shake.y = -0.2,
            Event::GarbageRose(_) => self.shake.y = 0.3,
            Event::Blocked(tetris_core::Button::Left) => self.shake.x = -0.12,
            Event::Blocked(tetris_core::Button::Right) => self.shake.x = 0.12,
            Event::Landed => view.piece().into_iter().for_each(|piece| self.dust(piece, GRAY)),
            Event::Turned { kick, .. } if kick != (0, 0) => {
                view.piece().into_iter().for_each(|piece| self.dust(piece, WHITE))
            }
            Event::Locked(lock) if lock.lines == 0 => {
                self.dust(lock.piece, colour_of(Cell::Piece(lock.piece.kind())))
            }
            Event::Locked(_) => {
                for (x, y) in
                    (0..view.width()).flat_map(|x| (0..view.height()).map(move |y| (x, y)))
                {
                    view.cleared_cell(x, y)
                        .into_iter()
                        .for_each(|cell| self.burst((x, y), colour_of(cell), 9.0));
                }
            }
            _ => {}
        }
    }

    pub fn age(&mut self, seconds: f32) {
        self.shake *= (-SHAKE_FADES_BY * seconds).exp();
        self.all.retain_mut(|spark| {
            spark.speed.y -= PULL_DOWN * seconds;
            spark.place += spark.speed * seconds;
            spark.life -= 1.5 * seconds;
            spark.life > 0.0
        });
    }

    fn dust(&mut self, piece: Piece, colour: Color) {
        piece.cells().into_iter().for_each(|cell| self.burst(cell, colour, 4.0));
    }

    fn burst(&mut self, (x, y): (u8, u8), colour: Color, force: f32) {
        for _ in 0..2 {
            let place =
                vec2(f32::from(x) + gen_range(0.0, 1.0), f32::from(y) + gen_range(0.0, 1.0));
            let speed = vec2(gen_range(-0.6, 0.6), gen_range(0.3, 1.2)) * force;
            self.all.push(Spark { place, speed, colour, life: gen_range(0.5, 1.0) });
        }
    }
}
