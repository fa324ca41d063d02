//! Gives the editor the class reference that `build.rs` wrote.
//!
//! Godot takes it from 4.3 on. godot-rust's own support would raise our minimum to that version, so
//! the function is looked up at run time.

use std::ffi::c_char;

use godot::obj::Singleton;
use godot::sys::{GdextBuild, get_ffi_ptr_by_cstr};

const CLASSES: &[&str] = &include!(concat!(env!("OUT_DIR"), "/class_docs.rs"));

pub fn register() {
    type LoadXml = unsafe extern "C" fn(xml: *const c_char, length: i64);

    if GdextBuild::before_api("4.3") || !godot::classes::Os::singleton().has_feature("editor") {
        return;
    }
    // SAFETY: the name ends in a NUL, and `LoadXml` is its type in Godot's interface header.
    let load_xml: Option<LoadXml> = unsafe {
        std::mem::transmute(get_ffi_ptr_by_cstr(b"editor_help_load_xml_from_utf8_chars_and_len\0"))
    };
    let Some(load_xml) = load_xml else { return };
    for xml in CLASSES {
        // SAFETY: the pointer and length are one string's.
        unsafe { load_xml(xml.as_ptr().cast(), xml.len() as i64) };
    }
}
