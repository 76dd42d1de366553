//! The kinds of problem that linking finds in any rule system.

use crate::Code;

/// Declares codes, and `ALL` to list them.
macro_rules! codes {
    ($($(#[$doc:meta])* $severity:ident $constant:ident = $name:literal;)*) => {
        $($(#[$doc])* pub const $constant: $crate::Code = $crate::Code::$severity($name);)*

        /// Every code of this module.
        pub const ALL: &[$crate::Code] = &[$($constant),*];
    };
}

codes! {
    /// An id names nothing.
    error UNKNOWN_REFERENCE = "unknown-reference";
    /// A formation is its own ancestor, a unit type is like itself, or events wait on each other.
    error CYCLE = "cycle";
    /// One of the [`limits`](crate::limits) is passed.
    error LIMIT_EXCEEDED = "limit-exceeded";
    /// There are too few sides, or more than the rule system plays.
    error SIDE_COUNT = "side-count";
    /// An entry lacks a key that its other keys call for.
    error INCOMPLETE_ENTRY = "incomplete-entry";
    /// An entry has keys that exclude each other.
    error CONFLICTING_KEYS = "conflicting-keys";
    /// An area's outline crosses itself or encloses nothing.
    error SELF_CROSSING = "self-crossing";
    /// Something is placed off the board.
    error OFF_BOARD = "off-board";
    /// Something is placed in terrain that no unit may enter.
    error IN_BLOCKING_TERRAIN = "in-blocking-terrain";
    /// A hex starts with more in it than may stack, or with units of both sides.
    error OVERSTACKED = "overstacked";
    /// A terrain is drawn in a shape that its kind cannot have.
    error WRONG_TERRAIN_KIND = "wrong-terrain-kind";
    /// A gap does not lie on its line.
    error GAP_OFF_LINE = "gap-off-line";
    /// A unit type has no cost for a terrain on the map.
    error MISSING_COST = "missing-cost";
    /// The rows of a hex map differ in length.
    error RAGGED_ROWS = "ragged-rows";
    /// A hex map's row uses a code that the legend lacks.
    error UNKNOWN_LEGEND_CODE = "unknown-legend-code";
    /// A key of `[hexes]` is neither a column and a row nor a printed number.
    error BAD_HEX_KEY = "bad-hex-key";
    /// A hexside or road joins hexes that do not touch.
    error HEXES_APART = "hexes-apart";
    /// A time of day cannot be read.
    error BAD_TIME = "bad-time";
    /// A time is before the scenario starts, or the scenario ends before it starts.
    error TIME_TOO_EARLY = "time-too-early";
    /// A key speaks of the time of day, in a scenario whose turns have none.
    error NO_CLOCK = "no-clock";
    /// An event sets a key that cannot change in mid-game.
    error FIXED_KEY = "fixed-key";
    /// An event sets a key that there is not, or a value that the key cannot have.
    error BAD_CHANGE = "bad-change";
    /// A results table lacks a row or a result.
    error RESULTS_GAP = "results-gap";
    /// A results table has odds or a result that cannot be read, or odds out of order.
    error BAD_RESULT = "bad-result";
}

/// Merged files that were never validated. Only a forged package can give it.
pub(crate) const NOT_A_SCENARIO: Code = Code::error("not-a-scenario");
