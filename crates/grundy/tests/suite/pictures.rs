use grundy::{ErrorKind, Game, Move, Play, Ruleset, Solver, Visit, Visitor};

#[test]
fn every_game_has_a_picture_whose_moves_are_legal() {
    let mut solver = Solver::new();
    for game in solver.games() {
        for text in (0..8).map(|seed| game.random_position(seed)).chain([game.example.clone()]) {
            let position = solver.parse(&text).unwrap();
            let picture = solver
                .picture(&position, Some(Play::Normal))
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            let legal: Vec<_> = solver
                .moves(&position, usize::MAX)
                .unwrap()
                .into_iter()
                .map(|(listed, _)| listed.label)
                .collect();
            for panel in &picture.panels {
                for placed in &panel.scene.moves {
                    let label = format!("{}: {}", panel.name, placed.label);
                    let mut game = grundy::Match::new(position.clone(), Play::Normal)
                        .with_first(placed.player.unwrap_or(grundy::Player::Left));
                    let label = label.trim_start_matches(": ");
                    assert!(
                        legal.iter().any(|legal| legal == label)
                            || game.play(&mut solver, label).is_ok(),
                        "{text}: {label}"
                    );
                    assert!(
                        placed
                            .removes
                            .iter()
                            .chain([&placed.shape])
                            .all(|&shape| shape < panel.scene.shapes.len())
                    );
                }
            }
            let winning = solver.solve(&position, Play::Normal).unwrap().winning_moves;
            assert!(
                picture
                    .marks
                    .iter()
                    .map(|mark| &mark.label)
                    .eq(winning.iter().take(30).map(|listed| &listed.label)),
                "{text}"
            );
            roxmltree::Document::parse(&picture.to_svg()).unwrap();
        }
    }
}

#[test]
fn text_pictures() {
    let mut solver = Solver::new();
    let position = solver.parse("nim(3,0) + chomp(4,2,2) + wythoff(2,1) + reach[12,3](4)").unwrap();
    insta::assert_snapshot!(solver.picture(&position, None).unwrap());
}

#[test]
fn a_game_graph_has_each_position_once_with_its_value() {
    let mut solver = Solver::new();
    let position = solver.parse("nim(1,2)").unwrap();
    let graph = solver.game_graph(&position, Play::Normal).unwrap();
    insta::assert_snapshot!(graph.to_dot());
    roxmltree::Document::parse(&graph.to_svg().unwrap()).unwrap();
    assert!(!solver.game_graph(&position, Play::Misere).unwrap().to_dot().contains('*'));
}

#[test]
fn a_picture_too_large_to_read_is_refused_with_its_limit() {
    let mut solver = Solver::new();
    for (text, limit) in [
        ("nim(10**18)", "500"),
        ("chomp(10**9 x 3)", "512"),
        ("rook(2**64-1,1)", "512"),
        ("nim(...1..99)", "50"),
    ] {
        let position = solver.parse(text).unwrap();
        let error = solver.picture(&position, None).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
        assert!(solver.game_graph(&position, Play::Normal).unwrap_err().message().contains("1000"));
    }
}

const NAME: &str = r#"<b>&"\input{x}_%$"#;

struct Awkward;

impl Ruleset for Awkward {
    type Position = u64;

    fn name(&self) -> &str {
        NAME
    }

    fn moves(&self, &n: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        (0..n).try_for_each(|left| visit(Move::to(&left)))
    }
}

#[test]
fn a_game_without_a_picture_gets_one_in_which_names_stay_text() {
    let (mut solver, position) = (Solver::new(), Game::new(Awkward).at(2));
    let picture = solver.picture(&position, Some(Play::Normal)).unwrap();
    assert_eq!((picture.panels[0].scene.moves.len(), picture.marks[0].placed), (2, Some(0)));
    let graph = solver.game_graph(&position, Play::Normal).unwrap();
    for svg in [picture.to_svg(), graph.to_svg().unwrap()] {
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document.descendants().any(|node| node.text() == Some(&format!("{NAME}(2)"))),
            "{svg}"
        );
    }
    let options = grundy::SolveOptions::new(Play::Normal).explain(true);
    for latex in [picture.to_tikz(), solver.solve(&position, options).unwrap().to_latex()] {
        assert!(
            latex.contains(r"\textbackslash{}input\{x\}\_\%\$") && !latex.contains(r"\input"),
            "{latex}"
        );
    }
    assert!(graph.to_dot().contains(r#"\"\\input"#));
}
