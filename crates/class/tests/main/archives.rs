use faultline_class::{File, MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, unzip};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) -> Result<Vec<File>, String> {
    unzip("all.zip", bytes, |bytes| String::from_utf8(bytes.to_vec()).ok())
}

#[test]
fn a_bad_entry_is_named_and_the_rest_are_read() {
    let (huge, inner) = (vec![b' '; MAX_FILE_BYTES as usize + 1], zipped(&[("a.c", b"inner")]));
    let entries: [(&str, &[u8]); 8] = [
        ("../out.c", b""),
        ("/etc/out.c", b""),
        ("__MACOSX/._good.c", b""),
        ("broken.zip", b"PK"),
        ("good.c", b"text"),
        ("huge.txt", &huge),
        ("own.zip", &inner),
        ("photo.png", b"\xff"),
    ];
    let files = read(&zipped(&entries)).unwrap();
    let wanted = ["outside", "outside", "cannot be unzipped", "text", "limit of 8 MiB", "inner", "not a text file"];
    assert_eq!(files.len(), wanted.len(), "{files:?}");
    for (file, wanted) in files.iter().zip(wanted) {
        let (Ok(text) | Err(text)) = &file.text;
        assert!(text.contains(wanted), "{file:?}");
    }
    assert_eq!(files[5].path, "all.zip/own.zip/a.c");
}

#[test]
fn a_zip_that_inflates_past_the_limit_is_refused() {
    let mut writer =
        ZipWriter::new_append(Cursor::new(zipped(&[("0", &vec![b' '; MAX_FILE_BYTES as usize])]))).unwrap();
    for copy in 1..=MAX_ARCHIVE_BYTES / MAX_FILE_BYTES {
        writer.deep_copy_file("0", &copy.to_string()).unwrap();
    }
    assert_eq!(
        read(&writer.finish().unwrap().into_inner()).unwrap_err(),
        "all.zip inflates past the limit of 256 MiB."
    );
    assert!(read(b"no zip").unwrap_err().starts_with("all.zip cannot be unzipped"));
}
