//! Reads a file as a picture viewer does: by its content, whatever its name, and the right way up.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::picture::{Picture, reduced_size};

/// The most pixels of a file. A map of 2 x 1 m that is scanned at 300 dpi has 279 million.
const MOST_PIXELS: u64 = 300_000_000;
/// The most pixels on one side of a file.
const LONGEST_SIDE: u32 = 1_000_000;
/// The most bytes of a file's pixels, which allows half as many where a colour has 16 bits.
const MOST_BYTES: u64 = 4 * MOST_PIXELS;
/// A larger picture is reduced to this many pixels, which take 256 MiB.
const MOST_KEPT: u64 = 1 << 26;

/// Why a file gives no picture. Each message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// It is some other kind of file.
    #[error("is not a picture that can be read")]
    NoPicture,
    /// It is what Git leaves in place of a large file that was not fetched.
    #[error("is not a picture that can be read: it is a Git LFS pointer")]
    LfsPointer,
    /// It starts as a picture, and then goes wrong.
    #[error("is not a picture that can be read: {0}")]
    Damaged(String),
    /// It is a picture of a kind that there is no reader for.
    #[error("is a kind of picture that cannot be read: {0}")]
    Unsupported(String),
    /// It has too many pixels.
    #[error(
        "has {0} x {1} pixels, past the limit of {million} million (half that at 16 bits a colour) \
         or {LONGEST_SIDE} a side",
        million = MOST_PIXELS / 1_000_000
    )]
    TooLarge(u32, u32),
}

impl PictureError {
    /// Whether the file is a picture all the same, which another program could show.
    pub fn is_of_a_picture(&self) -> bool {
        matches!(self, Self::Unsupported(_) | Self::TooLarge(..))
    }
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        let cause = error.to_string().trim().to_owned();
        match error {
            ImageError::Unsupported(_) | ImageError::Limits(_) => Self::Unsupported(cause),
            _ => Self::Damaged(cause),
        }
    }
}

impl Picture {
    /// The usual extensions of the files that are read.
    pub const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];

    /// Reads a PNG, JPEG, WebP, GIF or BMP file.
    pub fn decode(file: &[u8]) -> Result<Self, PictureError> {
        let format = image::guess_format(file).ok();
        let format = format.filter(ImageFormat::reading_enabled);
        let format = format.ok_or_else(|| other_kind(file))?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(MOST_BYTES);
        let mut reader = ImageReader::with_format(Cursor::new(file), format);
        reader.limits(limits);
        // A BMP is told by two letters, which any text may start with.
        let mut decoder = reader.into_decoder().map_err(|error| match format {
            ImageFormat::Bmp => PictureError::Damaged(error.to_string()),
            _ => error.into(),
        })?;

        let (width, height) = decoder.dimensions();
        let count = u64::from(width) * u64::from(height);
        if count == 0 {
            return Err(PictureError::Damaged("it has no pixels".to_owned()));
        }
        if count > MOST_PIXELS
            || width.max(height) > LONGEST_SIDE
            || decoder.total_bytes() > MOST_BYTES
        {
            return Err(PictureError::TooLarge(width, height));
        }
        if format == ImageFormat::Jpeg && !has_jpeg_end(file) {
            return Err(PictureError::Damaged("it is cut short".to_owned()));
        }
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        if count > MOST_KEPT {
            let share = (MOST_KEPT as f64 / count as f64).sqrt();
            let [width, height] = reduced_size([width, height], share);
            image = image.thumbnail_exact(width, height);
        }
        image.apply_orientation(orientation);
        let mut pixels = image.into_rgba8();
        // What was erased from a picture often lives on in the colours of its clear pixels.
        for pixel in pixels.as_chunks_mut::<4>().0 {
            if pixel[3] == 0 {
                *pixel = [0; 4];
            }
        }
        let format = Some(format);
        Ok(Self { pixels, format })
    }
}

/// Whether a JPEG has the marker that ends its pixels. The decoder makes up any that are lacking.
fn has_jpeg_end(file: &[u8]) -> bool {
    // Application segments are skipped, since a thumbnail in one has an end of its own.
    let mut rest = file.get(2..).unwrap_or_default();
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        let length = usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(2 + length..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}

/// What to say of a file in none of the formats that are read.
fn other_kind(file: &[u8]) -> PictureError {
    const SIGNATURES: [(usize, &[u8], &str); 11] = [
        (0, b"II*\0", "TIFF"),
        (0, b"MM\0*", "TIFF"),
        (4, b"ftypavif", "AVIF"),
        (4, b"ftypheic", "HEIC"),
        (4, b"ftypheix", "HEIC"),
        (4, b"ftypmif1", "HEIC"),
        (4, b"jP  \r\n", "JPEG 2000"),
        (4, b"JXL \r\n", "JPEG XL"),
        (0, b"\xff\x0a", "JPEG XL"),
        (0, b"8BPS", "Photoshop"),
        (0, b"gimp xcf", "GIMP"),
    ];
    let head = String::from_utf8_lossy(&file[..file.len().min(1_024)]);
    if head.starts_with("version https://git-lfs") {
        return PictureError::LfsPointer;
    }
    let has = |offset: usize, signature| {
        file.get(offset..)
            .is_some_and(|rest| rest.starts_with(signature))
    };
    let signed = SIGNATURES
        .into_iter()
        .find(|&(offset, signature, _)| has(offset, signature));
    // A web page that was saved in place of a picture may have a drawing in it.
    let is_svg = head.contains("<svg") && !head.to_ascii_lowercase().contains("<html");
    let name = signed.map(|(.., name)| name).or(is_svg.then_some("SVG"));
    name.map_or(PictureError::NoPicture, |name| {
        PictureError::Unsupported(name.to_owned())
    })
}
