//! The fingerprint by which GitHub's code scanning follows a finding from one commit to the next.
//!
//! GitHub's upload action works out the same one, and complains of any other. It is a hash of the
//! hundred UTF-16 units from the start of the line, without spaces and tabs, then a colon and how
//! many lines up to this one have that hash.

use std::collections::HashMap;

const WINDOW: usize = 100;
const BASE: u64 = 37;
/// Stands after the file's last unit. Zeros fill the rest of the window.
const END: u16 = u16::MAX;

/// The fingerprint of each line of a text.
pub(super) fn of_lines(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let units: Vec<_> = (text.replace([' ', '\t'], "").encode_utf16())
        .chain([END])
        .collect();
    let starts = (0..units.len()).filter(|&at| at == 0 || units[at - 1] == u16::from(b'\n'));
    let mut counts = HashMap::<_, usize>::new();
    let fingerprint = |start: usize| {
        let window = units[start..].iter().chain(&[0; WINDOW]).take(WINDOW);
        let hash = window.fold(0, |hash: u64, &unit| {
            hash.wrapping_mul(BASE).wrapping_add(unit.into())
        });
        let count = counts.entry(hash).or_default();
        *count += 1;
        format!("{hash:x}:{count}")
    };
    starts.map(fingerprint).collect()
}

#[cfg(test)]
mod tests {
    use super::of_lines;

    /// The values are those that GitHub's action gives.
    #[test]
    fn lines_have_the_hashes_that_github_gives_them() {
        assert_eq!(of_lines(""), ["c129715d7a2bc9a3:1"]);
        let expected = [
            "271789c17abda88f:1",
            "54703d4cd895b18:1",
            "180aee12dab6264:1",
            "a23a3dc5e078b07b:1",
        ];
        assert_eq!(of_lines(" a\nb\n  \t\tc\n d"), expected);
        assert_eq!(of_lines("a\r\nb\rc\r\nd"), expected);
    }

    #[test]
    fn lines_that_are_alike_are_counted() {
        let lines = of_lines(&"same\n".repeat(30));
        assert_eq!(lines[2], lines[0].replace(":1", ":3"));
    }
}
