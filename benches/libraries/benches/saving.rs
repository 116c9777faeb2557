//! Measures how much autosave adds to the latency of a key, in an hour-long game on a real disk.

use std::fs;
use std::time::{Duration, Instant};

use tetris_app::App;
use tetris_app::input::{Key, KeyEvent, KeyPhase};
use tetris_app::library::Disk;
use tetris_app::present::Surface;
use tetris_core::Mode;

use self::recording::{PIECES_IN_AN_HOUR, recorded};

#[path = "shared/recording.rs"]
mod recording;

/// The game's clock moves half a second for each key, and it saves every three seconds.
const GAME_TIME_BETWEEN_KEYS: Duration = Duration::from_millis(500);
const KEYS_BETWEEN_SAVES: u32 = 6;

fn main() {
    let [pieces, saves] = tetris_benches::sized([PIECES_IN_AN_HOUR, 500], [100, 3]);
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("saved");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("hour.replay"), recorded(pieces, Mode::Practice)).unwrap();
    let saved_bytes = || {
        let files = fs::read_dir(&folder).unwrap().flatten();
        files.filter_map(|file| Some(file.metadata().ok()?.len())).max().unwrap()
    };

    let mut app = App::new(Surface::Terminal, Box::new(Disk::at(home.path())));
    app.resume_newest().unwrap();
    let (mut starting_a_save, mut others, first_length) = (Vec::new(), Vec::new(), saved_bytes());
    for count in 1..=saves as u32 * KEYS_BETWEEN_SAVES {
        // Sleep only briefly, so that the next key arrives while the file is being written.
        std::thread::sleep(Duration::from_millis(4));
        let (key, at) =
            ([Key::LEFT, Key::RIGHT][count as usize % 2], GAME_TIME_BETWEEN_KEYS * count);
        let begun = Instant::now();
        app.key(KeyEvent { key, phase: KeyPhase::Tap, at });
        let times =
            if count % KEYS_BETWEEN_SAVES == 0 { &mut starting_a_save } else { &mut others };
        times.push(begun.elapsed());
    }
    assert!(app.is_playing() && saved_bytes() > first_length, "it did not save as it played");

    println!("A saved game of {first_length} bytes");
    for (name, mut times) in [("A key that starts a save", starting_a_save), ("Any other", others)]
    {
        times.sort_unstable();
        let [median, high, worst] =
            [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!("{name}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
    }
}
