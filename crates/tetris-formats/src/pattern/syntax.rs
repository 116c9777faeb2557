//! Reads the parts of a pattern.

use tetris_core::{Kind, Kinds};

use super::condition::Condition;
use super::reader::Reader;
use crate::text::excerpt;

#[derive(Debug)]
pub(super) enum Part {
    /// Takes `count` pieces from a set. Each member of the set is one of some kinds.
    Draw { members: Vec<Kinds>, count: usize },
    /// The queues of these parts that meet the condition, if there is one.
    Group(Vec<Part>, Option<Condition>),
}

/// The parts of each branch on a line.
pub(super) fn read_line(line: &str, kinds: Kinds) -> Result<Vec<Vec<Part>>, String> {
    let (mut reader, mut branches) = (Reader::new(line, kinds), Vec::new());
    loop {
        branches.push(read_parts(&mut reader)?);
        match reader.peek() {
            None => return Ok(branches),
            Some(')') => return Err("a `)` has no `(`".to_owned()),
            _ => _ = reader.take(";"),
        }
    }
}

fn read_parts(reader: &mut Reader<'_>) -> Result<Vec<Part>, String> {
    let (mut parts, mut after_comma) = (Vec::new(), 0);
    while !matches!(reader.peek(), None | Some(';' | ')')) {
        if reader.take(",") {
            after_comma = parts.len();
        } else if reader.take("{") {
            let tested = parts.split_off(after_comma);
            if tested.is_empty() {
                return Err("a condition needs pieces before it, with no comma between".to_owned());
            }
            parts.push(Part::Group(tested, Some(Condition::read(reader)?)));
            reader.close("{", "}")?;
        } else if reader.take("(") {
            parts.push(Part::Group(reader.nested(read_parts)?, None));
            reader.close("(", ")")?;
        } else {
            parts.push(read_draw(reader)?);
        }
    }
    Ok(parts)
}

pub(super) fn only(kind: Kind) -> Kinds {
    Kinds::from_iter([kind])
}

fn read_draw(reader: &mut Reader<'_>) -> Result<Part, String> {
    let members = if reader.take("*") {
        reader.kinds.map(only).collect()
    } else if reader.take("[") {
        read_set(reader)?
    } else {
        let kind =
            reader.take_kind().ok_or_else(|| reader.not_a_piece(", or a pattern such as *p4"))?;
        return Ok(Part::Draw { members: vec![only(kind)], count: 1 });
    };
    let count = read_count(reader, members.len())?;
    Ok(Part::Draw { members, count })
}

/// Reads the members of a bracketed set. The opening `[` has been read.
pub(super) fn read_set(reader: &mut Reader<'_>) -> Result<Vec<Kinds>, String> {
    let (is_negated, mut members) = (reader.take("^"), Vec::new());
    while !reader.take("]") {
        if let Some(kind) = reader.take_kind() {
            members.push(only(kind));
        } else if reader.take("[") {
            members.push(reader.nested(read_set)?.into_iter().flatten().collect());
        } else if reader.peek().is_none() {
            return Err("a `[` has no `]`".to_owned());
        } else if !reader.take(",") {
            return Err(reader.not_a_piece(" inside brackets"));
        }
    }
    let named = Kinds::from_iter(members.iter().copied().flatten());
    if is_negated {
        members = reader.kinds.filter(|&kind| !named.contains(kind)).map(only).collect();
    }
    match (named.len(), members.len()) {
        (0, _) => Err("a pair of brackets is empty".to_owned()),
        (_, 0) => Err("a pair of brackets leaves out every piece".to_owned()),
        (_, 65..) => Err("a pair of brackets has more pieces than the limit of 64".to_owned()),
        _ => Ok(members),
    }
}

/// Reads how many pieces to draw from a set of `size`: all for `!`, N for `pN`, and otherwise one.
fn read_count(reader: &mut Reader<'_>, size: usize) -> Result<usize, String> {
    let has_digit = reader.rest().chars().nth(1).is_some_and(|next| next.is_ascii_digit());
    let p_counts = has_digit || !reader.kinds.contains(Kind::P);
    if reader.take("!") {
        return Ok(size);
    } else if !(p_counts && (reader.take("p") || reader.take("P"))) {
        return Ok(1);
    }
    let digits = reader.take_digits();
    digits.parse().ok().filter(|count| (1..=size).contains(count)).ok_or_else(|| {
        format!("`p{}` must draw from 1 to {size} pieces, as many as its set has", excerpt(digits))
    })
}
