use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{folder_with, run, run_in, run_with_input};

fn verdict<'a>(list: &'a Value, alias: &str) -> Option<&'a str> {
    list.as_array().unwrap().iter().find(|item| item["alias"] == alias)?["verdict"].as_str()
}

const DELETE: &str = "Umb.EntityAction.Document.Delete";

#[test]
fn flags_stand_for_a_context() {
    let delete = |flags: &str| {
        let answer = run(&format!("controls --format json --entity-type document {flags}")).json();
        verdict(&answer["entityActions"], DELETE).map(str::to_owned)
    };
    assert_eq!(delete("--trashed --permission Umb.Document.Delete").unwrap(), "shown");
    assert_eq!(delete("--trashed --group writers --permission Umb.Document.Delete").unwrap(), "shown");
    assert_eq!(delete("--trashed").unwrap(), "undecided");
    assert_eq!(delete("--trashed --group writers"), None);
    assert_eq!(delete("--group editors --hidden").unwrap(), "hidden");

    let open = run("controls --format json --entity-type document --new --group editors").json();
    assert_eq!(verdict(&open["workspaceActions"], "Umb.WorkspaceAction.Document.Save"), Some("shown"));
    let list = run("controls --format json --collection Umb.Collection.User").json();
    assert_eq!(verdict(&list["bulkActions"], "Umb.EntityBulkAction.User.Disable"), Some("shown"));
}

#[test]
fn an_array_on_stdin_gives_an_array_of_answers() {
    let contexts =
        [true, false].map(|x| json!({ "user": "editors", "entity": { "entityType": "document", "isTrashed": x } }));
    let input = json!(contexts).to_string();
    let answers =
        run_with_input(folder_with(&[]).path(), "controls --context - --format json", input.as_bytes()).json();
    assert_eq!([0, 1].map(|index| verdict(&answers[index]["entityActions"], DELETE)), [Some("shown"), None]);
}

#[test]
fn a_context_reads_alike_however_it_was_saved() {
    let text = "{\r\n \"name\": \"Åse\", \"user\": \"writers\" }\r\n";
    let folder = folder_with(&[]);
    let answer = |bytes: &[u8]| run_with_input(folder.path(), "landmarks --context - --matrix --format json", bytes);
    let clean = answer(text.as_bytes()).json();
    assert_eq!(clean["columns"], json!(["Åse"]));
    let marked = format!("\u{feff}{text}");
    assert_eq!(answer(marked.as_bytes()).json(), clean);
    assert_eq!(answer(&marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).json(), clean);
    let latin_1 = answer(&text.chars().map(|c| c as u8).collect::<Vec<_>>());
    assert!(latin_1.status == 2 && latin_1.stderr.contains("UTF-8"), "{latin_1:?}");
}

#[test]
fn a_misspelt_key_is_named_with_its_file_and_place() {
    let folder = folder_with(&[("who.json", r#"[{}, { "entity": { "istrashed": true } }]"#)]);
    let run = run_in(&folder, "controls --context who.json");
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.starts_with("error: who.json: [1].entity.istrashed: unknown field `istrashed`"),
        "{}",
        run.stderr
    );
}

#[test]
fn several_users_give_a_matrix_in_each_format() {
    let folder = folder_with(&[("ann.json", r#"{ "name": "Ann", "permissions": [], "hasDocumentRootAccess": true }"#)]);
    let arguments =
        "controls --entity-type document --trashed --has-children=false --group editors,writers --user ann.json";
    expect![[r#"
        Umbraco 18.3.2 (built in)

        Entity actions     Editors  Writers  Ann
          Delete           shown    -        undecided  Umb.EntityAction.Document.Delete
          Restore          shown    -        undecided  Umb.EntityAction.Document.RecycleBin.Restore
          Reload children  shown    shown    shown      Umb.EntityAction.Document.Tree.ReloadChildrenOf
    "#]]
    .assert_eq(&run_in(&folder, arguments).stdout);
    expect![[r#"
        ## Entity actions

        | Label | Alias | Editors | Writers | Ann |
        |---|---|---|---|---|
        | Delete | `Umb.EntityAction.Document.Delete` | shown | hidden | undecided |
        | Restore | `Umb.EntityAction.Document.RecycleBin.Restore` | shown | hidden | undecided |
        | Reload children | `Umb.EntityAction.Document.Tree.ReloadChildrenOf` | shown | shown | shown |
    "#]]
    .assert_eq(&run_in(&folder, &format!("{arguments} --format markdown")).stdout);
    let matrix = run_in(&folder, &format!("{arguments} --format json")).json();
    assert_eq!(matrix["columns"], json!(["Editors", "Writers", "Ann"]));
    assert_eq!(matrix["rows"][0]["verdicts"], json!(["shown", "hidden", "undecided"]));
}

#[test]
fn explain_for_a_named_user_goes_to_the_extensions_only_place() {
    let verdict = |arguments: &str| run(&format!("explain {arguments} --format json")).json()["verdict"].clone();
    assert_eq!(verdict("Umb.Dashboard.Telemetry --group administrators"), "shown");
    assert_eq!(verdict("Umb.Dashboard.Telemetry --group administrators --section media"), "hidden");
    assert_eq!(verdict("Umb.WorkspaceAction.Document.Save --group writers"), "shown");
    assert_eq!(verdict("Umb.EntityAction.Document.Publish --group writers"), "hidden");
}

#[test]
fn explain_for_a_named_user_counts_the_way_there_unless_a_place_is_named() {
    let verdict = |arguments: &str| run(&format!("explain {arguments} --format json")).json()["verdict"].clone();
    assert_eq!(verdict("Umb.EntityAction.DataType.MoveTo --group translators"), "hidden");
    assert_eq!(verdict("Umb.EntityAction.DataType.MoveTo --group translators --entity-type data-type"), "shown");
    assert_eq!(verdict("Umb.WorkspaceAction.Document.Save --group translators --entity-type document"), "shown");
    assert_eq!(verdict("Umb.EntityAction.Document.Publish --permission Umb.Document.Publish"), "shown");
    assert_eq!(verdict("Umb.EntityAction.Document.Publish --group editors --trashed"), "hidden");
}

#[test]
fn groups_come_from_a_file_or_a_dump_and_a_plus_joins_them() {
    let groups = include_str!("../../../../tests/recordings/server/user-groups.json");
    let list = serde_json::from_str::<Value>(groups).unwrap()["items"].take();
    let dump = json!({ "formatVersion": 1, "kinds": [], "extensions": [], "userGroups": list }).to_string();
    let (marked, one) = (format!("\u{feff}{}", groups.replace('\n', "\r\n")), list[0].to_string());
    let folder = folder_with(&[("groups.json", &marked), ("one.json", &one), ("site.json", &dump)]);
    let columns =
        |flags: &str| run_in(&folder, &format!("landmarks {flags} --matrix --format json")).json()["columns"].take();
    assert_eq!(columns("--group groups.json").as_array().unwrap().len(), 7);
    assert_eq!(columns("--group one.json,one.json+writers"), json!(["aboutOnly", "aboutOnly + Writers"]));
    assert_eq!(columns("site.json --group admin,writer+granular"), json!(["Administrators", "Writers + granular"]));

    // The group `granular` denies all on this page, and a second group undoes that.
    let page = "--entity-type document --unique a4262e1c-9bcb-4172-8eb3-fe1355815446 --format json";
    let flags = "--site-groups groups.json --group granular,granular+writers";
    let answers = run_in(&folder, &format!("explain Umb.EntityAction.Document.Create {flags} {page}")).json();
    assert_eq!([&answers[0]["verdict"], &answers[1]["verdict"]], ["hidden", "shown"]);

    for (flags, words) in [
        ("--user groups.json", "give groups to `--group`"),
        ("site.json --group managers", "`granular`"),
        ("--group editors+nobody", "`nobody` is not a default user group"),
        ("--group none.json", "cannot read none.json"),
    ] {
        let run = run_in(&folder, &format!("landmarks {flags}"));
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
    }
}
