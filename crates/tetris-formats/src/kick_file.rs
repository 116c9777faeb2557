//! solution-finder's kick tables, which are `.properties` files.

use std::collections::BTreeMap;

use tetris_core::rotation::{Kicks, SRS};
use tetris_core::rules::Tables;
use tetris_core::{Kind, Kinds, Orientation, Rules, Turn};

use crate::{FormatError, text};

const FACINGS: [char; 4] = ['N', 'E', 'S', 'W'];

/// A kind, and the index of its orientation before a turn and after it.
type Key = (Kind, usize, usize);
/// Each offset, with whether an `@` marks it.
type Offsets = Vec<((i8, i8), bool)>;

enum Value {
    Offsets(Offsets),
    SameAs(Key),
}

/// A kick table in solution-finder's format.
///
/// A line reads `L.NE=(0,0)(-1,0)…`: a piece, its orientation before and after the turn, and the
/// offsets to try. `&L.NE` reuses an entry. Every quarter turn must be there, and all of the half
/// turns or none.
#[derive(Clone, Debug)]
pub struct KickFile {
    tables: Tables,
    has_half_turns: bool,
    has_usual_spins: bool,
    warning: Option<String>,
}

impl KickFile {
    /// Reads the text of a file.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let entries = read_entries(text)?;
        let has_half_turns = entries.keys().any(|&(_, from, to)| from.abs_diff(to) == 2);
        let (mut lists, mut has_usual_spins, mut warning) = (Vec::new(), true, None);
        let turns = Turn::ALL.into_iter().filter(|&turn| has_half_turns || turn != Turn::Half);
        for (turn, kind) in turns.flat_map(|turn| Kind::ALL.map(|kind| (turn, kind))) {
            for from in 0..4 {
                let key = (kind, from, (from + turn as usize) % 4);
                let (line, offsets) = look_up(&entries, key)?;
                let (right, up) = recentring(key);
                let kicks = Vec::from_iter(offsets.iter().map(|&((x, y), _)| (x - right, y - up)));
                // The engine always tries a turn in place first.
                if kicks[0] != (0, 0) {
                    let cause = format!(
                        "{} does not start by turning in place, at ({right},{up})",
                        name_of(key)
                    );
                    if turn != Turn::Half {
                        return Err(FormatError::on_line(line, cause));
                    }
                    warning
                        .get_or_insert(format!("line {line}: {cause}, so half turns are left out"));
                }
                let upgrades = |(x, y): (i8, i8)| {
                    turn != Turn::Half && from % 2 == 0 && (x.abs(), y) == (1, -2)
                };
                has_usual_spins &= kind != Kind::T
                    || offsets.iter().all(|&(kick, is_marked)| is_marked == upgrades(kick));
                lists.push((kind, Orientation::ALL[from], turn, kicks));
            }
        }
        let tables = lists
            .iter()
            .fold(Tables::builder().shapes(&SRS), |tables, (kind, from, turn, kicks)| {
                tables.kicks(&[*kind], *from, *turn, kicks)
            });
        let tables = tables.try_build().map_err(FormatError::new)?;
        Ok(Self {
            tables,
            has_half_turns: has_half_turns && warning.is_none(),
            has_usual_spins,
            warning,
        })
    }

    /// `rules` with these kicks and turns, and the shapes of SRS, which the format assumes.
    pub fn applied_to(&self, mut rules: Rules) -> Rules {
        rules.rotation.kicks = Kicks::None;
        (rules.rotation.anticlockwise, rules.rotation.half_turn) = (true, self.has_half_turns);
        rules.with_owned_tables(self.tables.clone())
    }

    /// Says which part of the file is not applied, if any.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Whether the file's `@` marks, which make a mini T-spin a full one, are those of SRS. Other
    /// marks are not applied, so minis cannot then be told from full spins as the file would.
    pub fn has_usual_spins(&self) -> bool {
        self.has_usual_spins
    }
}

/// The shift that keeps an I or an O in its turning box, since the format turns pieces about a cell.
fn recentring((kind, from, to): Key) -> (i8, i8) {
    let centres = match kind {
        Kind::I => [(0, 0), (-1, 0), (-1, 1), (0, 1)],
        Kind::O => [(0, 0), (0, -1), (-1, -1), (-1, 0)],
        _ => [(0, 0); 4],
    };
    (centres[from].0 - centres[to].0, centres[from].1 - centres[to].1)
}

fn name_of((kind, from, to): Key) -> String {
    format!("{kind}.{}{}", FACINGS[from], FACINGS[to])
}

/// Each entry, with its line.
fn read_entries(text: &str) -> Result<BTreeMap<Key, (usize, Value)>, FormatError> {
    let mut entries = BTreeMap::new();
    for (number, line) in (1..).zip(text::lines(text)) {
        let code = line
            .split('#')
            .next()
            .unwrap_or_default()
            .replace(|letter: char| letter.is_whitespace() || letter == '\x1a', "");
        if code.is_empty() || code.starts_with(['!', '`']) {
            continue;
        }
        let refuse = |cause: String| FormatError::on_line(number, cause);
        let not_an_entry =
            || format!("`{}` is not an entry such as L.NE=(0,0)(-1,0)", text::excerpt(line.trim()));
        let (key, value) = code.split_once(['=', ':']).ok_or_else(not_an_entry).map_err(refuse)?;
        let value = match value.strip_prefix('&') {
            Some(other) => read_key(other).map(Value::SameAs),
            None => read_offsets(value).map(Value::Offsets),
        };
        let key = read_key(key).map_err(refuse)?;
        if let Some((earlier, _)) = entries.insert(key, (number, value.map_err(refuse)?)) {
            return Err(refuse(format!("{} is also on line {earlier}", name_of(key))));
        }
    }
    Ok(entries)
}

fn read_key(text: &str) -> Result<Key, String> {
    let facing =
        |letter: char| FACINGS.iter().position(|&each| each == letter.to_ascii_uppercase());
    let key = || match Vec::from_iter(text.chars().take(5))[..] {
        [kind, '.', from, to] => {
            Some((Kinds::TETROMINOES.by_letter(kind)?, facing(from)?, facing(to)?))
        }
        _ => None,
    };
    key().filter(|(_, from, to)| from != to).ok_or_else(|| {
        format!(
            "`{}` is not a turn; write a piece and two of N, E, S and W, as in L.NE",
            text::excerpt(text)
        )
    })
}

fn read_offsets(text: &str) -> Result<Offsets, String> {
    let number = |text: &str| text.parse().ok().filter(|number: &i8| number.unsigned_abs() < 64);
    let offset = |text: &str| {
        let inside = text.strip_prefix('(')?.strip_suffix(')')?;
        let (x, y) = inside.trim_start_matches('@').split_once(',')?;
        Some(((number(x)?, number(y)?), inside.starts_with('@')))
    };
    let refuse = |text: &str| {
        format!("`{}` is not an offset such as (-1,+2), of up to 63 cells", text::excerpt(text))
    };
    let offsets = text.split_inclusive(')').map(|each| offset(each).ok_or_else(|| refuse(each)));
    if text.is_empty() { Err("the turn has no offsets".to_owned()) } else { offsets.collect() }
}

/// An entry's line, and its offsets after following any references.
fn look_up(
    entries: &BTreeMap<Key, (usize, Value)>,
    key: Key,
) -> Result<(usize, &Offsets), FormatError> {
    let missing = || {
        format!(
            "{} is missing; a kick file has all 56 quarter turns, and all 28 half turns or none",
            name_of(key)
        )
    };
    let (line, value) = entries.get(&key).ok_or_else(|| FormatError::new(missing()))?;
    let mut value = value;
    for _ in 0..entries.len() {
        value = match value {
            Value::Offsets(offsets) => return Ok((*line, offsets)),
            Value::SameAs(other) => {
                let missing = || {
                    FormatError::on_line(*line, format!("there is no {} to reuse", name_of(*other)))
                };
                &entries.get(other).ok_or_else(missing)?.1
            }
        };
    }
    Err(FormatError::on_line(
        *line,
        format!("the references from {} go round in a circle", name_of(key)),
    ))
}
