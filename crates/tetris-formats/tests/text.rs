//! Limits and encodings of files.

use tetris_formats::text::{SMALL_FILE_LIMIT, decode, read_bytes, read_file};

#[test]
fn a_file_at_the_limit_is_read_and_one_byte_more_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(SMALL_FILE_LIMIT).unwrap();
    assert_eq!(read_file(file.path(), SMALL_FILE_LIMIT).unwrap().len(), 1 << 20);
    file.as_file().set_len(SMALL_FILE_LIMIT + 1).unwrap();
    assert!(read_file(file.path(), SMALL_FILE_LIMIT).unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn an_endless_stream_is_refused() {
    assert!(
        read_bytes(std::io::repeat(0), SMALL_FILE_LIMIT).unwrap_err().to_string().contains("1 MiB")
    );
}

#[test]
fn utf_16_and_stray_bytes_are_decoded() {
    assert_eq!(decode(b"\xfe\xff\0o\0k".to_vec()), "ok");
    assert_eq!(decode(b"# caf\xe9".to_vec()), "# caf\u{fffd}");
}
