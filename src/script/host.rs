use std::io::{self, Read};

use crate::diagnostic::Finding;
use crate::sheet::Options;

/// All that a script can reach outside itself. It writes no files and starts no programs.
pub trait Host {
    /// Shows the text of a `print`. An error stops the script.
    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Takes each finding as it arises.
    fn report(&mut self, finding: Finding);

    /// Opens a file for `import`, `load` or `lines`. By default there are none.
    fn open(&mut self, path: &str) -> io::Result<Box<dyn Read>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, format!("this host has no files, so no {path}")))
    }

    /// Opens the file called `name` in the folder of `path`, and says what findings call it.
    ///
    /// `load` looks for a sheet's saved layout this way. By default there is none.
    fn open_beside(&mut self, _path: &str, name: &str) -> (String, io::Result<Box<dyn Read>>) {
        (name.to_owned(), Err(io::ErrorKind::NotFound.into()))
    }

    /// The options that the sheet at `path` is read by, unless the script gives others. By default they are the
    /// interpreter's, which are `usual`.
    fn options_for(&mut self, _path: &str, usual: Options) -> Options {
        usual
    }

    /// The names of the files in a folder, in any order, for `files`. By default there are no folders.
    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, format!("this host has no folders, so no {folder}")))
    }

    /// What findings call the file that [`open`](Self::open) gives for `path`.
    fn name_of(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Asked now and then during a run. True stops the script.
    fn interrupted(&mut self) -> bool {
        false
    }
}
