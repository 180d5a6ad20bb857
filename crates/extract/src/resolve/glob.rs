//! The files that Vite's `import.meta.glob` finds.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use super::Resolver;
use crate::files::{folder_of, join, relative};
use crate::{EntryKind, Report};

/// A pattern, parted where its wildcards begin.
struct Pattern {
    base: PathBuf,
    rest: GlobMatcher,
}

impl Pattern {
    fn matches(&self, path: &Path) -> bool {
        path.strip_prefix(&self.base).is_ok_and(|rest| self.rest.is_match(rest))
    }
}

impl Resolver {
    /// Each file with its key, in Vite's order, and how many folders were listed. `None` if a pattern is not understood.
    pub fn glob(
        &mut self,
        patterns: &[&str],
        importer: &Path,
        report: &mut Report,
    ) -> Option<(Vec<(String, PathBuf)>, usize)> {
        let folder = folder_of(importer);
        let root = self.projects.above(&self.files, folder, report).map(|project| project.root.clone());
        let (mut wanted, mut unwanted) = (Vec::new(), Vec::new());
        for pattern in patterns {
            let (list, pattern) =
                pattern.strip_prefix('!').map_or((&mut wanted, *pattern), |rest| (&mut unwanted, rest));
            let parts: Vec<_> = pattern.split('/').collect();
            let fixed = parts.iter().position(|part| part.contains(['*', '?', '[', '{'])).unwrap_or(parts.len() - 1);
            let (start, rest) = (parts[..fixed].join("/"), parts[fixed..].join("/"));
            let base = match parts[0] {
                "." | ".." => join(folder, start),
                "" => join(root.as_ref()?, start.trim_start_matches('/')),
                "**" => importer.ancestors().last()?.to_owned(),
                _ => {
                    self.aliases_in(folder, report).iter().filter(|x| x.is_specific()).find_map(|x| x.apply(&start))?
                }
            };
            let is_understood =
                !rest.contains(['(', '\\']) && !rest.contains("..") && !rest.starts_with('.') && !rest.contains("/.");
            let rest = GlobBuilder::new(&rest).literal_separator(true).build().ok().filter(|_| is_understood)?;
            list.push(Pattern { base, rest: rest.compile_matcher() });
        }
        if patterns.iter().any(|pattern| pattern.starts_with("**")) {
            return None;
        }
        let (mut found, mut listed) = (Vec::new(), 0);
        let mut pending: Vec<_> = wanted.iter().map(|pattern| pattern.base.clone()).collect();
        while let Some(folder) = pending.pop() {
            listed += 1;
            for entry in
                self.files.list(&folder).iter().filter(|x| !x.name.starts_with('.') && x.name != "node_modules")
            {
                let path = folder.join(&entry.name);
                match entry.kind {
                    EntryKind::Folder => pending.push(path),
                    EntryKind::Link if self.files.is_folder(&path) => return None,
                    _ if path == importer || unwanted.iter().any(|pattern| pattern.matches(&path)) => {}
                    _ => found.extend(wanted.iter().any(|pattern| pattern.matches(&path)).then_some(path)),
                }
            }
        }
        found.sort_by_cached_key(|path| path.display().to_string());
        found.dedup();
        let is_relative = patterns.iter().all(|pattern| pattern.starts_with(['.', '!']));
        let keyed = found.into_iter().map(|path| {
            let way = relative(if is_relative { folder } else { root.as_ref()? }, &path);
            let start = if way.starts_with("../") {
                ""
            } else if is_relative {
                "./"
            } else {
                "/"
            };
            Some((format!("{start}{way}"), path))
        });
        Some((keyed.collect::<Option<_>>()?, listed))
    }
}
