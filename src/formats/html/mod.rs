use crate::Map;

/// One page that needs no other file and makes no request.
pub fn html(map: &Map) -> String {
    // The script puts the data on the page as text. With no `<` in it, it cannot end its own element either.
    let data = serde_json::to_string(&map.0).unwrap_or_default().replace('<', "\\u003c");
    let title = super::text::printable(&map.0.title).replace('&', "&amp;").replace('<', "&lt;");
    format!(
        include_str!("page.html"),
        title = title,
        style = include_str!("map.css"),
        data = data,
        script = concat!(
            include_str!("theme.js"),
            include_str!("parts.js"),
            include_str!("address.js"),
            include_str!("search.js"),
            include_str!("views.js"),
            include_str!("app.js"),
        ),
    )
}
