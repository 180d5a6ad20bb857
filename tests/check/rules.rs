//! What holds for every rule.

use std::collections::BTreeSet;
use std::path::Path;

use check::{LOADING_RULES, RULES, Rule, summary_of};

use crate::support::{check, lines, loader, script};

const ELEMENT: &str = "export default class Element {} customElements.define('some-element', Element);";

/// The findings in one side of a rule's example, which is a diff.
fn findings(rule: &Rule, left_out: char) -> Vec<String> {
    let side = rule.example.lines().filter(|line| !line.starts_with(left_out));
    let text = side.map(|line| line.trim_start_matches(['+', '-'])).collect::<Vec<_>>().join("\n");
    let (input, source) =
        if text.contains("\"extensions\"") { ("umbraco-package.json", text) } else { ("acme.ts", script(&text)) };
    let paths = ["import('./", "/App_Plugins/Acme/"].into_iter().flat_map(|start| source.split(start).skip(1));
    let scripts = paths.map(|rest| (rest.split(['\'', '"', '?']).next().unwrap(), ELEMENT));
    lines(&check(loader(&scripts.chain([(input, &*source)]).collect::<Vec<_>>()).input(input)))
}

#[test]
fn each_example_breaks_its_rule_alone_and_its_correction_none() {
    for rule in RULES {
        let found = findings(rule, '+');
        let is_its_own = |line: &String| line.contains(&format!("[{}]", rule.name));
        assert!(!found.is_empty() && found.iter().all(is_its_own), "{}: {found:#?}", rule.name);
        assert!(found.iter().all(|line| line.contains("; ")), "{} gives no remedy: {found:#?}", rule.name);
        assert_eq!(findings(rule, '-'), [""; 0], "{}", rule.name);
    }
}

#[test]
fn every_rule_file_is_registered_under_its_name() {
    let files = std::fs::read_dir("crates/check/src/rules").unwrap().map(|entry| entry.unwrap().path());
    let names = files.map(|path| path.file_stem().unwrap().to_str().unwrap().replace('_', "-"));
    let mut names: Vec<String> = names.filter(|name| name != "mod").collect();
    names.sort();
    assert_eq!(RULES.iter().map(|rule| rule.name).collect::<Vec<_>>(), names);
}

fn sources(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
    std::fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

/// Settings refuse a name that is not listed, so an unlisted message could not be turned off.
#[test]
fn the_loading_rules_are_those_that_the_loader_names() {
    const OTHER_WORDS: [&str; 3] = ["dist-cms", "en-us", "extension-registry"];
    let text = ["crates/extract/src", "crates/registry/src", "src/load"].map(|x| sources(x.as_ref())).concat();
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_name = |text: &&str| text.contains('-') && text.split('-').all(is_word) && !OTHER_WORDS.contains(text);
    let named: BTreeSet<&str> = text.split('"').filter(is_name).collect();
    assert_eq!(named.iter().find(|name| summary_of(name).is_none()), None, "add it to LOADING_RULES or OTHER_WORDS");
    assert_eq!(LOADING_RULES.iter().map(|rule| rule.name).find(|name| !named.contains(name)), None);
}
