//! The agent's task set, its judge and its benchmark. See README.md in this folder.

mod benchmark;
mod blocks;
mod judge;
mod small_model;
mod soundness;
mod task;
mod trial;
