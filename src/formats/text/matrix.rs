use super::{BOLD, DIM, PLAIN, Page, ToText, verdict_style};
use crate::{Matrix, Verdict};

impl ToText for Matrix<'_> {
    fn write_text(&self, page: &mut Page) {
        let mut rows = Vec::new();
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            rows.extend((!rows.is_empty()).then(Vec::new));
            let names = self.columns.iter().map(|name| (BOLD, name.clone()));
            rows.push([(BOLD, group[0].group.to_owned())].into_iter().chain(names).collect());
            rows.extend(group.iter().map(|row| {
                let cells = row.verdicts.iter().map(|verdict| match verdict {
                    Verdict::Hidden => (DIM, "-".to_owned()),
                    _ => (verdict_style(*verdict), verdict.to_string()),
                });
                let label = (PLAIN, "  ".repeat(row.depth + 1) + row.label);
                [label].into_iter().chain(cells).chain([(DIM, row.alias.to_owned())]).collect()
            }));
        }
        page.table("", &rows);
        if rows.is_empty() {
            page.line(&[(PLAIN, "Nothing shows in any of these contexts.")]);
        }
    }
}
