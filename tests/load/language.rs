//! The evaluator, against Node and against real bundlers' output.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::*;

pub fn node(arguments: &[&str]) -> String {
    let output = Command::new("node").args(arguments).output().expect("this test needs Node");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read(path: impl AsRef<Path>) -> Value {
    let backoffice = Loader::new().input(path.as_ref()).load().unwrap();
    assert_eq!(backoffice.diagnostics(), [], "{}", path.as_ref().display());
    dump(&backoffice)
}

#[test]
fn javascript_gives_what_node_gives() {
    let path = "./tests/fixtures/load/language/index.js";
    let program = format!("import('{path}').then((module) => console.log(JSON.stringify(module.manifests)))");
    let expected: Vec<Value> = serde_json::from_str(&node(&["-e", &program])).unwrap();
    let read = read(path);
    for (index, case) in expected.iter().enumerate() {
        assert_eq!(read["extensions"][index].to_string(), case.to_string());
    }
    assert!(expected.len() > 10);
}

#[test]
fn minified_output_of_esbuild_and_vite_reads_like_its_source() {
    let facts = |dump: Value| {
        let edits: Vec<_> = dump["edits"].as_array().unwrap().iter().map(|edit| edit["alias"].clone()).collect();
        let patterns: Vec<_> =
            dump["hints"]["pathPatterns"].as_object().into_iter().flatten().map(|(_, x)| x).collect();
        json!([dump["extensions"], edits, dump["hints"]["routes"], patterns])
    };
    let source = facts(read("tests/fixtures/load/bundled/src/index.ts"));
    assert_eq!(source[0].as_array().unwrap().len(), 10);
    assert_eq!(source[2], json!({ "Acme.Workspace": { "paths": ["create/:kind", "edit/:unique"], "complete": true } }));

    let output = tempfile::tempdir().unwrap();
    node(&["tests/fixtures/load/bundled/build.mjs", output.path().to_str().unwrap()]);
    let builds: Vec<_> = std::fs::read_dir(&output).unwrap().map(|entry| entry.unwrap().path()).collect();
    for build in &builds {
        assert_eq!(facts(read(build.join("index.js"))), source, "{}", build.display());
    }
    assert_eq!(builds.len(), 8);
}

#[test]
fn typescript_namespaces_and_json_imports_have_values() {
    let backoffice = script(&[
        (
            "a.ts",
            "import data, { name } from './data.json'; import styles from './a.css?inline';
            import { OnlyAType } from './not-generated-yet';
            namespace Acme.Names { export const menu = <string>'Acme.Menu'; }
            class Box { constructor(readonly size: number) {} }
            export const a = { type: 'menu', alias: Acme.Names.menu!, name, meta: [data.list, new Box(2).size] } satisfies OnlyAType;
            document.head.append(styles);",
        ),
        ("data.json", r#"{ "name": "Acme", "list": [1] }"#),
    ]);
    assert_eq!(backoffice.diagnostics(), []);
    let expected = json!([{ "type": "menu", "alias": "Acme.Menu", "name": "Acme", "meta": [[1], 2] }]);
    assert_eq!(dump(&backoffice)["extensions"], expected);
}

#[test]
fn constants_come_from_a_package_that_has_only_declarations() {
    let backoffice = script(&[
        (
            "a.ts",
            "import { MENU, TYPES, Kind, Action, LOOSE } from '@vendor/forms';
            export default { type: 'menuItem', alias: 'A', api: Action, meta: [MENU, TYPES.form, Kind.Tree], name: LOOSE };",
        ),
        ("node_modules/@vendor/forms/package.json", r#"{ "name": "@vendor/forms", "types": "./dist/index.d.ts" }"#),
        ("node_modules/@vendor/forms/dist/index.d.ts", "export * from './constants.js'; export declare class Action {}"),
        (
            "node_modules/@vendor/forms/dist/constants.d.ts",
            "export declare const MENU = 'Forms.Menu'; export declare const TYPES: { readonly form: 'form' };
            export declare enum Kind { Tree = 'tree' } export declare const LOOSE: string;",
        ),
    ]);
    let expected =
        json!([{ "type": "menuItem", "alias": "A", "api": "[code]", "meta": ["Forms.Menu", "form", "tree"] }]);
    assert_eq!(dump(&backoffice)["extensions"], expected);
    assert!(messages(&backoffice)[0].contains("`LOOSE` is declared without its value"));
}
