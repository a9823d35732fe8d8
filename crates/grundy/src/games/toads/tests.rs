use fastrand::Rng;

use super::*;
use crate::{Relation, Solver};

#[test]
fn counted_moves_are_never_more_than_the_value_allows() {
    let (mut rng, mut solver, mut exact) = (Rng::with_seed(1), Solver::new(), 0);
    for _ in 0..1500 {
        let marks: Vec<Mark> =
            (0..rng.usize(2..13)).map(|_| [TOAD, FROG, EMPTY][rng.usize(..3)]).collect();
        let row = row_of(&marks);
        let [toads, frogs, empty] = [TOAD, FROG, EMPTY].map(|mark| row.cells_with(mark));
        let spare = Squares { toads, frogs, empty }.spare_moves();
        let [row, spare] = [format!("toads({})", LEGEND.drawing(&row)), spare.to_string()]
            .map(|text| solver.parse(&text).unwrap());
        let relation = solver.relation(&row, &spare).unwrap();
        assert!([Relation::Greater, Relation::Equal].contains(&relation), "{row} and {spare}");
        exact += usize::from(relation == Relation::Equal);
    }
    assert!(exact > 300, "only {exact} bounds were exact");
}
