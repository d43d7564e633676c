//! A stroke font for printable ASCII.

use std::fmt::{self, Display, Write};

use glam::Vec2;

use crate::picture::{Ink, Kind, Picture, Segment};

/// In order, from the space to the tilde. A glyph is strokes, split by spaces; a stroke is points; a point is two
/// digits: x from 0 to 4, and y from 0 at the top of a capital, through 6 on the baseline, to 8.
#[rustfmt::skip]
const GLYPHS: [(char, &str); 95] = [
    (' ', ""), ('!', "2024 2526"), ('"', "1012 3032"), ('#', "1016 3036 0242 0444"), ('$', "4111021333443505 2026"),
    ('%', "0640 0010110100 3545463635"), ('&', "4612112031320405162644"), ('\'', "2022"), ('(', "30121436"),
    (')', "10323416"), ('*', "2125 0244 4204"), ('+', "2125 0343"), (',', "252617"), ('-', "0343"), ('.', "2526"),
    ('/', "0640"),
    ('0', "103041453616050110 3214"), ('1', "112026 1636"), ('2', "0110304142050646"),
    ('3', "01103041423323 334445361605"), ('4', "36300444"), ('5', "400002324345361605"),
    ('6', "30100105163645443303"), ('7', "004016"), ('8', "13020110304142331304051636454433"),
    ('9', "16364541301001021343"),
    (':', "2223 2526"), (';', "2223 252617"), ('<', "410345"), ('=', "0242 0444"), ('>', "014305"),
    ('?', "01103041422324 2526"), ('@', "3432221314244441301001051646"),
    ('A', "0602204246 0444"), ('B', "06003041423303 3344453606"), ('C', "4130100105163645"), ('D', "06002042442606"),
    ('E', "40000646 0333"), ('F', "400006 0333"), ('G', "41301001051636454323"), ('H', "0006 4046 0343"),
    ('I', "1030 2026 1636"), ('J', "404536160504"), ('K', "0006 400346"), ('L', "000646"), ('M', "0600234046"),
    ('N', "06004640"), ('O', "103041453616050110"), ('P', "06003041423303"), ('Q', "103041442616050110 2446"),
    ('R', "06003041423303 2346"), ('S', "413010010213334445361605"), ('T', "0040 2026"), ('U', "000516364540"),
    ('V', "002640"), ('W', "0016233640"), ('X', "0046 4006"), ('Y', "002340 2326"), ('Z', "00400646"),
    ('[', "30101636"), ('\\', "0046"), (']', "10303616"), ('^', "022042"), ('_', "0747"), ('`', "1021"),
    ('a', "12324346 441405163645"), ('b', "00063645433202"), ('c', "421203051646"), ('d', "40461605031242"),
    ('e', "044443321203051646"), ('f', "40302126 0242"), ('g', "083847421203041545"), ('h', "0006 02324346"),
    ('i', "122226 1636 2021"), ('j', "2232372818 3031"), ('k', "0006 420446"), ('l', "10202536"),
    ('m', "0602324346 2226"), ('n', "0602324346"), ('o', "123243453616050312"), ('p', "08023243453606"),
    ('q', "48421203051646"), ('r', "0206 042242"), ('s', "4212031434453606"), ('t', "10152636 0232"),
    ('u', "0205164642"), ('v', "022642"), ('w', "0216243642"), ('x', "0246 4206"), ('y', "0226 421808"),
    ('z', "02420646"),
    ('{', "30202213242636"), ('|', "2027"), ('}', "10202233242616"), ('~', "03123443"),
];

/// In units of a capital's height.
const GRID: f32 = 1.0 / 6.0;
const ADVANCE: f32 = 6.0 * GRID;
const GAP: f32 = 2.0 * GRID;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A way of writing. Its anchor is half way up a capital.
#[derive(Clone, Copy)]
pub struct Text {
    pub height: f32,
    pub align: Align,
    pub ink: Ink,
}

impl Text {
    pub fn new(height: f32, align: Align, ink: Ink) -> Self {
        Self { height, align, ink }
    }

    /// How many characters fit in a width.
    pub(crate) fn columns(self, width: f32) -> usize {
        ((width / self.height + GAP) / ADVANCE) as usize
    }

    /// Writes one line and returns its width. What the font has nothing like shows as a question mark.
    pub fn write(self, picture: &mut Picture, anchor: Vec2, text: impl Display) -> f32 {
        let (first, ink) = (picture.segments.len(), self.ink.of(Kind::Text));
        let mut pen = Pen { picture, style: Self { ink, ..self }, corner: anchor - Vec2::Y * self.height / 2.0 };
        _ = write!(pen, "{text}");
        let width = (pen.corner.x - anchor.x - GAP * self.height).max(0.0);
        let shift = match self.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        for segment in &mut picture.segments[first..] {
            segment.from.x -= shift;
            segment.to.x -= shift;
        }
        let from = anchor + Vec2::new(-shift, self.height / 2.0);
        let diagonal = Segment { from, to: from + Vec2::new(width, -self.height), velocity: Vec2::ZERO, ink };
        picture.label_text(first, diagonal, text);
        width
    }
}

/// The points of each stroke of a glyph.
pub(super) fn strokes(glyph: &str) -> impl Iterator<Item = impl Iterator<Item = Vec2>> {
    let point = |digits: &[u8; 2]| Vec2::from(digits.map(|digit| f32::from(digit - b'0')));
    glyph.split(' ').map(move |stroke| stroke.as_bytes().as_chunks().0.iter().map(point))
}

/// The font has only ASCII, and word processors put in much else by themselves.
fn nearest_in_ascii(character: char) -> char {
    const WITHOUT_ACCENTS: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        accented @ 'À'..='ÿ' => WITHOUT_ACCENTS[accented as usize - 'À' as usize].into(),
        other if other.is_whitespace() => ' ',
        other => other,
    }
}

/// Draws as it is written to, so that formatting needs no string.
struct Pen<'a> {
    picture: &'a mut Picture,
    style: Text,
    corner: Vec2,
}

impl Write for Pen<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Text { height, ink, .. } = self.style;
        for character in text.chars().map(nearest_in_ascii) {
            let glyph = |character: char| GLYPHS.get((character as usize).wrapping_sub(' ' as usize)).map(|it| it.1);
            for stroke in strokes(glyph(character).or(glyph('?')).unwrap_or_default()) {
                self.picture.path(stroke.map(|point| self.corner + point * GRID * height), ink);
            }
            self.corner.x += ADVANCE * height;
        }
        Ok(())
    }
}
