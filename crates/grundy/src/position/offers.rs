//! How a game offers more than its moves. Each engine owns a small trait, a game implements it for
//! [`At`](super::At) its ruleset, and names it in `offers!`.

use std::any::Any;

use super::Component;
use crate::ruleset::context::Context;

/// A request for the trait object `T`, to be answered with the way from a component to it.
pub(crate) struct Wanted<T: ?Sized>(pub(crate) Option<fn(&dyn Any) -> Option<&T>>);

/// Lists, inside an `impl Ruleset`, the traits that [`At`](super::At) that ruleset implements.
macro_rules! offers {
    ($($offered:path),+) => {
        fn offer(request: &mut dyn std::any::Any) {
            use $crate::position::Wanted;
            // One dynamic call, rather than one for each trait.
            let kind = <dyn std::any::Any>::type_id(request);
            $(if kind == std::any::TypeId::of::<Wanted<dyn $offered>>()
                && let Some(wanted) = request.downcast_mut::<Wanted<dyn $offered>>()
            {
                wanted.0 = Some(|any| Some(any.downcast_ref::<$crate::position::At<Self>>()?));
            })+
        }
    };
}
pub(crate) use offers;

impl Component {
    /// This component as a `T`, if its game offers that.
    #[inline]
    pub(crate) fn offered<T: ?Sized + 'static>(&self) -> Option<&T> {
        let mut wanted = Wanted::<T>(None);
        self.offer(&mut wanted);
        wanted.0?(&*self.0 as &dyn Any)
    }

    /// Runs `work` on what is [`offered`](Self::offered), with the game's tables in reach.
    pub(crate) fn consult<T: ?Sized + 'static, U>(
        &self,
        cx: &mut Context,
        work: impl FnOnce(&T, &mut Context) -> U,
    ) -> Option<U> {
        let offered = self.offered::<T>()?;
        Some(cx.for_owner(self.owner(), |cx| work(offered, cx)))
    }
}
