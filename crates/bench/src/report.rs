//! The lines that a benchmark prints. A missed target is reported and fails nothing, since the
//! machine may be at fault.

/// What a figure should be.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// This or less.
    AtMost(f64),
    /// This or more.
    AtLeast(f64),
}

/// Whether the section with this title is to run: `cargo bench -- WORD` keeps those that hold WORD.
pub fn wanted(title: &str) -> bool {
    let is_word = |argument: &String| !argument.starts_with('-');
    let words: Vec<String> = std::env::args().skip(1).filter(is_word).collect();
    words.is_empty() || words.iter().any(|word| title.contains(word))
}

/// Opens a section.
pub fn heading(title: &str) {
    println!("\n{title}");
}

/// Prints a figure that has no target of its own.
pub fn figure(what: &str, value: f64, unit: &str) {
    println!("{}", line(what, value, unit).trim_end());
}

/// Prints a figure, its target, and whether it meets it.
pub fn held_to(what: &str, value: f64, unit: &str, target: Target) {
    let (bound, limit, met) = match target {
        Target::AtMost(limit) => ("at most", limit, value <= limit),
        Target::AtLeast(limit) => ("at least", limit, value >= limit),
    };
    let verdict = if met { "met" } else { "MISSED" };
    println!("{} {bound} {limit}: {verdict}", line(what, value, unit));
}

fn line(what: &str, value: f64, unit: &str) -> String {
    let decimals = if value < 100.0 { 2 } else { 0 };
    format!("  {what:<58} {value:>9.decimals$} {unit:<8}")
}
