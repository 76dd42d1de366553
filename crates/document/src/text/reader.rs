//! Reads the parser's events as sections, each a header with its lines.

use std::borrow::Cow;
use std::iter::Peekable;

use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, parse_document};

use super::blocks::Block;
use super::outline::{Item, Pair, Section, Shape, Span, SpelledKey};

/// The sections that some of a file's blocks hold. The first is the top of the file.
pub(super) fn sections<'t, 'b>(
    text: &'t str,
    blocks: impl Iterator<Item = &'b Block<'b>>,
) -> impl Iterator<Item = Section<'t>> {
    let mut events = Vec::new();
    blocks.for_each(|block| read_events(block, &mut events));
    let events = events.into_iter().peekable();
    let mut reader = Reader { text, events };
    let mut next = Some(Section::default());
    std::iter::from_fn(move || {
        let mut section = next.take()?;
        while let Some(pair) = reader.pair() {
            let line = reader.whole_lines(pair.span());
            section.span.end = line.end;
            section.lines.push((line, pair));
        }
        next = reader.header(section.span.end);
        if section.span.is_empty() {
            section.span.end = next.as_ref().map_or(text.len(), |next| next.span.start);
        }
        Some(section)
    })
}

struct Reader<'t> {
    text: &'t str,
    events: Peekable<std::vec::IntoIter<Event>>,
}

impl<'t> Reader<'t> {
    fn header(&mut self, previous_end: usize) -> Option<Section<'t>> {
        let open = self.events.next()?;
        let keys = self.keys();
        let close = self.events.next()?;
        let line = self.whole_lines(span(&open).start..span(&close).end);
        let mut above = self.text[previous_end..line.start]
            .split_inclusive('\n')
            .rev()
            .peekable();
        let mut start = line.start;
        while let Some(comment) = above.next_if(|line| !line.trim().is_empty()) {
            start -= comment.len();
        }
        // Comments that open the file are about the file, not about its first table.
        if start == 0 {
            start = line.start;
        }
        start -= above
            .take_while(|line| line.trim().is_empty())
            .map(str::len)
            .sum::<usize>();
        Some(Section {
            keys,
            is_item: open.kind() == EventKind::ArrayTableOpen,
            span: start..line.end,
            lines: Vec::new(),
        })
    }

    fn take(&mut self, kind: EventKind) -> Option<Event> {
        self.events.next_if(|event| event.kind() == kind)
    }

    fn keys(&mut self) -> Vec<SpelledKey<'t>> {
        let source = Source::new(self.text);
        let key = |event: Event| {
            let mut name = Cow::Borrowed("");
            source.get(event)?.decode_key(&mut name, &mut ());
            Some(SpelledKey {
                name,
                span: span(&event),
            })
        };
        std::iter::from_fn(|| self.take(EventKind::SimpleKey).and_then(key)).collect()
    }

    fn pair(&mut self) -> Option<Pair<'t>> {
        let keys = self.keys();
        self.take(EventKind::KeyValSep)?;
        Some(Pair {
            keys,
            value: self.item()?,
        })
    }

    fn item(&mut self) -> Option<Item<'t>> {
        let first = self
            .events
            .next_if(|event| event.kind() != EventKind::ArrayClose)?;
        let shape = match first.kind() {
            EventKind::ArrayOpen => Shape::List(std::iter::from_fn(|| self.item()).collect()),
            EventKind::InlineTableOpen => {
                Shape::Table(std::iter::from_fn(|| self.pair()).collect())
            }
            _ => Shape::Scalar,
        };
        let last = match shape {
            Shape::Scalar => first,
            _ => self.events.next()?,
        };
        let span = span(&first).start..span(&last).end;
        Some(Item { span, shape })
    }

    fn whole_lines(&self, span: Span) -> Span {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let rest = self.text[span.end..].find('\n');
        start..rest.map_or(self.text.len(), |at| span.end + at + 1)
    }
}

/// Adds a block's keys, values and brackets, with their places in the whole file.
fn read_events(block: &Block<'_>, events: &mut Vec<Event>) {
    use EventKind::{Comment, KeySep, Newline, ValueSep, Whitespace};
    let mut keep = |event: Event| {
        let kind = event.kind();
        if !matches!(kind, Comment | KeySep | Newline | ValueSep | Whitespace) {
            let span = event.span() + block.start;
            events.push(Event::new_unchecked(kind, event.encoding(), span));
        }
    };
    let tokens = Source::new(block.text).lex().into_vec();
    parse_document(&tokens, &mut keep, &mut ());
}

fn span(event: &Event) -> Span {
    event.span().start()..event.span().end()
}
