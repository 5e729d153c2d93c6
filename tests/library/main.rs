//! The library, through its public interface.

mod cases;
mod forms;
mod routes;
mod streams;
