//! A rotation system of your own: shapes from pictures, and kicks that reach far.

use tetris_core::rotation::{Kicks, Table};
use tetris_core::rules::Tables;
use tetris_core::{Button, Engine, Game, Kind, Orientation, Rules, Turn, factory::Sequence};

/// Every state lies on the bottom of its box, and I, S and Z have only two. A slip in a picture
/// fails the build, with the piece and the fault.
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

/// An upright I that is turned beside a wall jumps up to three columns clear of it.
static TABLES: Tables = Tables::builder()
    .shapes(&SHAPES)
    .kicks(&[Kind::I], Orientation::East, Turn::Clockwise, &[(1, 0), (-1, 0), (-2, 0), (-3, 0)])
    .build();

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rules = Rules::guideline().with_tables(&TABLES);
    // Turns that have no list of ours would otherwise kick as in SRS.
    rules.rotation.kicks = Kicks::None;

    let mut game = Engine::builder(rules).factory(Sequence::new([Kind::I])).build()?;
    game.tap(Button::Clockwise);
    (0..9).for_each(|_| game.tap(Button::Right));
    println!("At the wall: {:?}", game.view().piece());
    game.tap(Button::Clockwise);
    println!("Kicked clear: {:?}", game.view().piece());
    assert_eq!(game.view().piece().map(|piece| piece.x()), Some(6));
    Ok(())
}
