//! Every read and write through a caller's pointer. Each function here needs its pointers to be
//! null or valid, and takes the parameter's name for its message.

use crate::status::FaxStatus::*;
use crate::status::Outcome;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::slice;

/// A struct that later releases may lengthen. Any bytes are a value of it, and it has no padding.
pub unsafe trait Growing: Copy {
    /// Its size in the first release, which every caller has.
    const FIRST_SIZE: usize;
}

pub fn not_null<T>(pointer: *const T, name: &str) -> Outcome<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| FaxErrorNull.because(format!("{name} is null")))
}

pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    Ok(unsafe { not_null(pointer, name)?.as_ref() })
}

pub unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    Ok(unsafe { not_null(pointer, name)?.as_mut() })
}

pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { exclusive(pointer.cast(), name) }
}

/// Makes a handle. If that fails, `out` is left null.
pub unsafe fn create<T>(out: *mut *mut T, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    let out = unsafe { output(out, "out") }?.write(ptr::null_mut());
    *out = Box::into_raw(Box::new(make()?));
    Ok(())
}

pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    let text = unsafe { CStr::from_ptr(not_null(pointer, name)?.as_ptr()) };
    text.to_str().map_err(|_| FaxErrorInvalid.because(format!("{name} is not UTF-8")))
}

/// With a count of 0, the pointer may be null.
pub unsafe fn list<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(FaxErrorInvalid.because(format!("{name} cannot be {count} long")));
    }
    Ok(unsafe { slice::from_raw_parts(not_null(pointer, name)?.as_ptr(), count) })
}

/// The first `needed` bytes of a buffer, set to zero.
pub unsafe fn buffer<'a>(
    pointer: *mut u8,
    capacity: usize,
    needed: usize,
    name: &str,
) -> Outcome<&'a mut [u8]> {
    let start = not_null(pointer, name)?;
    require_room(name, capacity, needed, "bytes")?;
    unsafe {
        start.write_bytes(0, needed);
        Ok(slice::from_raw_parts_mut(start.as_ptr(), needed))
    }
}

/// `length` may be null, and does not count the zero byte.
pub unsafe fn put_text(
    text: &[u8],
    out: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Outcome {
    if !length.is_null() {
        unsafe { length.write(text.len()) };
    }
    let out = unsafe { buffer(out.cast(), capacity, text.len() + 1, "buffer") }?;
    out[..text.len()].copy_from_slice(text);
    Ok(())
}

/// Fills a caller's struct, which may be older or newer than ours. A newer one ends in zeros.
pub unsafe fn put_struct<T: Growing>(value: T, out: *mut T, size: usize) -> Outcome {
    check_size::<T>(size)?;
    let out = unsafe { buffer(out.cast(), size, size, "out") }?;
    let ours = unsafe { slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) };
    let shared = ours.len().min(size);
    out[..shared].copy_from_slice(&ours[..shared]);
    Ok(())
}

/// Reads a caller's struct. What an older one lacks is zero; a newer one must not use its extra.
pub unsafe fn get_struct<T: Growing>(pointer: *const T, size: usize, name: &str) -> Outcome<T> {
    check_size::<T>(size)?;
    let theirs = unsafe { list(pointer.cast::<u8>(), size, name) }?;
    let (shared, extra) = theirs.split_at(size.min(size_of::<T>()));
    if extra.iter().any(|&byte| byte != 0) {
        return Err(FaxErrorInvalid.because(format!("{name} uses fields of a later release")));
    }
    let mut value = MaybeUninit::<T>::zeroed();
    unsafe {
        ptr::copy_nonoverlapping(shared.as_ptr(), value.as_mut_ptr().cast(), shared.len());
        Ok(value.assume_init())
    }
}

/// Fills an array of structs of `size` bytes each. `items` is asked twice: to count, then to write.
pub unsafe fn put_list<T: Growing, I: Iterator<Item = T>>(
    items: impl Fn() -> I,
    out: *mut T,
    size: usize,
    capacity: usize,
    count: *mut usize,
) -> Outcome {
    let count = *unsafe { output(count, "count") }?.write(items().count());
    not_null(out, "out")?;
    check_size::<T>(size)?;
    require_room("out", capacity, count, "entries")?;
    let put = |(index, item)| unsafe { put_struct(item, out.byte_add(index * size), size) };
    items().enumerate().try_for_each(put)
}

pub fn byte(value: u32, name: &str) -> Outcome<u8> {
    let refuse = |_| FaxErrorInvalid.because(format!("{name} goes from 0 to 255, not {value}"));
    u8::try_from(value).map_err(refuse)
}

/// The value of an enum. It crosses as a number, since C lets an enum hold any.
pub fn choice<T: Copy>(all: &[T], value: u32, name: &str) -> Outcome<T> {
    let refuse = || FaxErrorInvalid.because(format!("{value} is no value of {name}"));
    all.get(value as usize).copied().ok_or_else(refuse)
}

fn check_size<T: Growing>(size: usize) -> Outcome {
    const LARGEST_STRUCT: usize = 1024;
    if size > LARGEST_STRUCT {
        return Err(FaxErrorInvalid.because(format!("{size} is not the size of one struct")));
    }
    require_room("the struct", size, T::FIRST_SIZE, "bytes")
}

fn require_room(name: &str, has: usize, needs: usize, units: &str) -> Outcome {
    if has < needs {
        let message = format!("{name} has room for {has} {units}, and needs {needs}");
        return Err(FaxErrorShortBuffer.because(message));
    }
    Ok(())
}
