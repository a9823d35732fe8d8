//! What is known of each game before its rules are compiled: its arguments and its players.

use derive_more::Index;
use hashbrown::HashMap;

use crate::error::{Error, Result};
use crate::games::Registry;
use crate::syntax::tree::{Binder, Form, FormKind, Name, Rule};
use crate::text::{did_you_mean, shorten};

/// What the patterns of a game say about its positions.
#[derive(Clone, Default)]
pub(in crate::rules) struct Signature {
    pub(in crate::rules) name: String,
    pub(super) unordered: bool,
    /// The lengths of its patterns that have no `...`, ascending.
    counts: Vec<usize>,
    /// Whether a pattern has `...`.
    variadic: bool,
    /// Whether its players, or those of a game that it leads to, can have different moves.
    pub(super) partizan: bool,
    /// Whether a move can leave anything but one position of these rules.
    pub(super) splits: bool,
    /// The game with the players exchanged: itself if it is impartial, and otherwise its twin.
    pub(in crate::rules) negative: usize,
}

impl Signature {
    /// Whether each argument is a heap of its own.
    pub(in crate::rules) fn is_heap(&self) -> bool {
        !self.variadic && self.counts == [1]
    }

    /// Refuses a count of arguments that no pattern fits.
    #[inline]
    pub(in crate::rules) fn admit(&self, count: usize) -> Result<()> {
        if self.variadic || self.counts.contains(&count) { Ok(()) } else { Err(self.refuse(count)) }
    }

    #[cold]
    fn refuse(&self, count: usize) -> Error {
        let counts: Vec<String> = self.counts.iter().map(usize::to_string).collect();
        let (name, counts) = (&self.name, counts.join(" or "));
        Error::input(format!("`{name}` takes {counts} arguments, and this has {count}"))
            .with_hint(format!("for example, `{}`", self.example()))
    }

    pub(super) fn example(&self) -> String {
        let count = self.counts.first().copied().unwrap_or(3);
        format!("{}({})", self.name, vec![if count == 1 { "10" } else { "3" }; count].join(","))
    }
}

/// The games that a set of rules defines, in the order of their first rules.
#[derive(Default, Index)]
pub(in crate::rules) struct Signatures {
    #[index]
    pub(super) games: Vec<Signature>,
    by_name: HashMap<String, usize>,
}

impl Signatures {
    pub(in crate::rules) fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(&name.to_ascii_lowercase()).copied()
    }

    pub(in crate::rules) fn count(&self) -> usize {
        self.games.len()
    }

    pub(in crate::rules) fn names(&self) -> impl Iterator<Item = &str> {
        self.games.iter().map(|game| game.name.as_str())
    }

    pub(super) fn add(&mut self, rule: &Rule, registry: &Registry) -> Result<()> {
        let Name { text: name, span } = &rule.game;
        let index = self.find(name).unwrap_or(self.games.len());
        if index == self.games.len() {
            let reserved =
                ["sum", "tiny", "miny"].iter().any(|word| name.eq_ignore_ascii_case(word));
            if registry.find(name).is_some() || reserved {
                let error = Error::input(format!("`{name}` is built in, and cannot be redefined"));
                return Err(error.at(span.clone()).with_hint(format!("call yours `my{name}`")));
            }
            self.by_name.insert(name.to_ascii_lowercase(), index);
            self.games.push(Signature {
                name: name.clone(),
                negative: index,
                ..Default::default()
            });
        }
        let game = &mut self.games[index];
        if rule.pattern.iter().any(|binder| matches!(binder, Binder::Run(_))) {
            game.variadic = true;
        } else if let Err(place) = game.counts.binary_search(&rule.pattern.len()) {
            game.counts.insert(place, rule.pattern.len());
        }
        Ok(())
    }

    pub(super) fn mark_unordered(&mut self, name: &Name) -> Result<()> {
        let Some(index) = self.find(&name.text) else {
            let hint = did_you_mean(&name.text, self.names());
            return Err(Error::input(format!("no rule defines `{}`", shorten(&name.text, 60)))
                .at(name.span.clone())
                .with_hint(hint.unwrap_or_else(|| "`unordered` names a game of your own".into())));
        };
        self.games[index].unordered = true;
        Ok(())
    }

    /// Finds the games that are partizan, and gives each a twin in which the players are exchanged.
    /// A twin is named `-game`, and has no rules until the caller compiles them.
    pub(super) fn add_twins<'a>(
        &mut self,
        rules: impl Iterator<Item = &'a Rule>,
        registry: &Registry,
    ) {
        let mut led_to_by = vec![Vec::new(); self.games.len()];
        let mut partizan = Vec::new();
        for rule in rules {
            let game = self.find(&rule.game.text).unwrap_or_default();
            partizan.extend(rule.owner.map(|_| game));
            let mut forms: Vec<&Form> = vec![&rule.leaves];
            while let Some(form) = forms.pop() {
                match &form.kind {
                    FormKind::Call { name, .. } => match self.find(&name.text) {
                        Some(left) => led_to_by[left].push(game),
                        None => partizan.extend(registry.is_partizan(name).then_some(game)),
                    },
                    FormKind::Literal(_) if !form.is_zero() => partizan.push(game),
                    _ => forms.extend(form.inner()),
                }
            }
        }
        while let Some(game) = partizan.pop() {
            if !std::mem::replace(&mut self.games[game].partizan, true) {
                partizan.append(&mut led_to_by[game]);
                let name = format!("-{}", self.games[game].name);
                self.games.push(Signature { name, ..self.games[game].clone() });
                self.games[game].negative = self.games.len() - 1;
            }
        }
    }
}
