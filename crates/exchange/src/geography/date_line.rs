//! Shapes that step across the date line. GeoJSON is meant to be cut there, but files that come from
//! TopoJSON or a GPS are not, and such a step would else run right round the world.

use sandtable_model::LonLat;

use super::read::Shape;

/// A step of more degrees of longitude goes the short way round.
const LONGEST_STEP: f64 = 270.0;
/// How far a longitude may be out by rounding.
const HAIR: f64 = 1e-3;

/// Makes the longitudes of a shape run on past 180, where they step back to -180.
pub(super) fn mend(shape: &mut Shape) {
    match shape {
        Shape::Point(_) => {}
        Shape::Line(line) => run_on(line, -180.0),
        Shape::Area(rings) => {
            let mut west = -180.0;
            for (index, ring) in rings.iter_mut().enumerate() {
                run_on(ring, west);
                close_at_pole(ring);
                if index == 0 {
                    west = westernmost(ring);
                }
            }
        }
    }
}

fn westernmost(line: &[LonLat]) -> f64 {
    line.iter().map(|at| at.longitude).fold(f64::MAX, f64::min)
}

/// If the line then reaches west of `west`, it is moved once round the world.
fn run_on(line: &mut [LonLat], west: f64) {
    let given = Vec::from_iter(line.iter().map(|at| at.longitude));
    // A map of the whole world has its side on the date line, and its top runs from there to there.
    let is_along_line = |index: Option<usize>, longitude: f64| {
        let beside = index.and_then(|index| given.get(index));
        beside.is_some_and(|beside| (beside - longitude).abs() < HAIR)
    };
    let mut turns = 0.0;
    for (index, pair) in given.windows(2).enumerate() {
        let step = pair[1] - pair[0];
        let is_edge_of_map = step.abs() > 360.0 - HAIR
            && (is_along_line(index.checked_sub(1), pair[0])
                || is_along_line(Some(index + 2), pair[1]));
        if step.abs() > LONGEST_STEP && !is_edge_of_map {
            turns -= 360.0 * step.signum();
        }
        line[index + 1].longitude += turns;
    }
    if westernmost(line) < west - HAIR {
        line.iter_mut().for_each(|at| at.longitude += 360.0);
    }
}

/// A ring that goes right round the world, as Antarctica's coast does, holds the nearer pole.
fn close_at_pole(ring: &mut Vec<LonLat>) {
    if let [first, .., last] = ring[..]
        && (first.longitude - last.longitude).abs() > LONGEST_STEP
    {
        let latitude = 90_f64.copysign(ring.iter().map(|at| at.latitude).sum());
        ring.extend([last, first].map(|at| LonLat { latitude, ..at }));
        ring.push(first);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mended(rings: &[&[[f64; 2]]]) -> Vec<Vec<[f64; 2]>> {
        let place = |&[longitude, latitude]: &[f64; 2]| LonLat {
            longitude,
            latitude,
        };
        let rings = rings.iter().map(|ring| ring.iter().map(place).collect());
        let mut shape = Shape::Area(rings.collect());
        mend(&mut shape);
        let Shape::Area(rings) = shape else {
            unreachable!("it keeps its form")
        };
        let plain = |ring: Vec<LonLat>| ring.iter().map(|at| [at.longitude, at.latitude]).collect();
        rings.into_iter().map(plain).collect()
    }

    #[test]
    fn an_island_on_the_date_line_keeps_its_lake() {
        let island = [[-170.0, 0.0], [-170.0, 9.0], [170.0, 9.0], [-170.0, 0.0]];
        let lake = [[-172.0, 5.0], [-172.0, 6.0], [-173.0, 6.0], [-172.0, 5.0]];
        let expected = [
            [[190.0, 0.0], [190.0, 9.0], [170.0, 9.0], [190.0, 0.0]],
            [[188.0, 5.0], [188.0, 6.0], [187.0, 6.0], [188.0, 5.0]],
        ];
        assert_eq!(mended(&[&island, &lake]), expected);
    }

    #[test]
    fn a_band_round_the_world_stays_as_it_is() {
        let band = [
            [-180.0, 0.0],
            [180.0, 0.0],
            [180.0, 9.0],
            [-180.0, 9.0],
            [-180.0, 0.0],
        ];
        assert_eq!(mended(&[&band]), [band]);
    }

    #[test]
    fn a_coast_round_a_pole_holds_it() {
        let coast = [[0.0, -70.0], [150.0, -70.0], [-150.0, -70.0], [0.0, -70.0]];
        let ring = &mended(&[&coast])[0];
        assert_eq!(
            ring[3..],
            [[360.0, -70.0], [360.0, -90.0], [0.0, -90.0], [0.0, -70.0]]
        );
    }
}
