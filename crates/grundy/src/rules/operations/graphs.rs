//! Graphs. A vertex is the number that its name stands for.

use smallvec::SmallVec;

use super::Take;
use crate::engine::search::bits::Bits;
use crate::error::{Error, Result};
use crate::games::arguments::{Argument, Given};
use crate::games::network::{Family, MOST_VERTICES, Network, Subgraph, View, members, within};
use crate::rules::code::{Item, List, OnGraph, Stream};
use crate::rules::machine::Machine;
use crate::rules::memory::range;
use crate::ruleset::moves::{Visit, finished};

type Words = SmallVec<[u64; 8]>;

fn as_word(number: i128) -> Result<u64> {
    let refuse = |_| Error::input("the number on a vertex must fit in 64 bits with its sign");
    i64::try_from(number).map(|number| number as u64).map_err(refuse)
}

impl<'a> Machine<'a> {
    /// The index of a vertex that is in the graph.
    #[inline]
    fn vertex_of(&self, graph: View, vertex: i128) -> Result<usize> {
        let index = graph.network.index(vertex).filter(|&index| graph.has(index));
        index.ok_or_else(|| self.missing(vertex))
    }

    #[cold]
    fn missing(&self, vertex: i128) -> Error {
        Error::input(format!("the graph has no vertex `{}`", self.memory.vertex_name(vertex)))
    }

    fn add_network(&mut self, network: Network) -> Result<i128> {
        let Subgraph { network, record } = Subgraph::whole(network);
        self.memory.add_graph(&network, &record, self.meter)
    }

    /// Keeps a record for the network of `like`.
    fn add_record(&mut self, like: i128, record: &[u64]) -> Result<i128> {
        self.memory.afford(8 * record.len(), self.meter)?;
        let start = self.memory.records.len();
        self.memory.records.extend_from_slice(record);
        Ok(self.memory.graph_from(like, start))
    }

    pub(super) fn on_graph(&mut self, operation: OnGraph, given: &[i128]) -> Result<i128> {
        let (memory, mut record) = (&self.memory, Words::new());
        let graph = || memory.graph(given[0]);
        match operation {
            OnGraph::Family(name) => {
                let size = |&size| Argument { given: Given::Number(size), span: 0..0 };
                let sizes: Vec<Argument> = given.iter().map(size).collect();
                let family = Family::named(name, &sizes, MOST_VERTICES).map_err(Error::unplaced)?;
                return self.add_network(Network::of_family(family, self.meter)?);
            }
            OnGraph::OfEdges(directed) => {
                return self.add_network(self.of_edges(given[0], given[1], directed)?);
            }
            OnGraph::LineGraph => return self.add_network(self.line_graph(graph())?),
            OnGraph::Order => return Ok(graph().order() as i128),
            OnGraph::Degree => {
                return Ok(graph().neighbours(self.vertex_of(graph(), given[1])?).count() as i128);
            }
            OnGraph::Number => {
                return Ok(graph().number(self.vertex_of(graph(), given[1])?).into());
            }
            OnGraph::HasVertex => {
                let graph = memory.graph(given[1]);
                return Ok(graph.network.index(given[0]).is_some_and(|it| graph.has(it)).into());
            }
            OnGraph::HasEdge => {
                let graph = memory.graph(given[1]);
                let end = |end| graph.network.index(memory.field(given[0], end));
                let ends = [0, 1].map(|index| end(index).filter(|&it| graph.has(it)));
                return Ok(matches!(ends, [Some(from), Some(to)] if graph.joins(from, to)).into());
            }
            OnGraph::Put => {
                let mut numbers = Words::from_slice(graph().numbers);
                numbers.resize(graph().network.order(), 0);
                numbers[self.vertex_of(graph(), given[1])?] = as_word(given[2])?;
                View { numbers: &numbers, ..graph() }.record(&mut record);
            }
            OnGraph::Numbered => {
                let (listed, order) = (memory.list(given[1]), graph().order());
                if listed.len() != order {
                    let counts = format!("{order} vertices, and the list {} numbers", listed.len());
                    return Err(Error::input(format!("the graph has {counts}")));
                }
                let mut numbers = vec![0; graph().network.order()];
                for (vertex, &number) in graph().vertices().zip(listed) {
                    numbers[vertex] = as_word(number)?;
                }
                View { numbers: &numbers, ..graph() }.record(&mut record);
            }
            OnGraph::Cut => {
                let ends = [self.vertex_of(graph(), given[1])?, self.vertex_of(graph(), given[2])?];
                let edge = graph().network.edge(ends[0], ends[1]);
                let edge = edge.filter(|_| graph().joins(ends[0], ends[1])).ok_or_else(|| {
                    let [from, to] = ends.map(|end| &graph().network.names[end]);
                    Error::input(format!("the graph has no edge from `{from}` to `{to}`"))
                })?;
                record.extend_from_slice(memory.record(given[0]));
                let word = record.len() - graph().cuts.len() + edge / 64;
                record.resize(record.len().max(word + 1), 0);
                record[word] |= 1 << (edge % 64);
            }
        }
        self.add_record(given[0], &record)
    }

    fn of_edges(&self, edges: i128, vertices: i128, directed: bool) -> Result<Network> {
        let memory = &self.memory;
        let ends = || memory.list(edges).iter().map(|&edge| [0, 1].map(|i| memory.field(edge, i)));
        let mut all: Vec<i128> = ends().flatten().chain(memory.list(vertices).to_vec()).collect();
        self.meter.tick(all.len() as u64)?;
        all.sort_unstable();
        all.dedup();
        within(MOST_VERTICES, all.len() as u128)?;
        if let Some(odd) = all.iter().find(|&&vertex| u64::try_from(vertex).is_err()) {
            return Err(Error::input(format!(
                "a vertex runs from 0 to 2**64 - 1, and this is {odd}"
            )));
        }
        let names = all.iter().map(|&vertex| memory.vertex_name(vertex)).collect();
        let place = |end| all.partition_point(|&vertex| vertex < end);
        Network::new(names, ends().map(|ends| ends.map(place)), directed, self.meter)
    }

    /// A vertex for each edge, numbered in their order. An arc leads on to those that start at its end.
    fn line_graph(&self, graph: View) -> Result<Network> {
        within(MOST_VERTICES, graph.edges().count() as u128)?;
        let (edges, directed): (Vec<_>, _) = (graph.edges().collect(), graph.network.directed);
        let meet = |&[a, b]: &[usize; 2]| match directed {
            true => edges[a][1] == edges[b][0],
            false => edges[a].iter().any(|end| edges[b].contains(end)),
        };
        let pairs = (0..edges.len()).flat_map(|a| (0..edges.len()).map(move |b| [a, b]));
        let names = (0..edges.len()).map(|index| index.to_string()).collect();
        Network::new(names, pairs.filter(meet), directed, self.meter)
    }

    /// A graph without some vertices, which need not be in it.
    pub(in crate::rules) fn without(&mut self, graph: i128, taken: &[Item]) -> Result<i128> {
        let is_plain = self.memory.graph(graph).is_plain();
        self.memory.afford(8 * range(graph).len(), self.meter)?;
        let start = self.memory.records.len();
        self.memory.records.extend_from_within(range(graph));
        let left = self.memory.graph_from(graph, start);
        let mut remove = |machine: &mut Self, vertex| {
            if let Some(index) = machine.memory.network(graph).index(vertex) {
                machine.memory.records[start + 1 + index / 64] &= !(1 << (index % 64));
            }
            Ok(())
        };
        for item in taken {
            if let Item::Spread(List::Stream(Stream::Neighbours, given, _)) = item {
                let (other, vertex) = (self.number(&given[0])?, self.number(&given[1])?);
                if other >> 64 == graph >> 64 {
                    let vertex = self.vertex_of(self.memory.graph(other), vertex)?;
                    for word in 0..self.memory.network(graph).words() {
                        let near = self.memory.graph(other).neighbours_in(vertex, word);
                        self.memory.records[start + 1 + word] &= !near;
                    }
                } else {
                    finished(self.neighbours(other, vertex, &mut remove))?;
                }
            } else {
                finished(self.each_of(std::slice::from_ref(item), &mut remove))?;
            }
        }
        if is_plain {
            return Ok(left);
        }
        let mut record = Words::new();
        self.meter.tick(self.memory.network(graph).order() as u64 / 4)?;
        self.memory.graph(left).record(&mut record);
        self.add_record(graph, &record)
    }

    /// Passes on the vertices of a set, whose words `word` gives.
    #[inline]
    fn each_vertex(
        &mut self,
        graph: i128,
        word: impl Fn(View, usize) -> u64,
        take: &mut Take<'_, 'a>,
    ) -> Visit {
        for index in 0..self.memory.network(graph).words() {
            let bits = word(self.memory.graph(graph), index);
            self.meter.tick(1 + u64::from(bits.count_ones()))?;
            for bit in bits.members() {
                let vertex = self.memory.network(graph).number(64 * index + bit as usize);
                take(self, vertex.into())?;
            }
        }
        Ok(())
    }

    pub(super) fn vertices(&mut self, graph: i128, take: &mut Take<'_, 'a>) -> Visit {
        self.each_vertex(graph, |graph, word| graph.present[word], take)
    }

    pub(super) fn neighbours(&mut self, graph: i128, of: i128, take: &mut Take<'_, 'a>) -> Visit {
        let vertex = self.vertex_of(self.memory.graph(graph), of)?;
        self.each_vertex(graph, |graph, word| graph.neighbours_in(vertex, word), take)
    }

    pub(super) fn edges(&mut self, graph: i128, take: &mut Take<'_, 'a>) -> Visit {
        self.vertices(graph, &mut |machine, from| {
            let vertex = machine.vertex_of(machine.memory.graph(graph), from)?;
            let later = |graph: View, word: usize| {
                let passed =
                    if graph.network.directed { 0 } else { vertex.saturating_sub(64 * word) };
                graph.neighbours_in(vertex, word) & u64::MAX.unbounded_shl(passed as u32)
            };
            machine.each_vertex(graph, later, &mut |machine, to| {
                machine.lend(|machine| machine.memory.add_tuple(&[from, to], machine.meter), take)
            })
        })
    }

    /// The vertices of each connected part.
    pub(super) fn parts(&mut self, graph: i128, take: &mut Take<'_, 'a>) -> Visit {
        let (view, mut parts) = (self.memory.graph(graph), Vec::<Vec<i128>>::new());
        self.meter.tick(view.order() as u64)?;
        let number = |vertex| i128::from(view.network.number(vertex));
        view.each_part(|part| parts.push(members(part.iter().copied()).map(number).collect()));
        parts.iter().try_for_each(|part| self.lend(|it| it.memory.add_list(part, it.meter), take))
    }
}
