//! `amphibox::verify`.
