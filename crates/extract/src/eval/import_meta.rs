//! `import.meta`, and the addresses of a package's own files.
//!
//! Only a running site knows such an address as text. The reader knows the file, which is enough to load it.

use std::path::{Path, PathBuf};

use super::value::Property;
use super::{Evaluator, Kind, ModuleId, Outcome, Purpose, Shape, Site, Stop, Value};
use crate::files::join;

impl<'a> Evaluator<'a> {
    pub(super) fn import_meta(&mut self, site: Site) -> Outcome<Value<'a>> {
        let meta = self.allocate(Kind::Plain, site);
        let more = self.unknown("the reader does not evaluate this use of `import.meta`", "", site);
        self.object_mut(meta).more = Some(more);
        if self.purpose == Purpose::Configuring {
            for (key, suffix) in [("url", ""), ("filename", ""), ("dirname", "/..")] {
                let path = self.path_text(self.frame.module, suffix)?;
                self.define(meta, key, Property::new(path, site));
            }
            return Ok(Value::Object(meta));
        }
        let url = self.address(&self.module(self.frame.module).path.display().to_string(), site)?;
        let members =
            self.call_method(Value::Namespace(ModuleId::of_script("./addresses.ts")), "meta", &[url], site)?;
        self.spread_into(meta, members, site).map(|()| Value::Object(meta))
    }

    /// `path` is absolute. It may end with a slash or a query.
    fn address(&mut self, path: &str, site: Site) -> Outcome<Value<'a>> {
        let path = self.new_text(path)?;
        Ok(Value::Unknown(
            self.unknown("a file's address is known only at run time", path, site).shaped(Shape::Address),
        ))
    }

    fn path_at(&self, value: Value<'a>) -> Option<&'a str> {
        value.as_unknown().filter(|unknown| unknown.shape == Shape::Address).map(|unknown| self.cause(unknown).subject)
    }

    /// The file that `value` is the address of.
    pub fn file_at(&self, value: Value<'a>) -> Option<PathBuf> {
        let path = self.path_at(value)?;
        Some(join(Path::new(""), path.split(['?', '#']).next()?))
    }

    /// The address that `parts` make, if they are an address and then text.
    pub(super) fn longer_address(&mut self, parts: &[Value<'a>], site: Site) -> Outcome<Option<Value<'a>>> {
        let mut parts = parts.iter().skip_while(|part| part.as_str() == Some(""));
        let Some(start) = parts.next().and_then(|first| self.path_at(*first)) else { return Ok(None) };
        let rest: Option<String> = parts.map(|part| part.as_str()).collect();
        rest.map(|rest| self.address(&format!("{start}{rest}"), site)).transpose()
    }

    /// `new URL(relative, base).href`.
    pub(super) fn resolve_address(&mut self, relative: Value<'a>, base: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        if self.path_at(relative).is_some() {
            return Ok(relative);
        }
        let relative = self.text_of(relative)?;
        let is_path =
            !relative.is_empty() && !relative.starts_with(['/', '?', '#']) && !relative.contains([':', '%', '\\']);
        let folder = self.path_at(base).and_then(|base| base.split(['?', '#']).next()?.rsplit_once(['/', '\\']));
        let Some((folder, _)) = folder.filter(|_| is_path) else { return Ok(self.unsupported("new URL", site)) };
        let slash = if matches!(relative.rsplit('/').next(), Some("." | "..")) { "/" } else { "" };
        self.address(&format!("{folder}/{relative}{slash}"), site)
    }

    /// The keys that `import.meta.glob` gives in the file at `address`, each with its file's address.
    pub(super) fn glob(&mut self, patterns: Value<'a>, address: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let patterns: Outcome<Vec<_>> = self.iterate(patterns, site)?.into_iter().map(|x| self.text_of(x)).collect();
        let (patterns, importer) = (patterns?, self.file_at(address).unwrap_or_default());
        let Some((found, effort)) = self.resolver.glob(&patterns, &importer, &mut self.report) else {
            return Err(Stop::Unknown(self.unknown("the reader does not evaluate this `import.meta.glob`", "", site)));
        };
        self.spend(100 * effort)?;
        let mut entries = Vec::new();
        for (key, path) in found {
            let entry = vec![Value::String(self.new_text(&key)?), self.address(&path.display().to_string(), site)?];
            entries.push(self.new_array(entry, site));
        }
        Ok(self.new_array(entries, site))
    }
}
