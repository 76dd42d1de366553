//! Pictures: a scanned map, or the hexes of a map that is seen from too far to show their shape.

use std::borrow::Cow;
use std::fmt;
use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use crate::Rgba;

/// A grid of pixels.
#[derive(Clone)]
pub struct Picture {
    pixels: RgbaImage,
    /// The file that it came from, which is far smaller than a scan's pixels packed again.
    file: Option<(ImageFormat, Vec<u8>)>,
}

/// A file that cannot be read as a picture.
#[derive(Debug, thiserror::Error)]
#[error("this is not a PNG or JPEG image that can be read: {0}")]
pub struct PictureError(#[from] image::ImageError);

impl Picture {
    /// Reads a PNG or JPEG file.
    pub fn decode(file: &[u8]) -> Result<Self, PictureError> {
        let format = image::guess_format(file)?;
        let pixels = image::load_from_memory_with_format(file, format)?.into_rgba8();
        Ok(Self {
            pixels,
            file: Some((format, file.to_vec())),
        })
    }

    /// A picture of whole rows of `width` cells.
    pub(crate) fn of_cells(width: u32, cells: Vec<Rgba>) -> Self {
        let height = cells.len() as u32 / width.max(1);
        let bytes: Vec<[u8; 4]> = cells.into_iter().map(|cell| cell.0).collect();
        let pixels = RgbaImage::from_raw(width, height, bytes.into_flattened()).unwrap_or_default();
        Self { pixels, file: None }
    }

    /// A smaller copy, if either of its sides has more than `most` pixels.
    pub fn reduced(&self, most: u32) -> Option<Self> {
        let longest = self.pixels.width().max(self.pixels.height());
        (longest > most).then(|| {
            let shrink = |side| (u64::from(side) * u64::from(most) / u64::from(longest)).max(1);
            let [width, height] = self.size().map(|side| shrink(side) as u32);
            let pixels = image::imageops::thumbnail(&self.pixels, width, height);
            Self { pixels, file: None }
        })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.pixels.width(), self.pixels.height()]
    }

    /// Red, green, blue and opacity for each pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Whether it came from a file and is to be scaled smoothly. If not, its pixels stay square.
    pub fn is_scan(&self) -> bool {
        self.file.is_some()
    }

    /// The usual extension for its kind of file.
    pub fn extension(&self) -> &'static str {
        match self.file {
            Some((ImageFormat::Jpeg, _)) => "jpg",
            _ => "png",
        }
    }

    /// Its media type and its bytes as a file.
    pub(crate) fn encoded(&self) -> (&'static str, Cow<'_, [u8]>) {
        if let Some((format, file)) = &self.file {
            return (format.to_mime_type(), file.into());
        }
        let mut file = Cursor::new(Vec::new());
        let written = self.pixels.write_to(&mut file, ImageFormat::Png);
        written.expect("cells are never empty, and memory takes any write");
        (ImageFormat::Png.to_mime_type(), file.into_inner().into())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:?})", self.size())
    }
}
