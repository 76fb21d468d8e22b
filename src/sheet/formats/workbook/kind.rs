//! Detects the kind of a workbook from its contents, since the file's name may be wrong.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Reader, Xlsb, Xlsx};
use memchr::memmem::find;
use zip::ZipArchive;

use super::book::{Book, BookError};
use super::excel::open_xls;
use super::ods::Ods;
use crate::diagnostic::{Limit, WorkbookCause};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn open_compound_file(bytes: Vec<u8>) -> Result<Box<dyn Book>, BookError> {
    let encrypted: Vec<u8> = "EncryptedPackage".bytes().flat_map(|byte| [byte, 0]).collect();
    if find(&bytes, &encrypted).is_some() {
        return Err(BookError::Bad(WorkbookCause::Password));
    }
    Ok(Box::new(open_xls(bytes)?))
}

pub(super) fn open_zip(bytes: Vec<u8>) -> Result<Box<dyn Book>, BookError> {
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..]))?;
    check_unpacked_size(&mut archive)?;
    if is_encrypted_ods(&mut archive)? {
        Err(BookError::Bad(WorkbookCause::Password))
    } else if archive.index_for_name("content.xml").is_some() {
        Ok(Box::new(Ods::read(BufReader::new(archive.by_name("content.xml")?))?))
    } else if archive.index_for_name("xl/workbook.bin").is_some() {
        Ok(Box::new(Xlsb::new(Cursor::new(bytes))?))
    } else {
        Ok(Box::new(Xlsx::new(Cursor::new(bytes))?))
    }
}

/// Unpacks everything once without keeping it, because the sizes that a zip file declares may be false.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), BookError> {
    let mut room = Limit::Workbook.most() as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index)?;
        let size = if part.size() > room { part.size() } else { io::copy(&mut part.take(room + 1), &mut io::sink())? };
        room = room.checked_sub(size).ok_or(BookError::TooLarge(Limit::Workbook))?;
    }
    Ok(())
}

fn is_encrypted_ods(archive: &mut Archive<'_>) -> Result<bool, BookError> {
    let Ok(part) = archive.by_name("META-INF/manifest.xml") else { return Ok(false) };
    let mut manifest = Vec::new();
    part.take(Limit::Line.most() as u64).read_to_end(&mut manifest)?;
    Ok(find(&manifest, b"encryption-data").is_some())
}
