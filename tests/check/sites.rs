//! A .NET site as the input. tests/fixtures/site is a real one after `dotnet restore`, cut down, with relative paths.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use backoffice_navigator::{CheckSettings, LoadError, Loader, Umbraco, formats};
use expect_test::expect;
use extract::MemoryFileSystem;
use serde_json::{Value, json};

const ASSETS: &str = "Site/obj/project.assets.json";
const ROOT: &str = "packages/acme.root/1.0.0/staticwebassets/App_Plugins/Root";
/// What the real server listed.
const LISTED: [&str; 7] = ["Acme.Based", "Acme.Copied", "Acme.Local", "Acme.Root", "Site.Own", "Site.Top", "Site.Web"];

#[derive(Default)]
struct Disk(BTreeMap<String, Vec<u8>>);

impl Disk {
    fn restored() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/site");
        let (mut disk, mut pending) = (Self::default(), vec![root.clone()]);
        while let Some(path) = pending.pop() {
            match std::fs::read_dir(&path) {
                Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => {
                    let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
                    disk.0.insert(name, std::fs::read(&path).unwrap());
                }
            }
        }
        disk
    }

    /// The same site, as `dotnet publish` lays it out in `out`.
    fn published() -> Self {
        let moves = [
            ("Site/App_Plugins/", "App_Plugins/"),
            ("Site/wwwroot/", "wwwroot/"),
            ("Acme.Local/wwwroot/", "wwwroot/App_Plugins/Local/"),
            ("packages/acme.root/1.0.0/staticwebassets/", "wwwroot/"),
            ("packages/acme.based/1.0.0/staticwebassets/", "wwwroot/App_Plugins/Based/"),
            ("packages/acme.forgot/1.0.0/staticwebassets/", "wwwroot/_content/Acme.Forgot/"),
        ];
        let moved = |(name, bytes): (String, Vec<u8>)| {
            Some((moves.iter().find_map(|(from, to)| Some(format!("out/{to}{}", name.strip_prefix(from)?)))?, bytes))
        };
        let libraries = json!({ "libraries": { "Umbraco.Cms.Core/17.1.0": { "type": "package" } } });
        Self(Self::restored().0.into_iter().filter_map(moved).collect())
            .with("out/Site.deps.json", libraries.to_string())
    }

    fn with(mut self, name: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.to_owned(), content.into());
        self
    }

    fn without(mut self, prefix: &str) -> Self {
        self.0.retain(|name, _| !name.starts_with(prefix));
        self
    }

    fn edit(self, name: &str, from: &str, to: &str) -> Self {
        let text = String::from_utf8(self.0[name].clone()).unwrap();
        assert!(text.contains(from), "{name} has no {from}");
        self.with(name, text.replace(from, to))
    }

    fn edit_assets(self, change: impl FnOnce(&mut Value)) -> Self {
        let mut assets = serde_json::from_slice(&self.0[ASSETS]).unwrap();
        change(&mut assets);
        self.with(ASSETS, assets.to_string())
    }

    fn loader(&self, inputs: &str) -> Loader {
        let files: MemoryFileSystem = self.0.iter().map(|(name, bytes)| (name, bytes.clone())).collect();
        inputs.split(' ').fold(Loader::new().file_system(Arc::new(files)), Loader::input)
    }

    fn check(&self, inputs: &str) -> Checked {
        Checked::of(&self.loader(inputs))
    }

    fn refusal(&self, inputs: &str) -> String {
        let Err(LoadError::NoInput(diagnostics)) = self.loader(inputs).load() else { panic!("{inputs} was loaded") };
        diagnostics.iter().map(formats::text).collect()
    }
}

struct Checked(Value);

impl Checked {
    fn of(loader: &Loader) -> Self {
        Self(serde_json::to_value(loader.check(&CheckSettings::default()).unwrap()).unwrap())
    }

    fn outcome(&self, name: &str) -> String {
        let package = self.0["packages"].as_array().unwrap().iter().find(|package| package["name"] == name);
        let words = |key: &str| package.and_then(|package| package[key].as_str());
        [words("outcome"), words("reason")].into_iter().flatten().collect::<Vec<_>>().join(": ")
    }

    /// Each finding of a rule, as `severity file: message`.
    fn findings(&self, rule: &str) -> Vec<String> {
        let of_rule = self.0["diagnostics"].as_array().unwrap().iter().filter(|finding| finding["rule"] == rule);
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        of_rule.map(|x| format!("{} {}: {}", text(&x["severity"]), text(&x["file"]), text(&x["message"]))).collect()
    }

    #[track_caller]
    fn assert_one(&self, rule: &str, words: &[&str]) {
        let findings = self.findings(rule);
        assert!(findings.len() == 1 && words.iter().all(|word| findings[0].contains(word)), "{findings:#?}");
    }
}

fn packages(loader: &Loader) -> Vec<String> {
    let mut names = loader.load().unwrap().packages().to_vec();
    names.sort();
    names
}

fn bundled(name: &str, url: &str) -> String {
    json!({ "name": name, "extensions": [{ "type": "bundle", "alias": name, "name": name, "js": url }] }).to_string()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, content) in members {
        let (mut entry, config) = zip.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(content.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

#[test]
fn a_site_has_exactly_the_packages_that_the_real_server_listed() {
    // Another version in NuGet's folder, and the build's copies, are not the site's.
    let disk = Disk::restored()
        .with(
            "packages/acme.root/2.0.0/staticwebassets/App_Plugins/Next/umbraco-package.json",
            bundled("Next", "/a.js"),
        )
        .with("Site/bin/Debug/App_Plugins/Old/umbraco-package.json", bundled("Old", "/a.js"));
    for input in ["Site", "Site/Site.csproj", ASSETS] {
        assert_eq!(packages(&disk.loader(input)), LISTED);
    }
    assert_eq!(packages(&Disk::published().loader("out")), LISTED);
    assert_eq!(packages(&disk.loader("Site").package("acme.root")), ["Acme.Root"]);
    assert_eq!(packages(&disk.without("Site/Site.csproj").loader("Site")), LISTED);
}

#[test]
fn check_ends_with_a_line_for_each_package() {
    let text = formats::text(&Disk::restored().loader("Site").check(&CheckSettings::default()).unwrap());
    let lines: Vec<_> =
        text.lines().skip_while(|line| !line.contains(" on Umbraco 18.3.2")).skip(1).map(str::trim).collect();
    expect![[r#"
        Acme.Forgot     does not load  the server does not list it
        Site.Deep       does not load  the server does not list it
        Site.Deeper     does not load  the server does not list it
        Site.Elsewhere  does not load  the server does not list it
        Acme.Based      works
        Acme.Copied     works
        Acme.Local      works
        Acme.Root       works
        Site.Own        works
        Site.Top        works
        Site.Web        works"#]]
    .assert_eq(&lines.join("\n"));
}

#[test]
fn what_the_server_will_not_list_is_a_finding() {
    expect![[r#"
        warning Site/wwwroot/App_Plugins/Deep/dist/umbraco-package.json: Umbraco's server does not read this file of `Site.Deep`: it is served as `/App_Plugins/Deep/dist/umbraco-package.json`, and the server looks only in App_Plugins and one folder below; move it there
        warning Site/wwwroot/App_Plugins/Deeper/a/b/umbraco-package.json: Umbraco's server does not read this file of `Site.Deeper`: it is served as `/App_Plugins/Deeper/a/b/umbraco-package.json`, and the server looks only in App_Plugins and one folder below; move it there
        warning Site/wwwroot/Elsewhere/umbraco-package.json: Umbraco's server does not read this file of `Site.Elsewhere`: it is served as `/Elsewhere/umbraco-package.json`, and the server looks only in App_Plugins and one folder below; move it there
        error packages/acme.forgot/1.0.0/staticwebassets/App_Plugins/Forgot/umbraco-package.json: Umbraco's server does not read this file of `Acme.Forgot`: it is served as `/_content/Acme.Forgot/App_Plugins/Forgot/umbraco-package.json`, and the server looks only in App_Plugins and one folder below; pack it with `<StaticWebAssetBasePath>/</StaticWebAssetBasePath>`"#]].assert_eq(&Disk::restored().check("Site").findings("package-not-served").join("\n"));
    assert_eq!(Disk::published().check("out").outcome("Acme.Forgot"), "does-not-load: the server does not list it");

    let old = Disk::restored().with("Site/App_Plugins/Angular/package.manifest", "{}").check("Site");
    assert!(old.outcome("Angular").starts_with("does-not-load"));
}

#[test]
fn the_site_says_which_umbraco_it_runs() {
    let asks_for_18 = r#"{ "devDependencies": { "@umbraco-cms/backoffice": "^18.0.0" } }"#;
    let disk = Disk::restored().edit(ASSETS, "18.3.2", "17.1.0").with("package.json", asks_for_18);
    let umbraco = |loader: Loader| loader.load().unwrap().umbraco().to_owned();
    assert_eq!(umbraco(disk.loader("Site")), "Umbraco 17.1.0 (built in, as Site/obj/project.assets.json asks)");
    assert_eq!(umbraco(disk.loader("Site").umbraco(Umbraco::Major(18))), "Umbraco 18.3.2 (built in)");
    assert_eq!(umbraco(Disk::published().loader("out")), "Umbraco 17.1.0 (built in, as out/Site.deps.json asks)");
}

#[test]
fn a_url_leads_into_any_part_of_the_site_and_nowhere_else() {
    let disk = Disk::restored()
        .with("Site/App_Plugins/A/umbraco-package.json", bundled("A", "/App_Plugins/A/a.js"))
        .with("Site/App_Plugins/A/a.js", "export { manifests } from '../Based/shared.js';")
        .with(
            "packages/acme.based/1.0.0/staticwebassets/shared.js",
            "export const manifests = [{ type: 'menu', alias: 'M' }];",
        )
        .edit("Acme.Local/Acme.Local.csproj", "App_Plugins/Local", "App_Plugins/$(MSBuildProjectName)");
    let backoffice = disk.loader("Site").load().unwrap();
    let menu = backoffice.explain("M", &Default::default()).unwrap();
    assert!(formats::json(&menu).contains("\"packages/acme.based/1.0.0/staticwebassets/shared.js\""));
    assert!(backoffice.files().iter().all(|file| disk.0.contains_key(&file.to_str().unwrap()[1..])));

    // Its script still lies beside its package file, but is no longer served where that says.
    let checked = disk.check("Site");
    checked.assert_one("missing-script", &["Acme.Local/wwwroot/umbraco-package.json", "/App_Plugins/Local/"]);
    assert_eq!(checked.outcome("Acme.Local"), "does-not-load: it loses 1 of its 1 manifest");
}

#[test]
fn a_projects_base_path_is_read_as_msbuild_would_or_is_said_to_be_a_guess() {
    let (project, setting) =
        ("Acme.Local/Acme.Local.csproj", "<StaticWebAssetBasePath>App_Plugins/Local</StaticWebAssetBasePath>");
    let unset = || Disk::restored().edit(project, setting, "");
    assert!(unset().check("Site").outcome("Acme.Local").starts_with("does-not-load"));
    let shared = format!("<Project><PropertyGroup>{setting}</PropertyGroup></Project>");
    assert_eq!(unset().with("Directory.Build.props", shared).check("Site").outcome("Acme.Local"), "works");
    let imported = unset().edit(project, "</Project>", r#"<Import Project="../Shared.props" /></Project>"#);
    imported.check("Site").assert_one("unread-value", &["`App_Plugins/Acme.Local` is assumed"]);
}

#[test]
fn a_project_with_a_vite_client_is_read_from_its_source_built_or_not() {
    let config = "export default { build: { lib: { entry: 'src/index.ts', fileName: 'shop' }, outDir: '../wwwroot/App_Plugins/Shop' } }";
    let file = bundled("Shop", "/App_Plugins/Shop/shop.js");
    let unbuilt = || {
        Disk::restored()
            .with("Site/Client/vite.config.ts", config)
            .with("Site/Client/package.json", r#"{ "type": "module" }"#)
            .with("Site/Client/public/umbraco-package.json", file.clone())
            .with("Site/Client/src/index.ts", "export const manifests = [{ type: 'menu', alias: 'New', name: 'New' }];")
    };
    let built = unbuilt()
        .with("Site/wwwroot/App_Plugins/Shop/umbraco-package.json", file.clone())
        .with("Site/wwwroot/App_Plugins/Shop/shop.js", "export const manifests = [];");
    for disk in [unbuilt(), built] {
        assert!(disk.loader("Site").load().unwrap().explain("New", &Default::default()).is_ok());
        let checked = disk.check("Site");
        assert_eq!((checked.outcome("Shop"), checked.findings("duplicate-package")), ("works".to_owned(), vec![]));
    }
}

#[test]
fn a_librarys_folder_is_still_searched_for_source_once_it_is_restored() {
    let assets = Disk::restored().0[ASSETS].clone();
    let disk = Disk::restored().with("Acme.Local/obj/project.assets.json", assets);
    assert_eq!(packages(&disk.loader("Acme.Local")), ["Acme.Local"]);
}

#[test]
fn two_versions_are_never_chosen_between_in_silence() {
    let stale_copy = Disk::restored().edit("Site/App_Plugins/Copied/umbraco-package.json", "1.0.0", "0.9.0");
    stale_copy
        .check("Site")
        .assert_one("duplicate-package", &["Site/App_Plugins/Copied", "0.9.0", "acme.copied/1.0.0"]);

    let edited = Disk::restored().edit("Site/Site.csproj", r#"Root" Version="1.0.0""#, r#"Root" Version="1.1""#);
    edited.check("Site").assert_one("stale-restore", &["`Acme.Root` 1.1, but was restored with 1.0.0"]);
    let central = Disk::restored().edit("Site/Site.csproj", r#"Root" Version="1.0.0""#, r#"Root""#).with(
        "Directory.Packages.props",
        r#"<Project><PackageVersion Include="Acme.Root" Version="2.0.0" /></Project>"#,
    );
    central.check("Site").assert_one("stale-restore", &["`Acme.Root` 2.0.0, but was restored with 1.0.0"]);
    let added = Disk::restored().edit("Site/Site.csproj", "Acme.Meta", "Acme.New");
    added.check("Site").assert_one("stale-restore", &["`Acme.New`, but was restored without it"]);
    let respelled = Disk::restored().edit("Site/Site.csproj", r#"Root" Version="1.0.0""#, r#"ROOT" Version="1.0""#);
    assert_eq!(respelled.check("Site").findings("stale-restore"), [""; 0]);

    let two_frameworks = Disk::restored().edit_assets(|assets| {
        assets["libraries"]["Acme.Root/2.0.0"] = assets["libraries"]["Acme.Root/1.0.0"].clone();
        assets["targets"]["net11.0"] = json!({ "Acme.Root/2.0.0": {} });
    });
    two_frameworks.check("Site").assert_one("duplicate-package", &["`Acme.Root` 2.0.0 is not read", "net10.0"]);

    let both = Disk::published().with("out/App_Plugins/Root/umbraco-package.json", bundled("Acme.Root", "/a.js"));
    both.check("out").assert_one("duplicate-package", &["out/App_Plugins/Root", "out/wwwroot/App_Plugins/Root"]);
}

#[test]
fn a_package_whose_build_files_are_excluded_gives_nothing() {
    let disk =
        Disk::restored().edit(ASSETS, r#""buildTransitive/Acme.Root.props": {}"#, r#""buildTransitive/_._": {}"#);
    assert_eq!(disk.check("Site").outcome("Acme.Root"), "");
}

#[test]
fn a_package_whose_manifests_come_from_csharp_is_not_seen() {
    let no_file = Disk::restored().without(&format!("{ROOT}/umbraco-package.json"));
    assert!(no_file.check("Site").outcome("Acme.Root").starts_with("not-seen"));
    let published = Disk::published().without("out/wwwroot/App_Plugins/Root/umbraco-package.json");
    assert!(published.check("out").outcome("Root").starts_with("not-seen"));

    // Its package file is out of the server's reach, and C# stands in for it.
    let forgot = json!({ "dependencies": { "Umbraco.Cms.Core": "17.1.0" }, "runtime": { "lib/Acme.Forgot.dll": {} } });
    let libraries =
        json!({ "libraries": { "Acme.Forgot/1.0.0": {} }, "targets": { "net10.0": { "Acme.Forgot/1.0.0": forgot } } });
    let published = Disk::published()
        .with("out/Site.deps.json", libraries.to_string())
        .with("out/Acme.Forgot.dll", "\0IPackageManifestReader\0");
    assert!(published.check("out").outcome("Acme.Forgot").starts_with("not-seen"));

    // Its scripts are inside its assembly.
    let on_umbraco = || Disk::restored().edit(ASSETS, r#""Acme.Based": "1.0.0""#, r#""Umbraco.Cms.Core": "18.0.0""#);
    let assembly = "packages/acme.meta/1.0.0/lib/net10.0/Acme.Meta.dll";
    assert_eq!(on_umbraco().with(assembly, "\0IComposer\0").check("Site").outcome("Acme.Meta"), "");
    let reader = on_umbraco().with(assembly, "\0IPackageManifestReader\0");
    assert!(reader.check("Site").outcome("Acme.Meta").starts_with("not-seen"));
}

#[test]
fn one_invalid_package_file_costs_the_site_every_package() {
    let checked = Disk::restored().with(&format!("{ROOT}/umbraco-package.json"), "{,}").check("Site");
    assert!(
        checked.outcome("Site.Own").starts_with("does-not-load: the server lists no package while `packages/acme.root")
    );
}

#[test]
fn a_nupkg_is_read_as_a_site_would_serve_it() {
    let (disk, nupkg) = (Disk::restored(), |id: &str| format!("packages/acme.{id}/1.0.0/acme.{id}.1.0.0.nupkg"));
    for (id, name) in [("root", "Acme.Root"), ("based", "Acme.Based"), ("copied", "Acme.Copied")] {
        assert_eq!(disk.check(&nupkg(id)).outcome(name), "works");
    }
    disk.check(&nupkg("forgot"))
        .assert_one("package-not-served", &["error", ".nupkg/staticwebassets/App_Plugins/Forgot"]);
    assert_eq!(disk.loader(&nupkg("root")).load().unwrap().files(), [Path::new("/").join(nupkg("root"))]);
    assert!(disk.refusal(&nupkg("meta")).contains("has no files for the backoffice"));

    let nuspec = r#"<package><id>Next</id><dependency id="Umbraco.Cms.Core" version="[17.0.0, 18.0.0)" /></package>"#;
    let next = zip(&[
        ("Next.nuspec", nuspec),
        ("build/Microsoft.AspNetCore.StaticWebAssets.props", "<BasePath>/App_Plugins/Root/</BasePath>"),
        ("staticwebassets/umbraco-package.json", &bundled("Next", "/App_Plugins/Root/a+b.js")),
        ("staticwebassets/a%2Bb.js", "export const manifests = [{ type: 'menu', alias: 'M', name: 'M' }];"),
    ]);
    let disk = disk.with("next.nupkg", next);
    assert_eq!(disk.loader("next.nupkg").load().unwrap().umbraco(), "Umbraco 17.1.0 (built in, as next.nupkg asks)");
    // In a site, it takes the place of what is served at its URL.
    let tried = disk.check("next.nupkg Site");
    assert_eq!((tried.outcome("Next"), tried.outcome("Acme.Root")), ("works".to_owned(), String::new()));
    tried.assert_one("duplicate-package", &["next.nupkg", "acme.root/1.0.0"]);
}

#[test]
fn a_site_that_cannot_be_read_says_why() {
    for (disk, input, words) in [
        (Disk::restored().without(ASSETS), "Site/Site.csproj", "run `dotnet restore`"),
        (Disk::restored().with(ASSETS, "{\n\"libraries\": {"), "Site", "project.assets.json:2:"),
        (Disk::restored().with(ASSETS, "{}"), "Site", "missing field `libraries`"),
        (Disk::restored().with("Site/Site.csproj", "<Project>"), "Site/Site.csproj", "invalid XML"),
        (Disk::default().with("a.nupkg", "text"), "a.nupkg", "`a.nupkg` cannot be read"),
        (Disk::default().with("a.nupkg", zip(&[("a.txt", "")])), "a.nupkg", "no .nuspec"),
        (Disk::default(), "Gone.csproj", "does not exist"),
    ] {
        let refusal = disk.refusal(input);
        assert!(refusal.contains(words), "{refusal}");
    }
    let cleared = Disk::restored().without("packages/acme.root");
    assert!(!cleared.loader("Site").load().unwrap().is_complete());
    cleared.check("Site").assert_one("missing-file", &["`Acme.Root` 1.0.0", "dotnet restore"]);
    assert_eq!(cleared.check("Site").outcome("Acme.Root"), "not-seen: its files could not be read");
}

fn backoffice_file(version: &str) -> String {
    let imports = json!({ "@umbraco-cms/backoffice/tree": "/umbraco/backoffice/packages/core/tree/index.js?v=1" });
    json!({ "name": "@umbraco-cms/backoffice", "version": version, "extensions": [], "importmap": { "imports": imports } })
        .to_string()
}

#[test]
fn the_sites_backoffice_and_our_host_are_no_packages() {
    let host = json!({ "id": "BackofficeNavigator", "name": "Backoffice Navigator", "extensions": [
        { "type": "backofficeEntryPoint", "alias": "B", "js": "/App_Plugins/BackofficeNavigator/entry.js" },
    ] });
    let with_both = |disk: Disk| {
        disk.with("out/wwwroot/umbraco/backoffice/umbraco-package.json", backoffice_file("17.1.0"))
            .with("out/wwwroot/App_Plugins/BackofficeNavigator/umbraco-package.json", host.to_string())
            .with(
                "out/wwwroot/App_Plugins/BackofficeNavigator/entry.js",
                "export const onInit = (_, r) => r.register(window.x);",
            )
    };
    assert_eq!(with_both(Disk::published()).check("out").0, Disk::published().check("out").0);
    assert_eq!(with_both(Disk::published()).check("out/wwwroot").0, Disk::published().check("out/wwwroot").0);
    assert_eq!(with_both(Disk::default()).check("out").0, json!({ "diagnostics": [] }));
}

#[test]
fn scripts_are_linked_against_the_sites_own_backoffice_when_its_release_is_not_built_in() {
    let core = "packages/umbraco.cms.staticassets/17.4.2/staticwebassets/umbraco/backoffice";
    let importing = |name: &str| {
        format!("import {{ {name} as A }} from '@umbraco-cms/backoffice/tree'; export default class extends A {{}}")
    };
    let disk = Disk::restored()
        .edit(ASSETS, "18.3.2", "17.4.2")
        .with(&format!("{core}/umbraco-package.json"), backoffice_file("17.4.2"))
        .with(&format!("{core}/packages/core/tree/index.js"), "import{a}from'../x-1.js';export{a as UmbOnlyHere};")
        .with(&format!("{ROOT}/dashboard.js"), importing("UmbOnlyHere"))
        .with("Site/App_Plugins/Own/dashboard.js", importing("UmbTreeItemContextBase"));
    let outcomes = |umbraco| {
        let checked = Checked::of(&disk.loader("Site").umbraco(umbraco));
        ["Acme.Root", "Site.Own"].map(|name| checked.outcome(name).split(':').next().unwrap().to_owned())
    };
    assert_eq!(outcomes(Umbraco::Auto), ["works", "does-not-load"]);
    assert_eq!(outcomes(Umbraco::Major(17)), ["works", "does-not-load"]);
    assert_eq!(outcomes(Umbraco::Major(18)), ["does-not-load", "works"]);
}

#[test]
fn a_package_works_in_part_while_some_of_its_manifests_load() {
    let gone = "import { Gone } from '@umbraco-cms/backoffice/tree';";
    let with_bundle = |script: &str, lazy: &str| {
        let disk = Disk::restored()
            .with(&format!("{ROOT}/umbraco-package.json"), bundled("Acme.Root", "/App_Plugins/Root/a.js"))
            .with(&format!("{ROOT}/dashboard.js"), format!("{lazy} export default class extends HTMLElement {{}}"))
            .with(
                &format!("{ROOT}/a.js"),
                format!(
                    "{script} export const manifests = [{{ type: 'menu', alias: 'M', name: 'M' }}, \
                    {{ type: 'headerApp', alias: 'H', name: 'H', element: () => import('./dashboard.js') }}];"
                ),
            );
        disk.check("Site").outcome("Acme.Root")
    };
    assert_eq!(with_bundle("", ""), "works");
    assert_eq!(with_bundle("", gone), "works-in-part: it loses 1 of its 2 manifests");
    assert_eq!(with_bundle(gone, ""), "does-not-load: it loses 2 of its 2 manifests");
}
