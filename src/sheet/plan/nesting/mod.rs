//! Finds the entries of a document at any depth, and what each inherits from the records around it.
//!
//! [`key`] says what a key is about, and [`content`] what a value holds. [`members`] decides from both which members
//! of a record are read, and [`picker`] goes down into those with a [`scope`].

mod content;
mod frames;
mod key;
mod members;
mod picker;
mod scope;

pub(super) use picker::{Memory, Picker};
