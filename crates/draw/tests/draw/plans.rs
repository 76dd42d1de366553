//! The signs of plans.

use sandtable_draw::{Deployment, Drawing, PlanSign, Scene, Shape, Viewport, plan_caption};
use sandtable_model::{Aim, Intent, Point, Stance, World};

use crate::{scenario, texts};

const PLACE: Point = Point { x: 75.0, y: 60.0 };

fn whole(world: &World) -> Viewport {
    Viewport::whole(world.board.size(), 4.0, 0.0)
}

/// The sign of a plan of the First Tertia, which stands in line about (75, 10).
fn sign(
    world: &World,
    viewport: &Viewport,
    stance: Stance,
    place: Option<Point>,
) -> Option<PlanSign> {
    let intent = Intent::new(stance, place.map(|at| Aim::At(at.into())));
    let formation = world.formation_named("first-tertia").expect("a formation");
    Deployment::of(world).sign(world, viewport, formation, intent)
}

fn figures(drawing: &Drawing) -> usize {
    let paths = drawing.shapes.iter().map(|shape| match shape {
        Shape::Path(path) => path.figures().count(),
        _ => 0,
    });
    paths.sum()
}

#[test]
fn an_arrow_runs_from_the_troops_to_the_place() {
    let scenario = scenario("stoke-lane", &[]);
    let (world, viewport) = (scenario.world(), whole(scenario.world()));
    for stance in [Stance::Attack, Stance::Withdraw] {
        let sign = sign(world, &viewport, stance, Some(PLACE)).unwrap();
        let gap = |x, y| sign.distance(viewport.to_dots(Point::new(x, y)));
        assert_eq!([gap(75.0, 15.0), gap(75.0, 55.0)], [0.0; 2]);
        assert!(gap(75.0, 70.0) > 30.0 && gap(90.0, 35.0) > 30.0);
        assert!(sign.head.distance(viewport.to_dots(PLACE)) < 20.0);
    }
}

#[test]
fn a_line_lies_between_its_place_and_the_enemy() {
    let scenario = scenario("stoke-lane", &[]);
    let (world, viewport) = (scenario.world(), whole(scenario.world()));
    let [place, enemy] = [PLACE, Point::new(185.0, 90.0)].map(|at| viewport.to_dots(at));
    for stance in [Stance::Defend, Stance::Delay] {
        let head = sign(world, &viewport, stance, Some(PLACE)).unwrap().head;
        assert!(head.distance(enemy) < place.distance(enemy) - 10.0);
        assert!(head.distance(place) < 20.0);
    }
}

#[test]
fn a_reserve_is_ringed() {
    let scenario = scenario("stoke-lane", &[]);
    let (world, viewport) = (scenario.world(), whole(scenario.world()));
    let sign = sign(world, &viewport, Stance::Reserve, None).unwrap();
    let gap = |x, y| sign.distance(viewport.to_dots(Point::new(x, y)));
    assert!(gap(75.0, 10.0) > 10.0);
    assert!(gap(75.0, 5.0) < 10.0 && gap(75.0, 15.0) < 10.0);
}

#[test]
fn a_later_plan_says_when_it_begins() {
    let plan = r#"orders.plans.late={ formation = "first-tertia", stance = "attack", when = { from_turn = 2 } }"#;
    let scenario = scenario("stoke-lane", &[plan]);
    let (world, viewport) = (scenario.world(), whole(scenario.world()));
    let mut sign = sign(world, &viewport, Stance::Attack, Some(PLACE)).unwrap();
    sign.caption = world
        .plans
        .first()
        .map(|plan| plan_caption(&plan.when, world));
    let drawing = Scene::new(world, &[]).draw_plans(&[sign], &viewport);
    assert_eq!(texts(&drawing), ["turn 2"]);
}

#[test]
fn the_work_of_a_sign_is_bounded_at_any_zoom() {
    let scenario = scenario("stoke-lane", &[]);
    let (world, size) = (scenario.world(), Point::new(800.0, 600.0));
    let close = Viewport::centred(Point::new(75.0, 30.0), 5000.0, size);
    let arrow = sign(world, &close, Stance::Withdraw, Some(PLACE)).unwrap();
    assert!(figures(&Scene::new(world, &[]).draw_plans(&[arrow], &close)) < 400);
    let elsewhere = Viewport::centred(Point::new(900.0, 900.0), 4.0, size);
    assert!(sign(world, &elsewhere, Stance::Attack, Some(PLACE)).is_none());
}
