use sandtable_draw::{Detail, Layers, Placement, Repaints, Scene, Shape, Viewport};
use sandtable_model::{AnyBoard, Hex, Point};

use crate::{painted, pixel, scenario, texts};

#[test]
fn hexes_show_their_terrain_near_and_far_in_every_layout() {
    for layout in ["odd-q", "even-q", "odd-r", "even-r"] {
        let layout = format!("map.layout='{layout}'");
        let bare = [
            "map.features.wadi.edges=[]",
            "map.features.track.path=[[0,0],[1,0]]",
        ];
        let colors = [
            "rules.terrain.sand.color='#ffcc00'",
            "rules.terrain.hills.color='#884400'",
        ];
        let scenario = scenario("wadi", &[&layout, bare[0], bare[1], colors[0], colors[1]]);
        let world = scenario.world();
        let repaints = Repaints::from([(Hex::new(4, 3), None)]);
        let mut scene = Scene::new(world, &[]);
        (scene.layers, scene.repaints) = (Layers::NONE, Some(&repaints));
        for scale in [6.0, 20.0] {
            let viewport = Viewport::whole(world.board.size(), scale, 0.0);
            let picture = painted(&scene.draw(&viewport));
            let at = |column, row| {
                pixel(
                    &picture,
                    viewport.to_dots(world.board.centre(Hex::new(column, row).into())),
                )
            };
            let expected = [[0xff, 0xcc, 0, 255], [0x88, 0x44, 0, 255], [0; 4]];
            assert_eq!(
                [at(2, 2), at(5, 1), at(4, 3)],
                expected,
                "{layout} at {scale}"
            );
        }
    }
}

#[test]
fn a_stack_shows_the_face_of_its_last_unit() {
    let scenario = scenario("wadi", &[]);
    let world = scenario.world();
    let stack = ["libyans", "hussars", "tanks"]
        .map(|id| Placement::new(world, world.unit_named(id).unwrap(), Hex::new(3, 3).into()));
    let (scene, viewport) = (
        Scene::new(world, &stack),
        Viewport::whole(world.board.size(), 80.0, 0.0),
    );
    let pieces = scene.pieces(&viewport);
    assert_eq!(
        pieces.iter().map(|piece| piece.above).collect::<Vec<_>>(),
        [2, 1, 0]
    );
    let drawing = scene.draw_pieces(&pieces, &viewport);
    assert_eq!(texts(&drawing), ["6th RTR", "9-5-22", "3"]);
}

#[test]
fn from_afar_only_the_top_of_a_stack_is_laid_out() {
    let scenario = scenario("wadi", &[]);
    let world = scenario.world();
    let units = [("libyans", 3), ("hussars", 5), ("tanks", 3)].map(|(id, column)| {
        Placement::new(
            world,
            world.unit_named(id).unwrap(),
            Hex::new(column, 3).into(),
        )
    });
    let pieces = Scene::new(world, &units).pieces(&Viewport::whole(world.board.size(), 6.0, 0.0));
    let shown: Vec<_> = pieces.iter().map(|piece| piece.placement).collect();
    assert!(shown.len() == 2 && shown.contains(&units[1]) && shown.contains(&units[2]));
}

#[test]
fn print_keeps_the_numbers_that_a_screen_leaves_out() {
    let scenario = scenario("wadi", &["map.numbering.style='column-row'"]);
    let scene = Scene::new(scenario.world(), &[]);
    let screen = Viewport::whole(scene.world.board.size(), 10.0, 0.0);
    assert!(!texts(&scene.draw(&screen)).contains(&"0705"));
    assert!(
        texts(&scene.draw(&Viewport {
            detail: Detail::Print,
            ..screen
        }))
        .contains(&"0705")
    );
}

#[test]
fn the_shapes_of_the_largest_map_are_bounded_by_the_screen() {
    let row = format!("'{}',", "h s ".repeat(350));
    let scenario = scenario("wadi", &[&format!("map.rows=[{}]", row.repeat(700))]);
    let world = scenario.world();
    let hex = |index: i32| Hex::new(index % 140 * 5, index / 140 * 4);
    let units: Vec<_> = (0..20_000)
        .map(|index| Placement::new(world, 0.into(), hex(index).into()))
        .collect();
    for scale in [0.9, 2.0, 4.0, 12.9, 13.0, 24.0, 42.0, 200.0] {
        let viewport =
            Viewport::centred(world.board.size() * 0.5, scale, Point::new(1000.0, 620.0));
        let work = |shape: &Shape| match shape {
            Shape::Path(path) => path.figures().map(|(points, _)| points.len()).sum(),
            Shape::Text(text) => text.text.len() * 4,
            Shape::Image(image) => image.picture.pixels().len() / 40,
        };
        let work: usize = Scene::new(world, &units)
            .draw(&viewport)
            .shapes
            .iter()
            .map(work)
            .sum();
        assert!(work < 120_000, "{work} at {scale}");
    }
}

#[test]
fn a_lone_hex_is_rounded_but_keeps_most_of_itself_in_every_layout() {
    for layout in ["odd-q", "even-q", "odd-r", "even-r"] {
        let layout = format!("map.layout='{layout}'");
        let bare = [
            "map.features.wadi.edges=[]",
            "map.features.track.path=[[0,0],[1,0]]",
        ];
        let hills = [
            "rules.terrain.hills.color='#884400'",
            "rules.terrain.hills.pattern='plain'",
        ];
        let scenario = scenario("wadi", &[&layout, bare[0], bare[1], hills[0], hills[1]]);
        let mut scene = Scene::new(scenario.world(), &[]);
        scene.layers = Layers::NONE;
        let viewport = Viewport::whole(scene.world.board.size(), 100.0, 0.0);
        let AnyBoard::Hex(map) = &scene.world.board else {
            panic!("not a hex map")
        };
        let (picture, hex) = (painted(&scene.draw(&viewport)), Hex::new(5, 1));
        let centre = viewport.to_dots(map.layout.centre(hex));
        for corner in viewport.hex_corners(map.layout, hex) {
            let is_hill =
                |share| pixel(&picture, centre + (corner - centre) * share) == [0x88, 0x44, 0, 255];
            assert!(is_hill(0.7) && !is_hill(0.97), "{layout}");
        }
    }
}

#[test]
fn a_headquarters_lies_under_the_troops_in_its_hex() {
    let scenario = scenario("wadi", &["forces.units.tanks.symbol='headquarters'"]);
    let world = scenario.world();
    let stack = ["hussars", "tanks"]
        .map(|id| Placement::new(world, world.unit_named(id).unwrap(), Hex::new(3, 3).into()));
    for scale in [80.0, 4.0] {
        let pieces =
            Scene::new(world, &stack).pieces(&Viewport::whole(world.board.size(), scale, 0.0));
        assert_eq!(pieces.last().map(|top| top.placement), Some(stack[0]));
    }
}
