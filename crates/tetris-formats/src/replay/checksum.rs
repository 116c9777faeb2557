//! A CRC-32 of a game's state, over the fields that the replay format specifies.

use tetris_core::{Event, Kind, Status, View};

/// What a recording and a playback both count from a game's events.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EventDigest {
    pub locks: u64,
    /// A CRC-32 of the numbers of every [`Event::Own`] so far, if there has been one.
    own_events: Option<u32>,
}

impl EventDigest {
    #[inline(always)]
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Locked(_) => self.locks += 1,
            Event::Own(number) => self.note_own(number),
            _ => {}
        }
    }

    #[cold]
    fn note_own(&mut self, number: u32) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.own_events.unwrap_or(0));
        crc.update(&number.to_le_bytes());
        self.own_events = Some(crc.finalize());
    }
}

pub(super) fn of(view: &View<'_>, heard: EventDigest) -> u32 {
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
    bytes.extend(heard.own_events.iter().flat_map(|crc| crc.to_le_bytes()));
    crc32fast::hash(&bytes)
}
