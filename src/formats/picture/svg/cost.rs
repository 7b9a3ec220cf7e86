//! Keeps the work and the memory of drawing an SVG within bounds.

use anyhow::{Result, ensure};
use resvg::usvg::{Group, Node, Paint, Transform, Tree};

const MOST_SHAPES: usize = 100_000;
/// `resvg` draws a pattern's whole tile, however little of it shows. This is the longest side of
/// a tile in pixels, and then as a multiple of the drawing's longer side.
const MOST_TILE_PIXELS: f32 = 4096.0;
const MOST_TILE_PAGES: f32 = 64.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// A shape counts each time that it is drawn, since clones and patterns multiply.
    shapes: usize,
    /// The longest side of any pattern's tile, in the drawing's units.
    tile: f32,
}

impl Cost {
    /// Fails if the drawing is past a limit.
    pub fn of(tree: &Tree) -> Result<Self> {
        let mut cost = Self::default();
        cost.add(tree.root(), Transform::identity());
        ensure!(cost.shapes <= MOST_SHAPES, "it is over the limit of 100,000 shapes");
        ensure!(
            cost.tile <= MOST_TILE_PAGES * tree.size().width().max(tree.size().height()),
            "a pattern's tile is over {MOST_TILE_PAGES} times the size of the drawing"
        );
        Ok(cost)
    }

    /// The share of the wanted size at which it can be drawn, for `scale` pixels to a unit. This
    /// is 1 unless a tile would be too large.
    pub fn sharpness(self, scale: f32) -> f32 {
        (MOST_TILE_PIXELS / (self.tile * scale)).min(1.0)
    }

    fn add(&mut self, group: &Group, outer: Transform) {
        let transform = outer.pre_concat(group.transform());
        for node in group.children() {
            if self.shapes > MOST_SHAPES {
                return;
            }
            match node {
                Node::Group(inner) => {
                    self.add(inner, transform);
                    // These are its clip paths, masks and filters' images.
                    node.subroots(|root| self.add(root, transform.pre_concat(inner.transform())));
                }
                Node::Path(path) => {
                    self.shapes += 1;
                    let fill = path.fill().map(|fill| fill.paint());
                    for paint in fill.into_iter().chain(path.stroke().map(|stroke| stroke.paint()))
                    {
                        self.add_paint(paint, transform);
                    }
                }
                Node::Image(_) | Node::Text(_) => self.shapes += 1,
            }
        }
    }

    fn add_paint(&mut self, paint: &Paint, transform: Transform) {
        if let Paint::Pattern(pattern) = paint {
            let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
            let tile = pattern.rect();
            self.tile = self.tile.max(tile.width() * across).max(tile.height() * down);
            self.add(pattern.root(), Transform::from_scale(across, down));
        }
    }
}
