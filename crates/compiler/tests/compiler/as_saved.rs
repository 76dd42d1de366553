//! Files as people save and type them.

use sandtable_compiler::{Files, Position, Style};
use sandtable_model::limits;

use crate::scratch::{clean, compile, edited, places, stoke_lane, text_of};

fn as_windows_saves(files: &Files) -> Files {
    let mut saved = files.clone();
    for (file, _) in files.iter() {
        saved.insert(
            file,
            format!("\u{feff}{}", text_of(files, file).replace('\n', "\r\n")),
        );
    }
    saved
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let files = edited(
        stoke_lane(),
        "scenario.toml",
        "\"Five units, one obstacle each.\"",
        "'''\nFive\nunits'''",
    );
    let saved = clean(compile(&as_windows_saves(&files)));
    assert_eq!(saved.merged(), compile(&files).merged());
    assert_eq!(saved.merged()["scenario"]["description"], "Five\nunits");
}

#[test]
fn columns_count_characters_after_the_byte_order_mark() {
    let files = edited(
        stoke_lane(),
        "forces.toml",
        "[formations.oxford-army]\nname = \"The Oxford Army\"\nside = \"royalist\"",
        "formations.oxford-army = { name = \"Армия 軍\", side = \"royalists\" }",
    );
    let compilation = compile(&as_windows_saves(&files));
    let start = compilation.diagnostics()[0].span().unwrap().start;
    assert_eq!(
        start,
        Position {
            line: 1,
            column: 53
        }
    );
}

#[test]
fn every_spelling_of_a_value_gives_the_same_scenario() {
    let with = |text| {
        clean(compile(&edited(
            stoke_lane(),
            "scenario.toml",
            "turns = 3",
            text,
        )))
    };
    let plain = with("turns = 3\ndate = \"1645-06-14\"");
    assert_eq!(plain.merged()["scenario"]["date"], "1645-06-14");
    for text in [
        "turns = 3\ndate = 1645-06-14",
        "turns=3.0\n\t'date' = '1645-06-14' # Saturday",
    ] {
        assert_eq!(with(text).merged(), plain.merged(), "{text}");
    }
}

#[test]
fn utf16_gets_one_message_that_names_the_encoding() {
    for mark in ["\u{feff}", ""] {
        let text = format!("{mark}{}", text_of(&stoke_lane(), "forces.toml"));
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let compilation = compile(&stoke_lane().with("forces.toml", bytes));
        assert_eq!(places(&compilation), ["not-utf8 forces.toml:1"]);
    }
}

#[test]
fn a_file_over_the_limit_is_refused_by_name() {
    let too_large = vec![b'#'; limits::SOURCE_FILE_BYTES as usize + 1];
    let compilation = compile(&stoke_lane().with("forces.toml", too_large));
    let messages: Vec<_> = compilation
        .diagnostics()
        .iter()
        .map(|found| &found.message)
        .collect();
    assert_eq!(
        messages,
        ["`forces.toml` is over the limit of 64 MiB for a source file"]
    );
}

#[test]
fn escape_codes_in_a_file_do_not_reach_the_terminal() {
    let files = edited(
        stoke_lane(),
        "rules.toml",
        "\"inside\"",
        "\"\\u001b[2Jinside\" # \u{1b}[2J",
    );
    for files in [
        edited(files.clone(), "rules.toml", " # \u{1b}[2J", ""),
        files,
    ] {
        let rendered = compile(&files).diagnostics()[0].render(Style::Plain);
        assert!(!rendered.contains('\u{1b}'), "{rendered:?}");
    }
}
