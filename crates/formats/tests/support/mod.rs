//! Random documents, random edits, and what a document means.

pub mod edits;
pub mod meaning;
pub mod samples;
pub mod word;
