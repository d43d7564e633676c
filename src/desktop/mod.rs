pub fn attach_console() {}
