//! Self-contained pages. They load nothing, and text from a record is never markup in them.

#[cfg(feature = "archives")]
pub(crate) mod overview;
pub(crate) mod viewer;

use super::svg::escape;
use super::svg::stamps::css_colors;

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The `modules` become one script, in this order, so their lines of `import` are dropped.
fn page(title: &str, style: &str, body: &str, modules: &[&str]) -> String {
    let (title, common_style, colors) = (escape(title), include_str!("page.css"), css_colors());
    let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<style>
:root {{ {colors} }}
{common_style}{style}</style>
</head>
<body>
{body}
<script type="module">
{script}</script>
</body>
</html>
"#
    )
}

fn paragraphs(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("<p>{}</p>", escape(&line))).collect()
}
