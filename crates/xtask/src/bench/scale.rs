//! Each command on 20,000 manifests, beside the same on 2,000.

use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::measure::{release_command, side_by_side};

const RUNS: usize = 7;

/// `INPUT` stands for the package, and `INPUT-next` for a later version of it.
const COMMANDS: &[&str] = &[
    "manifests INPUT --format json",
    "catalog INPUT --format json",
    "landmarks INPUT --format json",
    "controls INPUT --format json --group editors --entity-type item-7 --open",
    "explain Big.Item.7 INPUT --format json",
    "url INPUT --entity-type root-7",
    "locate section/area-7/workspace/item-7/edit/1 INPUT",
    "diff INPUT INPUT-next --format json --group editors",
    "map INPUT",
    "check INPUT",
    "check INPUT-faulty",
];

/// Replacements that give most manifests of the faulty package a finding, each with its rule.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("broken-link", r#""match": "Big.Section"#, r#""match": "Big.Sections"#),
    ("duplicate-alias", "Big.Send.", "Big.Save."),
    ("filter-throws", r#""menus""#, r#""menu""#),
    ("missing-term", r#""label": "Info""#, r##""label": "#big_info""##),
    ("pathname-clash", r#""pathname": "design""#, r#""pathname": "info""#),
    ("unknown-condition", "UserPermission.Fallback", "UserPermission.Fallbacks"),
];

/// One small product: 20 manifests of 12 types, linked as a real one's are.
fn product(n: usize) -> Vec<Value> {
    let alias = |name: &str| format!("Big.{name}.{n}");
    let (root, item) = (format!("root-{n}"), format!("item-{n}"));
    let in_section = json!([{ "alias": "Umb.Condition.SectionAlias", "match": alias("Section") }]);
    let in_workspace = json!([{ "alias": "Umb.Condition.WorkspaceAlias", "match": alias("Workspace") }]);
    let permitted = json!([{ "alias": "Umb.Condition.UserPermission.Fallback", "allOf": [alias("Verb")] }]);
    let code = "/App_Plugins/Big/code.js";
    let page = |type_name: &str, name: &str, conditions: &Value| {
        let meta = json!({ "label": name, "pathname": name.to_lowercase(), "icon": "icon-box" });
        json!({ "type": type_name, "alias": alias(name), "element": code, "meta": meta, "conditions": conditions })
    };
    let action = |type_name: &str, name: &str| {
        let meta = json!({ "label": name, "icon": "icon-box" });
        let mut action = json!({ "type": type_name, "alias": alias(name), "api": code, "meta": meta });
        if type_name == "workspaceAction" {
            action["conditions"] = in_workspace.clone();
        } else {
            (action["forEntityTypes"], action["conditions"]) = (json!([item]), permitted.clone());
        }
        if type_name != "entityCreateOptionAction" {
            action["kind"] = "default".into();
        }
        action
    };
    let mut manifests = vec![
        json!({ "type": "section", "alias": alias("Section"), "meta": { "label": "Area", "pathname": format!("area-{n}") } }),
        json!({ "type": "sectionSidebarApp", "kind": "menu", "alias": alias("App"), "meta": { "label": "App", "menu": alias("Menu") }, "conditions": in_section }),
        json!({ "type": "menu", "alias": alias("Menu") }),
        json!({ "type": "menuItem", "alias": alias("Item"), "meta": { "label": "Item", "entityType": root, "menus": [alias("Menu")] } }),
        json!({ "type": "workspace", "kind": "default", "alias": alias("Root"), "meta": { "entityType": root, "headline": "Root" } }),
        json!({ "type": "workspace", "kind": "routable", "alias": alias("Workspace"), "api": code, "meta": { "entityType": item } }),
        json!({ "type": "repository", "alias": alias("Repository"), "api": code }),
        page("sectionView", "Reports", &in_section),
    ];
    manifests.extend(["Overview", "Usage"].map(|name| page("dashboard", name, &in_section)));
    manifests.extend(["Design", "Info"].map(|name| page("workspaceView", name, &in_workspace)));
    manifests.extend(["Copy", "Move", "Export", "Archive"].map(|name| action("entityAction", name)));
    manifests.extend(["Blank", "Template"].map(|name| action("entityCreateOptionAction", name)));
    manifests.extend(["Save", "Send"].map(|name| action("workspaceAction", name)));
    manifests.iter_mut().for_each(|manifest| manifest["name"] = manifest["alias"].clone());
    manifests
}

fn write_package(shell: &Shell, folder: &str, manifests: usize) -> anyhow::Result<()> {
    let extensions: Vec<Value> = (0..).flat_map(product).take(manifests).collect();
    let package = json!({ "name": "Big", "extensions": extensions });
    let first = format!("{package:#}");
    // Every label changes, and editors gain every action.
    let next = first
        .replace(r#""label": ""#, r#""label": "New "#)
        .replace(r#""allOf": ["#, r#""oneOf": ["Umb.Document.Read","#);
    let faulty = MISTAKES.iter().fold(first.clone(), |json, (_, right, wrong)| json.replace(right, wrong));
    // An error's exit status would count as a failed run.
    let levels: Value = MISTAKES.iter().map(|(rule, ..)| (*rule, "warning")).collect();
    let settings = json!({ "check": { "rules": levels } }).to_string();
    shell.write_file(format!("{folder}-faulty/backoffice-navigator.json"), settings)?;
    for (suffix, package) in [("", first), ("-next", next), ("-faulty", faulty)] {
        shell.write_file(format!("{folder}{suffix}/umbraco-package.json"), package)?;
        shell.write_file(format!("{folder}{suffix}/code.js"), "export default class {}\n")?;
    }
    Ok(())
}

/// Packages that put all their bulk in one place, each with the commands that have most to do there.
const LOPSIDED: &[&str] = &["map INPUT-chain", "map INPUT-typos", "map INPUT-appended", "check INPUT-appended"];

/// Actions that each overwrite the one before, actions that each have a condition which nothing registers, and one
/// action to which a script appends every condition.
fn write_lopsided_packages(shell: &Shell, folder: &str, count: usize) -> anyhow::Result<()> {
    let action = |n: usize, field: &str, value: Value| {
        json!({
            "type": "entityAction", "kind": "default", "alias": format!("Big.Action.N{n}"), "name": "Action",
            "api": "/App_Plugins/Big/code.js", "forEntityTypes": ["document"], "meta": { "label": format!("Action {n}") },
            field: value,
        })
    };
    let chain = (1..=count).map(|n| action(n, "overwrites", format!("Big.Action.N{}", n - 1).into())).collect();
    let typos = (0..count).map(|n| action(n, "conditions", json!([{ "alias": format!("Big.Action.M{n}") }]))).collect();
    let entry_point =
        json!({ "type": "backofficeEntryPoint", "alias": "Big", "name": "Big", "js": "/App_Plugins/Big/code.js" });
    let appended = vec![action(0, "conditions", json!([])), entry_point];
    let code = format!(
        "export default class {{}}
        export const onInit = (_, registry) => {{
            for (let n = 0; n < {count}; n++) registry.appendCondition('Big.Action.N0', {{ alias: 'Umb.Condition.SectionAlias', match: `S${{n}}` }});
        }};"
    );
    let settings = json!({ "check": { "rules": { "broken-link": "warning", "contradictory-conditions": "warning" } } });
    for (name, extensions) in [("chain", chain), ("typos", typos), ("appended", appended)] {
        let package = json!({ "name": "Big", "extensions": Value::Array(extensions) });
        shell.write_file(format!("{folder}-{name}/umbraco-package.json"), format!("{package:#}"))?;
        shell.write_file(format!("{folder}-{name}/code.js"), &code)?;
        shell.write_file(format!("{folder}-{name}/backoffice-navigator.json"), settings.to_string())?;
    }
    Ok(())
}

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let command = release_command(shell)?;
    let scratch = tempfile::tempdir()?;
    let _scratch = shell.push_dir(scratch.path());
    for (folder, count) in [("small", 2_000), ("large", 20_000)] {
        write_package(shell, folder, count)?;
        write_lopsided_packages(shell, folder, count)?;
    }
    println!("{:<16} {:>20} {:>20}   times the time and memory (target: at most 12)", "", "2,000", "20,000");
    for arguments in COMMANDS.iter().chain(LOPSIDED) {
        let on = |input: &str| cmd!(shell, "{command}").args(arguments.replace("INPUT", input).split(' '));
        let [small, large] = side_by_side(RUNS, [on("small"), on("large")])?;
        let (time, memory) = (large.milliseconds / small.milliseconds, large.megabytes / small.megabytes);
        let name = arguments.split(' ').next().unwrap_or_default();
        let variant = arguments.rsplit_once(" INPUT-").map(|(_, rest)| rest).filter(|rest| !rest.contains(' '));
        let name = format!("{name} {}", variant.unwrap_or_default());
        println!("{name:<16} {small:>20} {large:>20}   {time:.1}, {memory:.1}");
    }
    Ok(())
}
