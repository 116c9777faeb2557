//! Fumen quizzes: comments of the form `#Q=[hold](current)next`, whose queue advances each time a
//! piece locks.

use tetris_core::Kind;

/// A quiz that has no pieces left, and the mark that starts its sequel.
const FINISHED: &str = "#Q=[]();";

/// Returns the held piece and the queue of a quiz, after it has supplied the `placed` piece. Any
/// words after the pieces are ignored.
pub(crate) fn pieces_of(comment: &str, placed: Option<Kind>) -> Option<(Option<Kind>, Vec<Kind>)> {
    let (hold, current, rest) = split(comment.strip_prefix(FINISHED).unwrap_or(comment))?;
    let mut words = rest.split(';').next()?.split_whitespace();
    let is_piece = |letter: char| letter.is_uppercase() && Kind::from_letter(letter).is_some();
    // An inherited quiz has had its spaces removed, so words may follow the pieces directly.
    let first = match rest.starts_with(char::is_whitespace) {
        true => "",
        false => words.next().unwrap_or_default(),
    };
    let first = match first.chars().all(|letter| Kind::from_letter(letter).is_some()) {
        true => first,
        false => first.split(|letter| !is_piece(letter)).next()?,
    };
    let letters = first
        .chars()
        .chain(words.take_while(|word| word.chars().all(is_piece)).flat_map(str::chars));
    if placed.is_some() {
        let [hold, current] = [hold, current].map(String::from_iter);
        let quiz = format!("#Q=[{hold}]({current}){}", String::from_iter(letters)).to_uppercase();
        let sequel = rest.find(';').map_or("", |at| &rest[at..]);
        return pieces_of(&after(&(quiz + sequel), placed)?, None);
    }
    let queue = current.into_iter().chain(letters).filter_map(Kind::from_letter);
    Some((hold.and_then(Kind::from_letter), queue.collect()))
}

/// Splits a quiz into the held piece's letter, the current piece's letter and the remaining text.
fn split(comment: &str) -> Option<(Option<char>, Option<char>, &str)> {
    let (hold, rest) =
        comment.strip_prefix("#Q=")?.trim_start().strip_prefix('[')?.split_once(']')?;
    let (current, rest) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
    let letter = |text: &str| match text.trim() {
        "" => Some(None),
        text => text.parse().ok().filter(|&letter| Kind::from_letter(letter).is_some()).map(Some),
    };
    Some((letter(hold)?, letter(current)?, rest))
}

/// Returns the next page's comment, or `None` if `comment` is not a quiz. As in tetris-fumen, white
/// space is removed, and the queue does not advance if the quiz cannot supply the `placed` piece.
pub(super) fn after(comment: &str, placed: Option<Kind>) -> Option<String> {
    let comment =
        comment.starts_with("#Q=").then(|| String::from_iter(comment.split_whitespace()))?;
    // A finished quiz hands over to its sequel before the piece is taken. The sequel that follows
    // the lock is then tidied too, in case it has no current piece.
    let quiz = comment.strip_prefix(FINISHED).filter(|sequel| split(sequel).is_some());
    let next = advance(quiz.unwrap_or(&comment), placed)?;
    Some(advance(&next, None).unwrap_or(next))
}

/// Takes the `placed` piece from a quiz that has no white space, and refills the current piece.
fn advance(quiz: &str, placed: Option<Kind>) -> Option<String> {
    let (hold, current, rest) = split(quiz)?;
    let (next, sequel) = rest.split_at(rest.find(';').unwrap_or(rest.len()));
    let (letter, next) = (placed.map(Kind::letter), Vec::from_iter(next.chars()));
    let advanced = match (hold, current, &next[..]) {
        _ if letter.is_none() => None,
        (_, _, next) if letter == current => Some((hold, next)),
        (_, _, next) if letter == hold => Some((current, next)),
        (None, _, [first, rest @ ..]) if letter == Some(*first) => Some((current, rest)),
        (_, None, [first, rest @ ..]) if letter == Some(*first) => Some((hold, rest)),
        _ => None,
    };
    let starts_with_a_piece =
        |queue: &[char]| queue.first().is_none_or(|&first| Kind::from_letter(first).is_some());
    let (mut hold, mut queue) = match advanced.filter(|(_, queue)| starts_with_a_piece(queue)) {
        Some((hold, queue)) => (hold, queue.to_vec()),
        None if current.is_none() => (None, [hold.as_slice(), &next].concat()),
        None => (hold, [current.as_slice(), &next].concat()),
    };
    if queue.is_empty() {
        queue.extend(hold.take());
    }
    let Some((current, next)) = queue.split_first() else {
        return Some(sequel.strip_prefix(';').unwrap_or(sequel).to_owned());
    };
    Some(format!("#Q=[{}]({current}){}{sequel}", String::from_iter(hold), String::from_iter(next)))
}
