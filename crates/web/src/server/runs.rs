//! What the Runs view is shown: the runs under `--dir`, and one of them or their pool.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use bmn_core::{
    Source,
    unstable::{stored::running_shards, words},
};

use super::watched::{self, Pools, Stamp};
use crate::{Listing, Views, Wanted};

/// The watched directory.
pub struct Runs {
    dir: Option<PathBuf>,
    pools: Pools,
    views: Views,
}

impl Runs {
    pub fn new(dir: Option<PathBuf>) -> Runs {
        Runs { dir, pools: Pools::default(), views: Views::default() }
    }

    /// A run that cannot be read is part of the answer, since the page goes on watching it.
    pub fn show(&mut self, wanted: Wanted) -> Listing {
        let Some(dir) = self.dir.clone() else { return Listing::default() };
        let mut listing = Listing { dir: Some(dir.display().to_string()), ..Listing::default() };
        listing.first_hunt = first_hunt(&dir);
        listing.error = self.fill(&mut listing, &dir, wanted).err().map(|error| error.to_string());
        listing
    }

    fn fill(
        &mut self,
        listing: &mut Listing,
        dir: &Path,
        wanted: Wanted,
    ) -> Result<(), Box<dyn Error>> {
        let runs;
        (runs, listing.left_out) = watched::find(dir);
        let pools = self.pools.among(&runs);
        listing.names = runs.iter().map(|(name, _)| name.clone()).collect();
        listing.pools = pools.iter().map(|(name, _)| name.clone()).collect();
        let Some(name) = wanted.run.or_else(|| listing.names.first().cloned()) else {
            return Ok(());
        };
        // The page's text only picks from the list, and never becomes part of a path.
        let mut all = runs.into_iter().map(|(name, path)| (name, vec![path])).chain(pools);
        let found = all.find(|(listed, _)| *listed == name);
        let (_, paths) = found.ok_or_else(|| format!("there is no run called {name:?}"))?;
        listing.name = Some(name.clone());

        let (mut stamp, mut sources, mut left_out) = (Stamp::new(), Vec::new(), Vec::new());
        for path in &paths {
            match watched::stamp(path) {
                Ok(files) => {
                    stamp.extend(files);
                    sources.push(Source::Path(path.clone()));
                }
                Err(error) if paths.len() > 1 => left_out.push(format!("Left out: {error}")),
                Err(error) => return Err(error),
            }
        }
        let saved = stamp.iter().map(|&(_, _, time)| time).max();
        let idle = saved.and_then(|time| time.elapsed().ok()).unwrap_or_default();
        listing.idle = words::time(idle.as_secs_f64());
        let view = self.views.show(&name, stamp, &sources, wanted.width)?;
        let running = paths.iter().flat_map(|path| running_shards(path)).collect();
        listing.run = Some(view.with_running(running).with_notes(left_out));
        Ok(())
    }
}

fn first_hunt(dir: &Path) -> Option<String> {
    let run = std::path::absolute(dir.join("first")).ok()?;
    Some(format!("bmn hunt --dir {} --time 1h", shlex::try_quote(run.to_str()?).ok()?))
}
