//! The boards that a study runs on.

use std::path::PathBuf;

use tetris_app::launch::{BoardText, Failure, load_pattern, remark_on_pages, within};
use tetris_core::{Rules, Stack};
use tetris_formats::share::Card;
use tetris_formats::text::printable;
use tetris_formats::{FormatError, PastedBoard, Pattern};
use tetris_search::Study;

use super::Common;
use super::report::Report;
use crate::commands::warn;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Boards {
    /// The board, as a fumen or in a file; - reads standard input. Several fumens give a result
    /// each [default: an empty one]
    #[arg(long, value_name = "FILE|FUMEN")]
    board: Option<PathBuf>,
    /// The page of each fumen [default: 1]
    #[arg(long, value_name = "N", requires = "board", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    page: Option<usize>,
    /// Takes every page as a board
    #[arg(long, requires = "board", conflicts_with = "page")]
    all_pages: bool,
    /// Follows each board with its mirror image. The queues stay as they are
    #[arg(long, requires = "board")]
    mirror: bool,
}

/// One board, with what applies to it.
pub struct Problem {
    /// Hold is turned off in these rules if `--no-hold` or the fumen's comment says so.
    pub rules: Rules,
    pub board: PastedBoard,
    pub is_hard_drop_only: bool,
    /// Which board this is. It is empty if there is only one.
    source: String,
}

pub type ReadBoards = fn(&str, Option<usize>, &Rules) -> Result<Vec<PastedBoard>, FormatError>;

impl Boards {
    /// Runs `study` on each board, and writes the reports. `title` is for a page of results.
    pub fn run(
        &self,
        (common, rules, title): (&Common, &Rules, &str),
        read: ReadBoards,
        study: impl Fn(&Problem) -> Result<Report, Failure>,
    ) -> Result<(), Failure> {
        let boards = self.load(rules, read)?;
        let has_many_boards = boards.len() > 1 || self.all_pages || self.mirror;
        let numbered = (1..).zip(boards).flat_map(|(number, board)| {
            let mirrored =
                self.mirror.then(|| (format!("board {number}, mirrored"), board.mirrored()));
            [(format!("board {number}"), board)].into_iter().chain(mirrored)
        });
        let mut output = common.output.start(title, has_many_boards, rules)?;
        for (source, board) in numbered {
            let not_applied = |option: &String| {
                format!("`{}` in the fumen's comment is not applied", printable(option))
            };
            warn(board.unused_options.iter().map(not_applied));
            let mut rules = rules.clone();
            rules.hold &= board.allows_hold;
            let is_hard_drop_only = common.hard_drop_only || board.is_hard_drop_only;
            let problem = Problem {
                rules,
                board,
                is_hard_drop_only,
                source: if has_many_boards { source } else { String::new() },
            };
            output.add(&problem.card(), study(&problem))?;
        }
        output.finish()
    }

    fn load(&self, rules: &Rules, read: ReadBoards) -> Result<Vec<PastedBoard>, Failure> {
        let Some(source) = &self.board else {
            return Ok(vec![Stack::new(rules.width, rules.height)?.into()]);
        };
        let source = BoardText::load_or_read_input(source, rules)?;
        if self.page.is_some() || self.all_pages {
            source.require_fumen(if self.all_pages { "--all-pages" } else { "--page" }, rules)?;
        }
        let page = (!self.all_pages).then(|| self.page.unwrap_or(1));
        let boards =
            read(&source.text, page, rules).map_err(|cause| source.refusal("--board", cause))?;
        let pages = boards.iter().map(|board| board.pages).filter(|_| !self.all_pages).max();
        warn(
            remark_on_pages(pages.unwrap_or(0), self.page)
                .map(|remark| remark + ", and --all-pages takes each"),
        );
        Ok(boards)
    }
}

impl Problem {
    /// The pattern that `--pattern` gives, or else the fumen's comment.
    pub fn pattern<'a>(&'a self, flag: &'a Option<Pattern>) -> Result<&'a Pattern, Failure> {
        let missing =
            "--pattern is needed, unless --board is a fumen with a comment such as `4 -p *p7`";
        flag.as_ref()
            .or(self.board.pattern.as_ref())
            .ok_or_else(|| Failure::Usage(missing.to_owned()))
    }

    /// Reads the value of `--pattern`.
    pub fn load_pattern(flag: &Option<String>, rules: &Rules) -> Result<Option<Pattern>, Failure> {
        flag.as_deref().map(|source| load_pattern("--pattern", source, rules.kinds())).transpose()
    }

    pub fn study(&self) -> Study {
        let study = Study::new(&self.rules);
        if self.is_hard_drop_only { study.hard_drop_only() } else { study }
    }

    /// The starting board, as a result.
    pub fn card(&self) -> Card {
        Card {
            source: self.source.clone(),
            comment: self.board.comment.clone(),
            ..Card::new(self.board.stack.clone())
        }
    }
}
