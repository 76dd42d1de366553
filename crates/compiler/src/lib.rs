//! Checks the source files of a Sandtable scenario and builds a package from them.
//!
//! Compiling goes through six phases: *parse* each file, *layer* a mod over its bases and the
//! system's defaults, validate against the *schema*, *link* the references, run the *checks* that
//! need the whole scenario, and *package*. A mistake does not stop the later phases: the value at
//! fault is repaired or left out, so that one run reports every independent mistake and an editor
//! can still draw the rest.
//!
//! Later releases keep all of it but [`tooling`].
//!
//! ```
//! use sandtable_compiler::{Compiler, Examples, starter};
//! use sandtable_model::SystemInfo;
//!
//! let files = starter::scenario(SystemInfo::named("ecw").unwrap(), "Edgehill");
//! let compiler = Compiler::new(Examples::default());
//! let compilation = compiler.compile(&files, &["scenario.turns=12".parse()?]);
//! assert!(compilation.diagnostics().is_empty());
//! assert_eq!(compilation.merged()["scenario"]["turns"], 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowances;
mod assets;
mod checks;
mod codes;
mod compilation;
mod compiler;
mod diagnostic;
mod explain;
mod layer;
mod merged;
mod misfits;
mod overrides;
mod packing;
mod reading;
mod render;
mod schema;
mod single_file;
mod source;
pub mod starter;
mod systems;
pub mod tooling;
mod trials;

pub use compilation::Compilation;
pub use compiler::Compiler;
pub use diagnostic::{Diagnostic, Location, Related};
pub use explain::{Explanation, explain, explanations};
pub use layer::ChosenOption;
pub use overrides::{NotAnOverride, Override};
pub use render::Style;
/// The scenario's types, which this crate's interface is written in.
#[doc(inline)]
pub use sandtable_model::library as model;
pub use sandtable_source::{Position, Span};
pub use source::{Examples, Files, Folder, OpenError, Opened, Source, Unsaved, find_scenarios};
