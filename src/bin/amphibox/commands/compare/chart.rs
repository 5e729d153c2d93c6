//! The SVG chart: bars for a comparison or a ladder, lines for a sweep.

use amphibox::internal::{ContenderKind, Summary};
use amphibox::text;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::report::RunReport;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawing = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const FONT: (&str, u32) = ("sans-serif", 16);
const TITLE: (&str, u32) = ("sans-serif", 20);
const IDEA: RGBColor = RGBColor(90, 90, 90);
const ENGINE: RGBColor = RGBColor(170, 180, 190);
const BAR: RGBColor = RGBColor(47, 111, 176);

pub fn draw(report: &RunReport) -> std::io::Result<String> {
    let panel = |summary: &Summary| 90 + 34 * summary.results.len() as u32;
    let height =
        if report.scale.is_some() { 460 } else { report.summaries.iter().map(panel).sum() };
    let mut svg = String::new();
    let drawn = (|| {
        let mut area = SVGBackend::with_string(&mut svg, (820, height)).into_drawing_area();
        area.fill(&WHITE)?;
        if let Some(scale) = &report.scale {
            return lines(&area, scale, &report.summaries);
        }
        for summary in &report.summaries {
            let top;
            (top, area) = area.split_vertically(panel(summary));
            bars(&top, summary)?;
        }
        Ok(())
    })();
    drawn.map_err(std::io::Error::other)?;
    Ok(svg)
}

/// Whole powers of ten around the mean times.
fn time_range(summaries: &[Summary]) -> std::ops::Range<f64> {
    let means = || summaries.iter().flat_map(|summary| &summary.results).filter_map(|row| row.mean);
    let [low, high] =
        [f64::min, f64::max].map(|pick| means().reduce(pick).unwrap_or(1.0).max(1e-9).log10());
    10f64.powf((low - 0.1).floor())..10f64.powf((high + 0.7).ceil())
}

/// Nudged up, so that a power of ten that was rounded down still gets its own unit.
fn time_tick(seconds: &f64) -> String {
    text::duration(seconds * 1.000_001)
}

fn label(name: &str) -> String {
    text::printable(name).chars().take(24).collect()
}

fn bars(area: &Area, summary: &Summary) -> Drawing {
    let (range, rows) = (time_range(std::slice::from_ref(summary)), summary.results.len() as f64);
    let is_ladder = summary.results.iter().any(|row| row.rung.is_some());
    let has_solvers = summary.results.iter().any(|row| row.kind != ContenderKind::Engine);
    let has_both = summary.results.iter().any(|row| row.parts.len() == 2);
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{}: mean time for one input (logarithmic)", summary.puzzle), TITLE)
        .margin(12)
        .margin_left(if is_ladder { 300 } else { 200 })
        .margin_right(36)
        .x_label_area_size(28)
        .build_cartesian_2d(range.clone().log_scale(), 0.0..rows)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_label_formatter(&time_tick)
        .draw()?;
    for (index, row) in summary.shown().into_iter().enumerate() {
        let (middle, end) = (rows - index as f64 - 0.5, row.mean.unwrap_or(range.start));
        // The time of a solver that is not right compares with nothing, so its bar is only an outline.
        let style = match row.kind {
            _ if !row.is_right() => IDEA.stroke_width(1),
            ContenderKind::Engine if row.rung.is_none() && has_solvers => ENGINE.filled(),
            _ => BAR.filled(),
        };
        chart.draw_series([Rectangle::new(
            [(range.start, middle - 0.32), (end, middle + 0.32)],
            style,
        )])?;
        let mut time = row.mean.map_or("no answers".into(), text::duration);
        time.extend(row.gain().map(|gain| format!(", gain {gain}")));
        time.extend(row.verdict.filter(|_| !row.is_right()).map(|it| format!(", {}", it.name())));
        time.extend((row.parts.len() == 1 && has_both).then(|| format!(", {}", row.group())));
        chart.draw_series([EmptyElement::at((end, middle)) + Text::new(time, (8, -6), FONT)])?;
        let top = chart.backend_coord(&(end, middle)).1 - area.get_base_pixel().1 - 6;
        area.draw(&Text::new(label(&row.name), (12, top), FONT))?;
        if let Some(rung) = &row.rung {
            area.draw(&Text::new(&*rung.idea, (90, top), FONT.into_font().color(&IDEA)))?;
        }
    }
    Ok(())
}

fn lines(area: &Area, scale: &str, summaries: &[Summary]) -> Drawing {
    let at = |summary: &Summary| summary.at.unwrap_or(1) as f64;
    let (Some(first), Some(last)) = (summaries.first(), summaries.last()) else { return Ok(()) };
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{}: mean time for one input, by {scale}", first.puzzle), TITLE)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(
            (at(first) / 1.2..at(last) * 1.2).log_scale(),
            time_range(summaries).log_scale(),
        )?;
    let count = |at: &f64| text::count(at.round() as u64);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_desc(scale)
        .x_label_formatter(&count)
        .y_label_formatter(&time_tick)
        .draw()?;
    for (index, row) in first.results.iter().enumerate() {
        let style = Palette99::pick(index).stroke_width(2);
        let points = summaries
            .iter()
            .filter_map(|summary| Some((at(summary), summary.results[index].mean?)));
        let series = chart.draw_series(LineSeries::new(points, style).point_size(3))?;
        series
            .label(label(&row.name))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .label_font(FONT)
        .background_style(WHITE)
        .draw()
}
