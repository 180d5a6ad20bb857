//! The whole backoffice on one page: what is where, whose it is, and who sees it.

mod layout;

use indexmap::{IndexMap, IndexSet};
use navigator::{Navigator, Spot, State};
use registry::Extension;
use serde::Serialize;

use crate::{Backoffice, CheckSettings, Context, Diagnostic, Origin, Risk, Verdict};

/// Sections, menus, trees, workspaces and their controls, judged for some users. [`formats::html`] draws it.
///
/// [`formats::html`]: crate::formats::html
#[derive(Debug)]
pub struct Map(pub(crate) MapData);

impl Map {
    /// For the command: a map of core, with the findings on inputs that were too broken to load. It is not stable.
    #[doc(hidden)]
    #[must_use]
    pub fn lacking(self, inputs: &crate::CheckReport) -> Self {
        Self(MapData { findings: inputs.diagnostics().cloned().collect(), is_complete: false, ..self.0 })
    }
}

/// What the page's script reads. It is no public format.
#[derive(Debug, Serialize)]
pub(crate) struct MapData {
    pub title: String,
    umbraco: String,
    packages: Vec<String>,
    viewers: Vec<String>,
    areas: Vec<Area>,
    extensions: Vec<Details>,
    /// Many items have the same verdict for the same reasons, so items hold indices into this.
    judgements: IndexSet<Judgement>,
    findings: Vec<Diagnostic>,
    is_complete: bool,
}

/// A section, or what belongs to none.
#[derive(Debug, Serialize)]
struct Area {
    title: String,
    section: Option<Item>,
    cards: Vec<Card>,
}

/// A section's pages, a sidebar app, an entity type or a collection.
#[derive(Debug, Default, Serialize)]
struct Card {
    sort: &'static str,
    title: String,
    /// URL patterns, after what each opens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    urls: Vec<(String, String)>,
    /// Items under their headings, in display order.
    rows: IndexMap<String, Vec<Item>>,
}

/// An extension at one spot.
#[derive(Debug, Serialize)]
struct Item {
    /// An index into `extensions`.
    of: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    href: Option<String>,
    /// For each viewer, an index into `judgements`.
    seen: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
struct Judgement {
    verdict: Verdict,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<String>,
    /// Each cause, and its remedy.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
struct Details {
    alias: String,
    #[serde(rename = "type")]
    type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    label: String,
    weight: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    risk: Option<Risk>,
    origin: Origin,
    /// Each in words, with where it is written if that is another file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<(String, Option<Origin>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    overwrites: Vec<String>,
}

/// Makes items, and collects what they refer to.
struct Surveyor<'a> {
    navigator: &'a Navigator,
    viewers: &'a [Context],
    extensions: IndexMap<&'a str, Details>,
    judgements: IndexSet<Judgement>,
}

impl<'a> Surveyor<'a> {
    fn item(&mut self, extension: Extension<'a>, spot: &Spot, href: Option<String>) -> Item {
        let entry = self.extensions.entry(extension.alias());
        let of = entry.index();
        entry.or_insert_with(|| details(self.navigator, extension));
        let judge = |viewer| {
            let sighting = match spot {
                // An item that is drawn at no spot stands for all of the extension's own.
                Spot::Here => self.navigator.sightings(extension, viewer, State::Usual).swap_remove(0).1,
                _ => self.navigator.sight(extension, spot, viewer, State::Usual),
            };
            let judgement = Judgement {
                verdict: sighting.verdict(),
                needs: sighting.needs().iter().map(|need| (*need).to_owned()).collect(),
                causes: sighting.causes().into_iter().map(|cause| (cause.message, cause.remedy)).collect(),
            };
            self.judgements.insert_full(judgement).0
        };
        Item { of, href, seen: self.viewers.iter().map(judge).collect() }
    }
}

fn details(navigator: &Navigator, extension: Extension<'_>) -> Details {
    let condition = |(index, config)| {
        let origin = Some(extension.condition_origin(index)).filter(|origin| origin.file != extension.origin().file);
        (navigator::condition_words(config), origin.cloned())
    };
    Details {
        alias: extension.alias().to_owned(),
        type_name: extension.type_name().to_owned(),
        kind: extension.kind().map(str::to_owned),
        label: navigator.label(extension),
        weight: extension.weight(),
        risk: Risk::of(extension),
        origin: extension.origin().clone(),
        conditions: extension.conditions().iter().enumerate().map(condition).collect(),
        overwrites: extension.overwrites().map(str::to_owned).collect(),
    }
}

impl Backoffice {
    /// Judges everything where it belongs, for the user of each context, and adds what [`Self::check`] finds.
    pub fn map(&self, viewers: &[Context], settings: &CheckSettings) -> Map {
        let anyone = [Context::default()];
        let viewers = if viewers.is_empty() { &anyone } else { viewers };
        let mut surveyor =
            Surveyor { navigator: &self.navigator, viewers, extensions: IndexMap::new(), judgements: IndexSet::new() };
        let areas = layout::areas(&mut surveyor);
        let name = |(index, viewer): (usize, &Context)| match viewer.name() {
            Some(name) => name.to_owned(),
            None if viewers.len() == 1 => "Anyone".to_owned(),
            None => format!("Context {}", index + 1),
        };
        Map(MapData {
            title: Some(self.packages().join(", ")).filter(|x| !x.is_empty()).unwrap_or_else(|| "Umbraco".to_owned()),
            umbraco: self.umbraco().to_owned(),
            packages: self.packages().to_vec(),
            viewers: viewers.iter().enumerate().map(name).collect(),
            areas,
            extensions: surveyor.extensions.into_values().collect(),
            judgements: surveyor.judgements,
            findings: self.check(settings).diagnostics().cloned().collect(),
            is_complete: self.is_complete(),
        })
    }
}
