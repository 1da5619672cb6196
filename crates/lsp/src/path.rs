//! Converts between URIs and paths. Windows paths are known by shape, so any machine can test them.

use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What a strict parser refuses, and editors send all the same: Helix leaves `[` and `]` bare.
const FORBIDDEN: &AsciiSet =
    &CONTROLS.add(b' ').add(b'[').add(b']').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

/// A normalised path, equal for all spellings of one file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(String);

impl Key {
    pub fn of_path(path: &str) -> Key {
        let path = tidy(path);
        let ignores_case = has_drive(&path) || path.starts_with("//") || cfg!(target_os = "macos");
        Key(if ignores_case { path.to_lowercase() } else { path })
    }

    pub fn of_uri(uri: &Uri) -> Key {
        Key::of_path(&from_uri(uri))
    }
}

/// Makes a valid URI of one that an editor has sent.
pub fn mend(uri: &str) -> String {
    utf8_percent_encode(uri, FORBIDDEN).to_string()
}

/// A URI's path. A document that is not a file, such as an unsaved one, keeps its whole URI.
pub fn from_uri(uri: &Uri) -> String {
    if !uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file")) {
        return uri.as_str().to_owned();
    }
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let path = decode(uri.path().as_str());
    match uri.authority().map_or("", |authority| authority.as_str()) {
        "" | "localhost" if path.get(1..).is_some_and(has_drive) => path[1..].to_owned(),
        "" | "localhost" => path,
        server => format!("//{}{path}", decode(server)),
    }
}

pub fn to_uri(path: &str) -> Option<Uri> {
    let path = tidy(path);
    let scheme = match &path {
        path if path.starts_with("//") => "file:",
        path if path.starts_with('/') => "file://",
        _ => "file:///",
    };
    format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

/// With forward slashes, and without `.` and `..`.
fn tidy(path: &str) -> String {
    let path = path.replace('\\', "/");
    let root = &path[..path.len() - path.trim_start_matches('/').len()];
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uris_become_paths() {
        for (uri, path) in [
            ("file:///home/me/my%20hack/%C3%A9.basm", "/home/me/my hack/é.basm"),
            ("file://localhost/a.basm", "/a.basm"),
            ("file:///c%3A/Hacks/a.basm", "c:/Hacks/a.basm"),
            ("file:///C:/Hacks/a.basm", "C:/Hacks/a.basm"),
            ("file:/C:/a.basm", "C:/a.basm"),
            ("file://wsl%24/Debian/a.basm", "//wsl$/Debian/a.basm"),
            ("untitled:Untitled-1", "untitled:Untitled-1"),
        ] {
            assert_eq!(from_uri(&uri.parse().unwrap()), path);
        }
    }

    #[test]
    fn paths_become_uris() {
        for (path, uri) in [
            ("/my hack/[v2]/../#é.basm", "file:///my%20hack/%23%C3%A9.basm"),
            (r"C:\Hacks\.\a.basm", "file:///C:/Hacks/a.basm"),
            (r"\\server\share\a.basm", "file://server/share/a.basm"),
        ] {
            assert_eq!(to_uri(path).unwrap().as_str(), uri);
        }
    }

    #[test]
    fn windows_paths_ignore_case() {
        assert_eq!(Key::of_path(r"C:\Hacks\lib\..\A.basm"), Key::of_path("c:/hacks/a.basm"));
    }
}
