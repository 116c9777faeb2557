//! Rollback netcode with GGRS: two players over a simulated link with delay and loss.
//!
//! Each peer runs the whole duel, and guesses the other's input until it arrives. After a wrong guess,
//! GGRS restores an earlier clone of the duel and plays the frames since again. The peers compare the
//! checksum of every frame.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tetris_bot::{Budget, Modern, Position};
use tetris_core::duel::Duel;
use tetris_core::{Button, Engine, Game, Mode, Rules};
use tetris_search::{Key, MoveGenerator};

const FRAMES: usize = 1800;
/// 67 to 117 ms each way.
const DELAY_IN_FRAMES: std::ops::RangeInclusive<u32> = 4..=7;
const SHARE_LOST: f64 = 0.1;

struct Netplay;

impl ggrs::Config for Netplay {
    /// The buttons tapped in one frame, with a bit for each of `Button::ALL`.
    type Input = u8;
    type InputPredictor = ggrs::PredictDefault;
    type State = Duel<Engine>;
    /// A peer's address is its seat.
    type Address = usize;
}

/// The whole simulation: the same inputs give the same duel on every machine.
fn play_frame(duel: &mut Duel<Engine>, taps_by_seat: impl Iterator<Item = u8>) {
    for (seat, taps) in taps_by_seat.enumerate() {
        let tapped = Button::ALL.iter().filter(|&&button| taps >> button as u8 & 1 != 0);
        tapped.for_each(|&button| duel.seat(seat).tap(button));
    }
    duel.advance(1, &mut |_seat, _event| {});
}

struct Peer {
    seat: usize,
    session: P2PSession<Netplay>,
    duel: Duel<Engine>,
    /// The checksum of each frame, as last played.
    checksums: Vec<u32>,
    rollbacks: u32,
    first_desync: Option<i32>,
    keys: VecDeque<Key>,
    /// Whether this peer changes its game outside the shared inputs.
    cheats: bool,
}

impl Peer {
    fn new(seat: usize, link: &Rc<RefCell<Link>>) -> Result<Self, Box<dyn Error>> {
        let rules = Rules::guideline().in_mode(Mode::Endless).at_tick_rate(60);
        let session = SessionBuilder::new()
            .with_max_prediction_window(12)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .add_player(PlayerType::Local, seat)?
            .add_player(PlayerType::Remote(1 - seat), 1 - seat)?
            .start_p2p_session(Socket { seat, link: Rc::clone(link) })?;
        let duel = Duel::new([Engine::new(rules.clone(), 1)?, Engine::new(rules, 2)?], 3);
        Ok(Self {
            seat,
            session,
            duel,
            checksums: Vec::new(),
            rollbacks: 0,
            first_desync: None,
            keys: VecDeque::new(),
            cheats: false,
        })
    }

    /// Returns whether a new frame was played. None is while the other peer is too far behind.
    fn step(&mut self) -> Result<bool, Box<dyn Error>> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                self.first_desync = Some(self.first_desync.map_or(frame, |first| first.min(frame)));
            }
        }
        if self.session.current_state() != SessionState::Running {
            return Ok(false);
        }
        let (frame, taps) = (self.session.current_frame(), self.next_taps());
        self.session.add_local_input(self.seat, taps)?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = self.duel.checksum();
                    cell.save(frame, Some(self.duel.clone()), Some(checksum.into()));
                    self.checksums.truncate(frame as usize);
                    self.checksums.push(checksum);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.duel = cell.load().ok_or("GGRS asked for a frame that was not saved")?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    play_frame(&mut self.duel, inputs.into_iter().map(|(taps, _)| taps));
                    if self.cheats {
                        self.duel.games_mut()[self.seat].set_score(1_000_000)?;
                    }
                }
            }
        }
        let has_advanced = self.session.current_frame() > frame;
        if has_advanced && taps != 0 {
            self.keys.pop_front();
        }
        Ok(has_advanced)
    }

    /// A bot stands in for the player, and taps a key on every other frame.
    fn next_taps(&mut self) -> u8 {
        let game = &self.duel.games()[self.seat];
        if self.keys.is_empty()
            && let Some(&best) =
                Modern::new(Budget::Nodes(3000)).rank(&Position::of(&game.view())).first()
        {
            let hold = game
                .view()
                .piece()
                .filter(|piece| piece.kind() != best.kind)
                .map(|_| Key::Tap(Button::Hold));
            let keys = MoveGenerator::new(game.rules())
                .ok()
                .and_then(|moves| moves.keys(game.board(), best));
            self.keys.extend(hold.into_iter().chain(keys.into_iter().flatten()));
        }
        match self.keys.front() {
            Some(&Key::Tap(button)) if self.session.current_frame() % 2 == 0 => 1 << button as u8,
            _ => 0,
        }
    }
}

/// The simulated network, which delays, reorders and loses messages.
struct Link {
    now: u32,
    dice: StdRng,
    /// Each with the time at which it arrives, and the seat that it is for.
    in_flight: Vec<(u32, usize, Message)>,
}

struct Socket {
    seat: usize,
    link: Rc<RefCell<Link>>,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &seat: &usize) {
        let Link { now, dice, in_flight } = &mut *self.link.borrow_mut();
        if !dice.random_bool(SHARE_LOST) {
            in_flight.push((*now + dice.random_range(DELAY_IN_FRAMES), seat, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Link { now, in_flight, .. } = &mut *self.link.borrow_mut();
        let arrived = in_flight.extract_if(.., |(time, seat, _)| time <= now && *seat == self.seat);
        arrived.map(|(.., message)| (1 - self.seat, message)).collect()
    }
}

/// Plays until each peer has had the other's input for `frames` frames.
fn play(peers: &mut [Peer; 2], link: &RefCell<Link>, frames: usize) -> Result<(), Box<dyn Error>> {
    while peers.iter().any(|peer| peer.session.confirmed_frame() <= frames as i32) {
        link.borrow_mut().now += 1;
        if !(peers[0].step()? | peers[1].step()?) {
            // GGRS sends a lost message again after some real time.
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let link = Rc::new(RefCell::new(Link {
        now: 0,
        dice: StdRng::seed_from_u64(1),
        in_flight: Vec::new(),
    }));
    let mut peers = [Peer::new(0, &link)?, Peer::new(1, &link)?];
    play(&mut peers, &link, FRAMES)?;
    for Peer { seat, duel, rollbacks, .. } in &peers {
        let view = duel.games()[*seat].view();
        println!(
            "Seat {seat}: {} pieces, {} rows of attack, {rollbacks} rollbacks",
            view.pieces(),
            view.attack()
        );
    }
    assert_eq!(peers[0].checksums[..FRAMES], peers[1].checksums[..FRAMES]);
    assert!(peers.iter().all(|peer| peer.first_desync.is_none()));
    println!("The checksums of all {FRAMES} frames agree.");

    peers[0].cheats = true;
    play(&mut peers, &link, FRAMES + 120)?;
    let frame = peers[1].first_desync.ok_or("the edit went unnoticed")?;
    println!("Then seat 0 edits its score, and seat 1 sees a desync at frame {frame}.");
    Ok(())
}
