//! What surrounds the views: the start screen, menus, tabs, problems, and the questions that the
//! editor asks.

mod actions;
mod blank;
mod build;
mod entry_prompts;
mod files;
mod menus;
mod problems;
mod prompts;
mod start;
mod thumbnails;
mod workspace;

pub(crate) use files::Destination;
pub(crate) use prompts::Prompt;
pub(crate) use start::Example;
pub(crate) use thumbnails::Thumbnails;
