//! `tetris cover`.

use std::path::PathBuf;

use serde_json::json;
use tetris_app::launch::{BoardText, Failure, load_pattern};
use tetris_core::{Rules, Stack};
use tetris_formats::Outline;
use tetris_formats::share::Card;
use tetris_search::{Goal, Plan, SolveError, Study};

use super::study::{Common, Listing, PATTERNS, refusal};

fn help() -> String {
    format!(
        "{PATTERNS}\n\nExample:\n  tetris cover v115@vhGKJJRwBvsBTtBUmBGhBFqB --pattern '*p7' --goal tsd --mirror"
    )
}

#[derive(Debug, clap::Args)]
#[command(after_help = help())]
pub struct Arguments {
    /// A fumen with a piece on each page, a drawing in the pieces' colours, or a file of them; - reads
    /// standard input
    #[arg(value_name = "SETUP", required = true)]
    setups: Vec<PathBuf>,
    /// The queues, such as *p7, or a file of patterns
    #[arg(long, value_name = "PATTERN|FILE")]
    pattern: String,
    /// What a queue must do: build, tsm (any T-spin), tss, tsd or tst (a full T-spin of at
    /// least 1, 2 or 3 lines), tetris, or b2b (no other clears)
    #[arg(long, value_name = "GOAL", default_value = "build")]
    goal: Goal,
    /// Follows each set-up with its mirror image. The queues stay as they are
    #[arg(long)]
    mirror: bool,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone)]
struct NamedPlan {
    plan: Plan,
    /// Such as `set-up 2, mirrored`.
    name: String,
    /// The comment of its fumen.
    comment: String,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { goal, listing, common, .. } = arguments;
    let rules = common.rules("a set-up's cover", *goal)?;
    let pattern = load_pattern("--pattern", &arguments.pattern, rules.kinds())?;
    let (named, mut output) =
        (arguments.load(&rules)?, common.output.start("Set-ups", false, &rules)?);
    let study = Study::new(&rules);
    let study = if common.hard_drop_only { study.hard_drop_only() } else { study };
    let study = if listing.minimal { study.keeping_fewest() } else { study };
    let plans = Vec::from_iter(named.iter().map(|each| each.plan.clone()));
    let found =
        common.run_search(study.cover(&plans, *goal, pattern.branches())).map_err(|error| {
            match error {
                SolveError::Plan(index, cause) => {
                    Failure::Usage(format!("{}: {cause}", named[index].name))
                }
                error => refusal(error),
            }
        })?;

    let (chance, lists_queues) = (found.chance(), listing.list_queues);
    let mut report = listing.summary_report(
        "set-up",
        found.list().len(),
        chance,
        found.is_proven_smallest(),
        Vec::new(),
    );
    let total = chance.total();
    (report.list_name, report.fields["any"]) = (Some("setups"), json!(chance.solvable()));
    report.results = Box::new(Vec::from(found.list()).into_iter().map(move |(index, queues)| {
        let NamedPlan { plan, name: source, comment } = named[index].clone();
        let (share, listed) =
            (Some((queues.count(), total)), queues.iter().take_while(|_| lists_queues));
        Card {
            source,
            comment,
            share,
            queues: listed.map(String::from_iter).collect(),
            ..Card::new(plan.drawing())
        }
    }));
    output.add(
        &Card::new(Stack::new(rules.width, rules.height)?),
        report.with_failing(chance, lists_queues),
    )?;
    output.finish()
}

impl Arguments {
    fn load(&self, rules: &Rules) -> Result<Vec<NamedPlan>, Failure> {
        let (mut named, mut number) = (Vec::new(), 0);
        for source in &self.setups {
            let source = BoardText::load_or_read_input(source, rules)?;
            let outlines = Outline::read_each(&source.text, rules);
            for outline in outlines
                .map_err(|cause| source.refusal(&format!("set-up {}", number + 1), cause))?
            {
                number += 1;
                let name = format!("set-up {number}");
                let plan = Plan::of(&outline.stack, &outline.moves)
                    .map_err(|cause| Failure::Usage(format!("{name}: {cause}")))?;
                let mirrored = self.mirror.then(|| NamedPlan {
                    plan: plan.mirrored(),
                    name: format!("{name}, mirrored"),
                    comment: outline.comment.clone(),
                });
                named.extend(
                    [NamedPlan { plan, name, comment: outline.comment }]
                        .into_iter()
                        .chain(mirrored),
                );
            }
        }
        Ok(named)
    }
}
