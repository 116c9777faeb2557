//! The game options of the command line, and the game that they choose.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use tetris_core::rules::{Goal, LevelSystem, Preset};
use tetris_core::{Kind, Mode, Rules, SetupError, Stack};
use tetris_formats::text::{self, SMALL_FILE_LIMIT};
use tetris_formats::{Setup, fumen, parse_queue, rules_file};

use super::choice::{Choice, fresh_seed};
use super::failure::Failure;
use super::opponent::Opponent;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Game options", about = None, long_about = None)]
pub struct GameOptions {
    /// A preset that `tetris rules` lists, or a rules file [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<PathBuf>,
    /// marathon, sprint, ultra, dig, endless or practice
    #[arg(long, value_name = "NAME", value_parser = parse_mode)]
    pub mode: Option<Mode>,
    /// The mode's goal: lines, seconds for ultra, rows for dig, or the level for a tgm marathon
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(1..=u32::MAX))]
    pub goal: Option<u32>,
    /// Columns, 4 to 64
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=64u8))]
    pub width: Option<u8>,
    /// Rows, 4 to 60
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=60u8))]
    pub height: Option<u8>,
    /// The level to start at
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=999u32))]
    pub level: Option<u32>,
    /// Repeats a game's pieces [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// Exactly these pieces, such as TIOLJSZ
    #[arg(long, value_name = "PIECES")]
    pub queue: Option<String>,
    /// The piece that starts in hold
    #[arg(long, value_name = "PIECE", value_parser = parse_piece)]
    pub hold: Option<Kind>,
    /// Starts from the board in this file, or from the first page of this fumen
    #[arg(long, value_name = "FILE|FUMEN")]
    pub board: Option<PathBuf>,
    /// Plays against the bot at level 1 to 5, a friend, or tbp:COMMAND for someone else's bot
    #[arg(long, value_name = "WHO", value_parser = Opponent::parse)]
    pub versus: Option<Opponent>,
    /// Writes the game's replay to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Prints the locked cells as a matrix of 0 and 1 whenever they change
    #[arg(long)]
    pub print_data: bool,
}

/// A parser for a flag, whose complaint gives the range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("must be a whole number from {} to {}", range.start(), range.end())
        })
    }
}

fn parse_mode(name: &str) -> Result<Mode, String> {
    Mode::from_name(name).ok_or_else(|| {
        let names: Vec<_> = Mode::ALL.iter().map(|mode| mode.name()).collect();
        format!("the modes are {}", names.join(", "))
    })
}

fn parse_piece(letter: &str) -> Result<Kind, &'static str> {
    letter
        .trim()
        .parse()
        .ok()
        .and_then(Kind::from_letter)
        .ok_or("must be one of I, J, L, O, S, T and Z")
}

impl GameOptions {
    pub fn choose(&self, default_mode: Mode) -> Result<Choice, Failure> {
        let (rules_name, rules) = load_rules(self.rules.as_deref())?;
        // A goal is of no use in an endless game, so asking for one implies a marathon.
        let default_mode = if self.versus.is_some() { Mode::Endless } else { default_mode };
        let default_mode = if self.goal.is_some() { Mode::Marathon } else { default_mode };
        let mode = self.mode.unwrap_or(default_mode);
        let mut setup = Setup::new(self.adjust(rules, mode)?, self.seed.unwrap_or_else(fresh_seed));
        if let Some(queue) = &self.queue {
            setup.queue = Some(load_queue(queue)?);
        }
        if self.hold.is_some() && !setup.rules.hold {
            return Err(Failure::Usage(format!(
                "--hold does not go with {rules_name}, which has no hold"
            )));
        }
        setup.held = self.hold;
        if let Some(path) = &self.board {
            setup.stack = Some(load_stack(path, &setup.rules)?);
            setup.start().map_err(|error| Failure::Fault(format!("--board: {error}")))?;
        }
        Ok(Choice {
            setup,
            rules_name,
            mode,
            opponent: self.versus.clone(),
            fixed_seed: self.seed.is_some(),
        })
    }

    fn adjust(&self, rules: Rules, mode: Mode) -> Result<Rules, Failure> {
        let mut rules = rules.in_mode(mode);
        rules.width = self.width.unwrap_or(rules.width);
        rules.height = self.height.unwrap_or(rules.height);
        rules.levels.start = self.level.unwrap_or(rules.levels.start);
        if let Some(goal) = self.goal {
            rules.goal = match rules.goal {
                _ if matches!(mode, Mode::Endless | Mode::Practice) => {
                    return Err(Failure::Usage(format!(
                        "--goal does not go with {mode}, which has none"
                    )));
                }
                Goal::Level(_) => Goal::Level(goal),
                Goal::Seconds(_) => Goal::Seconds(goal),
                Goal::Dig(_) => Goal::Dig(goal),
                _ => Goal::Lines(goal),
            };
        }
        if let Some(opponent) = &self.versus {
            self.suit_versus(&mut rules, opponent)?;
        }
        rules.validate().map_err(|error| self.blame_flag(&error))?;
        Ok(rules)
    }

    fn suit_versus(&self, rules: &mut Rules, opponent: &Opponent) -> Result<(), Failure> {
        let is_standard =
            (rules.width, rules.height, rules.has_srs_shapes(), rules.hold) == (10, 20, true, true);
        if rules.undo {
            return Err(Failure::Usage(
                "--versus does not go with practice, or any rules with undo".to_owned(),
            ));
        } else if matches!(opponent, Opponent::External(_)) && !is_standard {
            return Err(Failure::Usage(
                "--versus tbp: needs a board of 10 by 20, SRS and hold".to_owned(),
            ));
        }
        // Rising gravity would decide every long duel.
        if self.level.is_none() && !matches!(rules.goal, Goal::Level(_)) {
            (rules.levels.system, rules.levels.start, rules.levels.grades) =
                (LevelSystem::None, 0, false);
        }
        Ok(())
    }

    fn blame_flag(&self, error: &SetupError) -> Failure {
        let flag = match error.field() {
            "levels.start" => "--level",
            field if field.starts_with("goal") && self.goal.is_some() => "--goal",
            field => field,
        };
        Failure::Usage(error.to_string().replacen(error.field(), flag, 1))
    }
}

fn read_small_file(path: &Path) -> Result<String, Failure> {
    text::read_file(path, SMALL_FILE_LIMIT)
        .map(text::decode)
        .map_err(|error| Failure::in_file(path, error))
}

/// The rules of a preset or a file, with their name. A preset wins over a file of the same name.
pub fn load_rules(source: Option<&Path>) -> Result<(String, Rules), Failure> {
    let source = source.unwrap_or(Path::new("guideline"));
    let name = source.to_string_lossy();
    if let Some(preset) = Preset::from_name(&name) {
        return Ok((preset.name().to_owned(), preset.rules()));
    }
    if !name.contains(['.', '/', '\\']) && !source.is_file() {
        let names: Vec<_> = Preset::ALL.iter().map(Preset::name).collect();
        let message = format!(
            "`{name}` is neither a preset nor a file; the presets are {}",
            names.join(", ")
        );
        return Err(Failure::Usage(message));
    }
    let rules = rules_file::parse(&read_small_file(source)?)
        .map_err(|error| Failure::in_file(source, error))?;
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    Ok((text::printable(&name), rules))
}

pub fn load_queue(letters: &str) -> Result<Vec<Kind>, Failure> {
    parse_queue(letters).map_err(|error| Failure::Usage(format!("--queue: {error}")))
}

/// The board of a fumen, or of a file that holds board text or a fumen.
pub fn load_stack(source: &Path, rules: &Rules) -> Result<Stack, Failure> {
    let argument = source.to_string_lossy();
    if fumen::is_fumen(&argument) && !source.is_file() {
        return parse_stack(&argument, rules)
            .map_err(|cause| Failure::Usage(format!("--board: {cause}")));
    }
    parse_stack(&read_small_file(source)?, rules).map_err(|cause| Failure::in_file(source, cause))
}

pub(crate) fn parse_stack(text: &str, rules: &Rules) -> Result<Stack, String> {
    if !fumen::is_fumen(text) {
        return Stack::parse(text, rules.width, rules.height).map_err(|error| error.to_string());
    }
    let first_page = fumen::decode(text).map_err(|error| error.to_string())?.next();
    let stack = first_page.map(|page| page.stack()).filter(|_| rules.width == 10);
    stack.ok_or_else(|| format!("a fumen is 10 wide, but the board is {} wide", rules.width))
}
