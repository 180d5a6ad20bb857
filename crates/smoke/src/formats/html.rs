use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::details;
use crate::SmokeReport;
use crate::report::SmokeProblem;

fn screenshot(report: &SmokeReport, number: Option<usize>, href: Option<&str>) -> Markup {
    html! {
        @if let Some(picture) = number.and_then(|number| report.screenshots.get(&number)) {
            img tabindex="0" alt={ "The page at " (href.unwrap_or_default()) } src={ "data:image/jpeg;base64," (picture) };
        }
    }
}

fn card(problem: &SmokeProblem, picture: Markup) -> Markup {
    html! {
        article {
            div {
                h3 { span.kind { (problem.kind) } " " (problem.culprit()) }
                p { (problem.message) }
                dl { @for (name, value) in details(problem) { dt { (name) } dd { (value) } } }
            }
            (picture)
        }
    }
}

fn folded(heading: &str, count: usize, content: Markup) -> Markup {
    html! { @if count > 0 { details { summary { (heading) " (" (count) ")" } (content) } } }
}

/// One page that needs no other file and runs no script. `has_every_picture` adds the screenshot of each visit.
pub fn html(report: &SmokeReport, has_every_picture: bool) -> String {
    let excused = |heading, list: &[SmokeProblem]| {
        folded(heading, list.len(), html! { @for problem in list { (card(problem, html! {})) } })
    };
    let skipped = html! {
        table { @for skip in &report.skipped { tr { th { (skip.alias) } td { (skip.user) } td { (skip.reason) } } } }
    };
    let visits = html! {
        table {
            @for visit in &report.visits {
                tr {
                    th { (visit.alias) } td { (visit.user) } td { (visit.href) }
                    @if has_every_picture { td { (screenshot(report, Some(visit.number), Some(&visit.href))) } }
                }
            }
        }
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Smoke run" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1.clean[report.is_clean()] { (report.summary()) }
                @for problem in &report.problems {
                    (card(problem, screenshot(report, problem.number, problem.href.as_deref())))
                }
                (excused("Accepted", &report.accepted))
                (excused("Umbraco's own", &report.known))
                (folded("Not opened", report.skipped.len(), skipped))
                (folded("Visits", report.visits.len(), visits))
            }
        }
    };
    page.into_string() + "\n"
}
