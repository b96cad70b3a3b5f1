//! The engine's form of the public `Options`. No setting changes a count.

use std::ops::ControlFlow;

use crate::arch::Isa;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// 0 means one for each processor.
    pub threads: usize,
    pub unlimited: bool,
    /// The memory limit for DP tables, in GiB.
    pub memory: f64,
    /// Receives the fraction done, on the calling thread, and may cancel.
    pub progress: Option<&'a dyn Fn(f64) -> ControlFlow<()>>,
    /// Receives one line for each method that is chosen.
    pub explain: Option<&'a dyn Fn(&str)>,
    pub isa: Isa,
}

impl Settings<'_> {
    pub fn memory_limit(&self) -> f64 {
        self.memory.max(0.0) * f64::from(1 << 30)
    }
}

impl Default for Settings<'_> {
    #[inline]
    fn default() -> Self {
        Self {
            threads: 1,
            unlimited: false,
            memory: 1.0,
            progress: None,
            explain: None,
            isa: Isa::best(),
        }
    }
}
