//! Umbraco's extension initializers: of all extensions of one type, which show at one place.

mod candidate;
mod filter;

use std::collections::HashMap;
use std::ops::Index;

use registry::Extension;

pub(crate) use candidate::{Candidate, Scope};
pub(crate) use filter::Filter;
pub use filter::filtered_field;

use crate::conditions::{Compiler, UNREAD};
use crate::rendering::ignores_conditions;
use crate::verdict::{all, any};
use crate::{Context, Verdict};

/// What a list's filter is looking for.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Place<'a> {
    /// The list has no filter.
    Anywhere,
    /// Any of these keys.
    At(&'a [&'a str]),
    /// A key that this missing fact would give.
    Unknown(&'static str),
}

/// A verdict, with the facts that an undecided one lacks.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Judgement<'a> {
    pub verdict: Verdict,
    pub needs: Vec<&'a str>,
}

impl<'a> Judgement<'a> {
    pub const SHOWN: Self = Self { verdict: Verdict::Shown, needs: Vec::new() };
    pub const HIDDEN: Self = Self { verdict: Verdict::Hidden, needs: Vec::new() };

    pub fn undecided(need: &'a str) -> Self {
        Self { verdict: Verdict::Undecided, needs: vec![need] }
    }

    fn add_need(&mut self, need: &'a str) {
        if !self.needs.contains(&need) {
            self.needs.push(need);
        }
    }

    /// What is drawn inside `parent` shows only if that does.
    pub fn within(mut self, parent: &Self) -> Self {
        self.verdict = self.verdict.min(parent.verdict);
        if self.verdict == Verdict::Undecided {
            parent.needs.iter().for_each(|need| self.add_need(need));
        } else {
            self.needs.clear();
        }
        self
    }
}

/// Every extension of one type, in display order.
#[derive(Debug, Default)]
pub(crate) struct List {
    pub members: Vec<Candidate>,
    by_alias: HashMap<String, usize>,
    by_key: HashMap<String, Vec<usize>>,
    /// The members that name each alias in `overwrites`, whether or not it is registered.
    by_overwritten: HashMap<String, Vec<usize>>,
    /// The members that `by_key` cannot find.
    unkeyed: Vec<usize>,
    /// A member on which the filter throws, so that Umbraco lists none.
    pub broken_by: Option<usize>,
}

impl List {
    pub fn new(compiler: Compiler<'_>, type_name: &str) -> Self {
        let mut list = Self::default();
        for (index, extension) in compiler.graph.of_type(type_name).enumerate() {
            let candidate = Candidate::new(compiler, extension);
            match &candidate.scope {
                Scope::Keys(keys) => {
                    keys.iter().for_each(|key| list.by_key.entry(key.clone()).or_default().push(index))
                }
                Scope::Throws => _ = list.broken_by.get_or_insert(index),
                _ => list.unkeyed.push(index),
            }
            list.by_alias.insert(candidate.alias.clone(), index);
            list.members.push(candidate);
        }
        for (index, extension) in compiler.graph.of_type(type_name).enumerate() {
            for alias in extension.overwrites().filter(|_| !ignores_conditions(type_name)) {
                list.by_overwritten.entry(alias.to_owned()).or_default().push(index);
                if let Some(target) = list.by_alias.get(alias) {
                    list.members[*target].overwriters.push(index);
                }
            }
        }
        list
    }

    /// The members that have one of these aliases or overwrite one, in display order.
    pub fn standing_for(&self, aliases: &[String]) -> Vec<&Candidate> {
        let named = aliases.iter().filter_map(|alias| self.by_alias.get(alias));
        let overwriters = aliases.iter().filter_map(|alias| self.by_overwritten.get(alias)).flatten();
        self.in_order(&mut named.chain(overwriters))
    }

    fn in_order(&self, indices: &mut dyn Iterator<Item = &usize>) -> Vec<&Candidate> {
        let mut ordered: Vec<usize> = indices.copied().collect();
        ordered.sort_unstable();
        ordered.dedup();
        ordered.into_iter().map(|index| &self.members[index]).collect()
    }

    /// The members that the filter may let through, in display order.
    pub fn at(&self, place: Place<'_>) -> Vec<&Candidate> {
        let Place::At(keys) = place else { return self.members.iter().collect() };
        let keyed = keys.iter().filter_map(|key| self.by_key.get(*key)).flatten();
        let mut members = self.in_order(&mut keyed.chain(&self.unkeyed));
        members.retain(|member| is_listed(member, place) != Some(false));
        members
    }

    /// Whether a member overwrites others here: it is listed and permitted, even if overwritten itself.
    pub fn is_active(&self, member: &Candidate, place: Place<'_>, context: &Context) -> Option<bool> {
        all(std::iter::once(is_listed(member, place)).chain(std::iter::once_with(|| member.is_permitted(context))))
    }

    pub fn overwriters<'a>(&'a self, member: &'a Candidate) -> impl Iterator<Item = &'a Candidate> {
        member.overwriters.iter().map(|index| &self.members[*index])
    }

    pub fn judge<'a>(&'a self, member: &'a Candidate, place: Place<'_>, context: &Context) -> Judgement<'a> {
        let is_active = |member: &Candidate| self.is_active(member, place, context);
        let overwrites_itself = || self.overwriters(member).any(|other| other.alias == member.alias);
        let shows = match is_active(member) {
            Some(false) => Some(false),
            _ if self.broken_by.is_some() || member.fails_to_load || overwrites_itself() => Some(false),
            active => all([active, any(self.overwriters(member).map(is_active)).map(|overwritten| !overwritten)]),
        };
        let mut judgement = Judgement { verdict: shows.into(), needs: Vec::new() };
        if shows.is_none() {
            for undecided in [member].into_iter().chain(self.overwriters(member)).filter(|x| is_active(x).is_none()) {
                if is_listed(undecided, place).is_none() {
                    judgement.add_need(if let Place::Unknown(fact) = place { fact } else { UNREAD });
                }
                undecided.needs(context, &mut |need| judgement.add_need(need));
            }
        }
        judgement
    }
}

/// Every registered extension is in the list of its type.
impl Index<Extension<'_>> for List {
    type Output = Candidate;

    fn index(&self, extension: Extension<'_>) -> &Candidate {
        &self.members[self.by_alias[extension.alias()]]
    }
}

pub(crate) fn is_listed(member: &Candidate, place: Place<'_>) -> Option<bool> {
    match place {
        Place::Anywhere => Some(true),
        Place::At(keys) => any(keys.iter().map(|key| member.scope.admits(key))),
        Place::Unknown(_) if member.scope == Scope::Keys(Vec::new()) => Some(false),
        Place::Unknown(_) => None,
    }
}
