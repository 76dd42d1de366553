//! Diagnostics for a person at a terminal.

use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet, normalize_untrusted_str,
};

use crate::{Diagnostic, Location, Span};

/// Whether rendered text has ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// No escape codes.
    Plain,
    /// Coloured, for a terminal.
    Colored,
}

/// Longer help would run off the screen if it stood beside the text at fault.
const LONGEST_LABEL: usize = 48;
/// A longer line is named and not quoted, since each message would cost its whole length.
const LONGEST_LINE: usize = 8_192;

impl Diagnostic {
    /// The message above the source lines at fault, with no line end after it.
    pub fn render(&self, style: Style) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.name()));
        let mut help = self.help.as_deref();
        if let Some(location) = &self.location {
            let is_quoted = location.span.as_ref().and_then(quoted_line).is_some();
            let label = help.take_if(|help| is_quoted && help.len() <= LONGEST_LABEL);
            group = quote(group, location, AnnotationKind::Primary, label);
        }
        for related in &self.related {
            let label = Some(related.label.as_str());
            group = quote(group, &related.location, AnnotationKind::Context, label);
        }
        if let Some(help) = help {
            group = group.element(Level::HELP.message(normalize_untrusted_str(help)));
        }
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Colored => Renderer::styled(),
        };
        renderer.render(&[group])
    }
}

/// Adds the first line of a place, so that the cost does not grow with the file.
fn quote<'a>(
    group: Group<'a>,
    location: &'a Location,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Group<'a> {
    let file = location.file.to_string_lossy();
    let Some(span) = &location.span else {
        return group.element(Origin::path(file));
    };
    let Some((line, stretch)) = quoted_line(span) else {
        let origin = Origin::path(file).line(span.start.line);
        return group.element(origin.char_column(span.start.column));
    };
    let annotation: Annotation<'a> = kind.span(stretch);
    let snippet = Snippet::source(line).path(file).line_start(span.start.line);
    group.element(snippet.annotation(annotation.label(label)))
}

fn quoted_line(span: &Span) -> Option<(&str, Range<usize>)> {
    Some(span.first_line()).filter(|(line, _)| line.len() <= LONGEST_LINE)
}
