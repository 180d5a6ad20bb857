//! Random scripts against Node and Umbraco's own registry: whatever the reader does not report, it has right.
//!
//! `READER_CASES` and `READER_SEED` choose the scripts.

use backoffice_navigator::Umbraco;
use serde::Deserialize;

use crate::language::node;
use crate::*;

#[derive(Deserialize)]
struct Case {
    seed: u64,
    file: String,
    source: String,
    manifests: Vec<Value>,
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn read(file: &str, source: &str) -> Backoffice {
    loader(&[(file, source)])
        .input(file)
        .umbraco(Umbraco::None)
        .load()
        .unwrap_or_else(|error| panic!("{error:?}\n{source}"))
}

fn is_same(read: &Value, real: &Value) -> bool {
    match (read, real) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_same(a, b))
        }
        _ => read == real,
    }
}

/// What the reader has wrong. A diagnostic about one field excuses only that field.
fn mistakes(case: &Case, backoffice: &Backoffice) -> Vec<String> {
    let is_about_a_field = |x: &Diagnostic| x.rule == "duplicate-alias" || x.message.starts_with("in `");
    if !backoffice.diagnostics().iter().all(is_about_a_field) {
        return Vec::new();
    }
    let dump = dump(backoffice);
    let extensions = dump["extensions"].as_array().unwrap();
    let mut mistakes =
        Vec::from_iter((extensions.len() != case.manifests.len()).then(|| format!("read {:?}", aliases(backoffice))));
    for real in &case.manifests {
        let read = extensions.iter().find(|read| read["alias"] == real["alias"]).unwrap_or(&Value::Null);
        let unread =
            dump["provenance"][real["alias"].as_str().unwrap()]["unread"].as_array().cloned().unwrap_or_default();
        let is_read =
            |key: &&String| unread.iter().all(|x| x.as_str().unwrap().split('/').nth(1).is_some_and(|x| x != *key));
        let keys = [read, real].into_iter().flat_map(|manifest| manifest.as_object()).flat_map(|fields| fields.keys());
        let wrong = keys.filter(is_read).filter(|key| !is_same(&read[key], &real[key]));
        mistakes.extend(wrong.map(|key| format!("{}.{key}: read {}, Node {}", real["alias"], read[key], real[key])));
    }
    mistakes.sort();
    mistakes.dedup();
    mistakes
}

#[test]
fn a_script_gives_nodes_value_or_a_diagnostic() {
    let (first, count) = (setting("READER_SEED", 0), setting("READER_CASES", 400));
    let cases = node(&["tests/load/random/cases.mjs", &first.to_string(), &count.to_string()]);
    let (mut exact, mut wrong) = (0, Vec::new());
    for case in cases.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        let backoffice = read(&case.file, &case.source);
        let mistakes = mistakes(&case, &backoffice);
        exact +=
            usize::from(mistakes.is_empty() && backoffice.diagnostics().iter().all(|x| x.rule == "duplicate-alias"));
        let statements = case.source.rsplit("pattern = /a/g;").next().unwrap();
        wrong.extend(
            (!mistakes.is_empty()).then(|| format!("seed {}:{statements}\n{}\n", case.seed, mistakes.join("\n"))),
        );
    }
    println!(
        "{count} scripts: {exact} exact, {} with a diagnostic, {} wrong",
        count - exact - wrong.len(),
        wrong.len()
    );
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(cases.lines().count(), count);
    assert!(exact * 5 >= count * 2, "a reader that reports everything would pass");
}

#[test]
fn the_scripts_use_every_built_in_that_the_reader_knows() {
    let listing = "const samples = { '[]': [], [`''`]: '', '(1)': 1, '/a/': /a/, '({})': {}, '(() => 0)': () => 0, 'new Map()': new Map(),
            'new Set()': new Set(), 'Promise.resolve()': Promise.resolve() };
        const members = (owner, holder) => Object.getOwnPropertyNames(holder).filter((x) => /^[a-z]\\w+$/i.test(x)).map((x) => `${owner}.${x}`);
        const globals = Object.getOwnPropertyNames(globalThis).filter((x) => /^\\w+$/.test(x) && !['undefined', 'console', 'eval', 'globalThis'].includes(x));
        console.log([...globals, ...globals.filter((x) => /^[A-Z][a-z]|JSON/.test(x)).flatMap((x) => members(x, globalThis[x])),
            ...Object.entries(samples).flatMap(([text, sample]) => members(text, Object.getPrototypeOf(sample)))].join('\\n'))";
    let names = node(&["-e", listing]);
    let fields: String = names.lines().map(|name| format!("{name:?}: typeof {name},")).collect();
    let known = dump(&read("a.js", &format!("export default {{ type: 'case', alias: 'A', meta: {{ {fields} }} }};")));
    let known = known["extensions"][0]["meta"].as_object().unwrap();
    let grammar = include_str!("grammar.mjs");
    let is_used = |name: &&String| {
        grammar.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| name.rsplit('.').next() == Some(word))
    };
    // Node has no address to give a package's files, so `addresses` tests this against Vite.
    let unused: Vec<_> = known.keys().filter(|name| !is_used(name) && *name != "URL").collect();
    assert_eq!((unused, known.len() > 150), (Vec::<&String>::new(), true));
}
