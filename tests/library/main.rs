//! The library, through its public interface.

mod api;
mod cases;
mod check;
mod compare;
mod forms;
mod routes;
mod streams;
mod verify;
