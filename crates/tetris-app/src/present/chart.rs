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

    /// The x axis and the y axis, with at most this many labels each, and at least two.
    pub fn axes(&self, most_labels: [usize; 2]) -> [Axis; 2] {
        [
            Axis::new(self.points.iter().map(|point| point.0), self.x_unit, most_labels[0]),
            Axis::new(self.points.iter().map(|point| point.1), self.y_unit, most_labels[1]),
        ]
    }
}

/// An axis whose labels are at round, evenly spaced values. Its first and last labels are its ends.
#[derive(Clone, Debug)]
pub struct Axis {
    pub values: Vec<f64>,
    pub unit: Unit,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64> + Clone, unit: Unit, most_labels: usize) -> Self {
        let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max));
        let decimal = |first: f64| {
            (0..20).flat_map(move |power| {
                [1.0, 2.0, 5.0].map(|digit| first * digit * 10f64.powi(power))
            })
        };
        let steps = match unit {
            Unit::Count => Vec::from_iter(decimal(1.0)),
            Unit::Rate => decimal(0.1).collect(),
            Unit::Seconds => {
                [1.0, 2.0, 5.0, 10.0, 15.0, 30.0].into_iter().chain(decimal(60.0)).collect()
            }
        };
        let in_steps_of = |step: f64| {
            let first = (least / step).floor();
            let labels = ((most / step).ceil() - first).max(1.0) + 1.0;
            (labels <= most_labels.max(2) as f64).then(|| {
                Vec::from_iter((0..labels as u32).map(|index| (first + f64::from(index)) * step))
            })
        };
        Self { values: steps.into_iter().find_map(in_steps_of).unwrap_or(vec![least, most]), unit }
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.values[0], self.values[self.values.len() - 1]]
    }

    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|&value| self.unit.text(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_round_and_enclose_every_point() {
        let labels = |points: &[(f64, f64)], units, most| {
            let axes = Chart::new("", points, units).unwrap().axes(most);
            axes.map(|axis| Vec::from_iter(axis.labels()).join(" "))
        };
        assert_eq!(
            labels(&[(3.0, 1.27), (50.0, 1.9)], [Unit::Seconds, Unit::Rate], [5, 4]),
            ["0:00 0:15 0:30 0:45 1:00", "1.0 1.5 2.0"]
        );
        assert_eq!(labels(&[(1.0, 7.0), (2.0, 7.0)], [Unit::Count; 2], [5, 0]), ["1 2", "7 8"]);
    }
}
