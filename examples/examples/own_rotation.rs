//! A rotation system of your own: shapes from pictures, and kicks that reach far.

use tetris_core::rotation::{Kicks, Table};
use tetris_core::rules::Tables;
use tetris_core::{Button, Engine, Game, Kind, Orientation, Rules, Turn, factory::Sequence};

/// Every orientation rests on the bottom of its box, and I, S and Z have only two orientations. A
/// mistake in a picture is a compile error that names the piece and the problem.
#[rustfmt::skip]
static SHAPES: Table = Table::from_pictures([
    &[".... .#..",
      ".... .#..",
      ".... .#..",
      "#### .#.."],
    &["... .## ... .#.",
      "#.. .#. ### .#.",
      "### .#. ..# ##."],
    &["... .#. ... ##.",
      "..# .#. ### .#.",
      "### .## #.. .#."],
    &["##",
      "##"],
    &["... #..",
      ".## ##.",
      "##. .#."],
    &["... .#. ... .#.",
      ".#. .## ### ##.",
      "### .#. .#. .#."],
    &["... ..#",
      "##. .##",
      ".## .#."],
]);

/// A vertical I that turns next to a wall is kicked up to three columns away from it.
static TABLES: Tables = Tables::builder()
    .shapes(&SHAPES)
    .kicks(&[Kind::I], Orientation::East, Turn::Clockwise, &[(1, 0), (-1, 0), (-2, 0), (-3, 0)])
    .build();

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rules = Rules::guideline();
    // Turns that are not in our table keep the kicks that the rules have when the tables go in.
    rules.rotation.kicks = Kicks::None;
    let rules = rules.with_tables(&TABLES);

    let mut game = Engine::builder(rules).factory(Sequence::new([Kind::I])).build()?;
    game.tap(Button::Clockwise);
    (0..9).for_each(|_| game.tap(Button::Right));
    println!("At the wall: {:?}", game.view().piece());
    game.tap(Button::Clockwise);
    println!("Kicked clear: {:?}", game.view().piece());
    assert_eq!(game.view().piece().map(|piece| piece.x()), Some(6));
    Ok(())
}
