//! The stored form of an [`Event`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::event::{Event, Status};
use crate::piece::{Kind, Turn};
use crate::rules::Outcome;
use crate::sim::input::Button;

/// Declares the stored enum, and converts each variant that has the same name in [`Event`].
macro_rules! stored_events {
    ($($Variant:ident $(($Type:ty))?),+; same: $($Same:ident),+) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Event", rename_all = "kebab-case")]
        enum Stored {
            $($Variant $(($Type))?,)+
        }

        impl Serialize for Event {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match *self {
                    $(Event::$Same(value) => Stored::$Same(value),)+
                    Event::Shifted(columns) => Stored::ShiftedBy(columns),
                    Event::Turned { turn, kick } => Stored::TurnedBy((turn, kick)),
                    Event::Landed => Stored::Landed,
                    Event::Rewound => Stored::Rewound,
                }
                .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for Event {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(match Stored::deserialize(deserializer)? {
                    $(Stored::$Same(value) => Event::$Same(value),)+
                    Stored::ShiftedBy(columns) => Event::Shifted(columns),
                    Stored::TurnedBy((turn, kick)) => Event::Turned { turn, kick },
                    Stored::Landed => Event::Landed,
                    Stored::Rewound => Event::Rewound,
                    // Before version 3, a move was stored without its direction.
                    Stored::Shifted => Event::Shifted(0),
                    Stored::Turned => Event::Turned { turn: Turn::Clockwise, kick: (0, 0) },
                })
            }
        }
    };
}

// Compact formats store a variant's place in this list, so add only at its end.
stored_events! {
    Spawned(Kind), Shifted, Turned, Fell(u8), HardDropped(u8), Held(Kind), Locked(Outcome),
    GarbageRose(u8), LevelReached(u32), Rewound, Ended(Status), ShiftedBy(i8),
    TurnedBy((Turn, (i8, i8))), Blocked(Button), Landed, GarbageQueued(u16), GarbageCancelled(u32),
    Own(u32);
    same: Spawned, Fell, HardDropped, Held, Locked, GarbageRose, LevelReached, Ended, Blocked,
    GarbageQueued, GarbageCancelled, Own
}
