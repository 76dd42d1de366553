//! Reads the parser's events as passages, each a header with its lines.

use std::iter::Peekable;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::{Bytes, Item, Pair, Passage, Shape, SpelledKey};

/// No text that the `toml` crate accepts nests its brackets or its dotted keys more deeply.
const DEEPEST: u32 = 100;

/// The passages of one block of a text. Only the first block has the top of the file.
pub(super) fn passages(text: &str, block: Bytes) -> impl Iterator<Item = Passage> {
    let events = events(text, &block).into_iter().peekable();
    let mut reader = Reader { text, events };
    let mut next = match block.start {
        0 => Some(Passage::default()),
        start => reader.header(start),
    };
    std::iter::from_fn(move || {
        let mut passage = next.take()?;
        while let Some(pair) = reader.pair() {
            let line = reader.whole_lines(pair.span());
            passage.span.end = line.end;
            passage.lines.push((line, pair));
        }
        next = reader.header(passage.span.end);
        if passage.span.is_empty() {
            passage.span.end = next.as_ref().map_or(block.end, |next| next.span.start);
        }
        Some(passage)
    })
}

struct Reader<'t> {
    text: &'t str,
    events: Peekable<std::vec::IntoIter<Event>>,
}

impl Reader<'_> {
    /// The next header. Whatever comes before it is a mistake, and is passed over.
    fn header(&mut self, previous_end: usize) -> Option<Passage> {
        use EventKind::{ArrayTableOpen, StdTableOpen};
        let opens = |event: &Event| matches!(event.kind(), ArrayTableOpen | StdTableOpen);
        let open = self.events.find(opens)?;
        let keys = self.keys();
        let header = span(&open).start..span(&self.events.next()?).end;
        let line = self.whole_lines(header.clone());
        let above = self.text.get(previous_end..line.start)?;
        let mut above = above.split_inclusive('\n').rev().peekable();
        let mut start = line.start;
        while let Some(comment) = above.next_if(|line| !line.trim().is_empty()) {
            start -= comment.len();
        }
        // Comments that open the file are about the file, not about its first table.
        if start == 0 {
            start = line.start;
        }
        let blanks = above.take_while(|line| line.trim().is_empty());
        start -= blanks.map(str::len).sum::<usize>();
        Some(Passage {
            header,
            keys,
            is_item: open.kind() == ArrayTableOpen,
            span: start..line.end,
            lines: Vec::new(),
        })
    }

    fn take(&mut self, kind: EventKind) -> Option<Event> {
        self.events.next_if(|event| event.kind() == kind)
    }

    fn keys(&mut self) -> Vec<SpelledKey> {
        let source = Source::new(self.text);
        let key = |event: Event| {
            let (mut name, span) = (String::new(), span(&event));
            source.get(event)?.decode_key(&mut name, &mut ());
            Some(SpelledKey { name, span })
        };
        let keys = std::iter::from_fn(|| self.take(EventKind::SimpleKey).and_then(key));
        keys.take(DEEPEST as usize).collect()
    }

    fn pair(&mut self) -> Option<Pair> {
        let keys = Some(self.keys()).filter(|keys| !keys.is_empty())?;
        self.take(EventKind::KeyValSep)?;
        let value = self.item()?;
        Some(Pair { keys, value })
    }

    fn item(&mut self) -> Option<Item> {
        use EventKind::{ArrayClose, ArrayOpen, InlineTableClose, InlineTableOpen, Scalar};
        let opens = |event: &Event| matches!(event.kind(), ArrayOpen | InlineTableOpen | Scalar);
        let first = self.events.next_if(opens)?;
        let (shape, last) = match first.kind() {
            ArrayOpen => {
                let items = std::iter::from_fn(|| self.item()).collect();
                (Shape::List(items), self.take(ArrayClose)?)
            }
            InlineTableOpen => {
                let pairs = Vec::from_iter(std::iter::from_fn(|| self.pair()));
                let mut by_name: Box<[usize]> = (0..pairs.len()).collect();
                by_name.sort_by_key(|&at| &pairs[at].keys[0].name);
                (Shape::Table(pairs, by_name), self.take(InlineTableClose)?)
            }
            _ => (Shape::Scalar, first),
        };
        let span = span(&first).start..span(&last).end;
        Some(Item { span, shape })
    }

    fn whole_lines(&self, span: Bytes) -> Bytes {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let rest = self.text[span.end..].find('\n');
        start..rest.map_or(self.text.len(), |at| span.end + at + 1)
    }
}

/// A block's keys, values and brackets, with their places in the whole text.
fn events(text: &str, block: &Bytes) -> Vec<Event> {
    use EventKind::{Comment, KeySep, Newline, ValueSep, Whitespace};
    let mut events = Vec::new();
    let mut keep = |event: Event| {
        let kind = event.kind();
        if !matches!(kind, Comment | KeySep | Newline | ValueSep | Whitespace) {
            let span = event.span() + block.start;
            events.push(Event::new_unchecked(kind, event.encoding(), span));
        }
    };
    let tokens = Source::new(&text[block.clone()]).lex().into_vec();
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut keep, DEEPEST),
        &mut (),
    );
    events
}

fn span(event: &Event) -> Bytes {
    event.span().start()..event.span().end()
}
