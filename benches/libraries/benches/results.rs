//! Measures the time from the key that ends a game to the results screen, with no stored games and
//! with many.

use std::fs;
use std::time::{Duration, Instant};

use tetris_app::App;
use tetris_app::input::{Key, KeyEvent, KeyPhase};
use tetris_app::launch::GameOptions;
use tetris_app::library::Disk;
use tetris_app::present::Surface;
use tetris_core::{Game, Rules};
use tetris_formats::{Recorder, Setup};

fn main() {
    let [many, rounds] = tetris_benches::sized([10_000, 15], [20, 1]);
    for games in [0, many] {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("replays")).unwrap();
        for seed in 0..games {
            let mut game = Recorder::start(Setup::new(Rules::guideline(), seed as u64)).unwrap();
            game.wait(1_000_000);
            fs::write(home.path().join(format!("replays/{seed}.replay")), game.replay().to_bytes())
                .unwrap();
        }
        let (mut shown, mut complete) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            // The worst case: the app has just started, and its first game ends at once.
            let mut app = App::new(Surface::Terminal, Box::new(Disk::at(home.path())));
            app.play_options(&GameOptions {
                queue: Some("O".to_owned()),
                ..GameOptions::default()
            })
            .unwrap();
            let start = Instant::now();
            app.key(KeyEvent { key: Key::SPACE, phase: KeyPhase::Tap, at: Duration::ZERO });
            assert_eq!(app.menu().unwrap().title, "GAME OVER");
            shown.push(start.elapsed());
            while app.next_change().is_some() {
                std::thread::sleep(Duration::from_millis(1));
                app.catch_up(start.elapsed());
            }
            complete.push(start.elapsed());
        }
        for (name, mut times) in [("results on show", shown), ("personal best known", complete)] {
            times.sort_unstable();
            println!(
                "{games} games, {name}: median {:.1?}, worst {:.1?}",
                times[rounds / 2],
                times[rounds - 1]
            );
        }
    }
}
