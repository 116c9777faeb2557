//! Charts of speed and stack height for the game that has just ended.

use super::{Command, Context, Show};
use crate::present::track::Mark;
use crate::present::{Chart, Item, Menu, Unit};

/// Speed is averaged over this many pieces, as the speed of single pieces is too noisy to read.
const PIECES_IN_A_PACE: usize = 7;

#[derive(Clone, Debug, Default)]
pub(crate) struct GameCharts {
    /// Whose charts are shown, in a duel.
    seat: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Row {
    Player,
    Back,
}

impl Show for GameCharts {
    type Row = Row;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Row>> {
        let game = context.game()?;
        let (name, view) = game.players().nth(self.seat)?;
        let (marks, seconds) =
            (game.tracks[self.seat].marks(&view), |mark: &Mark| mark.time.as_secs_f64());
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
        let player = name.map(|name| Item::new("Player", Row::Player).adjustable(name));
        let items = player.into_iter().chain([Item::new("Back", Row::Back)]);
        Some(Menu::new(game.choice.title(), items).charts(charts.into_iter().flatten()))
    }

    fn choose(&mut self, row: Row, context: &Context<'_>) -> Command {
        match row {
            Row::Player => self.step(row, true, context),
            Row::Back => Command::Close,
        }
    }

    fn step(&mut self, _: Row, _: bool, _: &Context<'_>) -> Command {
        self.seat = 1 - self.seat;
        Command::Nothing
    }
}
