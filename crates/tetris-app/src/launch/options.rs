//! The game options of the command line, and the game that they choose.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tetris_core::rules::{Goal, LevelSystem};
use tetris_core::{Game, Mode, Rules, SetupError};
use tetris_formats::Setup;

use super::bot_command::BotCommand;
use super::choice::{Choice, fresh_seed};
use super::failure::Failure;
use super::opponent::Opponent;
use super::sources::{QueueOption, load_board, load_rules, parse_hold};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Game options", about = None, long_about = None)]
pub struct GameOptions {
    /// A preset that `tetris rules` lists, or a rules file [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<PathBuf>,
    /// marathon, sprint, ultra, cheese, dig, endless or practice
    #[arg(long, value_name = "NAME", value_parser = parse_mode)]
    pub mode: Option<Mode>,
    /// The mode's goal: lines, seconds for ultra, rows for cheese and dig, or the level for a tgm marathon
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
    /// These pieces, such as TIOLJSZ, or a draw from a pattern, such as T,*p4. A closing ... goes on at random
    #[arg(long, value_name = "PIECES")]
    pub queue: Option<String>,
    /// The piece that starts in hold
    #[arg(long, value_name = "PIECE")]
    pub hold: Option<String>,
    /// Starts from the board in this file or fumen. A fumen's quiz sets the hold and the queue too
    #[arg(long, value_name = "FILE|FUMEN")]
    pub board: Option<PathBuf>,
    /// The page of that fumen [default: 1]
    #[arg(long, value_name = "N", requires = "board", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    pub page: Option<usize>,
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

/// A clap value parser for a number in `range`. Its error message states the range.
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

/// A warning, if a fumen has several pages and `--page` chose none.
pub fn remark_on_pages(pages: usize, page: Option<usize>) -> Option<String> {
    (pages > 1 && page.is_none())
        .then(|| format!("this is page 1 of the fumen's {pages}; --page chooses another"))
}

fn parse_mode(name: &str) -> Result<Mode, String> {
    Mode::from_name(name).ok_or_else(|| {
        let names: Vec<_> = Mode::ALL.iter().map(|mode| mode.name()).collect();
        format!("the modes are {}", names.join(", "))
    })
}

impl GameOptions {
    pub fn choose(&self, default_mode: Mode) -> Result<Choice, Failure> {
        let (rules_name, rules) = load_rules(self.rules.as_deref())?;
        // A goal is of no use in an endless game, so asking for one implies a marathon.
        let default_mode = if self.versus.is_some() { Mode::Endless } else { default_mode };
        let default_mode = if self.goal.is_some() { Mode::Marathon } else { default_mode };
        let mode = self.mode.unwrap_or(default_mode);
        let mut setup = Setup::new(self.adjust(rules, mode)?, self.seed.unwrap_or_else(fresh_seed));
        let kinds = setup.rules.kinds();
        let queue =
            self.queue.as_deref().map(|source| QueueOption::load(source, kinds)).transpose()?;
        let board = self.board.as_deref().map(|source| load_board(source, self.page, &setup.rules));
        let board = board.transpose()?;
        let queue = queue.or_else(|| QueueOption::of_board(board.as_ref()?));
        if let Some(QueueOption { pattern, then_random }) = &queue {
            (setup.queue, setup.then_random) = (Some(pattern.draw(setup.seed)), *then_random);
        }
        setup.held = parse_hold(self.hold.as_deref(), kinds)?;
        let pages = board.as_ref().map_or(0, |board| board.pages);
        if let Some(board) = board {
            if queue.is_none() && !board.queue.is_empty() {
                (setup.queue, setup.held) = (Some(board.queue), setup.held.or(board.held));
            }
            setup.stack = Some(board.stack);
        }
        if setup.held.is_some() && !setup.rules.hold {
            let what = if self.hold.is_some() { "--hold" } else { "a quiz with a piece in hold" };
            return Err(Failure::Usage(format!(
                "{what} cannot be used with {rules_name}, which has no hold"
            )));
        }
        if self.board.is_some() {
            setup.start().map_err(|error| Failure::Fault(format!("--board: {error}")))?;
        }
        Ok(Choice {
            setup,
            rules_name,
            mode,
            opponent: self.versus.clone(),
            fixed_seed: self.seed.is_some(),
            pattern: queue.map(|queue| queue.pattern),
            pages,
        })
    }

    /// A warning, if the game leaves part of what the options gave unused.
    pub fn remark(&self, choice: &Choice) -> Option<String> {
        let remarks = [self.remark_on_goal(choice), remark_on_pages(choice.pages, self.page)];
        remarks.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
    }

    /// A warning, if `--goal` asks for more garbage rows than fit on the board in dig mode.
    fn remark_on_goal(&self, choice: &Choice) -> Option<String> {
        let (Goal::Dig(goal), Some(_)) = (choice.setup.rules.goal, self.goal) else { return None };
        let rows = choice.setup.start().ok()?.view().rows_to_dig();
        (u32::from(rows) < goal).then(|| {
            format!(
                "this dig plays {rows} rows, as {goal} do not fit; --mode cheese takes any goal"
            )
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
                        "--goal cannot be used with {mode}, which has no goal"
                    )));
                }
                Goal::Level(_) => Goal::Level(goal),
                Goal::Seconds(_) => Goal::Seconds(goal),
                Goal::Dig(_) => Goal::Dig(goal),
                Goal::Cheese(_) => Goal::Cheese(goal),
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
        if rules.undo {
            return Err(Failure::Usage(
                "--versus cannot be used with practice, or any rules with undo".to_owned(),
            ));
        } else if let Opponent::External(_) = opponent {
            BotCommand::check_rules(rules)?;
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
