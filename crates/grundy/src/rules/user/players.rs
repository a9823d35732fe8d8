//! Finds the games that are partizan, and gives each a twin in which the players are exchanged.

use super::{Signature, Signatures};
use crate::games::Registry;
use crate::syntax::tree::{Form, FormKind, Rule};

impl Signatures {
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
