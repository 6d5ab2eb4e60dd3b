//! Written by `training/calibrate.py`, from games that training never saw.

/// A chain's log-odds of life times this are as often right as they claim.
pub const SHARPENING: f32 = 1.8;

/// A glance with less confidence than this is among the most doubtful.
pub const SURE_AT_A_GLANCE: f32 = 0.9949;

/// With less open play than this, a game is finished.
pub const MOST_OPEN_PLAY: f32 = 0.9828;

/// A count with a wider spread than this is among the most doubtful.
pub const DOUBTFUL_COUNT: f32 = 0.6295;

/// The range of an unfinished game reaches so many spreads to each side.
pub const LEAD_REACH: f32 = 3.4136;
