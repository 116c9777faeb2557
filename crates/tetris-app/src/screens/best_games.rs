//! The history of one kind of game, and its best games.

use std::time::Duration;

use super::records::lead_of_list;
use super::{Context, Menu, Screen, items};
use crate::library::RecordTable;
use crate::present::{Chart, Unit, format_time};

const RECENT_GAMES: usize = 10;

/// The screen for one category of records, identified by the category's title.
#[derive(Debug)]
pub(crate) struct BestGames(pub String);

impl Screen for BestGames {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let tables = context.library.records();
        let table = tables.iter().find(|table| table.category.title() == self.0);
        let games = table.map_or(&[][..], |table| table.best());
        let items = (1..).zip(games).map(|(rank, game)| {
            items::game(format!("{rank:2}. {}", game.short_date()), game, false)
        });
        let menu = Menu::new(&self.0, items).lead(lead_of_list(games.is_empty(), context));
        let menu = table.into_iter().fold(menu, with_history);
        Some(menu.key_help("Enter watch   Delete delete   Esc back"))
    }
}

fn with_history(menu: Menu, table: &RecordTable<'_>) -> Menu {
    let (history, best) = (table.history(), table.games[0]);
    let (results, unit) =
        (Vec::from_iter(history.iter().map(|game| game.result().0)), best.result().1);
    let recent = &results[results.len().saturating_sub(RECENT_GAMES)..];
    let mean = recent.iter().sum::<f64>() / recent.len() as f64;
    let mean = if unit == Unit::Seconds {
        format_time(Duration::from_secs_f64(mean), true)
    } else {
        unit.text(mean)
    };
    let [first, last] = [history[0], history[history.len() - 1]]
        .map(|game| String::from_iter(game.date.chars().take(10)));
    let days = if first == last || first.is_empty() { last } else { format!("{first} to {last}") };
    let points = Vec::from_iter((1..).map(f64::from).zip(results.iter().copied()));
    menu.facts([
        ("Best", best.headline()),
        (if history.len() > RECENT_GAMES { "Average of the last ten" } else { "Average" }, mean),
    ])
    .charts(Chart::new(
        format!("{} games, {days}", history.len()),
        &points,
        [Unit::Count, unit],
    ))
}
