//! Walks usvg's tree, and turns each shape into segments.

use anyhow::{Result, anyhow, ensure};
use glam::{Vec2, Vec3};
use kurbo::{Affine, BezPath, Line, PathEl, Point, Rect, Shape};
use usvg::{Group, Node, Paint, roxmltree::Document, tiny_skia_path::PathSegment};

use super::region::{Outline, Region};
use crate::picture::{Ink, MOST_ROWS, PICTURE_HEIGHT, Picture, Segment};

/// How far a line may stray from its curve, in field units: half a pixel on the largest screen.
const TOLERANCE: f64 = 0.05;
/// The share of the field that the page fills, so that a line along its edge keeps its glow.
const PAGE_SHARE: f64 = 0.94;
/// That of a line which stands out fully from its background.
const INTENSITY: f32 = 0.55;
/// A mark shorter than this, in field units, is a dot, with the light of a line this long.
const DOT_LENGTH: f64 = 3.0;
/// Of a line against an edge of a clip: about a second's work.
const MOST_TESTS: usize = 1_000_000_000;

struct Tracer {
    picture: Picture,
    page: Rect,
    /// The colour of whatever fills the page.
    background: Option<Vec3>,
    /// The bounds and colour of each fill so far, and whether it covers those bounds.
    fills: Vec<(Rect, Vec3, bool)>,
    /// The first is the page.
    clips: Vec<Region>,
    tests: usize,
}

pub(super) fn trace(document: &Document) -> Result<Picture> {
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { font_size: super::text::USUAL_SIZE as f32, ..Default::default() };
    let tree = usvg::Tree::from_xmltree(document, &options, &usvg::Resolvers { image_href })
        .map_err(|error| anyhow!("it cannot be drawn: {error}"))?;

    let own_page = page_of(document, kurbo::Size::new(tree.size().width().into(), tree.size().height().into()));
    let height = f64::from(PICTURE_HEIGHT);
    let field =
        kurbo::Size::new((height * own_page.width() / own_page.height()).clamp(height, 2.4 * height).round(), height);
    let scale = PAGE_SHARE * (field.width / own_page.width()).min(field.height / own_page.height());
    let to_field =
        Affine::translate(-own_page.center().to_vec2()).then_scale(scale).then_translate(field.to_vec2() / 2.0);

    let page = to_field.transform_rect_bbox(own_page);
    let clips = vec![Region(vec![Outline::new(&flattened(&page.to_path(TOLERANCE), true), false)])];
    let mut tracer = Tracer { picture: Picture::default(), page, background: None, fills: Vec::new(), clips, tests: 0 };
    tracer.picture.clear(Vec2::new(field.width as f32, field.height as f32));
    tracer.group(tree.root(), to_field, 1.0)?;
    Ok(tracer.picture)
}

/// The `viewBox`, which usvg has fitted into the size, or else all of the size.
fn page_of(document: &Document, size: kurbo::Size) -> Rect {
    let root = document.root_element();
    let is_fitted =
        root.attribute("preserveAspectRatio").is_none_or(|how| ["xMidYMid", "xMidYMid meet"].contains(&how));
    let view = root.attribute("viewBox").and_then(|it| it.parse::<svgtypes::ViewBox>().ok()).filter(|_| is_fitted);
    let fitted = view.map(|it| kurbo::Size::new(it.w, it.h) * (size.width / it.w).min(size.height / it.h));
    Rect::from_center_size(size.to_rect().center(), fitted.unwrap_or(size))
}

impl Tracer {
    fn group(&mut self, group: &Group, outer: Affine, opacity: f32) -> Result<()> {
        let (place, opacity, depth) =
            (outer * affine(group.transform()), opacity * group.opacity().get(), self.clips.len());
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.clips.push(Region(outlines(clip.root(), place * affine(clip.transform()), false)));
        }
        // Figma writes many a clip as a mask.
        self.clips.extend(
            group.mask().map(|mask| Region(outlines(mask.root(), place, mask.kind() == usvg::MaskType::Luminance))),
        );
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, place, opacity)?,
                Node::Path(path) if path.is_visible() => self.path(path, place, opacity)?,
                _ => {}
            }
        }
        self.clips.truncate(depth);
        Ok(())
    }

    /// A shape with both a stroke and a fill is drawn once, in whichever stands out more.
    fn path(&mut self, path: &usvg::Path, place: Affine, opacity: f32) -> Result<()> {
        let curve = curve(path);
        let bounds = (place * &curve).control_box();
        // A curve so large would take too many lines. A plot's straight line may well run that far off the page.
        let is_curved = curve.iter().any(|it| matches!(it, PathEl::QuadTo(..) | PathEl::CurveTo(..)));
        let is_too_large = !bounds.is_finite() || is_curved && bounds.size().max_side() > 1e7;
        if is_too_large || !bounds.overlaps(self.page) {
            return Ok(());
        }
        let stroke = path.stroke().map(|it| (it, self.ink(colour(it.paint()), opacity * it.opacity().get(), bounds)));
        let stroke_intensity = stroke.map_or(0.0, |(_, ink)| ink.intensity);
        if let Some(fill) = path.fill() {
            let (colour, opacity) = (colour(fill.paint()), opacity * fill.opacity().get());
            let loops = flattened(&(place * &curve), true);
            let outline = Outline::new(&loops, fill.rule() == usvg::FillRule::EvenOdd);
            let ink = self.ink(colour, opacity, bounds);
            if loops.len() == 1 && self.is_background(&outline) {
                self.background = Some(self.background.unwrap_or(Vec3::ONE).lerp(colour, opacity));
            } else if outline.area() > 0.0 || outline.edges.len() > 3 {
                self.fills.push((bounds, colour, opacity > 0.99 && outline.is_solid()));
                // A plot's fill is often in a colour, with a black edge that is meant to show.
                if ink.intensity > 2.0 * stroke_intensity {
                    return self.fill(&loops, outline, ink);
                }
            }
        }
        let Some((stroke, ink)) = stroke else { return Ok(()) };
        let mut lines = flattened(&(place * dashed(curve, stroke, place)), false);
        if stroke.linecap() == usvg::LineCap::Butt && stroke.dasharray().is_some() {
            let width = f64::from(stroke.width().get()) * place.determinant().abs().sqrt();
            lines.iter_mut().for_each(|points| turn_if_stubby(points, width));
        }
        self.draw(&lines, ink, stroke.linecap() != usvg::LineCap::Butt)
    }

    fn is_background(&self, outline: &Outline) -> bool {
        let most = 0.97 * self.page.area();
        let fills_page = |it: &Outline| it.bounds.intersect(self.page).area() > most && it.is_solid();
        // An icon that is a rounded square is not one.
        let has_corners = outline.area() > 0.995 * outline.bounds.area();
        has_corners
            && fills_page(outline)
            && self.clips.iter().all(|clip| clip.0.last().is_some_and(|it| !it.is_hole && fills_page(it)))
    }

    /// Where a clip cuts a fill, the clip's edge is part of the outline.
    fn fill(&mut self, loops: &[Vec<Point>], outline: Outline, ink: Ink) -> Result<()> {
        self.draw(loops, ink, true)?;
        let inner = outline.bounds.inflate(-TOLERANCE, -TOLERANCE);
        let crosses = |edge: &&Line| Rect::from_points(edge.p0, edge.p1).overlaps(inner);
        let edges = self.clips[1..].iter().flat_map(|clip| &clip.0).flat_map(|it| &it.edges);
        self.tests += edges.clone().count();
        let edges: Vec<_> = edges.filter(crosses).copied().collect();
        self.clips.push(Region(vec![outline]));
        edges.into_iter().try_for_each(|edge| self.line(edge, ink))?;
        self.clips.pop();
        Ok(())
    }

    fn draw(&mut self, lines: &[Vec<Point>], ink: Ink, has_dots: bool) -> Result<()> {
        for points in lines.iter().filter(|_| ink.intensity > 0.01) {
            let mut pieces = points.array_windows().map(|&[from, to]| Line::new(from, to));
            if has_dots && pieces.clone().map(|line| line.length()).sum::<f64>() < DOT_LENGTH / 2.0 {
                self.line(Line::new(points[0], points[0]), ink)?;
            } else {
                pieces.try_for_each(|line| if line.p0 == line.p1 { Ok(()) } else { self.line(line, ink) })?;
            }
        }
        Ok(())
    }

    fn line(&mut self, line: Line, ink: Ink) -> Result<()> {
        let is_on_page = self.page.contains(line.p0) && self.page.contains(line.p1);
        let mut parts = vec![line];
        for clip in &self.clips[usize::from(is_on_page)..] {
            for part in std::mem::take(&mut parts) {
                self.tests += clip.cut(part, &mut parts);
            }
        }
        for part in parts {
            let [from, to] = [part.p0, part.p1].map(|point| Vec2::new(point.x as f32, point.y as f32));
            match (line.p0 == line.p1, from == to) {
                (true, _) => self.picture.segments.push(Segment::timed(from, to, ink, DOT_LENGTH as f32)),
                // Rounding must not make a bright dot of a sliver.
                (false, true) => {}
                (false, false) => self.picture.line(from, to, ink),
            }
        }
        ensure!(self.picture.segments.len() <= MOST_ROWS, "more lines than the limit of {MOST_ROWS}");
        ensure!(self.tests <= MOST_TESTS, "its clips are too intricate: past the limit of {MOST_TESTS} tests");
        Ok(())
    }

    /// Ink is as bright as it stands out from what is under it, so black on white is light, and so is white on black.
    fn ink(&self, colour: Vec3, opacity: f32, bounds: Rect) -> Ink {
        let recent = || self.fills.iter().rev().take(64);
        let round = recent().find(|(fill, ..)| fill.inflate(0.5, 0.5).contains_rect(bounds));
        let under = round.or_else(|| recent().find(|(fill, ..)| fill.overlaps(bounds)));
        let backgrounds = match round {
            Some(&(_, panel, true)) => [Some(panel), None, None],
            _ => [under.map(|it| it.1), self.background.or(Some(Vec3::ONE)), self.background.or(Some(Vec3::ZERO))],
        };
        let contrast = backgrounds.iter().flatten().map(|it| (*it - colour).abs().max_element()).fold(0.0, f32::max);
        let is_grey = colour.max_element() - colour.min_element() < 0.12;
        let hue = if is_grey { Vec3::ONE } else { (colour / colour.max_element()).powf(2.2) };
        Ink::new(INTENSITY * opacity * contrast, (hue * 255.0).round().as_u8vec3().into())
    }
}

/// In sRGB. A gradient gives the mean of its stops.
fn colour(paint: &Paint) -> Vec3 {
    let of = |it: usvg::Color| glam::U8Vec3::new(it.red, it.green, it.blue).as_vec3() / 255.0;
    let mean =
        |stops: &[usvg::Stop]| stops.iter().map(|stop| of(stop.color())).sum::<Vec3>() / stops.len().max(1) as f32;
    match paint {
        Paint::Color(colour) => of(*colour),
        Paint::LinearGradient(gradient) => mean(gradient.stops()),
        Paint::RadialGradient(gradient) => mean(gradient.stops()),
        Paint::Pattern(_) => Vec3::splat(0.5),
    }
}

fn affine(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn curve(path: &usvg::Path) -> BezPath {
    let at = |it: usvg::tiny_skia_path::Point| Point::new(it.x.into(), it.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(at(to)),
        PathSegment::QuadTo(by, to) => PathEl::QuadTo(at(by), at(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.data().segments().map(element).collect()
}

/// Dashes that are finer than the beam, or past counting, make a whole line.
fn dashed(curve: BezPath, stroke: &usvg::Stroke, place: Affine) -> BezPath {
    let Some(dashes) = stroke.dasharray() else { return curve };
    let (period, scale) = (f64::from(dashes.iter().sum::<f32>()), place.determinant().abs().sqrt());
    if period * scale < 0.5 * dashes.len() as f64 || curve.perimeter(period) / period * dashes.len() as f64 > 1e6 {
        return curve;
    }
    // A dash of no length is a dot, if its ends are round.
    let dashes: Vec<_> = dashes.iter().map(|&dash| f64::from(dash).max(1e-4 * period)).collect();
    kurbo::dash(curve.iter(), f64::from(stroke.dashoffset()).rem_euclid(period), &dashes).collect()
}

/// A dash that is far wider than it is long, as the ticks of a dial are made, is a line the other way.
fn turn_if_stubby(points: &mut Vec<Point>, width: f64) {
    let (first, last) = (points[0], points[points.len() - 1]);
    if first != last && points.iter().all(|point| point.distance(first) < width / 4.0) {
        let half = (last - first).normalize().turn_90() * width / 2.0;
        *points = vec![first.midpoint(last) - half, first.midpoint(last) + half];
    }
}

/// The points of each part of a path. A fill closes every part.
fn flattened(path: &BezPath, is_fill: bool) -> Vec<Vec<Point>> {
    let mut parts: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, TOLERANCE, |element| match (element, parts.last_mut()) {
        (PathEl::LineTo(to), Some(part)) => part.push(to),
        (PathEl::ClosePath, Some(part)) => part.push(part[0]),
        _ => parts.extend(element.end_point().map(|start| vec![start])),
    });
    parts.retain(|part| part.len() > 1);
    parts.iter_mut().filter(|_| is_fill).for_each(|part| part.push(part[0]));
    parts
}

/// The areas that a clip or a mask paints. In a mask that goes by brightness, a dark one is a hole.
fn outlines(group: &Group, outer: Affine, has_holes: bool) -> Vec<Outline> {
    let place = outer * affine(group.transform());
    let outline = |area: BezPath, paint: &Paint, is_even_odd: bool| {
        let mut outline = Outline::new(&flattened(&(place * area), true), is_even_odd);
        outline.is_hole = has_holes && colour(paint).max_element() < 0.1;
        outline
    };
    let of_node = |node: &Node| match node {
        Node::Group(inner) => outlines(inner, place, has_holes),
        Node::Path(path) if path.is_visible() => {
            let fill = path.fill().map(|it| outline(curve(path), it.paint(), it.rule() == usvg::FillRule::EvenOdd));
            let stroke = path.stroke().map(|it| {
                let width = f64::from(it.width().get());
                let area = kurbo::stroke(curve(path), &kurbo::Stroke::new(width), &Default::default(), width / 100.0);
                outline(area, it.paint(), false)
            });
            fill.into_iter().chain(stroke).collect()
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(of_node).collect()
}
