//! A thermograph as text, SVG and TikZ. By custom, scores that favour Left lie to the left.

use std::fmt::{self, Write};

use super::escape::xml;
use super::latex;
use super::svg::opening;
use crate::query::thermograph::Thermograph;
use crate::text::abridged;
use crate::value::Dyadic;

/// The picture and its plotting area, in pixels.
const SIZE: [f64; 2] = [520.0, 400.0];
const AREA: [f64; 4] = [80.0, 60.0, 480.0, 340.0];

const PIXELS_PER_CM: f64 = 50.0;

type Point = [f64; 2];

#[derive(Clone, Copy)]
enum Pen {
    Axis,
    Guide,
    LeftWall,
    RightWall,
    Mast,
}

#[derive(Clone, Copy)]
enum Anchor {
    Middle,
    End,
}

#[derive(Default)]
struct Sketch {
    lines: Vec<(Pen, Vec<Point>)>,
    labels: Vec<(Point, Anchor, String)>,
}

impl Sketch {
    /// Adds a label, unless it would run into an earlier one.
    fn label(&mut self, at: Point, anchor: Anchor, text: String) {
        let width = |text: &str| 7.0 * text.chars().count() as f64 + 6.0;
        let collides = |(other, _, its): &(Point, Anchor, String)| {
            (other[1] - at[1]).abs() < 13.0
                && (other[0] - at[0]).abs() < (width(its) + width(&text)) / 2.0
        };
        if !self.labels.iter().any(collides) {
            self.labels.push((at, anchor, text));
        }
    }
}

impl Thermograph {
    fn title(&self) -> String {
        format!("Thermograph of {}", abridged(&self.position, 50))
    }

    fn summary(&self) -> String {
        format!(
            "mean {}, temperature {}",
            abridged(&self.mean, 24),
            abridged(&self.temperature, 24)
        )
    }

    fn sketch(&self) -> Sketch {
        let [left, top, right, bottom] = AREA;
        // In units of the temperature, so that huge and tiny games fit alike.
        let hot = self.temperature > Dyadic::ZERO;
        let share = |number: &Dyadic| if hot { number.ratio(&self.temperature) } else { 0.0 };
        let place = |tax: &Dyadic, score: &Dyadic| {
            let across =
                (left + right) / 2.0 - share(&(score - &self.mean)) * (right - left) * 0.38;
            [across, bottom - share(tax) * (bottom - top) * 0.65]
        };
        let mut sketch = Sketch::default();
        let summit = place(&self.temperature, &self.mean);
        sketch.label([SIZE[0] / 2.0, 22.0], Anchor::Middle, self.title());
        sketch.label([SIZE[0] / 2.0, 40.0], Anchor::Middle, self.summary());
        sketch.label([(left + right) / 2.0, bottom + 44.0], Anchor::Middle, "score".into());
        sketch.label([left - 8.0, top + 8.0], Anchor::End, "tax".into());
        sketch.lines.push((Pen::Axis, vec![[left, top], [left, bottom], [right, bottom]]));
        let peak = (self.temperature.clone().max(Dyadic::ZERO), self.mean.clone());
        let ends = [&self.left_wall[0], &self.right_wall[0], &peak];
        for (tax, score) in ends.into_iter().chain(&self.left_wall).chain(&self.right_wall) {
            let [x, y] = place(tax, score);
            sketch.lines.push((Pen::Guide, vec![[left, y], [x, y], [x, bottom]]));
            sketch.label([x, bottom + 18.0], Anchor::Middle, abridged(score, 10));
            sketch.label([left - 8.0, y + 4.0], Anchor::End, abridged(tax, 7));
        }
        let walls =
            [(Pen::LeftWall, &self.left_wall, -22.0), (Pen::RightWall, &self.right_wall, 22.0)];
        for ((pen, wall, aside), name) in walls.into_iter().zip(["Left", "Right"]).filter(|_| hot) {
            let points = wall.iter().map(|(tax, score)| place(tax, score)).chain([summit]);
            sketch.lines.push((pen, points.collect()));
            let [x, y] = place(&wall[0].0, &wall[0].1);
            sketch.label([x + aside, y - 10.0], Anchor::Middle, name.into());
        }
        let [x, _] = summit;
        sketch.lines.push((Pen::Mast, vec![summit, [x, top]]));
        sketch.lines.push((Pen::Mast, vec![[x - 5.0, top + 9.0], [x, top], [x + 5.0, top + 9.0]]));
        sketch
    }

    /// A whole SVG document.
    pub fn to_svg(&self) -> String {
        let (sketch, title) = (self.sketch(), format!("{}: {}", self.title(), self.summary()));
        let mut out = opening(SIZE, r#"font-family="sans-serif" font-size="13""#, &title);
        for (pen, points) in &sketch.lines {
            let style = match pen {
                Pen::Axis => r##"stroke="#555""##,
                Pen::Guide => r##"stroke="#bbb" stroke-dasharray="2 3""##,
                Pen::LeftWall => r##"stroke="#1F4E9E" stroke-width="2.5""##,
                Pen::RightWall => r##"stroke="#C8322B" stroke-width="2.5" stroke-dasharray="8 3""##,
                Pen::Mast => r##"stroke="#222" stroke-width="2.5""##,
            };
            let points: Vec<String> =
                points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let _ =
                writeln!(out, r#"<polyline fill="none" {style} points="{}"/>"#, points.join(" "));
        }
        for ([x, y], anchor, text) in &sketch.labels {
            let anchor = if matches!(anchor, Anchor::End) { "end" } else { "middle" };
            let text = xml(text);
            let _ = writeln!(
                out,
                r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#
            );
        }
        out + "</svg>\n"
    }

    /// A `tikzpicture` environment, for a document that loads the `tikz` package.
    pub fn to_tikz(&self) -> String {
        let at = |[x, y]: &Point| format!("({:.2},{:.2})", x / PIXELS_PER_CM, -y / PIXELS_PER_CM);
        let (mut out, sketch) =
            (String::from("\\begin{tikzpicture}[font=\\small]\n"), self.sketch());
        for (pen, points) in &sketch.lines {
            let style = match pen {
                Pen::Axis => "darkgray",
                Pen::Guide => "lightgray, dotted",
                Pen::LeftWall => "blue!70!black, very thick",
                Pen::RightWall => "red!80!black, very thick, dashed",
                Pen::Mast => "very thick",
            };
            let path: Vec<String> = points.iter().map(at).collect();
            let _ = writeln!(out, "  \\draw[{style}] {};", path.join(" -- "));
        }
        for (point, anchor, text) in &sketch.labels {
            let anchor = if matches!(anchor, Anchor::End) { "base east" } else { "base" };
            let _ = writeln!(
                out,
                "  \\node[anchor={anchor}] at {} {{{}}};",
                at(point),
                latex::notation(text)
            );
        }
        [latex::needs(&out), &out, "\\end{tikzpicture}\n"].concat()
    }
}

impl fmt::Display for Thermograph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Value:        {}", self.value)?;
        writeln!(f, "Left stop:    {}", self.left_wall[0].1)?;
        writeln!(f, "Right stop:   {}", self.right_wall[0].1)?;
        writeln!(f, "Mean:         {}", self.mean)?;
        write!(f, "Temperature:  {}", self.temperature)
    }
}
