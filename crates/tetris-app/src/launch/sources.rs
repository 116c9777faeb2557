//! Reading the rules, board or queue that an option names.

use std::path::Path;

use tetris_core::rules::Preset;
use tetris_core::{Kind, Kinds, Rules};
use tetris_formats::text::{self, SMALL_FILE_LIMIT};
use tetris_formats::{FormatError, PastedBoard, Pattern, fumen, rules_file};

use super::failure::Failure;

pub fn read_small_file(path: &Path) -> Result<String, Failure> {
    text::read_file(path, SMALL_FILE_LIMIT)
        .map(text::decode)
        .map_err(|error| Failure::in_file(path, error))
}

/// The rules of a preset or a file, with their name. A preset wins over a file of the same name.
pub fn load_rules(source: Option<&Path>) -> Result<(String, Rules), Failure> {
    let source = source.unwrap_or(Path::new("guideline"));
    let name = source.to_string_lossy();
    if let Some(preset) = Preset::from_name(&name) {
        return Ok((preset.name().to_owned(), preset.rules()));
    }
    if !name.contains(['.', '/', '\\']) && !source.is_file() {
        let names: Vec<_> = Preset::ALL.iter().map(Preset::name).collect();
        let message = format!(
            "`{name}` is neither a preset nor a file; the presets are {}",
            names.join(", ")
        );
        return Err(Failure::Usage(message));
    }
    let rules = rules_file::parse(&read_small_file(source)?)
        .map_err(|error| Failure::in_file(source, error))?;
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    Ok((text::printable(&name), rules))
}

/// Parses `source` as a queue pattern, or else as the path of a file that holds one. An error names
/// the flag or the file.
pub fn load_pattern(flag: &str, source: &str, kinds: Kinds) -> Result<Pattern, Failure> {
    let path = Path::new(source);
    Pattern::parse_of(source, kinds).or_else(|error| match path.is_file() {
        true => Pattern::parse_of(&read_small_file(path)?, kinds)
            .map_err(|error| Failure::in_file(path, error)),
        false => Err(Failure::Usage(format!("{flag}: {error}"))),
    })
}

/// What `--queue` asks for.
#[derive(Clone, Debug)]
pub struct QueueOption {
    pub pattern: Pattern,
    /// Whether the option ends in `...`, which means that the rules' randomizer deals the pieces
    /// after the pattern.
    pub then_random: bool,
}

impl QueueOption {
    pub(crate) fn parse(text: &str, kinds: Kinds) -> Result<Self, FormatError> {
        Self::read(text, |start| Pattern::parse_of(start, kinds))
    }

    pub fn load(source: &str, kinds: Kinds) -> Result<Self, Failure> {
        Self::read(source, |start| load_pattern("--queue", start, kinds))
    }

    /// The pattern in a fumen's comment, if the board has one.
    pub fn of_board(board: &PastedBoard) -> Option<Self> {
        Some(Self { pattern: board.pattern.clone()?, then_random: false })
    }

    fn read<E>(
        text: &str,
        read_pattern: impl FnOnce(&str) -> Result<Pattern, E>,
    ) -> Result<Self, E> {
        let start = ["...", "…"].into_iter().find_map(|dots| text.trim_end().strip_suffix(dots));
        Ok(Self { pattern: read_pattern(start.unwrap_or(text))?, then_random: start.is_some() })
    }
}

/// The text of a board, from an argument itself or from the file that it names.
#[derive(Debug)]
pub struct BoardText<'a> {
    pub text: String,
    file: Option<&'a Path>,
}

impl<'a> BoardText<'a> {
    pub fn load(source: &'a Path, rules: &Rules) -> Result<Self, Failure> {
        let argument = source.to_string_lossy();
        let cell_letters = format!("._-/XxG#FM{}", rules.kinds());
        let is_one_line_of_cells = argument.len() >= usize::from(rules.width)
            && argument
                .chars()
                .all(|letter| letter.is_ascii_digit() || cell_letters.contains(letter));
        let is_text = fumen::is_fumen(&argument) || argument.contains('\n') || is_one_line_of_cells;
        match is_text && !source.is_file() {
            true => Ok(Self { text: argument.into_owned(), file: None }),
            false => Ok(Self { text: read_small_file(source)?, file: Some(source) }),
        }
    }

    /// Like [`load`](Self::load), but `-` stands for standard input.
    pub fn load_or_read_input(source: &'a Path, rules: &Rules) -> Result<Self, Failure> {
        if source != Path::new("-") {
            return Self::load(source, rules);
        }
        let name = Path::new("standard input");
        let bytes = text::read_bytes(std::io::stdin(), SMALL_FILE_LIMIT);
        Ok(Self {
            text: text::decode(bytes.map_err(|error| Failure::in_file(name, error))?),
            file: Some(name),
        })
    }

    /// Reports a fault of the text. It names the file, or else the `argument`.
    pub fn refusal(&self, argument: &str, cause: impl std::fmt::Display) -> Failure {
        match self.file {
            Some(path) => Failure::in_file(path, cause),
            None => Failure::Usage(format!("{argument}: {cause}")),
        }
    }

    /// Refuses a `flag` that chooses pages, unless the text is a fumen.
    pub fn require_fumen(&self, flag: &str, rules: &Rules) -> Result<(), Failure> {
        match PastedBoard::is_fumen(&self.text, rules.width) {
            true => Ok(()),
            false => {
                Err(Failure::Usage(format!("{flag} needs a fumen, but --board has rows of cells")))
            }
        }
    }
}

/// Loads one board. `page` is the value of `--page`.
pub fn load_board(
    source: &Path,
    page: Option<usize>,
    rules: &Rules,
) -> Result<PastedBoard, Failure> {
    let source = BoardText::load(source, rules)?;
    let board = match page {
        None => PastedBoard::read_for(&source.text, rules),
        Some(page) => {
            source.require_fumen("--page", rules)?;
            PastedBoard::read_page_for(&source.text, page, rules)
        }
    };
    board.map_err(|cause| source.refusal("--board", cause))
}

/// Reads the value of `--hold`, if there is one.
pub fn parse_hold(letter: Option<&str>, kinds: Kinds) -> Result<Option<Kind>, Failure> {
    let kind = |letter: &str| {
        let found = letter.trim().parse().ok().and_then(|letter| kinds.by_letter(letter));
        let (shown, letters) =
            (text::excerpt(letter), Vec::from_iter(kinds.map(|kind| kind.to_string())).join(", "));
        found.ok_or_else(|| {
            Failure::Usage(format!("--hold is `{shown}`, but must be one of {letters}"))
        })
    };
    letter.map(kind).transpose()
}
