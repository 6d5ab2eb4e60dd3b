//! Self-contained pages. They load nothing, and text from a record is never markup in them.

pub(crate) mod overview;
pub(crate) mod viewer;

use super::svg::escape;

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

fn page(title: &str, body: &str, script: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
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
