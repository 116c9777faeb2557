//! Whatever is pressed, and whenever the storage fails or the program is killed, a placed piece is
//! lost only by a choice that the player confirmed, and every stored file opens.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};
use tetris_core::{Button, Event};
use tetris_formats::Replay;

use super::player::Player;
use crate::input::{Action, EditorControl, Key, KeyPhase, MenuControl};
use crate::launch::choice::NEXT_SEED;
use crate::library::archive::Opened;
use crate::library::{Folder, Memory, Place, Storage};
use crate::play::RESTARTED_GAMES_KEPT;
use crate::present::Surface;
use crate::settings::Settings;

/// How much of the play before a kill may be lost: one wait between saves, and a little more.
const UNSAVED_AT_MOST: Duration = Duration::from_millis(4100);
/// The two items by which a player agrees to lose a game.
const CONFIRMATIONS: [&str; 2] = ["Delete it", "Go on without saving it"];

#[derive(Clone, Debug)]
enum Step {
    Key(&'static str, KeyPhase),
    PadKey(&'static str),
    TouchDrop(usize),
    /// The number is taken modulo the menu's length.
    Choose(usize),
    Change(usize),
    Delete(usize),
    Paint(u8, u8),
    Paste(&'static str),
    Wait(u64),
    LoseFocus,
    CloseWindow,
    OpenStoredFile(usize),
    /// After so many more changes, or never.
    StorageFails(Option<u32>),
    Interrupt,
    Kill,
}

fn any_step() -> impl Strategy<Value = Step> {
    const KEYS: &[&str] = &[
        "Space",
        "Enter",
        "Esc",
        "Left",
        "Right",
        "Up",
        "Down",
        "Down",
        "c",
        "p",
        "r",
        "u",
        "y",
        "q",
        "v",
        "t",
        "i",
        "3",
        "End",
        "Delete",
        "Backspace",
    ];
    const PASTES: &[&str] = &["see you tomorrow", "XXXX..XXXX", "v115@vhAAgH", "\n", "r\rq"];
    let phase = select(&[
        KeyPhase::Tap,
        KeyPhase::Tap,
        KeyPhase::Press,
        KeyPhase::Repeat,
        KeyPhase::Release,
    ]);
    prop_oneof![
        20 => (select(KEYS), phase).prop_map(|(key, phase)| Step::Key(key, phase)),
        2 => select(&["Enter", "Esc", "Down", "Delete"]).prop_map(Step::PadKey),
        25 => (0..2usize).prop_map(Step::TouchDrop),
        8 => Just(Step::Choose(0)),
        20 => (0..840usize).prop_map(Step::Choose),
        2 => (0..840usize).prop_map(Step::Change),
        4 => (0..840usize).prop_map(Step::Delete),
        1 => (0..12u8, 0..24u8).prop_map(|(x, y)| Step::Paint(x, y)),
        2 => select(PASTES).prop_map(Step::Paste),
        10 => select(&[30, 300, 1300, 4500]).prop_map(Step::Wait),
        4 => Just(Step::LoseFocus),
        1 => Just(Step::CloseWindow),
        1 => (0..840usize).prop_map(Step::OpenStoredFile),
        4 => select(&[None, None, None, Some(0), Some(1), Some(2)]).prop_map(Step::StorageFails),
        1 => Just(Step::Interrupt),
        2 => Just(Step::Kill),
    ]
}

/// A placed piece: a hash of its game's seed, and of every lock up to its own.
type PieceId = u64;

fn pieces_of(replay: &Replay) -> Vec<PieceId> {
    let (mut game, mut hasher, mut pieces) =
        (replay.setup().start().unwrap(), DefaultHasher::new(), Vec::new());
    replay.setup().seed.hash(&mut hasher);
    for step in replay.steps() {
        step.apply(&mut game, &mut |event| {
            if let Event::Locked(lock) = event {
                format!("{:?}", lock.piece).hash(&mut hasher);
                pieces.push(hasher.finish());
            }
        });
    }
    pieces
}

/// Follows a player, and keeps its own account of the pieces that they have placed.
struct Watcher {
    player: Player,
    /// Every piece that must not be lost, and when it was placed.
    placed: HashMap<PieceId, Duration>,
    /// Since when the storage has worked, unless it may fail now.
    works_since: Option<Duration>,
    /// The pieces of each file that has been seen, by its content.
    files: HashMap<Vec<u8>, Vec<PieceId>>,
}

/// How often each interesting thing happened, to show that the random steps reach them all.
type Tally = BTreeMap<&'static str, u32>;

impl Watcher {
    fn stored_files(&self) -> Vec<Vec<u8>> {
        let folders = [Folder::Saved, Folder::Replays, Folder::Restarted];
        let files = folders.into_iter().flat_map(|folder| self.player.files(folder));
        let unpacked = |bytes: Vec<u8>| match Opened::read("", &bytes) {
            Ok(Opened::Game(game)) => game.0.iter().map(|(_, seat)| seat.to_bytes()).collect(),
            // An export of everything only copies what is stored.
            Ok(Opened::Archive(_)) => Vec::new(),
            Err(_) => vec![bytes],
        };
        let exported = self.player.storage.exported().into_iter().flat_map(unpacked);
        files.map(|(_, bytes)| bytes).chain(exported).collect()
    }

    /// It panics if any file does not open.
    fn stored_pieces(&mut self) -> HashSet<PieceId> {
        let mut pieces = HashSet::new();
        for bytes in self.stored_files() {
            pieces.extend(
                self.files
                    .entry(bytes)
                    .or_insert_with_key(|bytes| {
                        let replay = Replay::from_bytes(bytes).unwrap();
                        replay.verify().unwrap();
                        pieces_of(&replay)
                    })
                    .iter(),
            );
        }
        pieces
    }

    fn pieces_in_play(&self) -> Vec<PieceId> {
        let context = &self.player.app.context;
        let game = context.keeper.copy_of_game(&context.library, &context.settings);
        game.iter().flat_map(|game| &game.0).flat_map(|(_, seat)| pieces_of(seat)).collect()
    }

    /// The label of the item that a step chooses, if it chooses one.
    fn chosen_label(&self, step: &Step) -> Option<String> {
        let menu = self.player.app.menu()?;
        let index = match step {
            Step::Choose(index) => index % menu.items.len().max(1),
            Step::Key("Enter" | "Space", _) | Step::PadKey("Enter") => menu.selected,
            _ => return None,
        };
        Some(menu.items.get(index)?.label.clone())
    }

    fn take(&mut self, step: &Step) {
        let (files, time) = (self.stored_files(), self.player.storage.time());
        let player = &mut self.player;
        let items = player.app.menu().map_or(1, |menu| menu.items.len().max(1));
        let key = |name| Key::from_name(name).unwrap();
        match *step {
            Step::Key(name, phase) => _ = player.key(key(name), phase),
            Step::PadKey(name) => player.app.pad_key(key(name), player.now),
            Step::TouchDrop(seat) => {
                for is_down in [true, false] {
                    player.app.button(seat, Action::Button(Button::HardDrop), is_down, player.now);
                }
                player.wait(100);
            }
            Step::Choose(index) => player.app.click(MenuControl::Choose(index % items)),
            Step::Change(index) => player.app.click(MenuControl::Step(index % items, false)),
            Step::Delete(index) => player.app.click(MenuControl::Delete(index % items)),
            Step::Paint(x, y) => {
                player.app.control_editor(EditorControl::StartStroke { x, y, erases: false })
            }
            Step::Paste(text) if player.app.is_typing() && text.len() < 5 => {
                player.app.type_text(text)
            }
            Step::Paste(text) => player.app.paste(text),
            Step::Wait(millis) => _ = player.wait(millis),
            Step::LoseFocus => player.app.pause(player.now),
            Step::CloseWindow => player.app.ask_to_quit(),
            Step::OpenStoredFile(index) => {
                if let Some(bytes) = files.get(index % files.len().max(1)) {
                    player.app.open_file("game.replay", bytes);
                }
            }
            Step::StorageFails(after) => {
                player.storage.fail_after(after);
                self.works_since = after.is_none().then(|| self.works_since.unwrap_or(time));
            }
            Step::Interrupt => _ = player.app.quit(player.now),
            Step::Kill => _ = player.is_killed(),
        }
        if player.app.has_quit() {
            player.is_killed();
        }
    }

    fn check(&mut self, step: &Step, tally: &mut Tally) -> Result<(), TestCaseError> {
        let chosen = self.chosen_label(step);
        let confirmation =
            CONFIRMATIONS.into_iter().find(|&label| chosen.as_deref() == Some(label));
        let has_no_room = self.player.files(Folder::Restarted).len() >= RESTARTED_GAMES_KEPT;
        self.take(step);
        // Drawing must not panic either.
        _ = (self.player.app.scene(), self.player.app.menu());

        let (now, in_play) = (self.player.storage.time(), self.pieces_in_play());
        let mut kept = self.stored_pieces();
        kept.extend(&in_play);
        for (_, placed_at) in self.placed.extract_if(|piece, _| !kept.contains(piece)) {
            let could_not_be_saved = self.works_since.is_none_or(|since| since >= placed_at);
            let cause = match (step, confirmation) {
                (_, Some(label)) => label,
                (Step::Kill, _) if could_not_be_saved => "killed with no storage",
                (Step::Kill, _) if now < placed_at + UNSAVED_AT_MOST => "killed between saves",
                _ if has_no_room => continue,
                _ => return Err(TestCaseError::fail(format!("{step:?} lost a piece"))),
            };
            *tally.entry(cause).or_default() += 1;
        }
        in_play.into_iter().for_each(|piece| _ = self.placed.entry(piece).or_insert(now));
        prop_assert_eq!(Settings::load(&self.player.storage).1, Vec::<String>::new());
        Ok(())
    }
}

#[test]
fn no_placed_piece_is_lost_and_every_stored_file_opens() {
    let surfaces = select(&[Surface::Terminal, Surface::Window, Surface::Browser]);
    let modes = select(&["marathon", "practice", "sprint"]);
    let runs = (surfaces, modes, prop::collection::vec(any_step(), 0..300));
    let config = Config { max_shrink_iters: 4000, ..thorough::fixed_cases(200) };
    let tally = std::cell::RefCell::new(Tally::new());
    let result = TestRunner::new(config).run(&runs, |(surface, mode, steps)| {
        NEXT_SEED.set(1);
        // On a low board, games end within a run.
        let settings = format!("[game]\nmode = '{mode}'\nheight = 8\nopponent = 'friend'\n");
        let storage = Memory::default();
        storage.write(&Place::new(Folder::Config, "settings.toml"), settings.as_bytes()).unwrap();
        let mut watcher = Watcher {
            player: Player::with(storage, surface),
            placed: HashMap::new(),
            works_since: Some(Duration::ZERO),
            files: HashMap::new(),
        };
        steps.iter().try_for_each(|step| watcher.check(step, &mut tally.borrow_mut()))
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    let may_miss_some = !thorough::runs_every_fixed_case();
    assert!(
        tally.borrow().len() == 4 || may_miss_some,
        "some ways to lose a piece never came up: {tally:?}"
    );
}
