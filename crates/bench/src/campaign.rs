//! A made-up BTS scenario of any size, with the parts of a real one in their usual proportions:
//! patchy terrain, roads, rivers, towns, and two armies of corps and divisions that face each other.

use std::fs;
use std::io;
use std::path::Path;

const UNITS_A_DIVISION: usize = 10;
const DIVISIONS_A_CORPS: usize = 5;
/// Roads, rivers and towns recur at this spacing, in hexes.
const SPACING: usize = 20;
const SIDES: [&str; 2] = ["blue", "red"];
const TYPES: [&str; 5] = [
    "infantry",
    "armor",
    "infantry",
    "artillery",
    "motorized-infantry",
];

/// The size of the scenario. It should have at least ten hexes a unit.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// The map's width and height, in hexes.
    pub hexes_a_side: usize,
    /// The units of both sides together.
    pub units: usize,
}

impl Campaign {
    /// What the largest commercial editor allows.
    pub const LARGEST: Self = Self {
        hexes_a_side: 700,
        units: 20_000,
    };

    /// A tenth of [`Self::LARGEST`], in area and in units.
    pub const TENTH: Self = Self {
        hexes_a_side: 221,
        units: 2_000,
    };

    /// The source files, by name.
    pub fn files(self) -> [(&'static str, String); 3] {
        [
            ("scenario.toml", self.scenario()),
            ("map.toml", self.map()),
            ("forces.toml", self.forces()),
        ]
    }

    /// Writes the source files into `folder`, which is made if need be.
    pub fn write(self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let write = |(name, text)| fs::write(folder.join(name), text);
        self.files().into_iter().try_for_each(write)
    }

    /// Where the lines of the road net lie, on either axis.
    fn grid(self) -> impl Iterator<Item = usize> {
        (SPACING / 2..self.hexes_a_side).step_by(SPACING)
    }

    fn scenario(self) -> String {
        let mut text = String::from(
            "format = 1\ntitle = \"Campaign\"\nsystem = \"bts\"\nturns = 4\n\n\
             [sides.blue]\nname = \"Blue\"\n\n[sides.red]\nname = \"Red\"\n",
        );
        let front = self.hexes_a_side / 2;
        for row in self.grid() {
            text += &format!("\n[objectives.crossing-{row}]\nat = [{front}, {row}]\npoints = 1\n");
        }
        text
    }

    fn map(self) -> String {
        let span = || 0..self.hexes_a_side;
        let mut text =
            String::from("kind = \"hex\"\nlayout = \"odd-q\"\nkm_per_hex = 5\nrows = [\n");
        for row in span() {
            let codes: Vec<&str> = span().map(|column| terrain(column, row)).collect();
            text += &format!("  \"{}\",\n", codes.join(" "));
        }
        text += "]\n\n[legend]\n\".\" = \"clear\"\nw = \"woods\"\nh = \"hills\"\nr = \"rough\"\nT = \"town\"\n";
        for line in self.grid() {
            let path: Vec<String> = span().map(|column| format!("[{column}, {line}]")).collect();
            let path = path.join(", ");
            text += &format!("\n[features.road-{line}]\nterrain = \"road\"\npath = [{path}]\n");
        }
        for line in self.grid().step_by(4) {
            let edge = |row| format!("[[{}, {row}], [{}, {row}]]", line - 4, line - 3);
            let edges = span().map(edge).collect::<Vec<_>>().join(", ");
            text += &format!("\n[features.river-{line}]\nterrain = \"river\"\nedges = [{edges}]\n");
        }
        for (column, row) in self.grid().flat_map(|x| self.grid().map(move |y| (x, y))) {
            text += &format!(
                "\n[places.town-{column}-{row}]\nname = \"Town {column}/{row}\"\nat = [{column}, {row}]\n"
            );
        }
        text
    }

    fn forces(self) -> String {
        let mut text = String::new();
        for side in SIDES {
            text += &format!("[formations.{side}-army]\nside = \"{side}\"\n\n");
            for n in 0..self.units / SIDES.len() {
                let division = n / UNITS_A_DIVISION;
                let corps = division / DIVISIONS_A_CORPS;
                if n % (UNITS_A_DIVISION * DIVISIONS_A_CORPS) == 0 {
                    text += &format!(
                        "[formations.{side}-corps-{corps}]\nname = \"Corps {corps}\"\nparent = \"{side}-army\"\n\n"
                    );
                }
                if n % UNITS_A_DIVISION == 0 {
                    text += &format!(
                        "[formations.{side}-division-{division}]\nname = \"Division {division}\"\n\
                         parent = \"{side}-corps-{corps}\"\n\n"
                    );
                }
                let (column, row) = self.post(side, n);
                text += &format!(
                    "[units.{side}-{n}]\nname = \"Battalion {n}\"\nformation = \"{side}-division-{division}\"\n\
                     type = \"{}\"\nattack = {}\nat = [{column}, {row}]\n\n",
                    TYPES[n % TYPES.len()],
                    2 + n % 7,
                );
            }
        }
        text
    }

    /// Units stand in files behind the front, with a hex between neighbours.
    fn post(self, side: &str, n: usize) -> (usize, usize) {
        let (front, in_a_file) = (self.hexes_a_side / 2, self.hexes_a_side / 2);
        let depth = 1 + 2 * (n / in_a_file);
        let column = if side == SIDES[0] {
            front - depth
        } else {
            front + depth
        };
        (column, 2 * (n % in_a_file))
    }
}

/// The legend code of a hex: towns on the grid, and elsewhere patches of three hexes by three.
fn terrain(column: usize, row: usize) -> &'static str {
    if column % SPACING == SPACING / 2 && row % SPACING == SPACING / 2 {
        return "T";
    }
    let patch = (column / 3 * 1009 + row / 3) as u64;
    match patch.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60 {
        0..=2 => "w",
        3 | 4 => "h",
        5 => "r",
        _ => ".",
    }
}
