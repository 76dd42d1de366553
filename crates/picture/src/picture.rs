//! A grid of pixels, which can be cut, reduced and written.

use std::fmt;
use std::ops::Range;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, RgbaImage, imageops};

/// The longest side of a picture that is written. Many readers of SVG and PDF take no longer one.
const LONGEST_WRITTEN: u32 = 16_384;
/// No side is reduced to less, since the library sums the pixels that become one in 32 bits.
const SHORTEST_REDUCED: u32 = 16;
/// High enough that a scan's fine lines show no loss.
const JPEG_QUALITY: u8 = 92;

/// A grid of pixels, the right way up.
#[derive(Clone)]
pub struct Picture {
    pub(crate) pixels: RgbaImage,
    /// The format of the file that it came from, if it is a scan.
    pub(crate) format: Option<ImageFormat>,
}

/// A format that pictures are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// For what came as a JPEG, which would be many times larger as a PNG.
    Jpeg,
    /// For all else.
    Png,
}

impl Encoding {
    /// What a web page calls it.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Jpeg => "image/jpeg",
            Self::Png => "image/png",
        }
    }
}

impl Picture {
    /// A picture of whole rows of `width` cells, each with its red, green, blue and opacity.
    pub fn of_cells(width: u32, cells: Vec<u8>) -> Self {
        let height = (cells.len() / 4) as u32 / width.max(1);
        Self {
            pixels: RgbaImage::from_raw(width, height, cells).unwrap_or_default(),
            format: None,
        }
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
        self.format.is_some()
    }

    /// The usual extension for the kind of file that it came from.
    pub fn extension(&self) -> &'static str {
        self.format.unwrap_or(ImageFormat::Png).extensions_str()[0]
    }

    /// A smaller copy, if either of its sides has more than `most` pixels.
    pub fn reduced(&self, most: u32) -> Option<Self> {
        let [width, height] = self.size();
        let longest = width.max(height);
        (longest > most)
            .then(|| self.part(0..width, 0..height, f64::from(most) / f64::from(longest)))
    }

    /// A copy of some of its columns and rows, which must not be empty, at no more than `share`
    /// of their size.
    pub fn part(&self, columns: Range<u32>, rows: Range<u32>, share: f64) -> Self {
        let size = [columns.end - columns.start, rows.end - rows.start];
        let part = imageops::crop_imm(&self.pixels, columns.start, rows.start, size[0], size[1]);
        let share = share.min(f64::from(LONGEST_WRITTEN) / f64::from(size[0].max(size[1])));
        let pixels = match reduced_size(size, share) {
            same if same == size => part.to_image(),
            [width, height] => imageops::thumbnail(&*part, width, height),
        };
        Self { pixels, ..*self }
    }

    /// Its pixels as a new file.
    pub fn encoded(&self) -> (Encoding, Vec<u8>) {
        let mut file = Vec::new();
        let (encoding, written) = if self.format == Some(ImageFormat::Jpeg) {
            let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
            (Encoding::Jpeg, encoder.encode_image(&self.pixels))
        } else {
            let encoder = PngEncoder::new_with_quality(
                &mut file,
                CompressionType::Level(3),
                FilterType::Adaptive,
            );
            (Encoding::Png, self.pixels.write_with_encoder(encoder))
        };
        written.expect("it has pixels, no more than its format holds, and memory takes any write");
        (encoding, file)
    }
}

/// `share` of a size, and never a larger one.
pub(crate) fn reduced_size(size: [u32; 2], share: f64) -> [u32; 2] {
    size.map(|side| {
        ((f64::from(side) * share).round() as u32)
            .max(SHORTEST_REDUCED)
            .min(side)
    })
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({:?})", self.size())
    }
}
