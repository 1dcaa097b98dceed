//! The runs that pages have lately shown. A large pool takes seconds to read, and its plot no time.

use std::hash::{DefaultHasher, Hash, Hasher};

use bmn_core::{Error, ReportOptions, Source, Work};

use crate::RunView;

/// Enough for a few tabs that each watch another run.
const MOST_KEPT: usize = 8;

/// Each with its name and a hash of its stamp, the last shown at the end.
#[derive(Default)]
pub struct Views(Vec<(String, u64, RunView)>);

impl Views {
    /// The run of this `name`, with a plot of so many pixels. Its `sources` are read again only when
    /// their `stamp` has changed.
    pub fn show(
        &mut self,
        name: &str,
        stamp: impl Hash,
        sources: &[Source],
        width: u32,
    ) -> Result<RunView, Error> {
        let mut hasher = DefaultHasher::new();
        stamp.hash(&mut hasher);
        let kept = self.0.extract_if(.., |(kept, ..)| kept == name).next();
        let view = match kept {
            Some((_, hash, view)) if hash == hasher.finish() => view,
            _ => RunView::of(&Work::new().report(sources, &ReportOptions::new())?)?,
        };
        if self.0.len() == MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push((name.to_owned(), hasher.finish(), view.clone()));
        Ok(view.with_plot(width))
    }
}

#[test]
fn a_run_is_read_once_for_each_stamp_at_any_width() {
    let hunt = Work::new().hunt(&bmn_core::HuntOptions::new().seed(1).games(100_000)).unwrap();
    let (pack, mut views) = ([hunt.pack.unwrap()], Views::default());
    let mut show = |name, stamp, sources: &[Source], width| {
        views.show(name, stamp, sources, width).map(|view| crate::to_json(&view)).ok()
    };
    let wide = show("one", 1, &pack, 900);
    assert!(wide.is_some() && show("other", 1, &pack, 900) == wide);
    // With no sources, only what was kept can be shown.
    assert_eq!(show("one", 1, &[], 900), wide);
    let narrow = show("one", 1, &[], 400);
    assert!(narrow.is_some() && narrow != wide && narrow == show("third", 1, &pack, 400));
    assert_eq!(show("one", 2, &[], 900), None);
}
