use super::Desk;

/// Black takes h1 and with it the first row, and has 8 discs to White's 56.
const LAST_SQUARE: &str = "XOOOOOO-OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO X";

#[test]
fn a_position_gets_its_move_and_the_margin_of_the_side_to_move() {
    let solution = Desk::new().last("solve -", &format!("{LAST_SQUARE};H1:-48;"));
    assert_eq!((&solution["move"], &solution["score"]), (&"h1".into(), &(-48).into()));
    assert!(solution["nodes"].is_u64() && solution["seconds"].is_f64());
}

#[test]
fn what_cannot_be_solved_is_named_and_hides_nothing_else() {
    let opening = format!("{0}OX------XO{0} X", "-".repeat(27));
    let lines = [&opening, &LAST_SQUARE.replace('-', "X"), "4k3/8/8/8/8/8/8/R3K3 w", LAST_SQUARE];
    let output = Desk::new().run("solve - --threads 2", lines.join("\n"));
    let (out, errors) = (String::from_utf8(output.stdout), String::from_utf8(output.stderr));
    assert!(!output.status.success() && out.unwrap().starts_with("  4  h1   -48"));
    let errors = errors.unwrap();
    for cause in ["60 moves from the end", "nothing to solve", "has no solver", "solved 1 of 4"] {
        assert!(errors.contains(cause), "{errors}");
    }
}
