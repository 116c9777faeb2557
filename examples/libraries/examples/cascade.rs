//! Sticky gravity, as a hook: after a clear, what is left of each piece falls as one, and can clear
//! more rows for a bonus. The variant is recorded, verified and resumed like any other game.

use tetris_core::{Button, Cell, Detailed, Engine, Game, Hooks, Locking, Rules, SetupError, Stack};
use tetris_formats::{Dealer, Recorder, Replay, Setup, parse_queue};

const POINTS_FOR_A_CASCADED_ROW: u32 = 1000;

struct Cascade;

/// Only the `Detailed` capacity knows which cells belong to one piece.
impl Hooks<Detailed> for Cascade {
    fn after_clear(&mut self, lock: &mut Locking<'_, Detailed>) {
        if lock.outcome.lines == 0 {
            return;
        }
        for chain in 1.. {
            while let loose @ [_, ..] = &loose_cells(lock.stack)[..] {
                assert!(lock.stack.move_cells(loose, 0, -1), "loose cells have room to fall");
            }
            let rows = lock.clear_full_rows();
            if rows == 0 {
                break;
            }
            lock.add_points(chain * POINTS_FOR_A_CASCADED_ROW * u32::from(rows));
            lock.add_attack(rows.into());
        }
    }
}

/// The cells of every piece that nothing holds up. Garbage holds itself up. Pieces that rest only on
/// each other are loose, and fall together.
fn loose_cells(stack: &Stack<Detailed>) -> Vec<(u8, u8)> {
    let board = stack.board();
    let places = (0..board.width()).flat_map(|x| (0..board.column_height(x)).map(move |y| (x, y)));
    let mut loose: Vec<_> =
        places.filter(|&(x, y)| matches!(stack.cell(x, y), Some(Cell::Piece(_)))).collect();
    while let Some(&(x, y)) = loose
        .iter()
        .find(|&&(x, y)| y == 0 || board.is_filled(x, y - 1) && !loose.contains(&(x, y - 1)))
    {
        let supported = stack.linked_cells(x, y);
        loose.retain(|cell| !supported.contains(cell));
    }
    loose
}

fn start(setup: &Setup) -> Result<Engine<Dealer, Detailed, Rules, Cascade>, SetupError> {
    setup.builder().capacity().hooks(Cascade).build()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    use Button::{Clockwise, HardDrop, Left, Right};

    let mut setup = Setup::new(Rules::guideline(), 0);
    setup.rules.height = 8;
    setup.stack = Some("XXX....XXX\n.XXXXXXXXX\nXXXXXXXXX.".parse()?);
    setup.queue = Some(parse_queue("IOITT")?);

    let mut game = Recorder::new(start(&setup)?, setup);
    let upright_on_the_left = [Clockwise, Left, Left, Left, Left, Left, HardDrop];
    let square_on_the_right = [Right, Right, Right, Right, HardDrop];
    upright_on_the_left.into_iter().chain(square_on_the_right).for_each(|button| game.tap(button));
    println!("{}", game.inner().stack());
    game.tap(HardDrop);
    println!("{}", game.inner().stack());
    println!(
        "One row cleared, and the I fell whole into another. The O stays whole, above its gap."
    );
    assert_eq!((game.view().lines(), game.view().column(9)), (2, 0b110));

    let replay = Replay::from_bytes(&game.replay().to_bytes())?;
    println!("As a plain game: {}", replay.verify().expect_err("the plain game has no cascade"));
    let verified = replay.verify_with(start(replay.setup())?)?;
    println!("As a cascade game it verifies, with {} points", verified.view().score());

    let mut resumed = replay.resume_with(start(replay.setup())?)?;
    resumed.tap(HardDrop);
    println!("Resumed, it has placed {} pieces", resumed.view().pieces());
    Ok(())
}
