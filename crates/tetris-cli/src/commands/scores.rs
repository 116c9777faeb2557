//! `tetris scores`.

use std::fmt::Write;

use serde_json::json;
use tetris_app::launch::Failure;
use tetris_app::library::{Disk, Folder, Library};

use super::{note, print, print_json, warn};

pub fn run(as_json: bool) -> Result<(), Failure> {
    let mut library = Library::new(Box::new(Disk::from_environment()));
    library.refresh(&[Folder::Replays]);
    warn(library.take_complaints());
    let tables = library.records();
    if as_json {
        let records = tables.iter().flat_map(|table| (1..).zip(table.best())).map(|(rank, game)| {
            json!({
                "rules": game.category.rules, "mode": game.category.mode, "variant": game.category.variant,
                "rank": rank, "status": game.status, "score": game.score, "lines": game.lines,
                "start_level": game.start_level, "level": game.level, "pieces": game.pieces, "seconds": game.time.as_millis() as f64 / 1000.0,
                "grade": game.grade.map(|grade| grade.to_string()), "player": game.player,
                "date": game.date, "replay": library.storage().locate(&game.place),
            })
        });
        return print_json(&json!({ "records": records.collect::<Vec<_>>() }));
    }
    if tables.is_empty() {
        note("No records yet. Every game that you finish is kept.");
    }
    let mut text = String::new();
    for table in &tables {
        _ = writeln!(text, "{}", table.category.title());
        for (rank, game) in (1..).zip(table.best()) {
            let replay = tetris_formats::text::printable(&library.storage().locate(&game.place));
            _ = writeln!(
                text,
                "{rank:4}. {:>18}  {}  {replay}",
                game.headline(),
                game.short_date()
            );
        }
    }
    print(&text)
}
