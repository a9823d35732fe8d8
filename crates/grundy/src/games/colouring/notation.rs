//! `GRAPH, blue(0,3), red("a"), left(2), right(4)`: a graph, its coloured vertices, and those that
//! only one player may colour.

use std::fmt;
use std::sync::Arc;

use super::map::Map;
use super::{Colouring, Painting};
use crate::engine::search::bits::Bits;
use crate::error::Result;
use crate::games::arguments::{Argument, Given};
use crate::games::files::quote;
use crate::games::network::Network;
use crate::games::registry::Call;
use crate::graph::{escaped, unescaped};
use crate::ruleset::Ruleset;
use crate::text::{Commas, shorten};

/// The name of each list, its side, and whether its vertices are coloured.
const LISTS: [(&str, usize, bool); 4] =
    [("blue", 0, true), ("red", 1, true), ("left", 0, false), ("right", 1, false)];

pub(super) fn read(game: Colouring, call: &Call) -> Result<Painting> {
    call.no_parameters()?;
    let misuse = || call.misuse(&call.arguments, "a graph: in quotes, or of a named family");
    let (graph, lists) = call.arguments.items.split_first().ok_or_else(misuse)?;
    let network = Network::read(call, graph).ok_or_else(misuse)??;
    let (sides, map) = ([network.vertices(); 2], Arc::new(Map::new(network)));
    let mut painting = Painting { sides, coloured: 0, map };
    for list in lists {
        let known = |name: &str| LISTS.iter().find(|list| list.0.eq_ignore_ascii_case(name));
        let named = match &list.given {
            Given::Named(name, items) => known(name).zip(Some(items)),
            _ => None,
        };
        let (&(_, side, coloured), items) = named.ok_or_else(|| {
            list.refuse("expected `blue`, `red`, `left` or `right`, with vertices in brackets")
                .with_hint(format!("for example, `{}(path(5), blue(0), right(3,4))`", game.name()))
        })?;
        items.iter().try_for_each(|item| mark(game, &mut painting, item, side, coloured))?;
    }
    Ok(painting)
}

/// Gives the vertex that `item` names to one side.
fn mark(
    game: Colouring,
    painting: &mut Painting,
    item: &Argument,
    side: usize,
    coloured: bool,
) -> Result<()> {
    let name = match &item.given {
        Given::Number(number) => number.to_string(),
        Given::Text(text) => unescaped(text).into(),
        _ => return Err(item.refuse("a vertex is a number, or a name in quotes")),
    };
    let (Network { names, neighbours, .. }, shown) = (&painting.map.network, shorten(&name, 60));
    let vertex = names.iter().position(|known| *known == name);
    let vertex = vertex.ok_or_else(|| item.refuse(format!("the graph has no vertex `{shown}`")))?;
    if (painting.sides[0] & painting.sides[1]) >> vertex & 1 == 0 {
        return Err(item.refuse(format!("vertex `{shown}` is named twice")));
    }
    let clashes = neighbours[vertex] & painting.coloured & painting.sides[game.barrier(side)];
    if let Some(other) = clashes.members().next().filter(|_| coloured) {
        let other = shorten(&names[other as usize], 60);
        let rule = if game == Colouring::Col { "the same colour" } else { "different colours" };
        let message = format!("`{shown}` and `{other}` are neighbours, and may not have {rule}");
        return Err(item.refuse(message));
    }
    painting.sides[1 - side] &= !(1 << vertex);
    painting.coloured |= u128::from(coloured) << vertex;
    Ok(())
}

pub(super) fn write(painting: &Painting, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Painting { sides, coloured, map } = painting;
    map.network.write(painting.vertices(), f)?;
    let name = |vertex: u32| match &map.network.names[vertex as usize] {
        name if name.parse::<u64>().is_ok_and(|number| number.to_string() == *name) => name.clone(),
        name => quote(&escaped(name)),
    };
    for (list, side, is_coloured) in LISTS {
        let vertices =
            sides[side] & !sides[1 - side] & if is_coloured { *coloured } else { !coloured };
        if vertices != 0 {
            write!(f, ",{list}({})", Commas(vertices.members().map(name).collect::<Vec<_>>()))?;
        }
    }
    Ok(())
}
