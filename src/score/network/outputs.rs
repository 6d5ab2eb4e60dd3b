//! What a network says about one point, seen from the side of the player to move.

use bytemuck::{Pod, Zeroable};

/// The fields are in the order of the network's output channels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::score) struct Outputs {
    /// The log-odds that the mover ends up owning the point.
    pub owner: f32,
    /// Logits for what is there once the game is played out: the opponent's territory, the
    /// opponent's stone, an empty point of nobody's, the mover's stone, the mover's territory.
    pub fates: [f32; 5],
    /// Tenths of a point to add to the lead that ownership gives.
    pub lead: f32,
    /// The point's share in the doubt about the lead. Like the next two, it is summed over the
    /// board after a softplus.
    pub lead_spread: f32,
    /// Its share in the doubt about the count that the fates give.
    pub count_spread: f32,
    /// Its share in the play that is left.
    pub open_play: f32,
    /// These fill up a vector register.
    unused: [f32; 6],
}

pub(super) const OUTPUTS: usize = size_of::<Outputs>() / size_of::<f32>();

impl Outputs {
    /// Makes this the mean of `views` outputs, of which `other` is the newest.
    pub fn blend(&mut self, other: Outputs, views: f32) {
        let own: &mut [f32; OUTPUTS] = bytemuck::cast_mut(self);
        let other: [f32; OUTPUTS] = bytemuck::cast(other);
        own.iter_mut().zip(other).for_each(|(own, other)| *own += (other - *own) / views);
    }
}
