//! One program, so that the engine and the importer are compiled into it only once.

mod boards;
mod common;
mod files;
mod import;
mod truth;
