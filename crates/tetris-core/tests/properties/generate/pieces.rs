//! Random sets of pieces, kept as plain lists so that the model can read them without using the code
//! under test.

use std::collections::BTreeMap;

use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tetris_core::rotation::PieceSet;
use tetris_core::rules::RandomizerKind;
use tetris_core::{Kind, Kinds, Rules};

#[derive(Clone, Debug)]
pub struct OwnPieces {
    /// Whether the set starts from the rules' seven tetrominoes.
    pub keeps_the_seven: bool,
    pub drawn: BTreeMap<Kind, Drawn>,
    /// The bag, as places in the list of kinds. If it is empty, each kind is dealt once.
    deal: Vec<Index>,
}

#[derive(Clone, Debug)]
pub struct Drawn {
    pub picture: String,
    pub spawn: (i8, i8),
    colour: Option<[u8; 3]>,
}

impl OwnPieces {
    pub fn kinds(&self) -> Kinds {
        let seven = Kinds::TETROMINOES.filter(|_| self.keeps_the_seven);
        seven.chain(self.drawn.keys().copied()).collect()
    }

    /// The pieces of one bag, sorted.
    pub fn bag(&self) -> Vec<Kind> {
        let kinds = Vec::from_iter(self.kinds());
        let mut bag = Vec::from_iter(self.deal.iter().map(|place| *place.get(&kinds)));
        bag.sort();
        if bag.is_empty() { kinds } else { bag }
    }

    /// Changes whatever in `rules` could not be played with other pieces.
    pub fn make_room(rules: &mut Rules) {
        (rules.width, rules.height) = (rules.width.max(5), rules.height.max(5));
        if rules.randomizer == RandomizerKind::Nes {
            rules.randomizer = RandomizerKind::SevenBag;
        }
    }

    pub fn apply_to(&self, mut rules: Rules) -> Rules {
        Self::make_room(&mut rules);
        let mut set = match self.keeps_the_seven {
            true => rules.rotation.shapes.to_set().into_builder(),
            false => PieceSet::builder(),
        };
        for (&kind, Drawn { picture, spawn, colour }) in &self.drawn {
            set = set.piece(kind, picture).spawn(kind, spawn.0, spawn.1);
            set = colour.iter().fold(set, |set, &colour| set.colour(kind, colour));
        }
        let letters = String::from_iter(self.bag());
        rules.with_owned_pieces(set.deal(&letters).build())
    }
}

pub fn own_pieces() -> impl Strategy<Value = OwnPieces> {
    let nudge = || prop_oneof![6 => Just(0), 3 => -2..=2i8, 1 => any::<i8>()];
    let drawn = move || {
        (picture(), (nudge(), nudge()), any::<Option<[u8; 3]>>())
            .prop_map(|(picture, spawn, colour)| Drawn { picture, spawn, colour })
    };
    let few = btree_map(any_kind(), drawn(), 1..5);
    let all = vec(drawn(), Kind::COUNT).prop_map(|all| Kinds::EVERY.zip(all).collect());
    let deal = prop_oneof![Just(Vec::new()), vec(any::<Index>(), 1..12)];
    (any::<bool>(), prop_oneof![9 => few, 1 => all], deal)
        .prop_map(|(keeps_the_seven, drawn, deal)| OwnPieces { keeps_the_seven, drawn, deal })
        .boxed()
}

pub fn any_kind() -> impl Strategy<Value = Kind> {
    select(Vec::from_iter(Kinds::EVERY))
}

/// Any 1 to 8 cells in a square, or else a piece that often clears lines or has a tetromino's shape.
pub fn picture() -> impl Strategy<Value = String> {
    let scattered = (1..=5usize).prop_flat_map(|size| {
        btree_set(0..size * size, 1..=(size * size).min(8)).prop_map(move |cells| {
            let letter = |place| if cells.contains(&place) { '#' } else { '.' };
            let row = |y| String::from_iter((0..size).map(|x| letter(y * size + x)));
            Vec::from_iter((0..size).map(row)).join("/")
        })
    });
    let useful =
        ["...../...../#####/...../.....", "#", "##/..", "#./##", ".#./###/...", "##./###/..."];
    prop_oneof![scattered, select(useful.to_vec()).prop_map(String::from)]
}
