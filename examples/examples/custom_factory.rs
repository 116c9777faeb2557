//! A custom piece factory that uses `rand`: it deals any piece except the one it dealt last.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use tetris_core::{Engine, Game, Kind, PieceFactory, Rules, SetupError};

struct NoRepeats {
    random: StdRng,
    last: Option<Kind>,
}

impl PieceFactory for NoRepeats {
    fn next_piece(&mut self) -> Option<Kind> {
        let others = Kind::ALL.into_iter().filter(|&kind| Some(kind) != self.last);
        self.last = others.choose(&mut self.random);
        self.last
    }
}

fn main() -> Result<(), SetupError> {
    let factory = NoRepeats { random: StdRng::seed_from_u64(7), last: None };
    let game = Engine::builder(Rules::guideline()).factory(factory).build()?;
    println!("Next: {}", game.view().previews().map(Kind::letter).collect::<String>());
    Ok(())
}
