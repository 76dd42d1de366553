//! Just enough of a PDF reader to measure what is printed, in millimetres.

use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::sandbox::Sandbox;

const MM: f64 = 72.0 / 25.4;

pub(crate) struct Pdf {
    /// The file, with a character for each byte.
    pub(crate) source: String,
    /// The polygons of each page.
    pub(crate) pages: Vec<Vec<Vec<[f64; 2]>>>,
}

impl Pdf {
    /// What `export` writes with these arguments.
    pub(crate) fn export(sandbox: &Sandbox, arguments: &str) -> Self {
        sandbox.run(&format!("export {arguments} -o out.pdf"));
        let source: String = sandbox
            .bytes("out.pdf")
            .into_iter()
            .map(char::from)
            .collect();
        let streams = source.split("stream\n").filter_map(|stream| {
            let packed: Vec<u8> = stream.chars().map(|letter| letter as u8).collect();
            let mut content = String::new();
            ZlibDecoder::new(&packed[..])
                .read_to_string(&mut content)
                .ok()?;
            Some(polygons(&content)).filter(|polygons| !polygons.is_empty())
        });
        let pages = streams.collect();
        Self { source, pages }
    }

    /// The width and height of each page.
    pub(crate) fn sizes(&self) -> Vec<[f64; 2]> {
        let boxes = self.source.split("/MediaBox").skip(1).map(|rest| {
            let numbers = rest
                .split(['[', ']'])
                .nth(1)
                .expect("a box")
                .split_whitespace();
            let numbers: Vec<f64> = numbers
                .map(|number| number.parse().expect("a number"))
                .collect();
            [numbers[2] / MM, numbers[3] / MM]
        });
        boxes.collect()
    }

    /// How many polygons have this many corners and, to a twentieth of a millimetre, this size.
    pub(crate) fn count(&self, corners: usize, size: [f64; 2]) -> usize {
        let polygons = self.pages.iter().flatten();
        polygons
            .filter(|polygon| polygon.len() == corners && is_near(extent(polygon).1, size))
            .count()
    }
}

pub(crate) fn is_near(a: [f64; 2], b: [f64; 2]) -> bool {
    (a[0] - b[0]).abs() < 0.05 && (a[1] - b[1]).abs() < 0.05
}

/// A polygon's top left and its size.
pub(crate) fn extent(polygon: &[[f64; 2]]) -> ([f64; 2], [f64; 2]) {
    let least = [0, 1].map(|axis| {
        polygon
            .iter()
            .map(|corner| corner[axis])
            .fold(f64::MAX, f64::min)
    });
    (
        least,
        [0, 1].map(|axis| {
            polygon
                .iter()
                .map(|corner| corner[axis] - least[axis])
                .fold(0.0, f64::max)
        }),
    )
}

fn polygons(content: &str) -> Vec<Vec<[f64; 2]>> {
    let words: Vec<_> = content.split_whitespace().collect();
    let (mut polygons, mut corners) = (Vec::new(), Vec::new());
    for window in words.windows(3) {
        let point = || [0, 1].map(|axis| window[axis].parse::<f64>().expect("a number") / MM);
        match window[2] {
            "m" => corners = vec![point()],
            "l" => corners.push(point()),
            "h" => polygons.push(std::mem::take(&mut corners)),
            _ => {}
        }
    }
    polygons
}
