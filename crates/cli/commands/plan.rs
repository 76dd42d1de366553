//! `sandtable plan`

use sandtable_document::Edit;
use sandtable_playtest::report;

use crate::failure::Failure;
use crate::playing::Playing;
use crate::searching::{self, Search};

/// Search for a side's best plans against the other side, and say what they win
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The side to find plans for
    #[arg(long, value_name = "SIDE")]
    side: String,
    /// The most games to play [default: 40000, or fewer if they are slow]
    #[arg(long, value_name = "N", value_parser = searching::games)]
    games: Option<u32>,
    /// Write the plans into orders.toml, in place of those that their formations have
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    search: Search,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let playing = Playing::begin()?;
        let (advice, document) = self.search.run(&playing, self.write, |lab| {
            lab.plan(&self.side, self.games, |budget| {
                playing.announce("Searching for plans", budget)
            })
        })?;
        let subject = (advice.scenario.world(), &advice.replay, advice.effort);
        self.search.print(
            subject,
            report::advice_table(&advice),
            &report::advice_json(&advice),
        )?;
        playing.require_finished(if self.write {
            ", so nothing was written"
        } else {
            ""
        })?;
        let edits = advice.changes().map(|(key, value)| Edit::Set(key, value));
        document.map_or(Ok(()), |document| {
            searching::write(document, edits.collect(), &self.search)
        })
    }
}
