//! `amphibox::compare`.
