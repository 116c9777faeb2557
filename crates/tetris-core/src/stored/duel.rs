//! The stored form of a [`Duel`]: a list of seats.

use core::fmt;

use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::in_place::fields_read_in_place;
use super::{Version, write_each};
use crate::duel::{Duel, SeatGarbage};
use crate::factory::Holes;
use crate::list::List;

#[derive(Serialize)]
#[serde(rename = "Seat")]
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
        let mut seats = [const { Fields::NONE }; SEATS];
        deserializer.deserialize_seq(Seats(&mut seats))?;
        assemble(&mut seats).map_err(D::Error::custom)
    }
}

/// A function of its own, so that its copies of the games are not on the stack while one is read.
#[inline(never)]
fn assemble<G, const SEATS: usize>(
    seats: &mut [Fields<G>; SEATS],
) -> Result<Duel<G, SEATS>, &'static str> {
    if !seats.iter().all(Fields::is_complete) {
        return Err("a seat of the stored duel lacks a field");
    } else if seats.iter().any(|seat| seat.target >= Some(SEATS)) {
        return Err("a seat of the duel aims at one that does not exist");
    }
    const COMPLETE: &str = "every seat has every field";
    let garbage = seats.each_mut().map(|seat| SeatGarbage {
        holes: seat.holes.take().expect(COMPLETE),
        sent: seat.sent.expect(COMPLETE),
        target: seat.target.expect(COMPLETE),
    });
    Ok(Duel { games: seats.each_mut().map(|seat| seat.game.take().expect(COMPLETE)), garbage })
}

/// Reads exactly as many seats as it has room for.
struct Seats<'a, G>(&'a mut [Fields<G>]);

impl<'de, G: Deserialize<'de>> Visitor<'de> for Seats<'_, G> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of seats")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seats: A) -> Result<(), A::Error> {
        let wrong_count = || Error::custom("the stored duel has another number of seats");
        for seat in self.0 {
            seats.next_element_seed(seat)?.ok_or_else(wrong_count)?;
        }
        let mut extra = Fields::<G>::NONE;
        seats.next_element_seed(&mut extra)?.map_or(Ok(()), |()| Err(wrong_count()))
    }
}

fields_read_in_place! {
    "Seat", "a seat of a duel",
    Fields<G> {
        game: G,
        holes: Holes,
        sent: List<u16, 32>,
        target: usize,
    }
}

impl<G> Fields<G> {
    fn is_complete(&self) -> bool {
        matches!(
            self,
            Self {
                version: Some(_),
                game: Some(_),
                holes: Some(_),
                sent: Some(_),
                target: Some(_)
            }
        )
    }
}
