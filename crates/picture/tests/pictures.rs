//! Files as cameras, scanners and browsers save them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use sandtable_picture::{Encoding, Picture, PictureError, without_metadata};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0, 0, 0];

/// Red and green above, blue and black below.
fn quartered(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        Rgb([[RED, GREEN], [BLUE, BLACK]][usize::from(y >= height / 2)]
            [usize::from(x >= width / 2)])
    })
}

fn saved(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).expect("it is written");
    file.into_inner()
}

/// The nearest pure colour to the middle of each quarter, in reading order.
fn quarters(picture: &Picture) -> [[u8; 3]; 4] {
    let [width, height] = picture.size().map(|side| side as usize);
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| {
        let pixel = picture.pixels().as_chunks::<4>().0[height * y / 4 * width + width * x / 4];
        [0, 1, 2].map(|channel| if pixel[channel] > 127 { 255 } else { 0 })
    })
}

/// EXIF with one entry, the orientation, and then a remark.
fn exif(orientation: u8) -> Vec<u8> {
    let entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
    [&b"MM\0*\0\0\0\x08\0\x01"[..], &entry, &[0; 4], b"SECRET"].concat()
}

fn with_exif(mut encoder: impl ImageEncoder, orientation: u8) {
    encoder
        .set_exif_metadata(exif(orientation))
        .expect("it takes EXIF");
    quartered(64, 32)
        .write_with_encoder(encoder)
        .expect("it is written");
}

#[test]
fn every_format_is_told_by_its_content() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    for (format, extension) in [
        (Png, "png"),
        (Jpeg, "jpg"),
        (WebP, "webp"),
        (Gif, "gif"),
        (Bmp, "bmp"),
    ] {
        let picture = Picture::decode(&saved(&quartered(64, 32), format)).unwrap();
        assert_eq!(quarters(&picture), [RED, GREEN, BLUE, BLACK], "{format:?}");
        assert_eq!(picture.extension(), extension);
    }
}

#[test]
fn a_picture_stands_as_its_exif_says() {
    // From the EXIF standard's table of where the file's first row and column are to be seen.
    let expected = [
        [RED, GREEN, BLUE, BLACK],
        [GREEN, RED, BLACK, BLUE],
        [BLACK, BLUE, GREEN, RED],
        [BLUE, BLACK, RED, GREEN],
        [RED, BLUE, GREEN, BLACK],
        [BLUE, RED, BLACK, GREEN],
        [BLACK, GREEN, BLUE, RED],
        [GREEN, BLACK, RED, BLUE],
    ];
    for (orientation, expected) in (1..).zip(expected) {
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        with_exif(JpegEncoder::new(&mut jpeg), orientation);
        with_exif(PngEncoder::new(&mut png), orientation);
        for file in [jpeg, png] {
            let picture = Picture::decode(&file).unwrap();
            assert_eq!(quarters(&picture), expected, "{orientation}");
            assert_eq!(picture.size()[0], if orientation < 5 { 64 } else { 32 });
        }
    }
}

#[test]
fn nothing_but_pixels_is_written_again() {
    let (mut jpeg, mut png) = (Vec::new(), Vec::new());
    with_exif(JpegEncoder::new(&mut jpeg), 1);
    with_exif(PngEncoder::new(&mut png), 1);
    for (mut file, expected) in [(jpeg, Encoding::Jpeg), (png, Encoding::Png)] {
        file.extend(b"SECRET at the end");
        let (encoding, written) = Picture::decode(&file).unwrap().encoded();
        assert_eq!(encoding, expected);
        assert!(!written.windows(6).any(|bytes| bytes == b"SECRET"));
        let again = Picture::decode(&written).unwrap();
        assert_eq!(quarters(&again), [RED, GREEN, BLUE, BLACK]);
    }
}

#[test]
fn what_was_erased_is_forgotten() {
    let mut file = Vec::new();
    let erased = RgbaImage::from_pixel(1, 1, Rgba([1, 2, 3, 0]));
    erased
        .write_with_encoder(PngEncoder::new(&mut file))
        .unwrap();
    assert_eq!(Picture::decode(&file).unwrap().pixels(), [0; 4]);
}

#[test]
fn a_very_wide_picture_is_written_at_a_size_that_readers_take() {
    let picture = Picture::decode(&saved(&quartered(70_000, 4), ImageFormat::Png)).unwrap();
    let whole = picture.part(0..70_000, 0..4, 1.0);
    assert_eq!(whole.size(), [16_384, 4]);
    assert_eq!(quarters(&whole), [RED, GREEN, BLUE, BLACK]);
}

#[test]
fn too_many_pixels_are_refused_by_the_header_alone() {
    let mut file = saved(&quartered(4, 4), ImageFormat::Bmp);
    file[18..26].copy_from_slice(&[20_000_u32.to_le_bytes(); 2].concat());
    let refusal = Picture::decode(&file).unwrap_err();
    assert_eq!(refusal, PictureError::TooLarge(20_000, 20_000));
    assert!(refusal.is_of_a_picture());
}

#[test]
fn a_file_that_gives_no_picture_is_told_for_what_it_is() {
    let png = saved(&quartered(64, 32), ImageFormat::Png);
    let jpeg = saved(&quartered(64, 32), ImageFormat::Jpeg);
    for (file, is_picture, words) in [
        (&b""[..], false, "not a picture"),
        (
            b"version https://git-lfs.github.com/spec/v1\n",
            false,
            "LFS",
        ),
        (b"<!DOCTYPE html><HTML><svg/>", false, "not a picture"),
        (
            b"BMW parts, and what they cost us this year",
            false,
            "not a picture",
        ),
        (&png[..png.len() / 2], false, "not a picture"),
        (&jpeg[..jpeg.len() - 20], false, "cut short"),
        (b"\0\0\0\x18ftypheic", true, "HEIC"),
        (b"II*\0\x08\0\0\0", true, "TIFF"),
        (b"<?xml version='1.0'?>\n<svg/>", true, "SVG"),
    ] {
        let refusal = Picture::decode(file).unwrap_err();
        assert_eq!(refusal.is_of_a_picture(), is_picture, "{refusal}");
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn a_file_loses_its_metadata_and_keeps_its_pixels_and_orientation() {
    for orientation in [1, 6] {
        let mut files = [Vec::new(), Vec::new(), Vec::new()];
        with_exif(JpegEncoder::new(&mut files[0]), orientation);
        with_exif(PngEncoder::new(&mut files[1]), orientation);
        with_exif(WebPEncoder::new_lossless(&mut files[2]), orientation);
        for mut file in files {
            file.extend(b"SECRET");
            let stripped = without_metadata(&file).unwrap();
            assert!(!stripped.windows(6).any(|text| text == b"SECRET"));
            let [before, after] = [file, stripped].map(|file| Picture::decode(&file).unwrap());
            assert_eq!(after.extension(), before.extension());
            assert!(after.size() == before.size() && after.pixels() == before.pixels());
        }
    }
}

#[test]
fn a_file_with_no_metadata_stays_as_it_is() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let file = saved(&quartered(64, 32), format);
        assert!(without_metadata(&file) == Some(file), "{format:?}");
    }
}
