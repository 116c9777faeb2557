//! The stored form of a [`Duel`]: a list of seats.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{Version, read_each, write_each};
use crate::duel::{Duel, SeatGarbage};
use crate::factory::Holes;
use crate::list::List;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Seat", deny_unknown_fields)]
struct StoredSeat<G> {
    version: Version,
    game: G,
    holes: Holes,
    sent: List<u16, 32>,
    target: usize,
}

impl<G: Serialize, const SEATS: usize> Serialize for Duel<G, SEATS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seats = self.games.iter().zip(&self.garbage).map(|(game, garbage)| {
            let SeatGarbage { holes, sent, target } = garbage.clone();
            StoredSeat { version: Version::CURRENT, game, holes, sent, target }
        });
        write_each(serializer, seats)
    }
}

impl<'de, G: Deserialize<'de>, const SEATS: usize> Deserialize<'de> for Duel<G, SEATS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const WRONG_COUNT: &str = "the stored duel has another number of seats";
        let mut seats = [const { None::<StoredSeat<G>> }; SEATS];
        let mut free = read_each(deserializer, seats.iter_mut(), |free, seat: StoredSeat<G>| {
            if seat.target >= SEATS {
                return Err("a seat of the duel aims at one that does not exist");
            }
            *free.next().ok_or(WRONG_COUNT)? = Some(seat);
            Ok(())
        })?;
        if free.next().is_some() {
            return Err(D::Error::custom(WRONG_COUNT));
        }
        Ok(assemble(&mut seats))
    }
}

/// A function of its own, so that its copies of the games are not on the stack while one is read.
#[inline(never)]
fn assemble<G, const SEATS: usize>(seats: &mut [Option<StoredSeat<G>>; SEATS]) -> Duel<G, SEATS> {
    let garbage = seats.each_ref().map(|seat| {
        let StoredSeat { holes, sent, target, .. } = seat.as_ref().expect("every seat is taken");
        SeatGarbage { holes: holes.clone(), sent: *sent, target: *target }
    });
    let games = seats.each_mut().map(|seat| seat.take().expect("every seat is taken").game);
    Duel { games, garbage }
}
