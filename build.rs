//! Generates the C header with cbindgen, and compiles the C test program against it with cc.
//!
//! Both go to `OUT_DIR`. The library does not exist yet, so `tests/suite/c_library.rs` links and
//! runs the program, and compares the header with the copy in `include`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "header")]
    capi::build();
}

#[cfg(feature = "header")]
mod capi {
    use std::env;
    use std::path::{Path, PathBuf};

    pub fn build() {
        for path in ["cbindgen.toml", "src/capi", "c_tests"] {
            println!("cargo::rerun-if-changed={path}");
        }
        let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
        generate_header(&out_dir.join("chess_count.h"));
        // The test program uses POSIX threads and limits, and is run on Linux only.
        if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
            compile_test(&out_dir);
        }
    }

    fn generate_header(path: &Path) {
        let config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
        let builder = cbindgen::Builder::new().with_config(config).with_src("src/capi/mod.rs");
        builder.generate().expect("cbindgen reads src/capi").write_to_file(path);
    }

    /// Only the tests need the object, so a missing C compiler fails them and not the build.
    fn compile_test(out_dir: &Path) {
        let mut build = cc::Build::new();
        build.file("c_tests/test_chess_count.c").include(out_dir).std("c11").debug(true);
        // Without the metadata, Cargo does not link the object into the library.
        build.cargo_metadata(false).warnings_into_errors(true).flag("-pedantic");
        match build.try_compile_intermediates() {
            Ok(objects) => println!("cargo::rustc-env=CHESS_C_TEST={}", objects[0].display()),
            Err(error) => println!("cargo::warning=the C test program did not compile: {error}"),
        }
    }
}
