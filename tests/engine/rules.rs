use crate::naive::Legal;
use crate::naive::{self, Grid};
use fourfold::opponents::pick;
use fourfold::rules::{Cells, Game, Line, Outcome, Position};
use std::collections::HashSet;

fn count_positions(game: Game, plies: usize) -> Vec<usize> {
    let layers = std::iter::successors(Some(HashSet::from([Position::new(game)])), |layer| {
        (layer.iter().next()?.ply() < plies).then(|| {
            layer.iter().flat_map(|position| position.moves().iter().map(|cell| position.after(cell))).collect()
        })
    });
    layers.map(|layer| layer.len()).collect()
}

#[test]
fn four_in_a_row_has_the_published_numbers_of_positions() {
    // OEIS A212693.
    assert_eq!(count_positions(Game::FourInARow, 9), [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186]);
}

#[test]
fn four_patch_has_its_known_numbers_of_positions() {
    let counts = count_positions(Game::FourPatch, 16);
    assert_eq!(counts[..9], [1, 16, 240, 1680, 10920, 43680, 160_160, 400_400, 891_495]);
    assert_eq!(counts[9..], [1_426_392, 1_912_680, 1_912_680, 1_429_680, 816_960, 281_664, 70264, 5992]);
}

#[test]
fn all_69_lines_and_19_groups_win() {
    for (game, count) in [(Game::FourInARow, 69), (Game::FourPatch, 19)] {
        let groups: HashSet<Cells> = naive::groups(game).into_iter().map(Cells::from_iter).collect();
        assert_eq!(groups.len(), count);
        assert_eq!(groups, game.rules().groups().iter().copied().collect());
        for group in groups {
            // A column can only be completed from its top.
            let is_stack =
                game.rules().has_gravity() && group.iter().all(|cell| cell.column() == group.first().unwrap().column());
            for last in group.iter().skip(if is_stack { 3 } else { 0 }) {
                assert!(game.rules().completing(group - last.bit()).contains(last));
            }
        }
    }
}

#[test]
fn random_games_agree_with_a_plain_grid() {
    let random = &mut fourfold::random(Some(1));
    for game in Game::ALL.into_iter().cycle().take(600) {
        let mut line = Line::new(game);
        while let Some(cell) = pick(line.position().moves(), random) {
            line.push(cell);
            let (position, grid) = (line.position(), Grid::of(&line));
            assert_eq!(position.outcome() == Some(Outcome::Won), grid.is_won, "{line}");
            assert_eq!(position.moves().iter().collect::<Vec<_>>(), grid.moves(), "{line}");
            assert_eq!(position.wins().iter().collect::<Vec<_>>(), grid.wins(), "{line}");
            assert_eq!(position.blocks().iter().collect::<Vec<_>>(), grid.threats(), "{line}");
        }
        assert_eq!(Line::parse(game, &line.to_string()), Ok(line));
    }
}

#[test]
fn the_last_cell_can_win_or_draw() {
    let outcome = |game, moves| Line::parse(game, moves).unwrap().position().outcome();
    assert_eq!(outcome(Game::FourInARow, "eegcecgefcegbfbafdgbaaffdfcbecdgcddgdbaaab"), Some(Outcome::Won));
    assert_eq!(outcome(Game::FourInARow, "begggacadgddfdgbadaedfagfccfbccacfefeeebbb"), Some(Outcome::Drawn));
    assert_eq!(outcome(Game::FourPatch, "a1 a3 b1 b3 a2 c1 c4 d1 c2 b4 d3 c3 d2 b2 d4 a4"), Some(Outcome::Won));
}

#[test]
fn notation_is_free_in_case_and_separators() {
    for text in ["ddce", "4435", "DdCe", " d, d;c\te \r\n"] {
        assert_eq!(Line::parse(Game::FourInARow, text).unwrap().to_string(), "ddce");
    }
    assert_eq!(Line::parse(Game::FourPatch, "B2, c3;A1").unwrap().to_string(), "b2c3a1");
    assert!(Line::parse(Game::FourPatch, "-").unwrap().is_empty());
}

#[test]
fn bad_notation_names_its_cause() {
    for (game, text, cause) in [
        (Game::FourInARow, "ddddddd", "move 7: column d is full"),
        (Game::FourInARow, "abababab", "move 8: the game is over"),
        (Game::FourInARow, "48", "move 2: there is no column \"8\""),
        (Game::FourInARow, "d4", "letters and digits are mixed"),
        (Game::FourInARow, "4 4 3", "write them as one word"),
        (Game::FourPatch, "b2b2", "move 2: square b2 is taken"),
        (Game::FourPatch, "b2e", "move 2: there is no square \"e\""),
    ] {
        crate::table::assert_has(&Line::parse(game, text).unwrap_err().to_string(), cause);
    }
}
