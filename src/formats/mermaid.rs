use std::fmt::Write;

use registry::Relation;

use crate::Neighborhood;
use crate::neighborhood::{Node, Owner};

/// Mermaid reads markup, Markdown and directives in a label, so all but the plainest characters become its entities.
fn escape(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " .-".contains(c);
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("#{};", u32::from(c)) }).collect()
}

fn words(relation: Relation) -> &'static str {
    match relation {
        Relation::Condition => "needs",
        Relation::Overwrites => "overwrites",
        Relation::ShownIn => "shown in",
        Relation::MemberOf => "listed in",
        Relation::Uses => "uses",
        Relation::Represents => "stands for",
        Relation::AppliesTo => "is for",
        Relation::Supports => "accepts",
    }
}

/// A Mermaid flowchart. Packages' extensions are tinted, and links to nothing end in a dashed red box.
pub fn mermaid(neighborhood: &Neighborhood) -> String {
    let mut chart = "flowchart LR\n".to_owned();
    for (index, Node { name, sort, owner }) in neighborhood.nodes.iter().enumerate() {
        let (name, sort) = (escape(name), escape(sort));
        _ = match owner {
            Owner::Core => writeln!(chart, "  n{index}[\"{name}<br>{sort}\"]"),
            Owner::Package => writeln!(chart, "  n{index}[\"{name}<br>{sort}\"]:::package"),
            Owner::Nobody => writeln!(chart, "  n{index}([\"{name}<br>{sort}\"])"),
            Owner::Missing => writeln!(chart, "  n{index}[\"{name}<br>{sort}, not registered\"]:::missing"),
        };
    }
    for (from, relation, to) in &neighborhood.links {
        _ = writeln!(chart, "  n{from} -->|{}| n{to}", words(*relation));
    }
    chart
        + "  classDef package fill:#d7f2ec,stroke:#0b7a66,color:#111\n"
        + "  classDef missing fill:#fde4e2,stroke:#c0281c,color:#111,stroke-dasharray:4\n"
}
