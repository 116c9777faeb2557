//! Speeds of falling and of auto-shift, in ticks.

use tetris_core::SoftDropSpeed;
use tetris_core::rules::{AutoShift, Gravity, Growth, Repeat, SoftDrop};

use super::Model;

const NES_FRAME_MICROS: u64 = 16_639;
const TGM_FRAME_MICROS: u64 = 16_666;

/// Frames per row by level under `nes-pal`, the only preset with a custom table.
const PAL_FRAMES: [u64; 20] = [36, 32, 29, 25, 22, 18, 15, 11, 7, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1];

/// Pairs of a level and the speed that starts there, in 256ths of a row per frame.
#[rustfmt::skip]
const TGM_GRAVITY: [(u32, u64); 30] = [
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64),
    (100, 80), (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64),
    (233, 96), (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512), (330, 768),
    (360, 1024), (400, 1280), (420, 1024), (450, 768), (500, 5120),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Ratio { rows: u64, ticks: u64 },
    Instant,
}

impl Speed {
    /// The amount that each tick adds to a fall timer.
    pub fn gain(self) -> u64 {
        if let Speed::Ratio { rows, .. } = self { rows } else { 0 }
    }

    /// The timer value at which the piece falls one row.
    pub fn row(self) -> u64 {
        if let Speed::Ratio { ticks, .. } = self { ticks } else { 1 }
    }

    pub fn whole_rows_a_tick(self) -> u64 {
        if self == Speed::Instant { u64::MAX } else { self.gain() / self.row() }
    }

    /// Removes the whole rows from a timer, and returns how many rows the piece should fall.
    pub fn rows_due(self, timer: &mut u64) -> u64 {
        let due = *timer / self.row();
        *timer %= self.row();
        due.max(self.whole_rows_a_tick())
    }
}

impl Model {
    fn tick_micros(&self) -> u64 {
        u64::from(self.rules.tick_rate.seconds) * 1_000_000 / u64::from(self.rules.tick_rate.ticks)
    }

    fn rows_in_micros(&self, rows: u64, micros: u64) -> Speed {
        Speed::Ratio { rows: rows * self.tick_micros(), ticks: micros }
    }

    pub(super) fn millionths_grown(&self, growth: Growth, ticks: u64) -> u64 {
        let micros =
            (ticks * self.tick_micros()).saturating_sub(u64::from(growth.from_second) * 1_000_000);
        micros * u64::from(growth.per_second) / 10_000
    }

    /// Once it has grown, a speed is counted in millionths of a row a tick.
    pub(super) fn gravity(&self) -> Speed {
        let per_frame = self.millionths_grown(self.rules.gravity_growth, self.spawned_at);
        match self.gravity_of_level() {
            Speed::Ratio { rows: rows @ 1.., ticks } if per_frame > 0 => {
                let grown =
                    rows * 1_000_000 / ticks + per_frame * 60 * self.tick_micros() / 1_000_000;
                Speed::Ratio { rows: grown.clamp(1, 64_000_000), ticks: 1_000_000 }
            }
            speed => speed,
        }
    }

    fn gravity_of_level(&self) -> Speed {
        match self.rules.gravity {
            _ if !self.tables.speeds.is_empty() => {
                let reached = self.tables.speeds.iter().filter(|entry| entry.0 <= self.level);
                match *reached.max().unwrap_or(&self.tables.speeds[0]) {
                    (_, _, 0) => Speed::Instant,
                    (_, rows, ticks) => Speed::Ratio { rows: rows.into(), ticks: ticks.into() },
                }
            }
            Gravity::None => Speed::Ratio { rows: 0, ticks: 1 },
            Gravity::Constant(fall) => {
                Speed::Ratio { rows: fall.rows.into(), ticks: fall.ticks.into() }
            }
            Gravity::Instant => Speed::Instant,
            Gravity::Guideline if self.level >= 19 => Speed::Instant,
            Gravity::Guideline => {
                let steps = f64::from(self.level.max(1) - 1);
                self.rows_in_micros(1, ((0.8 - 0.007 * steps).powf(steps) * 1e6).round() as u64)
            }
            Gravity::Nes => {
                let frames = match self.level {
                    level @ 0..=8 => 48 - 5 * u64::from(level),
                    9 => 6,
                    10..=12 => 5,
                    13..=15 => 4,
                    16..=18 => 3,
                    19..=28 => 2,
                    29.. => 1,
                };
                self.rows_in_micros(1, frames * NES_FRAME_MICROS)
            }
            Gravity::Tgm => {
                let (_, rows) = TGM_GRAVITY.iter().rfind(|entry| entry.0 <= self.level).unwrap();
                self.rows_in_micros(*rows, 256 * TGM_FRAME_MICROS)
            }
            Gravity::Table { .. } => {
                Speed::Ratio { rows: 1, ticks: PAL_FRAMES[self.level.min(19) as usize] }
            }
            other => panic!("the model lacks {other:?}"),
        }
    }

    pub(super) fn soft_speed(&self) -> Speed {
        let least = u64::from(self.rules.drops.least_soft_gravity);
        match (self.rules.drops.soft, self.handling.soft_drop, self.gravity()) {
            (SoftDrop::Every(ticks), ..) => Speed::Ratio { rows: 1, ticks: ticks.into() },
            (_, SoftDropSpeed::Times(times), Speed::Ratio { rows, ticks })
                if rows == 0 || rows * 1_000_000 < least * self.tick_micros() * ticks =>
            {
                self.rows_in_micros(least.max(1) * u64::from(times), 1_000_000)
            }
            (_, SoftDropSpeed::Times(times), Speed::Ratio { rows, ticks }) => {
                Speed::Ratio { rows: rows * u64::from(times), ticks }
            }
            _ => Speed::Instant,
        }
    }

    pub(super) fn ticks_of(&self, millis: u16) -> u16 {
        let nearest = (f64::from(millis) * 1000.0 / self.tick_micros() as f64).round() as u16;
        if millis == 0 { 0 } else { nearest.max(1) }
    }

    pub(super) fn repeat(&self) -> Repeat {
        match self.rules.controls.auto_shift {
            AutoShift::Fixed(repeat) => repeat,
            _ => Repeat::new(
                self.ticks_of(self.handling.das_ms),
                self.ticks_of(self.handling.arr_ms),
            ),
        }
    }
}
