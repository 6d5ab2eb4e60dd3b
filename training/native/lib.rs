//! What `training/native.py` calls: the network's input, made by the very code that `kifu` uses,
//! and the network's layers in whole numbers, forwards and backwards.

// The modules that are shared with the library hold more than is used here.
#![allow(dead_code, unused_imports)]

mod block;
mod convolution;
mod normalisation;

#[path = "../../src/go/mod.rs"]
mod go;

#[path = "../../src/score"]
mod score {
    mod benson;
    #[path = "../../training/native/encode.rs"]
    mod encode;
    mod features;
    mod partition;
    mod playout;
    mod tactics;

    pub mod network {
        pub mod layout;
        pub mod steps;
        pub mod kernel {
            #[cfg(target_arch = "x86_64")]
            pub mod avx512;
        }
    }
}

/// Every board is trained on in a corner of the full one.
const SIDE: usize = 19;
const POINTS: usize = SIDE * SIDE;
/// The samples that one process takes in one step.
const BATCH: usize = 32;

/// A value for each point of each sample.
type Batch<T> = [[T; POINTS]; BATCH];
