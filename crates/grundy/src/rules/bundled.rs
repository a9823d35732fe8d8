//! The games that come with the library as rule files.
//!
//! A file starts with comments: the title, the rules in words, and positions after `Try:`, of which
//! the first is the example and the others are small. It defines one game.

use super::user::{Author, compile};
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::games::Registry;
use crate::games::registry::Added;

/// The games, whose rules run under `meter`.
pub(crate) fn bundled(meter: &Meter) -> Vec<Added> {
    // No request's limits may leave a game out for good.
    let unlimited = Meter::new(Budget::new());
    let game = |text: &str| {
        let author = Author { is_library: true, meter };
        let compiled = compile(&[text.into()], &Registry::default(), &unlimited, author);
        let (mut info, build) =
            compiled.expect("the tests compile each bundled game").0.swap_remove(0);
        let mut comments = text.lines().map_while(|line| line.strip_prefix("# "));
        info.title = comments.next().unwrap_or_default().into();
        let (tries, words): (Vec<_>, Vec<_>) = comments.partition(|line| line.starts_with("Try: "));
        info.rules = words.join(" ");
        info.samples = tries.iter().map(|line| line["Try: ".len()..].into()).collect();
        info.example = info.samples.remove(0);
        (info, build)
    };
    grundy_games::BUNDLED.into_iter().map(game).collect()
}
