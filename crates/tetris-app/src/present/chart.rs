//! A line chart as a front end draws it.

use std::time::Duration;

use super::figures::format_time;

/// More points than this would not be visible, even in a wide window.
const MAX_POINTS: usize = 400;

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// The points, from left to right. There is at least one.
    pub points: Vec<(f64, f64)>,
    pub x_unit: Unit,
    pub y_unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Rate,
    Seconds,
}

impl Unit {
    /// A value as a label on an axis.
    pub fn text(self, value: f64) -> String {
        match self {
            Self::Count => format!("{value:.0}"),
            Self::Rate => format!("{value:.1}"),
            Self::Seconds => format_time(Duration::from_secs(value.round() as u64), false),
        }
    }
}

impl Chart {
    /// Returns `None` for fewer than two points, which cannot form a line. Above `MAX_POINTS`,
    /// neighbouring points are averaged.
    pub(crate) fn new(
        title: impl Into<String>,
        points: &[(f64, f64)],
        [x_unit, y_unit]: [Unit; 2],
    ) -> Option<Self> {
        let mean = |group: &[(f64, f64)]| {
            let (x, y) =
                group.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
            (x / group.len() as f64, y / group.len() as f64)
        };
        let points =
            Vec::from_iter(points.chunks(points.len().div_ceil(MAX_POINTS).max(1)).map(mean));
        (points.len() > 1).then(|| Self { title: title.into(), points, x_unit, y_unit })
    }

    /// `[[min x, max x], [min y, max y]]`, rounded outwards to whole numbers at least 1 apart.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        [|point: &(f64, f64)| point.0, |point: &(f64, f64)| point.1].map(
            |axis: fn(&(f64, f64)) -> f64| {
                let least = self.points.iter().map(axis).fold(f64::MAX, f64::min).floor();
                [least, self.points.iter().map(axis).fold(least + 1.0, f64::max).ceil()]
            },
        )
    }
}
