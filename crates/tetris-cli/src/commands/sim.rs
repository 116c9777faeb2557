//! `tetris sim`.

use std::time::Instant;

use serde::Serialize;
use tetris_app::launch::{Failure, GameOptions, within};
use tetris_app::library::RecordFile;
use tetris_bot::{Classic, Modern, Policy, Position};
use tetris_core::{Event, Game, Input, Mode, Status};
use tetris_formats::Recorder;

use super::bots::{Thinking, Workers, mean_and_error};
use super::{note, print, print_json};

/// Up to this height, a classic game ends soon enough by itself.
const LOW_BOARD: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Which {
    /// One piece at a time, dealt uniformly and dropped straight down, for lines
    Classic,
    /// A search over the previews and hold, for attack
    Modern,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Weights {
    Trained,
    Dellacherie,
    Dt10,
    Dt20,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tetris sim --bot classic --height 10 --games 100")]
pub struct Arguments {
    /// Who plays
    #[arg(long)]
    bot: Which,
    /// The classic bot's weights [default: trained]
    #[arg(long)]
    policy: Option<Weights>,
    /// Game i has the seed plus i
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(1..=1_000_000u64))]
    games: u64,
    /// The most in a game [default: 1000, but no limit for classic up to height 12]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=u64::MAX))]
    pieces: Option<u64>,
    #[command(flatten)]
    thinking: Thinking,
    #[command(flatten)]
    workers: Workers,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Copy, Default)]
struct Played {
    pieces: u64,
    lines: u64,
    attack: u64,
    base_attack: u64,
    topped_out: bool,
}

#[derive(Serialize)]
struct Summary {
    games: u64,
    pieces: u64,
    mean_lines: f64,
    stderr_lines: f64,
    attack_per_piece: f64,
    base_attack_per_piece: f64,
    stderr_base_attack_per_piece: f64,
    top_outs: usize,
    pieces_per_second: f64,
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { game: options, games, workers, .. } = arguments;
    let choice = options.choose(Mode::Endless)?;
    let (first_seed, rules) = (choice.setup.seed, &choice.setup.rules);
    arguments.refuse_unused_flags()?;
    options.remark_on_goal(&choice).iter().for_each(|remark| note(&format!("warning: {remark}")));
    let record = options.record.as_deref().map(RecordFile::claim).transpose()?;
    let is_unlimited =
        arguments.bot == Which::Classic && rules.height <= LOW_BOARD && rules.width <= 10;
    let most_pieces = arguments.pieces.unwrap_or(if is_unlimited { u64::MAX } else { 1000 });
    let classic = Classic::new(match arguments.policy {
        None | Some(Weights::Trained) => Policy::Trained,
        Some(Weights::Dellacherie) => Policy::Dellacherie,
        Some(Weights::Dt10) => Policy::Dt10,
        Some(Weights::Dt20) => Policy::Dt20,
    });
    let modern = Modern::new(arguments.thinking.budget());
    let modern = if *games < workers.count() as u64 { modern.in_parallel() } else { modern };

    let steps_a_game = if arguments.bot == Which::Modern { most_pieces } else { 1 };
    let start = Instant::now();
    let all = workers.play(*games, steps_a_game, 1, |index, step| {
        let setup = choice.with_seed(first_seed.wrapping_add(index)).setup;
        if arguments.bot == Which::Classic {
            let run = classic.run(rules.width, rules.height, setup.seed, most_pieces)?;
            return Ok(Played {
                pieces: run.pieces,
                lines: run.lines,
                attack: run.attack,
                base_attack: run.attack,
                topped_out: run.topped_out,
            });
        }
        let Some(record) = record.as_ref().filter(|_| index == 0) else {
            return Ok(play_modern(&modern, &mut setup.start()?, most_pieces, step));
        };
        let mut game = Recorder::start(setup)?;
        let played = play_modern(&modern, &mut game, most_pieces, step);
        record.write(&choice.labelled_as_played_by("bot", game.replay()))?;
        Ok(played)
    })?;
    let summary = Summary::of(&all, start.elapsed().as_secs_f64(), first_seed);
    if arguments.json { print_json(&summary) } else { print(&summary.text()) }
}

impl Arguments {
    fn refuse_unused_flags(&self) -> Result<(), Failure> {
        let (is_classic, game) = (self.bot == Which::Classic, &self.game);
        let flags = [
            ("--print-data", game.print_data),
            ("--versus", game.versus.is_some()),
            ("--policy", !is_classic && self.policy.is_some()),
            ("--queue", is_classic && game.queue.is_some()),
            ("--hold", is_classic && game.hold.is_some()),
            ("--board", is_classic && game.board.is_some()),
            ("--record", is_classic && game.record.is_some()),
        ];
        let unused = flags.into_iter().find(|&(_, is_unused)| is_unused);
        unused.map_or(Ok(()), |(flag, _)| {
            Err(Failure::Usage(format!("{flag} does not go with this bot")))
        })
    }
}

fn play_modern(bot: &Modern, game: &mut dyn Game, most_pieces: u64, step: &dyn Fn()) -> Played {
    let (rules, mut played) = (game.view().rules().clone(), Played::default());
    for _ in 0..most_pieces {
        game.wait_for_piece();
        let (before, moves) = (played.pieces, bot.rank(&Position::of(&game.view())));
        for placement in moves {
            game.input(Input::Place(placement), &mut |event| {
                let Event::Locked(mut outcome) = event else { return };
                played.pieces += 1;
                played.lines += u64::from(outcome.lines);
                played.attack += u64::from(outcome.attack);
                (outcome.combo, outcome.perfect_clear) = (0, false);
                played.base_attack += u64::from(rules.attack_for(&outcome));
            });
            if played.pieces > before {
                break;
            }
        }
        let status = game.view().status();
        if played.pieces == before || status != Status::Playing {
            played.topped_out = !matches!(status, Status::Won | Status::OutOfPieces);
            break;
        }
        step();
    }
    played
}

impl Summary {
    fn of(all: &[Played], seconds: f64, seed: u64) -> Self {
        let total = |of: fn(&Played) -> u64| all.iter().map(of).sum::<u64>();
        let pieces = total(|game| game.pieces);
        let (mean_lines, stderr_lines) = mean_and_error(all.iter().map(|game| game.lines as f64));
        let rates = all.iter().map(|game| game.base_attack as f64 / game.pieces.max(1) as f64);
        Self {
            games: all.len() as u64,
            pieces,
            mean_lines,
            stderr_lines,
            attack_per_piece: total(|game| game.attack) as f64 / pieces.max(1) as f64,
            base_attack_per_piece: total(|game| game.base_attack) as f64 / pieces.max(1) as f64,
            stderr_base_attack_per_piece: mean_and_error(rates).1,
            top_outs: all.iter().filter(|game| game.topped_out).count(),
            pieces_per_second: pieces as f64 / seconds.max(1e-9),
            seed,
        }
    }

    fn text(&self) -> String {
        let error = |error: f64, places| {
            if self.games > 1 {
                format!(" (standard error {error:.places$})")
            } else {
                String::new()
            }
        };
        format!(
            "games {} from seed {}, pieces {}, top-outs {}\n\
             lines a game: {:.1}{}\n\
             attack a piece: {:.3}, and without combos and perfect clears {:.3}{}\n\
             pieces a second: {:.0}\n",
            self.games,
            self.seed,
            self.pieces,
            self.top_outs,
            self.mean_lines,
            error(self.stderr_lines, 1),
            self.attack_per_piece,
            self.base_attack_per_piece,
            error(self.stderr_base_attack_per_piece, 3),
            self.pieces_per_second,
        )
    }
}
