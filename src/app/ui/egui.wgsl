// In place of bevy_egui's own shader, with the same bindings. That one decodes a colour while it is
// still multiplied by its opacity, which darkens every smoothed edge on a light background.

#import bevy_render::color_operations::srgb_to_linear

struct Placement {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var glyphs: texture_2d<f32>;
@group(1) @binding(1) var glyph_sampler: sampler;

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) color: vec4<f32>) -> Corner {
    return Corner(vec4(position * placement.scale + placement.translation, 0.0, 1.0), color, uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
    let opacity = corner.color.a;
    let color = srgb_to_linear(corner.color.rgb / max(opacity, 0.0001));
    return textureSample(glyphs, glyph_sampler, corner.uv) * vec4(color * opacity, opacity);
}
