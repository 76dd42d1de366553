//! Reads a workbook in XLSX, ODS or XLS, whose sheets are called *tabs* here.
//!
//! Each format's reader fills a [`Grid`] for every tab that the [`Book`] wants.

mod format;
mod grid;
mod lettering;
mod ods;
mod tabs;
mod xls;
mod xlsx;
mod xml;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use self::grid::Grid;
use super::extent::{self, Extent};
use super::header::{Likeness, SEARCHED_ROWS, Vocabulary};
use super::page::Page;
use super::{Sheet, Tab};
use crate::names::folded;
use crate::{ImportError, Options};

/// How a compound file starts: an XLS workbook, or any of Excel's that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

impl Sheet {
    /// The bytes tell the format, since other programs call any workbook `.xls`.
    pub(crate) fn from_workbook(bytes: &[u8], options: &Options) -> Result<Self, ImportError> {
        let mut book = Book::new(options);
        if bytes.is_empty() {
            return Err(ImportError::content("the file is empty"));
        } else if bytes.starts_with(COMPOUND_FILE) {
            xls::read(bytes, &mut book)?;
        } else {
            let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| {
                ImportError::content(
                    "not an XLSX workbook, nor ODS or XLS, or else cut short; if a spreadsheet \
                     opens it, save it again as one of those",
                )
            })?;
            check_unpacked_size(&mut archive)?;
            if archive.index_for_name(ods::MANIFEST).is_some()
                || archive.index_for_name(ods::CONTENT).is_some()
            {
                ods::read_archive(&mut archive, &mut book)?;
            } else {
                xlsx::read(bytes, &mut archive, &mut book)?;
            }
        }
        book.choose()
    }

    /// An ODS workbook that is saved as one XML file.
    pub(crate) fn from_flat_workbook(bytes: &[u8], options: &Options) -> Result<Self, ImportError> {
        let mut book = Book::new(options);
        ods::read(bytes, ods::Fonts::default(), &mut Book::counting(options))?;
        ods::read(bytes, ods::Fonts::default(), &mut book)?;
        book.choose()
    }
}

/// The tabs of a workbook, as far as it has been read.
struct Book<'o> {
    options: &'o Options,
    vocabulary: Vocabulary,
    extent: Extent,
    /// Whether it keeps no rows, and only sees that they are within the limits.
    is_counting: bool,
    tabs: Vec<Tab>,
    /// Those that were read and are not empty, each with its index among all.
    pages: Vec<(usize, Likeness, Page)>,
}

impl<'o> Book<'o> {
    fn new(options: &'o Options) -> Self {
        Self {
            options,
            vocabulary: Vocabulary::new(options),
            extent: Extent::default(),
            is_counting: false,
            tabs: Vec::new(),
            pages: Vec::new(),
        }
    }

    fn counting(options: &'o Options) -> Self {
        Self {
            is_counting: true,
            ..Self::new(options)
        }
    }

    /// Notes the next tab and, if it is wanted, has `fill` read it. Returns whether it was.
    fn add(
        &mut self,
        name: &str,
        is_hidden: bool,
        fill: &mut dyn FnMut(&mut Grid<'_>) -> Result<(), ImportError>,
    ) -> Result<bool, ImportError> {
        self.tabs.push(Tab {
            name: name.to_owned(),
            is_hidden,
            is_read: false,
            why_unread: if is_hidden { "hidden" } else { "empty" }.to_owned(),
        });
        let asked = &self.options.sheets;
        let most_rows = match asked.iter().any(|asked| folded(asked) == folded(name)) {
            true => usize::MAX,
            false if is_hidden => return Ok(false),
            false if asked.is_empty() => usize::MAX,
            // Enough to tell whether the workbook has a tab for each side.
            false => SEARCHED_ROWS,
        };
        self.extent.turn_to(name);
        let mut grid = Grid::new(&mut self.extent, most_rows, self.options.hidden);
        grid.is_counting = self.is_counting;
        fill(&mut grid)?;
        let (rows, unseen) = grid.finish()?;
        if let Some((likeness, header)) = self.vocabulary.find(&rows) {
            let page = Page {
                name: name.to_owned(),
                has_far_cells: unseen.has_far_cells,
                ..Page::below(
                    rows,
                    header,
                    &unseen.hidden_columns,
                    &self.vocabulary,
                    self.options,
                )
            };
            self.pages.push((self.tabs.len() - 1, likeness, page));
        }
        Ok(true)
    }
}

fn damaged(cause: impl Display) -> ImportError {
    ImportError::content(format_args!("the workbook is damaged: {cause}"))
}

fn locked() -> ImportError {
    ImportError::content("the workbook has a password; save a copy without one")
}

/// The readers unpack whatever they are given, and a member may be larger than it says. Damage is
/// left for them to report.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), ImportError> {
    let mut room = extent::TEXT_BYTES;
    for index in 0..archive.len() {
        if let Ok(member) = archive.by_index(index) {
            if member.size() >= room {
                return Err(extent::too_much_text());
            }
            let mut member = member.take(room);
            let _ = io::copy(&mut member, &mut io::sink());
            room = member.limit();
        }
    }
    (room > 0).then_some(()).ok_or_else(extent::too_much_text)
}
