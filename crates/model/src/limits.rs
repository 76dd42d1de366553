//! The largest scenario that Sandtable accepts. Each limit is checked before the work it bounds.
//! A later release may raise one.

/// Columns, and rows, of a hex map.
pub const HEXES_A_SIDE: usize = 1_000;
/// Units in a scenario.
pub const UNITS: usize = 200_000;
/// Planned orders in a scenario.
pub(crate) const ORDERS: usize = 500_000;
/// Unit types in a scenario.
pub(crate) const TYPES: usize = 10_000;
/// Kinds of terrain. Each may have a cost for every unit type.
pub(crate) const TERRAIN: usize = 1_000;
/// Events in a scenario. Each is tested in every turn.
pub(crate) const EVENTS: usize = 1_000;
/// Plans in a scenario. Each is tested in every turn.
pub(crate) const PLANS: usize = 100_000;
/// Bytes in one source file.
pub const SOURCE_FILE_BYTES: u64 = 64 << 20;
/// Items in all the lists of one source file.
pub const LIST_ITEMS: usize = 2_000_000;
/// Bytes in a package once it is unpacked.
pub const PACKAGE_BYTES: u64 = 512 << 20;
/// A mod and the bases below it.
pub const LAYERS: usize = 32;
/// Levels of formation above a unit.
pub const FORMATION_LEVELS: usize = 32;
/// Points in one line, area or path on a table.
pub const POINTS_A_SHAPE: usize = 2_000;
/// Units on one hex or one spot of a table, in a scenario that is to be played. Each must reckon
/// with all the others, so the work grows with the square of their number.
pub const UNITS_A_SPOT: usize = 500;
/// Games in one test or one batch.
pub const GAMES: u32 = 10_000_000;
