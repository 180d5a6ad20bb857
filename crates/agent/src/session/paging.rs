//! Which pages of a list to read for any `skip` and `take`.
//!
//! The server wants `skip` to be a multiple of `take`. It drops the rows that the user may not read after it has paged,
//! so a page can be short or empty, and its `total` lacks only the rows dropped from that page.

use super::{Answer, Session, wire};

/// So that a few dropped rows need no second request.
const SPARE_ROWS: usize = 10;

wire! { in
    pub(super) struct PageRead {
        /// How many rows came.
        count: usize,
        total: usize,
    }

    pub(super) struct Listing {
        skip: usize,
        take: usize,
        /// Whether the user may be unable to read some rows. Then `skip` counts only those that they can read.
        may_drop_rows: bool,
        /// The answers to the reads that were asked for so far.
        pages: Vec<PageRead>,
    }
}

wire! { out
    #[serde(tag = "step")]
    pub(super) enum Paging {
        Read { skip: usize, take: usize },
        /// `from` and `to` are places among all the rows that came. `next` is the `skip` of the rows after them.
        Done { from: usize, to: usize, total: usize, next: Option<usize> },
    }
}

impl PageRead {
    /// Whether the server has rows after this page, which began at `skip`.
    fn is_followed(&self, skip: usize) -> bool {
        self.total.saturating_sub(self.count) > skip
    }
}

/// Where rows may be dropped, only reading from the first tells which row is which.
fn from_the_start(&Listing { skip, take, ref pages, .. }: &Listing) -> Paging {
    let (end, size) = (skip + take, skip + take + SPARE_ROWS);
    let count: usize = pages.iter().map(|page| page.count).sum();
    let Some(last) = pages.last() else { return Paging::Read { skip: 0, take: size } };
    let start_of_last = (pages.len() - 1) * size;
    let is_followed = last.is_followed(start_of_last);
    if is_followed && count <= end {
        return Paging::Read { skip: pages.len() * size, take: size };
    }
    let unread = if is_followed { last.total - last.count - start_of_last } else { 0 };
    Paging::Done {
        from: skip.min(count),
        to: end.min(count),
        total: count + unread,
        next: (count > end).then_some(end),
    }
}

/// The one or two pages that hold the rows.
fn straight(&Listing { skip, take, ref pages, .. }: &Listing) -> Paging {
    let size = take.max(1);
    let (offset, end) = (skip % size, skip + take);
    let start = skip - offset;
    match pages.as_slice() {
        [] => Paging::Read { skip: start, take: size },
        // A tree that does not page gives everything.
        [all] if all.count > size || all.count >= all.total => Paging::Done {
            from: skip.min(all.count),
            to: end.min(all.count),
            total: all.total,
            next: (end < all.count).then_some(end),
        },
        [first] if offset > 0 && first.is_followed(start) => Paging::Read { skip: start + size, take: size },
        [only] => Paging::Done {
            from: offset.min(only.count),
            to: take.min(only.count),
            total: only.total,
            next: only.is_followed(start).then_some(end),
        },
        [first, second, ..] => Paging::Done {
            from: offset.min(first.count),
            to: first.count + offset.min(second.count),
            total: second.total,
            next: (second.count > offset || second.is_followed(start + size)).then_some(end),
        },
    }
}

pub(super) fn plan(_: &mut Session, mut listing: Listing) -> Answer<Paging> {
    // The server's numbers have 32 bits, and no list is nearly that long.
    let most = 1 << 28;
    (listing.skip, listing.take) = (listing.skip.min(most), listing.take.min(most));
    Ok(match if listing.may_drop_rows { from_the_start(&listing) } else { straight(&listing) } {
        Paging::Done { from, to, total, .. } if listing.take == 0 => Paging::Done { from, to, total, next: None },
        step => step,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Lists rows from a server that behaves as Umbraco's, or that does not page. Gives them, the total and `next`.
    fn list(readable: &[bool], pages_at_all: bool, mut listing: Listing) -> (Vec<usize>, usize, Option<usize>) {
        let mut rows = Vec::new();
        loop {
            match plan(&mut Session::default(), listing.clone()).unwrap() {
                Paging::Done { from, to, total, next } => return (rows[from..to].to_vec(), total, next),
                Paging::Read { skip, take } => {
                    assert!(take > 0 && skip % take == 0);
                    let (skip, take) = if pages_at_all { (skip, take) } else { (0, usize::MAX) };
                    let (kept, dropped): (Vec<_>, Vec<_>) =
                        (0..readable.len()).skip(skip).take(take).partition(|row| readable[*row]);
                    listing.pages.push(PageRead { count: kept.len(), total: readable.len() - dropped.len() });
                    rows.extend(kept);
                }
            }
        }
    }

    fn readable_rows(readable: &[bool]) -> Vec<usize> {
        (0..readable.len()).filter(|row| readable[*row]).collect()
    }

    proptest! {
        #[test]
        fn any_skip_and_take_give_those_rows(
            mut readable in prop::collection::vec(prop::bool::weighted(0.6), 0..60),
            (skip, take) in (0..70_usize, 0..20_usize),
            (may_drop_rows, pages_at_all) in any::<(bool, bool)>(),
        ) {
            if !may_drop_rows {
                readable.fill(true);
            }
            let all = readable_rows(&readable);
            let (rows, total, next) = list(&readable, pages_at_all, Listing { skip, take, may_drop_rows, pages: vec![] });
            prop_assert_eq!(rows, all.iter().copied().skip(skip).take(take).collect::<Vec<_>>());
            prop_assert_eq!(next, (take > 0 && skip + take < all.len()).then_some(skip + take));
            prop_assert!((all.len()..=readable.len()).contains(&total));
        }

        #[test]
        fn following_next_gives_each_row_once_even_if_rows_are_dropped_unexpectedly(
            readable in prop::collection::vec(prop::bool::weighted(0.6), 0..60),
            take in 1..20_usize,
        ) {
            let (mut seen, mut next) = (Vec::new(), Some(0));
            while let Some(skip) = next {
                let (rows, _, after) = list(&readable, true, Listing { skip, take, may_drop_rows: false, pages: vec![] });
                seen.extend(rows);
                next = after;
            }
            prop_assert_eq!(seen, readable_rows(&readable));
        }
    }
}
