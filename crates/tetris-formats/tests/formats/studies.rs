//! What a study reads and writes: kick files, saves, set-ups, many boards, and shared results.

use tetris_core::Kind::{I, J, L, O, S, T, Z};
use tetris_core::{Kind, Orientation, Rules, Turn};
use tetris_formats::share::{self, Card, CsvWriter};
use tetris_formats::{KickFile, Outline, PastedBoard, Pattern, Saves, Sketch, fumen};

/// The kicks of some rules, written as solution-finder would.
fn kick_file(rules: &Rules) -> String {
    let mut text = String::from("# kicks\r\n");
    for (kind, from) in
        Kind::ALL.into_iter().flat_map(|kind| Orientation::ALL.map(|from| (kind, from)))
    {
        for turn in Turn::ALL.into_iter().filter(|&turn| rules.rotation.allows(turn)) {
            // Turning about a cell moves the box of an I or an O by these, from north.
            let moved = match kind {
                I => [(0, 0), (1, 0), (1, -1), (0, -1)],
                O => [(0, 0), (0, 1), (1, 1), (1, 0)],
                _ => [(0, 0); 4],
            };
            let [before, after] = [from, from.turned(turn)].map(|facing| facing as usize);
            let (right, up) = (moved[after].0 - moved[before].0, moved[after].1 - moved[before].1);
            text += &format!("{kind}.{}{} = ", &"NESW"[before..=before], &"NESW"[after..=after]);
            for (x, y) in [(0, 0)].iter().chain(rules.kick_list(kind, from, turn).unwrap()) {
                let mark = if kind == T && (x.abs(), *y) == (1, -2) { "@" } else { "" };
                text += &format!("({mark}{:+}, {:+})", x + right, y + up);
            }
            text += "\r\n";
        }
    }
    text
}

#[test]
fn a_kick_file_gives_the_kicks_that_it_was_written_from() {
    for rules in [Rules::guideline(), Rules::jstris(), Rules::srs_plus()] {
        let file = KickFile::parse(&kick_file(&rules)).unwrap();
        assert!(file.has_usual_spins() && file.warning().is_none());
        assert_eq!(kick_file(&file.applied_to(Rules::nes())), kick_file(&rules));
    }
    // These lines are as in solution-finder's own table.
    let text = kick_file(&Rules::jstris()).replace(' ', "");
    assert!(
        text.contains("I.NE=(+1,+0)(-1,+0)(+2,+0)(-1,-1)(+2,+2)")
            && text.contains("I.NS=(+1,-1)(+1,+0)")
    );
}

#[test]
fn a_bad_kick_file_is_explained() {
    let good = kick_file(&Rules::guideline());
    let with = |line: &str| KickFile::parse(&good.replacen("I.NE = ", &format!("{line}\n# "), 1));
    assert!(
        with("I.NE = &I.NS").is_err()
            && !KickFile::parse(&good.replace('@', "")).unwrap().has_usual_spins()
    );
    for (line, cause) in [
        ("", "I.NE is missing"),
        ("I.NE = &I.NE", "line 2: the references from I.NE go round"),
        ("I.NE = (0,0)", "line 2: I.NE does not start by turning in place"),
        ("I.NE = (1,0)(200,0)", "`(200,0)` is not an offset"),
        ("I.NN = (0,0)", "`I.NN` is not a turn"),
        ("I.NW = (0,0)", "is also on line 2"),
        ("I.NE = (1,0)\nI.NS = (1,-1)", "I.EW is missing"),
    ] {
        let error = with(line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_save_is_the_unused_piece_and_the_rest_of_the_bag() {
    let pattern = Pattern::parse("T,[^T]p3{L=1}").unwrap();
    // The bag still has S, Z and O, and the clear leaves T or I.
    let accepts = |text| {
        Saves::parse(text).unwrap().accepts(Some(&pattern), &[T, I, L, J], &[Some(T), Some(I)])
    };
    for text in ["T", "tso", "T&&I", "L||I", "^T", "!L", "/^ISZO$/", "!(L||J)"] {
        assert!(accepts(text), "{text}");
    }
    for text in ["L", "TI", "SS", "!T", "^S", "^(T||I)", "/^SZO$/"] {
        assert!(!accepts(text), "{text}");
    }
    for (text, cause) in
        [("T&&I||O", "parentheses"), ("T|I", "needs && or ||"), ("", "missing"), ("(T", "no `)`")]
    {
        assert!(Saves::parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_pattern_with_a_condition_draws_only_its_queues_and_keeps_branches_equally_likely() {
    let pattern = Pattern::parse("[SZO]!{S<Z};TTT").unwrap();
    let drawn = Vec::from_iter((0..400).map(|seed| pattern.draw(seed)));
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(&drawn)),
        [&[O, S, Z], &[S, O, Z], &[S, Z, O], &[T; 3]]
    );
    assert!((160..240).contains(&drawn.iter().filter(|queue| queue[0] == T).count()));
}

#[test]
fn a_text_of_fumens_gives_a_board_or_a_set_up_for_each() {
    let (rules, tki, opener) =
        (Rules::guideline(), "v115@vhGKJJRwBvsBTtBUmBGhBFqB", "v115@9gD8DeF8CeG8BeH8CeC8JeAgH");
    let text = format!(
        "\u{feff}# two\r\n{tki}\r\n[https://example.com/?{opener}](https://example.com/?{opener})\r\n"
    );
    let count = |page| PastedBoard::read_each(&text, page, &rules).map(|boards| boards.len());
    assert_eq!([count(Some(1)), count(None)], [Ok(2), Ok(8)]);
    assert!(count(Some(2)).unwrap_err().to_string().contains("fumen 2 ends at page 1"));
    let outlines = Outline::read_each(&text, &rules).unwrap();
    assert_eq!(Vec::from_iter(outlines.iter().map(|outline| outline.moves.len())), [7, 0]);
    let damaged = PastedBoard::read_each(&format!("{opener}\nv115@9g"), Some(1), &rules);
    assert!(damaged.unwrap_err().to_string().starts_with("fumen 2"));
}

#[test]
fn a_sketch_is_the_same_in_letters_and_in_colours() {
    let read =
        |text| Sketch::read_boards(text, Some(1), &Rules::guideline()).unwrap().remove(0).stack;
    let colour = |name| Sketch::colour(name).ok();
    let coloured =
        Sketch::of(&read("OO........\nIIXZ......"), colour("cyan"), colour("o")).unwrap();
    assert_eq!(Sketch::of(&read("MM________\nFFXX______"), None, None), Ok(coloured));
}

#[test]
fn a_comment_stays_text_in_every_form() {
    let with = |comment: &str| Card {
        comment: comment.to_owned(),
        ..Card::new("XXXX....XX".parse().unwrap())
    };
    let page = share::page("<t>", &["<s>".to_owned()], [with("</p><script>\"")]).unwrap();
    assert!(
        share::is_page(page.as_bytes())
            && ["<t>", "<s>", "<script"].iter().all(|tag| !page.contains(tag))
    );

    let mut csv = Vec::new();
    let mut table = CsvWriter::new(&mut csv).unwrap();
    table.add(&with("=SUM(A1),\x1b\n")).unwrap();
    table.finish().unwrap();
    assert!(String::from_utf8(csv).unwrap().contains(r#","'=SUM(A1),\u{1b}\n","#));

    let text = share::fumen([with("#Q=[](T)I"), with("4 -p T")]).unwrap();
    assert_eq!(fumen::decode(&text).unwrap().count(), 2);
    for board in PastedBoard::read_each(&text, None, &Rules::guideline()).unwrap() {
        assert!(board.queue.is_empty() && board.pattern.is_none() && board.lines.is_none());
    }
}

#[test]
fn a_result_read_back_keeps_the_players_comment_and_drops_our_figures() {
    for comment in ["", "TKI; comment: flat top", "3 of 4 people like it"] {
        let mut card = Card::new("XXXX....XX".parse().unwrap());
        (card.share, card.source, card.comment) = (Some((1, 3)), "set-up 2".into(), comment.into());
        let without_share = Card { share: None, ..card.clone() };
        for card in [card].into_iter().chain((!comment.is_empty()).then_some(without_share)) {
            let text = share::fumen([card]).unwrap();
            assert_eq!(PastedBoard::read(&text, 10, 20).unwrap().comment, comment);
        }
    }
}
