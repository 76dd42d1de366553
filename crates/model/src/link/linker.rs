//! What a rule system links its own data against: the ids, the board and the units.

use super::names::find_unit;
use super::{AtOf, FORCES, Ids, Link, LinkBoard, RULES};
use crate::ids::{FormationId, SideId, TypeId, UnitId};
use crate::key_path::At;
use crate::source::rules::Terrain;
use crate::source::{By, Source};
use crate::{
    Board, FormationIx, List, Problem, Problems, SideIx, TerrainIx, TerrainKind, TypeIx, UnitIx,
    World, codes,
};

pub(crate) struct Linker<'a, S: Link> {
    pub(crate) world: &'a World,
    pub(crate) board: &'a S::Board,
    pub(crate) stats: &'a List<UnitIx, S::Stats>,
    pub(crate) ids: &'a Ids,
    pub(crate) problems: &'a mut Problems,
}

impl<S: Link> Linker<'_, S> {
    pub(crate) fn report(&mut self, problem: Problem) {
        self.problems.report(problem);
    }

    pub(crate) fn side(&mut self, id: &SideId, at: At<'_>) -> Option<SideIx> {
        self.ids.sides.find(id, at, self.problems)
    }

    pub(crate) fn unit(&mut self, id: &UnitId, at: At<'_>) -> Option<UnitIx> {
        find_unit(id, at, false, self.world, self.problems)
    }

    /// As [`unit`](Self::unit), for an id that is a key of the table at `table`.
    pub(crate) fn unit_of_key(&mut self, id: &UnitId, table: At<'_>) -> Option<UnitIx> {
        find_unit(id, table.key(id.as_ref()), true, self.world, self.problems)
    }

    pub(crate) fn formation(&mut self, id: &FormationId, at: At<'_>) -> Option<FormationIx> {
        self.ids.formations.find(id, at, self.problems)
    }

    /// Links a position where a unit could stand.
    pub(crate) fn open_spot(
        &mut self,
        position: &AtOf<S>,
        at: At<'_>,
    ) -> Option<<S::Board as Board>::Spot> {
        open_spot(self.board, self.world, position, at, self.problems)
    }

    /// Links the list of such positions at `at`, less those at fault.
    pub(crate) fn open_spots(
        &mut self,
        positions: &[AtOf<S>],
        at: At<'_>,
    ) -> Vec<<S::Board as Board>::Spot> {
        let link = |(index, position)| self.open_spot(position, at.index(index));
        positions.iter().enumerate().filter_map(link).collect()
    }

    /// Links each terrain's own keys, which `link` gets with the terrain's path.
    pub(crate) fn terrain<T>(
        &mut self,
        source: &Source<S>,
        mut link: impl FnMut(&mut Self, &Terrain<S>, At<'_>) -> T,
    ) -> List<TerrainIx, T> {
        let terrain = source.rules.terrain.iter();
        terrain
            .map(|(id, terrain)| link(self, terrain, RULES.key("terrain").key(id)))
            .collect()
    }

    /// Reports a key that is set on the terrain at `at` but means nothing for its `kind`. Each of
    /// `keys` is a name, whether it is set, and the kind that it is for.
    pub(crate) fn require_terrain_kind(
        &mut self,
        kind: TerrainKind,
        keys: &[(&str, bool, TerrainKind)],
        at: At<'_>,
    ) {
        let misplaced = keys
            .iter()
            .find(|&&(_, is_set, is_for)| is_set && is_for != kind);
        if let Some((key, _, is_for)) = misplaced {
            let (is, must_be) = (kind.name(), is_for.name());
            let message = format!("`{key}` is for {must_be} terrain, and this is {is} terrain");
            let idle = codes::CONFLICTING_KEYS
                .at(at.key(key), message)
                .given(at.key("kind"));
            let help = format!("remove it, or write `kind = \"{must_be}\"`");
            self.problems.report(idle.on_key().help(help));
            self.problems.damage(at.key("kind"));
        }
    }

    /// Each unit type's value in the table at `at`: its own, or that of the type that it is like.
    pub(crate) fn by_type<T: Clone>(
        &mut self,
        values: &By<TypeId, T>,
        at: At<'_>,
    ) -> List<TypeIx, Option<T>> {
        let types = &self.world.types;
        let mut own: List<TypeIx, Option<&T>> = types.iter().map(|_| None).collect();
        for (id, value) in values.iter() {
            if let Some(unit_type) = self.ids.types.find_key(id, at, self.problems) {
                own[unit_type] = Some(value);
            }
        }
        let likes: Vec<_> = types
            .iter()
            .map(|unit_type| unit_type.like.map(usize::from))
            .collect();
        for unit_type in super::tree::order(&likes)
            .downward
            .into_iter()
            .map(TypeIx::from)
        {
            own[unit_type] = own[unit_type].or_else(|| own[types[unit_type].like?]);
        }
        own.into_iter().map(Option::<&T>::cloned).collect()
    }

    /// Each side's value in the table at `at`, or else the `usual` one.
    pub(crate) fn by_side<T: Copy>(
        &mut self,
        values: &By<SideId, T>,
        usual: T,
        at: At<'_>,
    ) -> List<SideIx, T> {
        let mut all: List<SideIx, T> = vec![usual; self.world.sides.len()].into();
        for (id, &value) in values.iter() {
            if let Some(side) = self.ids.sides.find_key(id, at, self.problems) {
                all[side] = value;
            }
        }
        all
    }

    /// Reports each unit type that has a unit that `lacks` a cost for a terrain on the map.
    /// `key` names the terrain's table of costs.
    pub(crate) fn require_costs(&mut self, key: &str, lacks: impl Fn(UnitIx, TerrainIx) -> bool) {
        let world = self.world;
        for terrain in self.board.terrain_in_use() {
            let terrain_id = &world.terrain[terrain].id;
            let terrain_at = RULES.key("terrain").key(terrain_id);
            let mut is_reported: List<TypeIx, bool> = world.types.iter().map(|_| false).collect();
            for (ix, unit) in world.units.iter_enumerated() {
                if !lacks(ix, terrain) || std::mem::replace(&mut is_reported[unit.unit_type], true)
                {
                    continue;
                }
                let type_id = &world.types[unit.unit_type].id;
                let message = format!(
                    "the type `{type_id}` has no cost for `{terrain_id}`, which is on the map"
                );
                let help = format!(
                    "add `{type_id}` to `terrain.{terrain_id}.{key}` in rules.toml, or give the \
                     type a `like`"
                );
                let missing = codes::MISSING_COST
                    .at(FORCES.key("units").key(&unit.id).key("type"), message)
                    .given(terrain_at)
                    .given(RULES.key("types"));
                self.problems.report(missing.help(help));
            }
        }
    }
}

/// Links a position where a unit could stand: on the board, and not in blocking terrain.
pub(super) fn open_spot<B: LinkBoard>(
    board: &B,
    world: &World,
    position: &B::At,
    at: At<'_>,
    problems: &mut Problems,
) -> Option<B::Spot> {
    let spot = board.spot(position, at, problems)?;
    if let Some((terrain, path)) = board.blocker(spot, &world.terrain) {
        let terrain = &world.terrain[terrain];
        let place = board.describe(spot);
        let message = format!("{place} is in `{}`, which no unit may enter", terrain.id);
        let blocked = codes::IN_BLOCKING_TERRAIN
            .at(at, message)
            .given(path.clone());
        let blocked = blocked.related(path, "the blocking terrain");
        problems.report(blocked.help("move it to open ground"));
    }
    Some(spot)
}
