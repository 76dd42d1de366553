//! An order of battle from any file, and how it joins the one that a scenario has.
//!
//! A reader makes a [`Roster`]. Each of its nodes is then *identified* with an entry of the
//! scenario or given a new id, and *written* over that entry, so that whatever the file does not
//! speak of stays as it is.

mod changes;
mod identify;
mod types;
mod write;

use std::rc::Rc;

use sandtable_model::{KeyPath, limits};
use serde_json::Value;

pub(crate) use write::merge;

use crate::wording::counted;
use crate::{EntryKind, ImportError};

/// The sides, formations and units of a file.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub(crate) nodes: Vec<Node>,
    /// Whether it is a sheet that Sandtable wrote, whose ids mean what they say.
    pub(crate) is_own: bool,
    /// Whether what a node leaves blank is cleared in its entry.
    pub(crate) clears_blanks: bool,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: EntryKind,
    /// The id, if the file gives one.
    pub(crate) id: Option<String>,
    pub(crate) name: Option<String>,
    /// The index of the node above. A side has none, nor has what the file puts on no side.
    pub(crate) parent: Option<usize>,
    /// Whether the file only mentions it, so that an entry which exists keeps its name and place.
    pub(crate) is_mention: bool,
    /// A unit's type, as the file calls it.
    pub(crate) unit_type: Option<String>,
    /// Its other keys.
    pub(crate) values: Vec<(KeyPath, Value)>,
    /// The keys that the file has a place for, and leaves blank.
    pub(crate) blanks: Vec<Rc<KeyPath>>,
    /// Keys that it gets only if it is new.
    pub(crate) defaults: Vec<(KeyPath, Value)>,
}

impl Node {
    pub(crate) fn new(kind: EntryKind, name: Option<String>, parent: Option<usize>) -> Self {
        Self {
            kind,
            id: None,
            name,
            parent,
            is_mention: false,
            unit_type: None,
            values: Vec::new(),
            blanks: Vec::new(),
            defaults: Vec::new(),
        }
    }

    pub(crate) fn mention(kind: EntryKind, name: &str, parent: Option<usize>) -> Self {
        Self {
            is_mention: true,
            ..Self::new(kind, Some(name.to_owned()), parent)
        }
    }

    /// What to call it in a message.
    pub(crate) fn label(&self) -> &str {
        self.name
            .as_deref()
            .or(self.id.as_deref())
            .unwrap_or(self.kind.noun())
    }
}

impl Roster {
    /// Returns the new node's index.
    pub(crate) fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The index and depth of every node, each before those below it.
    fn downward(&self) -> Result<Vec<(usize, usize)>, ImportError> {
        let units = self
            .nodes
            .iter()
            .filter(|node| node.kind == EntryKind::Unit)
            .count();
        if units > limits::UNITS {
            let (found, limit) = (counted(units, "unit"), counted(limits::UNITS, "unit"));
            return Err(ImportError::past(found, limit));
        }
        let mut below = vec![Vec::new(); self.nodes.len()];
        let mut pending = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            match node.parent {
                Some(parent) => below[parent].push(index),
                None => pending.push((index, usize::from(node.kind != EntryKind::Side))),
            }
        }
        let mut order = Vec::with_capacity(self.nodes.len());
        while let Some((index, depth)) = pending.pop() {
            let node = &self.nodes[index];
            if node.kind == EntryKind::Formation && depth > limits::FORMATION_LEVELS {
                return Err(ImportError::past(
                    format_args!("`{}`", node.label()),
                    format_args!("{} levels of formation", limits::FORMATION_LEVELS),
                ));
            }
            order.push((index, depth));
            pending.extend(below[index].drain(..).map(|child| (child, depth + 1)));
        }
        // What was never reached is in a circle or below one. Going up for long enough finds it.
        match below.iter().position(|children| !children.is_empty()) {
            None => Ok(order),
            Some(lost) => {
                let upward = std::iter::successors(Some(lost), |&node| self.nodes[node].parent);
                let circling = upward.take(self.nodes.len()).last().unwrap_or(lost);
                let name = self.nodes[circling].label();
                Err(ImportError::content(format_args!(
                    "`{name}` is under itself"
                )))
            }
        }
    }
}
