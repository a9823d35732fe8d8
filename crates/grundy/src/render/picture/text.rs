//! A picture in characters, for a terminal.

use std::fmt;

use crate::query::draw::Picture;
use crate::ruleset::scene::{Figure, Scene, Shape};
use crate::value::Player;
use crate::value::wording::owned;

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<String> = self
            .panels
            .iter()
            .map(|panel| format!("{}  {}", panel.name, panel.position).trim_start().to_owned())
            .collect();
        let width = headings.iter().map(|heading| heading.chars().count()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (panel, heading) in self.panels.iter().zip(&headings) {
            let rows = rows(&panel.scene);
            // A long heading goes on a line of its own, so that the picture keeps its room.
            let beside = rows.iter().all(|row| width + row.chars().count() <= 74);
            let (indent, mut heading) = (if beside { width } else { 0 }, heading.as_str());
            if !beside || rows.is_empty() {
                lines.push(format!("  {}", std::mem::take(&mut heading)));
            }
            for row in rows {
                let line = format!("  {:indent$}  {row}", std::mem::take(&mut heading));
                lines.push(line.trim_end().to_owned());
            }
        }
        lines.extend(self.caption.clone());
        lines
            .extend(self.marks.iter().map(|mark| format!("  {}", owned(mark.player, &mark.label))));
        f.write_str(&lines.join("\n"))
    }
}

fn glyph(shape: &Shape) -> String {
    match (shape.figure, shape.text.as_str()) {
        (Figure::Token, "") => match shape.owner {
            None => "o".into(),
            Some(Player::Left) => "L".into(),
            Some(Player::Right) => "R".into(),
        },
        (Figure::Token, text) if text.chars().all(char::is_alphabetic) => text.into(),
        (Figure::Token, text) => format!("[{text}]"),
        (Figure::Square | Figure::Vertex | Figure::Joint, "") => ".".into(),
        (Figure::Blocked | Figure::Chocolate, "") => "#".into(),
        (Figure::Poison, "") => "X".into(),
        (_, text) => text.into(),
    }
}

fn rows(scene: &Scene) -> Vec<String> {
    if let Some(words) = &scene.words {
        return words.lines().map(str::to_owned).collect();
    }
    let mut cells = vec![vec![String::new(); scene.columns as usize]; scene.rows as usize];
    for shape in scene.shapes.iter().filter(|shape| {
        !matches!(
            shape.figure,
            Figure::Line(_) | Figure::Arrow(_) | Figure::Ground(_) | Figure::Edge(_)
        )
    }) {
        let [column, row] = shape.at.map(|coordinate| coordinate.round() as usize);
        if let Some(cell) = cells.get_mut(row).and_then(|row| row.get_mut(column)) {
            *cell = glyph(shape);
        }
    }
    let width = cells.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        row.iter().map(|cell| format!("{cell:>width$} ")).collect::<String>().trim_end().to_owned()
    };
    cells.iter().map(line).collect()
}
