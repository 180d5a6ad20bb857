use crate::support::{folder_with, run, run_in};

#[test]
fn the_format_goes_by_the_files_extension_and_the_page_is_the_same_every_time() {
    let folder = folder_with(&[]);
    for (file, start) in [("map.html", "<!doctype html>"), ("map.mmd", "flowchart")] {
        assert_eq!(run_in(&folder, &format!("map EXAMPLE --out {file}")).status, 0);
        assert!(std::fs::read_to_string(folder.path().join(file)).unwrap().starts_with(start));
        assert_eq!(run_in(&folder, &format!("map EXAMPLE --out {file} --check")).status, 0);
    }
}

#[test]
fn a_graph_needs_something_to_be_about() {
    for (arguments, words) in [
        ("map --format mermaid", "give --around"),
        ("map --around Umb.Menu.Content", "needs --format mermaid"),
        ("map --format mermaid --around Umb.Menu.Contnet", "`Umb.Menu.Content`"),
    ] {
        let run = run(arguments);
        assert!(run.status == 2 && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn a_broken_file_is_a_finding_on_the_page_but_leaves_a_graph_unwritten() {
    let shop = crate::support::package_with_section("shop");
    let folder = folder_with(&[("broken/umbraco-package.json", "{,}"), ("shop/umbraco-package.json", &shop)]);
    for (inputs, has_shop) in [(".", true), ("broken", false)] {
        let run = run_in(&folder, &format!("map {inputs} --out map.html"));
        assert!(run.status == 0 && run.stderr.contains("invalid JSON"), "{run:?}");
        let page = std::fs::read_to_string(folder.path().join("map.html")).unwrap();
        assert!(page.contains(r#""rule":"invalid-json""#));
        assert_eq!(page.contains("section/shop"), has_shop);
    }
    for (arguments, file) in [("map . --out map.mmd", "map.mmd"), ("map nowhere --out no.html", "no.html")] {
        assert_eq!(run_in(&folder, arguments).status, 2);
        assert!(!folder.path().join(file).exists());
    }
}
