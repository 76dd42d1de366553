//! The kinds of mistake in a file's text.

use sandtable_model::Code;

/// The file has another encoding.
pub const NOT_UTF8: Code = Code::error("not-utf8");
/// The text is not TOML.
pub const SYNTAX: Code = Code::error("syntax");
/// A word processor's quotation mark.
pub const SMART_QUOTES: Code = Code::error("smart-quotes");
/// `4,5` for `4.5`.
pub const DECIMAL_COMMA: Code = Code::error("decimal-comma");
/// `4 cm` for `4`.
pub const NUMBER_WITH_UNIT: Code = Code::error("number-with-unit");
/// A key is set twice.
pub const DUPLICATE_KEY: Code = Code::error("duplicate-key");
/// `True` for `true`.
pub const WRONG_CASE: Code = Code::error("wrong-case");

/// All of them.
pub const ALL: &[Code] = &[
    NOT_UTF8,
    SYNTAX,
    SMART_QUOTES,
    DECIMAL_COMMA,
    NUMBER_WITH_UNIT,
    DUPLICATE_KEY,
    WRONG_CASE,
];
