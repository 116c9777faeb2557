//! The results over a game that has ended.

use tetris_core::View;

use super::items::{self, free_key, opener, with_key_of};
use super::{Command, Context, Destination, GameCharts, Item, Menu, Screen};
use crate::input::Action;
use crate::library::Folder;
use crate::play::Session;
use crate::present::live::{Focus, results};
use crate::present::{Figure, Surface, format_time};

const LETTERS_OF_A_NAME: usize = 10;

#[derive(Debug)]
pub(crate) struct Results;

impl Screen for Results {
    fn on_opening(&self, _: &Context) -> Command {
        Command::Refresh(&[Folder::Replays])
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = context.game()?;
        let (view, (title, cause)) = (game.view(), game.ending());
        let undo =
            || with_key_of(Action::Undo, Item::new("Undo", Command::UndoAndContinue), context);
        let items = [
            view.rules().undo.then(undo),
            items::restart("Retry", context),
            Some(
                Item::new("Watch replay", Command::WatchThisGame).shortcut(free_key('v', context)),
            ),
            (context.surface == Surface::Browser)
                .then(|| Item::new("Download replay", Command::ExportThisGame)),
            (game.focus() != Focus::Practice && game.players().any(|(_, view)| view.pieces() > 2))
                .then(|| opener("Charts", GameCharts::default()).shortcut(free_key('g', context))),
            items::editor("Edit the board", context),
            Some(Item::new("Menu", Command::Go(Destination::Home)).keys("Esc")),
            items::quit(context),
        ];
        let (is_new_best, best) = match context.library.is_reading() {
            true => (false, "...".to_owned()),
            false => standing(context).unwrap_or((false, "not recorded".to_owned())),
        };
        let lead = if is_new_best { "a new personal best!" } else { &cause };
        let facts = figures(game).into_iter().chain([("Personal best", best)]);
        let menu = Menu::new(title, items.into_iter().flatten()).lead(lead).facts(facts).dialog();
        Some(Menu { has_heading: game.focus() == Focus::Versus, ..menu })
    }

    fn back(&mut self) -> Command {
        Command::Go(Destination::Home)
    }
}

/// The game's figures. In a duel, each value has a column for each player, under their names.
fn figures(game: &Session) -> Vec<Figure> {
    let column = |((name, view), track): ((Option<&str>, View<'_>), _)| {
        let heading = name.map(|name| ("Player", name.chars().take(LETTERS_OF_A_NAME).collect()));
        let mut figures = results(&view, game.focus(), track);
        // Both games of a duel last as long, whichever of them has ended.
        for (_, time) in figures.iter_mut().filter(|(label, _)| name.is_some() && *label == "Time")
        {
            *time = format_time(view.time(), false);
        }
        Vec::from_iter(heading.into_iter().chain(figures))
    };
    let mut columns = game.players().zip(game.tracks()).map(column);
    let mut rows = columns.next().unwrap_or_default();
    for other in columns {
        let width = other.iter().map(|(_, value)| value.chars().count()).max().unwrap_or(0);
        for (label, value) in &mut rows {
            let theirs = other.iter().find(|(other_label, _)| other_label == label);
            *value = format!("{value}  {:>width$}", theirs.map_or("-", |(_, value)| value));
        }
    }
    rows
}

/// Whether the game is a new personal best, and the text for "Personal best": the best result in
/// its category, or the reason that the game is unranked.
fn standing(context: &Context) -> Option<(bool, String)> {
    let entry = context.library.entry(context.keeper.place()?)?;
    if let Some(why) = &entry.why_no_record {
        return Some((false, format!("no: {why}")));
    }
    let (best, games) = context.library.best_of(&entry.category)?;
    Some((best.place == entry.place && (games > 1 || entry.lines > 0), best.headline()))
}
