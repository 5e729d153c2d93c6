//! The engines that are written to be read. They share no logic with the kernels.

pub(crate) mod flat;
pub(crate) mod naive;
