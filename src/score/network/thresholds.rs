//! Written by `training/calibrate.py`, from games that training never saw.

/// A chain's log-odds of life times this are as often right as they claim.
pub const SHARPENING: f32 = 1.7;

/// From this confidence on, a study hardly ever overrules a glance.
pub const SURE_AT_A_GLANCE: f32 = 0.9519;

/// With less open play than this, a game is finished.
pub const MOST_OPEN_PLAY: f32 = 0.7106;

/// The range of an unfinished game reaches so many spreads to each side.
pub const LEAD_REACH: f32 = 3.3357;
