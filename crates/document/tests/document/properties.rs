//! Any run of edits gives the values asked for, and undone restores every byte.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use sandtable_document::{Document, Edit, Gesture};
use sandtable_model::KeyPath;
use serde_json::{Value, json};

use crate::{COMPILER, contents, fixtures, open, path};

/// Every way that TOML has of writing a table or a list.
const STYLES: &str = r#"#:schema deck.json
a = 1 # one
dotted.b.c = 'x'
"quoted key" = """
two lines"""
dotted . d = [ 1,2 , 3 ]
braces = { a.b = 1, c = { d = [] }, a.e = 2 }
tall = { # open
  a = 1, # after a
  b = [
    # before
    [1, 2], [3, 4], # pairs, both
    { a = 1 }
    , 5 ] }

# Implied above
[deep.er.still]
a = 1645-06-14
[[list]]
a = 1
[list.sub.a]
b.c = 2
[deep.other]
[deep.many]
[deep.more]
[deep.most]
  [[list]] # second
[[list.inner]]
a = 0x10
[[list.inner]]

[deep]
late = true"#;

fn key() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["a", "b", "kind", "line", "3,4", "", "é \"\\\u{7f}"])
        .prop_map(str::to_owned)
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        (-99..99).prop_map(|whole| Value::from(f64::from(whole) + 0.25)),
        "[a-c '\"#,\\\\\n\t\u{7f}é]{0,40}".prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        let table = prop::collection::vec((key(), inner.clone()), 0..3)
            .prop_map(Value::from_iter)
            .boxed();
        let list = prop::collection::vec(inner, 0..4).prop_map(Value::from);
        prop_oneof![
            table.clone(),
            list,
            prop::collection::vec(table, 1..3).prop_map(Value::from)
        ]
    })
}

fn places(path: KeyPath, value: &Value, out: &mut Vec<KeyPath>) {
    for (key, below) in value.as_object().into_iter().flatten() {
        places(path.key(key), below, out);
    }
    for (index, below) in value.as_array().into_iter().flatten().enumerate() {
        places(path.index(index), below, out);
    }
    out.push(path);
}

/// The merged files, with the order of their sections and entries, which equal values need not share.
fn in_order(document: &Document) -> (&Value, BTreeMap<&String, Vec<KeyPath>>) {
    let order = |file| {
        let mut all = Vec::new();
        places(KeyPath::default(), file, &mut all);
        all.retain(|path| path.keys().len() <= 2);
        all
    };
    let files = document.merged().as_object().into_iter().flatten();
    (
        document.merged(),
        files.map(|(stem, file)| (stem, order(file))).collect(),
    )
}

type Choice = (u8, Index, Index, String, Value);

/// Makes an edit that fits `expected`, and does to `expected` what the edit should do.
fn edit(expected: &mut Value, stem: &str, (kind, place, item, key, value): Choice) -> Option<Edit> {
    let mut all = Vec::new();
    places(KeyPath::of([stem]), &expected[stem], &mut all);
    let path = place.get(&all).clone();
    let is_file = path.keys().len() == 1;
    Some(match (kind, path.find_mut(expected)?) {
        (0 | 1, Value::Object(table)) => {
            table.insert(key.clone(), value.clone());
            Edit::Set(path.key(key), value)
        }
        // Emptying a table may delete it too, which `layout` and `mods` test by example.
        (2 | 3, Value::Object(table)) if table.len() > 1 || stem == "deck" && !table.is_empty() => {
            let key = table.keys().nth(item.index(table.len()))?.clone();
            table.remove(&key);
            Edit::Remove(path.key(key))
        }
        (4, Value::Object(table))
            if stem == "deck" && !table.is_empty() && !table.contains_key(&key) =>
        {
            let old = table.keys().nth(item.index(table.len()))?.clone();
            let moved = table.remove(&old)?;
            table.insert(key.clone(), moved);
            Edit::Rename(path.key(old), key)
        }
        (0 | 1, Value::Array(items)) => {
            let at = item.index(items.len() + 1);
            let value = items.last().filter(|_| kind == 0).cloned().unwrap_or(value);
            items.insert(at, value.clone());
            Edit::Insert(path, at, value)
        }
        (2 | 3, Value::Array(items)) if !items.is_empty() => {
            let at = item.index(items.len());
            items.remove(at);
            Edit::Remove(path.index(at))
        }
        (4, Value::Array(items)) if !items.is_empty() => {
            let at = item.index(items.len());
            items[..=at].rotate_right(1);
            Edit::Move(path, at, 0)
        }
        (_, slot) if !is_file => {
            *slot = value.clone();
            Edit::Set(path, value)
        }
        _ => return None,
    })
}

/// Edits that keep Stoke Lane valid, and between them meet every rule of layering.
fn sound_edits() -> Vec<Edit> {
    let order = |unit: &str| json!({ "turn": 2, "unit": unit, "move": [[9, 9]] });
    vec![
        Edit::Set(
            path("map.features.long-hedge"),
            json!({ "terrain": "marsh", "area": [[0, 0], [9, 0], [9, 9]] }),
        ),
        Edit::Set(path("rules.terrain.wall"), json!({ "kind": "blocking" })),
        Edit::set(path("rules.types.guns.move"), 7),
        Edit::Remove(path("rules.terrain.mud")),
        Edit::Remove(path("forces.units.redcoats")),
        Edit::Remove(path("orders.orders").index(0)),
        Edit::Push(path("orders.orders"), order("clubmen")),
        Edit::Push(path("orders.orders"), order("townsmen")),
        Edit::Set(path("orders.orders"), json!([])),
        Edit::Reset(path("rules.terrain")),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1645), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_merged_view_is_what_the_compiler_merges(edits in prop::sample::subsequence(sound_edits(), 1..5).prop_shuffle()) {
        let scratch = fixtures();
        let mut document = open(&scratch, "stoke-lane-thorny");
        for edit in edits {
            document.apply("Edit", [edit]).unwrap();
        }
        let compilation = COMPILER.compile(&document.snapshot(), &[]);
        prop_assert_eq!(document.merged(), compilation.merged());
    }

    #[test]
    fn typed_text_is_read_as_if_the_file_were_opened_afresh(
        is_mod: bool,
        file in prop::sample::select(vec!["deck.toml", "forces.toml", "map.toml", "rules.toml"]),
        slips in prop::collection::vec((0..4_u8, any::<Index>(), any::<Index>(), "[\\[\\]\"'#.=a1]"), 1..6),
    ) {
        let scratch = fixtures();
        let name = if is_mod { "stoke-lane-thorny" } else { "stoke-lane" };
        std::fs::write(scratch.path().join(name).join("deck.toml"), STYLES).unwrap();
        let mut document = open(&scratch, name);
        let agrees = |document: &Document| {
            let reopened = Document::open(COMPILER.clone(), &document.snapshot()).unwrap();
            match reopened.is_broken(file) {
                true => document.is_broken(file),
                false => !document.is_broken(file) && in_order(&reopened) == in_order(document),
            }
        };
        for (kind, line, other, typed) in slips {
            let text = document.text(file).unwrap_or_default();
            let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
            let (at, other_at) = (line.index(lines.len()), other.index(lines.len()));
            match kind {
                0 => lines[at].clear(),
                1 => lines.swap(at, other_at),
                2 => lines.insert(at, lines[other_at].clone()),
                _ => {
                    let column = lines[at].floor_char_boundary(other.index(lines[at].len() + 1));
                    lines[at].insert_str(column, &typed);
                }
            }
            document.apply("Type", [Edit::Text(file.to_owned(), lines.join("\n"))]).unwrap();
            prop_assert!(agrees(&document), "{}", lines.join("\n"));
        }
        while document.undo_label().is_some() {
            document.undo();
            prop_assert!(agrees(&document), "{:?}", document.text(file));
        }
    }

    #[test]
    fn edits_give_what_was_asked_and_undo_restores_every_byte(
        is_mod: bool,
        is_windows: bool,
        batches in prop::collection::vec((
            prop::sample::select(vec!["deck", "deck", "deck", "forces", "rules", "map", "orders"]),
            prop::option::of(0..2_u64),
            prop::collection::vec((0..6_u8, any::<Index>(), any::<Index>(), key(), value()), 1..5),
        ), 1..6),
    ) {
        let scratch = fixtures();
        let name = if is_mod { "stoke-lane-thorny" } else { "stoke-lane" };
        let styles = if is_windows { format!("\u{feff}{}", STYLES.replace('\n', "\r\n")) } else { STYLES.to_owned() };
        std::fs::write(scratch.path().join(name).join("deck.toml"), styles).unwrap();
        let mut document = open(&scratch, name);
        let (original, original_value) = (contents(&document), document.merged().clone());

        for (stem, gesture, choices) in batches {
            let mut expected = document.merged().clone();
            let edits: Vec<_> = choices.into_iter().filter_map(|choice| edit(&mut expected, stem, choice)).collect();
            document.apply_in(gesture.map(Gesture), "Edit", edits).unwrap();
            prop_assert_eq!(&document.merged()[stem], &expected[stem]);
            let reopened = Document::open(COMPILER.clone(), &document.snapshot()).unwrap();
            let text = document.text(&format!("{stem}.toml")).unwrap_or_default();
            prop_assert!(in_order(&reopened) == in_order(&document), "{} should say {}", text, expected[stem]);
            if is_windows && stem == "deck" && text.contains('\r') {
                prop_assert!(text.starts_with('\u{feff}') && !text.replace("\r\n", "").contains('\n'), "{:?}", text);
            }
        }

        let edited = contents(&document);
        while document.undo_label().is_some() {
            document.undo();
        }
        prop_assert_eq!(contents(&document), original);
        prop_assert_eq!(document.merged(), &original_value);
        while document.redo_label().is_some() {
            document.redo();
        }
        prop_assert_eq!(contents(&document), edited);
    }
}
