//! An edit changes its own lines, and writes new ones as a person would.

use sandtable_compiler::Files;
use sandtable_document::{Document, Edit};
use serde_json::json;

use crate::{COMPILER, path, text};

#[track_caller]
fn check(before: &str, edit: Edit, after: &str) {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut cases = vec![(before.to_owned(), after.to_owned())];
    cases.extend(
        before
            .contains('\n')
            .then(|| (windows(before), windows(after))),
    );
    for (before, after) in cases {
        let files = Files::new("x").with("map.toml", before);
        let mut document = Document::open(COMPILER.clone(), &files).expect("a scenario");
        document.apply("Edit", [edit.clone()]).expect("an edit");
        assert_eq!(text(&document, "map.toml"), after);
    }
}

#[test]
fn a_changed_value_keeps_its_spacing_comment_and_quotes() {
    check(
        "# top\na   =  1   # why\nb = 0x10\n",
        Edit::set(path("map.a"), 2.0),
        "# top\na   =  2   # why\nb = 0x10\n",
    );
    check("a = 'x'\n", Edit::set(path("map.a"), "y"), "a = 'y'\n");
    check(
        "a = 'x'\n",
        Edit::set(path("map.a"), "it's"),
        "a = \"it's\"\n",
    );
    check(
        "a = 1645-06-14\n",
        Edit::set(path("map.a"), "1645-06-15"),
        "a = 1645-06-15\n",
    );
    check(
        "a = [ 1.0,2 ]\n",
        Edit::set(path("map.a"), json!([1, 3])),
        "a = [ 1.0,3 ]\n",
    );
}

#[test]
fn an_edit_between_braces_keeps_the_other_entries() {
    let table = |entry: &str| format!("t = {{ a = 1, b = 2, c = 3, {entry}e = 5, f.g = 6 }}\n");
    let before = table("d = 4, ");
    check(&before, Edit::set(path("map.t.d"), 9), &table("d = 9, "));
    check(&before, Edit::Remove(path("map.t.d")), &table(""));
}

#[test]
fn an_edit_in_a_long_file_changes_its_own_lines() {
    let entry = |id: &str, x: usize| format!("\n# About {id}\n[t.{id}]\nx = {x}\n");
    let entries = (0..600).map(|n| entry(&format!("e{n}"), n));
    let before = format!("a = 1\n{}\n[u.a]\n", String::from_iter(entries));
    for n in (0..600).step_by(97) {
        let id = format!("e{n}");
        let (at, old) = (path("map.t").key(&id), entry(&id, n));
        let changed = before.replace(&old, &entry(&id, 1_000));
        check(&before, Edit::set(at.key("x"), 1_000), &changed);
        check(&before, Edit::Remove(at), &before.replace(&old, ""));
    }
    let added = before.replace("x = 599\n", "x = 599\n\n[t.new]\nx = 0\n");
    check(&before, Edit::set(path("map.t.new.x"), 0), &added);
}

#[test]
fn a_new_key_follows_the_style_of_its_table() {
    let set = || Edit::set(path("map.t.b"), 2);
    check(
        "[t]\na = 1\n\n# next\n[u]\n",
        set(),
        "[t]\na = 1\nb = 2\n\n# next\n[u]\n",
    );
    check("t = { a = 1 } # c\n", set(), "t = { a = 1, b = 2 } # c\n");
    check("t.a = 1\nz = 0\n", set(), "t.a = 1\nt.b = 2\nz = 0\n");
    check(
        "z = 0\n\n[t.a]\nx = 1\n",
        set(),
        "z = 0\n\n[t]\nb = 2\n\n[t.a]\nx = 1\n",
    );
    check("[t]\na = 1", set(), "[t]\na = 1\nb = 2\n");
    check(
        "#:schema s\n[t]\n",
        Edit::set(path("map.b"), 2),
        "#:schema s\nb = 2\n\n[t]\n",
    );
}

#[test]
fn a_new_entry_gets_a_header_beside_its_fellows() {
    let entry = json!({ "at": [1, 2.5], "who": { "name": "B" }, "unset": null });
    check(
        "[t.a]\nx = 1\n\n[u.a]\nx = 1\n",
        Edit::Set(path("map.t.b"), entry.clone()),
        "[t.a]\nx = 1\n\n[t.b]\nat = [1, 2.5]\nwho = { name = \"B\" }\n\n[u.a]\nx = 1\n",
    );
    check(
        "",
        Edit::set(path("map.hexes.\"3,4\""), "sand"),
        "[hexes]\n\"3,4\" = \"sand\"\n",
    );
    check(
        "[t]\na = { x = 1 }\n",
        Edit::Set(path("map.t.b"), json!({ "x": 2 })),
        "[t]\na = { x = 1 }\nb = { x = 2 }\n",
    );
    check(
        "",
        Edit::Set(path("map.rows"), json!([". . s", "h . ."])),
        "rows = [\n  \". . s\",\n  \"h . .\",\n]\n",
    );
}

#[test]
fn a_removed_entry_takes_its_own_comment_and_no_other() {
    let before = "# File\n[t.a]\nx = 1\n\n# Group\n\n# About b\n[t.b]\nx = 2\n\n[t.c]\nx = 3\n";
    check(
        before,
        Edit::Remove(path("map.t.b")),
        "# File\n[t.a]\nx = 1\n\n# Group\n\n[t.c]\nx = 3\n",
    );
    check(
        before,
        Edit::Remove(path("map.t.a")),
        &before.replace("[t.a]\nx = 1\n", ""),
    );
    check(
        "t = { a = 1, b = 2 }\n",
        Edit::Remove(path("map.t.a")),
        "t = { b = 2 }\n",
    );
}

#[test]
fn comments_stay_with_the_items_of_a_list() {
    let list = path("map.l");
    let before = "l = [\n  1, # one\n  # about two\n  2,\n  3 # three\n]\n";
    check(
        before,
        Edit::Remove(list.index(0)),
        "l = [\n  # about two\n  2,\n  3 # three\n]\n",
    );
    check(
        before,
        Edit::Push(list.clone(), 4.into()),
        "l = [\n  1, # one\n  # about two\n  2,\n  3, # three\n  4\n]\n",
    );
    let before = "[[l]]\na = 1\n\n# second\n[[l]]\na = 2\n";
    check(
        before,
        Edit::Remove(list.index(0)),
        "# second\n[[l]]\na = 2\n",
    );
    check(
        before,
        Edit::Insert(list, 1, json!({ "a": 9 })),
        "[[l]]\na = 1\n\n[[l]]\na = 9\n\n# second\n[[l]]\na = 2\n",
    );
}

#[test]
fn a_renamed_key_changes_wherever_it_is_spelled() {
    check(
        "[t.a] # c\nx = 1\n[t.b]\n[t.\"a\".deep]\n",
        Edit::Rename(path("map.t.a"), "new one".into()),
        "[t.\"new one\"] # c\nx = 1\n[t.b]\n[t.\"new one\".deep]\n",
    );
    check(
        "t = { a.x = 1, a.y = 2 }\n",
        Edit::Rename(path("map.t.a"), "b".into()),
        "t = { b.x = 1, b.y = 2 }\n",
    );
}
