//! The stored forms of the rules that can hold a table of the user's own. Each is stored as a
//! built-in choice, and the table goes under the key `tables`.

use serde::de::Error;
use serde::{Deserialize, Serialize};

use crate::custom::Custom;
use crate::rotation::{self, KickSystem, Kicks};
use crate::rules::{self, AttackRows, Fall, Formula, Rules, ScoreSystem, Tables};

/// Declares a stored enum. Each line pairs a variant with the live value that it restores, and
/// `from` gives the variant for any other live value.
macro_rules! choices {
    ($Stored:ident for $Live:ty, $other:ident => $from:expr,
        $($Variant:ident $(($data:ident: $Data:ty))? = $live:expr;)+
    ) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub(super) enum $Stored {
            $($Variant $(($Data))?,)+
        }

        impl From<$Stored> for $Live {
            fn from(stored: $Stored) -> Self {
                match stored {
                    $($Stored::$Variant $(($data))? => $live,)+
                }
            }
        }

        impl From<$Live> for $Stored {
            fn from($other: $Live) -> Self {
                $from
            }
        }
    };
}

/// The first of `choices` that restores to `live`, or else the last.
fn choice_of<S: Copy + Into<L>, L: PartialEq, const N: usize>(live: &L, choices: [S; N]) -> S {
    choices.into_iter().find(|&choice| choice.into() == *live).unwrap_or(choices[N - 1])
}

choices! {
    Gravity for rules::Gravity, live => match live {
        rules::Gravity::Constant(fall) => Self::Constant(fall),
        _ => choice_of(&live, [Self::None, Self::Instant, Self::Guideline, Self::Nes, Self::Tgm, Self::Table]),
    },
    None = Self::None;
    Constant(fall: Fall) = Self::Constant(fall);
    Instant = Self::Instant;
    Guideline = Self::Guideline;
    Nes = Self::Nes;
    Tgm = Self::Tgm;
    Table = Self::Table(Custom::of(&Default::default()));
}

choices! {
    Shapes for rotation::Shapes, live => {
        choice_of(&live, [Self::Nes, Self::Ars, Self::WholeBox, Self::Pivot, Self::TopLeft, Self::Led, Self::Srs])
    },
    Srs = Self::Srs;
    Nes = Self::Nes;
    Ars = Self::Ars;
    WholeBox = Self::WholeBox;
    Pivot = Self::Pivot;
    TopLeft = Self::TopLeft;
    Led = Self::Led;
    // Stored beside a whole set of pieces, which then takes the place of this value.
    None = Self::Srs;
}

choices! {
    LockTrigger for rules::LockTrigger, live => {
        live.usual().map_or_else(|| choice_of(&live, [Self::FailedFall, Self::Manual]), Self::Delay)
    },
    FailedFall = Self::FailedFall;
    Delay(ticks: u16) = Self::Delay(ticks);
    Manual = Self::Manual;
}

choices! {
    EntryDelay for rules::EntryDelay, live => live.usual().map_or(Self::ByHeight, Self::Ticks),
    Ticks(ticks: u16) = Self::Ticks(ticks);
    ByHeight = Self::ByHeight;
}

choices! {
    ClearDelay for rules::ClearDelay, live => live.usual().map_or(Self::FiveSteps, Self::Ticks),
    Ticks(ticks: u16) = Self::Ticks(ticks);
    FiveSteps = Self::FiveSteps;
}

choices! {
    AttackTable for AttackRows, live => choice_of(&live, [Self::Lines, Self::League, Self::Guideline]),
    Lines = Self::LINES;
    Guideline = Self::GUIDELINE;
    League = Self::LEAGUE;
}

choices! {
    ComboTable for rules::ComboTable, live => {
        choice_of(&live, [Self::Classic, Self::Effect, Self::NinetyNine, Self::None])
    },
    None = Self::NONE;
    Classic = Self::CLASSIC;
    Effect = Self::EFFECT;
    NinetyNine = Self::NINETY_NINE;
}

impl From<Kicks> for KickSystem {
    fn from(kicks: Kicks) -> Self {
        kicks.system()
    }
}

impl From<KickSystem> for Kicks {
    fn from(system: KickSystem) -> Self {
        let all = [Self::Srs, Self::SrsPlus, Self::Ars, Self::WallPush, Self::Nudge, Self::Nearby];
        all.into_iter().find(|kicks| kicks.system() == system).unwrap_or(Self::None)
    }
}

impl From<ScoreSystem> for Formula {
    fn from(system: ScoreSystem) -> Self {
        system.formula()
    }
}

impl From<Formula> for ScoreSystem {
    fn from(formula: Formula) -> Self {
        formula.system()
    }
}

/// Whether a correction is made, which is the opposite of its quirk being on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Corrected(pub bool);

impl From<bool> for Corrected {
    fn from(has_quirk: bool) -> Self {
        Self(!has_quirk)
    }
}

impl From<Corrected> for bool {
    fn from(corrected: Corrected) -> Self {
        !corrected.0
    }
}

/// The tables that the rules' stored choices do not stand for.
pub(super) fn tables_to_store(rules: &Rules) -> Tables {
    let rules::Attack { table, combos, .. } = rules.attack;
    Tables {
        attack: Some(table).filter(|&table| table != AttackTable::from(table).into()),
        combos: Some(combos).filter(|&combos| combos != ComboTable::from(combos).into()),
        ..rules.own_tables()
    }
}

/// Stored speeds count only if the gravity is `table`, and lock delays only if there is a lock
/// delay. A practice game from an earlier release has them without either.
pub(super) fn fill_in_tables<E: Error>(rules: Rules, tables: Tables) -> Result<Rules, E> {
    let (gravity, trigger) = (rules.gravity, rules.lock.trigger);
    if trigger.is_failed_fall() && !tables.lock_delays.is_empty() {
        return Err(E::custom("tables.lock_delays needs lock.trigger to be a delay"));
    }
    let mut rules = rules.with_owned_tables(tables);
    if !matches!(gravity, rules::Gravity::Table(_)) {
        rules.gravity = gravity;
    }
    if !trigger.is_delay() {
        rules.lock.trigger = trigger;
    }
    Ok(rules)
}
