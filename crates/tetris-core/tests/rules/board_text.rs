//! Boards as text: every accepted form, and the errors for invalid text.

use tetris_core::{Board, Cell, Full, Kind, Stack};

fn read(text: &str) -> Stack {
    Stack::parse(text, 4, 4).unwrap()
}

fn error(text: &str) -> String {
    Stack::<Full>::parse(text, 4, 4).unwrap_err().to_string()
}

#[test]
fn the_last_row_is_the_floor() {
    let stack = read("T...\n...X");
    assert_eq!(
        (stack.cell(0, 1), stack.cell(3, 0)),
        (Some(Cell::Piece(Kind::T)), Some(Cell::Garbage))
    );
    assert_eq!(stack.to_string(), "....\n....\nT...\n...X\n");
}

#[test]
fn every_letter_is_read_in_either_case() {
    assert_eq!(read("._-0\nXG#1\nxgIJ\nLOST").to_string(), "....\nXXXX\nXXIJ\nLOST\n");
    assert_eq!(read("ijlo\nstzZ"), read("IJLO\nSTZZ"));
    assert_eq!(read("z...").cell(0, 0), Some(Cell::Piece(Kind::Z)));
}

#[test]
fn line_ends_a_byte_order_mark_and_surrounding_space_make_no_difference() {
    let forms = [
        "T...\nXX.X\n",
        "T...\r\nXX.X\r\n",
        "T...\rXX.X\r",
        "\u{feff}T...\nXX.X",
        "\u{feff}\r\n\r\nT...\r\nXX.X",
        "\n  \n\t\nT...\nXX.X\n \n\n",
        "\r\rT...\rXX.X\r\r",
        "  T... \n\tXX.X\t",
    ];
    for text in forms {
        assert_eq!(read(text), read("T...\nXX.X"), "{text:?}");
        assert_eq!(text.parse(), Ok(read("T...\nXX.X")), "{text:?}");
    }
}

#[test]
fn no_rows_are_an_empty_board() {
    for text in ["", "\n \n", "\u{feff}"] {
        assert_eq!(read(text), Stack::new(4, 4).unwrap());
    }
}

#[test]
fn hidden_rows_are_read_and_written() {
    let text = "L...\n".repeat(24);
    assert_eq!(read(&text).to_string(), text);
}

#[test]
fn a_board_drops_the_colours() {
    let board: Board = "T...\nIJ.X".parse().unwrap();
    assert_eq!(board.to_string(), "....\n....\nX...\nXX.X\n");
}

#[test]
fn text_alone_gives_its_own_size() {
    let board: Board = "X.....\n".repeat(7).parse().unwrap();
    assert_eq!((board.width(), board.height()), (6, 7));
}

#[test]
fn a_row_of_the_wrong_width_is_an_error_that_names_the_line() {
    assert_eq!(error("....\n...\n...."), "line 2: the row has 3 cells, but the board is 4 wide");
    assert!(error(&"X".repeat(1000)).starts_with("line 1: the row has 1000 cells"));
}

#[test]
fn lines_are_numbered_from_the_top_of_the_text_with_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let message = error(&["", "", "....", "....."].join(end));
        assert!(message.starts_with("line 4:"), "{end:?}: {message}");
    }
}

#[test]
fn a_blank_line_between_rows_is_an_error() {
    assert!(error("X...\n\nX...").starts_with("line 2:"));
}

#[test]
fn an_unknown_letter_is_an_error_that_names_it() {
    for letter in ['Q', '2', ' ', 'é', '█'] {
        let message = error(&format!("....\n.{letter}.."));
        assert!(message.starts_with(&format!("line 2: '{letter}' is not a cell")), "{message}");
    }
}

#[test]
fn too_many_rows_or_an_impossible_size_is_an_error_that_names_the_limit() {
    assert_eq!(error(&"X...\n".repeat(25)), "there are 25 rows, but the board holds at most 24");
    let message = |width: usize| "X".repeat(width).parse::<Stack>().unwrap_err().to_string();
    assert_eq!(message(3), "width is 3, but must be 4 to 64");
    assert_eq!(message(65), "width is 65, but must be 4 to 64");
}
