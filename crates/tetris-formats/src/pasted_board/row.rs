//! One row of a pasted board, in any of the ways that people draw one.

use tetris_core::{Kinds, ParseBoardError, Stack, Tiny};

use crate::FormatError;

const WALLS: [char; 4] = ['|', '│', '┃', '║'];
const BLACK_SQUARES: [char; 3] = ['⬛', '◼', '▪'];
const WHITE_SQUARES: [char; 3] = ['⬜', '◻', '▫'];

/// The emoji squares. There is only one blue for both I and J, so blue is read as I.
const COLOURED_SQUARES: [(char, &str); 7] =
    [('🟦', "I"), ('🟧', "L"), ('🟨', "O"), ('🟩', "S"), ('🟪', "T"), ('🟥', "Z"), ('🟫', "X")];

/// The marks that start a comment after a row.
const COMMENT_MARKS: [&str; 5] = [" #", "\t#", "//", " <-", "←"];
/// No row is this many bytes long, and a huge line would otherwise be copied many times.
const LONGEST_LINE: usize = 2000;

/// Cells as terminal games draw them. Two-character cells come first, so they are replaced first.
const DRAWN_CELLS: [(&str, &str); 11] = [
    ("[]", "X"),
    ("[ ]", "X"),
    ("██", "X"),
    ("░░", "."),
    ("::", "."),
    ("█", "X"),
    ("■", "X"),
    ("□", "."),
    ("·", "."),
    ("…", "..."),
    ("\u{fe0f}", ""),
];

pub(super) struct RowReader {
    width: u8,
    /// The pieces whose letters are cells.
    kinds: Kinds,
    /// What a white square means: garbage if the text also has black squares, and otherwise empty.
    white: &'static str,
}

impl RowReader {
    pub fn for_text(text: &str, width: u8, kinds: Kinds) -> Result<Self, FormatError> {
        let has_colours = COLOURED_SQUARES.iter().any(|&(square, _)| text.contains(square));
        match (text.contains(BLACK_SQUARES), text.contains(WHITE_SQUARES)) {
            (true, true) if !has_colours => Err(FormatError::new(
                "with only black and white squares, either could be the empty cells; write . and X instead",
            )),
            (has_black, _) => Ok(Self { width, kinds, white: if has_black { "X" } else { "." } }),
        }
    }

    /// Parses rows that have one plain character per cell.
    pub fn parse(&self, rows: &str, height: u8) -> Result<Stack, ParseBoardError> {
        Stack::parse_with(rows, self.width, height, self.kinds)
    }

    fn is_cell(&self, letter: char) -> bool {
        Stack::<Tiny>::parse_with(&letter.to_string().repeat(4), 4, 4, self.kinds).is_ok()
    }

    pub fn is_row(&self, line: &str) -> bool {
        self.cells(line).is_some()
    }

    /// Converts a line to a row with one plain character per cell. `number` is the line number.
    pub fn read(&self, number: usize, line: &str) -> Result<String, FormatError> {
        self.cells(line).ok_or_else(|| {
            if self.is_labelled_row(line) {
                let cause = "there is other text beside the row; take it out, or put it after the row and a #";
                return FormatError::on_line(number, cause);
            }
            // Report the core parser's error for the most likely reading. The added newlines make
            // that error name the right line.
            let [_, fields, .., without_spaces] = self.readings(line);
            let has_fields = line.contains([',', ';', '\t']) && !fields.is_empty();
            let likeliest = if has_fields { fields } else { without_spaces };
            let text =
                "\n".repeat(number - 1) + if likeliest.is_empty() { line } else { &likeliest };
            let cause =
                self.parse(&text, 4).err().map(|error| error.to_string());
            cause.map_or(
                FormatError::on_line(number, "this is not a row of cells"),
                FormatError::new,
            )
        })
    }

    /// The row with one plain character per cell, or `None` if the line is not a row.
    pub fn cells(&self, line: &str) -> Option<String> {
        let without_comment =
            COMMENT_MARKS.iter().filter_map(|mark| Some(line.split_once(mark)?.0));
        let is_row = |row: &String| {
            row.chars().count() == usize::from(self.width)
                && row.trim() == row
                && self.parse(row, 4).is_ok()
        };
        let lines = [line].into_iter().chain(without_comment);
        let lines = lines.filter(|line| line.len() < LONGEST_LINE);
        lines.flat_map(|line| self.readings(line)).find(is_row)
    }

    /// Whether a line that failed to parse is a title or a remark, as opposed to a mistyped or
    /// labelled row.
    pub fn is_words(&self, line: &str) -> bool {
        let letters = Vec::from_iter(
            line.chars().filter(|letter| !letter.is_whitespace() && !",;|\"".contains(*letter)),
        );
        let (cells, others): (Vec<char>, Vec<_>) =
            letters.iter().take(200).partition(|&&letter| self.is_cell(letter));
        let looks_like_a_row =
            cells.len() >= 3 * others.len() && letters.len() + 2 >= usize::from(self.width);
        // With many kinds, most letters are cells. A title then shows by having no empty cell.
        let is_all_letters = self.kinds != Kinds::TETROMINOES
            && line.contains(char::is_lowercase)
            && letters.iter().all(|letter| letter.is_alphanumeric() || ":-".contains(*letter));
        let has_words = others.iter().any(|letter| letter.is_alphabetic()) && !looks_like_a_row;
        (has_words || is_all_letters) && !self.is_labelled_row(line)
    }

    /// Whether the line has both words and a row, or nearly a row.
    fn is_labelled_row(&self, line: &str) -> bool {
        const MOST_BREAKS: usize = 150;
        let is_break = |letter: char| letter.is_whitespace() || ",;:()".contains(letter);
        let is_nearly_a_row = |word: &str| {
            word.len() + 2 >= usize::from(self.width).max(6)
                && word.chars().all(|letter| self.is_cell(letter))
                && word.contains(['.', '_'])
        };
        // A title may have a rule of dashes beside it, a queue after it, or a spreadsheet's empty
        // fields.
        let is_row = |part: &str, is_first: bool| {
            part.contains(|letter: char| !is_break(letter) && !"-#|\"".contains(letter))
                && self.cells(part).is_some_and(|cells| {
                    is_first || !cells.chars().all(|cell| self.kinds.by_letter(cell).is_some())
                })
        };
        let mut breaks = line.match_indices(is_break).take(MOST_BREAKS);
        line.contains(|letter: char| letter.is_alphabetic() && !self.is_cell(letter))
            && (line.split(is_break).any(is_nearly_a_row)
                || breaks.any(|(at, mark)| {
                    is_row(&line[..at], true) || is_row(&line[at + mark.len()..], false)
                }))
    }

    /// The possible readings of a line: unchanged, split into spreadsheet fields, with one space
    /// per empty cell, with two spaces per empty cell, and with spaces ignored.
    fn readings(&self, line: &str) -> [String; 5] {
        let mut drawn = line.replace(BLACK_SQUARES, ".").replace(WHITE_SQUARES, self.white);
        COLOURED_SQUARES.iter().for_each(|&(square, cell)| drawn = drawn.replace(square, cell));
        let wide_spaces =
            between_walls(&drawn).map(|inside| with_drawn_cells(inside).replace("  ", "."));
        drawn = with_drawn_cells(&drawn);

        let row = drawn.trim().strip_prefix("{{pfrow|").and_then(|row| row.strip_suffix("}}"));
        let fields = row.unwrap_or(&drawn).split([',', ';', '\t', '|']);
        let is_filler = |letter: char| {
            letter.is_whitespace() || ",;\"'`[]".contains(letter) || WALLS.contains(&letter)
        };
        let inside = between_walls(&drawn);
        [
            line.trim().to_owned(),
            fields.map(cell_of_field).collect::<Option<String>>().unwrap_or_default(),
            inside.map(|inside| inside.replace(' ', ".")).unwrap_or_default(),
            wide_spaces.unwrap_or_default(),
            inside.unwrap_or(row.unwrap_or(drawn.trim_start_matches('>'))).replace(is_filler, ""),
        ]
    }
}

/// Reads one spreadsheet field as a cell. An empty field is an empty cell.
fn cell_of_field(field: &str) -> Option<char> {
    match field.trim().trim_matches('"') {
        "" => Some('.'),
        letter => letter.parse().ok(),
    }
}

fn with_drawn_cells(text: &str) -> String {
    DRAWN_CELLS.iter().fold(text.to_owned(), |text, (drawing, cell)| text.replace(drawing, cell))
}

fn between_walls(line: &str) -> Option<&str> {
    let line = line.trim();
    let classic = || line.strip_prefix("<!")?.strip_suffix("!>");
    line.strip_prefix(WALLS).and_then(|rest| rest.strip_suffix(WALLS)).or_else(classic)
}
