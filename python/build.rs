fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Python's symbols come from the process that loads the module.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup");
    }
}
