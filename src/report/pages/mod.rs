//! Self-contained pages. They load nothing, and text from a record is never markup in them: the
//! templates escape every value that is not marked `safe`.

#[cfg(feature = "archives")]
pub(crate) mod overview;
mod viewer;

use std::fmt;

use crate::report::pictures::svg::escape;
use crate::report::pictures::svg::stamps::css_colors;

/// The escaper that `askama.toml` gives every template. Askama's own would let through the
/// characters that turn the direction of the text around them.
#[derive(Clone, Copy)]
struct AsText;

impl askama::filters::Escaper for AsText {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        out.write_str(&escape(text))
    }
}

/// What `page.html` takes beside a title and a body.
struct Assets {
    style: String,
    script: String,
}

impl Assets {
    /// The `modules` become one script, in this order, so their lines of `import` are dropped.
    fn new(style: &str, modules: &[&str]) -> Assets {
        let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
        Assets {
            style: format!(":root {{ {} }}\n{}{style}", css_colors(), include_str!("page.css")),
            script: lines.filter(|line| !line.starts_with("import ")).collect(),
        }
    }
}
