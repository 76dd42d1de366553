//! `sandtable tune`

use sandtable_document::Edit;
use sandtable_playtest::report;
use sandtable_playtest::search::{Target, Vary};

use crate::failure::Failure;
use crate::playing::Playing;
use crate::searching::{self, Search};

/// Find the round values, nearest to the present ones, that give a side some win rate
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A number that may change, and its range, as in scenario.turns=8..14; may be repeated
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<Vary>,
    /// The share of games that a side should win, as in royalist=50
    #[arg(long, value_name = "SIDE=PERCENT")]
    target: Target,
    /// The most games to play [default: 15000, or fewer if they are slow]
    #[arg(long, value_name = "N", value_parser = searching::games)]
    games: Option<u32>,
    /// Write the values into the scenario's own files, if they reach the target
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    search: Search,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let playing = Playing::begin()?;
        let (tuning, document) = self.search.run(&playing, self.write, |lab| {
            lab.tune(&self.vary, &self.target, self.games, |budget| {
                playing.announce("Tuning", budget)
            })
        })?;
        let subject = (tuning.scenario.world(), &tuning.replay, tuning.effort);
        self.search.print(
            subject,
            report::tuning_table(&tuning),
            &report::tuning_json(&tuning),
        )?;
        playing.require_finished(if self.write {
            ", so nothing was written"
        } else {
            ""
        })?;
        let Some(document) = document else {
            return Ok(());
        };
        if !tuning.is_reached() {
            return Err(Failure::content(
                "the target was not reached, so nothing was written",
            ));
        }
        searching::write(
            document,
            tuning.changes().map(Edit::of).collect(),
            &self.search,
        )
    }
}
