//! Random documents, random edits, and what a document means.

pub mod edits;
pub mod meaning;
pub mod samples;
pub mod word;

/// How many seeds a property test tries. `THALABUS_CASES` asks for a longer run.
pub fn case_count() -> u64 {
    std::env::var("THALABUS_CASES").map_or(150, |count| count.parse().unwrap())
}
