//! Each thing that the coach says of a position, against brute force.

use crate::naive::{self, Grid, above, late_line};
use fourfold::coach::{
    self, Advice, Blow, BlowShape, Buildup, Cause, Feature, Forcing, GoodRows, Grade, Motif, Pointer, Squeeze, Standing,
};
use fourfold::rules::{Cell, Cells, Contest, Game, GameKind, Side};
use fourfold::solver::{Monitor, Plan, Solver};
use rand::seq::IndexedRandom;
use std::collections::{BTreeSet, HashMap};

type Known = HashMap<Grid, i8>;

fn along(start: &Grid, line: &[Cell]) -> Grid {
    line.iter().fold(start.clone(), |grid, &cell| grid.after(cell))
}

fn safe_moves(grid: &Grid) -> Vec<Cell> {
    grid.moves().into_iter().filter(|&cell| grid.after(cell).wins().is_empty()).collect()
}

/// Whether the side to move would win with a piece there, playable or not.
fn would_win(grid: &Grid, cell: Cell) -> bool {
    grid.after(cell).is_won
}

fn is_best_play(start: &Grid, line: &[Cell], known: &mut Known) -> bool {
    let keeps_score = |ply: usize| {
        let grid = along(start, &line[..ply]);
        grid.moves().contains(&line[ply]) && grid.score(known) == -grid.after(line[ply]).score(known)
    };
    (0..line.len()).all(keeps_score) && along(start, line).moves().is_empty()
}

/// Whatever is played after it, the striker wins at one of its two threats.
fn lands(before: &Grid, Blow { play, threats: [first, second], shape }: Blow) -> bool {
    let after = before.after(play);
    let is_open = after.threats().contains(&second);
    let is_shaped = match shape {
        BlowShape::Stacked => !is_open && second == above(first),
        BlowShape::OpenThree => is_open && first.column().abs_diff(second.column()) == 4,
        BlowShape::Fork => is_open,
    };
    let loses = |reply| after.after(reply).wins().iter().any(|win| [first, second].contains(win));
    is_shaped && after.moves().into_iter().all(loses)
}

/// The least that the planner gets by following the plan to the letter: 1 for a win, 0 for a draw.
fn follow(grid: &Grid, plan: &Plan) -> i8 {
    let answer = |attack: Cell| {
        let after = grid.after(attack);
        let spare = after.moves().into_iter().find(|&cell| plan.spares.contains(cell));
        match Some(above(attack)).filter(|&cell| plan.claimed.contains(cell)).or(spare) {
            _ if after.is_won => -1,
            _ if !after.wins().is_empty() => 1,
            Some(reply) => follow(&after.after(reply), plan),
            None => -i8::from(!after.moves().is_empty()),
        }
    };
    grid.moves().into_iter().map(answer).min().unwrap_or(0)
}

fn squeezes(start: &Grid, line: &[Cell], squeeze: &Squeeze) -> bool {
    let (cornered, threat) = (along(start, &line[..line.len() - 2]), squeeze.threat);
    let is_made = match squeeze.made_with {
        None => would_win(start, threat),
        Some(play) => play == line[0] && !would_win(start, threat) && would_win(&start.after(play).passed(), threat),
    };
    let is_under = |own: Cell| own.column() == threat.column() && own > threat && would_win(&start.passed(), own);
    is_made
        && safe_moves(&cornered).is_empty()
        && [above(line[line.len() - 2]), line[line.len() - 1]] == [threat; 2]
        && squeeze.undercuts.is_none_or(is_under)
        && squeeze.good_rows.is_some() == (threat.row() % 2 == start.ply % 2)
}

/// The board once each of these moves has been blocked, if each must be.
fn after_forcing(start: &Grid, threats: &[Forcing]) -> Option<Grid> {
    threats.iter().try_fold(start.clone(), |grid, &Forcing { play, block }| {
        let after = grid.after(play);
        (after.threats() == [block] && after.wins().is_empty()).then(|| after.after(block))
    })
}

/// Whether the side to move wins by threats alone.
fn can_attack(grid: &Grid) -> bool {
    !grid.wins().is_empty() || grid.moves().into_iter().any(|play| attacks_with(grid, play))
}

fn attacks_with(grid: &Grid, play: Cell) -> bool {
    let after = grid.after(play);
    after.wins().is_empty() && after.threats().first().is_some_and(|&block| can_attack(&after.after(block)))
}

/// The side to move at `start` has the motif, and `line` is best play.
fn holds(motif: &Motif, start: &Grid, line: &[Cell]) -> bool {
    let is_new_threat = |play, cell| !would_win(start, cell) && would_win(&start.after(play).passed(), cell);
    match *motif {
        Motif::Win(cell) => start.wins().contains(&cell),
        Motif::Attack { ref threats, blow } => after_forcing(start, threats).is_some_and(|grid| lands(&grid, blow)),
        Motif::Plan { play, plan } => follow(&start.after(play), &plan) >= plan.wins().into(),
        Motif::Squeeze(squeeze) => squeezes(start, line, &squeeze),
        Motif::Stack { play, lower } => {
            let grid = play.map_or(start.clone(), |play| start.after(play).passed());
            would_win(&grid, lower) && would_win(&grid, above(lower)) && !would_win(&grid.passed(), lower)
        }
        Motif::GiveWay { play } => {
            let after = start.after(play);
            after.threats().is_empty() && after.moves().into_iter().all(|reply| can_attack(&after.after(reply)))
        }
        Motif::Buildup(Buildup { ref threats, quiet, next, moves }) => {
            let prepares = |grid: Grid| next.is_none_or(|(cell, _)| attacks_with(&grid.after(quiet).passed(), cell));
            usize::from(moves) == line.len().div_ceil(2) && after_forcing(start, threats).is_some_and(prepares)
        }
        Motif::GoodRow { play, rows: GoodRows { are_odd: is_odd, .. }, .. } => {
            let mut own_rows = (0..7)
                .flat_map(|column| (u8::from(!is_odd)..6).step_by(2).map(move |row| Cell::new(column, row).unwrap()));
            is_odd == start.ply.is_multiple_of(2) && own_rows.any(|cell| is_new_threat(play, cell))
        }
    }
}

fn is_true(cause: &Cause, grid: &Grid, line: &[Cell], better_line: &[Cell], game: Game) -> bool {
    let after = grid.after(line[0]);
    match *cause {
        Cause::MissedBlock(cell) => grid.threats().contains(&cell) && after.wins().contains(&cell),
        Cause::UnderThreat(cell) => cell == above(line[0]) && after.wins().contains(&cell),
        Cause::Wasted(cell) => cell == above(line[0]) && would_win(grid, cell) && line[1] == cell,
        Cause::Undercut { own, play } => {
            let is_new = |lower| !would_win(&after, lower) && would_win(&after.after(play).passed(), lower);
            let mut below = (0..own.row()).map(|row| Cell::new(own.column(), row).unwrap());
            would_win(grid, own) && below.any(is_new) && better_line.ends_with(&[own])
        }
        Cause::KeyCell { cell, is_on_top } => {
            cell == line[1] && cell == if is_on_top { above(line[0]) } else { better_line[0] }
        }
        Cause::SpareMove(squeeze) => !grid.threats().contains(&line[0]) && squeezes(&after, &line[1..], &squeeze),
        Cause::OffCentre { played, better } => {
            let count = |cell| naive::groups(game).iter().filter(|group| group.contains(&cell)).count();
            let is_central = grid.moves().iter().all(|cell| cell.column().abs_diff(3) >= better.column().abs_diff(3));
            (played, better) == (line[0], better_line[0])
                && count(played) < count(better)
                && (is_central || game == Game::FourPatch)
        }
        Cause::Allows(ref motif) => holds(motif, &after, &line[1..]),
        Cause::Misses(ref motif) => holds(motif, grid, better_line),
    }
}

#[test]
fn every_line_is_best_play_and_every_kind_of_cause_is_true() {
    let (random, known, monitor) = (&mut fourfold::random(Some(1)), &mut Known::new(), &Monitor::default());
    let (mut solver, mut kinds) = (Solver::default(), BTreeSet::new());
    for index in 0..4000 {
        let game = Game::ALL[usize::from(index % 8 == 0)];
        let start = match game.kind() {
            GameKind::FourInARow => naive::quiet_line(game, 12 + index % 22, random),
            GameKind::FourPatch => naive::quiet_line(game, 1 + index / 8 % 10, random),
        };
        let (position, grid) = (start.position(), Grid::of(&start));
        let analysis = solver.analyze(&position, monitor).unwrap();
        let played = *grid.moves().choose(random).unwrap();
        let grade = Grade { position, played, analysis, insight: None };
        if !grade.is_fault() {
            continue;
        }
        let insight = grade.look_into(&mut solver, monitor).unwrap();
        let (line, better, free) = (
            &insight.played.line,
            &insight.better.as_ref().unwrap().line,
            usize::from(game.rules().cell_count()) - start.len(),
        );
        if free <= if game == Game::FourPatch { 10 } else { 14 } {
            assert!(is_best_play(&grid.after(played), &line[1..], known), "after {start}: {line:?}");
            assert!(is_best_play(&grid, better, known), "after {start}: {better:?}");
        }
        // Following a plan against every reply takes too long on an emptier board.
        let is_plan = |cause: &Cause| cause.id(true) == "plan";
        if let Some(cause) = insight.cause.as_ref().filter(|cause| free <= 20 || !is_plan(cause)) {
            assert!(is_true(cause, &grid, line, better, game), "after {start}, {played}: {cause:?}");
            kinds.insert(cause.id(game.rules().has_gravity()));
        }
    }
    let all = "build-up centre even-threat forcing-sequence fork give-way key-cell missed-block missed-win odd-threat open-three \
               plan spare-move stacked-threats two-threats under-threat undercut wasted-threat";
    assert_eq!(kinds, all.split_whitespace().collect());
}

fn is_feature(feature: Feature, grid: &Grid, good: Cell, bad: &[Cell]) -> bool {
    let shares_a_group = |pieces: Cells, cell: Cell| {
        let groups = Game::ALL.map(naive::groups).concat();
        groups.iter().any(|group| group.contains(&cell) && pieces.iter().all(|piece| group.contains(&piece)))
    };
    match feature {
        Feature::MakesThree(_) if !grid.after(good).threats().is_empty() => false,
        Feature::MakesThree(pieces) | Feature::Spoils(pieces) => pieces.len() == 2 && shares_a_group(pieces, good),
        Feature::Central => !bad.contains(&good),
    }
}

#[test]
fn a_hint_tells_the_sound_moves_from_the_others_and_a_lost_one_gets_the_hardest_test() {
    let (random, known, monitor) = (&mut fourfold::random(Some(2)), &mut Known::new(), &Monitor::default());
    let (mut solver, mut kinds) = (Solver::default(), BTreeSet::new());
    for line in (0..600).map(|index| late_line(Game::ALL[index % 2], index / 2, random)) {
        let (position, grid) = (line.position(), Grid::of(&line));
        let advice = Advice::new(position, solver.analyze(&position, monitor).unwrap(), &mut solver, monitor).unwrap();
        let (best, choice) = (grid.score(known), advice.grade.played);
        let bad: Vec<_> =
            grid.moves().into_iter().filter(|&cell| -grid.after(cell).score(known).signum() < best.signum()).collect();
        let mut share = |cell: Cell| {
            let (after, replies) = (grid.after(cell), safe_moves(&grid.after(cell)));
            1000 * replies.iter().filter(|&&reply| after.after(reply).score(known) < 0).count() / replies.len().max(1)
        };
        let (kind, is_right) = match (&advice.pointer, advice.test) {
            (Some(Pointer::Trap(reply, attack)), Some(_)) => {
                ("trap", holds(attack, &grid.after(choice).after(*reply), &[]))
            }
            (_, Some(test)) => {
                let faultless = safe_moves(&grid).into_iter().filter(|&cell| !advice.grade.instead(cell).is_fault());
                let least = faultless.map(&mut share).min();
                ("test", best < 0 && least == Some(share(choice)) && least == Some(1000 * test.winning / test.replies))
            }
            _ if best < 0 => {
                let blocks = grid.threats();
                ("doom", safe_moves(&grid).is_empty() && (blocks.is_empty() || blocks.contains(&choice)))
            }
            (Some(Pointer::Block(cell)), _) => ("block", safe_moves(&grid) == [*cell]),
            (Some(Pointer::KeepOut(cells)), _) => ("keep out", bad.iter().copied().map(above).eq(cells.iter())),
            (Some(Pointer::Temptation(cell, _)), _) => ("temptation", bad.contains(cell)),
            (Some(Pointer::Motif), _) => {
                ("motif", holds(advice.sequel.motif.as_ref().unwrap(), &grid, &advice.sequel.line))
            }
            (Some(Pointer::Danger(attack)), _) => ("danger", holds(attack, &grid.passed(), &[])),
            (Some(Pointer::Trap(..)), _) => ("trap", false),
            (Some(Pointer::Feature(feature)), _) => ("feature", is_feature(*feature, &grid, choice, &bad)),
            (Some(Pointer::Choice(cells)), _) => {
                ("choice", cells.contains(&choice) && cells.iter().any(|cell| bad.contains(cell)))
            }
            (None, _) => ("none", true),
        };
        assert!(is_right && !bad.contains(&choice), "after {line}: {advice:?}");
        kinds.insert(kind);
    }
    assert_eq!(kinds.len(), 11, "{kinds:?}");
}

/// Where the side to move can ever win, and where the other can, if every win is taken.
fn winning_cells(grid: &Grid, seen: &mut BTreeSet<(u8, Cell)>, visited: &mut Known) {
    if visited.insert(grid.clone(), 0).is_none() {
        seen.extend(grid.wins().into_iter().map(|cell| (grid.ply % 2, cell)));
        let moves = if grid.wins().is_empty() { grid.moves() } else { Vec::new() };
        moves.into_iter().for_each(|cell| winning_cells(&grid.after(cell), seen, visited));
    }
}

#[test]
fn a_threat_that_can_never_be_played_never_is() {
    let (random, mut dead) = (&mut fourfold::random(Some(3)), 0);
    for line in (0..400).map(|index| late_line(Game::FourInARow, index % 5, random)) {
        let (mut seen, contest) = (BTreeSet::new(), Contest::of(line, Side::Red));
        winning_cells(&Grid::of(&contest.line), &mut seen, &mut Known::new());
        for (parity, side) in (0..).zip(Side::BOTH) {
            for (cell, _) in coach::threats(&contest, side).into_iter().filter(|threat| threat.1 == Standing::Dead) {
                assert!(!seen.contains(&(parity, cell)), "{cell} after {}", contest.line);
                dead += 1;
            }
        }
    }
    assert!(dead > 30, "{dead}");
}
