use std::path::PathBuf;

use clap::{Args, ValueEnum};
use grundy::Error;
use serde_json::json;

use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

/// Draw a position, its game graph or its thermograph
#[derive(Args)]
pub struct Draw {
    #[command(flatten)]
    position: PositionWords,
    #[command(flatten)]
    convention: Convention,
    /// [default: what the output file's name suggests, or svg]
    #[arg(long)]
    format: Option<Format>,
    /// Mark the winning moves
    #[arg(long, visible_alias = "moves")]
    winning: bool,
    /// Draw every position that can follow, with its value; `--format dot` always does
    #[arg(long)]
    graph: bool,
    /// Draw the thermograph, with the stops, mean and temperature
    #[arg(long, conflicts_with_all = ["graph", "winning", "misere"])]
    thermograph: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Tikz,
    Dot,
    Text,
}

impl Draw {
    pub fn run(&self, session: &mut Session) -> Result {
        let (format, solver, play) = (self.format()?, &mut session.solver, self.convention.play());
        let position = solver.parse(&self.position.text())?;
        let marked = self.winning.then_some(play);
        let text = match (format, self.graph) {
            (Format::Svg, _) if self.thermograph => solver.thermograph(&position)?.to_svg(),
            (Format::Tikz, _) if self.thermograph => solver.thermograph(&position)?.to_tikz(),
            (Format::Text, _) if self.thermograph => {
                format!("{}\n", solver.thermograph(&position)?)
            }
            (Format::Dot, _) if self.thermograph => {
                return Err(
                    Error::unsupported("a thermograph is drawn as svg, tikz or text").into()
                );
            }
            (Format::Dot, _) => solver.game_graph(&position, play)?.to_dot(),
            (Format::Svg, true) => solver.game_graph(&position, play)?.to_svg()?,
            (_, true) => {
                return Err(Error::unsupported("a game graph is drawn as svg or dot").into());
            }
            (Format::Svg, false) => solver.picture(&position, marked)?.to_svg(),
            (Format::Tikz, false) => solver.picture(&position, marked)?.to_tikz(),
            (Format::Text, false) => format!("{}\n", solver.picture(&position, marked)?),
        };
        let name = format.to_possible_value().map(|value| value.get_name().to_owned());
        let Some(file) = &self.output else {
            return session.answer(&json!({"format": name, "picture": text}), text.trim_end());
        };
        let unwritable =
            |error| Error::input(format!("{} could not be written: {error}", file.display()));
        grundy::write_whole(file, text.as_bytes()).map_err(unwritable)?;
        if session.json {
            session.answer(&json!({"format": name, "file": file.to_string_lossy()}), "")
        } else {
            Ok(())
        }
    }

    fn format(&self) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|file| file.extension());
        Ok(
            match (
                self.format,
                extension.map(|end| end.to_string_lossy().to_lowercase()).as_deref(),
            ) {
                (Some(format), _) => format,
                (None, Some("tex" | "tikz")) => Format::Tikz,
                (None, Some("dot" | "gv")) => Format::Dot,
                (None, Some("txt")) => Format::Text,
                (None, Some(other @ ("png" | "pdf" | "jpg" | "jpeg"))) => {
                    let error = Error::unsupported(format!("pictures are not written as {other}"));
                    return Err(error
                        .with_hint("write a .svg file, which browsers open and convert")
                        .into());
                }
                (None, _) => Format::Svg,
            },
        )
    }
}
