//! The table of diagnostic codes, for the terminal or as a page.

use crate::record::diagnostic::{Class, Code, Example, Selector};

fn example(code: Code) -> String {
    match code.about().example {
        Example::File(text) => text.replace('\n', "⏎"),
        Example::Case(text) => text.to_owned(),
    }
}

fn in_class(class: Class) -> impl Iterator<Item = Code> {
    Code::ALL.iter().copied().filter(move |code| code.about().class == class)
}

/// One code in full, or one line for each code of a class or of all.
pub(crate) fn text(selector: Option<Selector>) -> String {
    let line = |code: Code| {
        let about = code.about();
        format!(
            "{:<20} {:<8} {:<8} {}\n",
            code.name(),
            about.class.name(),
            about.severity,
            about.meaning.split_inclusive(". ").next().unwrap_or_default().trim_end()
        )
    };
    match selector {
        Some(Selector::Code(code)) => {
            let (name, about) = (code.name(), code.about());
            let (class, example) = (about.class.name(), example(code));
            format!(
                "{}[{name}], class {class}\n\n{}\n\nExample: {example}\nRemedy:  {}\n",
                about.severity, about.meaning, about.remedy
            )
        }
        Some(Selector::Class(class)) => in_class(class).map(line).collect(),
        None => Class::ALL.into_iter().flat_map(in_class).map(line).collect(),
    }
}

/// Every code in full, as a page.
pub(crate) fn markdown() -> String {
    let mut page = include_str!("explain.md").to_owned();
    for class in Class::ALL {
        page += &format!(
            "\n## Class `{}`\n\n| Code | Severity | Meaning | Example | Remedy |\n|---|---|---|---|---|\n",
            class.name()
        );
        for code in in_class(class) {
            let about = code.about();
            let example = if matches!(about.example, Example::File(_)) {
                format!("`{}`", example(code))
            } else {
                example(code)
            };
            page += &format!(
                "| `{}` | {} | {} | {example} | {} |\n",
                code.name(),
                about.severity,
                about.meaning,
                about.remedy
            );
        }
    }
    page
}
