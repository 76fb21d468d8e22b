//! The order of the files in a folder.

use std::path::Path;

/// A sort key that puts `scores9` before `scores10`, and ignores case.
pub(crate) fn by_name_and_number(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = path.with_extension("").to_string_lossy().to_lowercase();
    let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit());
    let digits = |run: &[u8]| run.iter().copied().skip_while(|&digit| digit == b'0').collect::<Vec<_>>();
    runs.map(|run| if run[0].is_ascii_digit() { (digits(run).len(), digits(run)) } else { (usize::MAX, run.to_vec()) })
        .collect()
}
