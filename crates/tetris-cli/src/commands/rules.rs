//! `tetris rules` and `tetris pieces`.

use std::path::Path;

use tetris_app::launch::{Failure, load_rules};
use tetris_core::rotation::Shape;
use tetris_core::rules::Preset;
use tetris_core::{Kind, Orientation, Rules};
use tetris_formats::rules_file;

use super::print;

pub fn rules(name: Option<&Path>, with_tables: bool) -> Result<(), Failure> {
    if name.is_some() {
        let (_, rules) = load_rules(name)?;
        let write =
            if with_tables { rules_file::to_string_with_tables } else { rules_file::to_string };
        return print(&write(&rules));
    }
    let line = |preset: &Preset| format!("{:<11}{}\n", preset.name(), preset.summary());
    print(&Preset::ALL.iter().map(line).collect::<String>())
}

pub fn pieces(rules: Option<&Path>) -> Result<(), Failure> {
    let (_, rules) = load_rules(rules)?;
    let kinds = Vec::from_iter(rules.kinds().map(|kind| draw_kind(&rules, kind)));
    print(&format!("   0      R      2      L\n{}", kinds.join("\n")))
}

/// Draws the four orientations side by side, each in the box that it rotates in.
fn draw_kind(rules: &Rules, kind: Kind) -> String {
    let shapes = Orientation::ALL.map(|orientation| rules.shape(kind, orientation));
    let size = shapes[0].box_size();
    let line = |y| {
        let label = if y + 1 == size { kind.letter() } else { ' ' };
        let rows = shapes.map(|shape| format!("{:<7}", draw_row(shape, y))).concat();
        format!("{label}  {}\n", rows.trim_end())
    };
    (0..size).rev().map(line).collect()
}

fn draw_row(shape: Shape, y: u8) -> String {
    let in_box = shape.at(shape.left(), shape.bottom());
    (0..shape.box_size()).map(|x| if in_box.covers(x, y) { '#' } else { '.' }).collect()
}
