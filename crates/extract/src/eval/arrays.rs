//! Changing and ordering arrays, which may have gaps.

use super::timing::Slot;
use super::value::{cost, first_gap};
use super::{Evaluator, Kind, ObjectId, Outcome, Shape, Site, Stop, Unknown, Value};

/// What becomes of a change to an array.
enum Change {
    Happens,
    MayHappen(Unknown),
    Refused(Unknown),
}

impl<'a> Evaluator<'a> {
    fn begin_change(&mut self, id: ObjectId, added: &[Value<'a>], site: Site) -> Outcome<Change> {
        let object = self.object(id);
        let (born, more) = (object.born, object.more);
        if let Some(cause) = more.filter(|_| object.is_given_away) {
            self.may_throw(cause);
            return self.give_away(cause, added, site).map(|()| Change::MayHappen(cause));
        }
        if !object.is_extensible {
            // A method that has nothing to move may get by without a write.
            let is_sure = !added.is_empty() && self.items(Value::Object(id)).is_some_and(|items| items != added);
            let reason = "this array is frozen, so a change to it throws";
            let result = if is_sure { self.raise(reason, "", site)? } else { self.unsupported("this change", site) };
            return Ok(result.as_unknown().map_or(Change::Happens, Change::Refused));
        }
        if more.is_none() {
            self.note_change(Slot::Members(id), site);
        }
        added.iter().for_each(|item| self.note_shared(born, *item));
        self.note_modified(id, site);
        let Some(cause) = self.note_write(Slot::Members(id), born, None) else { return Ok(Change::Happens) };
        if self.timing.unsettled.contains_key(&Slot::Members(id)) {
            self.may_throw(cause);
        }
        if more.is_none() {
            self.note_blur(born);
        }
        Ok(Change::MayHappen(cause))
    }

    /// Writes an item, or without an index the length.
    pub(super) fn set_item(&mut self, id: ObjectId, index: Option<usize>, value: Value<'a>, site: Site) -> Outcome<()> {
        let doubt = match self.begin_change(id, &[value], site)? {
            Change::Refused(_) => return Ok(()),
            Change::MayHappen(cause) => Some(cause),
            Change::Happens => self.object(id).more,
        };
        let old = self.items(Value::Object(id)).map_or(0, <[_]>::len);
        let length = match (doubt, index, value) {
            (Some(cause), ..) | (_, None, Value::Unknown(cause)) => {
                self.may_throw(cause);
                return self.forget(id, cause, &[value, Value::Undefined]);
            }
            (_, Some(index), _) => old.max(index + 1),
            (_, None, Value::Number(length)) if f64::from(length as u32) == length => length as usize,
            _ => return self.give_up("this length of an array", &[Value::Object(id)], site).map(drop),
        };
        self.spend_bytes(length.saturating_sub(old).saturating_mul(cost::<Value<'_>>()))?;
        let object = self.object_mut(id);
        object.has_holes |= index.unwrap_or(length) > old;
        if let Kind::Array(items) = &mut object.kind {
            items.resize(length, Value::Undefined);
            index.into_iter().for_each(|index| items[index] = value);
        }
        Ok(())
    }

    /// Notes a change to an array that cannot be followed. Its items, and those `added`, become mere candidates.
    pub(super) fn forget(&mut self, id: ObjectId, cause: Unknown, added: &[Value<'a>]) -> Outcome<()> {
        let items = [self.items(Value::Object(id)).unwrap_or_default(), added].concat();
        let gap = self.gap(cause, &items);
        let object = self.object_mut(id);
        (object.kind, object.more) = (Kind::Array(vec![Value::Gap(gap)]), Some(gap));
        self.spend(1)
    }

    /// Adds items at the end, and gives the new length.
    pub(super) fn push(&mut self, id: ObjectId, mut items: Vec<Value<'a>>, site: Site) -> Outcome<Value<'a>> {
        match self.begin_change(id, &items, site)? {
            Change::Refused(cause) => return Ok(cause.derived()),
            Change::MayHappen(cause) => {
                // Two gaps with one cause are one, or each method of a chain would multiply them.
                let has_cause = |gap: &Unknown| self.cause(*gap).site == self.cause(cause).site;
                let last = self.items(Value::Object(id)).and_then(<[_]>::last);
                if matches!(last, Some(Value::Gap(gap)) if has_cause(gap))
                    && let Kind::Array(old) = &mut self.object_mut(id).kind
                {
                    items.splice(0..0, old.pop());
                }
                items = vec![Value::Gap(self.gap(cause, &items))];
            }
            Change::Happens => {}
        }
        self.append(id, items)
    }

    pub(super) fn append(&mut self, id: ObjectId, items: Vec<Value<'a>>) -> Outcome<Value<'a>> {
        self.spend_bytes(items.len() * cost::<Value<'_>>())?;
        let object = self.object_mut(id);
        object.more = object.more.or(first_gap(&items));
        let Kind::Array(old) = &mut object.kind else { return Ok(Value::Undefined) };
        old.extend(items);
        Ok(object.more.map_or(Value::Number(old.len() as f64), |gap| Value::Unknown(gap.computed())))
    }

    /// Pushes an array's items, or anything else as it is.
    pub(super) fn flatten(&mut self, id: ObjectId, item: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let items = match item {
            Value::Unknown(unknown) if unknown.shape == Shape::Any => {
                let candidates = self.candidates(&item).iter();
                let members = candidates.flat_map(|x| self.items(*x).unwrap_or(std::slice::from_ref(x))).copied();
                let members: Vec<_> = members.take(1024).chain([unknown.derived()]).collect();
                vec![Value::Gap(self.gap(unknown, &members))]
            }
            _ if self.items(item).is_some() => self.iterate(item, site)?,
            _ => vec![item],
        };
        self.push(id, items, site)
    }

    pub(super) fn splice(
        &mut self,
        id: ObjectId,
        range: [Value<'a>; 2],
        mut items: Vec<Value<'a>>,
        site: Site,
    ) -> Outcome<Value<'a>> {
        self.note_read(Slot::Members(id), self.object(id).born);
        let guard = match self.begin_change(id, &items, site)? {
            Change::Refused(cause) => return Ok(cause.derived()),
            Change::MayHappen(cause) => Some(cause),
            Change::Happens => None,
        };
        let (length, gap) = (self.items(Value::Object(id)).map_or(0, <[_]>::len), self.object(id).more);
        let (start, count) = match (range.map(|bound| self.number_of(bound)), guard, gap) {
            ([Err(Stop::Unknown(cause)), _] | [_, Err(Stop::Unknown(cause))], ..) => {
                return self.scramble(id, &items, cause);
            }
            ([Ok(0.0), Ok(0.0)], Some(cause), _) => {
                items = vec![Value::Gap(self.gap(cause, &items))];
                (0, 0)
            }
            // The start of an array, and the whole of it, are known even if it has gaps.
            ([Ok(0.0), Ok(count @ (0.0 | f64::INFINITY))], None, _) => (0, count as usize),
            (_, Some(cause), _) | (_, _, Some(cause)) => return self.scramble(id, &items, cause),
            ([start, count], ..) => ((start? as usize).min(length), count? as usize),
        };
        self.spend((length - start) / 32)?;
        self.spend_bytes(items.len() * cost::<Value<'_>>())?;
        let object = self.object_mut(id);
        object.more = first_gap(&items).or(gap.filter(|_| count == 0));
        let has_holes = object.has_holes;
        let Kind::Array(old) = &mut object.kind else { return Ok(Value::Undefined) };
        let removed = old.splice(start..start.saturating_add(count).min(length), items).collect();
        let removed = self.new_array(removed, site);
        removed.as_object().into_iter().for_each(|id| self.object_mut(id).has_holes = has_holes);
        Ok(removed)
    }

    fn scramble(&mut self, id: ObjectId, added: &[Value<'a>], cause: Unknown) -> Outcome<Value<'a>> {
        self.forget(id, cause, added)?;
        Ok(Value::Unknown(self.reaching(cause, &[Value::Object(id)])))
    }

    pub(super) fn join(&mut self, array: Value<'a>, separator: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let separator = self.text_of(separator)?;
        let mut parts = Vec::new();
        for item in self.iterate_all(array, site)? {
            parts.extend([separator, if item.is_nullish() { "" } else { self.text_of(item)? }]);
        }
        self.concatenate(parts.get(1..).unwrap_or_default())
    }

    /// The items in order. That is a gap if the order depends on which of them an engine compares.
    pub(super) fn sorted(&mut self, array: Value<'a>, compare: Value<'a>, site: Site) -> Outcome<Value<'a>> {
        let all = self.iterate(array, site)?;
        let (missing, items): (Vec<Value<'a>>, Vec<_>) = all.iter().partition(|item| **item == Value::Undefined);
        let cause = self.unknown("the order depends on how the browser sorts", "", site);
        let mut order = |this: &mut Self, a: Value<'a>, b: Value<'a>| {
            if let Some(unknown) = a.as_unknown().or(b.as_unknown()) {
                this.call_back(compare, unknown, site)?;
                return Err(Stop::Unknown(unknown));
            }
            let result = this.maybe(cause, |this| this.call(compare, Value::Undefined, &[a, b], site))?;
            this.number_of(result)?.partial_cmp(&0.0).ok_or(Stop::Unknown(cause))
        };
        let checked = self.merge_sort(&items, &mut order).and_then(|sorted| {
            for pair in sorted.windows(2).filter(|pair| pair[0] != pair[1]) {
                let forwards = order(self, pair[0], pair[1])?;
                if forwards.is_gt() || order(self, pair[1], pair[0])? != forwards.reverse() {
                    return Err(Stop::Unknown(cause));
                }
            }
            first_gap(&sorted).map_or(Ok(sorted), |gap| Err(Stop::Unknown(gap)))
        });
        let items = match checked {
            Err(Stop::Unknown(cause)) => {
                self.may_throw(cause);
                vec![Value::Gap(self.gap(cause, &all))]
            }
            sorted => [sorted?, missing].concat(),
        };
        Ok(self.new_array(items, site))
    }

    /// The standard library's sorts cannot stop early, and may panic on an order that contradicts itself.
    fn merge_sort(
        &mut self,
        items: &[Value<'a>],
        order: &mut impl FnMut(&mut Self, Value<'a>, Value<'a>) -> Outcome<std::cmp::Ordering>,
    ) -> Outcome<Vec<Value<'a>>> {
        if items.len() < 2 {
            return Ok(items.to_vec());
        }
        let (left, right) = items.split_at(items.len() / 2);
        let (left, right) = (self.merge_sort(left, order)?, self.merge_sort(right, order)?);
        let (mut left, mut right, mut merged) = (left.as_slice(), right.as_slice(), Vec::with_capacity(items.len()));
        while let ([a, ..], [b, ..]) = (left, right) {
            merged.extend(if order(self, *b, *a)?.is_lt() { right.split_off_first() } else { left.split_off_first() });
        }
        Ok([&merged, left, right].concat())
    }
}
