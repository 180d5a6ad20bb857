//! Landmarks as a tree, and controls as lists.

use super::{BOLD, Cell, DIM, LINK, PLAIN, Page, ToText, verdict_style};
use crate::{Control, Controls, Landmark, Landmarks, Verdict};

/// A shown item needs no remark.
fn remark(verdict: Verdict, needs: &[&str]) -> Cell {
    let words = match verdict {
        Verdict::Hidden => "hidden".to_owned(),
        Verdict::Undecided if !needs.is_empty() => format!("undecided: needs {}", needs.join(", ")),
        _ => String::new(),
    };
    (verdict_style(verdict), words)
}

fn branch(is_last: bool) -> &'static str {
    if is_last { "└─ " } else { "├─ " }
}

/// What an item only inherits from its parent is said once, on the parent.
fn landmark_row(prefix: &str, landmark: &Landmark<'_>, parent: Option<&Landmark<'_>>) -> Vec<Cell> {
    let is_own = |need: &&str| parent.is_none_or(|parent| !parent.needs.contains(need));
    let needs: Vec<&str> = landmark.needs.iter().copied().filter(is_own).collect();
    vec![
        (if parent.is_none() { BOLD } else { PLAIN }, format!("{prefix}{}", landmark.label)),
        (DIM, landmark.alias.to_owned()),
        (LINK, landmark.href.clone().unwrap_or_default()),
        remark(landmark.verdict, &needs),
    ]
}

impl ToText for Landmarks<'_> {
    fn write_text(&self, page: &mut Page) {
        for section in &self.sections {
            let pages = section.dashboards.iter().chain(&section.section_views).map(|page| (page, &[][..]));
            let apps = section.sidebar_apps.iter().map(|app| (&app.landmark, &app.menu_items[..]));
            let children: Vec<_> = pages.chain(apps).collect();
            let mut rows = vec![landmark_row("", &section.landmark, None)];
            for (index, (child, items)) in children.iter().enumerate() {
                let is_last = index + 1 == children.len();
                rows.push(landmark_row(branch(is_last), child, Some(&section.landmark)));
                for (index, item) in items.iter().enumerate() {
                    let prefix = [if is_last { "   " } else { "│  " }, branch(index + 1 == items.len())].concat();
                    rows.push(landmark_row(&prefix, item, Some(child)));
                }
            }
            page.gap();
            page.table("", &rows);
        }
        if self.sections.is_empty() {
            page.line(&[(PLAIN, "No sections.")]);
        }
    }
}

fn control_row(prefix: &str, control: &Control<'_>) -> Vec<Cell> {
    vec![
        (PLAIN, format!("{prefix}{}", control.label)),
        (DIM, control.alias.to_owned()),
        (PLAIN, control.risk.map(|risk| risk.to_string()).unwrap_or_default()),
        remark(control.verdict, &control.needs),
    ]
}

/// The facts that say which place a list is for. Without one, every member of that list is undecided.
const PLACES: [&str; 3] = ["entity.entityType", "workspace.alias", "collection.alias"];

impl ToText for Controls<'_> {
    fn write_text(&self, page: &mut Page) {
        for (heading, controls) in self.lists() {
            let missing_place = |control: &Control<'_>| PLACES.into_iter().find(|place| control.needs.contains(place));
            let (unplaced, placed): (Vec<_>, Vec<_>) = controls.iter().partition(|x| missing_place(x).is_some());
            let rows = placed.into_iter().flat_map(|control| {
                let items = control.menu_items.iter().enumerate();
                let items = items.map(|(index, item)| control_row(branch(index + 1 == control.menu_items.len()), item));
                [control_row("", control)].into_iter().chain(items)
            });
            let count = unplaced.first().and_then(|first| missing_place(first)).map(|place| {
                vec![(verdict_style(Verdict::Undecided), format!("{} undecided without {place}", unplaced.len()))]
            });
            page.section(heading, rows.chain(count));
        }
        if self.lists().iter().all(|(_, controls)| controls.is_empty()) {
            page.line(&[(PLAIN, "No controls.")]);
        }
    }
}
