//! Trains the bots' weights, and writes them where `tetris-bot` includes them. With its defaults,
//! each run writes exactly the file that is there.

mod classic;
mod evolution;
mod guesses;
mod learner;
mod modern;
mod nes;
mod tgm;
mod versus;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use tetris_bot::tuning::Style;

#[derive(Parser)]
struct Run {
    /// The weights to train
    name: Name,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How much to train, in percent of what the shipped weights had
    #[arg(long, default_value_t = 100.0, value_name = "PERCENT", value_parser = positive)]
    effort: f64,
    /// The file to write [default: the one in crates/tetris-bot/src/weights]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// The network for versus
    Versus,
    /// The network for the NES in real time
    Nes,
    /// The table for TGM in real time
    Tgm,
    /// The table for duels that the network does not know
    Attack,
    /// The table for duels under league rules
    Surge,
    /// The table for guideline points
    Points,
    /// The table for points under rules with no spins
    Tetrises,
    /// The table for surviving
    Lines,
    /// The table for cheese races
    Dig,
    /// The classic bot's table
    Classic,
}

fn positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| "it must be a number above 0".to_owned())
}

fn main() -> ExitCode {
    let run = Run::parse();
    let path = run.to.clone().unwrap_or_else(|| run.shipped_file());
    // Check that the file is writable before the long training. Appending leaves its weights intact.
    let can_write = std::fs::File::options().append(true).create(true).open(&path);
    match can_write.and_then(|_| std::fs::write(&path, run.train())) {
        Ok(()) => {
            eprintln!("wrote {}", path.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}

impl Run {
    fn name(&self) -> String {
        self.name.to_possible_value().expect("no name is hidden").get_name().to_owned()
    }

    fn shipped_file(&self) -> PathBuf {
        let extension = if matches!(self.name, Name::Versus | Name::Nes) { "bin" } else { "rs" };
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tetris-bot/src/weights");
        folder.join(self.name()).with_extension(extension)
    }

    /// The contents of the file.
    fn train(&self) -> Vec<u8> {
        let table = match self.name {
            Name::Versus => return versus::train(self).to_bytes(),
            Name::Nes => return nes::train(self).to_bytes(),
            Name::Tgm => tgm::train(self),
            Name::Attack => modern::train(self, Style::Attack),
            Name::Surge => modern::train(self, Style::Surge),
            Name::Points => modern::train(self, Style::Points),
            Name::Tetrises => modern::train(self, Style::Tetrises),
            Name::Lines => modern::train(self, Style::Lines),
            Name::Dig => modern::train(self, Style::Dig),
            Name::Classic => classic::train(self),
        };
        let rows: String =
            table.iter().map(|(name, weight)| format!("    ({name:?}, {weight}),\n")).collect();
        let command =
            format!("trainer {} --seed {} --effort {}", self.name(), self.seed, self.effort);
        format!("// Written by `{command}`. Do not edit.\n[\n{rows}]\n").into_bytes()
    }

    /// This run's part of the steps that the shipped weights took.
    fn share_of(&self, steps: u64) -> u64 {
        ((steps as f64 * self.effort / 100.0) as u64).max(1)
    }

    /// Prints the progress, about 20 times in a run.
    fn report(&self, step: u64, steps: u64, news: impl FnOnce() -> String) {
        if (step + 1).is_multiple_of(steps.div_ceil(20)) {
            eprintln!("{:3}%: {}", 100 * (step + 1) / steps, news());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_a_network() {
        for (name, effort) in [(Name::Versus, 0.003), (Name::Nes, 0.0005)] {
            let [first, again, other] =
                [1, 1, 2].map(|seed| Run { name, seed, effort, to: None }.train());
            assert!(first == again && first != other);
        }
    }

    #[test]
    fn the_guesses_name_the_bots_weights_in_order() {
        use tetris_bot::tuning::{CLASSIC, MODERN, TGM};

        assert_eq!(guesses::CLASSIC.map(|row| row.0), CLASSIC.map(|row| row.0));
        assert_eq!(guesses::TGM.map(|row| row.0), TGM.map(|row| row.0));
        assert!(
            MODERN.iter().all(|table| table.map(|row| row.0) == guesses::MODERN.map(|row| row.0))
        );
    }
}
