use std::io::{self, Read};

use crate::diagnostic::Finding;
use crate::sheet::Options;

/// All that a script can reach outside itself. It writes no files and starts no programs.
pub trait Host {
    /// Shows the text of a `print`. An error stops the script.
    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Receives each finding as soon as it is made.
    fn report(&mut self, finding: Finding);

    /// Opens a file for `import`, `load` or `lines`. By default there are none.
    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, format!("this host has no files, so no {path}")))
    }

    /// Opens the file called `name` in the folder of `path`. Also returns the name that findings use for it.
    ///
    /// `load` looks for a sheet's saved layout this way. By default there is none.
    fn open_beside(&mut self, _path: &str, name: &str) -> (String, io::Result<Box<dyn Read>>) {
        (name.to_owned(), Err(io::ErrorKind::NotFound.into()))
    }

    /// The options for reading the sheet at `path`, unless the script gives others. By default they are `usual`, which
    /// are the interpreter's.
    fn options_for(&mut self, _path: &str, usual: Options) -> Options {
        usual
    }

    /// The names of the files in a folder, in any order, for `files`. By default there are no folders.
    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, format!("this host has no folders, so no {folder}")))
    }

    /// The name that findings use for the file that [`open`](Self::open) gives for `path`.
    fn name_of(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Called from time to time during a run. Returning true stops the script.
    fn interrupted(&mut self) -> bool {
        false
    }
}
