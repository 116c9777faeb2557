//! Sound effects, synthesised at run time.

mod speaker;

pub use speaker::Speaker;
use tetris_core::{Event, Spin, Status};

pub const SAMPLES_A_SECOND: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Shift,
    Turn,
    Hold,
    Drop,
    Lock,
    /// A line clear or a spin. The pitch rises with the combo.
    Clear {
        lines: u8,
        combo: u8,
        is_spin: bool,
    },
    Garbage,
    Level,
    Win,
    Loss,
}

impl Sound {
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Shifted(_) => Self::Shift,
            Event::Turned { .. } => Self::Turn,
            Event::Held(_) => Self::Hold,
            Event::HardDropped(_) => Self::Drop,
            Event::Locked(outcome) if outcome.lines == 0 && outcome.spin == Spin::None => {
                Self::Lock
            }
            Event::Locked(outcome) => Self::Clear {
                lines: outcome.lines.min(4),
                combo: outcome.combo.min(12) as u8,
                is_spin: outcome.spin != Spin::None,
            },
            Event::GarbageRose(_) => Self::Garbage,
            // Under TGM rules the level rises with every piece, so from 30 on only hundreds sound.
            Event::LevelReached(level) if level < 30 || level % 100 == 0 => Self::Level,
            Event::Ended(Status::Won) => Self::Win,
            Event::Ended(_) => Self::Loss,
            _ => return None,
        })
    }

    /// The sound's notes in semitones from middle C, the milliseconds between them, and its
    /// loudness.
    fn score(self) -> (Vec<i32>, u32, f32) {
        match self {
            Self::Shift => (vec![12], 14, 0.15),
            Self::Turn => (vec![16, 21], 14, 0.15),
            Self::Hold => (vec![14, 7], 30, 0.25),
            Self::Drop => (vec![-5, -12, -19], 16, 0.5),
            Self::Lock => (vec![-8], 30, 0.3),
            Self::Clear { lines, combo, is_spin } => {
                let chord = if is_spin { [7, 14, 19, 26, 31] } else { [12, 16, 19, 24, 28] };
                (
                    chord[..=usize::from(lines)]
                        .iter()
                        .map(|note| note + i32::from(combo))
                        .collect(),
                    50,
                    0.4,
                )
            }
            Self::Garbage => (vec![-20, -17, -20], 45, 0.5),
            Self::Level => (vec![24, 31], 60, 0.15),
            Self::Win => (vec![12, 16, 19, 24, 19, 24], 110, 0.4),
            Self::Loss => (vec![7, 3, 0, -5, -12], 130, 0.4),
        }
    }

    /// Synthesises the sound at a volume from 0 to 100.
    #[cfg_attr(
        all(target_os = "linux", not(feature = "devices")),
        allow(dead_code, reason = "no speaker")
    )]
    pub fn samples(self, volume: u32) -> Vec<f32> {
        let (notes, millis, loudness) = self.score();
        let (gap, gain) = (
            (millis * SAMPLES_A_SECOND / 1000) as usize,
            loudness * (volume as f32 / 100.0).powi(2),
        );
        let mut samples = vec![0.0; gap * (notes.len() + 2)];
        for (index, note) in notes.into_iter().enumerate() {
            let step = std::f32::consts::TAU * 261.63 * (note as f32 / 12.0).exp2()
                / SAMPLES_A_SECOND as f32;
            for (at, sample) in samples[index * gap..][..3 * gap].iter_mut().enumerate() {
                // Each note fades in over 2 ms and decays to zero, so that neither end clicks.
                let envelope =
                    (at as f32 / 90.0).min(1.0) * (1.0 - at as f32 / (3 * gap) as f32).powi(3);
                let phase = step * at as f32;
                *sample += gain * envelope * (phase.sin() + (3.0 * phase).sin() / 4.0);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_are_heard_never_clip_and_start_and_end_in_silence() {
        let peak =
            |samples: &[f32]| samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        for sound in [
            Sound::Shift,
            Sound::Drop,
            Sound::Clear { lines: 4, combo: 12, is_spin: true },
            Sound::Garbage,
            Sound::Loss,
        ] {
            let samples = sound.samples(100);
            assert!((0.05..1.0).contains(&peak(&samples)), "{sound:?}");
            assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 1e-4, "{sound:?}");
            assert!(peak(&sound.samples(30)) < peak(&samples) / 5.0);
        }
    }
}
