//! Draws the 28 entries of each rotation table from their row masks.

use tetris_core::rotation::{ARS, LED, NES, PIVOT, SRS, Shape, TOP_LEFT, Table, WHOLE_BOX};

const TABLES: [(&str, &Table); 7] = [
    ("SRS", &SRS),
    ("NES", &NES),
    ("ARS", &ARS),
    ("WHOLE_BOX", &WHOLE_BOX),
    ("PIVOT", &PIVOT),
    ("TOP_LEFT", &TOP_LEFT),
    ("LED", &LED),
];

/// Draws row `y` of the box that the shape rotates in.
fn row(shape: &Shape, y: u8) -> String {
    let own_row = usize::from(y.wrapping_sub(shape.bottom()));
    let mask = shape.rows().get(own_row).map_or(0, |mask| mask << shape.left());
    (0..shape.box_size()).map(|x| if mask >> x & 1 == 1 { "[]" } else { " ." }).collect()
}

fn main() {
    for (name, table) in TABLES {
        for turns in table.shapes().chunks(4) {
            println!("{name} {}", turns[0].kind());
            for y in (0..turns[0].box_size()).rev() {
                println!(
                    "{}",
                    turns.iter().map(|shape| row(shape, y)).collect::<Vec<_>>().join("   ")
                );
            }
        }
    }
}
