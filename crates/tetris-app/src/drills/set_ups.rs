//! Well-known starting boards for a perfect clear.

#[derive(Debug)]
pub(crate) struct SetUp {
    /// The set-up's key in the notebook file. It must never change, or players lose their results.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub(super) rows: &'static str,
    pub(super) lines: u8,
    pub(super) pattern: &'static str,
}

#[rustfmt::skip]
pub(crate) const SET_UPS: [SetUp; 6] = [
    SetUp {
        name: "opener", title: "The usual opener", about: "Six pieces of the first bag are placed, and the I is yours to use",
        rows: "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT", lines: 4, pattern: "I,*p4",
    },
    SetUp {
        name: "opener_with_i", title: "The opener, I placed", about: "The whole first bag is placed, and three pieces finish it",
        rows: "ILLL....SS\nILOO...SST\nIJOO..ZZTT\nIJJJ...ZZT", lines: 4, pattern: "*p4",
    },
    SetUp {
        name: "box", title: "The 4 by 4 box", about: "Six pieces make a block, and the T is yours to use",
        rows: "LLLJJJ....\nLZOOSJ....\nZZOOSS....\nZIIIIS....", lines: 4, pattern: "T,*p4",
    },
    SetUp {
        name: "two_lines", title: "Two lines", about: "Five pieces on an empty board",
        rows: "", lines: 2, pattern: "*p3,*p3",
    },
    SetUp {
        name: "seven_pieces", title: "A whole bag", about: "Three pieces are placed, and a new bag must finish it",
        rows: "LLL.......\nLOO.......\nJOO.......\nJJJ.......", lines: 4, pattern: "*p7,*",
    },
    SetUp {
        name: "first", title: "From nothing", about: "The first perfect clear of a game: ten pieces",
        rows: "", lines: 4, pattern: "*p7,*p4",
    },
];
