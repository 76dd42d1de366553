//! How fast games are played: balance runs of the bundled scenarios on one thread and on two, one
//! previewed turn of each rule system at two sizes, and whole games of some hard cases.

mod draft;
mod theatre;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};
use sandtable_bench::{Target, figure, heading, held_to, millis, race, wanted};
use sandtable_compiler::{Compilation, Compiler, Examples, Files, Folder, Source};
use sandtable_engine::{Fact, Game, Setup};
use sandtable_model::Scenario;
use sandtable_playtest::balance::Plan;
use sandtable_playtest::{Progress, Replay, Seeds};

use self::theatre::Theatre;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const RUNS: usize = 5;

/// Each bundled scenario, with the games a second that two threads should play.
const BUNDLED: [(&str, u32); 6] = [
    ("naseby", 1_000),
    ("ambush-1778", 1_000),
    ("waterloo", 1_000),
    ("compass", 100),
    ("kasserine", 100),
    ("august-1914", 100),
];

const CHANGING: &str = "rules that change in mid-game";

fn main() -> Outcome {
    for (name, games) in BUNDLED {
        let title = format!("balance: {name}");
        if wanted(&title) {
            heading(&title);
            balance(name, games)?;
        }
    }
    if wanted(CHANGING) {
        heading(CHANGING);
        changing_rules()?;
    }
    for (system, write) in theatre::SYSTEMS {
        let title = format!("one previewed turn: {system}");
        if wanted(&title) {
            heading(&title);
            let [tenth, largest] = [Theatre::TENTH, Theatre::LARGEST].map(write);
            scaling([&playable(&tenth)?, &playable(&largest)?])?;
        }
    }
    for (name, most, write) in theatre::HARD_CASES {
        let title = format!("a hard case: {name}");
        if wanted(&title) {
            heading(&title);
            hard_case(most, write)?;
        }
    }
    Ok(())
}

/// Times checking a case and playing it to its end, with a tenth of its things and with all.
fn hard_case(most: usize, write: fn(usize) -> Files) -> Outcome {
    let play = |files: &Files| -> Outcome<Game> {
        let mut game = Game::new(&playable(files)?, &Setup::seeded(Seeds::FIRST))?;
        game.play_to_end()?;
        Ok(game)
    };
    let sizes = [most / 10, most];
    let cases = sizes.map(write);
    let [mut tenth, mut whole] = cases
        .each_ref()
        .map(|files| move || drop(black_box(play(files))));
    let times = race(RUNS, [&mut tenth, &mut whole]).map(millis);
    for ((size, files), time) in sizes.into_iter().zip(&cases).zip(times) {
        let events = play(files)?.events().len();
        figure(&format!("{size} of them: {events} events"), time, "ms");
    }
    figure("ten times as many", times[1] / times[0], "x");
    Ok(())
}

fn compile(source: &dyn Source) -> Compilation {
    Compiler::new(Examples::default()).compile(source, &[])
}

fn playable(source: &dyn Source) -> Outcome<Scenario> {
    let compilation = compile(source);
    let error = || {
        compilation
            .diagnostics()
            .iter()
            .find(|found| found.is_error())
    };
    let scenario = compilation.playable().cloned();
    scenario.ok_or_else(|| format!("{:#?}", error()).into())
}

/// Times what `sandtable balance` does once it has compiled the scenario.
fn balance(name: &str, games: u32) -> Outcome {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let folder = scenarios.join(name);
    let compilation = compile(&Folder::new(&folder));
    let seeds = Seeds::new(Seeds::FIRST, games.into())?;
    let plan = Plan::new(&compilation, Replay::new(&folder, &[]), seeds)?;
    let play_on = |pool: &ThreadPool| {
        let study = pool.install(|| plan.play(&Progress::default()));
        black_box(study.expect("a bundled scenario plays to its end"));
    };
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    let times = race(RUNS, [&mut || play_on(&one), &mut || play_on(&two)]);
    let [one, two] = times.map(|time| f64::from(games) / time.as_secs_f64());
    figure("one thread", one, "games/s");
    held_to("two threads", two, "games/s", Target::AtLeast(games.into()));
    held_to(
        "two threads against one",
        two / one,
        "x",
        Target::AtLeast(1.8),
    );
    Ok(())
}

/// Times games of Naseby with no events, and with six that come and go by chance. They set values
/// that the rules have already, so the games are the same.
fn changing_rules() -> Outcome {
    const GAMES: u64 = 500;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/naseby");
    let values = [
        "'rules.types.pike-and-shot.move' = 12",
        "'rules.types.cavalry.move' = 24",
        "'rules.types.guns.range' = 60",
        "'rules.combat.retreat' = 8",
        "'map.features.warren.terrain' = 'rough'",
        "'scenario.objectives.baggage.points' = 1",
    ];
    let events = values.iter().enumerate().map(|(index, value)| {
        format!("scenario.events.e{index}={{ chance_percent = 30, times = 9, lasts_turns = 2, set = {{ {value} }} }}").parse()
    });
    let events = events.collect::<Result<Vec<_>, _>>()?;
    let compiler = Compiler::new(Examples::default());
    let [plain, changing] =
        [&events[..0], &events].map(|events| compiler.compile(&Folder::new(&folder), events));
    let play = |compilation: &Compilation| {
        let scenario = compilation.playable().expect("Naseby is playable");
        for seed in 0..GAMES {
            let mut game = Game::new(scenario, &Setup::seeded(seed)).expect("Naseby is playable");
            black_box(game.play_to_end()).expect("it plays to its end");
        }
    };
    let times = race(RUNS, [&mut || play(&plain), &mut || play(&changing)]);
    let [plain, changing] = times.map(|time| GAMES as f64 / time.as_secs_f64());
    figure("as it is", plain, "games/s");
    figure("with six such events", changing, "games/s");
    held_to(
        "the second against the first",
        changing / plain,
        "x",
        Target::AtLeast(0.5),
    );
    Ok(())
}

/// Sets a game up, plays its first turn, and makes every sentence, every mark and the picture.
fn preview(scenario: &Scenario) -> Outcome<Game> {
    let mut game = Game::new(scenario, &Setup::seeded(Seeds::FIRST))?;
    game.play_turn()?;
    for event in game.events() {
        black_box((event.text(), event.marks()));
    }
    black_box(game.snapshot());
    Ok(game)
}

fn scaling(scenarios: [&Scenario; 2]) -> Outcome {
    let [mut tenth, mut largest] =
        scenarios.map(|scenario| move || drop(black_box(preview(scenario))));
    let times = race(RUNS, [&mut tenth, &mut largest]).map(millis);
    for (scenario, time) in scenarios.into_iter().zip(times) {
        let (mut moves, mut blows) = (0, 0);
        for fact in preview(scenario)?.events().flat_map(|event| event.facts()) {
            moves += usize::from(matches!(fact, Fact::Moved { .. }));
            blows += usize::from(matches!(fact, Fact::Fired { .. } | Fact::Attacked { .. }));
        }
        let units = scenario.world().units.len();
        let what = format!("{units} units: {moves} moves, {blows} volleys and attacks");
        figure(&what, time, "ms");
    }
    let ratio = times[1] / times[0];
    held_to("ten times the size", ratio, "x", Target::AtMost(15.0));
    Ok(())
}
