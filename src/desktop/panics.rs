//! Some libraries panic over what is only bad luck: a missing file, a lost GPU. This makes an error of it.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use anyhow::{Result, anyhow};

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Nothing is printed. After an error, whatever `work` was changing is fit only to be dropped.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T> {
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CATCHING.get() {
                print(panic);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    result.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        anyhow!("{}", text.unwrap_or("a library failed").trim())
    })
}
