//! What a caller may choose. No choice changes a count.

use std::ops::ControlFlow;

use crate::arch::Isa;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// 0 means one for each processor.
    pub threads: usize,
    pub unlimited: bool,
    /// Gets the fraction done, on the calling thread, and may cancel.
    pub progress: Option<&'a dyn Fn(f64) -> ControlFlow<()>>,
    /// Gets a line for each choice of a method.
    pub explain: Option<&'a dyn Fn(&str)>,
    pub isa: Isa,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { threads: 1, unlimited: false, progress: None, explain: None, isa: Isa::best() }
    }
}
