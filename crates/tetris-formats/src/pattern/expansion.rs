//! Spells out a pattern's conditions, and the choices inside its sets, as plain branches.

use std::collections::BTreeSet;

use tetris_core::{Kind, Kinds};

use super::condition::Condition;
use super::syntax::Part;
use super::{Branch, length_of};

/// The most pieces and sets, in all the branches that one pattern is spelt out as.
const MAX_ELEMENTS: usize = 3_000_000;
/// The most queues that one pattern's conditions are tested on.
const MAX_QUEUES_TESTED: usize = 1_000_000;
/// The most pieces that one condition looks at.
const LONGEST_TESTED: usize = 32;

/// Keeps count of the work, so that a vast pattern is refused before it is spelt out.
#[derive(Debug, Default)]
pub(super) struct Expander {
    elements: usize,
    queues_tested: usize,
}

impl Expander {
    /// The branches of these parts. There is at least one unless `applies_conditions`.
    pub fn expand(
        &mut self,
        parts: &[Part],
        applies_conditions: bool,
    ) -> Result<Vec<Branch>, String> {
        let mut branches = vec![Vec::new()];
        for part in parts {
            let endings = match part {
                Part::Draw { members, count } => {
                    self.sets(members)?.into_iter().map(|set| vec![(set, *count)]).collect()
                }
                Part::Group(parts, condition) => {
                    let inside = self.expand(parts, applies_conditions)?;
                    match condition.as_ref().filter(|_| applies_conditions) {
                        Some(condition) => self.meeting(condition, &inside)?,
                        None => inside,
                    }
                }
            };
            if let [ending] = &endings[..] {
                self.spend(branches.len() * ending.len())?;
                branches.iter_mut().for_each(|branch| branch.extend_from_slice(ending));
                continue;
            }
            let longest = |branches: &[Branch]| branches.iter().map(Vec::len).max().unwrap_or(0);
            let count = branches.len().saturating_mul(endings.len());
            self.spend(count.saturating_mul(longest(&branches) + longest(&endings)))?;
            let joined =
                |start: Branch| endings.iter().map(move |ending| [&start[..], ending].concat());
            branches = branches.into_iter().flat_map(joined).collect();
        }
        Ok(branches)
    }

    fn spend(&mut self, elements: usize) -> Result<(), String> {
        self.elements = self.elements.saturating_add(elements);
        match self.elements > MAX_ELEMENTS {
            true => Err("spelt out, the pattern's conditions and choices pass the limit of 3 million pieces".to_owned()),
            false => Ok(()),
        }
    }

    /// Each set that results from choosing one kind for each member.
    fn sets(&mut self, members: &[Kinds]) -> Result<BTreeSet<Vec<Kind>>, String> {
        let mut sets = BTreeSet::from([Vec::new()]);
        for &member in members {
            self.spend((sets.len() * member.len() - 1) * members.len())?;
            let with_each = |set: Vec<Kind>| {
                member.map(move |kind| {
                    let mut set = [&set[..], &[kind]].concat();
                    set.sort_unstable();
                    set
                })
            };
            sets = sets.into_iter().flat_map(with_each).collect();
        }
        Ok(sets)
    }

    /// A branch for each queue of `branches` that meets the condition.
    fn meeting(
        &mut self,
        condition: &Condition,
        branches: &[Branch],
    ) -> Result<Vec<Branch>, String> {
        let length = branches.first().map_or(0, |branch| length_of(branch));
        self.queues_tested =
            branches.iter().map(orders_of).fold(self.queues_tested, usize::saturating_add);
        if length > LONGEST_TESTED {
            return Err(format!(
                "a condition looks at {length} pieces, but the limit is {LONGEST_TESTED}"
            ));
        } else if self.queues_tested > MAX_QUEUES_TESTED {
            return Err(
                "the conditions are tested on more queues than the limit of 1 million".to_owned()
            );
        }
        let mut queues = BTreeSet::new();
        for branch in branches {
            for_each_queue(branch, &mut Vec::new(), 0, &mut |queue| {
                queues.extend(condition.holds(queue).then(|| queue.to_vec()));
            });
        }
        self.spend(queues.len() * length)?;
        Ok(queues
            .into_iter()
            .map(|queue| queue.into_iter().map(|kind| (vec![kind], 1)).collect())
            .collect())
    }
}

/// At least as many as the branch has queues.
fn orders_of(branch: &Branch) -> usize {
    let choices = branch.iter().flat_map(|(set, count)| {
        let kinds = set.chunk_by(PartialEq::eq).count();
        (0..*count).map(move |drawn| kinds.min(set.len() - drawn))
    });
    choices.fold(1, usize::saturating_mul)
}

/// Visits each queue that starts with `queue` and goes on by `draws`. The last `drawn` pieces of
/// `queue` are from the first of `draws`.
fn for_each_queue(
    draws: &[super::Draw],
    queue: &mut Vec<Kind>,
    drawn: usize,
    visit: &mut dyn FnMut(&[Kind]),
) {
    let Some(((set, count), later)) = draws.split_first() else { return visit(queue) };
    if drawn == *count {
        return for_each_queue(later, queue, 0, visit);
    }
    for same in set.chunk_by(PartialEq::eq) {
        if queue[queue.len() - drawn..].iter().filter(|&&kind| kind == same[0]).count() < same.len()
        {
            queue.push(same[0]);
            for_each_queue(draws, queue, drawn + 1, visit);
            queue.pop();
        }
    }
}
