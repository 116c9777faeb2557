//! The best games of each kind.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::category::Category;
use super::{Entry, Library};

const SHOWN: usize = 10;

#[derive(Debug)]
pub struct RecordTable<'a> {
    pub category: &'a Category,
    /// The best first, and never empty.
    pub games: Vec<&'a Entry>,
}

impl<'a> RecordTable<'a> {
    /// The games in the order in which they were played.
    pub(crate) fn history(&self) -> Vec<&'a Entry> {
        let mut games = self.games.clone();
        games.sort_by_key(|game| game.order());
        games
    }

    pub fn best(&self) -> &[&'a Entry] {
        &self.games[..self.games.len().min(SHOWN)]
    }
}

impl Library {
    /// The best game in a category, and the number of ranked games in that category.
    pub(crate) fn best_of(&self, category: &Category) -> Option<(&Entry, usize)> {
        let games = self
            .games()
            .filter(|entry| entry.why_no_record.is_none() && entry.category == *category);
        Some((games.clone().min_by_key(|&entry| rank(entry))?, games.count()))
    }

    /// The tables of the games that have been read.
    pub fn records(&self) -> Vec<RecordTable<'_>> {
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for entry in self.games().filter(|entry| entry.why_no_record.is_none()) {
            tables.entry(&entry.category).or_default().push(entry);
        }
        tables.values_mut().for_each(|games| games.sort_by_key(|&entry| rank(entry)));
        tables.into_iter().map(|(category, games)| RecordTable { category, games }).collect()
    }
}

/// A sort key that puts the best game first. In a tie, the earlier game holds the record.
fn rank(entry: &Entry) -> impl Ord {
    let finished_in = entry.is_race.then_some(Reverse(entry.time));
    let points = (!entry.is_race).then_some((entry.grade, entry.score));
    (Reverse((finished_in, points, entry.lines)), entry.order())
}
