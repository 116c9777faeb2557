//! Queue patterns, in the notation that perfect clear players use: `T,*p4` or `[SZ]!;I,O`.

mod condition;
mod expansion;
mod reader;
mod saves;
mod syntax;

pub use saves::Saves;
use tetris_core::factory::Uniform;
use tetris_core::{Kind, Kinds, PieceFactory};

use self::expansion::Expander;
use crate::setup::letters_of;
use crate::{FormatError, text};

/// A set of pieces, and how many to draw from it, in any order. It may list a kind twice.
type Draw = (Vec<Kind>, usize);
type Branch = Vec<Draw>;

/// A set of queues that all have the same length.
///
/// | Text | Means |
/// |---|---|
/// | `T` | That piece, in upper or lower case |
/// | `*`, `[SZLJ]`, `[^TI]` | One piece: any of the seven, any listed, or any not listed |
/// | `*p3`, `[TIJ]p2` | That many pieces of the set, in any order and without repeats |
/// | `*!`, `[SZLJ]!` | Every piece of the set, in any order |
/// | `[SSZ]!`, `[T[LJ]]!` | A set with a letter twice; either `[TL]!` or `[TJ]!` |
/// | `*p4{T<I}`, `(*p2,*p3){T=1}` | A condition on the pieces since the last comma, or on a group |
/// | `T,*;I,*` | Either branch. A new line also starts a branch |
///
/// Commas and spaces between elements are optional, and `#` starts a comment. The manual lists the
/// conditions, in `docs/studies.md`.
///
/// ```
/// use tetris_core::Kind::{I, S, Z};
///
/// let pattern = tetris_formats::Pattern::parse("I, [SZ]!")?;
/// assert_eq!(pattern.branches(), [vec![(vec![I], 1), (vec![S, Z], 2)]]);
/// # Ok::<(), tetris_formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Conditions and choices inside sets are spelt out here as further branches.
    branches: Vec<Branch>,
    /// For each branch of the text, where its `branches` end.
    ends: Vec<usize>,
    /// The branches as they would be without any condition, which show the bags.
    bags: Vec<Branch>,
}

impl Pattern {
    /// Reads a pattern of tetrominoes. Where the text has several lines, an error names the line.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_of(text, Kinds::TETROMINOES)
    }

    /// Like [`parse`](Self::parse), with these kinds in place of the seven. If P is one of them, a
    /// `p` after a set starts a count only if a digit follows it.
    pub fn parse_of(text: &str, kinds: Kinds) -> Result<Self, FormatError> {
        let mut pattern = Self { branches: Vec::new(), ends: Vec::new(), bags: Vec::new() };
        let (mut expander, has_lines) =
            (Expander::default(), text::lines(text.trim_end()).count() > 1);
        for (number, line) in (1..).zip(text::lines(text)).filter(|(_, line)| !is_fence(line)) {
            let refuse = |cause| match has_lines {
                true => FormatError::on_line(number, cause),
                false => FormatError::new(cause),
            };
            let code =
                line.split('#').next().unwrap_or_default().trim().trim_matches(['"', '\'', '`']);
            for parts in syntax::read_line(code, kinds).map_err(refuse)? {
                let bags = expander.expand(&parts, false).map_err(refuse)?;
                let (own, first) =
                    (length_of(&bags[0]), pattern.bags.first().map(|first| length_of(first)));
                if let Some(first) = first.filter(|&first| own != first && own > 0) {
                    return Err(refuse(format!(
                        "one branch has {first} pieces and another has {own}; all must have the same number"
                    )));
                } else if own > 0 {
                    pattern.bags.extend(bags);
                    pattern.branches.extend(expander.expand(&parts, true).map_err(refuse)?);
                    pattern.ends.push(pattern.branches.len());
                }
            }
        }
        pattern.ends.retain(|&end| end > 0);
        pattern.ends.dedup();
        if pattern.bags.is_empty() {
            Err(FormatError::new(format!("the queue has no pieces; use {}", letters_of(kinds))))
        } else if pattern.branches.is_empty() {
            Err(FormatError::new("no queue meets the pattern's conditions"))
        } else {
            Ok(pattern)
        }
    }

    /// Each branch as a list of draws: a set of pieces, and how many are taken from it. A part that
    /// has a condition is spelt out, with a branch for each of its queues.
    pub fn branches(&self) -> &[Vec<(Vec<Kind>, usize)>] {
        &self.branches
    }

    /// The pieces that are left in the last set that `start` draws from. `start` is the beginning of
    /// one of the pattern's queues.
    fn rest_of_bag(&self, start: &[Kind]) -> Vec<Kind> {
        let rest_in = |branch: &Branch| {
            let (mut pieces, mut rest) = (start, Vec::new());
            for (set, count) in branch {
                if pieces.is_empty() {
                    break;
                }
                let drawn;
                (drawn, pieces) = pieces.split_at(pieces.len().min(*count));
                rest.clone_from(set);
                for kind in drawn {
                    rest.remove(rest.iter().position(|each| each == kind)?);
                }
            }
            pieces.is_empty().then_some(rest)
        };
        self.bags.iter().find_map(rest_in).unwrap_or_default()
    }

    /// Whether the pattern is a plain queue: one branch, with no choice of pieces.
    pub fn is_one_queue(&self) -> bool {
        self.branches.len() == 1 && self.branches[0].iter().all(|(kinds, _)| kinds.len() == 1)
    }

    /// Picks one of the pattern's queues at random. Each branch of the text is equally likely, and the same
    /// seed always gives the same queue.
    pub fn draw(&self, seed: u64) -> Vec<Kind> {
        // Use the core's uniform randomizer as a seven-sided die, because its output never changes
        // between releases.
        let mut die = Uniform::new(seed);
        let mut below = |limit: usize| {
            let mut throw = |_| die.next_piece().map_or(0, |kind| kind as u64);
            ((0..20).map(&mut throw).fold(0, |number, digit| 7 * number + digit) % limit as u64)
                as usize
        };
        let mut queue = Vec::new();
        let written = below(self.ends.len());
        let choices = &self.branches
            [written.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[written]];
        for (kinds, count) in &choices[if choices.len() > 1 { below(choices.len()) } else { 0 }] {
            let mut left = kinds.clone();
            queue.extend(
                (0..*count)
                    .map(|_| left.remove(if left.len() > 1 { below(left.len()) } else { 0 })),
            );
        }
        queue
    }
}

/// Whether the line is a Markdown code fence.
fn is_fence(line: &str) -> bool {
    line.starts_with("```") && line.matches('`').count() == 3
}

fn length_of(branch: &[Draw]) -> usize {
    branch.iter().map(|(_, count)| count).sum()
}
