//! Stands in for the Vulkan loader, and passes every call on to the one that `REAL_VULKAN` names.
//! While the file `fault` holds a function's name and a `VkResult`, that function returns that result.
//! With `slow MILLISECONDS` for a result it takes that much longer, and with `held` it makes the file `holding`
//! and waits for that to go. Unless it says `for good`, the fault ends when the program starts Vulkan afresh.
//! While the file `blind` is there, nothing is drawn, so that a frame is quick on any machine.
//!
//! `faults.rs` builds this as a library. It is a module too only so that the linters see it.

use std::{
    ffi::{CStr, CString, c_char, c_int},
    fs,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread::sleep,
    time::Duration,
};

/// Each function in `WATCHED` takes at most six integers or pointers, so all of its arguments are in registers.
type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> i32;
type Lookup = unsafe extern "C" fn(usize, *const c_char) -> usize;

const WATCHED: [(&str, Function); 10] = [
    ("vkAcquireNextImageKHR", watched::<0>),
    ("vkCreateSwapchainKHR", watched::<1>),
    ("vkCreateImage", watched::<2>),
    ("vkQueueSubmit", watched::<3>),
    ("vkQueuePresentKHR", watched::<4>),
    ("vkGetSemaphoreCounterValue", watched::<5>),
    ("vkWaitSemaphores", watched::<6>),
    ("vkWaitForFences", watched::<7>),
    ("vkCmdDraw", watched::<8>),
    ("vkCmdDrawIndexed", watched::<9>),
];
/// These fail without being carried out. The rest are carried out, or the real driver would wait for ever.
const REFUSABLE: usize = 3;

static REAL: [AtomicUsize; WATCHED.len()] = [const { AtomicUsize::new(0) }; WATCHED.len()];
static DEVICE: AtomicUsize = AtomicUsize::new(0);
static REAL_DEVICE_LOOKUP: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> usize;
    fn dlsym(library: usize, name: *const c_char) -> Lookup;
}

fn fault() -> String {
    fs::read_to_string("fault").unwrap_or_default()
}

unsafe extern "C" fn watched<const INDEX: usize>(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> i32 {
    // SAFETY: `substitute` stored this function's real address before handing out this one.
    let real = || unsafe { std::mem::transmute::<usize, Function>(REAL[INDEX].load(Relaxed))(a, b, c, d, e, f) };
    if WATCHED[INDEX].0.starts_with("vkCmdDraw") && fs::exists("blind").is_ok_and(|is_there| is_there) {
        return 0;
    }
    let fault = fault();
    let words: Vec<_> = fault.strip_prefix(WATCHED[INDEX].0).unwrap_or_default().split_whitespace().collect();
    match words[..] {
        ["slow", milliseconds] => sleep(Duration::from_millis(milliseconds.parse().unwrap_or(0))),
        ["held"] if fs::write("holding", "").is_ok() => {
            while fs::exists("holding").is_ok_and(|is_there| is_there) {
                sleep(Duration::from_millis(5));
            }
        }
        _ => {}
    }
    let Some(result) = words.first().and_then(|word| word.parse().ok()) else { return real() };
    if INDEX >= REFUSABLE {
        real();
    }
    // A lost device has stopped, so its memory may be freed at once. The real one must have stopped too.
    // SAFETY: the device is the one in use, and `device_lookup` has been called for it.
    unsafe {
        let device = DEVICE.load(Relaxed);
        std::mem::transmute::<usize, Function>(device_lookup(device, c"vkDeviceWaitIdle".as_ptr()))(
            device, 0, 0, 0, 0, 0,
        );
    }
    result
}

fn substitute(name: &CStr, real: usize) -> usize {
    if name == c"vkGetDeviceProcAddr" {
        REAL_DEVICE_LOOKUP.store(real, Relaxed);
        return device_lookup as Lookup as usize;
    }
    let index = WATCHED.iter().position(|watched| watched.0.as_bytes() == name.to_bytes() && real != 0);
    index.map_or(real, |index| {
        REAL[index].store(real, Relaxed);
        WATCHED[index].1 as usize
    })
}

unsafe extern "C" fn device_lookup(device: usize, name: *const c_char) -> usize {
    DEVICE.store(device, Relaxed);
    // SAFETY: as in `watched`; and Vulkan's callers pass a C string.
    unsafe {
        let real = std::mem::transmute::<usize, Lookup>(REAL_DEVICE_LOOKUP.load(Relaxed));
        substitute(CStr::from_ptr(name), real(device, name))
    }
}

#[unsafe(export_name = "vkGetInstanceProcAddr")]
unsafe extern "C" fn instance_lookup(instance: usize, name: *const c_char) -> usize {
    const LAZILY: c_int = 1;
    let path = CString::new(std::env::var("REAL_VULKAN").unwrap()).unwrap();
    // SAFETY: the real loader has this function, and Vulkan's callers pass a C string.
    let (name, real) = unsafe {
        (CStr::from_ptr(name), dlsym(dlopen(path.as_ptr(), LAZILY), c"vkGetInstanceProcAddr".as_ptr())(instance, name))
    };
    if name == c"vkCreateInstance" && !fault().contains("for good") {
        _ = fs::remove_file("fault");
    }
    substitute(name, real)
}
