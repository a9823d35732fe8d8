//! JSON objects that only look like the moves of each vertex.

use super::visit::{each, fields};
use crate::error::Result;
use crate::graph::lists::Columns;

/// How many keys are looked at for the columns of a table.
const MOST_COLUMNS: usize = 20;

/// The name of the format, if the object is in one that has no reader.
pub(super) fn foreign(root: &str) -> Result<Option<&'static str>> {
    let [adjacency, elements, data, graph] =
        fields(root, [&["adjacency"], &["elements"], &["data"], &["graph"]])?;
    let is_nested = |list: Option<&str>| {
        list.and_then(|list| list.strip_prefix('['))
            .is_some_and(|rest| rest.trim_start().starts_with('['))
    };
    let (keys, values) = entries(root)?;
    Ok(if is_nested(adjacency) {
        Some("NetworkX's adjacency data")
    } else if elements.is_some_and(|elements| elements.starts_with('{') && elements.contains('[')) {
        Some("Cytoscape's JSON")
    } else if graph.is_some_and(|graph| graph.starts_with('{') && graph.contains("\"nodes\"")) {
        Some("the JSON Graph Format")
    } else if is_nested(data) || is_table(&keys, &values) {
        Some("a table that pandas wrote by columns")
    } else if values.first().map_or(Ok(false), |first| is_row(first))? {
        Some("a table that pandas wrote by rows")
    } else {
        is_matrix(&keys, &values).then_some("an adjacency matrix")
    })
}

/// The first keys of an object, and their values.
fn entries(object: &str) -> Result<(Vec<&str>, Vec<&str>)> {
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    each(object, |key, value| {
        if keys.len() < MOST_COLUMNS {
            keys.push(key.trim_matches('"'));
            values.push(value);
        }
        Ok(())
    })
    .map(|()| (keys, values))
}

/// Whether this is an object that gives the two ends of an arc.
fn is_row(value: &str) -> Result<bool> {
    let (keys, cells) = if value.starts_with('{') { entries(value)? } else { Default::default() };
    let header = Columns::named(&keys).filter(|header| header.certain);
    Ok(header.is_some_and(|header| header.ends.iter().all(|&end| !cells[end].starts_with('{'))))
}

/// Whether each key has a list of bits, one for each key.
fn is_matrix(keys: &[&str], rows: &[&str]) -> bool {
    let is_row = |row: &&str| {
        let bits = row.trim_matches(['[', ']']).split(',').map(str::trim);
        bits.clone().all(|bit| ["0", "1"].contains(&bit))
            && bits.count().min(MOST_COLUMNS) == keys.len()
    };
    keys.len() > 2 && rows.iter().all(is_row)
}

/// Whether the keys are a header, and the values columns of one length.
fn is_table(keys: &[&str], columns: &[&str]) -> bool {
    let Some(header) = Columns::named(keys) else { return false };
    // In a graph with a vertex called `target`, some move leads to it.
    let (rows, target) = (length(columns[0]), format!("\"{}\"", keys[header.ends[1]]));
    let is_column = |column: &&str| {
        (header.certain || keys.len() == 2 || column.contains("\"0\":"))
            && length(column) == rows
            && !column.contains(&target)
    };
    rows > 0 && columns.iter().all(is_column)
}

fn length(list: &str) -> usize {
    let mut length = 0;
    let counted = each(list, |_, _| {
        length += 1;
        Ok(())
    });
    counted.map_or(0, |()| length)
}
