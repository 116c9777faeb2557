//! Which games share a table of records.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use tetris_core::Rules;
use tetris_core::rules::{Goal, Growth, LevelSystem, Preset};

use crate::launch::Choice;

/// A group of games that are fair to compare. The seed is ignored. So are corrections to a preset,
/// so that a game from an earlier release keeps its place in the records.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    pub rules: String,
    pub mode: &'static str,
    /// How the games differ from the preset in that mode, such as `level 18`. Empty if they do not.
    pub variant: String,
}

impl Category {
    pub(crate) fn of(Choice { setup, rules_name, mode, .. }: Choice) -> Self {
        let mut rules = setup.rules.clone().corrected();
        let usual = Preset::from_name(&rules_name).map(|preset| match preset.rules() {
            league if league == Rules::league() && !rules.spawn.clutch => first_league(),
            preset => preset,
        });
        let usual = usual.map(|usual| usual.in_mode(mode));
        let mut differences = Vec::new();
        let first_level = u32::from(rules.levels.system == LevelSystem::Guideline);
        differences.extend(
            (rules.levels.start != first_level).then(|| format!("level {}", rules.levels.start)),
        );
        rules.levels.start = usual.as_ref().map_or(0, |usual| usual.levels.start);
        if let Some(usual) = &usual {
            if (rules.width, rules.height) != (usual.width, usual.height) {
                differences.push(format!("{}x{}", rules.width, rules.height));
                (rules.width, rules.height) = (usual.width, usual.height);
            }
            if let Goal::Lines(goal)
            | Goal::Level(goal)
            | Goal::Seconds(goal)
            | Goal::Dig(goal)
            | Goal::Cheese(goal) = rules.goal
                && rules.goal != usual.goal
            {
                differences.push(format!("goal {goal}"));
                rules.goal = usual.goal;
            }
        }
        if usual.as_ref() != Some(&rules) {
            differences.push(format!("rules {}", short_hash(&rules)));
        }
        if let Some(stack) = &setup.stack {
            let (board, rows) = (stack.board(), 0..stack.board().stack_height());
            differences
                .push(format!("board {}", short_hash(&Vec::from_iter(rows.map(|y| board.row(y))))));
        }
        match &setup.queue {
            Some(queue) => {
                let more = if setup.then_random { "..." } else { "" };
                differences.push(format!("queue {}{more}", short_hash(queue)));
            }
            None => differences.extend(setup.has_own_pieces().then(|| "own pieces".to_owned())),
        }
        differences.extend(setup.held.map(|kind| format!("{kind} in hold")));
        Self { rules: rules_name, mode: mode.name(), variant: differences.join(", ") }
    }

    pub fn title(&self) -> String {
        match self.variant.as_str() {
            "" => format!("{} {}", self.rules, self.mode),
            variant => format!("{} {} ({variant})", self.rules, self.mode),
        }
    }
}

/// The `league` preset as release a9014c2 had it.
fn first_league() -> Rules {
    let (mut rules, plus) = (Rules::league(), Rules::srs_plus());
    (rules.spawn, rules.drops, rules.gravity) = (plus.spawn, plus.drops, plus.gravity);
    (rules.gravity_growth, rules.attack.growth) = (Growth::NONE, Growth::NONE);
    rules
}

/// Six hex digits, to tell apart things that are too long to show.
fn short_hash(value: &impl Hash) -> String {
    format!("{:06x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value) >> 40)
}
