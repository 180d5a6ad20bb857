//! Who sees what: several contexts side by side.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{Backoffice, Context, Hidden, Verdict};

/// Contexts against landmarks or controls.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Matrix<'a> {
    /// The name of each context, or else its number.
    pub columns: Vec<String>,
    /// The landmarks or controls, in display order.
    pub rows: Vec<MatrixRow<'a>>,
}

/// One landmark or control, for every context.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "internal-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MatrixRow<'a> {
    /// A control's list, or the label of a landmark's section.
    pub group: &'a str,
    /// Its alias.
    pub alias: &'a str,
    /// Its label, in English.
    pub label: &'a str,
    /// How many rows of its group it is drawn inside.
    pub depth: usize,
    /// One for each column.
    pub verdicts: Vec<Verdict>,
}

/// An extension that is drawn in several places has a row for each, so its key is the path to it.
struct Rows<'a> {
    rows: IndexMap<Vec<&'a str>, MatrixRow<'a>>,
    columns: usize,
}

impl<'a> Rows<'a> {
    fn set(&mut self, column: usize, group: &'a str, path: &[&'a str], label: &'a str, verdict: Verdict) {
        let (alias, depth) = (path[path.len() - 1], path.len() - 1);
        let blank = || MatrixRow { group, alias, label, depth, verdicts: vec![Verdict::Hidden; self.columns] };
        self.rows.entry(path.to_vec()).or_insert_with(blank).verdicts[column] = verdict;
    }
}

fn matrix<'a>(contexts: &[Context], hidden: Hidden, fill: impl Fn(&mut Rows<'a>, usize, &Context)) -> Matrix<'a> {
    let mut rows = Rows { rows: IndexMap::new(), columns: contexts.len() };
    contexts.iter().enumerate().for_each(|(column, context)| fill(&mut rows, column, context));
    let name = |(index, context): (usize, &Context)| context.name().map_or_else(|| (index + 1).to_string(), Into::into);
    let is_wanted =
        |row: &MatrixRow<'_>| hidden == Hidden::Include || row.verdicts.iter().any(|x| *x != Verdict::Hidden);
    Matrix {
        columns: contexts.iter().enumerate().map(name).collect(),
        rows: rows.rows.into_values().filter(is_wanted).collect(),
    }
}

impl Backoffice {
    /// The controls of several contexts. [`Hidden::Omit`] leaves out those that none of them has.
    pub fn controls_matrix(&self, contexts: &[Context], hidden: Hidden) -> Matrix<'_> {
        let mut matrix = matrix(contexts, hidden, |rows, column, context| {
            for (group, controls) in self.controls(context, Hidden::Include).lists() {
                for control in controls {
                    rows.set(column, group, &[control.alias], control.label, control.verdict);
                    for item in &control.menu_items {
                        rows.set(column, group, &[control.alias, item.alias], item.label, item.verdict);
                    }
                }
            }
        });
        // Contexts with different entity types bring new rows to lists that came earlier.
        let groups = self.controls(&Context::default(), Hidden::Omit).lists().map(|(group, _)| group);
        matrix.rows.sort_by_key(|row| groups.iter().position(|group| *group == row.group));
        matrix
    }

    /// The landmarks of several contexts. [`Hidden::Omit`] leaves out those that none of them has.
    pub fn landmarks_matrix(&self, contexts: &[Context], hidden: Hidden) -> Matrix<'_> {
        matrix(contexts, hidden, |rows, column, context| {
            for section in self.landmarks(context, Hidden::Include).sections {
                let (group, root) = (section.landmark.label, section.landmark.alias);
                rows.set(column, group, &[root], group, section.landmark.verdict);
                for page in section.dashboards.iter().chain(&section.section_views) {
                    rows.set(column, group, &[root, page.alias], page.label, page.verdict);
                }
                for app in &section.sidebar_apps {
                    rows.set(column, group, &[root, app.landmark.alias], app.landmark.label, app.landmark.verdict);
                    for item in &app.menu_items {
                        rows.set(column, group, &[root, app.landmark.alias, item.alias], item.label, item.verdict);
                    }
                }
            }
        })
    }
}
