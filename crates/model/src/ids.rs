//! Ids, which designers write, and the dense indices that linking gives them.
//!
//! Indices follow the order of the ids, so the order of a file never affects play.

/// A vector that only its own kind of index can index.
pub type List<Ix, T> = typed_index_collections::TiVec<Ix, T>;

/// The key of an entry in one of a scenario's tables.
pub(crate) trait Id: Ord + AsRef<str> {
    /// The dotted path of the table.
    const TABLE: &'static str;
    /// What a designer calls an entry of it.
    const NOUN: &'static str;
}

/// Declares an id type for the entries of a table and, optionally, their index type.
macro_rules! id {
    ($id:ident, $noun:literal in $table:literal) => {
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
        #[serde(transparent)]
        pub(crate) struct $id(String);

        impl AsRef<str> for $id {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl $crate::ids::Id for $id {
            const TABLE: &'static str = $table;
            const NOUN: &'static str = $noun;
        }

        $crate::schema::fixed!($id, { "type": "string", "format": "id", "x-ref": $table });
    };
    ($id:ident, $ix:ident, $noun:literal in $table:literal) => {
        $crate::ids::id!($id, $noun in $table);
        $crate::ids::index!($ix, concat!("The index of one entry of `", $table, "`."));
    };
}
pub(crate) use id;

/// Declares an index type.
macro_rules! index {
    ($ix:ident, $doc:expr) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $ix(u32);

        impl From<usize> for $ix {
            #[inline]
            fn from(index: usize) -> Self {
                // The limit on a file's size keeps every table far below 2^32 entries.
                Self(index as u32)
            }
        }

        impl From<$ix> for usize {
            #[inline]
            fn from(index: $ix) -> Self {
                index.0 as usize
            }
        }
    };
}
pub(crate) use index;

id!(SideId, SideIx, "side" in "scenario.sides");
id!(ObjectiveId, ObjectiveIx, "objective" in "scenario.objectives");
id!(FormationId, FormationIx, "formation" in "forces.formations");
id!(UnitId, UnitIx, "unit" in "forces.units");
id!(TypeId, TypeIx, "unit type" in "rules.types");
id!(TerrainId, TerrainIx, "terrain" in "rules.terrain");
id!(EntryId, EntryIx, "entry point" in "map.entries");
id!(RegionId, "region" in "map.regions");
id!(EventId, EventIx, "event" in "scenario.events");
index!(PlanIx, "The index of one entry of `orders.plans`.");
id!(LocationId, LocationIx, "location" in "map.locations");

/// A readable id for a thing called `name`: "13e Léger" gives `13e-leger`.
///
/// A name with no letter or digit gives `unnamed`. The caller makes ids unique.
pub fn id_from_name(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words: Vec<&str> = plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "unnamed".to_owned()
    } else {
        words.join("-")
    }
}

#[cfg(test)]
mod tests {
    use super::id_from_name;

    #[test]
    fn ids_are_plain_words_from_the_name() {
        assert_eq!(id_from_name("13e Léger"), "13e-leger");
        assert_eq!(
            id_from_name("Okey's Dragoons (left)"),
            "okeys-dragoons-left"
        );
        assert_eq!(id_from_name("=+"), "unnamed");
    }
}
