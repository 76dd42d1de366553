//! The tabs that any scenario has: its forms, and the text of its files.

mod files;
mod sections;
mod text;

use sandtable_model::paths::{ORDERS, RULES, SCENARIO};

use self::sections::Sections;
use crate::{Stage, View};

pub(crate) fn views() -> Vec<Box<dyn View>> {
    vec![
        Box::new(Sections::new("Scenario", Stage::Scenario, SCENARIO.stem)),
        Box::new(Sections::new("Rules", Stage::Rules, RULES.stem)),
        Box::new(Sections::new("Orders", Stage::Play, ORDERS.stem)),
        Box::new(files::FilesPage::default()),
    ]
}

/// The title of the tab that shows the text of any file.
pub(crate) const FILES: &str = "Files";

/// The width beyond which a form is no easier to read.
const FORM_WIDTH: f32 = 760.0;
