//! The colour that each imported triangle gets.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;
use tickhost_level::Color;

use crate::assert_says;
use crate::model::{Model, data_uri};

const RED: Color = Color([200, 0, 0]);
const BLUE: Color = Color([0, 0, 200]);

fn colors(model: &Model) -> Vec<Color> {
    model.import().unwrap().level.meshes[0].colors.clone()
}

/// A floor whose first triangle lies on the red half of a texture, and its second on the blue.
fn textured(format: ImageFormat) -> Model {
    let image = RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { RED.0 } else { BLUE.0 }));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();

    let mut model = Model::with_floor(3.0);
    let uvs = model.floats(&[[0.0, 0.5], [0.5, 0.0], [0.5, 1.0], [1.0, 0.5]]);
    model.push("images", json!({"uri": data_uri(bytes.get_ref())}));
    model.push("textures", json!({"source": 0}));
    model.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    model.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
    model.primitive()["material"] = 0.into();
    model
}

#[test]
fn factor_times_vertex_colour_in_linear_light() {
    let mut model = Model::with_floor(3.0);
    model.push("materials", json!({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.5, 1]}}));
    model.primitive()["material"] = 0.into();
    assert_eq!(colors(&model), [Color([255, 188, 188])]);
    model.primitive()["attributes"]["COLOR_0"] = model.floats(&[[0.0, 1.0, 0.5, 1.0]; 4]).into();
    assert_eq!(colors(&model), [Color([0, 188, 137])]);
}

#[test]
fn texture_formats() {
    assert_eq!(colors(&textured(ImageFormat::Png)), [RED, BLUE]);

    let mut webp = textured(ImageFormat::WebP);
    webp.json["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
    assert_eq!(colors(&webp), [RED, BLUE]);

    let lossy = colors(&textured(ImageFormat::Jpeg));
    assert!(lossy[0].0[0].abs_diff(200) < 9 && lossy[1].0[2].abs_diff(200) < 9, "{lossy:?}");
}

#[test]
fn texture_transform_and_wrapping() {
    let mut model = textured(ImageFormat::Png);
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"offset": [0.5, 0]}});
    assert_eq!(colors(&model), [BLUE, RED]);
    model.json["textures"][0]["sampler"] = model.push("samplers", json!({"wrapS": 33071})).into();
    assert_eq!(colors(&model), [BLUE]);
}

#[test]
fn unreadable_texture_warns() {
    for (uri, words) in [("gone.png", "`gone.png` is missing"), ("data:,junk", "cannot be decoded")]
    {
        let mut model = textured(ImageFormat::Png);
        model.json["images"][0]["uri"] = uri.into();
        assert_says(&model.import().unwrap().warnings[0], &["textures[0]", words]);
        assert_eq!(colors(&model), [Color([188; 3])]);
    }
}
