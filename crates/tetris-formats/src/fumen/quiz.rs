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
    let next = Vec::from_iter(letters.filter_map(Kind::from_letter));
    let [hold, current] = [hold, current].map(|letter| letter.and_then(Kind::from_letter));
    match placed.and_then(|placed| take(placed, hold, current, &next)) {
        Some((None, [])) => rest.split_once(';').and_then(|(_, sequel)| pieces_of(sequel, None)),
        Some((Some(hold), [])) => Some((None, vec![hold])),
        Some((hold, queue)) => Some((hold, queue.to_vec())),
        None => Some((hold, [current.as_slice(), &next].concat())),
    }
}

/// The held piece and the queue that are left once `placed` is played, using hold if need be. `None`
/// if that piece cannot be played next.
fn take<T: Copy + PartialEq>(
    placed: T,
    hold: Option<T>,
    current: Option<T>,
    next: &[T],
) -> Option<(Option<T>, &[T])> {
    match (hold, current, next) {
        _ if current == Some(placed) => Some((hold, next)),
        _ if hold == Some(placed) => Some((current, next)),
        (None, _, [first, rest @ ..]) if *first == placed => Some((current, rest)),
        (_, None, [first, rest @ ..]) if *first == placed => Some((hold, rest)),
        _ => None,
    }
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
    let next = Vec::from_iter(next.chars());
    // tetris-fumen does not advance past a last piece that is reached by skipping the current one,
    // if a sequel follows, or if it was reached because there is no current piece and hold is full.
    // Pages leave out a comment that they inherit, so it must be inherited in the same way here.
    let is_stuck = |queue: &[char]| {
        next.len() == 1 && queue.is_empty() && (!sequel.is_empty() || hold.is_some())
    };
    let advanced = placed.and_then(|placed| take(placed.letter(), hold, current, &next));
    let advanced = advanced.filter(|(_, queue)| !is_stuck(queue));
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
