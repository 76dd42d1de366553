//! How VASSAL writes things: sequences in strings, and components in XML.

use quick_xml::Writer;
use quick_xml::events::BytesText;

/// Shows as nothing, and keeps a character from meaning something to VASSAL.
const JOINER: char = '\u{2060}';

/// Items between delimiters, as VASSAL's `SequenceEncoder` writes them. Sequences nest.
pub(super) fn sequence<S: AsRef<str>>(
    delimiter: char,
    items: impl IntoIterator<Item = S>,
) -> String {
    let items = items.into_iter().map(|item| {
        let item = item.as_ref();
        let escaped = item.replace(delimiter, &format!("\\{delimiter}"));
        match item.starts_with('\\') || item.starts_with('\'') && item.ends_with('\'') {
            true => format!("'{escaped}'"),
            false => escaped,
        }
    });
    Vec::from_iter(items).join(&delimiter.to_string())
}

/// A user's name as text on one line. Otherwise VASSAL would take `<` and `&` for HTML, a name in braces for
/// a script, some first letters for a colour in the chat, and a last backslash for the escape of the next delimiter.
pub(super) fn text(name: &str) -> String {
    let is_allowed = |letter: &char| !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let letters = name
        .trim()
        .chars()
        .filter(is_allowed)
        .map(|letter| if letter.is_control() { ' ' } else { letter });
    let joined =
        letters.flat_map(|letter| [Some(letter), matches!(letter, '<' | '&').then_some(JOINER)]);
    let mut text = String::from_iter(joined.flatten());
    if text.starts_with(['{', '|', '!', '?', '~', '`']) {
        text.insert(0, JOINER);
    }
    text.extend(text.ends_with('\\').then_some(JOINER));
    text
}

/// The same where `$name$` would stand for a property, as on a button. VASSAL has no escape for it.
pub(super) fn caption(name: &str) -> String {
    text(name).replace('$', "＄")
}

/// An element of XML.
#[derive(Clone, Debug)]
pub(super) struct Element {
    name: String,
    attributes: Vec<(&'static str, String)>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            attributes: Vec::new(),
            text: String::new(),
            children: Vec::new(),
        }
    }

    /// A component, by its class below `VASSAL.build.module`.
    pub(super) fn component(class: &str) -> Self {
        Self::new(&format!("VASSAL.build.module.{class}"))
    }

    pub(super) fn widget(class: &str, name: &str) -> Self {
        Self::new(&format!("VASSAL.build.widget.{class}")).with("entryName", name)
    }

    pub(super) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    /// With one value for several attributes.
    pub(super) fn with_each(self, names: &[&'static str], value: impl ToString + Copy) -> Self {
        names
            .iter()
            .fold(self, |element, name| element.with(name, value))
    }

    /// With a coordinate, which VASSAL reads only as a whole number.
    pub(super) fn with_pixels(self, name: &'static str, pixels: f64) -> Self {
        self.with(name, pixels.round() as i64)
    }

    pub(super) fn saying(self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..self
        }
    }

    pub(super) fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn write(&self, writer: &mut Writer<impl std::io::Write>) -> std::io::Result<()> {
        let attributes = self
            .attributes
            .iter()
            .map(|(name, value)| (*name, value.as_str()));
        let element = writer
            .create_element(&self.name)
            .with_attributes(attributes);
        match (self.text.as_str(), &self.children[..]) {
            ("", []) => element.write_empty()?,
            ("", children) => element.write_inner_content(|writer| {
                children.iter().try_for_each(|child| child.write(writer))
            })?,
            (text, _) => element.write_text_content(BytesText::new(text))?,
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_no_colour_and_no_entity() {
        assert_eq!(text("|a &amp;"), "\u{2060}|a &\u{2060}amp;");
    }

    #[test]
    fn a_sequence_escapes_its_delimiter_and_quotes_what_would_be_misread() {
        assert_eq!(sequence(';', ["a;b", "", "c"]), r"a\;b;;c");
        assert_eq!(sequence(';', [r"\a", "'b'", "'c"]), r"'\a';''b'';'c");
        assert_eq!(sequence('/', [sequence(';', ["a;b/c"])]), r"a\;b\/c");
    }
}
