//! What the reader does not model exactly, it reports. `random` tries the same at random.

use std::path::Path;

use backoffice_navigator::Umbraco;
use serde_json::json;

use crate::language::node;
use crate::registering::entry_point;
use crate::*;

const HARD: &str = "tests/fixtures/load/hard";

/// The scripts in that folder whose value depends on something that the reader does not model.
const REPORTED: &str = "async-for-each copy-within fetch-then reflect-set sort-numeric then-later try-import";

#[test]
fn a_script_that_is_easy_to_misread_gives_nodes_value_or_says_that_it_does_not() {
    let real: Value = serde_json::from_str(&node(&["tests/load/random/files.mjs", HARD])).unwrap();
    assert_eq!(real.as_object().unwrap().len(), 16);
    for (file, manifests) in real.as_object().unwrap() {
        let backoffice = Loader::new().input(Path::new(HARD).join(file)).umbraco(Umbraco::None).load().unwrap();
        if REPORTED.split(' ').any(|name| file.split('.').next() == Some(name)) {
            assert_ne!(messages(&backoffice), [""; 0], "{file}");
        } else {
            assert_eq!((&dump(&backoffice)["extensions"], messages(&backoffice)), (manifests, vec![]), "{file}");
        }
    }
}

fn manifest(backoffice: &Backoffice, alias: &str) -> Value {
    backoffice.manifests(Coverage::All).extensions().iter().find(|x| x["alias"] == alias).unwrap().clone()
}

#[test]
fn a_change_to_one_of_cores_manifests_counts_and_is_kept_in_a_dump() {
    let backoffice = entry_point(
        "registry.getByAlias('Umb.Section.Media').meta.label = 'Assets';
        registry.getByAlias('Umb.Dashboard.RedirectManagement').conditions.push({ alias: 'Umb.Condition.CurrentUser.IsAdmin' });
        registry.getByAlias('Umb.EntityAction.Document.Delete').weight = 1;",
    );
    let dumped = script(&[("dump.json", &dump(&backoffice).to_string())]);
    for backoffice in [&backoffice, &dumped] {
        assert_eq!(messages(backoffice), [""; 0]);
        assert_eq!(manifest(backoffice, "Umb.Section.Media")["meta"]["label"], "Assets");
        let conditions = manifest(backoffice, "Umb.Dashboard.RedirectManagement")["conditions"].clone();
        assert_eq!(conditions[1], json!({ "alias": "Umb.Condition.CurrentUser.IsAdmin" }));
        // With a kind, `getByAlias` gives a copy.
        assert_ne!(manifest(backoffice, "Umb.EntityAction.Document.Delete")["weight"], 1);
    }
    let order =
        |x: &Backoffice| x.manifests(Coverage::All).extensions().iter().position(|x| x["alias"] == "Umb.Section.Media");
    assert_eq!(order(&backoffice), order(&entry_point("")));
}

#[test]
fn a_change_to_a_registered_manifest_that_cannot_be_followed_is_reported() {
    for body in [
        "if (window.flag) registry.getByAlias('Umb.Section.Media').weight = 1;",
        "registry.getByAlias('Umb.Section.Media').meta.label = window.label;",
        "registry.getByAlias(window.alias).weight = 1;",
        "Reflect.set(registry.getByAlias('Umb.Section.Media'), 'weight', 1);",
        "registry.byAlias('Umb.Section.Media').subscribe((section) => (section.weight = 1));",
        "host.observe(registry.byType('section'), (all) => all.forEach((section) => section.conditions.push({})));",
        "registry.getAllExtensions().pop();",
        "registry.clear();",
        "const one = menu('A'); registry.register(one); one.alias = 'B';",
    ] {
        assert_ne!(messages(&entry_point(body)), [""; 0], "{body}");
    }
}

#[test]
fn what_follows_a_failure_that_the_script_expects_is_in_doubt() {
    for body in [
        "try { await import('@acme/optional'); registry.register(menu('A')); } catch {}",
        "import('@acme/optional').then(() => registry.register(menu('A'))).catch(() => {});",
        "fetch('/x').then(() => registry.register(menu('A')), () => {});",
        "const check = () => { if (window.old) throw 1; }; try { check(); registry.register(menu('A')); } catch {}",
        "let isReady = false; window.addEventListener('x', () => isReady && registry.register(menu('A'))); isReady = true;",
        "window.start({ onReady() { registry.register(menu('A')); } });",
        "window.onload = () => registry.register(menu('A'));",
        "(window.flag ? () => registry.register(menu('A')) : () => {})();",
    ] {
        let backoffice = entry_point(body);
        let found: Vec<_> = backoffice.diagnostics().iter().map(|x| (x.rule.as_str(), x.alias.as_deref())).collect();
        assert_eq!((aliases(&backoffice), found), (vec![], vec![("runtime-registration", Some("A"))]), "{body}");
    }
}

#[test]
fn what_packages_really_do_stays_exact() {
    for body in [
        "host.consumeContext('token', async () => { const all = []; await fetch('/x'); all.push(menu('A')); registry.registerMany(all); });",
        "const all = []; const add = async () => { await fetch('/x'); all.push(menu('A')); }; await add(); registry.registerMany(all);",
        "const one = menu('A'); console.log(one, JSON.stringify(one, null, 2)); host.provideContext('token', one); registry.register(one);",
        "const one = menu('A'); window.names.includes(one); registry.register(one);",
        "class Element extends HTMLElement { static alias = 'A'; } customElements.define('a-b', Element); registry.register(menu(Element.alias));",
        "try { await host.getContext('token'); registry.register(menu('A')); } catch (error) { console.error(error); }",
        "host.observe(registry.byType('menu'), (all) => window.show(all)); registry.register(menu('A'));",
        "registry.register(new (class { type = 'menu'; get alias() { return 'A'; } })());",
    ] {
        let backoffice = entry_point(body);
        assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["A".to_owned()], vec![]), "{body}");
    }
}

#[test]
fn an_order_of_turns_that_matters_is_reported() {
    for body in [
        "let isReady = false; setTimeout(() => isReady && registry.register(menu('A'))); isReady = true;",
        "const timer = setTimeout(() => registry.register(menu('A'))); if (window.flag) clearTimeout(timer);",
        "setTimeout(() => registry.unregister('A')); registry.register(menu('A'));",
    ] {
        assert!(messages(&entry_point(body)).concat().contains("code that runs later (a.js:3) comes first"), "{body}");
    }
}

#[test]
fn an_error_that_nothing_catches_is_reported() {
    let backoffice = entry_point("const settings = {};\nsettings.menu.alias;\nregistry.register(menu('A'));");
    assert_eq!(places(backoffice.diagnostics()), ["script-throws a.js:4:1"]);
}

#[test]
fn import_meta_glob_reads_like_what_vite_builds() {
    let output = tempfile::tempdir().unwrap();
    let program = "import { build } from 'vite'; const [root, outDir] = process.argv.slice(1);
        await build({ root, logLevel: 'error', build: { outDir } });
        console.log(JSON.stringify((await import(`${outDir}/index.mjs`)).manifests));";
    let root = "tests/fixtures/load/globbed";
    let built: Value =
        serde_json::from_str(&node(&["--input-type=module", "-e", program, root, output.path().to_str().unwrap()]))
            .unwrap();
    let backoffice = Loader::new().input(format!("{root}/src/index.ts")).load().unwrap();
    assert_eq!((&dump(&backoffice)["extensions"], messages(&backoffice)), (&built, vec![]));
    assert_eq!(aliases(&backoffice), ["A.B", "A", "B", "A.B.Lazy", "Keys"].map(|alias| format!("Acme.{alias}")));
}

#[test]
fn an_address_beside_the_module_leads_to_its_file() {
    let source = "const base = new URL('./parts/', import.meta.url);
        export default [{ type: 'bundle', alias: 'One', js: new URL('./parts/one.js?v=1', import.meta.url).href },
        { type: 'bundle', alias: 'Two', js: `${base}two.js` }, { type: 'bundle', alias: 'Three', js: () => import(new URL('three.js', base).pathname) },
        { type: 'modal', alias: 'Lost', element: new URL('../lost.js', base).toString() },
        { type: 'menu', alias: 'Text', meta: { icon: new URL('./a.svg', import.meta.url).href } }];";
    let [one, two, three] = ["1", "2", "3"].map(bundle);
    let backoffice =
        script(&[("a.js", source), ("parts/one.js", &one), ("parts/two.js", &two), ("parts/three.js", &three)]);
    assert_eq!(aliases(&backoffice), ["One", "Two", "Three", "Lost", "Text", "1", "2", "3"]);
    let expected = [
        "in `Text`, `meta.icon` cannot be read: a file's address is known only at run time",
        "`Lost` points at `lost.js`, but there is no such file",
    ];
    assert_eq!(messages(&backoffice), expected);
}

#[test]
fn a_change_that_comes_by_a_detour_is_not_missed() {
    for change in [
        "window.change(Object.create(meta));",
        "({ [window.key]: 1 }).list?.push((meta.x = 2));",
        "const down = (n) => (n ? down(n - 1) : (meta.x = 2)); if (window.flag) down(2);",
        "meta.x = ['0', 'x', '1', 'F'].sort((a, b) => b - a)[0];",
    ] {
        let backoffice =
            entry_point(&format!("const meta = {{ x: 1 }}; {change} registry.register({{ ...menu('A'), meta }});"));
        assert!(messages(&backoffice).concat().starts_with("in `A`, `meta"), "{change}");
    }
}
