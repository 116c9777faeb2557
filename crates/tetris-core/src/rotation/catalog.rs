//! Every shape that a picture can show, in one static list.
//!
//! A [`Piece`](crate::Piece) points to a `'static` shape, but a rules file is read at run time.
//! There are few ways to draw a tetromino in a small box, so all of them are listed here, and a
//! picture read at run time is looked up in the list. Nothing is allocated or leaked, however many
//! files are read.

use super::Shape;
use super::picture::{Fault, Picture};
use crate::piece::{Kind, Orientation};

/// The ways to draw a tetromino in a box of 2, 3, 4 and 5 rows, for each of four orientations.
const COUNT: usize = 4 * (1 + 36 + 113 + 228);

static SHAPES: [Shape; COUNT] = {
    let (mut shapes, mut found, mut index) = ([Shape::PLACEHOLDER; COUNT], 0, 0);
    // One flat loop over every kind, rotation (`form`), box size and position in the box.
    while index < 7 * 4 * 4 * 25 {
        let (kind, form, size) = (Kind::ALL[index / 400], index / 100 % 4, 2 + index / 25 % 4);
        if let Some(picture) = Picture::placed(kind, form, size, index / 5 % 5, index % 5) {
            let mut facing = 0;
            while facing < 4 {
                let Ok(shape) = picture.shape(kind, Orientation::ALL[facing]) else {
                    unreachable!()
                };
                shapes[found] = shape;
                (found, facing) = (found + 1, facing + 1);
            }
        }
        index += 1;
    }
    assert!(found == COUNT);
    shapes
};

impl Picture {
    /// Like [`shape`](Self::shape), but returns a `'static` reference that a piece can hold.
    pub(crate) fn static_shape(
        self,
        kind: Kind,
        facing: Orientation,
    ) -> Result<&'static Shape, Fault> {
        let shape = self.shape(kind, facing)?;
        Ok(SHAPES.iter().find(|listed| **listed == shape).expect("the list has every shape"))
    }
}
