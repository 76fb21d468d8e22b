//! The language server, for scripts, sheets and layouts. It reads what the editor sends and the layout that is saved
//! beside a sheet, and never runs a script.
//!
//! [`wire`] carries the messages, and [`server`] keeps the [`document`]s and routes each request to its own file.
//! Every position passes through [`text`].

mod client;
mod completion;
mod document;
mod findings;
mod formatting;
mod hints;
mod hover;
mod names;
mod server;
mod text;
mod tokens;
mod wire;

use std::io::{self, Read, Write};

pub(crate) use server::Shutdown;

use crate::sheet::Options;

/// Serves one editor until it leaves. Only a failure to write is an error.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write, options: Options) -> io::Result<Shutdown> {
    server::Server::new(output, options).run(&wire::listen(input))
}
