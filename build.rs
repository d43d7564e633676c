//! Puts the icon in the Windows `.exe`.

fn main() {
    println!("cargo:rerun-if-changed=assets/icon.ico");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows")
        && let Err(error) = winresource::WindowsResource::new().set_icon("assets/icon.ico").compile()
    {
        println!("cargo:warning=the .exe will have no icon, since the resource compiler failed: {error}");
    }
}
