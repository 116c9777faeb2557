//! Sets of pieces in rules files, queues, boards and replays.

use tetris_core::rotation::{PieceSet, SRS};
use tetris_core::{Button, Cell, Game, Input, Kind, Mode, Rules};
use tetris_formats::rules_file::{parse, to_string};
use tetris_formats::{
    PastedBoard, Pattern, Playback, Recorder, Replay, Setup, fumen, parse_queue_of,
};

/// The example of a set of pieces from `docs/rules-files.md`.
fn example() -> &'static str {
    let section =
        include_str!("../../../../docs/rules-files.md").split("## Own pieces").nth(1).unwrap();
    section.split("```").nth(1).unwrap().trim_start_matches("toml")
}

#[test]
fn the_manual_s_example_gives_the_same_rules_as_the_builder_however_it_is_saved() {
    let set = PieceSet::builder().tetrominoes(&SRS).piece(Kind::P, ".#./###/.#.");
    let set = set.colour(Kind::P, [0xff, 0x88, 0xcc]).deal("IIJLOSTZP").build();
    let expected = Rules::guideline().with_owned_pieces(set);
    let on_lines = example().replace(r#"".#./###/.#.""#, "\"\"\"\n  .#.\n  ###\n  .#.\n\"\"\"");
    for text in
        [example().to_owned(), example().to_uppercase(), example().replace('\n', "\r\n"), on_lines]
    {
        assert_eq!(parse(&text).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(parse(&to_string(&expected)), Ok(expected));
}

#[test]
fn a_set_may_replace_the_seven_and_give_each_piece_its_own_turns_kicks_and_spawn() {
    let text = r###"
        rotation.shapes = "none"
        pieces.2 = { shape = "##/..", spawn = [-3, 0] }
        pieces.v.shape = "#./##"
        rotation.pictures.2 = ["##/..", "#./#."]
        rotation.tests.V."0>R" = [[2, 0]]
    "###;
    let rules = parse(text).unwrap();
    assert_eq!(rules.kinds().to_string(), "V2");
    assert_eq!(rules.spawn_piece(Kind::Two).x(), 1);
    let (north, turn) = (tetris_core::Orientation::North, tetris_core::Turn::Clockwise);
    assert_eq!(rules.kick_list(Kind::V, north, turn), Some(&[(2, 0)][..]));
    assert_eq!(parse(&to_string(&rules)), Ok(rules));
}

#[test]
fn each_fault_in_a_set_is_reported_with_its_line() {
    let cases = [
        (
            "width = 4\n[pieces.P]\nshape = '...../...../#####/...../.....'",
            2,
            "too large for the board",
        ),
        ("[pieces.P]\nshape = '../..'", 2, "the picture is empty"),
        ("[pieces.P]\nshape = ''", 2, "the picture is empty"),
        ("[pieces.P]\ncolour = '#ffffff'", 1, "needs a shape"),
        ("[pieces.P]\nshape = '#'\n[pieces.p]\nshape = '#'", 3, "twice"),
        ("[pieces.P]\nshape = '#'\n[pieces.P]\nshape = '#'", 3, "twice"),
        ("\n[pieces.X]\nshape = '#'", 2, "not X, G, 0 or 1"),
        ("[pieces.PQ]\nshape = '#'", 1, "one letter or digit"),
        ("hold = true\ndeal = 'IJP'", 2, "`P` is not a piece"),
        ("deal = ''", 1, "the letters of one bag"),
        ("[pieces.P]\nshape = '#'\ncolour = 'pink'", 3, "six hex digits"),
        ("rotation.shapes = 'none'", 1, "needs a piece"),
    ];
    for (text, line, cause) in cases {
        let message = parse(text).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(cause),
            "{text}\n{message}"
        );
    }
}

#[test]
fn queues_patterns_and_boards_take_the_letters_of_the_rules() {
    use Kind::{F, P, U};
    let (rules, kinds) = (Rules::pentomino(), Rules::pentomino().kinds());
    assert_eq!(parse_queue_of("f, p", kinds), Ok(vec![F, P]));
    assert!(parse_queue_of("O", kinds).is_err());
    let draws = |text| Pattern::parse_of(text, kinds).unwrap().branches()[0].clone();
    assert_eq!(draws("[FU]P"), [(vec![F, U], 1), (vec![P], 1)]);
    assert_eq!(draws("[FU]p2"), [(vec![F, U], 2)]);
    assert_eq!(draws("*!")[0].1, 18);
    let board = PastedBoard::read_for("|UU.........pp|", &rules).unwrap();
    assert_eq!([0, 12].map(|x| board.stack.cell(x, 0)), [U, P].map(|kind| Some(Cell::Piece(kind))));
    let refusal = PastedBoard::read_for("v115@vhAAgH", &rules).unwrap_err().to_string();
    assert!(refusal.starts_with("fumen is only for the seven tetrominoes"), "{refusal}");
}

#[test]
fn a_replay_holds_its_set_and_plays_back_but_is_no_fumen() {
    let mut setup = Setup::new(Rules::pentomino().in_mode(Mode::Practice), 5);
    setup.stack = Some(PastedBoard::read_for("WW..........Y", &setup.rules).unwrap().stack);
    (setup.queue, setup.then_random, setup.held) =
        (Some(vec![Kind::Y, Kind::Z]), true, Some(Kind::W));
    let mut game = Recorder::start(setup).unwrap();
    for _ in 0..3 {
        game.input(Input::Place(game.view().ghost().unwrap().into()), &mut |_| {});
        game.tap(Button::Hold);
        game.tap(Button::HardDrop);
    }
    let replay = Replay::from_bytes(&game.replay().to_bytes()).unwrap();
    let played = replay.verify().unwrap();
    assert_eq!(played.view().pieces(), 6);
    assert_eq!(played.view().to_stack::<tetris_core::Full>(), game.view().to_stack());
    let refusal = fumen::encode_replay(Playback::new(replay).unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("only for the seven tetrominoes"), "{refusal}");
}
