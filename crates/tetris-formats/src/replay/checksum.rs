//! A CRC-32 of a game's state, over the fields that the replay format specifies.

use tetris_core::{Kind, Status, View};

pub(super) fn of(view: &View<'_>) -> u32 {
    let letter = |kind: Kind| kind.letter() as u8;
    let mut bytes = Vec::with_capacity(64 + 8 * usize::from(view.width()));
    for figure in [view.ticks(), view.score()] {
        bytes.extend(figure.to_le_bytes());
    }
    for figure in [view.lines(), view.level(), view.pieces(), view.attack(), view.garbage_queued()]
    {
        bytes.extend(figure.to_le_bytes());
    }
    bytes.push(match view.status() {
        Status::Playing => 0,
        Status::Won => 1,
        _ => 2,
    });
    let piece = view.piece();
    bytes.extend(
        piece.map_or([0; 4], |at| [letter(at.kind()), at.orientation() as u8, at.x(), at.y()]),
    );
    bytes.push(view.held().map_or(0, letter));
    bytes.extend(view.previews().map(letter));
    for x in 0..view.width() {
        bytes.extend(view.column(x).to_le_bytes());
    }
    crc32fast::hash(&bytes)
}
