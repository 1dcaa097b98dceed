//! The explorer: its pages, the answers that they ask for, and a server on loopback that carries
//! both. Without the `server` feature, it compiles to WebAssembly for the static site.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod answers;
mod assets;
mod family;
mod listing;
mod offline;
mod question;
mod records;
mod replay;
mod run_view;
#[cfg(feature = "server")]
mod server;
mod tiles;
mod views;

pub use answers::{ANSWERS, LISTS, to_json};
pub use assets::write_site;
pub use listing::{Listing, Role, Wanted, pools};
pub use offline::offline_page;
pub use question::Question;
pub use replay::MAX_REPLAY_CARDS;
pub use run_view::RunView;
#[cfg(feature = "server")]
pub use server::serve;
pub use tiles::{Tile, tile};
pub use views::Views;
