use navigator::Navigator;
use navigator::inspect::filtered_field;
use registry::{Extension, Manifest, Origin, Registry};
use serde::Serialize;
use serde_json::{Value, json};

use crate::fields::pointers;
use crate::names::dotted;
use crate::rules::{fields_for, lack, unfilled};

/// Every manifest has these, or may have whatever its kind.
const GENERAL: [&str; 6] = ["/type", "/kind", "/alias", "/name", "/meta", "/weight"];

/// A field that a manifest must bring.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NeededField {
    /// Such as `meta.treeAlias`.
    pub field: String,
    /// Completes "Without it, …".
    pub without: String,
}

/// What a manifest of a kind must bring, and what it gets.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KindUsage {
    /// The `type` to write.
    pub match_type: String,
    /// The `kind` to write.
    pub match_kind: String,
    /// The fields that `check` would miss.
    pub needs: Vec<NeededField>,
    /// The other fields that every loaded extension of this kind has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub usual: Vec<String>,
    /// What the kind supplies.
    pub gives: Value,
    /// The manifest of a loaded extension of this kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Value>,
    /// Why it may need more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

impl KindUsage {
    /// None unless the alias is that of a registered kind which matches something.
    pub fn of(navigator: &Navigator, alias: &str) -> Option<Self> {
        let kind = navigator.graph().registry().kinds().iter().find(|kind| kind.alias() == alias)?;
        let (match_type, match_kind) = (kind.text("matchType")?, kind.text("matchKind")?);

        // The rules say what is wrong with a manifest that brings nothing.
        let mut scratch = Registry::default();
        scratch.register(kind.clone());
        let bare = json!({ "type": match_type, "kind": match_kind, "alias": format!("{alias}.Bare") });
        scratch.register(Manifest::new(bare, Origin::default()).ok()?);
        let needs = needs(navigator, scratch.extension(&format!("{alias}.Bare"))?);

        let users: Vec<&Manifest> = navigator
            .graph()
            .of_type(match_type)
            .filter(|x| x.kind() == Some(match_kind))
            .map(|x| x.manifest())
            .collect();
        let is_usual = |pointer: &String| {
            !GENERAL.contains(&pointer.as_str()) && users.iter().all(|user| user.pointer(pointer).is_some())
        };
        let usual = users.iter().take(1).flat_map(|user| pointers(user.fields())).filter(is_usual).map(|x| dotted(&x));
        Some(Self {
            match_type: match_type.to_owned(),
            match_kind: match_kind.to_owned(),
            usual: usual.filter(|field| needs.iter().all(|needed| needed.field != *field)).collect(),
            needs,
            gives: kind.pointer("/manifest").cloned().unwrap_or_default(),
            example: users.first().map(|user| user.fields().clone().into()),
            note: (!kind.origin().is_core()).then_some("its code is a package's, and may read more fields"),
        })
    }
}

fn needs(navigator: &Navigator, bare: Extension<'_>) -> Vec<NeededField> {
    let needed = |field: &str, without: String| NeededField { field: dotted(field), without };
    let filtered = filtered_field(bare.type_name());
    let mut needs = Vec::from_iter(
        filtered
            .map(|field| needed(field, format!("Umbraco's filter throws and shows no {} at all", bare.type_name()))),
    );
    if let Some((lacks, effect)) = lack(navigator, bare) {
        needs.extend(fields_for(lacks).map(|field| needed(field, format!("it {effect}"))));
    }
    let gaps = unfilled(bare).into_iter().filter(|gap| Some(gap.pointer.as_str()) != filtered);
    needs.extend(gaps.map(|gap| needed(&gap.pointer, gap.effect.to_owned())));
    needs
}
