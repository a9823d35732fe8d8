//! A file for each command.

mod check;
mod compare;
mod completions;
mod draw;
mod games;
mod graph;
mod man;
mod period;
mod play;
mod prove;
mod quotient;
mod serve;
mod solve;
mod table;
mod value;

use clap::Subcommand;

use crate::failure::Result;
use crate::options::Global;
use crate::session::Session;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Value(value::Value),
    Compare(compare::Compare),
    Table(table::Table),
    Check(check::Check),
    Prove(prove::Prove),
    Play(play::Play),
    Draw(draw::Draw),
    Graph(graph::Graph),
    Period(period::Period),
    Quotient(quotient::Quotient),
    Games(games::Games),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(&self, session: &mut Session, global: &Global) -> Result {
        match self {
            Command::Solve(command) => command.run(session),
            Command::Value(command) => command.run(session),
            Command::Compare(command) => command.run(session),
            Command::Table(command) => command.run(session),
            Command::Check(command) => command.run(session),
            Command::Prove(command) => command.run(session),
            Command::Graph(command) => command.run(session),
            Command::Period(command) => command.run(session),
            Command::Play(command) => command.run(session),
            Command::Draw(command) => command.run(session),
            Command::Quotient(command) => command.run(session),
            Command::Games(command) => command.run(session),
            Command::Completions(command) => command.run(session),
            Command::Man(command) => command.run(session),
            Command::Serve(command) => command.run(session, global),
        }
    }
}
