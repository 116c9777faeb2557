//! `Study`: covers, set-ups, T-spins and combos. Also a pattern's queues, and results to share.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tetris_core::{Board, Stack};
use tetris_formats::share::{self, Card, CsvWriter};
use tetris_formats::{Outline, PastedBoard, Pattern, Sketch, parse_queue};
use tetris_search::{Plan, Queues, Study};

use super::arguments::{invalid, within};
use super::board;
use super::rules::PyRules;
use super::searching::{self, Searcher};
use super::values::{self, Pickled, Value};

/// Finds set-ups, T-spins and combos, and the queues that can build them.
#[pyclass(name = "Study", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyStudy {
    study: Study,
    /// Whether `hold` was passed, and so overrides a fumen's comment.
    is_hold_chosen: bool,
    searcher: Searcher,
    /// The arguments that the study was made with, for pickling.
    keywords: Py<PyDict>,
}

#[derive(FromPyObject)]
enum Texts {
    One(String),
    Many(Vec<String>),
}

fn pattern_of(text: &str) -> PyResult<Pattern> {
    Pattern::parse(text).map_err(|error| invalid(format!("pattern: {error}")))
}

fn pieces_of(pieces: Option<i128>) -> PyResult<Option<usize>> {
    pieces.map(|pieces| within("pieces", pieces, 1..=16)).transpose()
}

fn listing(study: Study, minimal: bool, list_queues: bool) -> Study {
    let study = if minimal { study.keeping_fewest() } else { study };
    if list_queues { study.keeping_queues() } else { study }
}

impl PyStudy {
    /// The study, with the options in the comment of `board`'s fumen, as the commands apply them.
    fn on(&self, py: Python<'_>, board: &PastedBoard) -> PyResult<Study> {
        board::warn_of_unused_options(py, board)?;
        let study = if board.allows_hold || self.is_hold_chosen {
            self.study.clone()
        } else {
            self.study.clone().without_hold()
        };
        Ok(if board.is_hard_drop_only { study.hard_drop_only() } else { study })
    }

    /// Reads a `board` argument, and returns the study to run on it.
    fn board(&self, board: &Bound<'_, PyAny>) -> PyResult<(Study, Board)> {
        let rules = &self.searcher.rules;
        let text = board::text_of(Some(board), rules)?;
        let pasted = board::read(board.py(), text.as_deref(), None, rules)?;
        let pasted = pasted.ok_or_else(|| invalid("board is needed"))?;
        Ok((self.on(board.py(), &pasted)?, pasted.stack.board().clone()))
    }
}

#[pymethods]
impl PyStudy {
    #[new]
    #[pyo3(signature = (rules=None, *, kicks=None, hold=None, hard_drop_only=false, threads=None, time_limit=None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        kicks: Option<PathBuf>,
        hold: Option<bool>,
        hard_drop_only: bool,
        threads: Option<i128>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let named_rules = PyRules::new(rules, None, None, None, None)?;
        let mut searcher =
            Searcher::new(py, named_rules.rules(), kicks.as_deref(), threads, time_limit)?;
        searcher.rules.require_tetrominoes("a study").map_err(invalid)?;
        searcher.rules.hold = hold.unwrap_or(searcher.rules.hold);
        let keywords = PyDict::new(py);
        keywords.set_item("rules", named_rules)?;
        keywords.set_item("kicks", &searcher.kicks)?;
        keywords.set_item("hold", hold)?;
        keywords.set_item("hard_drop_only", hard_drop_only)?;
        keywords.set_item("threads", threads)?;
        keywords.set_item("time_limit", time_limit)?;
        let study = Study::new(&searcher.rules);
        let study = if hard_drop_only { study.hard_drop_only() } else { study };
        Ok(Self { study, is_hold_chosen: hold.is_some(), searcher, keywords: keywords.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, Bound<'py, PyTuple>> {
        values::pickled_as_call::<Self>(self.keywords.bind(py))
    }

    /// Counts the queues of a pattern that can build each set-up and meet `goal`. A set-up is a fumen
    /// with a piece on each page, or a drawing such as `Solution.board`.
    #[pyo3(signature = (setups, pattern, *, goal="build", mirror=false, minimal=false, list_queues=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn cover<'py>(
        &self,
        py: Python<'py>,
        setups: Texts,
        pattern: &str,
        goal: &str,
        mirror: bool,
        minimal: bool,
        list_queues: bool,
    ) -> Value<'py> {
        let texts = match setups {
            Texts::One(text) => vec![text],
            Texts::Many(texts) => texts,
        };
        let (mut plans, mut comments) = (Vec::new(), Vec::new());
        for text in &texts {
            let refuse =
                |number: usize, cause: String| invalid(format!("set-up {}: {cause}", number + 1));
            for outline in Outline::read_each(text, &self.searcher.rules)
                .map_err(|error| refuse(comments.len(), error.to_string()))?
            {
                let plan = Plan::of(&outline.stack, &outline.moves)
                    .map_err(|error| refuse(comments.len(), error.to_string()))?;
                let mirrored = mirror.then(|| plan.mirrored());
                plans.extend([plan].into_iter().chain(mirrored));
                comments.push(outline.comment);
            }
        }
        let search = listing(self.study.clone(), minimal, false).cover(
            &plans,
            self.searcher.goal(goal)?,
            pattern_of(pattern)?.branches(),
        );
        let (found, sides) = (self.searcher.run(py, search)?, 1 + usize::from(mirror));
        let setup = |(index, queues): &(usize, Queues)| {
            let (card, list) = (
                Card::new(plans[*index].drawing()),
                list_queues.then(|| Vec::from_iter(queues.iter().map(String::from_iter))),
            );
            let (number, is_mirrored) = (index / sides, index % sides == 1);
            values::new(
                py,
                "Setup",
                (
                    number,
                    is_mirrored,
                    card.rows().join("\n"),
                    card.fumen(),
                    &comments[number],
                    queues.count(),
                    list,
                ),
            )
        };
        let (setups, chance): (Vec<_>, _) =
            (found.list().iter().map(setup).collect::<PyResult<_>>()?, found.chance());
        let failing = Vec::from_iter(
            chance
                .failing()
                .take(if list_queues { usize::MAX } else { 1000 })
                .map(String::from_iter),
        );
        values::new(
            py,
            "Cover",
            (setups, chance.solvable(), chance.total(), failing, found.is_proven_smallest()),
        )
    }

    /// Finds every way to fill a board's F cells, using its M cells if need be. In a fumen, `fill`
    /// and `margin` name their colours.
    #[pyo3(signature = (board, pattern, *, pieces=None, fill=None, margin=None, minimal=false, list_queues=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn setups<'py>(
        &self,
        py: Python<'py>,
        board: &str,
        pattern: &str,
        pieces: Option<i128>,
        fill: Option<&str>,
        margin: Option<&str>,
        minimal: bool,
        list_queues: bool,
    ) -> Value<'py> {
        let boards = Sketch::read_boards(board, None, &self.searcher.rules)
            .map_err(|error| invalid(format!("board: {error}")))?;
        let [board] = &boards[..] else {
            return Err(invalid(format!(
                "board has {} pages; decode_fumen gives each as a board",
                boards.len()
            )));
        };
        let [fill, margin] =
            [fill, margin].map(|colour| colour.map(Sketch::colour).transpose().map_err(invalid));
        let sketch = Sketch::of(&board.stack, fill?, margin?).map_err(invalid)?;
        let search = listing(self.on(py, board)?, minimal, list_queues).setups(
            &sketch.board,
            (&sketch.fill, &sketch.margin),
            pieces_of(pieces)?,
            pattern_of(pattern)?.branches(),
        );
        searching::solutions(py, &self.searcher.run(py, search)?, None)
    }

    /// Finds every set-up for a T-spin of at least `lines` lines from which no piece can be left out.
    /// It has at most `pieces` pieces, below row `height`.
    #[pyo3(signature = (board, pattern, *, lines=2, height=None, pieces=None, minimal=false, list_queues=false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn spins<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        pattern: &str,
        lines: i128,
        height: Option<i128>,
        pieces: Option<i128>,
        minimal: bool,
        list_queues: bool,
    ) -> Value<'py> {
        let limits = (
            height.map(|height| within("height", height, 1..=24)).transpose()?,
            pieces_of(pieces)?,
        );
        let (study, stack) = self.board(board)?;
        let (study, lines) = (listing(study, minimal, list_queues), within("lines", lines, 1..=3)?);
        let search = study.spins(&stack, lines, limits, pattern_of(pattern)?.branches());
        searching::solutions(board.py(), &self.searcher.run(board.py(), search)?, None)
    }

    /// Finds the longest run of pieces that each clear a line. Its length is that of the solution's
    /// `placements`. If a piece is in hold, put it first in the queue.
    fn combo<'py>(&self, board: &Bound<'py, PyAny>, queue: &str) -> Value<'py> {
        let (study, stack) = self.board(board)?;
        let search = study.combo(&stack, &parse_queue(queue).map_err(invalid)?);
        searching::solution(board.py(), &self.searcher.run(board.py(), search)?, None)
    }
}

/// The distinct queues of a pattern, in alphabetical order.
#[pyfunction]
pub fn queues(pattern: &str) -> PyResult<Vec<String>> {
    Ok(Queues::of(pattern_of(pattern)?.branches())
        .map_err(invalid)?
        .iter()
        .map(String::from_iter)
        .collect())
}

/// The board, source, number of queues, clears, comment and queues of a result.
type Fields = (String, String, u64, Vec<String>, String, Vec<String>);

/// Writes results as a "fumen", as "csv" or as "html". Only the package's own Python code calls this.
#[pyfunction]
pub fn write_results(form: &str, results: Vec<Fields>, served: (u64, u64)) -> PyResult<String> {
    let (any, total) = served;
    let card = |(board, source, count, clears, comment, queues): Fields| {
        let drawing: Stack = board.parse().map_err(invalid)?;
        Ok(Card { drawing, source, share: Some((count, total)), clears, comment, queues })
    };
    let summary = [format!("Together they serve {} queues", share::percentage(any, total))];
    let mut cards = results.into_iter().map(card);
    if form == "csv" {
        let mut bytes = Vec::new();
        let mut table = CsvWriter::new(&mut bytes)?;
        cards.try_for_each(|card: PyResult<Card>| PyResult::Ok(table.add(&card?)?))?;
        table.finish()?;
        return String::from_utf8(bytes).map_err(invalid);
    }
    let cards: Vec<Card> = cards.take(share::MAX_CARDS + 1).collect::<PyResult<_>>()?;
    if form == "fumen" { share::fumen(cards) } else { share::page("Results", &summary, cards) }
        .map_err(invalid)
}
