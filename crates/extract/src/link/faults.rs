//! Says what is wrong with an import, and what to write instead.

use registry::spelling::intended;
use registry::{CORE_PACKAGE, Certainty, DeprecatedImport, Origin};

use super::built_in::BuiltIn;
use super::outline::Import;
use super::release::History;
use super::scripts::ScriptId;
use super::sources::{Source, core_subpath};
use super::{Linker, Node};
use crate::files::{folder_of, relative};

pub type FaultId = usize;

#[derive(Debug, Clone)]
pub struct Fault {
    pub origin: Origin,
    /// A clause.
    pub cause: String,
    pub remedy: String,
    pub certainty: Certainty,
}

const MOST_NAMED: usize = 4;

fn in_core(subpath: &str) -> String {
    format!("`{CORE_PACKAGE}/{subpath}`")
}

fn listed(names: &[&str]) -> String {
    let named: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("`{name}`")).collect();
    let more = names.len().checked_sub(MOST_NAMED).filter(|more| *more > 0).map(|more| format!(" and {more} more"));
    named.join(", ") + &more.unwrap_or_default()
}

fn major(release: &BuiltIn<'_>) -> String {
    release.version.split('.').next().unwrap_or_default().to_owned()
}

impl History<'_, '_> {
    fn words(&self) -> String {
        match (self.last, self.next) {
            (Some(last), _) => format!(" (last seen in Umbraco {})", last.version),
            (None, Some(next)) => format!(" (first seen in Umbraco {})", next.version),
            (None, None) => String::new(),
        }
    }

    fn certainty(self) -> Certainty {
        self.doubt.map_or(Certainty::Sure, Certainty::Unless)
    }

    fn remedy(&self) -> Option<String> {
        match (self.last, self.next) {
            (Some(_), _) => Some("do without it, for no public module has it now".to_owned()),
            (None, next) => Some(format!("require Umbraco {}, or do without it", next?.version)),
        }
    }
}

impl Linker<'_> {
    pub fn fault(&self, id: FaultId) -> &Fault {
        &self.faults[id]
    }

    pub(super) fn module_fault(&self, id: ScriptId, offset: u32, specifier: &str, source: &Source) -> Option<Fault> {
        let (cause, remedy, certainty) = match source {
            Source::NoCoreModule => {
                let subpath = core_subpath(specifier).unwrap_or_default();
                let history = self.release.history(subpath, None);
                let cause = format!("`{specifier}` is not one of the backoffice's public modules{}", history.words());
                let misspelt = || {
                    let meant = intended(subpath, self.release.candidates(None))?;
                    Some(format!("did you mean {}?", in_core(meant))).filter(|_| history.words().is_empty())
                };
                let remedy = self.moves(id, offset).or_else(misspelt).or_else(|| history.remedy());
                let fallback = || format!("only the `exports` of {CORE_PACKAGE} can be imported, so do without it");
                (cause, remedy.unwrap_or_else(fallback), history.certainty())
            }
            Source::NoFile(None) => {
                (format!("there is no file `{specifier}`"), "build it, or correct the path".to_owned(), Certainty::Sure)
            }
            Source::NoFile(Some(near)) => {
                let near = relative(folder_of(&self.scripts[id].path), near);
                let near = if near.starts_with("..") { near } else { format!("./{near}") };
                let (why, certainty) = match near.eq_ignore_ascii_case(specifier) {
                    true => ("which a case-sensitive host does not find", Certainty::Likely),
                    false => ("and a browser asks for exactly that", Certainty::Sure),
                };
                (format!("the import names `{specifier}`, {why}"), format!("write `{near}`"), certainty)
            }
            Source::Unmapped => {
                let mapped = self.import_map.iter().map(|mapping| mapping.specifier.as_str());
                let misspelt = intended(specifier, mapped).map(|meant| format!("did you mean `{meant}`?"));
                let shared = self.release.shared_module(specifier).map(|x| format!("import it from {}", in_core(&x)));
                let fallback = || "bundle it, add it to `importmap`, or load the package that supplies it".to_owned();
                let cause = format!("no loaded package's import map has `{specifier}`");
                (cause, misspelt.or(shared).unwrap_or_else(fallback), Certainty::Likely)
            }
            Source::MappedToNothing(url) => {
                let cause = format!("the import map sends `{specifier}` to `{url}`, where there is no file");
                (cause, "build that file, or correct the URL".to_owned(), Certainty::Sure)
            }
            Source::Script(_) | Source::Core(_) | Source::Unknown => return None,
        };
        Some(Fault { origin: self.origin(id, offset), cause, remedy, certainty })
    }

    /// Where the names now are that a script takes from the specifier at `offset`.
    fn moves(&self, id: ScriptId, offset: u32) -> Option<String> {
        let outline = &self.scripts[id].outline;
        let imports = outline.bindings.iter().filter_map(|binding| binding.import.as_ref());
        let imports = imports.filter(|import| !import.is_erased && outline.requests[import.request].offset == offset);
        let mut homes: indexmap::IndexMap<&str, Vec<&str>> = indexmap::IndexMap::new();
        for name in imports.filter_map(|import| import.name.as_deref()).filter(|name| *name != "default") {
            homes.entry(self.release.exporters(name).next().unwrap_or_default()).or_default().push(name);
        }
        let gone = homes.shift_remove("").map(|names| format!(", and do without {}", listed(&names)));
        let moves: Vec<_> =
            homes.iter().map(|(home, names)| format!("{} from {}", listed(names), in_core(home))).collect();
        (!moves.is_empty()).then(|| format!("import {}{}", moves.join(" and "), gone.unwrap_or_default()))
    }

    /// `None` if it may be a type, and no release has a value of that name.
    pub(super) fn core_name_fault(
        &self,
        id: ScriptId,
        offset: u32,
        subpath: &str,
        name: &str,
        may_be_type: bool,
    ) -> Option<Fault> {
        let history = self.release.history(subpath, Some(name));
        let is_known = history.last.or(history.next).is_some();
        if may_be_type && !is_known {
            return None;
        }
        let cause = format!("{} does not export `{name}`{}", in_core(subpath), history.words());
        let moved = self.release.exporters(name).next().map(|home| format!("import it from {}", in_core(home)));
        let advice = || {
            let last = history.last?;
            let notice = plain(last.module(subpath)?.deprecated.get(name)?);
            (!notice.is_empty()).then(|| format!("replace it, as Umbraco {} advised: {notice}", major(last)))
        };
        let misspelt = || {
            let meant = intended(name, self.release.candidates(Some(subpath))).filter(|_| !is_known)?;
            Some(format!("did you mean `{meant}`?"))
        };
        let remedy = moved.or_else(advice).or_else(misspelt).or_else(|| history.remedy());
        let remedy = remedy.unwrap_or_else(|| "do without it, or write `import type` if it is a type".to_owned());
        Some(Fault { origin: self.origin(id, offset), cause, remedy, certainty: history.certainty() })
    }

    pub(super) fn own_name_fault(&self, id: ScriptId, import: &Import, name: &str, source: ScriptId) -> Fault {
        let specifier = &self.scripts[id].outline.requests[import.request].specifier;
        let file = self.files.name(&self.scripts[source].path);
        let module = if specifier.starts_with('.') { format!("`{file}`") } else { format!("`{specifier}` ({file})") };
        let remedy = match intended(name, self.table(source).names.keys().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if self.scripts[source].owner.name == self.scripts[id].owner.name => "export it there".to_owned(),
            None => format!("use a version of {} that exports it", self.scripts[source].owner.name),
        };
        let cause = format!("{module} does not export `{name}`");
        Fault { origin: self.origin(id, import.offset), cause, remedy, certainty: Certainty::Sure }
    }

    /// Each name that kept code takes from core, with its module and position. True if it is read off a namespace.
    fn names_from_core(&self) -> Vec<(ScriptId, u32, &str, &str, bool)> {
        let subpath = |id: ScriptId, import: &Import| match &self.scripts[id].sources[import.request] {
            Source::Core(subpath) => Some(subpath.as_str()),
            _ => None,
        };
        let mut names = Vec::new();
        for (id, script) in self.scripts.iter().enumerate() {
            let kept =
                script.outline.bindings.iter().enumerate().filter(|x| self.kept.contains(&Node::Binding(id, x.0)));
            let imports = kept.filter_map(|(_, binding)| binding.import.as_ref()).filter(|import| !import.is_erased);
            names.extend(imports.filter_map(|x| Some((id, x.offset, subpath(id, x)?, x.name.as_deref()?, false))));
        }
        for (id, part) in self.kept_parts() {
            names.extend(part.members.iter().filter_map(|member| {
                let import = self.scripts[id].outline.bindings[member.namespace].import.as_ref()?;
                Some((id, member.offset, subpath(id, import)?, member.name.as_str(), true))
            }));
        }
        names
    }

    pub fn deprecated_imports(&self) -> Vec<DeprecatedImport> {
        let deprecated = |(id, offset, subpath, name, _): (ScriptId, u32, &str, &str, bool)| {
            let notice = plain(&self.release.deprecation(subpath, name)?);
            let lacking = self.release.later().find(|release| !release.has(subpath, Some(name)));
            // Core has announced removals that it then did not make.
            let has_passed = |removal: &u32| self.release.later().any(|release| major(release) == removal.to_string());
            let announced = announced_removal(&notice).filter(|x| Some(*x) > self.release.major() && !has_passed(x));
            let removed_in = lacking.map(major).or(announced.map(|removal| removal.to_string()));
            Some(DeprecatedImport { origin: self.origin(id, offset), name: name.to_owned(), removed_in, notice })
        };
        self.names_from_core().into_iter().filter_map(deprecated).collect()
    }

    /// The names that a script calls, constructs or extends off one of core's namespaces, which does not have them.
    /// A script that also reads one in another way is asking whether it is there.
    pub fn undefined_members(&self) -> Vec<Fault> {
        let undefined = |(id, offset, subpath, name, is_member): (ScriptId, u32, &str, &str, bool)| {
            let mut members = self.scripts[id].outline.parts.iter().flat_map(|part| &part.members);
            let is_missing = is_member && self.release.exports(subpath, name) == Some(false);
            let is_needed = is_missing && members.all(|member| member.name != name || member.is_invoked);
            is_needed.then(|| self.core_name_fault(id, offset, subpath, name, false))?
        };
        self.names_from_core().into_iter().filter_map(undefined).collect()
    }
}

/// A notice without JSDoc's markup and its author's initials.
fn plain(notice: &str) -> String {
    let mut pieces = notice.split("{@link ");
    let first = pieces.next().unwrap_or_default().to_owned();
    let notice = pieces.fold(first, |text, piece| format!("{text}`{}", piece.replacen('}', "`", 1)));
    let signed = notice.rsplit_once(" [").filter(|(_, initials)| initials.len() <= 4 && initials.ends_with(']'));
    signed.map_or(notice.as_str(), |(text, _)| text).to_owned()
}

/// The major version in "will be removed in v.18" or "Scheduled for removal in Umbraco 19".
fn announced_removal(notice: &str) -> Option<u32> {
    let notice = notice.to_ascii_lowercase();
    let mut numbers = notice.split_once("remov")?.1.split(|c: char| !c.is_ascii_digit());
    numbers.find(|number| number.len() == 2)?.parse().ok()
}
