//! Limits and encodings of files.

use tetris_formats::text::{SMALL_FILE_LIMIT, decode, decode_exactly, read_bytes, read_file};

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

#[test]
fn exact_decoding_names_the_line_and_the_encoding_of_a_stray_byte() {
    assert_eq!(decode_exactly(b"\xef\xbb\xbfcaf\xc3\xa9").unwrap(), "café");
    let error = decode_exactly(b"ok\r\n# caf\xe9").unwrap_err().to_string();
    assert!(error.starts_with("line 2: the text is not valid UTF-8"), "{error}");
}
