//! Which part of the game a key is for.

use super::pages::Page;
use super::{App, Command};
use crate::play::Play;
use crate::{Action, Key, KeyEvent, Menu, Motion};

const PAGE: usize = 10;

impl App {
    pub fn key(&mut self, event: KeyEvent) {
        self.sees_releases |= event.motion == Motion::Release;
        self.catch_up(event.at);
        if self.is_playing() {
            self.key_in_play(event);
        } else if event.motion == Motion::Release {
        } else if self.viewer.is_some() {
            self.key_in_replay(event);
        } else if let Some((action, joins)) = self.awaited_key {
            self.key_to_bind(event, action, joins);
        } else if let Some(menu) = self.menu()
            && !self.key_in_editor(event.key, &menu)
        {
            self.key_in_menu(event, &menu);
        }
    }

    /// Moves a replay to a fraction of its length.
    pub fn seek(&mut self, fraction: f32) {
        self.viewer.iter_mut().for_each(|viewer| viewer.seek_fraction(fraction.into()));
    }

    fn key_in_play(&mut self, event: KeyEvent) {
        let action = |set: usize| self.settings.bindings[set].action(event.key);
        let meant = if self.play.as_ref().is_some_and(Play::has_two_players) {
            let steering = [0, 1].into_iter().find_map(|seat| Some((seat, action(1 + seat)?)));
            steering.or((action(0) == Some(Action::Pause)).then_some((0, Action::Pause)))
        } else {
            action(0).map(|action| (0, action))
        };
        if let Some((seat, action)) = meant {
            self.act(seat, action, event);
        }
    }

    pub(super) fn act(&mut self, seat: usize, action: Action, event: KeyEvent) {
        match (action, &mut self.play) {
            (Action::Pause, _) if event.is_fresh() => self.pause(event.at),
            (Action::Restart, _) if event.is_fresh() => self.restart(),
            (action, Some(play)) => play.act(seat, action, event),
            _ => {}
        }
        self.finish_if_over();
    }

    /// Whether it is one that the game on show is played with.
    pub(super) fn steers(&self, key: Key) -> bool {
        let sets = if self.play.as_ref().is_some_and(Play::has_two_players) { 1..3 } else { 0..1 };
        self.settings.bindings[sets]
            .iter()
            .any(|set| matches!(set.action(key), Some(Action::Button(_))))
    }

    fn key_in_replay(&mut self, event: KeyEvent) {
        let Some(viewer) = &mut self.viewer else { return };
        match event.key {
            Key::ESCAPE | Key::SPACE | Key::ENTER if !event.is_fresh() => {}
            Key::ESCAPE | Key::Char('q') => self.back(),
            Key::ENTER | Key::Char('t') => {
                viewer.take_over().into_iter().for_each(|play| self.begin(play))
            }
            key => viewer.key(key),
        }
    }

    fn key_to_bind(&mut self, event: KeyEvent, action: Action, joins: bool) {
        if !event.is_fresh() {
            return;
        }
        self.awaited_key = None;
        if event.key != Key::ESCAPE || action == Action::Pause {
            self.change_keys(|bindings| {
                let kept = if joins { bindings.keys(action) } else { &[] };
                bindings.bind(action, &[kept, &[event.key]].concat());
            });
        }
    }

    fn key_in_menu(&mut self, event: KeyEvent, menu: &Menu) {
        let (key, selected, count) = (event.key, menu.selected, menu.items.len().max(1));
        let action = self.settings.bindings[0].action(key);
        let steers = self.steers(key);
        let is_paused = matches!(self.pages[..], [(Page::Pause, _)]);
        let shortcut = menu.items.iter().position(|item| item.shortcut == Some(key));
        match key {
            _ if steers && menu.is_dialog && event.at < self.deaf_until => {}
            _ if let Some(index) = shortcut.filter(|_| event.is_fresh()) => self.choose(index),
            Key::UP | Key::Char('k' | 'w') => self.point((selected + count - 1) % count),
            Key::DOWN | Key::Char('j' | 's') | Key::Named("Tab") => {
                self.point((selected + 1) % count)
            }
            Key::Named("PageUp") => self.point(selected.saturating_sub(PAGE)),
            Key::Named("PageDown") => self.point((selected + PAGE).min(count - 1)),
            Key::Named("Home") => self.point(0),
            Key::Named("End") => self.point(count - 1),
            Key::LEFT | Key::Char('h' | 'a') => self.adjust(selected, false),
            Key::RIGHT | Key::Char('l' | 'd') => self.adjust(selected, true),
            _ if !event.is_fresh() => {}
            // A held hard drop would go on to choose "retry", and hide the results.
            Key::SPACE if menu.is_dialog => {}
            Key::ENTER | Key::SPACE => self.choose(selected),
            Key::ESCAPE | Key::Named("Backspace") => self.back(),
            _ if is_paused && action == Some(Action::Pause) => self.back(),
            Key::Char('q') if !steers => self.back(),
            Key::Named("Delete") => {
                if let Some(Command::Watch(place) | Command::Resume(place)) =
                    menu.items.get(selected).map(|item| &item.command)
                {
                    self.obey(Command::Open(Page::Delete(place.clone())));
                }
            }
            _ => {}
        }
    }
}
