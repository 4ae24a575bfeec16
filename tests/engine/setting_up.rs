//! Setting up a position piece by piece.

use crate::naive;
use crate::table::{after, assert_has};
use fourfold::rules::{Contest, Game, Side};

#[test]
fn any_position_of_a_game_can_be_set_up_column_by_column_and_played() {
    let random = &mut fourfold::random(Some(1));
    for index in 0..40 {
        let game = Game::ALL[index % 2];
        let wanted = Contest::of(naive::quiet_line(game, 1 + index / 4, random), Side::BOTH[index / 2 % 2]);
        let mut table = after(&format!("play {}; setup", game.rules().id()));
        for cell in wanted.position().occupied().iter() {
            table.send(&format!("place {} {cell}", wanted.side_at(cell).unwrap().id()));
        }
        table.send(&format!("setup {}; setup play", wanted.side_to_move().id()));
        let shown = table.session.shown();
        assert_eq!((shown.board(), shown.players.lone_human()), (wanted.board(), Some(wanted.side_to_move())));
        assert!(shown.side_to_move() == wanted.side_to_move() && table.session.record().is_helped());
    }
}

#[test]
fn a_board_that_no_game_reaches_is_refused_with_its_cause_and_kept() {
    let mut table = after("opponent human; c; setup; d; d");
    assert_has(&table.send("setup play"), "Red has 2, and Yellow has 0.");
    assert_has(&table.send("erase d; place yellow d; setup yellow; setup analyse"), "only with Red to move");
    assert_has(&table.send("place red d5"), "The top of that column is d3, not d5.");
    assert_has(&table.send("setup clear; undo; status"), "Column d, from the bottom: red, yellow.");
    assert_has(&table.send("setup red; setup analyse"), "Analysis for Red: a loses");
    assert_has(&table.send("d; done; heights"), "d 2");
    table.send("done");
    assert!(table.moves() == "c" && !table.session.record().is_helped() && !table.session.settings().analysis);
}
