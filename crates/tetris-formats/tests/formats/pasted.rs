//! Boards, fumens and queues as people paste them.

use tetris_core::Kind::{I, L, O, S, T, Z};
use tetris_core::{Button, Game, Kind, Rules, Stack};
use tetris_formats::{PastedBoard, Pattern, Recorder, Replay, Setup, fumen, rules_file};

const SLOT: &str = "XX........\nX...XXXXXX";
const FUMEN: &str = "v115@HhB8HeA8CeH8AeG8JeAgH";

fn read(text: &str) -> Result<PastedBoard, String> {
    PastedBoard::read(text, 10, 20).map_err(|error| error.to_string())
}

#[test]
fn a_board_reads_the_same_however_it_is_drawn() {
    let slot: Stack = Stack::parse(SLOT, 10, 20).unwrap();
    for text in [
        "XX........\nX...XXXXXX\n----------",
        "XX........\nX...XXXXXX\n==========\n0123456789",
        "X X . . . . . . . .\nX . . . X X X X X X",
        "|XX........|\n|X...XXXXXX|\n+----------+",
        "|XX        |\n|X   XXXXXX|\n------------",
        "│████ · · · · · · · ·│\n│██ · · ·████████████│\n╰────────────────────╯",
        "|[][]                |\n|[]      [][][][][][]|",
        "[][] . . . . . . . .\n[] . . .[][][][][][]",
        "🟦🟦⬛⬛⬛⬛⬛⬛⬛⬛\n🟦⬛⬛⬛🟥🟥🟥🟥🟥⬜",
        "🟦🟦⬜⬜⬜⬜⬜⬜⬜⬜\n🟦⬜\u{fe0f}⬜⬜🟥🟥🟥🟥🟥🟥",
        "```text\nXX........\nX...XXXXXX\n```",
        "TSD setup\n\nXX........\nX...XXXXXX\nHave fun",
        "# TSD setup\nXX........ # the roof\n// the slot\nX...XXXXXX",
        "##........\n#...######",
        "<playfield>\nGG........\nG...GGGGGG\n</playfield>",
        "{{pfstart}}\n{{pfrow|G|G| | | | | | | | }}\n{{pfrow|G|.|.|.|G|G|G|G|G|G}}\n{{pfend}}",
        "X,X,.,.,.,.,.,.,.,.\nX,,,,X,X,X,X,X,X",
        "X\tX\t\t\t\t\t\t\t\t\r\nX\t\t\t\tX\tX\tX\tX\tX\tX\r\n",
        "[[1, 1, 0, 0, 0, 0, 0, 0, 0, 0],\n [1, 0, 0, 0, 1, 1, 1, 1, 1, 1]]",
        "XX……..\n\nX…XXXXXX\n",
        "2\nXX________\nX___XXXXXX",
        "----------\nXX--------\nX---XXXXXX",
        "XX......../X...XXXXXX",
        "S/Z set-up\nXX........ / X...XXXXXX/",
        "XX........ <- clear this one first\nX...XXXXXX ← then this",
        "---------- The well-known opener\nQueue: TIOLSZJTIO\nXX........\nX...XXXXXX",
        "# an earlier try: v115@9gD8DeF8CeG8BeH8CeC8JeAgH\nXX........\nX...XXXXXX",
        "XX........ // was v115@9gD8DeF8CeG8BeH8CeC8JeAgH\nX...XXXXXX",
        &format!("{:0>200}\n", "11000000001000111111"),
    ] {
        assert_eq!(
            read(text).map(|board| board.stack.board().clone()),
            Ok(slot.board().clone()),
            "{text}"
        );
    }
    assert_eq!(read("4\nXX________").unwrap().lines, Some(4));
    assert_eq!(read("XX--------\n----------").unwrap().stack.board().stack_height(), 2);
}

#[test]
fn a_slip_or_a_doubt_is_named_and_never_skipped() {
    for (text, cause) in [
        ("XX.......\nX...XXXXXX", "line 1: the row has 9 cells"),
        ("A title\nXXA.......\nX...XXXXXX", "line 2: 'A' is not a cell"),
        ("XX........\nX . . . X X X X X", "line 2: the row has 9 cells"),
        ("XX........\nand then\nX...XXXXXX", "line 2: 'a' is not a cell"),
        ("XX........\nXX........\n\nX...XXXXXX", "line 3: a blank line between rows"),
        ("⬜⬜⬛⬛⬛⬛⬛⬛⬛⬛", "either could be the empty cells"),
        ("XX......XX clear this one first\nXXX....XXX", "line 1: there is other text beside"),
        ("XX......XX\nbottom row: X X X . . . . X X X", "line 2: there is other text beside"),
        ("|XX      XX| the upper one\n|XXX    XXX|", "line 1: there is other text beside"),
        ("XX.....XX (one cell short here)\nXXX....XXX", "line 1: there is other text beside"),
        ("X,X,X,X,X,X,,,,,", "line 1: the row has 11 cells"),
        ("XX......./XXX....XXX", "line 1: the row has 9 cells"),
        ("000000011\n1110000111", "line 1: the row has 9 cells"),
        (&"0".repeat(199), "line 1: the row has 199 cells"),
        (&format!("{FUMEN}\nv115@9gF8DeF8DeF8DeF8NeAgH"), "the text has 2 fumens"),
        (&format!("{FUMEN}\nXXXX....XX"), "line 2: the text has both rows and a fumen"),
        ("hello there", "line 1: 'h' is not a cell"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_fumen_is_found_in_a_link_or_a_sentence() {
    let pages = |text: &str| Vec::from_iter(fumen::decode(text).unwrap());
    for text in [
        "[board](https://example.org/?FUMEN)",
        "FUMEN nice one",
        "Try `FUMEN`, it is good",
        "Have you seen FUMEN? I have.",
        "It is FUMEN.",
        "**FUMEN** 😀",
        "[FUMEN](https://example.org/?FUMEN)",
        "# FUMEN",
        "# was v115@vhAAgH\nFUMEN // or v115@vhARQn",
        "v115@HhB8HeA8 CeH8Ae\nG8JeAgH and more words",
    ] {
        assert_eq!(pages(&text.replace("FUMEN", FUMEN)), pages(FUMEN), "{text}");
    }
    assert!(read("v115@HhB8He$A8CeH8AeG8JeAgH").unwrap_err().contains("`$` cannot be in a fumen"));
}

#[test]
fn a_fumen_beside_its_own_drawing_is_read() {
    assert_eq!(read(&format!("{SLOT}\nXX.XXXXXXX\n\n{FUMEN}")), read(FUMEN));
    assert_eq!(read(&format!("3\n{FUMEN}")).unwrap().lines, Some(3));
}

#[test]
fn a_page_s_piece_is_on_the_board_only_if_the_page_locks_it() {
    let bottom_row = |text| read(text).unwrap().stack.board().row(0);
    assert_eq!([bottom_row("v115@vhARQJ"), bottom_row("v115@vhARQn")], [0b111_1000, 0]);
}

/// The fumens were written by tetris-fumen 1.1.
#[test]
fn a_comment_gives_solution_finder_s_options() {
    let board = read("v115@HhF8DeF8DeF8NeAgWQAzno2ANI98AwN88AjP8CB").unwrap();
    assert_eq!((board.lines, board.pattern), (Some(3), Pattern::parse("I,*p3").ok()));

    let with_comment = |comment| {
        read(&fumen::encode(fumen::decode(FUMEN).unwrap().map(|page| page.with_comment(comment))))
            .unwrap()
    };
    let board = with_comment("-c 5 --patterns \"T, *p2\" -H avoid -d harddrop -K +t -p");
    assert_eq!((board.lines, board.pattern), (Some(5), Pattern::parse("T*p2").ok()));
    assert!(!board.allows_hold && board.is_hard_drop_only);
    assert_eq!(board.unused_options, ["-K +t", "-p"]);
    for remark in ["4 wide", "2nd PC", "3 - the best", "try -p T"] {
        let mut plain = read(FUMEN).unwrap();
        plain.comment = remark.to_owned();
        assert_eq!(with_comment(remark), plain, "{remark}");
    }
}

#[test]
fn a_page_is_read_even_if_a_later_one_is_damaged() {
    let damaged = "v115@RhC8EeF8CeC8JeAgHQauhAAA";
    assert_eq!(read(damaged).unwrap().stack.board().stack_height(), 2);
    assert!(fumen::decode(damaged).is_err());
    assert!(PastedBoard::read_page(damaged, 2, 10).unwrap_err().to_string().starts_with("page 2"));
    assert!(
        PastedBoard::read_page(FUMEN, 3, 10).unwrap_err().to_string().contains("ends at page 1")
    );
}

/// The expected comments are the output of tetris-fumen 1.1.
#[test]
fn a_quiz_sets_the_queue_and_advances_as_in_tetris_fumen() {
    let with_words = "v115@vhCVLYoAFLDmClcJSAVDEHBEooRBUoAVBJX88AQ51J?Ekoo2AU9UTASY03BRcBTIB";
    let comments =
        |text| Vec::from_iter(fumen::decode(text).unwrap().map(|page| page.comment().to_owned()));
    assert_eq!(
        comments(with_words),
        ["#Q=[](T)IO find the PC", "#Q=[](I)OfindthePC", "#Q=[](O)findthePC"]
    );
    assert_eq!(
        comments("v115@vhBAgWWAFLDmClcJSAVDEHBEooRBFrYwCJHBAAAAA"),
        ["#Q=[]()TIO", "#Q=[](T)IO"]
    );
    // Each page locks the quiz's current piece, so that piece is on the board and not in the queue.
    let queues = [1, 2, 3].map(|page| PastedBoard::read_page(with_words, page, 10).unwrap().queue);
    assert_eq!(queues, [vec![I, O], vec![O], vec![]]);
    assert_eq!([with_words, FUMEN, SLOT].map(|text| read(text).unwrap().pages), [3, 1, 0]);
}

/// The fumens and their comments are the output of tetris-fumen 1.1.
#[test]
fn a_quiz_goes_on_to_its_sequel_as_in_tetris_fumen() {
    for (text, comments, queue) in [
        (
            "v115@vhCRQYsAFLDmClcJSAVDEHBEooRBFrwRATD88AzZUA?BEYfzBlfJSAS0USAyVKxCThBAAA",
            &["#Q=[]();#Q=[](I)OT", "#Q=[](O)T", "#Q=[](T)"][..],
            &[O, T][..],
        ),
        (
            "v115@vhDVQYsAFLDmClcJSAVDEHBEooRBUoAVBl8ESAysmS?ATGEHBCYP6BFbOLCFrgfCRmBTXBAAA",
            &["#Q=[](T);#Q=[](I)O", "#Q=[](I)O", "#Q=[](O)", ""],
            &[I, O],
        ),
        (
            "v115@vhDRQYtAFLDmClcJSAVDEHBEooRBUoAVBJ4azBFLDm?ClcJSAVDEHBEooRBToAVBvAAAAVmBXXBAAA",
            &[
                "#Q=[](T)I;#Q=[](S)O",
                "#Q=[](T)I;#Q=[](S)O",
                "#Q=[](I);#Q=[](S)O",
                "#Q=[](I);#Q=[](S)O",
            ],
            &[T],
        ),
    ] {
        let pages = Vec::from_iter(fumen::decode(text).unwrap());
        assert_eq!(Vec::from_iter(pages.iter().map(fumen::Page::comment)), comments);
        assert_eq!(read(text).unwrap().queue, queue);
    }
}

#[test]
fn patterns_are_read_and_a_bad_one_is_explained() {
    let branches = |text| Pattern::parse(text).unwrap().branches().to_vec();
    assert_eq!(branches("[^tijl] P2 *"), [vec![(vec![O, S, Z], 2), (Kind::ALL.to_vec(), 1)]]);
    assert_eq!(branches("\u{feff}# mine\r\n'T,I'\r\n\r\nL O; # two\r\n"), branches("TI;LO"));
    for (text, cause) in [
        ("*p4{T<I", "no `}`"),
        ("*p4{T}", "needs a comparison"),
        ("*p4{T>I}", "needs a number"),
        ("T,{T=1}", "pieces before it"),
        ("*p4{5-2:T=1}", "a slice"),
        ("*p4{/(/}", "not a regular expression"),
        ("*p4{T=2}", "no queue meets"),
        ("(*p7,*p7){T<I}", "limit of 1 million"),
        ("*p7{T<I},*p7{T<I}", "limit of 3 million"),
        (&"(".repeat(100_000), "limit of 16"),
        (&format!("*p2{{{}T=1}}", "T=1||".repeat(50)), "limit of 50"),
        ("[]", "empty"),
        ("[^IJLOSTZ]", "every piece"),
        ("*p0", "from 1 to 7"),
        ("[SZ]p3", "from 1 to 2"),
        ("*p", "from 1 to 7"),
        ("[SZ", "no `]`"),
        ("T\n*p2", "line 2: one branch has 1 pieces and another has 2"),
        ("TQ", "`Q` is not a piece"),
        (" # none", "no pieces"),
    ] {
        assert!(Pattern::parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn seeds_draw_every_queue_of_a_pattern_and_no_other() {
    let pattern = Pattern::parse("T[SZ]!;[LI]OO").unwrap();
    let drawn = std::collections::BTreeSet::from_iter((0..100).map(|seed| pattern.draw(seed)));
    assert_eq!(Vec::from_iter(drawn), [[I, O, O], [L, O, O], [T, S, Z], [T, Z, S]]);
}

#[test]
fn a_queue_that_goes_on_at_random_still_does_after_a_save() {
    let mut setup = Setup::new(Rules::guideline(), 3);
    (setup.queue, setup.then_random) = (Some(vec![O]), true);
    let saved = Recorder::start(setup).unwrap().replay().to_bytes();
    let mut game = Replay::from_bytes(&saved).unwrap().resume().unwrap();
    game.tap(Button::HardDrop);
    let usual = Setup::new(Rules::guideline(), 3).start().unwrap();
    assert!(game.view().previews().eq(usual.view().previews()));
}

#[test]
fn rules_files_take_dashes_need_no_start_level_and_ask_for_quotes() {
    let parse = |text| rules_file::parse(text).map_err(|error| error.to_string());
    let rules =
        parse("hidden-cells-fall = false\nghost = { below-level = 3 }\n[tick-rate]\nticks=60")
            .unwrap();
    assert_eq!((rules.hidden_cells_fall, rules.tick_rate.ticks), (false, 60));
    assert!(parse("score_cap = 'none'\nscore-cap = 'none'").unwrap_err().contains("twice"));
    assert_eq!(parse("[levels]\nsystem = 'none'").unwrap().levels.start, 0);
    assert_eq!(parse("base = 'nes'\nlevels.system = 'guideline'").unwrap().levels.start, 1);
    for text in ["base = nes", "base = “nes”"] {
        assert!(parse(text).unwrap_err().ends_with("needs straight quotes, as in base = \"nes\""));
    }
}
