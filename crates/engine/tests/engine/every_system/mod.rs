//! What must hold alike under all five rule systems.

mod absentees;
mod arrivals;
mod bases;
mod commanders;
mod crowds;
mod events;
mod exits;
mod formations;
mod fronts;
mod plans;
mod reinforcements;
mod rounding;
mod scoring;

use sandtable_compiler::{Compiler, Examples, Files};
use sandtable_engine::{Game, Setup};

use crate::kit;

/// A map for one system. Open ground runs from `west` through `middle` to `east`, and no way leads
/// to `island`.
struct Ground {
    system: &'static str,
    map: &'static str,
    west: &'static str,
    middle: &'static str,
    east: &'static str,
    island: &'static str,
    /// The keys of a unit that beats a `weak` one at once.
    strong: &'static str,
    /// The keys of a unit that cannot fight back, and that the first blow destroys.
    weak: &'static str,
    /// A setting that all but stops a `strong` unit.
    mud: &'static str,
    /// The keys of a region that covers `middle` and bars the way east.
    band: &'static str,
    /// What else its rules need, as `--set` takes it.
    settings: &'static [&'static str],
}

const HEXES: &str = "legend = { '.' = 'clear', '~' = 'sea' }
    rows = [
      '. . . . . . . . . . . ~ ~ .',
      '. . . . . . . . . . . ~ ~ .',
      '. . . . . . . . . . . ~ ~ .',
      '. . . . . . . . . . . ~ ~ .',
      '. . . . . . . . . . . ~ ~ .',
    ]";

const HEX_BAND: &str = "hexes = [[5, 0], [5, 1], [5, 2], [5, 3], [5, 4]]";

const ECW: Ground = Ground {
    system: "ecw",
    map: "size = [240, 80]
        features.cliffs = { terrain = 'high-hill', area = [[150, 0], [170, 0], [170, 80], [150, 80]] }",
    west: "[20, 40]",
    middle: "[90, 40]",
    east: "[140, 40]",
    island: "[180, 40]",
    strong: "type = 'cavalry', strength = 5000",
    weak: "type = 'cavalry', strength = 100, quality = 1, move = 0",
    mud: "'rules.types.cavalry.move' = 0",
    band: "area = [[70, 0], [110, 0], [110, 80], [70, 80]]",
    settings: &["rules.combat.break_percent=1", "scenario.turns=12"],
};

const TWTUD: Ground = Ground {
    system: "twtud",
    map: "[locations]
        west = { at = [10, 10], links = ['middle'] }
        middle = { at = [30, 10], links = ['east'] }
        east = { at = [50, 10], links = ['swamp'] }
        swamp = { at = [70, 10], terrain = 'swamp', links = ['island'] }
        island = { at = [90, 10] }",
    west: "'west'",
    middle: "'middle'",
    east: "'east'",
    island: "'island'",
    strong: "type = 'grenadiers', bases = 40, officers = 6",
    weak: "type = 'militia', bases = 1, flags = 0, officers = 0, move = 0",
    mud: "'rules.types.grenadiers.move' = 0",
    band: "locations = ['middle']",
    settings: &[
        "forces.formations.blue.commander={ ability = 6 }",
        "forces.formations.red.commander={ ability = 1 }",
        "deck.cards.wrong-shot.copies=0",
        "scenario.allow=['unreachable-location']",
        "scenario.turns=12",
    ],
};

const ASOC: Ground = Ground {
    system: "asoc",
    map: HEXES,
    west: "[1, 2]",
    middle: "[5, 2]",
    east: "[10, 2]",
    island: "[13, 2]",
    strong: "type = 'corps', attack = 60",
    weak: "type = 'division', attack = 0, defense = 1, move = 0",
    mud: "'rules.types.corps.move' = 0",
    band: HEX_BAND,
    settings: &[
        "setup.nations={ blue = { side = 'blue', pool = 900 }, red = { side = 'red' } }",
        "setup.armies={ blue = { nation = 'blue', pool = 900 }, red = { nation = 'red' } }",
        "forces.units.blue-hq={ formation = 'blue', type = 'hq', at = [0, 0] }",
        "forces.units.red-hq={ formation = 'red', type = 'hq', at = [13, 0] }",
        "rules.combat.remnant_percent=90",
        "scenario.turns=12",
    ],
};

const BTS: Ground = Ground {
    system: "bts",
    map: HEXES,
    west: "[1, 2]",
    middle: "[5, 2]",
    east: "[10, 2]",
    island: "[13, 2]",
    strong: "type = 'infantry', attack = 60",
    weak: "type = 'garrison', defense = 1",
    mud: "'rules.types.infantry.move' = 0",
    band: HEX_BAND,
    settings: &["scenario.turns=12"],
};

const VLB: Ground = Ground {
    system: "vlb",
    map: "size = [3600, 1000]
        features.lake = { terrain = 'lake', area = [[2400, 0], [2800, 0], [2800, 1000], [2400, 1000]] }",
    west: "[200, 500]",
    middle: "[1200, 500]",
    east: "[2200, 500]",
    island: "[3200, 500]",
    strong: "type = 'infantry', strength = 5000, morale = 10",
    weak: "type = 'infantry', strength = 100, fire = 0, speed = 1, morale = -10",
    mud: "'rules.types.infantry.speed' = 1",
    band: "area = [[1000, 0], [1400, 0], [1400, 1000], [1000, 1000]]",
    settings: &[],
};

const GROUNDS: [Ground; 5] = [ECW, TWTUD, ASOC, BTS, VLB];

impl Ground {
    /// Each unit is its id, which starts with its side's, and the keys that place it. Blue's are
    /// strong, and red's weak.
    fn files(&self, units: &[(&str, String)]) -> Files {
        let mut forces = "formations = { blue.side = 'blue', red.side = 'red' }\n".to_owned();
        for (id, place) in units {
            let (side, keys) = match id.starts_with("blue") {
                true => ("blue", self.strong),
                false => ("red", self.weak),
            };
            forces += &format!("units.{id} = {{ formation = '{side}', {keys}, {place} }}\n");
        }
        let system = self.system;
        let scenario =
            format!("format = 1\nsystem = '{system}'\nsides = {{ blue = {{}}, red = {{}} }}");
        kit::files(&[
            ("scenario", &scenario),
            ("map", self.map),
            ("forces", &forces),
        ])
    }

    fn game(&self, units: &[(&str, String)], settings: &[&str]) -> Game {
        let scenario = kit::compile(&self.files(units), &[self.settings, settings].concat());
        Game::new(&scenario, &Setup::seeded(1)).expect("the scenario is playable")
    }

    fn finish(&self, units: &[(&str, String)], settings: &[&str]) -> Game {
        let mut game = self.game(units, settings);
        game.play_to_end().expect("the game plays");
        assert_eq!(
            kit::said(&game, "order-refused"),
            [""; 0],
            "{}",
            self.system
        );
        game
    }

    /// The codes that `check` reports.
    fn findings(&self, units: &[(&str, String)], settings: &[&str]) -> Vec<&'static str> {
        let parse = |text: &&str| text.parse().expect("the setting is `path=value`");
        let settings: Vec<_> = self.settings.iter().chain(settings).map(parse).collect();
        let compilation = Compiler::new(Examples::default()).compile(&self.files(units), &settings);
        let diagnostics = compilation.diagnostics().iter();
        diagnostics.map(|found| found.code.name()).collect()
    }
}

/// Blue in the west, and red far off in the east.
fn duel(ground: &Ground) -> [(&'static str, String); 2] {
    [("blue-1", at(ground.west)), ("red-1", at(ground.east))]
}

/// Each event of one kind, as its turn and the scenario's event that it is about.
fn happenings(game: &Game, kind: &str) -> Vec<(u32, String)> {
    let events = game.events().filter(|event| event.kind() == kind);
    let id = |data: serde_json::Map<_, _>| data["event"].as_str().unwrap_or_default().to_owned();
    events
        .map(|event| (event.turn().0, id(event.data())))
        .collect()
}

/// The stance and the reason of each plan that a side takes up.
fn plans_of(side: &str, game: &Game) -> Vec<String> {
    let plans = kit::data(game, "plan-adopted").into_iter();
    let own = plans.filter(|plan| plan["side"] == side);
    own.map(|plan| format!("{} {}", plan["stance"], plan["reason"]).replace('"', ""))
        .collect()
}

fn at(place: &str) -> String {
    format!("at = {place}")
}

fn arrives(turn: u32, place: &str) -> String {
    format!("arrives = {{ turn = {turn}, at = {place} }}")
}
