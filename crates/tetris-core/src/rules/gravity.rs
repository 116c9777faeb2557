//! How fast pieces fall.

use super::by_level::Speeds;
use super::{Rules, TickRate};
use crate::custom::Custom;

/// How fast pieces fall. The `Guideline`, `Nes` and `Tgm` curves keep the same real-time speed at
/// any tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "owned-tables", expect(clippy::large_enum_variant, reason = "no allocator"))]
#[repr(u8)]
#[non_exhaustive]
pub enum Gravity {
    /// Pieces never fall by themselves.
    None,
    /// Pieces fall at the same speed on every level.
    Constant(Fall),
    /// Pieces fall as far as they can after every move: true 20G.
    Instant,
    /// The Guideline curve: `(0.8 - 0.007 (level - 1)) ^ (level - 1)` seconds per row, and
    /// `Instant` from level 19.
    Guideline,
    /// The NES curve: from 48 frames per row at level 0 to one frame per row at level 29.
    Nes,
    /// The TGM curve: from 4/256 of a row per frame at level 0 to 20 rows per frame at level 500.
    Tgm,
    /// Your own [speeds](super::TablesBuilder::speeds), from [`Rules::with_tables`]. They are
    /// measured in ticks.
    #[non_exhaustive]
    Table(Custom<Speeds>),
}

/// A falling speed: `rows` rows every `ticks` ticks. Both must be at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Fall {
    /// How many rows the piece falls.
    pub rows: u16,
    /// How many ticks that fall takes.
    pub ticks: u16,
}

/// Microseconds per row, starting at level 1.
const GUIDELINE: [u32; 18] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
];

/// Frames per row, starting at level 0.
const NES: [u8; 30] = [
    48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    1,
];

/// Pairs of a level and the speed that starts there, in 256ths of a row per frame.
#[rustfmt::skip]
const TGM: [(u16, u16); 30] = [
    (0, 4), (30, 6), (35, 8), (40, 10), (50, 12), (60, 16), (70, 32), (80, 48), (90, 64),
    (100, 80), (120, 96), (140, 112), (160, 128), (170, 144), (200, 4), (220, 32), (230, 64),
    (233, 96), (236, 128), (239, 160), (243, 192), (247, 224), (251, 256), (300, 512), (330, 768),
    (360, 1024), (400, 1280), (420, 1024), (450, 768), (500, 5120),
];

/// A falling speed as an exact ratio. Each tick adds `step` to an accumulator (`count` in the
/// methods), and the piece falls one row for every `span` accumulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Speed {
    pub step: u32,
    pub span: u32,
}

impl Speed {
    pub const STILL: Speed = Speed { step: 0, span: 1 };
    pub const INSTANT: Speed = Speed { step: u32::MAX, span: 1 };

    #[inline]
    pub fn is_instant(self) -> bool {
        self.step == u32::MAX
    }

    /// Returns the accumulator after `ticks` more ticks.
    #[inline]
    pub fn gain(self, count: u32, ticks: u32) -> u32 {
        count.saturating_add(self.step.saturating_mul(ticks))
    }

    /// Removes the whole rows from the accumulator, and returns how many there were.
    #[inline]
    pub fn take_rows(self, count: &mut u32) -> u32 {
        let rows = *count / self.span;
        *count %= self.span;
        rows
    }

    /// How many whole rows a piece falls in this many ticks.
    pub fn rows_in(self, ticks: u32) -> u32 {
        let rows = u64::from(self.step) * u64::from(ticks) / u64::from(self.span);
        u32::try_from(rows).unwrap_or(u32::MAX)
    }

    /// Rows per tick, rounded down.
    #[inline]
    pub fn rows_a_tick(self) -> u32 {
        if self.step < self.span { 0 } else { self.step / self.span }
    }

    /// Ticks until the accumulator reaches a whole row, at least 1. `None` if the speed is zero.
    #[inline]
    pub fn ticks_to_row(self, count: u32) -> Option<u32> {
        (self.span - 1).saturating_sub(count).checked_div(self.step).map(|ticks| ticks + 1)
    }
}

impl Rules {
    /// How fast pieces fall at this level.
    #[inline(always)]
    pub(crate) fn speed(&self, level: u32) -> Speed {
        let rate = self.tick_rate;
        match self.gravity {
            Gravity::None => Speed::STILL,
            Gravity::Constant(fall) => Speed { step: fall.rows.into(), span: fall.ticks.into() },
            Gravity::Instant => Speed::INSTANT,
            Gravity::Guideline => match GUIDELINE.get(level.clamp(1, 19) as usize - 1) {
                Some(&span) => Speed { step: rate.micros(), span },
                None => Speed::INSTANT,
            },
            Gravity::Nes => {
                let frames = u32::from(NES[level.min(29) as usize]);
                Speed { step: rate.micros(), span: frames * TickRate::NTSC.micros() }
            }
            Gravity::Tgm => {
                let reached = TGM.partition_point(|&(first, _)| u32::from(first) <= level);
                let step = u32::from(TGM[reached - 1].1) * rate.micros();
                Speed { step, span: 256 * TickRate::ARCADE.micros() }
            }
            Gravity::Table(ref speeds) => {
                match speeds.iter().rfind(|entry| entry.level <= level).or(speeds.first()) {
                    None => Speed::STILL,
                    Some(entry) if entry.ticks == 0 => Speed::INSTANT,
                    Some(entry) => self.speed_from_table(entry.rows, entry.ticks),
                }
            }
        }
    }

    /// How fast a piece falls if it spawns at this level and on this tick.
    #[inline(never)]
    pub(crate) fn speed_at(&self, level: u32, ticks: u64) -> Speed {
        const SPAN: u64 = 1_000_000;
        let (speed, rate) = (self.speed(level), self.tick_rate);
        let per_frame = self.gravity_growth.millionths(rate, ticks);
        if per_frame == 0 || speed == Speed::STILL || speed.is_instant() {
            return speed;
        }
        let growth = per_frame.saturating_mul(60 * u64::from(rate.micros())) / 1_000_000;
        let step = u64::from(speed.step) * SPAN / u64::from(speed.span) + growth;
        // No board is higher than 64 rows, so a greater speed would make no difference.
        Speed { step: step.clamp(1, 64 * SPAN) as u32, span: SPAN as u32 }
    }
}
