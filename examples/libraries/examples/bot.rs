//! Runs both bots: the modern bot plays a game for attack, and the classic bot runs its benchmark.

use tetris_bot::{Budget, Classic, Modern, Policy, Position};
use tetris_core::{Engine, Game, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Engine::new(Rules::guideline(), 1)?;
    let bot = Modern::new(Budget::Nodes(10_000));
    while game.view().pieces() < 100
        && let Some(&best) = bot.rank(&Position::of(&game.view())).first()
    {
        game.place(best)?;
    }
    println!("{}{} rows of attack in 100 pieces", game.stack(), game.view().attack());

    let run = Classic::new(Policy::Trained).run(10, 10, 1, 10_000)?;
    println!("{} lines in {} pieces on a board of 10 by 10", run.lines, run.pieces);
    Ok(())
}
