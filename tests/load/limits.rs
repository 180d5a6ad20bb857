//! Past a limit, one file is refused and the rest still loads.

use crate::bad_input::beside_a_good_package;
use crate::*;

fn assert_refused(name: &str, content: &str, limit: &str) {
    let backoffice = beside_a_good_package(&[(name, content.as_bytes())]);
    let messages = messages(&backoffice);
    let is_named = |message: &str| message.starts_with(&format!("`bad/{name}` is not read")) && message.contains(limit);
    assert!(matches!(messages[..], [only] if is_named(only)), "{}: {messages:?}", &content[..content.len().min(60)]);
    assert!(!backoffice.is_complete());
}

#[test]
fn file_size() {
    assert_refused("a.js", &" ".repeat((16 << 20) + 1), "16 MiB");
    assert_refused("umbraco-package.json", &" ".repeat((32 << 20) + 1), "32 MiB");
    assert_refused("umbraco-package.json", &format!("[{}0]", "0,".repeat(2_000_000)), "2000000 values");
    assert_refused("a.js", &(0..=20_000).map(|n| format!("import './{n}.js';")).collect::<String>(), "20000 imports");
}

#[test]
fn a_script_that_is_too_large_to_link_still_loads_and_says_so() {
    for bulk in [";".repeat(200_001), format!("function never() {{ {} }}", "import('./x.js');".repeat(20_001))] {
        let script = bundle("Large.Menu") + &bulk;
        let backoffice = beside_a_good_package(&[("a.js", script.as_bytes()), ("x.js", b"export {};")]);
        assert!(aliases(&backoffice).contains(&"Large.Menu".to_owned()));
        let messages = messages(&backoffice);
        assert!(
            matches!(messages[..], [only] if only.starts_with("the imports of `bad/a.js` are not checked")),
            "{messages:?}"
        );
    }
}

#[test]
fn nesting() {
    for opener in [
        "[",
        "(",
        "{",
        "`${",
        "!",
        "- ",
        "a=",
        "a=>",
        "a?b:",
        "new ",
        "if(a)",
        "if(a);else ",
        "if(a){}else ",
        "a:",
        "2**",
        "do ",
        "class extends ",
        "a<",
        "a++/(",
        "{}/(",
        "async()=>",
    ] {
        assert_refused("a.js", &opener.repeat(200_000), "nesting limit");
    }
    assert_refused("umbraco-package.json", &"[".repeat(200_000), "nesting limit");
}

#[test]
fn long_chains_are_not_deep() {
    let lines = "a = b < c\n".repeat(2_000);
    let source = format!(
        "let a, b, c\n{lines}export default {{ type: 'menu', alias: 'A', weight: 0{} }}",
        " + 1".repeat(50_000)
    );
    let backoffice = script(&[("a.ts", &source)]);
    assert_eq!((&dump(&backoffice)["extensions"][0]["weight"], messages(&backoffice)), (&50_000.into(), vec![]));
}

#[test]
fn recursion() {
    for source in [
        "const f = () => f(); f();",
        "const a = { get b() { return a.b; } }; export default { type: 'menu', alias: 'A', a };",
        "const a = []; a.push(a); `${a}`;",
        "class A extends A {} new A();",
        &format!("a{};", ".b".repeat(200_000)),
    ] {
        assert_refused("a.js", source, "recursion limit");
    }
}

#[test]
fn steps() {
    assert_refused("a.js", "for (;;);", "evaluation steps");
    assert_refused("a.js", "const a = 'x'.repeat(3e7), b = 'x'.repeat(3e7); for (;;) a === b;", "evaluation steps");
}

#[test]
fn value_size() {
    for source in [
        "let s = 'x'; for (;;) s += s;",
        "let a = [1]; for (;;) a = [...a, ...a];",
        "'x'.repeat(2 ** 40);",
        "[].length = 2 ** 32 - 1;",
        "let a = ['x'.repeat(1e6)]; for (let i = 0; i < 40; i++) a = [a, a]; export default { type: 'menu', alias: 'A', a };",
    ] {
        assert_refused("a.js", source, "value size limit");
    }
}

#[test]
fn manifest_count() {
    assert_refused("a.js", "export default [...'x'.repeat(50001)];", "50000 manifests");
    let import = "import { umbExtensionsRegistry as registry } from '@umbraco-cms/backoffice/extension-registry';";
    assert_refused("a.js", &format!("{import} for (let n = 0; ; n++) registry.exclude(`A${{n}}`);"), "50000 manifests");
    let sharers = "const conditions = []; for (let n = 0; n < 2000; n++) registry.register({ type: 'menu', alias: `A${n}`, conditions });";
    assert_refused("a.js", &format!("{import} {sharers} for (;;) registry.appendCondition('A1', {{}});"), "value size");
}

#[test]
fn a_bundle_that_registers_bundles_without_end_is_stopped() {
    let source = "let n = 0; const next = () => ({ type: 'bundle', alias: `B${n++}`, js: () => ({ next: next() }) }); export default next();";
    assert_refused("a.js", source, "50000 manifests");
}

#[test]
fn a_value_that_contains_itself_loses_only_that_field() {
    let backoffice = script(&[("a.js", "export const a = { type: 'menu', alias: 'A', meta: {} }; a.meta.self = a;")]);
    assert_eq!(aliases(&backoffice), ["A"]);
    assert_eq!(messages(&backoffice), ["in `A`, `meta.self` cannot be read: it contains itself"]);
}

#[test]
fn import_cycles_end() {
    let backoffice = script(&[
        ("a.js", "export * from './b.js'; export const name = () => 'A'; export { loop } from './b.js';"),
        (
            "b.js",
            "export * from './a.js'; import { name, loop } from './a.js'; export { loop }; export const b = { type: 'menu', alias: name() };",
        ),
    ]);
    assert_eq!(aliases(&backoffice), ["A"]);
}

#[cfg(unix)]
#[test]
fn link_cycles_end() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, content: String| std::fs::write(root.path().join(name), content).unwrap();
    write("umbraco-package.json", package("P", "/App_Plugins/P/a.js"));
    write("a.js", format!("import './x/a.js'; import './y/a.js'; {}", bundle("A")));
    for link in ["x", "y"] {
        std::os::unix::fs::symlink(".", root.path().join(link)).unwrap();
    }
    let backoffice = Loader::new().input(root.path()).load().unwrap();
    assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["P".into(), "A".into()], vec![]));
}
