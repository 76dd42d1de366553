use sandtable_draw::print::{Format, Options, Printout};
use sandtable_draw::{Detail, Drawing, Placement, Scene, Shape, Text, Viewport};
use sandtable_model::{AnyBoard, Hex, Point};

use crate::{compiled, scenario, texts};

fn line<'a>(drawing: &'a Drawing, words: &str) -> &'a Text {
    let found = drawing.shapes.iter().find_map(|shape| match shape {
        Shape::Text(text) if text.text == words => Some(text),
        _ => None,
    });
    found.expect(words)
}

#[test]
fn a_town_s_name_moves_out_from_under_a_counter() {
    let scenario = scenario("wadi", &["map.places.sidi={name='Sidi Barrani',at=[2,2]}"]);
    let world = scenario.world();
    let viewport = Viewport::whole(world.board.size(), 56.0, 0.0);
    let town = viewport.to_dots(world.board.centre(Hex::new(2, 2).into()));
    let drop = |units: &[Placement]| {
        let map = Scene::new(world, units).draw_board(&viewport);
        line(&map, "Sidi Barrani").at.y - town.y
    };
    let south = [1, 3].map(|column| Placement::new(world, 0.into(), Hex::new(column, 2).into()));
    assert!(drop(&[]) > 0.0 && drop(&south) < 0.0);
}

#[test]
fn no_name_hides_a_number_on_a_map_to_be_played_on() {
    for layout in ["odd-q", "odd-r"] {
        let settings = [
            &format!("map.layout='{layout}'"),
            "map.features.track.path=[[0,2],[1,2]]",
            "map.features.wadi.edges=[[[5,0],[6,0]]]",
            "map.places.sidi={name='Sidi Barrani',at=[2,2]}",
            "scenario.objectives.sidi={at=[2,2],points=1}",
        ];
        let scenario = scenario("wadi", &settings);
        let world = scenario.world();
        let viewport = Viewport {
            detail: Detail::Print,
            ..Viewport::whole(world.board.size(), 62.0, 0.0)
        };
        let map = Scene::new(world, &[]).draw_board(&viewport);
        let name = line(&map, "Sidi Barrani");
        for hex in ["2,2", "1,2", "3,2", "1,3", "2,3", "3,3"] {
            let number = line(&map, hex);
            let apart = name.at - number.at;
            assert!(
                2.0 * apart.x.abs() > name.width() + number.width()
                    || 2.0 * apart.y.abs() > 0.95 * (name.size + number.size),
                "{hex} in {layout}"
            );
        }
    }
}

#[test]
fn the_set_up_map_has_its_columns_and_rows_numbered_at_both_edges() {
    let wadi = compiled("wadi", &["map.numbering={style='letters',first_row=11}"]);
    let set = Printout::new(&wadi, Format::Pdf, &Options::default()).unwrap();
    let edges = "A A B B C C D D E E F F G G 11 11 12 12 13 13 14 14 15 15";
    let mut pages = (0..set.page_count()).filter_map(|index| set.page(index));
    assert!(pages.any(|page| texts(&page).join(" ").contains(edges)));
}

#[test]
fn a_star_is_in_the_middle_of_its_hex_unless_an_entry_s_arrow_is() {
    let objective = "scenario.objectives.well={at=[1,3],points=77}";
    let off_middle = |set: &[&str]| {
        let scenario = scenario("wadi", set);
        let world = scenario.world();
        let viewport = Viewport::whole(world.board.size(), 56.0, 0.0);
        let middle = viewport.to_dots(world.board.centre(Hex::new(1, 3).into()));
        let map = Scene::new(world, &[]).draw(&viewport);
        line(&map, "77").at.distance(middle)
    };
    assert_eq!(off_middle(&[objective]), 0.0);
    assert!(off_middle(&[objective, "map.entries.track={at=[1,3]}"]) > 56.0 / 2.0);
}

#[test]
fn a_caption_goes_above_its_base_when_another_stands_below() {
    let scenario = scenario("stoke-lane", &[]);
    let world = scenario.world();
    let place = |id, y| {
        Placement::new(
            world,
            world.unit_named(id).unwrap(),
            Point::new(170.0, y).into(),
        )
    };
    let viewport = Viewport::whole(world.board.size(), 2.0, 0.0);
    let drop = |units: &[Placement]| {
        let map = Scene::new(world, units).draw(&viewport);
        line(&map, "Bluecoats").at.y - 2.0 * 80.0
    };
    let units = [place("bluecoats", 80.0), place("clubmen", 85.0)];
    assert!(drop(&units[..1]) > 0.0 && drop(&units) < 0.0);
}

#[test]
fn a_crooked_region_is_named_inside_itself_and_a_town_at_the_edge_inside_the_map() {
    let AnyBoard::Hex(map) = scenario("wadi", &[]).world().board.clone() else {
        panic!("it has hexes");
    };
    let last = map.rows() - 1;
    let settings = [
        "map.regions.u={name='U',hexes=[[1,1],[1,2],[1,3],[2,3],[3,3],[4,3],[5,3],[5,2],[5,1]]}",
        &format!("map.places.end={{name='End',at=[1,{last}]}}"),
    ];
    let scenario = scenario("wadi", &settings);
    let board = &scenario.world().board;
    let viewport = Viewport::whole(board.size(), 40.0, 0.0);
    let map = Scene::new(scenario.world(), &[]).draw_board(&viewport);
    let foot = viewport.to_dots(board.centre(Hex::new(3, 3).into()));
    assert!(line(&map, "U").at.distance(foot) < 25.0);
    let end = line(&map, "End");
    assert!(end.at.y + end.size / 2.0 <= viewport.to_dots(board.size()).y);
}
