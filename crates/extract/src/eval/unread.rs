//! Says what could not be read, where, and why.

use oxc_ast::ast::CallExpression;
use oxc_span::GetSpan;
use registry::{InvalidManifest, Severity};

use super::json::Hole;
use super::value::Code;
use super::{Evaluator, Kind, ModuleId, ObjectId, Purpose, Site, Unknown, Value};

impl<'a> Evaluator<'a> {
    /// The reason for an unknown, with its position if that is not `site`'s line.
    fn because(&self, unknown: Unknown, site: Site) -> String {
        let cause = self.cause(unknown);
        match (self.position(cause.site), self.position(site)) {
            (Some((file, line, _)), here) if here.as_ref().is_none_or(|here| (&here.0, here.1) != (&file, line)) => {
                format!("{} ({file}:{line})", cause.reason())
            }
            _ => cause.reason(),
        }
    }

    pub(super) fn report_holes(&mut self, alias: &str, whose: &str, holes: &[Hole], value: Value<'a>, site: Site) {
        for hole in holes.iter().take(100) {
            let site = self.site_of(value, &hole.pointer).unwrap_or(site);
            let path = hole.pointer.trim_start_matches('/').replace('/', ".");
            let part = if path.is_empty() { "fields".to_owned() } else { format!("`{path}`") };
            let extent = if hole.is_partial { "some of " } else { "" };
            let message =
                format!("in `{alias}`, {extent}{whose}{part} cannot be read: {}", self.because(hole.cause, site));
            self.report.add(self.diagnostic(Severity::Warning, "unread-value", message, site).about(alias));
        }
    }

    /// Where the innermost property on the way to `pointer` is written.
    fn site_of(&self, mut value: Value<'a>, pointer: &str) -> Option<Site> {
        let mut site = None;
        for key in pointer.split('/').skip(1) {
            let property = value.as_object().and_then(|id| self.object(id).properties.get(key));
            let item = || self.items(value)?.get(key.parse::<usize>().ok()?).copied();
            site = property.map(|property| property.site).or(site);
            let Some(next) = property.map(|property| property.value).or_else(item) else { break };
            value = next;
        }
        site
    }

    pub(super) fn report_invalid(&mut self, invalid: &InvalidManifest, holes: &[Hole], site: Site) {
        let field = if *invalid == InvalidManifest::NoAlias { "/alias" } else { "/type" };
        let Some(hole) = holes.iter().find(|hole| hole.pointer == field || hole.pointer.is_empty()) else {
            if !self.is_reading_core() {
                self.report.add(invalid.diagnostic(&self.origin(site)));
            }
            return;
        };
        let (field, reason) = (&field[1..], self.because(hole.cause, site));
        let message = format!("this manifest is left out, because its `{field}` cannot be read: {reason}");
        let diagnostic = self.diagnostic(Severity::Warning, "unread-value", message, site);
        self.report.add(if let InvalidManifest::NoType { alias } = invalid {
            diagnostic.about(alias)
        } else {
            diagnostic
        });
        self.mark_partial();
    }

    /// Says that `what` is not in the result, naming those of `manifests` that can be named.
    pub fn report_unapplied(&mut self, what: &str, manifests: &[Value<'a>], cause: Unknown, site: Site) {
        self.mark_partial();
        if self.is_reading_core() || self.cause(cause).is_reported {
            return;
        }
        if self.cause(cause).is_uninstalled()
            && matches!(manifests, [Value::Gap(x) | Value::Unknown(x)] if x.candidates.is_none())
        {
            let message = format!("manifests are left out, because {}", self.cause(cause).reason());
            return self.report_unread_file(self.diagnostic(
                Severity::Error,
                "unresolved-import",
                message,
                self.cause(cause).site,
            ));
        }
        let alias = |value: &Value<'a>| self.object(value.as_object()?).properties.get("alias")?.value.as_str();
        let members = |value| self.items(value).unwrap_or_default().iter().flat_map(|item| self.candidates(item));
        let candidates = manifests.iter().flat_map(|manifest| self.candidates(manifest));
        let mut seen = rustc_hash::FxHashSet::default();
        let aliases = candidates.flat_map(|x| members(*x).chain([x])).filter_map(alias).filter(|x| seen.insert(*x));
        let aliases: Vec<_> = aliases.take(21).collect();
        // Code that may run many times is walked again with less known, and then has nothing to add.
        if !self.ledger.left_out.insert([site, self.cause(cause).site]) && aliases.is_empty() && !what.contains(" of `")
        {
            return;
        }
        let listed = aliases.iter().take(20).map(|alias| format!("`{alias}`")).collect::<Vec<_>>().join(", ");
        let named = match aliases.len() {
            0 => String::new(),
            1..=20 => format!(" ({listed})"),
            _ => format!(" ({listed} and more)"),
        };
        let message = format!("{what}{named} is left out: {}", self.because(cause, site));
        let diagnostic = self.diagnostic(Severity::Warning, "runtime-registration", message, site);
        self.report.add(if let [alias] = aliases[..] { diagnostic.about(alias) } else { diagnostic });
    }

    /// Says that a function was not walked for lack of time, if it seems to use the registry.
    pub(super) fn report_unwalked(&mut self, function: ObjectId, cause: Unknown) {
        let object = self.object(function);
        let (Kind::Function(closure), site) = (&object.kind, object.site) else { return };
        let span = match closure.code {
            Code::Function(function) => function.span,
            Code::Arrow(arrow) => arrow.span,
        };
        let text = span.source_text(self.module(site.module).text);
        self.budget.steps += text.len() as u64 / 256;
        let uses_registry =
            [".register", ".unregister", ".exclude(", ".appendCondition"].iter().any(|x| text.contains(x));
        if uses_registry && self.purpose == Purpose::Registering {
            self.report_unapplied("what this function may do to the registry", &[], cause, site);
        }
    }

    pub(super) fn note_registry_call(&mut self, call: &CallExpression<'a>) {
        if self.purpose == Purpose::Registering {
            self.registry_calls.insert(Site { module: self.frame.module, offset: call.callee.span().end });
        }
    }

    /// Reports the calls that add to the registry and that start-up does not reach, such as those in an element.
    pub fn report_later_calls(&mut self, id: ModuleId) {
        let links = &self.module(id).links;
        let imported = links.imports.iter().find(|(_, import)| import.name == Some("umbExtensionsRegistry"));
        let Some((&registry, _)) = imported else { return };
        for offset in super::syntax::additions(self.module(id).body, registry) {
            let site = Site { module: id, offset };
            if !self.registry_calls.contains(&site) {
                let cause = self.unknown("nothing that runs at start-up is seen to reach it", "", site);
                self.report_unapplied("this change to the registry", &[], cause, site);
            }
        }
    }
}
