//! Pieces other than the seven tetrominoes.

use std::collections::BTreeSet;

use tetris_core::factory::Sequence;
use tetris_core::rotation::{PieceSet, PieceSetBuilder, SRS, Spins};
use tetris_core::rules::RandomizerKind;
use tetris_core::{
    Cell, Engine, Game, Kind, Orientation, Rules, Spin, Standard, Status, Tiny, Turn,
};

use crate::support::*;

const PLUS: &str = ".#./###/.#.";
static WITH_A_PLUS: PieceSet = PieceSet::builder().tetrominoes(&SRS).piece(Kind::P, PLUS).build();

fn with_a_plus() -> Rules {
    Rules::guideline().with_pieces(&WITH_A_PLUS)
}

#[test]
fn the_preset_has_each_of_the_18_one_sided_pentominoes_once() {
    // Grows every polyomino from one cell. OEIS A001168 counts 63 fixed pentominoes.
    let normalised = |cells: &Cells| {
        let (left, bottom) =
            cells.iter().fold((9, 9), |(x, y), cell| (cell.0.min(x), cell.1.min(y)));
        Cells::from_iter(cells.iter().map(|(x, y)| (x - left, y - bottom)))
    };
    let mut fixed = BTreeSet::from([Cells::from([(0, 0)])]);
    for size in 2..=5 {
        let grown = fixed.iter().flat_map(|cells| {
            let beside =
                cells.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            beside.map(move |cell| normalised(&(cells | &Cells::from([cell]))))
        });
        fixed = grown.filter(|cells| cells.len() == size).collect();
    }
    let rules = Rules::pentomino();
    let turns_of = |kind| {
        BTreeSet::from(Orientation::ALL.map(|facing| cells(rules.shape(kind, facing).at(0, 0))))
    };
    let mut drawn = Vec::from_iter(rules.kinds().flat_map(turns_of));
    drawn.sort();
    assert_eq!((rules.kinds().len(), fixed.len()), (18, 63));
    assert_eq!(drawn, Vec::from_iter(fixed));
}

#[test]
fn a_new_piece_locks_in_its_own_colour_and_is_counted() {
    let game = play(&with_a_plus(), "XXXX.XXXXX", "PT", "hard");
    game.assert_stack("....P..... ...PPP....");
    assert_eq!(game.view().cell(4, 1), Some(Cell::Piece(Kind::P)));
    assert_eq!(
        (game.view().tally().unwrap().pieces(Kind::P), game.view().finesse_faults()),
        (1, None)
    );
}

#[test]
fn five_lines_have_their_own_points_and_attack() {
    let mut game = game(&Rules::pentomino(), &(rows("XXXXXXXXXXXX.", 5) + ".XXXXXXXXXXXX"), "II");
    let lock = game.put(Orientation::East, 12);
    assert_eq!((lock.lines, lock.points, lock.attack), (5, 1600, 6));
    assert_eq!(game.view().tally().unwrap().clears(5, Spin::None), 1);
}

#[test]
fn any_piece_spins_when_it_turns_into_a_place_that_it_cannot_leave() {
    let rules = changed(&with_a_plus(), |rules| rules.spins = Spins::All);
    let turn_in = |board| {
        let piece = rules.shape(Kind::P, Orientation::North).at(3, 0);
        rules.turn(stack(&rules, board).board(), piece, Turn::Clockwise).unwrap().1
    };
    assert_eq!(turn_in("XXXX.XXXXX XXX...XXXX XXXX.XXXXX"), Spin::Full);
    assert_eq!(turn_in("XXX...XXXX XXXX.XXXXX"), Spin::None);
}

#[test]
fn a_factory_that_deals_an_unknown_kind_ends_the_game_without_a_panic() {
    let rules = changed(GUIDELINE, |rules| rules.previews = 0);
    assert_eq!(play(&rules, "", "TP", "hard").status(), Status::UnknownPiece);
    assert_eq!(play(&rules, "", "TP", "hold").status(), Status::UnknownPiece);
    assert_eq!(game(&Rules::pentomino(), "", "O").status(), Status::UnknownPiece);
    let small =
        Engine::builder(Rules::led()).capacity::<Tiny>().factory(Sequence::new([Kind::Nine]));
    assert_eq!(small.build().unwrap().view().status(), Status::UnknownPiece);
}

#[test]
fn a_faulty_set_names_the_piece_and_the_fault() {
    let set = PieceSet::builder;
    let cases: [(PieceSetBuilder, &str); 7] = [
        (set().piece(Kind::P, "../.."), "the picture of P in state 0: the picture is empty"),
        (
            set().piece(Kind::P, "###/###/###"),
            "the picture of P in state 0: a picture can have at most 8",
        ),
        (set().piece(Kind::P, "##/#"), "the picture of P in state 0: a picture must be square"),
        (
            set().piece(Kind::P, "#").piece(Kind::P, PLUS),
            "the picture of P: the letter is used twice",
        ),
        (
            set().pictures(Kind::P, &["##/..", "#./##"]),
            "the picture of P in state R: the cells must be",
        ),
        (set().piece(Kind::P, "#").deal("PQ"), "the deal of Q: the set has no such piece"),
        (set(), "the piece set: it must have at least one piece"),
    ];
    for (builder, start) in cases {
        let message = builder.try_build().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn rules_and_capacities_that_cannot_hold_a_set_refuse_it() {
    let field = |rules: Rules| rules.validate().unwrap_err().field();
    assert_eq!(field(sized(&Rules::pentomino(), 4, 20)), "pieces.I");
    assert_eq!(
        field(changed(&with_a_plus(), |rules| rules.randomizer = RandomizerKind::Nes)),
        "randomizer"
    );
    assert_eq!(
        Engine::builder(with_a_plus()).capacity::<Standard>().build().unwrap_err().field(),
        "pieces"
    );
    assert_eq!(
        Engine::builder(Rules::pentomino()).held(Kind::O).build().unwrap_err().field(),
        "held"
    );
}
