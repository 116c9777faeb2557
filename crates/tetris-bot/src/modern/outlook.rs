//! What is known of the pieces to come.

use tetris_core::Kind;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// For each tetromino, 1 if it can come next, and otherwise 0. At least one can.
    pub next: [i32; 7],
    /// How many other pieces will probably come before the next T.
    pub wait_for_t: u8,
    /// The same for the next I.
    pub wait_for_i: u8,
}

impl Outlook {
    /// The outlook when the `known` pieces come first, and then the rest of the `bag` in any order.
    pub fn new(known: &[Kind], bag: &[Kind]) -> Self {
        let wait = |kind| {
            let in_bags = if bag.contains(&kind) { bag.len() / 2 } else { bag.len() + 3 };
            known.iter().position(|&each| each == kind).unwrap_or(known.len() + in_bags).min(10)
                as u8
        };
        let possible = known.get(..1).unwrap_or(bag);
        let next = Kind::ALL.map(|kind| i32::from(possible.contains(&kind)));
        let next = if next.contains(&1) { next } else { [1; 7] };
        Self { next, wait_for_t: wait(Kind::T), wait_for_i: wait(Kind::I) }
    }
}
