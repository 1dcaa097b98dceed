//! Pictures of Beggar-my-neighbour, as SVG that reads well on light and dark pages.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod atlas;
mod distribution;
mod scale;
mod sheet;
mod spread;

pub use atlas::{AtlasRow, atlas_svg};
pub use distribution::{Distribution, Mark, Tail};
