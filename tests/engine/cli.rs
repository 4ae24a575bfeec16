use crate::table::assert_has;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourfold"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.env("FOURFOLD_DATA_DIR", env!("CARGO_TARGET_TMPDIR")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Standard output, standard error and the exit status.
pub fn finish(mut child: Child, input: impl AsRef<[u8]> + Send) -> (String, String, i32) {
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
        output.status.code().unwrap(),
    )
}

pub fn run(arguments: &str, input: impl AsRef<[u8]> + Send) -> (String, String, i32) {
    finish(command(arguments).spawn().unwrap(), input)
}

#[track_caller]
pub fn output(arguments: &str, input: &str) -> String {
    let (output, errors, status) = run(arguments, input);
    assert_eq!((errors.as_str(), status), ("", 0));
    output
}

#[test]
fn solve_and_analyze_print_scores() {
    assert_eq!(output("solve", "-\n4455 18\n"), "- 1\n4455 18\n");
    assert_eq!(output("analyze", "- 9\n"), "- -2 -1 0 1 0 -1 -2\n");
    assert!(output("analyze", "aaaaaa\n").starts_with("aaaaaa - "));
    let signs: String = output("analyze --game four-patch", "b2\n")
        .split_whitespace()
        .skip(1)
        .map(|word| if word.len() > 1 { "L" } else { word })
        .collect();
    assert_eq!(signs, "LLLLL-0LL00LLLLL");
    let stats = output("solve --no-book --stats --threads 2 --table-mb 3", "ddddddcbce\n");
    assert!(
        matches!(stats.split_whitespace().collect::<Vec<_>>()[..], [_, _, nodes, _] if nodes.parse::<u64>().unwrap() > 0)
    );
}

#[test]
fn a_file_as_people_save_it_gives_the_same_answers() {
    let clean = output("solve", "ccdd\n4455\nddce\n");
    assert_eq!(output("solve", "\u{feff}CCDD\r\n\r\n# comment\r\n 4455,18 \r\nd, d; c\te  # why"), clean);
    assert_eq!(output("solve", "ccdd\r4455\rddce\r"), clean);
    assert_has(&run("solve", "ccdd\r\n\r\nz\r\n").1, "line 3:");
}

#[test]
fn bad_lines_are_named_and_the_rest_answered() {
    let long = "4".repeat(3_000_000);
    let (output, errors, status) =
        run("solve", [b"ddddddd\nabababa\nccdd 3\n\xff\xfe4\0\n", long.as_bytes(), b"\nccdd\n"].concat());
    assert_eq!((output.as_str(), status, errors.lines().count()), ("ccdd 18\nccdd 18\n", 1, 5));
    for message in [
        "line 1: move 7: column d is full",
        "line 2: the game is over",
        "line 3: the score is 18, not the expected 3",
        "line 4: this is not UTF-8",
        "line 5: the text is longer",
    ] {
        assert_has(&errors, message);
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    for (arguments, cause) in [
        ("solve --table-mb 99999999", "does not fit in this machine's memory"),
        ("solve --threads 0", "--threads"),
        ("solve no-such-file", "cannot read no-such-file"),
        ("move --level aggressive", "Four-in-a-Row has no level \"aggressive\"; choose easy, medium, hard, perfect,"),
        ("play --moves ddddddd", "column d is full"),
        ("play --game four-patch --moves ddce", "Four-in-a-Row, not Four-Patch"),
        ("--seed 1 play", "after the subcommand"),
        #[cfg(target_os = "linux")]
        ("", "fourfold play"),
    ] {
        let (output, errors, status) = run(arguments, "");
        assert_has(&errors, cause);
        assert!(output.is_empty() && status != 0 && !errors.contains("panicked"));
    }
}

#[test]
fn each_line_is_answered_as_it_arrives_and_a_closed_pipe_ends_quietly() {
    let mut child = command("solve").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for line in ["ccdd\n", "ccdd\r\n", "ccdd\n\n# comment\n"] {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "ccdd 18");
    }
    drop(answers);
    assert_eq!(finish(child, "ccdd\n".repeat(100_000)), (String::new(), String::new(), 0));
}

#[test]
fn a_seed_repeats_moves_matches_games_and_puzzles() {
    assert_eq!(output("move --level hard", "ababa\nababab\n"), "ababa a\nababab a\n");
    for (arguments, input) in [
        ("move --level easy", "-\n"),
        ("match easy easy --games 300", ""),
        ("play --level easy", "a\ng\n"),
        ("puzzles --count 5", ""),
    ] {
        let with_seed = |seed| output(&format!("{arguments} --seed {seed}"), &input.repeat(20));
        assert_eq!(with_seed(1), with_seed(1));
        assert_ne!(with_seed(1), with_seed(2));
    }
}

#[test]
fn a_match_alternates_the_first_move() {
    let result: Value = serde_json::from_str(&output("match perfect perfect --games 2 --json", "")).unwrap();
    assert_eq!((&result["games"], &result["wins"], &result["draws"]), (&json!(2), &json!([1, 1]), &json!(0)));
    assert_eq!((&result["seats"]["first"]["wins"], &result["seats"]["second"]["losses"]), (&json!(1), &json!(1)));
}

#[test]
fn levels_are_listed_weakest_first_and_each_can_play() {
    for game in ["four-in-a-row", "four-patch"] {
        let levels: Vec<Value> = serde_json::from_str(&output(&format!("levels --json --game {game}"), "")).unwrap();
        assert!(levels.len() >= 10 && levels.is_sorted_by_key(|level| level["rating"].as_i64().unwrap()));
        for id in levels.iter().map(|level| level["id"].as_str().unwrap()).chain(["ladder"]) {
            assert!(output(&format!("move --game {game} --level {id}"), "-\n").starts_with("- "));
        }
    }
}

#[test]
fn review_grades_each_move() {
    let grades: Value = serde_json::from_str(&output("review --json d d d d e e", "")).unwrap();
    let comment = "Best: column d is the only winning move.";
    assert_eq!(
        grades[0],
        json!({ "move": "d", "score": 1, "best_score": 1, "best_moves": ["d"], "verdict": "best", "comment": comment })
    );
    assert_eq!(grades[5]["line"], json!(["c", "b", "f"]));
    assert_eq!(grades[5]["cause"], json!({ "kind": "open-three", "cells": ["c1", "b1", "f1"] }));
    assert_eq!(grades.as_array().unwrap().len(), 6);
    assert_has(&output("review a", ""), "The turning point was move 1. Blunder: column a loses against best play.");
}

#[test]
fn play_speaks_the_game() {
    let words = output("play --level hard --moves ababa", "S\n\nquit\nd\n");
    assert!(words.contains("Hard plays a4.") && words.contains("\nYour turn. Last move: Yellow at a4."), "{words}");
}

#[test]
fn killing_the_program_loses_at_most_the_last_move() {
    let (folder, moves) = (tempfile::tempdir().unwrap(), "begggacadgddfdgbadaedfagfccfbccacfefeeebbb");
    for heard in [1, 5, 17, 30] {
        let start = || {
            command("play --save --level human")
                .env("FOURFOLD_DATA_DIR", folder.path().join(heard.to_string()))
                .spawn()
                .unwrap()
        };
        let mut child = start();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(moves.chars().flat_map(|column| [column, '\n']).collect::<String>().as_bytes())
            .unwrap();
        BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .filter(|line| line.as_ref().unwrap().contains(" plays "))
            .nth(heard - 1);
        child.kill().and_then(|()| child.wait()).unwrap();
        let (words, ..) = finish(start(), "copy moves\n");
        let kept = words.rsplit("Moves: ").next().unwrap().trim();
        assert!(moves.starts_with(kept) && kept.len() >= heard && !words.contains("damaged"), "{words}");
    }
}

#[test]
fn a_kill_at_any_moment_lists_no_game_twice_and_leaves_no_stray_file() {
    let (folder, mut wins_heard) = (tempfile::tempdir().unwrap(), 0);
    let start = || command("play --save --level human").env("FOURFOLD_DATA_DIR", folder.path()).spawn().unwrap();
    for round in 0..40 {
        let mut child = start();
        child.stdin.as_mut().unwrap().write_all("new\na\nb\na\nb\na\nb\na\n".repeat(3).as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let heard: Vec<_> = lines.by_ref().take(2 + round % 20).collect();
        child.kill().and_then(|()| child.wait()).unwrap();
        wins_heard += heard.into_iter().chain(lines).filter(|line| line.contains(" plays a4. ")).count();
    }
    let table = crate::table::Table::at(folder.path());
    let wins = table.rows().iter().filter(|moves| *moves == "abababa").count();
    let (_, tally) = table.session.tally();
    assert!((wins_heard..=wins_heard + 40).contains(&wins) && wins == (tally.wins + tally.losses) as usize);
    assert!(table.rows().len() <= wins + 40);
    assert_eq!(crate::store::names(folder.path()), ["journal.jsonl", "journal.lock"]);
}

#[test]
fn generate_leaves_a_file_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.txt");
    std::fs::write(&file, "my notes").unwrap();
    for asset in ["ordering --examples 10", "book --depth 1", "ratings --games 1"] {
        let (_, errors, status) = run(&format!("generate {asset} {}", file.display()), "");
        assert!(status == 1 && errors.contains("notes.txt"), "{errors}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "my notes");
    }
}

#[test]
#[cfg(unix)]
fn neither_a_name_nor_a_notice_sends_escapes_to_the_terminal() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("\x1b[31m");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("settings.json"), "{\"version\":1,\"theme\":\"\\u001b[2J\"}").unwrap();
    let child = command("play --save").env("FOURFOLD_DATA_DIR", &folder).spawn().unwrap();
    let words = finish(child, "export\nimport \x1b[2J\n").0 + &run("solve \x1b[2J", "").1;
    assert!(!words.contains('\x1b') && words.matches("\\u{1b}").count() == 4, "{words}");
}

#[test]
fn the_terminal_imports_what_it_exported() {
    let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let play = |folder: &tempfile::TempDir, input: String| {
        finish(command("play --save --seed 1").env("FOURFOLD_DATA_DIR", folder.path()).spawn().unwrap(), input).0
    };
    let words = play(&from, "opponent easy\na\na\na\na\nexport\n".into());
    let file = words.rsplit("saved as ").next().unwrap().trim().trim_end_matches('.');
    let words = play(&to, format!("import\nimport '{file}'\nopponent easy\ntally\n"));
    assert!(words.contains("name the file") && words.ends_with("You 1, Easy 0, draws 0.\n"), "{words}");
}

/// A change to the search changes this. If it was meant, put the new count here and in docs/performance.md.
#[test]
fn the_benchmark_searches_the_same_nodes() {
    assert_has(&output("bench", ""), "nodes 21412413\n");
}

#[test]
fn version_and_completions() {
    assert_eq!(output("--version", ""), format!("fourfold {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(&output("completions bash", ""), "--no-book");
}

#[test]
fn a_review_gives_each_error_a_difficulty() {
    let grades: Value = serde_json::from_str(&output("review --json ababacb", "")).unwrap();
    let difficulty = |ply: usize| grades[ply]["difficulty"].as_u64();
    assert!(difficulty(5).is_some_and(|rung| rung <= 4) && difficulty(0) > Some(8), "{grades}");
    assert_eq!(serde_json::from_str::<Value>(&output("review --json d", "")).unwrap()[0].get("difficulty"), None);
}

#[test]
fn puzzles_come_by_theme_and_length_and_an_impossible_kind_is_refused() {
    for line in output("puzzles --count 4 --seed 1 --json --theme Forcing-Sequence --win-in 4", "").lines() {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&puzzle["theme"], &puzzle["win_in"]), (&json!("forcing-sequence"), &json!(4)));
        let moves = puzzle["position"].as_str().unwrap();
        assert_eq!(output("solve", moves), format!("{moves} {}\n", (44 - (moves.len() + 7)) / 2));
    }
    for (arguments, cause) in [
        ("--theme open-three --win-in 3", "all wins in 2"),
        ("--win-in 8", "wins in 1 to 7"),
        ("--theme defence --win-in 3", "no win"),
        ("--game four-patch --theme plan", "Four-Patch has no puzzles"),
    ] {
        assert_has(&run(&format!("puzzles {arguments}"), "").1, cause);
    }
}

#[test]
fn a_sheet_has_the_same_puzzles_with_their_answers_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = || {
        finish(command("puzzles --count 9 --seed 2 --sheet page.html").current_dir(folder.path()).spawn().unwrap(), "")
    };
    assert_eq!(write().2, 0);
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    let (diagrams, answers) = (page.split("<figure>").skip(1), page.split("<li>").skip(1));
    let puzzles = output("puzzles --count 9 --seed 2", "");
    assert_eq!((diagrams.clone().count(), answers.clone().count()), (9, 9));
    for ((diagram, answer), puzzle) in diagrams.zip(answers).zip(puzzles.lines()) {
        let (moves, solution) = puzzle.split_once(' ').unwrap();
        assert_eq!(diagram.matches("\"black\"").count(), moves.len() / 2);
        assert_has(&answer.to_lowercase(), &format!("column {solution}"));
    }
    assert_has(&write().1, "cannot create page.html");
}
