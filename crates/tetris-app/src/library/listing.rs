//! Groups files into games. A duel's two seats become one entry, and so do copies of one game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::duel::places_of_other_seat;
use super::{Entry, Library};

impl Library {
    pub(super) fn list_games(&mut self) {
        let read = |place| self.files.get(&place)?.entry.as_ref();
        let (mut games, mut other_seats) = (Vec::new(), BTreeSet::new());
        for mut game in self.files.values().filter_map(|file| file.entry.clone()) {
            if let Some(duel) = &game.duel
                && let Some(other) =
                    places_of_other_seat(game.place.folder, &duel.other_file).find_map(read)
            {
                let game = Arc::make_mut(&mut game);
                game.duel.iter_mut().for_each(|duel| duel.other_status = Some(other.status));
                game.can_resume &= other.status == tetris_core::Status::Playing;
                game.files.push(other.place.clone());
                other_seats.insert(&other.place);
            }
            games.push(game);
        }
        games.retain(|game| game.duel.is_some() || !other_seats.contains(&game.place));

        // Among copies of a game, prefer one that can set a record, and then the oldest.
        games.sort_by(|a, b| {
            (a.why_no_record.is_some(), a.order()).cmp(&(b.why_no_record.is_some(), b.order()))
        });
        let mut distinct = BTreeMap::<_, Arc<Entry>>::new();
        for game in games {
            let same = distinct.entry((game.place.folder, game.fingerprint));
            same.and_modify(|first| Arc::make_mut(first).files.extend(game.files.clone()))
                .or_insert(game);
        }
        self.games = distinct.into_values().collect();
        self.games.sort_by(|a, b| b.order().cmp(&a.order()));
        let newest = self.games.first().map_or(0, |game| game.time_stored);
        self.latest_time.set(self.latest_time.get().max(newest));
    }
}
