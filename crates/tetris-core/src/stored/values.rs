//! The stored forms of pictures, pieces, outcomes and grades.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{read_text, stored_as, wide};
use crate::piece::{Kind, Orientation, Piece, Spin};
use crate::rotation::{Picture, Shape, TableError};
use crate::rules::Outcome;
use crate::stats::Grade;

impl Serialize for Picture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer, Picture::parse)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Piece", deny_unknown_fields)]
struct StoredPiece {
    kind: Kind,
    orientation: Orientation,
    picture: Picture,
    x: u8,
    y: u8,
}

/// A piece is stored with the picture of its shape, so that it can be read back without the rules.
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, orientation, picture) = (self.kind(), self.orientation(), self.shape.picture());
        StoredPiece { kind, orientation, picture, x: self.x, y: self.y }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPiece { kind, orientation, picture, x, y } =
            StoredPiece::deserialize(deserializer)?;
        match picture.check_piece() {
            Ok(()) => Ok(Shape::drawn(kind, orientation, picture).at(x, y)),
            Err(fault) => {
                Err(D::Error::custom(TableError::picture(kind, Some(orientation), fault)))
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome", rename = "Outcome", deny_unknown_fields)]
struct StoredOutcome {
    piece: Piece,
    spin: Spin,
    lines: u8,
    #[serde(with = "wide")]
    row_mask: u64,
    combo: u16,
    back_to_back: bool,
    perfect_clear: bool,
    points: u32,
    attack: u16,
    sent: u16,
    surge: u16,
    clears_garbage: bool,
}

stored_as!(Outcome, StoredOutcome);

/// A grade is stored as its name, such as `"S4"`.
impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Grade {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer, |name| {
            Grade::all()
                .find(|grade| grade.name() == name)
                .ok_or("a grade must be 9 to 1, S1 to S9 or GM")
        })
    }
}
