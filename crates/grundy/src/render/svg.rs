//! What every SVG image starts with.

use super::escape::xml;

/// The opening tag, with the attributes in `style`, the title, and a white ground: a line for each.
pub(super) fn opening([width, height]: [f64; 2], style: &str, title: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" {style}>
<title>{}</title>
<rect width="100%" height="100%" fill="white"/>
"#,
        xml(title)
    )
}
