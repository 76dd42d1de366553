//! Takes out of a picture's file what tells of its maker: the place where a photograph was taken,
//! names, comments and thumbnails. The pixels are not encoded again, so nothing of them is lost.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader};
use img_parts::jpeg::{Jpeg, JpegSegment, markers};
use img_parts::png::Png;
use img_parts::webp::WebP;
use img_parts::{Bytes, ImageEXIF};

use crate::Picture;

/// The chunks that say how a picture looks.
const PNG_CHUNKS: [&[u8; 4]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"bKGD", b"cHRM", b"cICP", b"gAMA", b"iCCP",
    b"pHYs", b"sBIT", b"sRGB",
];
const WEBP_CHUNKS: [&[u8; 4]; 7] = [
    b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP",
];

/// A JPEG, PNG or WebP file with only its pixels, colours and orientation. `None` for any other file.
pub fn without_metadata(file: &[u8]) -> Option<Vec<u8>> {
    let format = image::guess_format(file).ok()?;
    let strip = match format {
        ImageFormat::Jpeg => jpeg,
        ImageFormat::Png => png,
        ImageFormat::WebP => webp,
        _ => return None,
    };
    let stripped = strip(Bytes::copy_from_slice(file), orientation(file, format));
    // A viewer forgives more in a file than its parser does.
    stripped.or_else(|| Some(Picture::decode(file).ok()?.encoded().1))
}

/// EXIF that has the file's orientation and nothing else, unless the file stands upright.
fn orientation(file: &[u8], format: ImageFormat) -> Option<Bytes> {
    let reader = ImageReader::with_format(Cursor::new(file), format);
    let orientation = reader.into_decoder().ok()?.orientation().ok()?;
    let (header, end) = (b"MM\0*\0\0\0\x08\0\x01", [0; 4]);
    let entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation.to_exif(), 0, 0];
    (orientation != Orientation::NoTransforms).then(|| [&header[..], &entry, &end].concat().into())
}

fn jpeg(file: Bytes, exif: Option<Bytes>) -> Option<Vec<u8>> {
    let mut jpeg = Jpeg::from_bytes(file).ok()?;
    jpeg.segments_mut().retain(tells_of_pixels);
    jpeg.set_exif(exif);
    let last = jpeg.segments().last()?;
    let coded_length = last.len_with_entropy() - last.len();
    let mut file = Vec::from(jpeg.encoder().bytes());
    // A telephone puts further pictures and films after the end.
    let start = file.len() - coded_length;
    let mut pairs = file[start..].windows(2);
    let end = pairs.position(|pair| pair == [markers::P, markers::EOI])?;
    file.truncate(start + end + 2);
    Some(file)
}

fn tells_of_pixels(segment: &JpegSegment) -> bool {
    /// The length of a JFIF header with no thumbnail.
    const JFIF_BYTES: usize = 14;
    let contents = segment.contents();
    match segment.marker() {
        markers::APP0 => contents.starts_with(b"JFIF\0") && contents.len() <= JFIF_BYTES,
        markers::APP2 => contents.starts_with(b"ICC_PROFILE\0"),
        markers::APP14 => contents.starts_with(b"Adobe"),
        marker => marker != markers::COM && !(markers::APP0..=markers::APP15).contains(&marker),
    }
}

fn png(file: Bytes, exif: Option<Bytes>) -> Option<Vec<u8>> {
    let mut png = Png::from_bytes(file).ok()?;
    (png.chunks_mut()).retain(|chunk| PNG_CHUNKS.contains(&&chunk.kind()));
    png.set_exif(exif);
    Some(png.encoder().bytes().into())
}

fn webp(file: Bytes, exif: Option<Bytes>) -> Option<Vec<u8>> {
    let mut webp = WebP::from_bytes(file).ok()?;
    (webp.chunks_mut()).retain(|chunk| WEBP_CHUNKS.contains(&&chunk.id()));
    webp.set_exif(exif);
    Some(webp.encoder().bytes().into())
}
