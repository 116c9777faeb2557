//! Tests fumen against the reference implementation's vectors, in round trips, and with damage.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::rotation::{NES, SRS};
use tetris_core::{Button, Cell, Game, Input, Kind, Mode, Rules, Stack};
use tetris_formats::fumen::{self, Page};
use tetris_formats::{Playback, Recorder, Setup};

fn vectors(list: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../vectors/fumen.json")).unwrap();
    all[list].as_array().unwrap().clone()
}

fn pages(text: &str) -> Vec<Page> {
    fumen::decode(text).unwrap().collect()
}

fn rows(stack: &Stack) -> Vec<String> {
    stack.to_string().lines().skip_while(|row| *row == "..........").map(String::from).collect()
}

#[test]
fn every_vector_decodes_and_encodes_exactly() {
    for case in vectors("cases") {
        let (name, text) = (&case["name"], case["fumen"].as_str().unwrap());
        let (found, expected) = (pages(text), case["pages"].as_array().unwrap());
        assert_eq!(found.len(), expected.len(), "{name}");
        for (page, expected) in found.iter().zip(expected) {
            let garbage: String =
                page.garbage().iter().map(|cell| cell.map_or('.', Cell::letter)).collect();
            let mut cells = page.piece().map(|piece| piece.cells());
            cells.iter_mut().for_each(|cells| cells.sort_by_key(|&(x, y)| (y, x)));
            let (piece, flags) = (&expected["operation"], &expected["flags"]);
            assert_eq!(
                json!([
                    rows(&page.stack()),
                    garbage,
                    page.comment(),
                    page.piece().map(|piece| piece.kind()),
                    cells
                ]),
                json!([
                    expected["field"],
                    expected["garbage"],
                    expected["comment"],
                    piece["type"],
                    piece["cells"]
                ]),
                "{name}"
            );
            let found = json!([page.locks(), page.rises(), page.mirrors()]);
            assert_eq!(found, json!([flags["lock"], flags["rise"], flags["mirror"]]), "{name}");
        }
        if case["kind"] == "encoded" {
            assert_eq!(fumen::encode(found), text, "{name}");
        }
    }
}

#[test]
fn every_malformed_vector_is_an_error() {
    for case in vectors("malformed") {
        assert!(fumen::decode(case["fumen"].as_str().unwrap()).is_err(), "{}", case["name"]);
    }
    assert!(fumen::decode("v115@").unwrap_err().to_string().contains("cut short"));
    assert!(
        fumen::decode(&format!("v115@{}", "A".repeat(1 << 20)))
            .unwrap_err()
            .to_string()
            .contains("1 MiB")
    );
}

#[test]
fn what_browsers_and_chats_do_to_a_link_makes_no_difference() {
    for text in [
        "D115@vhAAgH",
        "?d=v115%40vhA%3FAgH",
        "<https://a.example/?m115@vhAAgH>",
        "me@x v115@vhAAgH#english.js",
    ] {
        assert_eq!(pages(text), pages("v115@vhAAgH"), "{text}");
    }
}

#[test]
fn a_game_is_a_page_for_each_lock_even_with_undo() {
    let mut setup = Setup::new(Rules::nes().in_mode(Mode::Practice), 0);
    setup.queue = Some(vec![Kind::T, Kind::I, Kind::O]);
    let mut game = Recorder::start(setup).unwrap();
    for undoes in [true, false, false] {
        game.wait_for_piece();
        game.tap(Button::HardDrop);
        if undoes {
            game.input(Input::Undo, &mut |_| {});
        }
    }
    let pages = pages(&fumen::encode_replay(Playback::new(game.replay()).unwrap()).unwrap());
    let heights: Vec<_> = pages.iter().map(|page| page.stack().board().stack_height()).collect();
    assert_eq!(heights, [0, 0, 2, 3]);
    assert_eq!(rows(&pages[3].stack()), ["...IIII...", "....TTT...", ".....T...."]);
}

fn fumen_of(setup: Setup, play: impl FnOnce(&mut Recorder)) -> Result<String, String> {
    let mut game = Recorder::start(setup).unwrap();
    play(&mut game);
    fumen::encode_replay(Playback::new(game.replay()).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_game_that_goes_above_the_field_is_refused() {
    let pile_of_squares = |count| {
        let mut setup = Setup::new(Rules::guideline(), 0);
        (setup.rules.height, setup.queue) = (40, Some(vec![Kind::O; count]));
        fumen_of(setup, |game| (0..count).for_each(|_| game.tap(Button::HardDrop)))
    };
    assert_eq!(pages(&pile_of_squares(11).unwrap()).len(), 12);
    assert_eq!(
        pile_of_squares(12).unwrap_err(),
        "page 12: the piece reaches row 24, but fumen holds 23 rows"
    );
}

#[test]
fn a_game_whose_fumen_could_not_be_read_is_refused() {
    // Each lock clears the full rows and each undo brings them back, so every page stores many cells.
    let mut setup = Setup::new(Rules::guideline().in_mode(Mode::Practice), 0);
    setup.stack = Stack::parse(&"XXXXXXXXXX\nIJLOSTZIJ.\n.OZTJSXILO\n".repeat(5), 10, 20).ok();
    let error = fumen_of(setup, |game| {
        for _ in 0..6000 {
            game.tap(Button::HardDrop);
            game.input(Input::Undo, &mut |_| {});
        }
    });
    assert!(error.unwrap_err().ends_with("the limit is 1 MiB"));
}

fn any_page() -> impl Strategy<Value = Page> {
    let comment =
        prop_oneof![Just(String::new()), "(?s).{0,20}", "#Q=\\[[IT]?\\]\\([IT]?\\)[IOT;]{0,4}"];
    (vec("[.XIJLOSTZ]{10}", 0..=23), 0..56usize, 0..10u8, 0..23u8, comment).prop_map(
        |(rows, shape, x, y, comment)| {
            let shape = &[&SRS, &NES][shape / 28].shapes()[shape % 28];
            let stack: Stack = Stack::parse(&rows.join("\n"), 10, 20).unwrap();
            Page::new(&stack).unwrap().with_piece(shape.at(x, y)).with_comment(&comment)
        },
    )
}

proptest! {
    #[test]
    fn pages_survive_a_round_trip(original in vec(any_page(), 1..5)) {
        prop_assert_eq!(pages(&fumen::encode(original.clone())), original);
    }

    #[test]
    fn damage_gives_a_clean_error_or_pages_that_encode_again(
        case in prop::sample::select(vectors("cases")),
        changes in vec((any::<prop::sample::Index>(), "[A-Za-z0-9+/%@é\x1b]?"), 1..4),
    ) {
        let mut letters: Vec<String> = case["fumen"].as_str().unwrap().chars().map(String::from).collect();
        for (place, letter) in changes {
            *place.get_mut(&mut letters) = letter;
        }
        match fumen::decode(&letters.concat()) {
            Ok(found) => prop_assert_eq!(pages(&fumen::encode(found.clone())).len(), found.count()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
