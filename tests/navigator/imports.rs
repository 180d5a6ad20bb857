//! The modules of a crate import one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of a file or a folder, without comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        String::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
    }
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// For each top-level module, the others that it names: directly, or by what the crate's root re-exports of them.
fn imports(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let paths = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path());
    let mut modules: BTreeMap<_, _> =
        paths.map(|x| (x.file_stem().unwrap().to_str().unwrap().to_owned(), code(&x))).collect();
    let root = modules.remove("lib").unwrap();
    let mut owners: BTreeMap<&str, &str> = modules.keys().map(|name| (name.as_str(), name.as_str())).collect();
    for (module, items) in root.split("use ").filter_map(|import| import.split_once(';')?.0.split_once("::")) {
        owners.extend(names(items).filter(|_| modules.contains_key(module)).map(|item| (item, module)));
    }
    let imported = |(module, code): (&String, &String)| {
        let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => names(list.split_once(';').unwrap().0).collect(),
            None => Vec::from_iter(names(rest).next()),
        });
        let others = paths.filter_map(|name| owners.get(name)).filter(|owner| *owner != module);
        (module.clone(), others.map(ToString::to_string).collect())
    };
    modules.iter().map(imported).collect()
}

#[test]
fn no_two_modules_import_each_other_however_indirectly() {
    let mut cycles = Vec::new();
    for source in
        ["src", "crates/registry/src", "crates/navigator/src", "crates/check/src", "crates/agent/src", "crates/cli/src"]
    {
        let mut left = imports(source.as_ref());
        assert!(left.values().any(|others| !others.is_empty()), "{source}");
        // What imports nothing that is left, or is imported by nothing that is left, is on no cycle.
        while let Some(end) =
            left.keys().find(|x| left[*x].is_empty() || left.values().all(|y| !y.contains(*x))).cloned()
        {
            left.remove(&end);
            left.values_mut().for_each(|others| _ = others.remove(&end));
        }
        cycles.extend(left.iter().map(|(module, others)| format!("{source}: {module} imports {others:?}")));
    }
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}
