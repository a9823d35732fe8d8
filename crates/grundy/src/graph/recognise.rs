//! Tells a graph's format from its signature or its extension, and refuses others by name.

use super::{GraphFormat, Source, dimacs, dot, gml, json, nauty};
use crate::error::{Error, Result};

/// A workbook is a ZIP archive, or in the older format a compound file.
const BINARY: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a ZIP archive or a workbook"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"BZh91AY", "a bzip2 archive"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b">>planar_code", "plantri's planar code"),
];

/// How a file starts, in lower case.
const OPENINGS: [(&str, &str); 9] = [
    ("*vertices ", "Pajek's format"),
    ("*network ", "Pajek's format"),
    ("%%matrixmarket", "the Matrix Market format"),
    ("leda.graph", "LEDA's format"),
    ("nodedef>", "GUESS's GDF"),
    ("(tlp ", "Tulip's format"),
    ("dl n=", "UCINET's DL"),
    ("flowchart ", "a Mermaid chart"),
    ("@startuml", "a PlantUML diagram"),
];

/// Formats that have no signature, and would pass for a list.
const EXTENSIONS: [(&str, &str); 5] = [
    ("tgf", "the Trivial Graph Format"),
    ("lgl", "the Large Graph Layout format"),
    ("metis", "the format of METIS"),
    ("sif", "Cytoscape's SIF"),
    ("dre", "the format of dreadnaut"),
];

/// The refusal of a format that has no reader. It offers no option, since any would misread it.
pub(super) fn unread(format: &str) -> Error {
    Error::input(format!("this looks like {format}, which grundy does not read"))
        .with_hint("save the graph as an edge list, CSV, DOT, GML, GraphML or node-link JSON")
}

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<()> {
    let found = BINARY.iter().find(|(magic, _)| bytes.starts_with(magic));
    found.map_or(Ok(()), |(_, format)| Err(unread(format).at(0..0).within("")))
}

/// The format to read by, or `None` for a list whose own lines show how it is laid out.
pub(super) fn format(source: Source<'_>) -> Result<Option<GraphFormat>> {
    use GraphFormat::*;
    let text = source.text.trim_start();
    match source.options.format {
        // These two also settle JSON that could be read two ways.
        Some(Edges | Adjacency) if json::fits(source)? => {
            return Ok(Some(Json));
        }
        Some(format) => return Ok(Some(format)),
        None => {}
    }
    let opens = |opening: &str| {
        text.get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
    };
    let by_opening = OPENINGS.iter().find(|(opening, _)| opens(opening));
    let by_extension = EXTENSIONS.iter().find(|(extension, _)| *extension == source.extension);
    if let Some((_, format)) = by_opening.filter(|_| !source.inline).or(by_extension) {
        return Err(unread(format).at(source.span(&text[..0])));
    }
    Ok(Some(match source.extension {
        _ if nauty::fits(source) => Graph6,
        _ if dot::fits(text) => Dot,
        _ if gml::fits(text) => Gml,
        _ if dimacs::fits(text) => Dimacs,
        _ if ["<?xml", "<!--", "<!doctype", "<graphml", "<gexf"].into_iter().any(opens) => GraphMl,
        "csv" | "tsv" if !text.starts_with("{\"") && !text.starts_with("[[") => return Ok(None),
        _ if json::fits(source)? => Json,
        "g6" | "graph6" | "s6" | "sparse6" | "d6" | "digraph6" => Graph6,
        "dot" | "gv" if text.contains('{') => Dot,
        "json" if text.starts_with(['{', '[']) => Json,
        "gml" => Gml,
        "graphml" => GraphMl,
        "dimacs" | "col" | "clq" => Dimacs,
        _ => return Ok(None),
    }))
}
