//! Links and tags, against a grid in which each cell knows its piece by number.

use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::{Cell, Detailed, Garbage, Links, Placement, Rules, Stack};

use crate::generate::placement;
use crate::runner::check;

const WIDTH: u8 = 4;
const HEIGHT: u8 = 5;
const CEILING: u8 = HEIGHT + 20;

#[derive(Clone, Debug)]
enum Edit {
    Drop(Placement),
    Clear,
    Raise(u8),
    Set(u8, u8, bool),
    Tag(u8, u8, u8),
    Move(Vec<(u8, u8)>, i8, i8),
}

/// A cell is linked to a neighbour that has its piece's number, and that was its neighbour on the
/// same side when the piece locked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Known {
    piece: Option<usize>,
    locked_at: (i16, i16),
    tag: u8,
}

type Rows = Vec<[Option<Known>; WIDTH as usize]>;

fn edit() -> impl Strategy<Value = Edit> {
    let place = || (0..WIDTH, 0..8u8);
    prop_oneof![
        8 => placement().prop_map(Edit::Drop),
        4 => Just(Edit::Clear),
        1 => prop_oneof![1..3u8, 15..30u8].prop_map(Edit::Raise),
        4 => (place(), any::<bool>()).prop_map(|((x, y), fills)| Edit::Set(x, y, fills)),
        3 => (place(), any::<u8>()).prop_map(|((x, y), tag)| Edit::Tag(x, y, tag)),
        3 => (vec(place(), 1..4), -1..=1i8, -1..=9i8).prop_map(|(cells, right, up)| Edit::Move(cells, right, up)),
    ]
}

fn at(rows: &Rows, x: i16, y: i16) -> Option<Known> {
    *rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?)?
}

/// Applies an edit to both. `number` is a number for a new piece.
fn apply(edit: Edit, number: usize, stack: &mut Stack<Detailed>, rows: &mut Rows) {
    let loose = Some(Known::default());
    match edit {
        Edit::Drop(placement) => {
            let shape = Rules::guideline().shape(placement.kind, placement.orientation);
            let start = shape.at(placement.x % (WIDTH + 1 - shape.width()), CEILING - 4);
            if stack.board().fits(start) {
                let piece = stack.board().dropped(start);
                stack.lock(piece);
                for (x, y) in piece.cells() {
                    rows[usize::from(y)][usize::from(x)] = Some(Known {
                        piece: Some(number),
                        locked_at: (x.into(), y.into()),
                        tag: 0,
                    });
                }
            }
        }
        Edit::Clear => {
            stack.clear_full_rows();
            rows.retain(|row| row.contains(&None));
        }
        Edit::Raise(count) => {
            _ = stack.add_garbage(Garbage::new(count.into(), 0));
            rows.splice(..0, vec![[None, loose, loose, loose]; count.into()]);
        }
        Edit::Set(x, y, fills) => {
            stack.set(x, y, fills.then_some(Cell::Garbage));
            rows[usize::from(y)][usize::from(x)] = loose.filter(|_| fills);
        }
        Edit::Tag(x, y, tag) => {
            stack.set_tag(x, y, tag);
            rows[usize::from(y)][usize::from(x)].iter_mut().for_each(|known| known.tag = tag);
        }
        Edit::Move(cells, right, up) => {
            let mut moved = rows.clone();
            cells.iter().for_each(|&(x, y)| moved[usize::from(y)][usize::from(x)] = None);
            let staying = moved.clone();
            let fits = cells.iter().all(|&(x, y)| {
                let (known, to) = (
                    at(rows, x.into(), y.into()),
                    (i16::from(x) + i16::from(right), i16::from(y) + i16::from(up)),
                );
                let fits = known.is_some()
                    && (0..4).contains(&to.0)
                    && to.1 >= 0
                    && at(&staying, to.0, to.1).is_none();
                if fits {
                    // The cells that move become a piece apart from those that stay.
                    moved[to.1 as usize][to.0 as usize] = known.map(|known| Known {
                        piece: known
                            .piece
                            .map(|old| old.wrapping_mul(101).wrapping_add(number << 20)),
                        ..known
                    });
                }
                fits
            });
            assert_eq!(stack.move_cells(&cells, right, up), fits);
            *rows = if fits { moved } else { rows.clone() };
        }
    }
    rows.resize(CEILING.into(), [None; 4]);
}

#[test]
fn links_and_tags_follow_their_cells_and_survive_storing() {
    check(500, vec(edit(), 0..50), |edits| {
        let (mut stack, mut rows) =
            (Stack::<Detailed>::new(WIDTH, HEIGHT)?, vec![[None; 4]; CEILING.into()]);
        for (number, edit) in (1..).zip(edits) {
            apply(edit, number, &mut stack, &mut rows);
        }
        for (x, y) in (0..WIDTH).flat_map(|x| (0..CEILING).map(move |y| (x, y))) {
            let known = at(&rows, x.into(), y.into());
            let is_linked = |right, up| {
                let pair = known.filter(|known| known.piece.is_some()).zip(at(
                    &rows,
                    i16::from(x) + right,
                    i16::from(y) + up,
                ));
                pair.is_some_and(|(a, b)| {
                    a.piece == b.piece && (a.locked_at.0 + right, a.locked_at.1 + up) == b.locked_at
                })
            };
            let links = Links {
                left: is_linked(-1, 0),
                right: is_linked(1, 0),
                up: is_linked(0, 1),
                down: is_linked(0, -1),
            };
            prop_assert_eq!(
                (stack.links(x, y), stack.tag(x, y)),
                (links, known.map_or(0, |known| known.tag))
            );
            prop_assert_eq!(stack.linked_cells(x, y).len() > 1, links != Links::default());
        }
        prop_assert_eq!(
            &serde_json::from_str::<Stack<Detailed>>(&serde_json::to_string(&stack)?)?,
            &stack
        );
        prop_assert_eq!(
            postcard::from_bytes(&postcard::to_extend(&stack, Vec::new()).unwrap()),
            Ok(stack.to_capacity::<tetris_core::Full>()?)
        );
        Ok(())
    });
}
