//! One colour for each triangle: base colour factor × vertex colours × base colour texture.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::Affine2;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Image, Index};
use image::RgbaImage;
use tickhost_core::math::{self, Vec2, Vec3};

use super::document::{Document, malformed};
use super::{accessor, uri};
use crate::{Color, LevelError};

/// Textures are shrunk to this. It keeps a palette's cells apart, and blurs a photograph's grain.
const MAX_SIDE_PX: u32 = 512;
/// In linear light, for a surface with no material or with a texture that could not be read.
const GREY: Vec3 = Vec3::splat(0.5);
/// Where a triangle is sampled, as the weights of its corners.
const SAMPLES: [[f32; 3]; 7] = [
    [0.334, 0.333, 0.333],
    [0.7, 0.15, 0.15],
    [0.15, 0.7, 0.15],
    [0.15, 0.15, 0.7],
    [0.12, 0.44, 0.44],
    [0.44, 0.12, 0.44],
    [0.44, 0.44, 0.12],
];

pub(super) struct Painter<'a> {
    document: &'a Document<'a>,
    /// By image index. `None` was warned about.
    pictures: BTreeMap<usize, Option<Picture>>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, pictures: BTreeMap::new() }
    }

    pub(super) fn paint(
        &mut self,
        primitive: &Primitive,
        triangles: &[[usize; 3]],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Color>, LevelError> {
        let document = self.document;
        let tints: Vec<[f64; 3]> = attribute(document, primitive, Semantic::Colors(0))?;
        let (factor, texture) = match primitive.material {
            Some(index) => base_color(document.get("materials", index)?),
            None => (if tints.is_empty() { GREY } else { Vec3::ONE }, None),
        };
        let texels = match texture {
            Some(info) => self.texels(primitive, info, triangles, warnings)?,
            None => vec![Vec3::ONE; triangles.len()],
        };
        let tint = |n: usize| tints.get(n).map_or(Vec3::ONE, |rgb| rgb.map(|x| x as f32).into());
        let color = |(triangle, texel): (&[usize; 3], Vec3)| {
            let tint = triangle.map(tint).iter().sum::<Vec3>() / 3.0;
            Color((factor * tint * texel).to_array().map(to_srgb))
        };
        Ok(triangles.iter().zip(texels).map(color).collect())
    }

    /// The mean of a texture over each triangle.
    fn texels(
        &mut self,
        primitive: &Primitive,
        info: &Info,
        triangles: &[[usize; 3]],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Vec3>, LevelError> {
        let document = self.document;
        let texture = document.get("textures", info.index)?;
        let webp = texture.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp"));
        let webp = webp.and_then(|webp| webp["source"].as_u64()?.try_into().ok());
        let source = webp.map_or(texture.source, Index::new);
        let picture = self.pictures.entry(source.value()).or_insert_with(|| {
            let name = format!("textures[{}]", info.index);
            let warn = |error| warnings.push(format!("{name} is drawn grey: {error}"));
            Picture::load(document, source).map_err(warn).ok()
        });
        let Some(picture) = picture else { return Ok(vec![GREY; triangles.len()]) };

        let moved = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref());
        let set = moved.and_then(|moved| moved.tex_coord).unwrap_or(info.tex_coord);
        let transform = moved.map_or(Affine2::IDENTITY, |moved| {
            let (scale, offset) = (moved.scale.0.into(), moved.offset.0.into());
            Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset)
        });
        let uvs: Vec<[f64; 2]> = attribute(document, primitive, Semantic::TexCoords(set))?;
        let uv = |n: usize| Some(transform.transform_point2(uvs.get(n)?.map(|x| x as f32).into()));
        let sampler = texture.sampler.and_then(|sampler| document.root.get(sampler));
        let wraps = sampler.map(|sampler| [sampler.wrap_s, sampler.wrap_t]).unwrap_or_default();
        let wraps =
            wraps.map(|wrap| if let Valid(wrap) = wrap { wrap } else { WrappingMode::Repeat });
        let texel = |triangle: &[usize; 3]| match triangle.map(uv) {
            [Some(a), Some(b), Some(c)] => picture.over([a, b, c], wraps),
            _ => picture.mean,
        };
        Ok(triangles.iter().map(texel).collect())
    }
}

/// Empty if the primitive lacks it.
fn attribute<const N: usize>(
    document: &Document,
    primitive: &Primitive,
    semantic: Semantic,
) -> Result<Vec<[f64; N]>, LevelError> {
    let index = primitive.attributes.get(&Valid(semantic));
    index.map_or(Ok(Vec::new()), |&index| accessor::read(document, index))
}

fn base_color(material: &gltf::json::Material) -> (Vec3, Option<&Info>) {
    let metal = &material.pbr_metallic_roughness;
    match material.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        Some(gloss) => (Vec3::from_slice(&gloss.diffuse_factor.0), gloss.diffuse_texture.as_ref()),
        None => (Vec3::from_slice(&metal.base_color_factor.0), metal.base_color_texture.as_ref()),
    }
}

struct Picture {
    pixels: RgbaImage,
    /// The linear light of each sRGB byte.
    linear: [f32; 256],
    mean: Vec3,
}

impl Picture {
    fn load(document: &Document, index: Index<Image>) -> Result<Self, LevelError> {
        let unreadable = |problem: String| LevelError::new(problem, "save it as PNG, JPEG or WebP");
        let image = document.root.get(index).ok_or_else(|| unreadable("it has no image".into()))?;
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => Cow::Owned(uri::load(uri, document.folder)?),
            (None, Some(view)) => Cow::Borrowed(document.view(view)?.0),
            (None, None) => return Err(malformed("its image has no data")),
        };
        let mut image = image::load_from_memory(&bytes)
            .map_err(|error| unreadable(format!("its image cannot be decoded ({error})")))?;
        if image.width() == 0 || image.height() == 0 {
            return Err(unreadable("its image is empty".into()));
        }
        if image.width().max(image.height()) > MAX_SIDE_PX {
            image = image.thumbnail(MAX_SIDE_PX, MAX_SIDE_PX);
        }
        let linear = std::array::from_fn(|byte| to_linear(byte as f32 / 255.0));
        let mut picture = Self { pixels: image.into_rgba8(), linear, mean: GREY };
        picture.mean = picture.average(picture.pixels.pixels().map(|pixel| pixel.0));
        Ok(picture)
    }

    /// The mean over a triangle of texture coordinates.
    fn over(&self, [a, b, c]: [Vec2; 3], wraps: [WrappingMode; 2]) -> Vec3 {
        // A few samples say nothing about a triangle that the whole texture is tiled over.
        if (b - a).perp_dot(c - a).abs() > 1.5 {
            return self.mean;
        }
        let pixel = |along: f32, side: u32, wrap: WrappingMode| {
            let along = match wrap {
                WrappingMode::Repeat => along - along.floor(),
                WrappingMode::MirroredRepeat => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
                WrappingMode::ClampToEdge => along,
            };
            ((along * side as f32) as u32).min(side - 1)
        };
        self.average(SAMPLES.iter().map(|weights| {
            let uv = a * weights[0] + b * weights[1] + c * weights[2];
            let (width, height) = self.pixels.dimensions();
            self.pixels.get_pixel(pixel(uv.x, width, wraps[0]), pixel(uv.y, height, wraps[1])).0
        }))
    }

    /// In linear light. Clear pixels do not count, so that a leaf has the leaf's colour.
    fn average(&self, pixels: impl Iterator<Item = [u8; 4]>) -> Vec3 {
        let sum: glam::DVec4 = pixels
            .map(|[red, green, blue, alpha]| {
                let light = Vec3::from([red, green, blue].map(|n| self.linear[usize::from(n)]));
                light.as_dvec3().extend(1.0) * f64::from(alpha)
            })
            .sum();
        if sum.w > 0.0 { (sum.truncate() / sum.w).as_vec3() } else { self.mean }
    }
}

fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { math::pow((srgb + 0.055) / 1.055, 2.4) }
}

fn to_srgb(linear: f32) -> u8 {
    let curve = 1.055 * math::pow(linear, 1.0 / 2.4) - 0.055;
    (255.0 * if linear <= 0.003_130_8 { linear * 12.92 } else { curve }).round() as u8
}
