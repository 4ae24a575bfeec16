//! The command line, as programs and researchers use it.

use crate::cli::{command, finish, output, run};
use crate::naive::random_line;
use crate::table::assert_has;
use fourfold::rules::Game;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_has_one_line_for_each_position_a_bad_or_finished_one_too() {
    let input = "# first\nababab 3\n\"z\nabababa\n.......\n.......\n.......\n.......\noo.....\nxx.xx.o\n";
    for (arguments, key, answer) in [
        ("solve", "score", json!(18)),
        ("solve --weak", "outcome", json!("win")),
        ("move --level hard", "move", json!("a")),
        ("analyze", "scores", json!([18, -3, -18, -18, -18, -18, -18])),
    ] {
        let (text, _, status) = run(&format!("{arguments} --json"), input);
        let lines = objects(&text);
        assert_eq!((status, lines.iter().map(|line| line["line"].clone()).collect()), (1, json!([2, 3, 4, 5])));
        assert_eq!(lines[0][key], answer);
        assert_eq!(lines[0].get("error").is_some(), arguments == "solve");
        assert_has(lines[1]["error"].as_str().unwrap(), "no column \"z\"");
        assert_eq!(lines[2], json!({ "line": 4, "position": "abababa", "error": "the game is over" }));
        assert_eq!(lines[3]["position"].as_str().unwrap().len(), 7);
    }
    assert_eq!(objects(&output("analyze --json", "aaaaaa"))[0]["scores"][0], Value::Null);
}

#[test]
fn any_number_of_threads_gives_the_same_lines_in_order_and_weak_gives_their_signs() {
    let random = &mut fourfold::random(Some(1));
    let lines = (0..20_000).map(|index| random_line(Game::FourInARow, if index % 200 == 0 { 14 } else { 28 }, random));
    let input: String = lines.filter(|line| !line.position().is_over()).map(|line| format!("{line}\n")).collect();
    let scores = output("solve --threads 1", &input);
    assert!(
        scores.lines().count() > 9000 && scores.lines().zip(input.lines()).all(|(own, line)| own.starts_with(line))
    );
    assert_eq!(output("solve --threads 5 --table-mb 1", &input), scores);
    let sign = |line: &str| match line.split_once(' ').unwrap() {
        (moves, "0") => format!("{moves} draw\n"),
        (moves, score) => format!("{moves} {}\n", if score.starts_with('-') { "loss" } else { "win" }),
    };
    assert_eq!(output("solve --weak", &input), scores.lines().map(sign).collect::<String>());
    assert_eq!(output("analyze --weak", "-"), "- loss loss draw win draw loss loss\n");
}

#[test]
fn an_answer_does_not_wait_for_the_next_search() {
    for threads in [1, 2] {
        // With so small a table, the second would take many minutes.
        let mut child = command(&format!("analyze --no-book --table-mb 1 --threads {threads}")).spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"begggacadgddfdgbadaedfagfc\n-\n").unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(answers.next().unwrap().unwrap().starts_with("beggg"));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(answers.next().is_none());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_cannot_start_are_an_error() {
    // No system has room for a stack of this size.
    let start = |arguments| command(arguments).env("RUST_MIN_STACK", (1_u64 << 60).to_string()).spawn().unwrap();
    for (arguments, input) in [("solve --threads 2", "-\n"), ("move --level easy", "-\n-\n")] {
        let (_, errors, status) = finish(start(arguments), input);
        assert!(status == 1 && errors.contains("cannot start a thread"), "{errors}");
    }
}

#[test]
fn a_match_writes_its_games_and_grades_them_as_review_does() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        format!("match random 6 --games 4 --seed 1 --json --accuracy --write {}/games", folder.path().display());
    let summary = &objects(&output(&arguments, ""))[0];
    let written = std::fs::read_to_string(folder.path().join("games")).unwrap();
    let (mut wins, mut counts) = ([0; 2], [[0; 3]; 2]);
    for game in objects(&written) {
        game["winner"].as_u64().into_iter().for_each(|winner| wins[winner as usize] += 1);
        let review = &objects(&output(&format!("review --json {}", game["moves"].as_str().unwrap()), ""))[0];
        for (grade, turn) in review.as_array().unwrap().iter().zip(game["first"].as_u64().unwrap() as usize..) {
            let verdict = grade["verdict"].as_str().unwrap();
            let marks = [true, verdict == "best", !["mistake", "blunder"].contains(&verdict)];
            counts[turn % 2].iter_mut().zip(marks).for_each(|(count, mark)| *count += u32::from(mark));
        }
    }
    let accuracy = counts.map(|[moves, best, kept]| json!({ "moves": moves, "best": best, "keep_outcome": kept }));
    assert_eq!(summary["wins"], json!(wins));
    for (side, expected) in accuracy.iter().enumerate() {
        let (found, released) = (&summary["accuracy"][side], ["moves", "best", "keep_outcome"]);
        assert_eq!(released.map(|key| &found[key]), released.map(|key| &expected[key]));
        let count = |key: &str| found[key].as_u64().unwrap();
        assert!(
            count("errors") == count("moves") - count("keep_outcome")
                && (count("errors")..count("moves")).contains(&count("chances"))
        );
    }
    assert_has(&run(&arguments, "").1, "cannot create");
    assert_eq!(std::fs::read_to_string(folder.path().join("games")).unwrap(), written);
}

#[cfg(unix)]
fn against(program: &str, arguments: &str) -> (Value, String) {
    let mut command = command(&format!("match --games 2 --seed 1 --json {arguments}"));
    let (text, errors, _) = finish(command.args([&format!("run:{program}"), "perfect"]).spawn().unwrap(), "");
    (objects(&text).pop().unwrap_or_default(), errors)
}

#[test]
#[cfg(unix)]
fn the_manuals_python_agent_and_fourfold_itself_can_play_a_match() {
    let source = include_str!("../../docs/command-line.md").split("```python\n").nth(1).unwrap().split("```").next();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my agent.py"), source.unwrap()).unwrap();
    let (result, errors) = against(&format!("python3 '{}/my agent.py'", folder.path().display()), "");
    assert_eq!((&result["wins"], &result["forfeits"], errors.as_str()), (&json!([0, 2]), &json!([0, 0]), ""));
    assert_eq!(result["accuracy"][1]["best"], result["accuracy"][1]["moves"]);

    let own = format!("'{}' move --level perfect --game four-patch", env!("CARGO_BIN_EXE_fourfold"));
    assert_eq!(against(&own, "--game four-patch").0["draws"], 2);
}

#[test]
#[cfg(unix)]
fn a_program_that_is_late_wrong_or_gone_forfeits_each_game() {
    for (program, limit, cause) in [
        ("sleep 60", "0.05", "no answer to - within 50ms"),
        ("true", "60s", "ended without an answer"),
        ("yes", "60s", "it answered \"y\""),
        ("sh -c 'while read own; do echo $own z; done'", "60s", "no column \"z\""),
    ] {
        let (result, errors) = against(program, &format!("--time-limit {limit}"));
        assert_eq!((&result["wins"], &result["forfeits"]), (&json!([0, 2]), &json!([2, 0])));
        assert_has(&errors, cause);
    }
    assert_has(&against("./no-such-program", "").1, "cannot run ./no-such-program");
}

#[test]
fn the_ladder_finds_a_rungs_own_rating() {
    let ratings = &objects(&output("levels --json", ""))[0];
    for rung in ["2", "6"] {
        let listed =
            ratings.as_array().unwrap().iter().find(|level| level["id"] == rung).unwrap()["rating"].as_i64().unwrap();
        let summary = &objects(&output(&format!("match {rung} ladder --games 200 --seed 1 --json"), ""))[0];
        let [low, rating, high] = ["low", "rating", "high"].map(|key| summary["elo"][0][key].as_i64().unwrap());
        assert!(low < rating && rating < high && high - low < 150 && (rating - listed).abs() < 100, "{summary}");
        assert!(summary["distinct_games"].as_u64().unwrap() > 190);
    }
    assert_has(&output("match random perfect --games 4 --seed 1", ""), "Random played at an Elo below");
}

#[test]
fn a_match_can_start_from_given_moves_and_move_can_be_random() {
    let summary = &objects(&output("match hard hard --games 2 --moves ababab --json", ""))[0];
    assert_eq!((&summary["seats"]["first"]["wins"], &summary["elo"]), (&json!(1), &json!([null, null])));
    assert_has(&run("match hard hard --games 2 --moves abababa", "").1, "the game is over");
    assert!(output("move --level random --seed 1", &"-\n".repeat(100)).contains("- a\n"));
}

#[test]
#[cfg(unix)]
fn a_programs_digits_follow_the_base_and_its_path_keeps_its_backslashes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games");
    against("sh -c 'while read own; do echo $own 3; done'", &format!("--base 0 --write {}", file.display()));
    assert!(objects(&std::fs::read_to_string(file).unwrap())[0]["moves"].as_str().unwrap().starts_with('d'));
    assert_has(&against(r"C:\bots\a.exe", "").1, r"cannot run C:\bots\a.exe");
}

#[test]
#[cfg(unix)]
fn a_program_gets_time_to_save_and_a_forfeit_leaves_no_child_running() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved");
    let agent = format!(
        "\"{}\" move --level easy; sleep 1; echo saving; touch \"{}\"",
        env!("CARGO_BIN_EXE_fourfold"),
        saved.display()
    );
    assert_eq!(against(&format!("sh -c '{agent}'"), "").0["forfeits"], json!([0, 0]));
    assert!(saved.exists());
    // A child that lived on would hold standard error open, and this would wait for it.
    let late = format!("sh -c 'sh -c \"sleep 20; rm {}\"; true'", saved.display());
    assert_eq!(against(&late, "--time-limit 0.2").0["forfeits"], json!([2, 0]));
    assert!(saved.exists());
}

#[test]
#[cfg(unix)]
fn endless_bad_input_ends_when_nobody_reads_the_complaints() {
    let pipeline = format!("yes zz | '{}' solve 2>&1 | head -1", env!("CARGO_BIN_EXE_fourfold"));
    let output = std::process::Command::new("sh").args(["-c", &pipeline]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), "line 1:");
}
