//! Line and bar charts, as SVG.

use plotters::{
    coord::{Shift, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{Error, Result, table::rounded};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(90, 90, 90),
];
const FONT: (&str, u32) = ("sans-serif", 17);
const WIDTH: u32 = 820;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// An axis, whose values are powers of 2 if it is logarithmic.
pub struct Axis {
    pub title: &'static str,
    pub is_logarithmic: bool,
}

impl Axis {
    fn place(&self, value: f64) -> f64 {
        if self.is_logarithmic {
            value.log2()
        } else {
            value
        }
    }

    fn label(&self, place: f64) -> String {
        format!(
            "{:.0}",
            if self.is_logarithmic {
                place.exp2()
            } else {
                place
            }
        )
    }

    /// The places of the values, with a margin.
    fn range(&self, values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
        let places = values.map(|value| self.place(value));
        let (low, high) = places.fold((f64::MAX, f64::MIN), |(low, high), place| {
            (low.min(place), high.max(place))
        });
        let margin = 0.03 * (high - low);
        low - margin..high + margin
    }
}

/// A line of ours, or the paper's points for the line of the same colour.
pub struct Series {
    pub name: String,
    pub colour: usize,
    pub is_papers: bool,
    pub points: Vec<(f64, f64)>,
}

fn svg(height: u32, draw: &dyn Fn(&Area) -> Drawn) -> Result<String> {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    let drawn = area
        .fill(&WHITE)
        .and_then(|()| draw(&area))
        .and_then(|()| area.present());
    drop(area);
    drawn
        .map(|()| text + "\n")
        .map_err(|error| Error(format!("a plot could not be drawn: {error}")))
}

fn text(area: &Area, text: &str, at: (i32, i32), side: HPos) -> Drawn {
    area.draw_text(
        text,
        &TextStyle::from(FONT).pos(Pos::new(side, VPos::Center)),
        at,
    )
}

fn marker(area: &Area, series: &Series, at: (i32, i32)) -> Drawn {
    let colour = COLOURS[series.colour];
    area.draw(&if series.is_papers {
        Circle::new(at, 6, colour.stroke_width(1))
    } else {
        Circle::new(at, 3, colour.filled())
    })
}

/// Lines, with their key below.
pub fn lines(x: &Axis, y: &Axis, all: &[Series]) -> Result<String> {
    const PLOT_HEIGHT: i32 = 400;
    let points = || all.iter().flat_map(|series| &series.points);
    svg(
        PLOT_HEIGHT as u32 + 12 + 22 * all.len().div_ceil(2) as u32,
        &|area| {
            let (top, _) = area.split_vertically(PLOT_HEIGHT);
            let mut chart: Chart = ChartBuilder::on(&top)
                .margin(14)
                .x_label_area_size(46)
                .y_label_area_size(66)
                .build_cartesian_2d(
                    x.range(points().map(|point| point.0)),
                    y.range(points().map(|point| point.1)),
                )?;
            chart
                .configure_mesh()
                .max_light_lines(0)
                .bold_line_style(RGBColor(228, 228, 228))
                .x_labels(9)
                .y_labels(7)
                .x_desc(x.title)
                .y_desc(y.title)
                .x_label_formatter(&|&place| x.label(place))
                .y_label_formatter(&|&place| y.label(place))
                .label_style(FONT)
                .draw()?;
            for (i, series) in (0..).zip(all) {
                let at: Vec<_> = series
                    .points
                    .iter()
                    .map(|point| chart.backend_coord(&(x.place(point.0), y.place(point.1))))
                    .collect();
                let key = (90 + 360 * (i % 2), PLOT_HEIGHT + 10 + 22 * (i / 2));
                if !series.is_papers {
                    for path in [at.clone(), vec![(key.0 - 12, key.1), (key.0 + 12, key.1)]] {
                        area.draw(&PathElement::new(
                            path,
                            COLOURS[series.colour].stroke_width(2),
                        ))?;
                    }
                }
                at.iter()
                    .chain([&key])
                    .try_for_each(|&at| marker(area, series, at))?;
                text(area, &series.name, (key.0 + 20, key.1), HPos::Left)?;
            }
            Ok(())
        },
    )
}

/// Groups of bars, each bar with its value. A logarithmic bar starts at 1.
pub fn bars(axis: &Axis, key: &[&str], groups: &[(String, Vec<f64>)]) -> Result<String> {
    const LEFT: i32 = 290;
    const BAR: i32 = 17;
    let step = BAR * key.len() as i32 + 12;
    let longest = groups
        .iter()
        .flat_map(|group| &group.1)
        .map(|&value| axis.place(value))
        .fold(f64::MIN_POSITIVE, f64::max);
    let bar = |area: &Area, i: i32, corners| {
        area.draw(&Rectangle::new(corners, COLOURS[i as usize].filled()))
    };
    svg(66 + step as u32 * groups.len() as u32, &|area| {
        text(area, axis.title, (LEFT, 14), HPos::Left)?;
        for (i, name) in (0..).zip(key).filter(|_| key.len() > 1) {
            bar(area, i, [(LEFT + 170 * i, 32), (LEFT + 170 * i + 14, 46)])?;
            text(area, name, (LEFT + 170 * i + 20, 40), HPos::Left)?;
        }
        for (row, (name, values)) in (0..).zip(groups) {
            let top = 62 + step * row;
            text(area, name, (LEFT - 10, top + (step - 12) / 2), HPos::Right)?;
            for (i, &value) in (0..).zip(values) {
                let (y, end) = (
                    top + BAR * i,
                    LEFT + (450.0 * axis.place(value).max(0.0) / longest) as i32,
                );
                bar(area, i, [(LEFT, y), (end, y + BAR - 2)])?;
                text(area, &rounded(value), (end + 6, y + BAR / 2), HPos::Left)?;
            }
        }
        Ok(())
    })
}
