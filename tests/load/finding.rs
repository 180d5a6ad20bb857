//! From folders to packages, and from URLs and imports to files.

use backoffice_navigator::{LoadError, Severity, Umbraco};

use crate::*;

fn vite(build: &str) -> String {
    format!(
        "import {{ defineConfig }} from 'vite'; import path, {{ resolve }} from 'node:path'; import {{ fileURLToPath }} from 'url';
        export default defineConfig(({{ mode }}) => ({{ build: {{ rollupOptions: {{ external: [/^@umbraco/] }}, {build} }} }}));"
    )
}

#[test]
fn a_url_resolves_beside_its_package_file_whatever_the_folder_is_called() {
    let json = package("P", "/App_Plugins/Acme/dist/cr%C3%A8me.js?v=%CACHE_BUSTER%");
    let backoffice = folder(&[("my café/Umbraco-Package.json", &json), ("my café/dist/crème.js", &bundle("A"))]);
    assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["P".into(), "A".into()], vec![]));
    assert_eq!(dump(&backoffice)["provenance"]["A"]["origin"]["file"], "my café/dist/crème.js");
    assert_eq!(backoffice.source_line("my café/dist/crème.js", 1), Some(bundle("A")));
}

#[test]
fn a_url_leads_to_the_source_that_vite_builds_it_from() {
    for (build, built) in [
        ("lib: { entry: 'src/main.ts' }", "client.js"),
        ("lib: { entry: resolve(__dirname, 'src/main.ts'), fileName: 'acme' }", "acme.js"),
        (
            "lib: { entry: path.join(import.meta.dirname, 'src', 'main.ts'), fileName: (format) => `a.${format}.js` }",
            "a.es.js",
        ),
        (
            "lib: { entry: { other: 'src/other.ts', named: fileURLToPath(new URL('./src/main.ts', import.meta.url)) } }",
            "named.js",
        ),
        ("lib: { entry: ['src/other.ts', 'src/main.ts'] }", "main.js"),
        ("rollupOptions: { input: { app: 'src/main.ts' }, output: { entryFileNames: 'js/[name].js' } }", "js/app.js"),
        ("lib: { entry: 'src/main.ts', fileName: () => `a.${Date.now()}.js` }", "a.123.js"),
    ] {
        let backoffice = folder(&[
            ("Client/vite.config.ts", &vite(build)),
            ("Client/package.json", r#"{ "name": "@acme/client" }"#),
            ("Client/public/umbraco-package.json", &package("P", &format!("/App_Plugins/P/{built}"))),
            ("Client/src/main.ts", &bundle("A")),
            ("Client/src/other.ts", "export const settings = { size: 1 };"),
        ]);
        assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["P".into(), "A".into()], vec![]), "{build}");
        assert_eq!(backoffice.packages(), ["P"]);
    }
}

#[test]
fn source_wins_over_built_output_and_two_copies_count_once() {
    let (json, config) = (
        package("P", "/App_Plugins/P/p.js"),
        vite("lib: { entry: 'main.ts', fileName: 'p' }, outDir: '../App/wwwroot/App_Plugins/P'"),
    );
    let (fresh, stale, built) = (bundle("Fresh"), bundle("Stale"), "App/wwwroot/App_Plugins/P");
    let files = [
        ("App/App.csproj", ""),
        ("App/wwwroot/App_Plugins/P/umbraco-package.json", &json),
        ("App/wwwroot/App_Plugins/P/p.js", &stale),
        ("Client/vite.config.ts", &config),
        ("Client/public/umbraco-package.json", &json),
        ("Client/main.ts", &fresh),
    ];
    assert_eq!((aliases(&folder(&files)), messages(&folder(&files))), (vec!["P".into(), "Fresh".into()], vec![]));
    assert_eq!(aliases(&loader(&files).input(built).load().unwrap()), ["P", "Stale"]);
    let unbuilt: Vec<_> = files.into_iter().filter(|(path, _)| !path.ends_with("p.js")).collect();
    assert_eq!(aliases(&loader(&unbuilt).input(built).load().unwrap()), ["P", "Fresh"]);
}

#[test]
fn a_vite_entry_that_no_json_names_is_a_package() {
    let backoffice = folder(&[
        ("a/vite.config.js", &vite("lib: { entry: 'index.js' }")),
        ("a/package.json", r#"{ "name": "acme", "devDependencies": { "@umbraco-cms/backoffice": "^17.0.0" } }"#),
        ("a/index.js", "export const onInit = (_, registry) => registry.register({ type: 'menu', alias: 'A' });"),
        ("docs/vite.config.js", "export default { build: { lib: { entry: 'site.js' } } };"),
        ("docs/site.js", &bundle("NotForUmbraco")),
    ]);
    assert_eq!((aliases(&backoffice), backoffice.packages()), (vec!["A".into()], &["acme".to_owned()][..]));
    assert_eq!(backoffice.umbraco(), "Umbraco 17.1.0 (built in, as a/package.json asks)");
}

#[test]
fn imports_follow_aliases_import_maps_and_workspaces() {
    let source =
        "import { a } from '@/a'; import { b } from '#b'; import { c } from '@acme/mapped'; import { d } from './d';
        import { e } from '@acme/sibling'; export default { type: 'menu', alias: a + b + c + d + e };";
    let mapped =
        r#"{ "name": "M", "extensions": [], "importmap": { "imports": { "@acme/mapped": "/App_Plugins/M/c.js" } } }"#;
    let backoffice = loader(&[
        ("package.json", r#"{ "workspaces": ["clients/*"] }"#),
        ("clients/p/main.ts", source),
        ("clients/p/vite.config.ts", "export default { resolve: { alias: { '@': '/src' } } };"),
        (
            "clients/p/tsconfig.json",
            r#"{ "extends": "@not/installed", /* c */ "references": [{ "path": "./tsconfig.app.json" }], }"#,
        ),
        ("clients/p/tsconfig.app.json", r##"{ "compilerOptions": { "paths": { "#*": ["./lib/*.js"] } } }"##),
        ("clients/p/src/a.ts", "export const a = 'a';"),
        ("clients/p/lib/b.ts", "export const b = 'b';"),
        ("m/umbraco-package.json", mapped),
        ("m/c.js", "export const c = 'c';"),
        ("clients/p/d/index.ts", "export const d = 'd';"),
        ("clients/sibling/package.json", r#"{ "name": "@acme/sibling" }"#),
        ("clients/sibling/vite.config.ts", &vite("lib: { entry: 'e.ts' }")),
        ("clients/sibling/e.ts", "export const e = 'e';"),
    ]);
    let backoffice = backoffice.input("clients/p/main.ts").input("m").load().unwrap();
    assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["abcde".into()], vec![]));
}

#[test]
fn globs_and_names_choose_among_packages() {
    let json =
        ["A", "B", "C", "D"].map(|name| format!(r#"{{ "name": "{name}", "id": "id.{name}", "extensions": [] }}"#));
    let files = [
        ("src/a/umbraco-package.json", json[0].as_str()),
        ("tests/site/b/umbraco-package.json", &json[1]),
        ("node_modules/c/umbraco-package.json", &json[2]),
        ("src/bin/d/umbraco-package.json", &json[3]),
    ];
    let names = |loader: Loader| loader.load().unwrap().packages().join(" ");
    let all = || loader(&files).input(".");
    assert_eq!(names(all()), "A B");
    assert_eq!(names(all().exclude("tests")), "A");
    assert_eq!(names(all().include("tests/**")), "B");
    assert_eq!(names(all().include("node_modules/c")), "C");
    assert_eq!(names(loader(&files).input("src/bin")), "D");
    assert_eq!(names(all().package("id.B")), "B");
    let Err(LoadError::NoInput(diagnostics)) = all().package("E").load() else { panic!() };
    assert_eq!(diagnostics[0].message, "no package is called `E`; found: `A`, `B`");
    let Err(LoadError::NoInput(diagnostics)) = all().include("[").load() else { panic!() };
    assert_eq!(diagnostics[0].rule, "invalid-glob");
}

#[test]
fn a_site_is_read_as_its_server_reads_it() {
    let backoffice = folder(&[
        ("Site.csproj", r#"<Project Sdk="Microsoft.NET.Sdk.Web"><PackageReference Include="Umbraco.Cms" /></Project>"#),
        ("App_Plugins/A/umbraco-package.json", &package("A", "/App_Plugins/Shared/a.js")),
        ("App_Plugins/Shared/a.js", &bundle("Shared")),
        ("App_Plugins/Vendor/Deep/umbraco-package.json", &package("Deep", "/App_Plugins/Vendor/Deep/a.js")),
    ]);
    assert_eq!(aliases(&backoffice), ["A", "Shared"]);
    let expected =
        ["nuget-packages-unseen Site.csproj", "package-not-served App_Plugins/Vendor/Deep/umbraco-package.json"];
    assert_eq!(places(backoffice.diagnostics()), expected);
}

#[test]
fn a_url_in_the_wrong_case_is_an_error_on_any_file_system() {
    let backoffice =
        folder(&[("umbraco-package.json", &package("P", "/App_Plugins/P/acme.js")), ("Acme.js", &bundle("A"))]);
    assert_eq!(places(backoffice.diagnostics()), ["script-path-case umbraco-package.json:1:65"]);
    assert_eq!(backoffice.diagnostics()[0].alias.as_deref(), Some("P"));
}

#[test]
fn the_choice_of_core_is_explained() {
    let load = |umbraco| loader(&[]).umbraco(umbraco).load();
    assert_eq!(load(Umbraco::Auto).unwrap().umbraco(), "Umbraco 18.3.2 (built in)");
    assert_eq!(load(Umbraco::Major(15)).unwrap().umbraco(), "Umbraco 16.5.1 (built in, the nearest to 15)");
    assert!(load(Umbraco::None).unwrap().manifests(Coverage::All).extensions().is_empty());
    assert!(matches!(load(Umbraco::Folder("nowhere".into())), Err(LoadError::InvalidUmbraco(_))));
}

fn with_id(id: &str, alias: &str) -> String {
    format!(r#"{{ "id": "{id}", "name": "Same", "extensions": [{{ "type": "menu", "alias": "{alias}" }}] }}"#)
}

#[test]
fn packages_that_share_only_a_name_all_load() {
    let unnamed = r#"{ "name": "Same", "extensions": [{ "type": "menu", "alias": "C" }] }"#;
    let backoffice = folder(&[
        ("a/vite.config.ts", "export default {};"),
        ("a/public/umbraco-package.json", &with_id("a", "A")),
        ("b/wwwroot/App_Plugins/B/umbraco-package.json", &with_id("b", "B")),
        ("c/umbraco-package.json", unnamed),
    ]);
    assert_eq!((aliases(&backoffice).join(" "), messages(&backoffice)), ("A B C".into(), vec![]));
}

#[test]
fn a_package_in_two_folders_is_named_with_both() {
    let json = with_id("a", "A");
    for (second, severity) in [("App_Plugins/P.Old", Severity::Warning), ("Demo/App_Plugins/P", Severity::Note)] {
        let second = format!("{second}/umbraco-package.json");
        let backoffice = folder(&[("App_Plugins/P/umbraco-package.json", &json), (&second, &json)]);
        let [found] = backoffice.diagnostics() else { panic!("{:?}", messages(&backoffice)) };
        assert_eq!((found.rule.as_str(), found.severity), ("duplicate-package", severity));
        assert!(found.message.contains("`App_Plugins/P/umbraco-package.json`") && found.message.contains(&second));
    }
    let newer = json.replace("}]", r#"}, { "type": "menu", "alias": "B" }]"#);
    let both = folder(&[("App_Plugins/P/umbraco-package.json", &json), ("App_Plugins/Q/umbraco-package.json", &newer)]);
    assert_eq!((aliases(&both).join(" "), both.diagnostics()[0].rule.as_str()), ("A B".into(), "duplicate-package"));
}

#[test]
fn a_script_that_an_unread_build_may_make_is_not_called_missing() {
    let json = package("P", "/App_Plugins/P/p.js");
    let last_rule = |files: &[(&str, &str)]| {
        let files = [files, &[("P/public/umbraco-package.json", json.as_str())]].concat();
        folder(&files).diagnostics().last().unwrap().rule.clone()
    };
    for files in [
        &[("P/rsbuild.config.ts", "")][..],
        &[("P/webpack.prod.js", "")],
        &[("P/vite.editor.config.ts", "")],
        &[("P/package.json", r#"{ "scripts": { "build": "node make.js" } }"#)],
        &[("P/vite.config.ts", "import { list } from 'x'; export default { build: { lib: { entry: list() } } };")],
        &[("P/vite.config.ts", "export { default } from './generated.js';")],
        &[("P/P.csproj", ""), ("Client/rollup.config.js", "export default { dir: '../P/App_Plugins/P' };")],
    ] {
        assert_eq!(last_rule(files), "unbuilt-script", "{files:?}");
    }
    let other = "export default { build: { lib: { entry: 'a.ts' } } };";
    let scripts = r#"{ "scripts": { "build": "tsc && vite build" } }"#;
    for files in [
        &[][..],
        &[("P/vite.config.ts", other), ("P/a.ts", ""), ("P/package.json", scripts)],
        &[("P/P.csproj", ""), ("docs/webpack.config.js", "")],
    ] {
        assert_eq!(last_rule(files), "missing-script", "{files:?}");
    }
}
