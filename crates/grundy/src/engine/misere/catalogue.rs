//! Whether components are tame, and their canonical forms, worked out from their game graphs.

use super::forms::{Form, Forms, ZERO};
use super::genus::Tame;
use super::search::Outcomes;
use crate::budget::meter::Meter;
use crate::engine::additive::{Additive, Labels};
use crate::engine::arena::Arena;
use crate::engine::stop::Tried;
use crate::engine::{normal, refusal};
use crate::error::Result;
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::value::{Method, mex};

pub(super) struct Catalogue {
    arena: Arena,
    tameness: Labels<Option<Tame>>,
    simplified: Labels<Form>,
    pub(super) forms: Forms,
    pub(super) outcomes: Outcomes,
}

impl Catalogue {
    /// Lends the solver's catalogue.
    pub(super) fn open<T>(cx: &mut Context, work: impl FnOnce(&mut Self, &mut Context) -> T) -> T {
        let make = |meter: &Meter| Catalogue {
            arena: Arena::new(meter),
            tameness: Labels::new(meter),
            simplified: Labels::new(meter),
            forms: Forms::new(meter),
            outcomes: Outcomes::new(meter),
        };
        cx.shared_table(make, work)
    }

    /// What the sum of `components` is, unless one of them, or anything that follows one, is wild.
    pub(super) fn tame(
        &mut self,
        components: &[Component],
        cx: &mut Context,
    ) -> Tried<Option<Tame>> {
        let mut sum = Tame::ENDED;
        for component in components {
            let parts =
                of_parts(component, &mut self.tameness, &mut self.arena, &mut Tameness, cx)?;
            let Some(parts) = parts.into_iter().collect::<Option<Vec<_>>>() else {
                return Ok(None);
            };
            sum = sum.plus(Tame::sum(&parts));
        }
        Ok(Some(sum))
    }

    /// The forms of the parts that `components` split into.
    pub(super) fn simplify(
        &mut self,
        components: &[Component],
        cx: &mut Context,
    ) -> Tried<Vec<Form>> {
        let mut forms = Vec::new();
        for component in components {
            forms.extend(of_parts(
                component,
                &mut self.simplified,
                &mut self.arena,
                &mut self.forms,
                cx,
            )?);
        }
        Ok(forms)
    }
}

/// The labels of the parts that `component` splits into.
fn of_parts<A: Additive>(
    component: &Component,
    labels: &mut Labels<A::Label>,
    arena: &mut Arena,
    algebra: &mut A,
    cx: &mut Context,
) -> Tried<Vec<A::Label>> {
    cx.tick(1)?;
    if let Some(known) = algebra.known(component, cx)? {
        return Ok(vec![known]);
    }
    let mut nodes = Vec::new();
    component.intern(arena, cx.meter, &mut nodes)?;
    let label = |node| {
        let part = arena.component(node);
        if !part.acts_as_nim_heap() {
            cx.rely_on(Method::Search);
            if labels.is_unseen(node) {
                refusal::unless_moves_fit(std::slice::from_ref(part), cx.meter)?;
            }
        }
        labels.of(node, arena, algebra, cx)
    };
    nodes.into_iter().map(label).collect()
}

/// The size of the Nim heap that `component` acts as, if it does.
fn as_nim_heap(component: &Component, cx: &mut Context) -> Tried<Option<u64>> {
    component.acts_as_nim_heap().then(|| normal::nimber(component, cx)).transpose()
}

/// Labels a wild position `None`.
struct Tameness;

impl Additive for Tameness {
    type Label = Option<Tame>;
    const ENDED: Option<Tame> = Some(Tame::ENDED);
    const TASK: &str = "tame positions";

    fn known(&mut self, component: &Component, cx: &mut Context) -> Tried<Option<Option<Tame>>> {
        Ok(as_nim_heap(component, cx)?.map(|size| Some(Tame::nim_heap(size))))
    }

    fn add(&mut self, a: Option<Tame>, b: Option<Tame>, _: &Meter) -> Result<Option<Tame>> {
        Ok(a.zip(b).map(|(a, b)| a.plus(b)))
    }

    fn of_options(
        &mut self,
        sides: &mut [Vec<Option<Tame>>; 2],
        _: &Meter,
    ) -> Result<Option<Tame>> {
        let least_missing = |value: fn(Tame) -> u64| {
            mex(&Vec::from_iter(sides[0].iter().flatten().map(|&t| value(t))))
        };
        Ok(Tame::from_values(least_missing(|tame| tame.nimber), least_missing(Tame::misere_nimber)))
    }

    fn spreads(label: Option<Tame>) -> bool {
        label.is_none()
    }
}

impl Additive for Forms {
    type Label = Form;
    const ENDED: Form = ZERO;
    const TASK: &str = "misère canonical forms";

    fn known(&mut self, component: &Component, cx: &mut Context) -> Tried<Option<Form>> {
        Ok(as_nim_heap(component, cx)?.map(|size| self.nim_heap(size, cx.meter)).transpose()?)
    }

    fn add(&mut self, a: Form, b: Form, meter: &Meter) -> Result<Form> {
        Forms::add(self, a, b, meter)
    }

    fn of_options(&mut self, sides: &mut [Vec<Form>; 2], meter: &Meter) -> Result<Form> {
        self.with_options(&mut sides[0], meter)
    }
}
