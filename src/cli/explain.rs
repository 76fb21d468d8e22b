//! `kata explain`

use std::io::Write;

use super::console::Console;
use super::{Abort, Done};
use crate::render::explain;

pub(super) fn run(code: Option<&str>, console: &mut Console) -> Done {
    Ok(write!(console.out, "{}", explain::text(code).map_err(Abort::Usage)?)?)
}
