//! Reads a symbol identification code: the digits of APP-6(D) and MIL-STD-2525D and E, or the
//! fifteen letters of the standards before them.

/// A unit with a picture of its own has this before its code, and the picture's id after it.
const CUSTOM_PREFIX: &str = "custom1:";
/// The symbol of whatever Sandtable has nothing near to.
pub(super) const OTHER: &str = "other";

/// Each symbol, with the starts of the codes that mean it. The longest start that fits counts.
type Meanings = [(&'static str, &'static [&'static str])];

/// A start is a symbol set, a space, and as much of the entity as matters.
#[rustfmt::skip]
const BY_DIGITS: &Meanings = &[
    ("infantry", &["10 1201", "10 1203", "10 1211", "27 11"]),
    ("light-infantry", &["10 1214", "10 1215", "10 1217", "10 1218", "10 1220"]),
    ("motorized", &["10 121104"]),
    ("mechanized", &["10 1210", "10 121102", "10 121105", "15 1201"]),
    ("armor", &["10 1205", "15 1202"]),
    ("reconnaissance", &["10 120501", "10 1212", "10 1213", "10 1216"]),
    ("artillery", &[
        "10 1300", "10 1303", "10 1304", "10 1305", "10 1307", "10 1308",
        "15 1107", "15 1109", "15 1113", "15 1114", "15 1115", "15 1116",
    ]),
    ("anti-tank", &["10 1204", "15 1106", "15 1108", "15 1112", "15 1117"]),
    ("air-defense", &["10 1301", "10 1422", "15 1105", "15 1111"]),
    ("engineer", &["10 1407", "10 1408", "10 1414", "10 1415", "10 1416", "15 13"]),
    ("headquarters", &["10 1100", "10 18"]),
    ("supply", &["10 16", "15 1406", "15 1407", "15 1408", "15 1409", "15 1410"]),
    ("garrison", &["10 1417"]),
    ("air", &["01", "02", "10 1206", "10 1207", "10 1208", "10 1219", "10 121801"]),
    ("naval", &["30", "35", "10 17", "10 121804"]),
    // The services that carry no supplies: clerks, bands, lawyers, doctors, chaplains and the like.
    (OTHER, &[
        "10 1601", "10 1605", "10 1607", "10 1608", "10 1613", "10 1614", "10 1615", "10 1616",
        "10 1624", "10 1627", "10 1628", "10 1631", "10 1632", "10 1635", "10 1649", "10 1651",
        "10 1654", "10 1656",
    ]),
];

/// A start is a dimension, a space, and as much of the function as matters.
#[rustfmt::skip]
const BY_LETTERS: &Meanings = &[
    ("infantry", &["G UCI"]),
    ("light-infantry", &["G UCIL", "F"]),
    ("motorized", &["G UCIM"]),
    ("mechanized", &["G UCIZ", "G UCII", "G EVA"]),
    ("cavalry", &["G UCRH"]),
    ("armor", &["G UCA", "G EVAT"]),
    ("reconnaissance", &["G UCR"]),
    ("artillery", &["G UCF", "G UCM", "G EWD", "G EWH", "G EWO", "G EWS", "G EWX", "G EWMS"]),
    ("anti-tank", &["G UCAA", "G EWG", "G EWT", "G EWMT"]),
    ("air-defense", &["G UCD", "G EWA", "G EWMA"]),
    ("engineer", &["G UCE", "G EVE"]),
    ("headquarters", &["G UH"]),
    ("supply", &["G US"]),
    ("garrison", &["G UCS"]),
    ("air", &["A", "F A", "G UCV", "G UCRVO"]),
    ("naval", &["S", "U", "F NB", "F NN"]),
    (OTHER, &["G UCFO", "G UCFS", "G USA", "G USM"]),
];

/// The digits and the letter of each size mark. Sandtable has none for some.
const ECHELONS: [(&str, &str, Option<&str>); 14] = [
    ("11", "A", None),
    ("12", "B", None),
    ("13", "C", Some("section")),
    ("14", "D", Some("platoon")),
    ("15", "E", Some("company")),
    ("16", "F", Some("battalion")),
    ("17", "G", Some("regiment")),
    ("18", "H", Some("brigade")),
    ("21", "I", Some("division")),
    ("22", "J", Some("corps")),
    ("23", "K", Some("army")),
    ("24", "L", Some("army-group")),
    ("25", "M", None),
    ("26", "N", None),
];

/// A code, without any picture of its own.
pub(super) struct Sidc {
    pub(super) code: String,
    pub(super) has_picture: bool,
}

impl Sidc {
    pub(super) fn new(text: &str) -> Self {
        let custom = text
            .strip_prefix(CUSTOM_PREFIX)
            .and_then(|rest| rest.split(':').next());
        Self {
            code: custom.unwrap_or(text).to_ascii_uppercase(),
            has_picture: custom.is_some(),
        }
    }

    fn is_numeric(&self) -> bool {
        self.code.starts_with(|first: char| first.is_ascii_digit())
    }

    /// As many of these places as the code has.
    fn part(&self, from: usize, length: usize) -> &str {
        let to = (from + length).min(self.code.len());
        self.code.get(from..to).unwrap_or_default()
    }

    /// The nearest of Sandtable's symbols.
    pub(super) fn symbol(&self) -> &'static str {
        if self.is_numeric() {
            self.symbol_by_digits()
        } else {
            self.symbol_by_letters()
        }
    }

    fn symbol_by_digits(&self) -> &'static str {
        let (set, staff) = (self.part(4, 2), self.part(7, 1));
        let arm = meaning(BY_DIGITS, set, self.part(10, 6));
        // In edition E, a digit after the two modifiers gives each a meaning from another list.
        let is_edition_e = matches!(self.part(0, 2), "13" | "15");
        let [first, second] = [0, 1].map(|index| match self.part(20 + index, 1) {
            "1" if is_edition_e => "",
            _ => self.part(16 + 2 * index, 2),
        });
        match (set, arm, first, second) {
            ("10", ..) if matches!(staff, "2" | "3" | "6" | "7") => "headquarters",
            ("10", _, "98", _) => "headquarters",
            ("10", "infantry", _, "19") => "light-infantry",
            // The standard has no horse: cavalry is scouts with animals.
            ("10", "reconnaissance", _, "31") => "cavalry",
            _ => arm,
        }
    }

    fn symbol_by_letters(&self) -> &'static str {
        match (self.part(0, 1), self.part(2, 1), self.part(10, 1)) {
            ("S", "G", "A" | "B" | "C" | "D") => "headquarters",
            ("S", dimension, _) => meaning(BY_LETTERS, dimension, self.part(4, 6)),
            // The other schemes, for graphics, weather and the like, use the same letters otherwise.
            _ => OTHER,
        }
    }

    /// `None` if it has no size mark, and `Some(None)` if it has one that Sandtable lacks.
    pub(super) fn echelon(&self) -> Option<Option<&'static str>> {
        let mark = match self.part(10, 1) {
            _ if self.is_numeric() => self.part(8, 2),
            // After these, the letter tells of an installation, a kind of mobility or a towed array.
            "H" | "M" | "N" => return None,
            _ => self.part(11, 1),
        };
        let found = ECHELONS
            .iter()
            .find(|(digits, letter, _)| [*digits, *letter].contains(&mark));
        found.map(|&(.., echelon)| echelon)
    }
}

fn meaning(meanings: &Meanings, set: &str, entity: &str) -> &'static str {
    let code = format!("{set} {entity}");
    let starts = meanings
        .iter()
        .flat_map(|&(symbol, starts)| starts.iter().map(move |start| (symbol, start)));
    let fitting = starts.filter(|(_, start)| code.starts_with(**start));
    fitting
        .max_by_key(|(_, start)| start.len())
        .map_or(OTHER, |(symbol, _)| symbol)
}
