//! Tests that drive the real binary.

mod accuracy;
mod archives;
mod auditing;
mod batches;
mod cases;
mod checking;
mod common;
mod converting;
mod docs;
mod duplicates;
mod editing;
mod engines;
mod facts;
mod faults;
mod finding;
mod flags;
mod images;
mod library;
mod limits;
mod pictures;
mod reading;
mod review;
mod safety;
mod scoring;
mod stats;
mod writing;
