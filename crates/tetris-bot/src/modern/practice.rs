//! The parts of the versus search that a trainer needs, without a game around them.

use fearless_simd::Level;
use tetris_core::{Board, Kind, Rules, SetupError, Standard, Streak};
use tetris_search::MoveGenerator;
use tetris_search::simd::{BoardLanes, LANES};

use super::beam::CANDIDATES_FOR_EACH_KEPT;
use super::evaluate::BoardValue;
use super::judge::{Dealt, Judge};
use super::layer::Layer;
use super::learned::{Circumstances, Learned, describe};
pub use super::learned::{OUTPUT_WORTH, RISK};
use super::outlook::Outlook;
use super::plan::Plan;
use super::shortlist::Shortlist;
use super::slices::Slice;
pub use super::weights::ROW;
use super::weights::Weights;
use crate::network::{BOARD_SIZE, Inputs, InputsOfLanes, Network, Outputs};

/// One side of a duel, as a piece is about to spawn.
#[derive(Clone, Debug)]
pub struct Side {
    /// The locked cells.
    pub board: Board<Standard>,
    /// The piece in hold.
    pub held: Kind,
    /// The combo and back-to-back.
    pub streak: Streak,
}

/// The pieces that a player can see, and what is left in the bag after them.
pub type Sight<'a> = (&'a [Kind], &'a [Kind]);

/// Searches and values sides under one rule set, which must be 10 wide.
#[derive(Debug)]
pub struct Practice {
    rules: Rules,
    generator: MoveGenerator,
}

impl Practice {
    /// Practice under these rules, if they are valid.
    pub fn new(rules: Rules) -> Result<Self, SetupError> {
        Ok(Self { generator: MoveGenerator::new(&rules)?, rules })
    }

    /// Places the first piece of each of `sights` but the last, keeping `width` boards at each step.
    /// Returns the best plan's value, and the side that it leaves. `None` if every plan tops out.
    pub fn search(
        &self,
        network: &Network,
        side: &Side,
        sights: &[Sight<'_>],
        width: usize,
    ) -> Option<(i32, Side)> {
        let (rules, weights) = (&self.rules, &Weights::of_clears_alone());
        let plan = Plan::empty(Some(side.held), side.streak);
        let (mut layer, mut value) =
            (Layer { boards: vec![side.board.clone()], plans: vec![plan] }, None);
        for (step, pair) in sights.windows(2).enumerate() {
            let dealt = Dealt {
                kind: pair[0].0[0],
                may_swap: true,
                outlook: Outlook::new(pair[1].0, pair[1].1),
            };
            let width = if step + 2 == sights.len() { 1 } else { width };
            let shortlist = Slice::whole(async |slice| {
                let (network, generator, level) = (Some(network), &self.generator, Level::new());
                let judge = Judge {
                    rules,
                    weights,
                    network,
                    generator,
                    level,
                    floor: 0,
                    slice,
                    in_parallel: false,
                };
                judge
                    .children(&layer, dealt, None, || {
                        Shortlist::new(CANDIDATES_FOR_EACH_KEPT * width)
                    })
                    .await
            });
            let candidates = shortlist.sorted();
            value = Some(candidates.first()?.value);
            layer = layer.next((rules, weights), &candidates, width, false);
        }
        let (board, plan) = (layer.boards.pop()?, layer.plans.pop()?);
        Some((value?, Side { board, held: plan.reserve?, streak: plan.streak }))
    }

    /// How many inputs the network has.
    pub fn input_count(&self) -> usize {
        let board = Board::<Standard>::new(BOARD_SIZE.0, BOARD_SIZE.1).expect("the usual size");
        let (mut inputs, circumstances) =
            (InputsOfLanes::new(), Circumstances::new(None, Outlook::new(&[], &[])));
        describe(
            Level::new(),
            &BoardLanes::of(&[board], BOARD_SIZE.0, 0),
            &circumstances,
            &mut inputs,
            &mut [BoardValue::default(); LANES],
        );
        inputs.of_lane(0).count()
    }

    /// The network's inputs and outputs for up to 32 `boards` in the place of `side`'s. Each comes
    /// with the rows of garbage that are certain to rise under it.
    pub fn judge(
        &self,
        network: &Network,
        side: &Side,
        (known, bag): Sight<'_>,
        boards: &[(Board<Standard>, u32)],
    ) -> Vec<(Inputs, Outputs)> {
        let mut circumstances = Circumstances::new(Some(side.held), Outlook::new(known, bag));
        let (boards, threats): (Vec<_>, Vec<_>) = boards.iter().cloned().unzip();
        for (lane, &threat) in threats.iter().enumerate() {
            circumstances.set(lane, side.streak, threat);
        }
        let (mut learned, lanes) =
            (Learned::new(network, Level::new()), BoardLanes::of(&boards, BOARD_SIZE.0, 0));
        learned.evaluate(&lanes, &circumstances, &mut [BoardValue::default(); LANES]);
        (0..boards.len())
            .map(|lane| (learned.inputs.of_lane(lane), learned.outputs[lane]))
            .collect()
    }
}
