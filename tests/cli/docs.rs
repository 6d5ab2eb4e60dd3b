//! The manual says what the program does.

use std::path::Path;

use crate::common::{ROOT, files_under, fixture, folder_of, run, run_in};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(name)).unwrap().replace("\r\n", "\n")
}

/// In a `console` block, `$ kifu` starts a command, and each line after it must be printed, in
/// order. `...` in such a line stands for any text.
#[test]
fn the_examples_in_the_manual_run_and_print_what_they_show() {
    let fixtures: Vec<_> = files_under(&Path::new(ROOT).join("fixtures"))
        .into_iter()
        .map(|name| (format!("fixtures/{name}"), fixture(&name)))
        .collect();
    let folder = folder_of(
        &fixtures
            .iter()
            .map(|(name, content)| (name.as_str(), content.as_slice()))
            .collect::<Vec<_>>(),
    );
    let pages = files_under(&Path::new(ROOT).join("docs"))
        .into_iter()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"));
    let text: String = pages.chain(["README.md".to_owned()]).map(|name| page(&name)).collect();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ kifu ").skip(1)).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let mut lines = example.lines();
        let run = run_in(folder.path(), lines.next().unwrap(), "");
        let printed = (run.out + &run.err).replace('\\', "/");
        assert!(run.code < 2, "{example}\n{printed}");
        let mut rest = printed.as_str();
        for part in lines.flat_map(|line| line.split("...")) {
            rest = rest
                .split_once(part)
                .unwrap_or_else(|| panic!("`{part}` of\n{example}\nis not in\n{printed}"))
                .1;
        }
    }
}

#[test]
fn generated_files_are_up_to_date() {
    assert_eq!(
        page("docs/count.svg"),
        run("show fixtures/game.sgf --score --lead --format svg", "").out,
        "run `kifu show --score --lead`"
    );
}

#[test]
fn the_page_of_diagnostics_has_every_code() {
    let (list, markdown) = (run("explain", "").out, run("explain --markdown", "").out);
    assert!(list.lines().count() > 40);
    for code in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(markdown.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let docs = files_under(&Path::new(ROOT).join("docs")).into_iter();
    let pages = docs.filter(|name| name.ends_with(".md")).map(|name| ("docs/", name));
    for (folder, name) in pages.chain([("", "README.md".to_owned())]) {
        let text = page(&format!("{folder}{name}"));
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|it| !it.starts_with("http") && !it.contains([';', '['])) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = format!("{folder}{}", if file.is_empty() { &name } else { file });
            assert!(Path::new(ROOT).join(&file).exists(), "{name}: {target}");
            let is_there =
                || page(&file).lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            assert!(heading.is_empty() || is_there(), "{name}: {target}");
        }
    }
}

#[test]
fn help_completions_and_the_manual_page_cover_every_command() {
    let (manual, completions) = (run("man", "").out, run("completions bash", "").out);
    for command in [
        "check",
        "replay",
        "score",
        "convert",
        "show",
        "edit",
        "review",
        "find",
        "tree",
        "stats",
        "duplicates",
        "explain",
        "schema",
        "completions",
        "man",
    ] {
        assert!(
            run(&format!("{command} --help"), "")
                .out
                .contains(&format!("Examples:\n  kifu {command}")),
            "{command}"
        );
        assert!(manual.contains(&format!(".SH \"KIFU {}\"", command.to_uppercase())), "{command}");
        assert!(completions.contains(&format!("kifu,{command})")), "{command}");
    }
    assert!(manual.contains("\\-\\-disagreeing") && completions.contains("--disagreeing"));
}
