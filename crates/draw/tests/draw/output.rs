use sandtable_draw::{Align, Drawing, Face, Paint, Picture, PngError, Rgba, Text};
use sandtable_model::{Degrees, Point};

use crate::{painted, pixel};

#[test]
fn text_stays_text_in_svg() {
    let typed = "</text><b>=1+1 &amp;  \"13e Léger\" ]]>";
    let mut drawing = Drawing::new(Point::new(100.0, 20.0));
    drawing.text(Text::new(typed, Point::default(), 10.0, Rgba::BLACK));
    drawing.text(Text::new("bell\u{7}", Point::default(), 10.0, Rgba::BLACK));
    let svg = drawing.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let elements = document
        .root_element()
        .children()
        .filter(|node| node.is_element());
    assert_eq!(
        elements
            .map(|node| node.text().unwrap())
            .collect::<Vec<_>>(),
        [typed, "bell "]
    );
}

#[test]
fn every_face_is_painted_as_wide_as_it_is_measured() {
    for face in Face::ALL {
        let text = Text::new("HHHHHHHH", Point::new(150.0, 20.0), 30.0, Rgba::BLACK).face(face);
        let mut drawing = Drawing::new(Point::new(300.0, 40.0));
        drawing.text(text.clone());
        let picture = painted(&drawing);
        let pixels = picture.pixels().as_chunks::<4>().0.iter().enumerate();
        let inked = pixels
            .filter(|(_, pixel)| pixel[3] > 0)
            .map(|(index, _)| index % 300);
        let width = inked.clone().max().unwrap() - inked.min().unwrap();
        assert!(
            (width as f64 - text.width()).abs() < 7.0,
            "{face:?}: {width}"
        );
    }
}

#[test]
fn a_hebrew_name_is_painted_with_its_number_on_the_left() {
    let at = |words: &str| {
        let mut drawing = Drawing::new(Point::new(200.0, 40.0));
        let text = Text::new(words, Point::new(0.0, 20.0), 30.0, Rgba::BLACK);
        drawing.text(text.align(Align::Left));
        drawing
    };
    let [name, number] = ["גדוד 188", "188"].map(|words| painted(&at(words)));
    let width = Face::Regular.width("188", 30.0) as u32;
    let left = |picture: &Picture| picture.part(0..width, 0..40, 1.0).pixels().to_vec();
    assert!(left(&name) == left(&number));

    // An SVG's reader is given the shapes, and the words only to search.
    let svg = at("גדוד 188").to_svg();
    assert!(svg.contains("<path") && svg.contains(r#"fill-opacity="0">גדוד 188</text>"#));
}

#[test]
fn a_long_outline_is_painted_without_a_gap() {
    let (centre, radius) = (Point::new(500.0, 500.0), 480.0);
    let mut drawing = Drawing::new(centre * 2.0);
    drawing.circle(centre, radius, Paint::stroke(6.0, Rgba::BLACK));
    let picture = painted(&drawing);
    for bearing in 0..360 {
        let at = centre + Point::toward(Degrees(bearing.into())) * radius;
        assert_eq!(pixel(&picture, at), Rgba::BLACK.0, "{bearing}");
    }
}

#[test]
fn long_text_shrinks_and_is_then_cut_to_fit() {
    let text = Text::new(
        "Raggruppamento Maletti",
        Point::default(),
        10.0,
        Rgba::BLACK,
    )
    .within(50.0);
    assert!(text.width() <= 50.0 && text.size == 7.5);
    assert!(text.text.starts_with("Raggr") && text.text.ends_with('…'));
}

#[test]
fn a_png_past_the_limit_is_refused_before_it_is_painted() {
    let refusal = Drawing::new(Point::new(50_000.0, 50_000.0)).to_picture(2.0);
    assert!(matches!(refusal, Err(PngError::Size(100_000, 100_000))));
}
