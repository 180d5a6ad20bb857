//! Each fault is named with its place, and the other packages still load.

use backoffice_navigator::LoadError;

use crate::*;

/// Loads `bad/`, whose bundle is `a.js` unless `files` has a package file of its own, beside a good package.
pub fn beside_a_good_package(files: &[(&str, &[u8])]) -> Backoffice {
    let defaults = [
        ("bad/umbraco-package.json".to_owned(), package("Bad", "/App_Plugins/Bad/a.js").into_bytes()),
        ("good/umbraco-package.json".to_owned(), package("Good", "/App_Plugins/Good/a.js").into_bytes()),
        ("good/a.js".to_owned(), bundle("Good.Menu").into_bytes()),
    ];
    let all = defaults.into_iter().chain(files.iter().map(|(name, bytes)| (format!("bad/{name}"), bytes.to_vec())));
    let backoffice = Loader::new().file_system(Arc::new(all.collect::<MemoryFileSystem>())).input(".").load().unwrap();
    assert!(aliases(&backoffice).contains(&"Good.Menu".to_owned()));
    backoffice
}

#[test]
fn a_file_that_cannot_be_read_is_an_error_at_its_place() {
    for (name, content, place, cause) in [
        ("other.js", "", "missing-script bad/umbraco-package.json:1:69", "no such file"),
        (
            "umbraco-package.json",
            "{\n \"extensions\": [{},\n]}",
            "invalid-json bad/umbraco-package.json:2:19",
            "trailing comma",
        ),
        ("umbraco-package.json", "{\r // é\r}", "invalid-json bad/umbraco-package.json:2:2", "a comment"),
        (
            "umbraco-package.json",
            r#"{ "name": "B", "Extensions": [] }"#,
            "invalid-package bad/umbraco-package.json:1:1",
            "case-sensitive",
        ),
        ("a.js", "// é\r\nconst é = [1 2];", "syntax-error bad/a.js:2:14", "Expected `,`"),
        ("a.js", "\nexport * from './gone.js';", "unresolved-import bad/a.js:2:15", "`./gone.js`"),
        ("a.js", "throw new Error('no');", "script-throws bad/a.js:1:1", "always reached"),
    ] {
        let backoffice = beside_a_good_package(&[(name, content.as_bytes())]);
        assert_eq!(places(backoffice.diagnostics()), [place]);
        assert!(messages(&backoffice)[0].contains(cause), "{:?}", messages(&backoffice));
        assert!(!backoffice.is_complete());
    }
}

#[test]
fn a_broken_import_costs_only_its_own_manifests() {
    let source = "import { a } from './gone.js'; import { b } from './broken.js'; import { c } from 'library';
        export const manifests = [...a, ...b, ...c, { type: 'menu', alias: 'Kept' }];";
    let backoffice = script(&[("a.js", source), ("broken.js", "export const b = [")]);
    assert_eq!(aliases(&backoffice), ["Kept"]);
    let expected = ["unresolved-import a.js:1:19", "syntax-error broken.js:1:19", "unresolved-import a.js:1:83"];
    assert_eq!(places(backoffice.diagnostics()), expected);
}

#[test]
fn nothing_readable_is_an_error() {
    let files = [("empty/readme.md", ""), ("a.js", "const = 1;"), ("dump.json", r#"{ "kinds": [], "extensions": 1 }"#)];
    for (input, place) in [
        ("gone.json", "missing-file gone.json"),
        ("empty", "no-package -"),
        ("a.js", "syntax-error a.js:1:7"),
        ("dump.json", "invalid-dump dump.json:1:30"),
    ] {
        let Err(LoadError::NoInput(diagnostics)) = loader(&files).input(input).load() else { panic!("{input}") };
        assert_eq!(places(&diagnostics), [place]);
    }
}

#[test]
fn what_the_server_rejects_is_said_and_read_anyway() {
    let json = br#"{ "version": 1, "extensions": [{ "type": "menu", "alias": "A" }, { "type": "menu" }] }"#;
    let backoffice = beside_a_good_package(&[("umbraco-package.json", json)]);
    assert_eq!(aliases(&backoffice)[0], "A");
    let expected = [
        "Umbraco's server rejects this file: `name` must be text",
        "Umbraco's server rejects this file: `version` must be text",
        "this manifest has no `alias`, so Umbraco does not register it",
    ];
    assert_eq!(messages(&backoffice), expected);
}

#[test]
fn files_read_alike_however_they_are_saved() {
    let (json, source) =
        (package("Bad", "/App_Plugins/Bad/a.js").replace(", ", ",\n"), format!("// note\n{}", bundle("Crème")));
    let utf16 = |text: &str| [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [(Saving<'_>, usize); 4] = [
        (&|text| format!("\u{feff}{text}").into(), 0),
        (&|text| text.replace('\n', "\r\n").into(), 0),
        (&|text| text.replace('\n', "\r").into(), 0),
        (&utf16, 2),
    ];
    for (save, warnings) in forms {
        let backoffice = beside_a_good_package(&[("umbraco-package.json", &save(&json)), ("a.js", &save(&source))]);
        assert_eq!(dump(&backoffice)["provenance"]["Crème"]["origin"]["line"], 2);
        assert_eq!(
            backoffice.diagnostics().iter().map(|x| x.rule.as_str()).collect::<Vec<_>>(),
            vec!["file-encoding"; warnings]
        );
    }
    let latin = beside_a_good_package(&[("a.js", b"\nexport const a = 'Cr\xe8me';")]);
    assert_eq!(places(latin.diagnostics()), ["file-encoding bad/a.js:2:21"]);
}

#[test]
fn an_extension_in_capitals_names_the_same_language() {
    let backoffice = script(&[("A.TS", "export const menu: object = { type: 'menu', alias: 'A' };")]);
    assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["A".into()], vec![]));
}
