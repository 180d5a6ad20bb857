//! esbuild and Vite say what links, and `check` must agree.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use backoffice_navigator::{CheckReport, Loader, Severity, Umbraco, built_in_releases};

use crate::support::check;

fn node(arguments: &[&str]) -> String {
    let output = Command::new("node").args(arguments).output().expect("this test needs Node");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each subpath with each of its names.
fn exported_by(major: u32) -> BTreeSet<(String, String)> {
    let json = node(&["tests/fixtures/link/exported-names.mjs", &major.to_string()]);
    let modules: BTreeMap<String, Vec<String>> = serde_json::from_str(&json).unwrap();
    modules.into_iter().flat_map(|(subpath, names)| names.into_iter().map(move |x| (subpath.clone(), x))).collect()
}

fn errors(report: &CheckReport) -> impl Iterator<Item = &backoffice_navigator::Diagnostic> {
    report.diagnostics().filter(|x| x.severity == Severity::Error).inspect(|x| assert_eq!(x.rule, "missing-import"))
}

#[test]
fn each_name_is_reported_on_exactly_the_releases_that_lack_it() {
    let releases: Vec<_> = built_in_releases().map(|(major, _)| (major, exported_by(major))).collect();
    let all = Vec::from_iter(releases.iter().flat_map(|(_, names)| names).collect::<BTreeSet<_>>());
    assert!(all.len() > 2500, "{}", all.len());
    let line = |(index, (subpath, name)): (usize, &&(String, String))| {
        format!("import {{ {name} as n{index} }} from '@umbraco-cms/backoffice/{subpath}';\n")
    };
    let scratch = tempfile::tempdir().unwrap();
    let script = scratch.path().join("all.js");
    std::fs::write(&script, all.iter().enumerate().map(line).collect::<String>()).unwrap();

    for (major, names) in &releases {
        let lacking: BTreeSet<_> = all.iter().copied().filter(|name| !names.contains(name)).collect();
        assert!(lacking.len() > 50, "{major}");
        let installed = format!("tests/backoffice/{major}/node_modules/@umbraco-cms/backoffice");
        for umbraco in [Umbraco::Major(*major), Umbraco::Folder(installed.into())] {
            let report = check(Loader::new().input(&script).umbraco(umbraco.clone()));
            let reported: BTreeSet<_> = errors(&report).map(|x| all[x.line.unwrap() as usize - 1]).collect();
            assert_eq!(Vec::from_iter(reported.symmetric_difference(&lacking)), [&all[0]; 0], "{umbraco:?}");
        }
    }
}

#[test]
fn source_fails_where_its_minified_build_does() {
    let (source, built) = ("tests/fixtures/link/shaken", tempfile::tempdir().unwrap());
    let out = built.path().to_str().unwrap();
    node(&["node_modules/vite/bin/vite.js", "build", source, "--outDir", out, "--minify", "--configLoader", "runner"]);
    for input in [source, out] {
        let report = check(Loader::new().input(input).umbraco(Umbraco::Major(18)));
        let failed: BTreeSet<_> = errors(&report).map(|x| x.alias.as_deref().unwrap()).collect();
        assert_eq!(Vec::from_iter(failed), ["Fails.Barrel", "Fails.Effect", "Fails.Module"], "{input}");
    }
}
