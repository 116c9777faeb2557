//! Charts of speed and stack height for the game that has just ended.

use super::{Command, Context, Item, ItemUse, Menu, Screen};
use crate::present::track::Mark;
use crate::present::{Chart, Unit};

/// Speed is averaged over this many pieces, as the speed of single pieces is too noisy to read.
const PIECES_IN_A_PACE: usize = 7;

#[derive(Debug, Default)]
pub(crate) struct GameCharts {
    /// Whose charts are shown, in a duel.
    seat: usize,
}

impl Screen for GameCharts {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = context.game()?;
        let (name, view) = game.players().nth(self.seat)?;
        let (marks, seconds) =
            (game.tracks().nth(self.seat)?.marks(&view), |mark: &Mark| mark.time.as_secs_f64());
        let pace = marks.iter().enumerate().filter_map(|(index, mark)| {
            let since =
                index.checked_sub(PIECES_IN_A_PACE).map_or(0.0, |earlier| seconds(&marks[earlier]));
            let pieces = PIECES_IN_A_PACE.min(index + 1) as f64;
            (seconds(mark) > since).then(|| (seconds(mark), pieces / (seconds(mark) - since)))
        });
        let heights = marks.iter().map(|mark| (seconds(mark), f64::from(mark.stack_height)));
        let charts = [
            Chart::new("Pieces a second", &Vec::from_iter(pace), [Unit::Seconds, Unit::Rate]),
            Chart::new("Stack height", &Vec::from_iter(heights), [Unit::Seconds, Unit::Count]),
        ];
        let player = name.map(|name| Item::new("Player", Command::Nothing).adjustable(name));
        let items = player.into_iter().chain([Item::new("Back", Command::Close)]);
        Some(Menu::new(game.choice.title(), items).charts(charts.into_iter().flatten()))
    }

    fn use_item(&mut self, item: Item, _: ItemUse, _: &Context) -> Command {
        if !item.is_adjustable {
            return Command::Close;
        }
        self.seat = 1 - self.seat;
        Command::Nothing
    }
}
