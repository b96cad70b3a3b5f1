//! An array of big integers with the same number of limbs, in one allocation.

use super::limbs;
use crate::memory::filled;
use crate::stop::Stop;

pub struct BigArray {
    pub width: usize,
    limbs: Vec<u64>,
}

impl BigArray {
    pub fn zeros(length: usize, width: usize) -> Result<Self, Stop> {
        Ok(Self { width, limbs: filled(0, length * width)? })
    }

    pub fn length(&self) -> usize {
        self.limbs.len() / self.width
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[u64] {
        &self.limbs[index as usize * self.width..][..self.width]
    }

    /// Adds `addend` times `times` to one entry. The sum must fit in `width` limbs.
    #[inline]
    pub fn add(&mut self, index: u32, addend: &[u64], times: u16) {
        let sum = &mut self.limbs[index as usize * self.width..][..self.width];
        limbs::add_scaled(sum, addend, times.into());
    }

    /// Drops the highest limb if it is 0 in every entry.
    pub fn trimmed(mut self) -> Self {
        let old = self.width;
        let length = self.length();
        if old > 1 && self.limbs.chunks_exact(old).all(|number| number[old - 1] == 0) {
            self.width -= 1;
            for index in 1..length {
                self.limbs.copy_within(index * old..(index + 1) * old - 1, index * self.width);
            }
            self.limbs.truncate(length * self.width);
            self.limbs.shrink_to_fit();
        }
        self
    }
}
