//! Goes through a workbook's XML a step at a time, since it may be too large to hold as a tree.
//! Names are taken without their prefixes.

use std::borrow::Cow;
use std::io::BufRead;
use std::str::FromStr;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::damaged;
use crate::ImportError;

pub(super) struct Xml<R> {
    reader: Reader<R>,
    buffer: Vec<u8>,
    /// How many elements are open.
    depth: usize,
}

pub(super) enum Step<'b> {
    Open(Element<'b>),
    Text(Cow<'b, str>),
    /// The end of an element, a comment or the like.
    Other,
}

pub(super) struct Element<'b>(BytesStart<'b>);

impl<R: BufRead> Xml<R> {
    pub(super) fn new(source: R) -> Self {
        let mut reader = Reader::from_reader(source);
        reader.config_mut().expand_empty_elements = true;
        Self {
            reader,
            buffer: Vec::new(),
            depth: 0,
        }
    }

    /// For [`within`](Self::within), the element that has just opened or at first the whole file.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The next step at any depth inside an element, until that ends.
    pub(super) fn within(&mut self, depth: usize) -> Result<Option<Step<'_>>, ImportError> {
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer);
        Ok(Some(match event.map_err(damaged)? {
            Event::Start(start) => {
                self.depth += 1;
                Step::Open(Element(start))
            }
            Event::End(_) => {
                self.depth = self.depth.saturating_sub(1);
                return Ok((self.depth >= depth).then_some(Step::Other));
            }
            Event::Text(text) => Step::Text(text.xml10_content()),
            Event::CData(text) => Step::Text(text.xml10_content()),
            Event::GeneralRef(entity) => {
                let entity = format!("&{};", entity.xml10_content());
                Step::Text(unescape(&entity).map_err(damaged)?.into_owned().into())
            }
            Event::Eof if self.depth > 0 => return Err(damaged("it is cut short")),
            Event::Eof => return Ok(None),
            _ => Step::Other,
        }))
    }

    /// Passes over the rest of the element that is open.
    pub(super) fn skip(&mut self) -> Result<(), ImportError> {
        let depth = self.depth;
        while self.within(depth)?.is_some() {}
        Ok(())
    }
}

impl Element<'_> {
    pub(super) fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub(super) fn attributes(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.map_while(Result::ok).filter_map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            Some((attribute.key.local_name().into_inner(), value))
        })
    }

    pub(super) fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let found = self.attributes().find(|(key, _)| *key == name);
        found.map(|(_, value)| value)
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub(super) fn is(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}
