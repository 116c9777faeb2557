//! `tetris sim`.

mod play;
mod summary;

use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tetris_app::launch::{Choice, Failure, GameOptions, within};
use tetris_app::library::RecordFile;
use tetris_bot::placing::without_gravity;
use tetris_bot::{Aim, Bot, Classic, Modern, Policy, RealTimeBot};
use tetris_core::rules::{ScoreCap, ScoreSystem};
use tetris_core::{Game, Mode, Rules};
use tetris_formats::Recorder;
use tetris_search::{InputSpeed, TimedGenerator};

use self::play::{Played, benchmark, by_placements, by_presses};
use self::summary::Summary;
use super::bots::{Thinking, Workers};
use super::players::{DEFAULT_THINK, Launcher, Player, PlayerParser};
use super::{note, print, print_json, warn};

/// Up to this board height, the classic bot tops out soon enough that it needs no piece limit.
const LOW_BOARD: u8 = 12;

/// The preset of the classic benchmark.
const PAPERS: &str = "papers";

const ABOUT: &str = "\
The modern bot aims for the goal of the mode. Gravity is off, and a piece is placed every 400 ms,
unless --taps makes it play in real time.
With no game option but a size, a seed or --record, the classic bot plays the benchmark of the
research papers, whose rules are `papers`.

Examples:
  tetris sim --bot classic --height 10 --games 100
  tetris sim --bot modern --mode cheese --goal 100
  tetris sim --bot modern --rules nes --level 18 --taps 12 --reaction 21";

fn policy_parser() -> impl TypedValueParser<Value = Policy> {
    PossibleValuesParser::new(["trained", "dellacherie", "dt10", "dt20"]).map(|name| match &*name {
        "dellacherie" => Policy::Dellacherie,
        "dt10" => Policy::Dt10,
        "dt20" => Policy::Dt20,
        _ => Policy::Trained,
    })
}

#[derive(Debug, clap::Args)]
#[command(after_help = ABOUT)]
pub struct Arguments {
    /// The bot that plays
    #[arg(long, value_parser = PlayerParser)]
    bot: Player,
    /// The classic bot's weights [default: trained]
    #[arg(long, value_parser = policy_parser())]
    policy: Option<Policy>,
    /// How many games. Game i uses the seed plus i
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(1..=1_000_000u64))]
    games: u64,
    /// The most pieces in a game [default: 1000, but no limit in the classic benchmark up to height
    /// 12]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=u64::MAX))]
    pieces: Option<u64>,
    /// Plays in real time, with at most this many shifts and this many turns a second (modern bot
    /// only)
    #[arg(long, value_name = "HZ", allow_negative_numbers = true)]
    taps: Option<i64>,
    /// The bot sees each new preview this many ticks late [default: 0]
    #[arg(long, value_name = "TICKS", requires = "taps", allow_negative_numbers = true, value_parser = within(0..=u32::from(u16::MAX)))]
    reaction: Option<u32>,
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

/// A run whose options have been checked.
struct Simulation<'a> {
    arguments: &'a Arguments,
    choice: Choice,
    max_pieces: u64,
    /// Present only if `--taps` is given.
    generator: Option<TimedGenerator>,
    record: Option<RecordFile>,
    launcher: Launcher,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { game: options, games, workers, bot, .. } = arguments;
    let choice = arguments.choose()?;
    let (seed, rules) = (choice.setup.seed, &choice.setup.rules);
    let is_unlimited = arguments.is_benchmark() && rules.height <= LOW_BOARD && rules.width <= 10;
    let max_pieces = arguments.pieces.unwrap_or(if is_unlimited { u64::MAX } else { 1000 });
    let generator = arguments.taps.map(|rate| timed_generator(rules, rate)).transpose()?;
    let record = options.record.as_deref().map(RecordFile::claim).transpose()?;
    let simulation =
        Simulation { arguments, choice, max_pieces, generator, record, launcher: Launcher::new()? };

    let steps_a_game = if arguments.is_benchmark() { 1 } else { max_pieces };
    let (start, cores) = (Instant::now(), 1 + usize::from(bot.is_external()));
    let all =
        workers.play(*games, steps_a_game, cores, |index, step| simulation.play(index, step))?;
    simulation.launcher.wait_out_interruption();
    for (number, game) in (1..).zip(&all) {
        game.forfeit
            .iter()
            .for_each(|forfeit| note(&format!("game {number}: the bot forfeits: {forfeit}")));
    }
    let summary = Summary::of(&all, start.elapsed().as_secs_f64(), seed, arguments.is_benchmark());
    if arguments.json { print_json(&summary) } else { print(&summary.text()) }
}

fn timed_generator(rules: &Rules, rate: i64) -> Result<TimedGenerator, Failure> {
    let input_speed = InputSpeed::tapping(rules, rate.try_into().unwrap_or(0));
    let input_speed =
        input_speed.map_err(|error| Failure::Usage(format!("--taps is {rate}, but {error}")))?;
    Ok(TimedGenerator::new(rules, input_speed)?)
}

impl Arguments {
    /// Whether this is the classic benchmark from the research papers: the classic bot, with no
    /// game options that change the game other than its size and seed.
    fn is_benchmark(&self) -> bool {
        let GameOptions { width, height, seed, .. } = self.game;
        let record = self.game.record.clone();
        let rules =
            self.game.rules.clone().filter(|it| it.as_os_str().eq_ignore_ascii_case(PAPERS));
        let benchmark =
            GameOptions { rules, width, height, seed, record, ..GameOptions::default() };
        self.bot == Player::Classic && self.game == benchmark
    }

    fn choose(&self) -> Result<Choice, Failure> {
        let mut options = self.game.clone();
        if self.is_benchmark() {
            options.rules = Some(PAPERS.into());
        }
        let mut choice = options.choose(Mode::Endless)?;
        let unused = [
            (options.print_data, "--print-data cannot be used with sim, which shows no board"),
            (options.versus.is_some(), "--versus cannot be used with sim; use `tetris match`"),
            (
                self.policy.is_some() && self.bot != Player::Classic,
                "--policy applies only to the classic bot",
            ),
            (
                self.taps.is_some() && self.bot != Player::Modern,
                "--taps applies only to the modern bot",
            ),
        ];
        if let Some((_, cause)) = unused.into_iter().find(|&(is_unused, _)| is_unused) {
            return Err(Failure::Usage(cause.to_owned()));
        }
        self.thinking.check_use(&[&self.bot])?;
        self.bot.check_rules(&choice.setup.rules)?;
        warn(options.remark(&choice));

        let rules = &mut choice.setup.rules;
        if (rules.score_cap, rules.scoring.system.built_in()) == (ScoreCap::Usual, ScoreSystem::Nes)
        {
            rules.score_cap = ScoreCap::None;
        }
        if self.taps.is_none() {
            if options.level.is_some()
                || matches!(rules.scoring.system.built_in(), ScoreSystem::Nes | ScoreSystem::Tgm)
            {
                note("note: gravity is off without --taps, so the level changes only the points");
            }
            *rules = without_gravity(rules.clone());
        }
        Ok(choice)
    }

    fn classic(&self) -> Classic {
        Classic::new(self.policy.unwrap_or_default())
    }
}

impl Simulation<'_> {
    fn modern(&self) -> Modern {
        let Arguments { thinking, games, workers, .. } = self.arguments;
        let aim = Aim::of_mode(self.choice.mode, &self.choice.setup.rules);
        let modern = Modern::new(thinking.budget()).playing_for(aim);
        if *games < workers.count() as u64 { modern.in_parallel() } else { modern }
    }

    fn play_on(&self, game: &mut dyn Game, step: &dyn Fn()) -> Result<Played, Failure> {
        let Arguments { bot, thinking, reaction, .. } = self.arguments;
        if let Some(generator) = &self.generator {
            let bot = RealTimeBot::new(self.modern(), generator.clone())
                .with_reaction(reaction.unwrap_or(0));
            return Ok(by_presses(bot, game, self.max_pieces, step));
        }
        let mut bot: Box<dyn Bot> = match bot {
            Player::Classic => Box::new(self.arguments.classic()),
            Player::Modern => Box::new(self.modern()),
            Player::External(command) => {
                Box::new(self.launcher.start(command, thinking.time().unwrap_or(DEFAULT_THINK))?)
            }
        };
        Ok(by_placements(&mut *bot, game, self.max_pieces, step))
    }

    fn play(&self, index: u64, step: &dyn Fn()) -> Result<Played, Failure> {
        let setup = self.choice.with_seed(self.choice.setup.seed.wrapping_add(index)).setup;
        let record = self.record.as_ref().filter(|_| index == 0);
        let mut recorder = record.map(|_| Recorder::start(setup.clone())).transpose()?;
        let played = match recorder.as_mut() {
            recorder if self.arguments.is_benchmark() => {
                benchmark(&self.arguments.classic(), &setup, self.max_pieces, recorder)?
            }
            Some(recorder) => self.play_on(recorder, step)?,
            None => self.play_on(&mut setup.start()?, step)?,
        };
        let Some((record, recorder)) = record.zip(recorder) else { return Ok(played) };
        self.launcher.wait_out_interruption();
        let replay = self.choice.labelled_as_played_by("bot", recorder.replay());
        super::record(record, &replay)?;
        if recorder.is_full() {
            let kept = replay.verify().map_or(0, |game| game.view().pieces());
            note(&format!(
                "warning: the replay has only the first {kept} of {} pieces, as the game lasts longer than a replay can",
                played.pieces
            ));
        }
        Ok(played)
    }
}
