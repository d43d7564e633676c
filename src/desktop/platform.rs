//! What differs between systems.

use winit::window::{Icon, WindowAttributes};

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

pub(super) fn dress(attributes: WindowAttributes) -> WindowAttributes {
    let icon = image::load_from_memory(ICON).map(|image| image.into_rgba8()).ok();
    let icon = icon.and_then(|icon| Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok());
    // The window's own icon is only the title bar's small one there.
    #[cfg(windows)]
    let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon.clone());
    let attributes = attributes.with_window_icon(icon);
    // Keeps the Dock and the menu bar away in fullscreen.
    #[cfg(target_os = "macos")]
    let attributes = winit::platform::macos::WindowAttributesExtMacOS::with_borderless_game(attributes, true);
    // Ties the window to its desktop entry, on X11 and Wayland alike.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "halation", "halation");
    attributes
}

/// Starts the program again on X11, if it failed to start on Wayland: winit chooses once, and for good.
/// wgpu's GL backend cannot use some of Mesa's Wayland drivers, and `WAYLAND_DISPLAY` can be stale.
pub(super) fn retry_on_x11(error: anyhow::Error) -> anyhow::Error {
    #[cfg(target_os = "linux")]
    if ["WAYLAND_DISPLAY", "DISPLAY"].iter().all(|name| std::env::var_os(name).is_some())
        && let Ok(program) = std::env::current_exe()
    {
        log::warn!("trying X11, since Wayland failed: {}", error.root_cause().to_string().lines().next().unwrap_or(""));
        let mut again = std::process::Command::new(program);
        again.args(std::env::args_os().skip(1)).env_remove("WAYLAND_DISPLAY");
        _ = std::os::unix::process::CommandExt::exec(&mut again);
    }
    error
}

/// Unlike `process::exit`, runs no library's clean-up, which would corrupt a driver that another thread is in.
pub(crate) fn exit_at_once(status: i32) -> ! {
    // SAFETY: it is given no memory, and does not return.
    unsafe { libc::_exit(status) }
}

/// gilrs has no force feedback on macOS.
pub(super) fn can_rumble(system: &str) -> bool {
    system != "macos"
}

/// On Windows this is a console program, so that a shell waits for it and can redirect it. Started from Explorer it
/// gets a console of its own, which would stand behind the game as an empty window.
pub(crate) fn close_own_console() {
    #[cfg(windows)]
    {
        use std::io::IsTerminal;

        use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, SetStdHandle};
        let mut processes = [0; 2];
        // SAFETY: the list is as long as is said, and the other calls are given no memory.
        unsafe {
            if is_own_console(GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32)) {
                // Otherwise its handle would be left stale.
                if std::io::stderr().is_terminal() {
                    SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
                }
                FreeConsole();
            }
        }
    }
}

/// With no process on it there is no console, and with more than one a shell is there too.
#[cfg(any(windows, test))]
fn is_own_console(processes: u32) -> bool {
    processes == 1
}

/// On Windows, shows an error in a dialog if there is no stderr to have shown it.
pub(crate) fn show_fatal_error(#[cfg_attr(not(windows), expect(unused_variables))] message: &str) {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;

        use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        if std::io::stderr().as_raw_handle().is_null() {
            // SAFETY: both strings end in a zero and outlive the call.
            unsafe {
                MessageBoxW(std::ptr::null_mut(), wide(message).as_ptr(), wide("Halation").as_ptr(), MB_ICONERROR)
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_console_that_no_shell_shares_is_closed() {
        assert_eq!([0, 1, 2, 5].map(is_own_console), [false, true, false, false]);
    }

    #[test]
    fn macos_has_no_rumble() {
        assert_eq!(["linux", "windows", "macos"].map(can_rumble), [true, true, false]);
    }
}
