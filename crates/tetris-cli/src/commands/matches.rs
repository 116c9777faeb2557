//! `tetris match`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use tetris_app::launch::{Failure, fresh_seed, load_rules, within};
use tetris_app::library::RecordFile;
use tetris_bot::placing::without_gravity;
use tetris_bot::{Aim, Bot, Budget, Classic, Forfeit, Modern, Policy, play_round};
use tetris_core::duel::{Duel, Verdict};
use tetris_core::{Game, Mode, Rules};
use tetris_formats::{Recorder, Setup};

use super::bots::{Thinking, Workers};
use super::players::{DEFAULT_THINK, Launcher, Player, PlayerParser};
use super::{note, print, print_json};

/// A game that reaches this many rounds is a draw.
const MAX_ROUNDS: u32 = 2000;

const ABOUT: &str = "\
With gravity off, both sides place a piece at the same moment.
Each bot thinks for 10 ms a move by default.
The protocol cannot tell a tbp: bot of queued garbage, so its opponent is not told either.
Each pair of games has the same two sequences of pieces, swapped between the sides.

Example:
  tetris match modern 'tbp:./cold-clear-2' --games 20 --think 25";

#[derive(Debug, clap::Args)]
#[command(after_help = ABOUT)]
pub struct Arguments {
    /// The bot on side A
    #[arg(value_parser = PlayerParser)]
    a: Player,
    /// The bot on side B
    #[arg(value_parser = PlayerParser)]
    b: Player,
    /// A preset that `tetris rules` lists, or a rules file [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Writes each game to this folder, as a replay for each side. It must not hold an earlier match
    #[arg(long, value_name = "FOLDER")]
    record: Option<PathBuf>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 10, allow_negative_numbers = true, value_parser = within(1..=1_000_000u64))]
    games: u64,
    /// The seed for the pieces and the garbage holes [default: a fresh one]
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
    /// A's share of the wins, counting a draw as half a win. Its 95% confidence interval follows.
    share: f64,
    share_interval: [f64; 2],
    pieces_per_game: f64,
    attack_per_piece: [f64; 2],
    seed: u64,
}

/// A match whose options have been checked.
struct Match<'a> {
    arguments: &'a Arguments,
    rules_name: String,
    rules: Rules,
    seed: u64,
    launcher: Launcher,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (rules_name, rules) = load_rules(arguments.rules.as_deref())?;
    let (rules, players) =
        (without_gravity(rules.in_mode(Mode::Endless)), [&arguments.a, &arguments.b]);
    players.iter().try_for_each(|player| player.check_rules(&rules))?;
    arguments.thinking.check_use(&players)?;
    if let Some(folder) = &arguments.record {
        prepare_folder(folder).map_err(|error| Failure::in_file(folder, error))?;
        arguments.claim_files(folder, 0)?;
    }
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let the_match = Match { arguments, rules_name, rules, seed, launcher: Launcher::new()? };
    let cores = 1 + usize::from(players.iter().any(|player| player.is_external()));
    let all =
        arguments.workers.play(arguments.games, 1, cores, |index, _| the_match.play(index))?;
    the_match.launcher.wait_out_interruption();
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

/// Creates the folder for `--record`. One that holds an earlier match is refused, because the games
/// of the two matches would be mixed.
fn prepare_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().to_lowercase();
        if name.starts_with("game-") && (name.ends_with("-a.replay") || name.ends_with("-b.replay"))
        {
            return Err(io::Error::other(format!(
                "the folder holds an earlier match ({name}); give --record another folder"
            )));
        }
    }
    Ok(())
}

impl Arguments {
    /// A name such as `game-07-a.replay`. The number is zero-padded so that the files sort in
    /// order.
    fn file_name(&self, index: u64, seat: usize) -> String {
        let digits = self.games.to_string().len();
        format!("game-{:0digits$}-{}.replay", index + 1, ["a", "b"][seat])
    }

    fn claim_files(&self, folder: &Path, index: u64) -> Result<[RecordFile; 2], Failure> {
        let claim = |seat| RecordFile::claim(&folder.join(self.file_name(index, seat)));
        Ok([claim(0)?, claim(1)?])
    }
}

impl Match<'_> {
    fn bot(&self, player: &Player) -> Result<Box<dyn Bot>, Failure> {
        let thinking = &self.arguments.thinking;
        let think = thinking.time().unwrap_or(DEFAULT_THINK);
        let budget = if thinking.has_nodes() { thinking.budget() } else { Budget::Time(think) };
        Ok(match player {
            Player::Classic => Box::new(Classic::new(Policy::Trained)),
            Player::Modern => Box::new(Modern::new(budget).playing_for(Aim::Attack)),
            Player::External(command) => Box::new(self.launcher.start(command, think)?),
        })
    }

    fn play(&self, index: u64) -> Result<Played, Failure> {
        let game =
            |index| Recorder::start(Setup::new(self.rules.clone(), self.seed.wrapping_add(index)));
        let mut duel =
            Duel::new([game(index)?, game(index ^ 1)?], self.seed.wrapping_add(index / 2));
        let (mut a, mut b) = (self.bot(&self.arguments.a)?, self.bot(&self.arguments.b)?);
        let ending = (0..MAX_ROUNDS).find_map(|_| play_round(&mut duel, [&mut *a, &mut *b]));
        let (verdict, forfeits) = ending
            .map_or((Verdict::Draw, [None, None]), |ending| (ending.verdict, ending.forfeits));
        self.launcher.wait_out_interruption();
        if let Some(folder) = &self.arguments.record {
            self.record(folder, index, duel.games(), forfeits[1].as_ref())?;
        }
        let views = duel.games().each_ref().map(Game::view);
        let pieces = views[0].pieces().max(views[1].pieces());
        Ok(Played { verdict, forfeits, pieces, attack: views.map(|view| view.attack()) })
    }

    /// Writes a replay for each side. They get the same labels as any other stored duel, so that
    /// `tetris replay` shows both boards.
    fn record(
        &self,
        folder: &Path,
        index: u64,
        games: &[Recorder; 2],
        forfeit_of_b: Option<&Forfeit>,
    ) -> Result<(), Failure> {
        let Arguments { a, b, .. } = self.arguments;
        let names = [format!("A {}", a.name()), format!("B {}", b.name())];
        let [mut first, second] = [0, 1].map(|seat| {
            let replay = games[seat]
                .replay()
                .with_label("rules", &self.rules_name)
                .with_label("mode", Mode::Endless.name());
            replay.with_label("apart", "versus").with_label("player", &names[seat])
        });
        first = first
            .with_label("opponent", &names[1])
            .with_label("partner", &self.arguments.file_name(index, 1));
        if let Some(forfeit) = forfeit_of_b {
            first = first.with_label("forfeit", &forfeit.to_string());
        }
        let [first_file, second_file] = self.arguments.claim_files(folder, index)?;
        second_file.write(&second)?;
        first_file.write(&first)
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
            attack_per_piece: [0, 1].map(|seat| total(&|game| game.attack[seat]) / pieces.max(1.0)),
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

/// The 95% Wilson score interval. Unlike the mean plus or minus two standard errors, it stays
/// accurate when the share is near 0 or 1.
fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let pull = 1.96f64.powi(2) / games;
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt();
    [-reach, reach].map(|side| ((share + pull / 2.0 + side) / (1.0 + pull)).clamp(0.0, 1.0))
}
