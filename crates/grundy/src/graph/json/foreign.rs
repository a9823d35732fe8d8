//! JSON objects that only look like the moves of each vertex.

use super::visit::{each, fields};
use crate::error::Result;
use crate::graph::lists::Columns;

/// How many keys are looked at for the columns of a table.
const MOST_COLUMNS: usize = 20;

/// The name of the format, if the object is in one that has no reader.
pub(super) fn foreign(root: &str) -> Result<Option<&'static str>> {
    let [adjacency, elements, data] = fields(root, [&["adjacency"], &["elements"], &["data"]])?;
    let is_nested = |list: Option<&str>| {
        list.and_then(|list| list.strip_prefix('['))
            .is_some_and(|rest| rest.trim_start().starts_with('['))
    };
    Ok(if is_nested(adjacency) {
        Some("NetworkX's adjacency data")
    } else if elements.is_some_and(|elements| elements.starts_with('{') && elements.contains('[')) {
        Some("Cytoscape's JSON")
    } else {
        (is_nested(data) || is_table(root)?).then_some("a table that pandas wrote by columns")
    })
}

/// Whether the keys are a header, and the values columns of one length.
fn is_table(root: &str) -> Result<bool> {
    let (mut keys, mut columns) = (Vec::new(), Vec::new());
    each(root, |key, value| {
        if keys.len() < MOST_COLUMNS {
            keys.push(key.trim_matches('"'));
            columns.push(value);
        }
        Ok(())
    })?;
    let Some(header) = Columns::named(&keys) else { return Ok(false) };
    // In a graph with a vertex called `target`, some move leads to it.
    let (rows, target) = (length(columns[0]), format!("\"{}\"", keys[header.ends[1]]));
    let is_column = |column: &&str| {
        (header.certain || column.contains("\"0\":"))
            && length(column) == rows
            && !column.contains(&target)
    };
    Ok(rows > 0 && columns.iter().all(is_column))
}

fn length(list: &str) -> usize {
    let mut length = 0;
    let counted = each(list, |_, _| {
        length += 1;
        Ok(())
    });
    counted.map_or(0, |()| length)
}
