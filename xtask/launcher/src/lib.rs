//! What the launcher and `xtask` share.

pub mod setup;

use std::path::Path;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is two folders into the checkout")
}
