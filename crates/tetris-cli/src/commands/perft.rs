//! `tetris perft`.

use std::path::PathBuf;
use std::time::Instant;

use tetris_app::launch::{Failure, load_board, remark_on_pages, within};
use tetris_core::rotation::Spins;
use tetris_core::{Board, Rules, Standard};
use tetris_formats::{PastedBoard, parse_queue};
use tetris_search::{MAX_PERFT_DEPTH, MoveGenerator, PerftError, perft};

use super::bots::Workers;
use super::{note, print, warn};

const CONVENTIONS: &str = "\
The board is 10 wide, under SRS without half turns or hold. Placements differ by their cells, full
rows clear, and a blocked spawn has no moves.

Example:
  tetris perft --queue IOLJSZT --depth 6";

#[derive(Debug, clap::Args)]
#[command(after_help = CONVENTIONS)]
pub struct Arguments {
    /// The pieces to place, such as IOLJSZT
    #[arg(long, value_name = "PIECES")]
    queue: String,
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
    /// The row of a new piece's lowest cells, from 0 at the floor
    #[arg(long, value_name = "Y", default_value_t = 19, allow_negative_numbers = true, value_parser = within(0..=62u8))]
    spawn_row: u8,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let queue = parse_queue(&arguments.queue)
        .map_err(|error| Failure::Usage(format!("--queue: {error}")))?;
    let depth = arguments.depth.unwrap_or(queue.len());
    let queue = queue.get(..depth).ok_or_else(|| {
        Failure::Usage(format!("--depth is {depth}, but the queue has only {} pieces", queue.len()))
    })?;

    let mut rules = Rules::guideline();
    (rules.height, rules.spins) = (60, Spins::None);
    let generator = MoveGenerator::new(&rules)?.with_spawn_row(arguments.spawn_row);
    let mut board = Board::<Standard>::new(rules.width, rules.height)?;
    if let Some(path) = &arguments.board {
        let PastedBoard { stack, pages, .. } = load_board(path, arguments.page, &rules)?;
        warn(remark_on_pages(pages, arguments.page));
        for (x, y) in (0..rules.width).flat_map(|x| (0..64).map(move |y| (x, y))) {
            board.set(x, y, stack.board().is_filled(x, y));
        }
    }

    let start = Instant::now();
    let leaves = perft(&generator, &board, queue, arguments.workers.count());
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
