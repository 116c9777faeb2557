//! Shaded squares, gathered into one mesh.

use eframe::egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Vec2, pos2, vec2};
use tetris_app::present::{LOGO, Look, Rgb, Texture, Theme};
use tetris_core::rotation::{SRS, Shape};
use tetris_core::{Cell, Kind};

use super::style::{DUSK, NIGHT, Pen};

const WHITE: Rgb = Rgb(255, 255, 255);
const BLACK: Rgb = Rgb(0, 0, 0);

/// For each tetromino, the bars of its pattern: left, top, right and bottom in eighths.
const PATTERNS: [&[[u8; 4]]; 7] = [
    &[[1, 3, 7, 5]],
    &[[3, 1, 5, 7]],
    &[[2, 2, 3, 6], [2, 5, 6, 6]],
    &[[2, 2, 6, 6]],
    &[[2, 4, 4, 6], [4, 2, 6, 4]],
    &[[2, 3, 6, 5], [3, 2, 5, 6]],
    &[[2, 2, 6, 3], [2, 5, 6, 6]],
];

pub fn colour(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub struct Cells {
    look: Look,
    mesh: Mesh,
    /// The squares that show their kind's letter, with its colour. They are drawn over the mesh.
    letters: Vec<(Rect, char, Color32)>,
}

impl Cells {
    pub fn new(look: Look) -> Self {
        Self { look, mesh: Mesh::default(), letters: Vec::new() }
    }

    pub fn colour(&self, cell: Cell) -> Color32 {
        colour(self.look.colour(cell))
    }

    pub fn flat(&mut self, area: Rect, colour: Color32) {
        self.mesh.add_colored_rect(area, colour);
    }

    pub fn gradient(&mut self, area: Rect, top: Color32, bottom: Color32) {
        self.quad(
            [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()],
            [top, bottom],
        );
    }

    /// The first two corners have the first colour.
    fn quad(&mut self, corners: [Pos2; 4], colours: [Color32; 2]) {
        let first = self.mesh.vertices.len() as u32;
        corners
            .into_iter()
            .enumerate()
            .for_each(|(index, corner)| self.mesh.colored_vertex(corner, colours[index / 2]));
        self.mesh.add_triangle(first, first + 1, first + 2);
        self.mesh.add_triangle(first, first + 2, first + 3);
    }

    /// Draws a bevelled block, lit from the top left. `glow` lightens the whole block, in percent.
    pub fn block(&mut self, area: Rect, cell: Cell, glow: u16) {
        let base = self.look.colour(cell).towards(WHITE, glow);
        let (light, dark) = (
            |percent| colour(base.towards(WHITE, percent)),
            |percent| colour(base.towards(BLACK, percent)),
        );
        let face = area.shrink(area.width() * 0.11);
        let letter = self.look.letter(cell).filter(|_| self.look.texture != Texture::Solid);
        let ink = if dark(0).intensity() < 0.45 { Color32::WHITE } else { Color32::BLACK };
        self.letters.extend(letter.map(|letter| (area, letter, ink)));
        if self.look.texture == Texture::Ascii {
            return self.flat(area.shrink(area.width() * 0.05), light(0));
        }
        self.flat(area, dark(45));
        self.quad(
            [area.left_top(), area.right_top(), face.right_top(), face.left_top()],
            [light(50); 2],
        );
        self.quad(
            [area.left_top(), face.left_top(), face.left_bottom(), area.left_bottom()],
            [light(22), light(5)],
        );
        self.quad(
            [face.right_top(), area.right_top(), area.right_bottom(), face.right_bottom()],
            [dark(20), dark(32)],
        );
        self.gradient(face, light(10), dark(10));
        if let (Texture::Patterned, Cell::Piece(kind), None) = (self.look.texture, cell, letter) {
            let at = |x: u8, y: u8| area.lerp_inside(vec2(x.into(), y.into()) / 8.0);
            for &[left, top, right, bottom] in PATTERNS[kind as usize] {
                self.flat(Rect::from_min_max(at(left, top), at(right, bottom)), dark(75));
            }
        }
    }

    pub fn outline(&mut self, area: Rect, colour: Color32) {
        let (outer, inner) =
            (area.shrink(area.width() * 0.04), area.shrink((area.width() * 0.11).max(1.5)));
        self.flat(inner, colour.gamma_multiply(0.16));
        for side in [
            outer.with_max_y(inner.top()),
            outer.with_min_y(inner.bottom()),
            inner.with_min_x(outer.left()).with_max_x(inner.left()),
            inner.with_min_x(inner.right()).with_max_x(outer.right()),
        ] {
            self.flat(side, colour);
        }
    }

    /// Draws a whole piece, centred on a point.
    pub fn piece(&mut self, centre: Pos2, side: f32, shape: Shape, cell: Cell) {
        squares_of(shape, centre, side).for_each(|square| self.block(square, cell, 0));
    }

    pub fn logo(&mut self, area: Rect) {
        let columns = LOGO[0].len() as f32;
        let side = (area.width() / columns).min(area.height() / LOGO.len() as f32).floor();
        let corner = (area.center() - vec2(columns, LOGO.len() as f32) * side / 2.0).round();
        for (y, row) in LOGO.iter().enumerate() {
            for (x, kind) in row
                .chars()
                .enumerate()
                .filter_map(|(x, letter)| Some((x, Kind::from_letter(letter)?)))
            {
                self.block(
                    Rect::from_min_size(
                        corner + vec2(x as f32, y as f32) * side,
                        Vec2::splat(side),
                    ),
                    Cell::Piece(kind),
                    0,
                );
            }
        }
    }

    pub fn paint(self, pen: &Pen<'_>) {
        pen.painter.add(self.mesh);
        for (area, letter, ink) in self.letters {
            let font = FontId::monospace((area.height() * 0.85).round().max(1.0));
            pen.painter.text(area.center(), Align2::CENTER_CENTER, letter, font, ink);
        }
    }
}

fn squares_of(shape: Shape, centre: Pos2, side: f32) -> impl Iterator<Item = Rect> {
    let side = side.round().max(1.0);
    let corner =
        (centre + vec2(-f32::from(shape.width()), shape.height().into()) * side / 2.0).round();
    shape.cells().into_iter().map(move |(x, y)| {
        Rect::from_min_size(corner + vec2(x.into(), -1.0 - f32::from(y)) * side, Vec2::splat(side))
    })
}

/// Draws the dark background gradient. With `has_pieces`, as on the home screen, a wide window also
/// gets a few faint, still pieces.
pub fn backdrop(pen: &Pen<'_>, screen: Rect, theme: &'static Theme, has_pieces: bool) {
    let mut cells = Cells::new(theme.look());
    cells.gradient(screen, NIGHT, DUSK);
    let places = [
        (0.08, 0.2),
        (0.17, 0.55),
        (0.07, 0.86),
        (0.9, 0.14),
        (0.83, 0.47),
        (0.94, 0.7),
        (0.8, 0.9),
    ];
    for (index, (x, y)) in
        places.into_iter().enumerate().filter(|_| has_pieces && screen.aspect_ratio() > 1.0)
    {
        let shape = SRS.shapes()[4 * index + index % 4];
        let tint = cells.colour(Cell::Piece(shape.kind())).gamma_multiply(0.12);
        let centre = pos2(screen.width() * x, screen.height() * y);
        squares_of(shape, centre, pen.unit * 1.3)
            .for_each(|square| cells.flat(square.shrink(1.0), tint));
    }
    cells.paint(pen);
}
