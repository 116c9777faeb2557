//! Checks that replays written by earlier builds still play. Never change or remove those files.

use std::fs;
use std::path::Path;

use tetris_core::rules::Preset;
use tetris_core::{Game, Mode};
use tetris_formats::Replay;

#[test]
fn every_replay_still_ends_as_it_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus");
    let outcomes = fs::read_to_string(folder.join("outcomes.txt")).unwrap();
    for line in outcomes.lines().skip(1) {
        let name = line.split(' ').next().unwrap();
        let bytes = fs::read(folder.join(format!("{name}.replay"))).unwrap();
        let replay = Replay::from_bytes(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(
            Replay::from_bytes(&replay.to_bytes()).as_ref() == Ok(&replay),
            "{name} changes when it is stored again"
        );
        let game = replay.verify().unwrap_or_else(|error| panic!("{name}: {error}"));
        let view = game.view();
        assert_eq!(
            format!(
                "{name} {} {} {} {} {}",
                view.status(),
                view.ticks(),
                view.pieces(),
                view.lines(),
                view.score()
            ),
            line
        );
    }
    assert_eq!(
        fs::read_dir(folder).unwrap().count(),
        outcomes.lines().count(),
        "a replay has no outcome"
    );
    for (preset, mode) in
        Preset::ALL.iter().flat_map(|preset| Mode::ALL.iter().map(move |mode| (preset, mode)))
    {
        assert!(
            outcomes.contains(&format!("-{}-{mode} ", preset.name())),
            "{} {mode} has no replay",
            preset.name()
        );
    }
}
