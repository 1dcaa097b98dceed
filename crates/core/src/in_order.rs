//! Work on a stream of items that uses every thread, and keeps their order.

use rayon::prelude::*;

use crate::{Error, Work};

/// How many items are worked on side by side, while the last are taken and the next are read.
const BATCH: usize = 1024;

impl Work {
    /// Gives `take` what `work` makes of each item, for as long as it returns true. It is not stable.
    #[doc(hidden)]
    pub fn in_order<T: Send, U: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> U + Sync + Send,
        take: impl FnMut(U) -> bool + Send,
    ) -> Result<(), Error> {
        self.in_pool(|| {
            in_order(items, work, take);
            Ok(())
        })
    }
}

/// The same, in the pool of threads that it is called from.
pub(crate) fn in_order<T: Send, U: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
    mut take: impl FnMut(U) -> bool + Send,
) {
    let mut items = items.fuse();
    let mut read = || Vec::from_iter(items.by_ref().take(BATCH));
    let (mut batch, mut done) = (read(), Vec::new());
    while !(batch.is_empty() && done.is_empty()) {
        let (next, worked) = rayon::join(
            || done.into_iter().all(&mut take).then(&mut read),
            || Vec::from_par_iter(batch.into_par_iter().map(&work)),
        );
        let Some(next) = next else { return };
        (batch, done) = (next, worked);
    }
}
