//! Opens an address in the user's browser.

use std::env;

/// Opens `url` in `$BROWSER` or the system's own, and says whether one was started.
pub fn open_browser(url: &str) -> bool {
    let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
    if let Some(browser) = setting("BROWSER") {
        return open::with_detached(url, browser).is_ok();
    }
    // Without a desktop, as over SSH, a text browser would be started that cannot run the page.
    let has_desktop = cfg!(any(target_os = "macos", windows))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"]
            .into_iter()
            .any(|n| setting(n).is_some());
    has_desktop && open::that_detached(url).is_ok()
}
