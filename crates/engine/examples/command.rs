//! Commands a package's first side from the keyboard, against its planned orders and the automatic
//! commander. It prints only what that side knows:
//! `cargo run -p sandtable-engine --example command -- FILE`.

use std::error::Error;
use std::io;

use sandtable_engine::model::{Point, World};
use sandtable_engine::{Choice, Commander, Decision, Game, Range, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let package = std::env::args_os().nth(1).ok_or("name a package")?;
    let mut game = Game::load(package, &Setup::seeded(1))?;
    let scenario = game.scenario().clone();
    let world = scenario.world();
    let side = world.first;
    game.hand_over(side, Commander::Person);

    let mut told = 0;
    loop {
        game.play_to_end()?;
        let view = game.view(side);
        for event in view.events().skip(told) {
            println!("{}", event.text());
        }
        told = view.events().len();
        let Some(decision) = view.decision() else {
            return Ok(());
        };
        list(&decision, world);
        let Some(line) = io::stdin().lines().next().transpose()? else {
            println!("The automatic commander takes over.");
            game.hand_over(side, Commander::Automatic);
            continue;
        };
        match read(&line, &decision) {
            None => println!("Type an offer's number, then what it asks for."),
            Some((offer, choice)) => {
                if let Err(refusal) = game.choose(offer, &choice) {
                    println!("Refused: {refusal}");
                }
            }
        }
    }
}

fn list(decision: &Decision, world: &World) {
    println!("\n{}", decision.prompt);
    for (number, offer) in decision.offers.iter().enumerate() {
        let asks = match &offer.range {
            Range::Numbers(least, most) => format!(", then {least} to {most}"),
            Range::Points(..) => ", then x and y".to_owned(),
            Range::Positions(all) => (all.iter().enumerate())
                .map(|(number, (at, _))| format!("\n      {number}: {}", world.board.describe(*at)))
                .collect(),
            _ => String::new(),
        };
        println!("  {number}: {}{asks}", offer.label);
    }
}

fn read(line: &str, decision: &Decision) -> Option<(usize, Choice)> {
    let mut words = line.split_whitespace();
    let offer: usize = words.next()?.parse().ok()?;
    let choice = match &decision.offers.get(offer)?.range {
        Range::Numbers(..) => Choice::Number(words.next()?.parse().ok()?),
        Range::Points(..) => {
            let (x, y) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            Choice::Path(vec![Point::new(x, y).into()])
        }
        Range::Positions(all) => {
            let (at, _) = all.get(words.next()?.parse::<usize>().ok()?)?;
            Choice::Path(vec![*at])
        }
        _ => Choice::Take,
    };
    Some((offer, choice))
}
