//! Comments of the form `#Q=[hold](current)next`, which each locked piece advances.

use tetris_core::Kind;

/// The comment after a piece is placed, if it is a quiz that can place that piece.
pub(super) fn after(comment: &str, placed: Kind) -> Option<String> {
    let (hold, rest) = comment.strip_prefix("#Q=[")?.split_once("](")?;
    let (current, rest) = rest.split_once(')')?;
    let (next, sequel) = rest.split_at(rest.find(';').unwrap_or(rest.len()));
    let kinds = |text: &str| -> Option<Vec<Kind>> {
        text.chars().filter(|letter| !letter.is_whitespace()).map(Kind::from_letter).collect()
    };
    let (mut hold, mut queue) =
        (kinds(hold)?.pop(), kinds(&format!("{current}{next}"))?.into_iter());
    let current = queue.next();
    if current != Some(placed) {
        let swapped_in = std::mem::replace(&mut hold, current).or_else(|| queue.next());
        swapped_in.filter(|&kind| kind == placed)?;
    }
    let Some(current) = queue.next().or_else(|| hold.take()) else {
        return Some(sequel.trim_start_matches(';').to_owned());
    };
    let hold: String = hold.map(Kind::letter).into_iter().collect();
    Some(format!("#Q=[{hold}]({current}){}{sequel}", queue.map(Kind::letter).collect::<String>()))
}
