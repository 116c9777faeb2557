//! `tetris perft`.

use std::path::PathBuf;
use std::time::Instant;

use tetris_app::launch::{Failure, load_board, load_rules, remark_on_pages, within};
use tetris_core::rotation::Spins;
use tetris_core::{Board, Engine, Rules, Standard};
use tetris_formats::{PastedBoard, parse_queue_of};
use tetris_search::{MAX_PERFT_DEPTH, MoveGenerator, PerftError, perft};

use super::bots::Workers;
use super::{note, print, warn};

const CONVENTIONS: &str = "\
Without --rules, the board is 10 by 60, under SRS without half turns or spins, and pieces spawn in
row 19. There is no hold. Placements differ by their cells or their spin, full rows clear, and a
blocked spawn has no moves.

Examples:
  tetris perft --queue IOLJSZT --depth 6
  tetris perft --rules league --width 12 --queue TIOLJ";

const SPAWN_ROW: u8 = 19;

#[derive(Debug, clap::Args)]
#[command(after_help = CONVENTIONS)]
pub struct Arguments {
    /// The pieces to place, such as IOLJSZT
    #[arg(long, value_name = "PIECES")]
    queue: String,
    /// A preset that `tetris rules` lists, or a rules file
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Columns, 4 to 64
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=64u8))]
    width: Option<u8>,
    /// Rows, 4 to 60
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(4..=60u8))]
    height: Option<u8>,
    /// Starts from the board in this file or fumen [default: an empty one]
    #[arg(long, value_name = "FILE|FUMEN")]
    board: Option<PathBuf>,
    /// The page of that fumen [default: 1]
    #[arg(long, value_name = "N", requires = "board", allow_negative_numbers = true, value_parser = within(1..=usize::from(u16::MAX)))]
    page: Option<usize>,
    /// How many of the pieces to place [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=MAX_PERFT_DEPTH))]
    depth: Option<usize>,
    #[command(flatten)]
    workers: Workers,
    /// The row of a new piece's lowest cells, from 0 at the floor [default: 19, or where the rules
    /// say with --rules or --height]
    #[arg(long, value_name = "Y", allow_negative_numbers = true, value_parser = within(0..=62u8))]
    spawn_row: Option<u8>,
}

impl Arguments {
    fn generator(&self) -> Result<MoveGenerator, Failure> {
        let (_, mut rules) = load_rules(self.rules.as_deref())?;
        if self.rules.is_none() {
            (rules.height, rules.spins) = (60, Spins::None);
        }
        rules.width = self.width.unwrap_or(rules.width);
        rules.height = self.height.unwrap_or(rules.height);
        let generator = MoveGenerator::new(&rules)?;
        let rows = Engine::new(rules, 0)?.board().ceiling();
        let is_usual = self.rules.is_none() && self.height.is_none();
        match self.spawn_row.or(is_usual.then_some(SPAWN_ROW)) {
            Some(row) if row >= rows => Err(Failure::Usage(format!(
                "--spawn-row is {row}, but the board has only {rows} rows"
            ))),
            Some(row) => Ok(generator.with_spawn_row(row)),
            None => Ok(generator),
        }
    }

    fn board(&self, rules: &Rules) -> Result<Board, Failure> {
        let mut board = Engine::new(rules.clone(), 0)?.board().clone();
        if let Some(path) = &self.board {
            let PastedBoard { stack, pages, .. } = load_board(path, self.page, rules)?;
            warn(remark_on_pages(pages, self.page));
            for (x, y) in (0..rules.width).flat_map(|x| (0..64).map(move |y| (x, y))) {
                board.set(x, y, stack.board().is_filled(x, y));
            }
        }
        Ok(board)
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let generator = arguments.generator()?;
    let queue = parse_queue_of(&arguments.queue, generator.rules().kinds())
        .map_err(|error| Failure::Usage(format!("--queue: {error}")))?;
    let depth = arguments.depth.unwrap_or(queue.len());
    let queue = queue.get(..depth).ok_or_else(|| {
        Failure::Usage(format!("--depth is {depth}, but the queue has only {} pieces", queue.len()))
    })?;

    let (board, threads) = (arguments.board(generator.rules())?, arguments.workers.count());

    let start = Instant::now();
    // A board of the smaller capacity is quicker to copy.
    let leaves = match board.to_capacity::<Standard>() {
        Ok(board) => perft(&generator, &board, queue, threads),
        Err(_) => perft(&generator, &board, queue, threads),
    };
    let leaves = leaves.map_err(|error| match error {
        PerftError::TooDeep(_) => Failure::Usage(format!("--queue: {error}")),
        _ => Failure::Fault(error.to_string()),
    })?;
    let seconds = start.elapsed().as_secs_f64();
    print(&format!("{leaves}\n"))?;
    let speed = leaves as f64 / seconds.max(1e-9) / 1e6;
    note(&format!("{seconds:.4} s, {speed:.1} million leaves a second"));
    Ok(())
}
