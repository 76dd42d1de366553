use std::sync::Arc;

use sandtable_draw::{Drawing, Paint, Placement, Rgba, Scene, Shape, Theme, Viewport, rectangle};
use sandtable_model::{Degrees, Point};

use crate::{painted, pixel, scenario};

#[test]
fn a_base_is_true_to_scale_and_turns_with_its_unit() {
    let scenario = scenario("stoke-lane", &[]);
    let world = scenario.world();
    let mut placement = Placement::new(
        world,
        world.unit_named("bluecoats").unwrap(),
        Point::new(50.0, 50.0).into(),
    );
    placement.facing = Degrees(90.0);
    let pieces =
        Scene::new(world, &[placement]).pieces(&Viewport::whole(world.board.size(), 2.0, 0.0));
    // 18 x 4 cm facing east: the front left corner is 2 cm east and 9 cm north of the centre.
    assert!(pieces[0].corners[0].distance(Point::new(104.0, 82.0)) < 1e-9);
    assert!(pieces[0].covers(Point::new(100.0, 117.0), 0.0));
    assert!(!pieces[0].covers(Point::new(105.0, 100.0), 0.0));
}

#[test]
fn a_gap_leaves_open_ground_in_a_hedge() {
    let scenario = scenario(
        "stoke-lane",
        &["map.features.long-hedge.gaps.gate={at=[60,15],width=6}"],
    );
    let viewport = Viewport::whole(scenario.world().board.size(), 4.0, 0.0);
    let picture = painted(&Scene::new(scenario.world(), &[]).draw(&viewport));
    let at = |x| pixel(&picture, viewport.to_dots(Point::new(x, 15.0)));
    assert_eq!(at(60.0), Theme::Light.paper().0);
    assert_ne!(at(54.0), Theme::Light.paper().0);
    assert_ne!(at(66.0), Theme::Light.paper().0);
}

/// How many points the map of Stoke Lane is drawn with, given these further features.
fn points_with(features: impl Iterator<Item = String>) -> usize {
    let settings: Vec<_> = features
        .enumerate()
        .map(|(index, feature)| format!("map.features.more-{index}={feature}"))
        .collect();
    let settings: Vec<_> = settings.iter().map(String::as_str).collect();
    let scenario = scenario("stoke-lane", &settings);
    let viewport = Viewport::whole(scenario.world().board.size(), 6.0, 0.0);
    let drawing = Scene::new(scenario.world(), &[]).draw(&viewport);
    let paths = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Path(path) => Some(path),
        _ => None,
    });
    paths
        .flat_map(|path| path.figures())
        .map(|(points, _)| points.len())
        .sum()
}

#[test]
fn a_line_with_no_room_for_its_ornament_is_drawn_plain() {
    let corners = (0..2_000).map(|step| format!("[{},{}]", f64::from(step) / 10.0, step % 2 * 100));
    let path = corners.collect::<Vec<_>>().join(",");
    let zigzag = format!("{{terrain='hedge',line=[{path}]}}");
    assert_eq!(
        points_with([zigzag].into_iter()),
        points_with([].into_iter()) + 2_000
    );
}

#[test]
fn two_areas_of_one_terrain_that_meet_have_no_line_between_them() {
    let half = |id: &str, edge: u32| {
        format!(
            "map.features.{id}={{terrain='pond',area=[[{edge},70],[170,70],[170,90],[{edge},90]]}}"
        )
    };
    let pond = "rules.terrain.pond={kind='blocking',color='#8db8da'}";
    let scenario = scenario(
        "stoke-lane",
        &[pond, &half("west", 150), &half("east", 190)],
    );
    let viewport = Viewport::whole(scenario.world().board.size(), 4.0, 0.0);
    let picture = painted(&Scene::new(scenario.world(), &[]).draw(&viewport));
    let at = |x| pixel(&picture, viewport.to_dots(Point::new(x, 80.0)));
    assert_eq!(at(170.0), at(160.0));
    assert_ne!(at(150.0), at(160.0));
}

#[test]
fn areas_that_lie_many_deep_add_no_more_marks() {
    let wood = "{terrain='marsh',area=[[0,0],[200,0],[200,100],[0,100]]}".to_owned();
    let [fewer, more] = [20, 40].map(|count| points_with(std::iter::repeat_n(wood.clone(), count)));
    assert_eq!(more, fewer + 20 * 4);
}

#[test]
fn a_background_lies_between_its_corners() {
    let mut scan = Drawing::new(Point::new(20.0, 10.0));
    scan.polygon(
        rectangle(Point::default(), scan.size),
        Paint::fill(Rgba::hex(0xff0000)),
    );
    let scan = Arc::new(painted(&scan));
    // Its top edge runs down the table, so it covers x from 80 to 100 and y from 40 to 80.
    let mut files = scenario_files();
    files.insert(
        "scan.png",
        Drawing::new(Point::new(1.0, 1.0))
            .to_picture(1.0)
            .unwrap()
            .encoded()
            .1,
    );
    let setting =
        "map.background={image='scan.png',top_left=[100,40],top_right=[100,80],opacity=100}";
    let compiler = sandtable_compiler::Compiler::new(Default::default());
    let compilation = compiler.compile(&files, &[setting.parse().unwrap()]);
    let mut scene = Scene::new(compilation.scenario().unwrap().world(), &[]);
    scene.background = Some(&scan);
    scene.layers = sandtable_draw::Layers::NONE;
    let picture = painted(&scene.draw(&Viewport::whole(scene.world.board.size(), 1.0, 0.0)));
    assert_eq!(pixel(&picture, Point::new(85.0, 75.0)), [255, 0, 0, 255]);
    assert_eq!(
        pixel(&picture, Point::new(75.0, 75.0)),
        Theme::Light.paper().0
    );
}

fn scenario_files() -> sandtable_compiler::Files {
    sandtable_compiler::starter::scenario(
        sandtable_model::SystemInfo::named("ecw").expect("a system"),
        "Scan",
    )
}
