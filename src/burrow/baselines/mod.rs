//! The searches that are written to be read. They share no logic with the tuned one.

pub(crate) mod dfs;
pub(crate) mod naive;
