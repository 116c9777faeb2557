//! `tetris match`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Serialize;
use tetris_app::launch::{BotCommand, Failure, fresh_seed, within};
use tetris_bot::{Bot, Budget, Classic, Duel, Forfeit, Modern, Policy, Verdict};
use tetris_core::{Engine, Game, Mode, Rules};

use super::bots::{Thinking, Workers};
use super::{note, print, print_json};

const DEFAULT_THINK: Duration = Duration::from_millis(10);
/// For each side. A game that lasts so long is drawn.
const MOST_PIECES: u32 = 2000;

const ABOUT: &str = "\
Under guideline rules, both sides place a piece at the same moment, after 10 ms of thought unless told.
Each pair of games has the same two sequences of pieces, swapped between the sides.

Example:
  tetris match modern 'tbp:./cold-clear-2' --games 20 --think 25";

#[derive(Clone, Debug)]
enum Side {
    Classic,
    Modern,
    External(BotCommand),
}

fn parse_side(text: &str) -> Result<Side, String> {
    match text.to_lowercase().as_str() {
        "classic" => Ok(Side::Classic),
        "modern" => Ok(Side::Modern),
        _ => BotCommand::parse(text)
            .map(Side::External)
            .ok_or("a side is classic, modern or tbp:COMMAND".to_owned()),
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = ABOUT)]
pub struct Arguments {
    /// classic, modern, or tbp:COMMAND for a bot that speaks the Tetris Bot Protocol
    #[arg(value_parser = parse_side)]
    a: Side,
    /// The same, for the other side
    #[arg(value_parser = parse_side)]
    b: Side,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(1..=1_000_000u64))]
    games: u64,
    /// Repeats the pieces and the holes [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    workers: Workers,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

struct Played {
    verdict: Verdict,
    forfeits: [Option<Forfeit>; 2],
    pieces: u32,
    attack: [u32; 2],
}

#[derive(Serialize)]
struct Summary {
    games: u64,
    wins: [usize; 2],
    draws: usize,
    forfeits: [usize; 2],
    /// A's share, with a draw as half a win, and its 95% interval.
    share: f64,
    share_interval: [f64; 2],
    pieces_per_game: f64,
    attack_per_piece: [f64; 2],
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    // Other bots are in process groups of their own, so they must be ended before this is.
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP]) {
        signal_hook::flag::register(*signal, Arc::clone(&interrupted))?;
    }
    let has_external =
        [&arguments.a, &arguments.b].iter().any(|side| matches!(side, Side::External(_)));
    let all =
        arguments.workers.play(arguments.games, 1, 1 + usize::from(has_external), |index, _| {
            arguments.play(seed, index, &interrupted)
        })?;
    for (number, game) in (1..).zip(&all) {
        for (side, forfeit) in ["A", "B"].iter().zip(&game.forfeits) {
            forfeit
                .iter()
                .for_each(|forfeit| note(&format!("game {number}: {side} forfeits: {forfeit}")));
        }
    }
    let summary = Summary::of(&all, seed);
    if arguments.json { print_json(&summary) } else { print(&summary.text()) }
}

impl Arguments {
    fn bot(&self, side: &Side) -> Result<Box<dyn Bot>, Failure> {
        let think = self.thinking.time().unwrap_or(DEFAULT_THINK);
        Ok(match side {
            Side::Classic => Box::new(Classic::new(Policy::Trained)),
            Side::Modern if self.thinking.has_nodes() => {
                Box::new(Modern::new(self.thinking.budget()))
            }
            Side::Modern => Box::new(Modern::new(Budget::Time(think))),
            Side::External(command) => Box::new(command.start(think)?),
        })
    }

    fn play(
        &self,
        first_seed: u64,
        index: u64,
        interrupted: &AtomicBool,
    ) -> Result<Played, Failure> {
        let game = |index: u64| {
            Engine::new(Rules::guideline().in_mode(Mode::Practice), first_seed.wrapping_add(index))
        };
        let mut duel =
            Duel::new([game(index)?, game(index ^ 1)?], first_seed.wrapping_add(index / 2));
        let (mut a, mut b, mut ending) = (self.bot(&self.a)?, self.bot(&self.b)?, None);
        let mut pieces = 0;
        while ending.is_none() && pieces < MOST_PIECES {
            if interrupted.load(Ordering::Relaxed) {
                return Err(Failure::Fault("interrupted".to_owned()));
            }
            (ending, pieces) = (duel.play_round([&mut *a, &mut *b]), pieces + 1);
        }
        let (verdict, forfeits) = ending
            .map_or((Verdict::Draw, [None, None]), |ending| (ending.verdict, ending.forfeits));
        Ok(Played {
            verdict,
            forfeits,
            pieces,
            attack: duel.games().each_ref().map(|game| game.view().attack()),
        })
    }
}

impl Summary {
    fn of(all: &[Played], seed: u64) -> Self {
        let count = |is_so: &dyn Fn(&Played) -> bool| all.iter().filter(|game| is_so(game)).count();
        let total =
            |of: &dyn Fn(&Played) -> u32| all.iter().map(|game| f64::from(of(game))).sum::<f64>();
        let wins = [0, 1].map(|seat| count(&|game| game.verdict == Verdict::Winner(seat)));
        let (games, draws, pieces) =
            (all.len() as f64, all.len() - wins[0] - wins[1], total(&|game| game.pieces));
        let share = (wins[0] as f64 + draws as f64 / 2.0) / games;
        Self {
            games: all.len() as u64,
            wins,
            draws,
            forfeits: [0, 1].map(|seat| count(&|game| game.forfeits[seat].is_some())),
            share,
            share_interval: wilson_interval(share, games),
            pieces_per_game: pieces / games,
            attack_per_piece: [0, 1].map(|seat| total(&|game| game.attack[seat]) / pieces),
            seed,
        }
    }

    fn text(&self) -> String {
        let Self {
            games, wins: [a, b], draws, seed, attack_per_piece: [attack_a, attack_b], ..
        } = self;
        let [share, low, high] =
            [self.share, self.share_interval[0], self.share_interval[1]].map(|share| share * 100.0);
        format!(
            "games {games} from seed {seed}: A won {a}, B won {b}, drawn {draws}\n\
             A's share: {share:.1}% (95% interval {low:.1}% to {high:.1}%)\n\
             pieces a game: {:.0}; attack a piece: A {attack_a:.3}, B {attack_b:.3}\n",
            self.pieces_per_game
        )
    }
}

/// Unlike the mean and two standard errors, it stays honest near 0 and 1.
fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let pull = 1.96f64.powi(2) / games;
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    [-reach, reach].map(|side| ((share + pull / 2.0 + side) / (1.0 + pull)).clamp(0.0, 1.0))
}
