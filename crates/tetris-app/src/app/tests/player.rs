//! A player for the tests: it presses keys, chooses items by their labels, and waits.

use std::time::Duration;

use tetris_core::{Game, Mode, Piece, Placement, Spin, Stack, View};
use tetris_formats::Replay;
use tetris_search::MoveGenerator;

use crate::App;
use crate::input::{Action, Key, KeyEvent, KeyPhase, MenuControl, bindings};
use crate::launch::GameOptions;
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::{Advice, Surface};
use crate::screens::Menu;

pub struct Player {
    pub app: App,
    pub storage: Memory,
    pub now: Duration,
}

impl Player {
    pub fn at_home() -> Self {
        Self::with(Memory::default(), Surface::Window)
    }

    pub fn with(storage: Memory, surface: Surface) -> Self {
        Self { app: App::new(surface, Box::new(storage.clone())), storage, now: Duration::ZERO }
    }

    /// In a game that has finished any countdown.
    pub fn in_game(options: GameOptions) -> Self {
        let mut player = Self::at_home();
        player.start(options);
        player
    }

    pub fn in_practice(queue: &str) -> Self {
        Self::in_game(GameOptions { mode: Some(Mode::Practice), ..with_queue(queue) })
    }

    pub fn start(&mut self, options: GameOptions) -> &mut Self {
        self.app.play_options(&options).unwrap();
        self.wait(1500)
    }

    /// The program ends with no warning, and is started again.
    pub fn is_killed(&mut self) -> &mut Self {
        *self = Self::with(self.storage.clone(), self.app.surface());
        self
    }

    /// Lets time pass as a front end does, by waking whenever the game asks to be woken.
    pub fn wait(&mut self, millis: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(millis);
        while self.now < end {
            let soonest = self.now + Duration::from_millis(20);
            let next = self.app.next_change().map_or(end, |due| due.max(soonest)).min(end);
            self.storage.pass_time(next - self.now);
            self.now = next;
            self.app.catch_up(next);
        }
        self
    }

    pub fn key(&mut self, key: Key, phase: KeyPhase) -> &mut Self {
        self.app.key(KeyEvent { key, phase, at: self.now });
        self
    }

    /// Presses and releases each key that is named, a tenth of a second apart.
    pub fn press(&mut self, names: &str) -> &mut Self {
        for key in names.split_whitespace().map(|name| Key::from_name(name).unwrap()) {
            self.key(key, KeyPhase::Press).key(key, KeyPhase::Release).wait(100);
        }
        self
    }

    /// Drops pieces until the game ends, and waits until its results take keys.
    pub fn loses(&mut self) -> &mut Self {
        while self.app.is_playing() {
            self.press("Space");
        }
        self.wait(1000)
    }

    #[track_caller]
    pub fn menu(&self) -> Menu {
        self.app.menu().expect("a menu is on show")
    }

    /// Each item's label and value.
    pub fn rows(&self) -> Vec<String> {
        let row = |item: &crate::Item| format!("{} {}", item.label, item.value);
        self.menu().items.iter().map(|item| row(item).trim().to_owned()).collect()
    }

    /// The place of the first item whose row has this text.
    #[track_caller]
    pub fn find(&self, text: &str) -> usize {
        let rows = self.rows();
        let found = rows.iter().position(|row| row.contains(text));
        found.unwrap_or_else(|| panic!("{text:?} is not among {rows:?}"))
    }

    #[track_caller]
    pub fn choose(&mut self, text: &str) -> &mut Self {
        self.app.click(MenuControl::Choose(self.find(text)));
        self
    }

    #[track_caller]
    pub fn view(&self) -> View<'_> {
        self.app.scene().expect("a board is on show").seats[0].view.clone()
    }

    pub fn note(&self) -> String {
        self.app.scene().and_then(|scene| scene.note).unwrap_or_default().to_owned()
    }

    /// The first seat's figures, the live ones too.
    pub fn figures(&self) -> String {
        let seat = self.app.scene().expect("a board is on show").seats.remove(0);
        seat.figures
            .iter()
            .chain(&seat.live.figures)
            .map(|(label, value)| format!("{label} {value}, "))
            .collect()
    }

    pub fn advice(&self) -> Option<Advice> {
        self.app.scene()?.seats[0].advice.cloned()
    }

    /// Steers the piece to a place by the fewest taps, with hold first if it must.
    pub fn places(&mut self, piece: Piece) -> &mut Self {
        if self.view().piece().unwrap().kind() != piece.kind() {
            self.press("c");
        }
        let (view, stack): (_, Stack) = (self.view(), self.view().to_stack().unwrap());
        let generator = MoveGenerator::new(view.rules()).unwrap();
        let with_spin =
            |spin| generator.keys(stack.board(), Placement::from(piece).with_spin(spin));
        for key in [Spin::None, Spin::Mini, Spin::Full].into_iter().find_map(with_spin).unwrap() {
            let tetris_search::Key::Tap(button) = key else { panic!("these rules need a wait") };
            let key =
                self.app.settings().keys.of(bindings::Player::Solo).keys(Action::Button(button))[0];
            self.key(key, KeyPhase::Tap).wait(100);
        }
        self
    }

    pub fn notices(&self) -> String {
        self.app.notices().iter().map(|notice| format!("{}\n", notice.text)).collect()
    }

    pub fn files(&self, folder: Folder) -> Vec<(Place, Vec<u8>)> {
        let listed = self.storage.list(folder).unwrap().into_iter();
        let places = listed.map(|file| Place::new(folder, file.name));
        places.map(|place| (place.clone(), self.storage.read(&place).unwrap())).collect()
    }

    /// How many pieces each game in a folder has placed, in order of that number.
    pub fn pieces_in(&self, folder: Folder) -> Vec<u32> {
        let mut pieces = Vec::from_iter(self.files(folder).iter().map(|(_, bytes)| pieces(bytes)));
        pieces.sort_unstable();
        pieces
    }
}

pub fn pieces(replay: &[u8]) -> u32 {
    Replay::from_bytes(replay).unwrap().verify().unwrap().view().pieces()
}

pub fn with_queue(queue: &str) -> GameOptions {
    GameOptions { queue: Some(queue.to_owned()), ..GameOptions::default() }
}
