//! Scores every game of a file, a folder or an archive, on all cores: `score_archive PATH`.

use std::error::Error;

use kifu::{Options, Runner, Sources, ask};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: score_archive PATH")?;
    let options = Options::new().default_komi("6.5".parse()?);
    let lines =
        Runner::new(Sources::open(path)?).options(options).map(ask::Score, |entry, answer| {
            let outcome = match answer.map(|answer| answer.found().result()) {
                Some(Some(result)) => result.to_string(),
                Some(None) => "not finished".to_owned(),
                None => "unreadable".to_owned(),
            };
            format!("{:?}: {outcome}", entry.title())
        });
    lines.for_each(|line| println!("{line}"));
    Ok(())
}
