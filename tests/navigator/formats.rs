//! A label is the user's text, and must not act as markup, a table's border or a terminal's command.

use backoffice_navigator::{Backoffice, Comparison, Context, Coverage, Diff, Hidden, formats};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::support::{action, context, package};

const LABEL: &str = "<b>a</b> | *b* `c` [d](e) \"f\" &amp; \\\n# g \u{1b}[31m\u{202e}";
const AS_TEXT: &str = "<b>a</b> | *b* `c` [d](e) \"f\" &amp; \\\\n# g \\u{1b}[31m\\u{202e}";

fn hostile() -> (Backoffice, Context) {
    let section = json!({ "type": "section", "alias": "S`|", "meta": { "label": LABEL, "pathname": "s" } });
    let backoffice = package(json!([section, action(LABEL, json!({ "meta": { "label": LABEL } }))]));
    let user = json!({ "allowedSections": ["S`|"] });
    (backoffice, context(json!({ "name": LABEL, "user": user, "entity": { "entityType": "document" } })))
}

/// The label is new, and takes the place of another.
fn hostile_diff() -> Diff {
    let (new, context) = hostile();
    let old = package(json!([{ "type": "section", "alias": "S`|", "meta": { "label": "Old", "pathname": "s" } }]));
    Comparison::new(&old, &new).contexts(&[context]).diff().unwrap()
}

#[test]
fn a_label_stays_text_in_a_terminal() {
    let (backoffice, context) = hostile();
    for page in [
        formats::text(&backoffice.manifests(Coverage::Packages)),
        formats::text(&backoffice.catalog(Coverage::Packages)),
        formats::text(&backoffice.landmarks(&context, Hidden::Omit)),
        formats::text(&backoffice.controls(&context, Hidden::Omit)),
        formats::text(&backoffice.explain(LABEL, &context).unwrap()),
        formats::text(&hostile_diff()),
        formats::text(&backoffice.controls_matrix(&[context], Hidden::Omit)),
    ] {
        assert!(page.contains(AS_TEXT) && !page.contains(['\u{1b}', '\u{202e}']), "{page}");
    }
}

/// The text that a reader sees in each cell, heading and paragraph.
fn markdown_cells(page: &str) -> Vec<String> {
    let mut cells = vec![String::new()];
    for event in Parser::new_ext(page, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) | Event::Code(text) => *cells.last_mut().unwrap() += &text,
            Event::Start(Tag::TableCell | Tag::Heading { .. } | Tag::Paragraph) => cells.push(String::new()),
            Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow) | Event::End(_) => {}
            markup => panic!("{markup:?} in {page}"),
        }
    }
    cells
}

#[test]
fn a_label_stays_text_in_markdown() {
    let (backoffice, context) = hostile();
    let contexts = [context];
    for page in [
        formats::markdown(&backoffice.catalog(Coverage::Packages)),
        formats::markdown(&backoffice.landmarks_matrix(&contexts, Hidden::Omit)),
        formats::markdown(&backoffice.controls_matrix(&contexts, Hidden::Omit)),
    ] {
        let cells = markdown_cells(&page);
        assert!(cells.iter().any(|cell| cell == AS_TEXT), "{cells:#?}");
    }
}

#[test]
fn a_label_stays_text_in_a_markdown_diff() {
    let page = formats::markdown(&hostile_diff());
    let (tables, verdict) = page.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(verdict, "**Compatible: 2 changes, none breaking.**");
    let cells = markdown_cells(tables);
    for text in
        [AS_TEXT.to_owned(), format!("{AS_TEXT} ({AS_TEXT})"), format!("its label changes from `Old` to `{AS_TEXT}`")]
    {
        assert!(cells.contains(&text), "{text} in {cells:#?}");
    }
}

#[test]
fn a_tool_that_clients_would_reject_is_left_out_of_the_mcp_listing() {
    let tools = json!([{ "name": "acme export!" }, { "name": "acme_export" }]);
    let backoffice = package(json!([{ "type": "webMcpToolset", "alias": "A", "meta": { "tools": tools } }]));
    let listing = formats::mcp(&backoffice.catalog(Coverage::Packages));
    assert!(listing.contains(r#""name": "acme_export""#) && !listing.contains(r#""name": "acme export!""#));
}
