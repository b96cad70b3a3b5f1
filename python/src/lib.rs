//! The Rust extension module of the Python package. The documented classes are in the Python files.

mod arrays;
mod board;
mod errors;
mod integers;
mod iterators;
mod options;
mod reading;
mod shutdown;
mod small;
mod weighted;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    arrays::remember_modules(module.py())?;
    module.add_class::<board::Board>()?;
    module.add_class::<weighted::WeightedBoard>()?;
    module.add_class::<options::Options>()?;
    module.add_class::<iterators::Placements>()?;
    module.add_function(wrap_pyfunction!(arrays::read_array, module)?)?;
    module.add_function(wrap_pyfunction!(reading::read_file, module)?)?;
    module.add_function(wrap_pyfunction!(small::small_permanents, module)?)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("TooMuchWork", module.py().get_type::<errors::TooMuchWork>())
}
