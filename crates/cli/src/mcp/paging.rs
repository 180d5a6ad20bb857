//! Cuts an answer to a page that is still JSON of the same shape.
//!
//! A row is an object in a list, at any depth, and rows are counted in the order written. A page has a run of rows,
//! and the rows that those lie in.

use std::ops::Range;

use anyhow::ensure;
use serde_json::Value;

/// About 2,000 tokens.
const PAGE_BYTES: usize = 8000;

fn is_list_of_rows(value: &Value) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(Value::is_object))
}

/// Notes the size of each row within an object, without that of the rows within it. Gives their sum.
fn weigh(object: &Value, sizes: &mut Vec<usize>) -> usize {
    let mut sum = 0;
    for list in object.as_object().into_iter().flatten().map(|(_, value)| value).filter(|x| is_list_of_rows(x)) {
        for row in list.as_array().into_iter().flatten() {
            let (index, whole) = (sizes.len(), row.to_string().len() + 1);
            sizes.push(0);
            sizes[index] = whole - weigh(row, sizes);
            sum += whole;
        }
    }
    sum
}

/// Drops the rows off the page, and the lists that are then empty, since those would read as "none".
/// Says whether any row is left.
fn cut(object: &mut Value, page: &Range<usize>, next: &mut usize) -> bool {
    let (Some(fields), mut has_rows) = (object.as_object_mut(), false) else { return false };
    fields.retain(|_, value| {
        let is_paged = is_list_of_rows(value);
        let Some(rows) = value.as_array_mut().filter(|_| is_paged) else { return true };
        rows.retain_mut(|row| {
            let is_on_page = page.contains(next);
            *next += 1;
            cut(row, page, next) || is_on_page
        });
        has_rows |= !rows.is_empty();
        !rows.is_empty()
    });
    has_rows
}

/// An answer that is not whole gains `total`, and `nextSkip` unless this is its last page.
pub fn page(mut answer: Value, skip: usize, take: usize) -> anyhow::Result<Value> {
    let mut sizes = Vec::new();
    let frame = answer.to_string().len().saturating_sub(weigh(&answer, &mut sizes));
    let total = sizes.len();
    ensure!(take > 0, "`take` must be at least 1");
    ensure!(skip < total.max(1), "`skip` is {skip}, but the answer has only {total} items");

    let mut used = frame;
    let fits = |size: &&usize| {
        used += **size;
        used <= PAGE_BYTES
    };
    let end = skip + sizes[skip..].iter().take(take).take_while(fits).count().max(1);
    if skip > 0 || end < total {
        cut(&mut answer, &(skip..end), &mut 0);
        answer["total"] = total.into();
    }
    if end < total {
        answer["nextSkip"] = end.into();
    }
    Ok(answer)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_page_keeps_the_rows_that_its_own_lie_in() {
        let answer =
            json!({ "a": [{ "n": 0, "b": [{ "n": 1 }, { "n": 2 }], "words": ["x"] }, { "n": 3 }], "none": [] });
        assert_eq!(page(answer.clone(), 0, 4).unwrap(), answer);
        assert_eq!(
            page(answer.clone(), 0, 1).unwrap(),
            json!({ "a": [{ "n": 0, "words": ["x"] }], "none": [], "total": 4, "nextSkip": 1 })
        );
        assert_eq!(
            page(answer.clone(), 2, 9).unwrap(),
            json!({ "a": [{ "n": 0, "b": [{ "n": 2 }], "words": ["x"] }, { "n": 3 }], "none": [], "total": 4 })
        );
        assert!(page(answer, 4, 1).is_err());
    }

    #[test]
    fn a_row_that_is_larger_than_a_page_has_one_to_itself() {
        let answer = json!({ "a": [{ "text": "x".repeat(PAGE_BYTES) }, { "n": 1 }] });
        assert_eq!(page(answer, 0, 9).unwrap()["nextSkip"], 1);
    }
}
