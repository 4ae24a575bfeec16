// Lengths are in cells, from the middle of the quad, with y upwards. Light comes from above.
// Colours are mixed in sRGB, where highlights keep their hue.

#import bevy_render::color_operations::srgb_to_linear
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Shape {
    color: vec4<f32>,
    ink: vec4<f32>,
    form: vec4<f32>,
    detail: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shape: Shape;

const WHITE = vec3(1.0);

// Signed distances: negative inside.
fn rounded_box(p: vec2<f32>, half: vec2<f32>, radius: f32) -> f32 {
    let q = abs(p) - half + radius;
    return length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0) - radius;
}

// A disc in a game with gravity, and a tile in one without.
fn counter(p: vec2<f32>, size: f32) -> f32 {
    return rounded_box(p, vec2(size), mix(size - 0.29, size, shape.form.z));
}

fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

fn over(top: vec4<f32>, under: vec4<f32>) -> vec4<f32> {
    let alpha = top.a + under.a * (1.0 - top.a);
    return vec4(mix(under.rgb * under.a, top.rgb, top.a) / max(alpha, 0.0001), alpha);
}

// For the back and the frame, `detail` is columns, rows, rim and foot.
fn outline(p: vec2<f32>) -> f32 {
    let size = shape.detail.xy + vec2(2.0 * shape.detail.z, shape.detail.z + shape.detail.w);
    return rounded_box(p, size / 2.0, 0.3);
}

fn from_nearest_cell(p: vec2<f32>) -> vec2<f32> {
    let last = shape.detail.xy - 1.0;
    let q = p + last / 2.0 - vec2(0.0, (shape.detail.w - shape.detail.z) / 2.0);
    return q - clamp(round(q), vec2(0.0), last);
}

fn back(p: vec2<f32>, pixel: f32) -> vec4<f32> {
    let shadow = 0.3 * smoothstep(0.26, -0.2, outline(p + vec2(0.0, 0.08)));
    return over(vec4(shape.color.rgb, inside(outline(p) + 0.05, pixel)), vec4(0.0, 0.0, 0.01, shadow * shadow * 3.0));
}

fn frame(p: vec2<f32>, pixel: f32) -> vec4<f32> {
    let q = from_nearest_cell(p);
    let size = mix(0.45, 0.41, shape.form.z);
    let hole = counter(q, size);
    let edge = outline(p);
    var color = shape.color.rgb * (1.0 + 0.24 * p.y / shape.form.y);
    // The top edge and the lower lip of each hole catch the light.
    color = mix(color, WHITE, 0.24 * inside(-outline(p + vec2(0.0, 0.035)), pixel));
    color *= 1.0 - 0.25 * inside(-outline(p - vec2(0.0, 0.05)), pixel);
    let lip = inside(hole - 0.032, pixel) * clamp(-q.y / size, -1.0, 1.0);
    color = mix(color, WHITE, 0.22 * max(lip, 0.0)) * (1.0 + 0.35 * min(lip, 0.0));
    let shade = 0.55 * smoothstep(-0.05, 0.07, counter(q + vec2(0.0, 0.05), size));
    let face = over(vec4(color, inside(-hole, pixel)), vec4(0.0, 0.0, 0.02, shade));
    return vec4(face.rgb, face.a * inside(edge, pixel));
}

// `detail` is: a diamond rather than a ring, marked as the last move, lit.
fn piece(p: vec2<f32>, pixel: f32) -> vec4<f32> {
    let size = mix(0.42, 0.435, shape.form.z);
    let edge = counter(p, size);
    var color = shape.color.rgb * (1.0 + 0.16 * p.y);
    // A disc has a raised rim, and a tile is stitched like a patch.
    let groove = abs(counter(p, mix(0.345, 0.315, shape.form.z))) - 0.009;
    let along = select(p.x, p.y, abs(p.x) > abs(p.y));
    let stitch = max(shape.form.z, inside((abs(fract(along * 9.0) - 0.5) - 0.3) / 9.0, pixel));
    color = mix(color, shape.ink.rgb, mix(0.42, 0.2, shape.form.z) * inside(groove, pixel) * stitch);
    color = mix(color, shape.ink.rgb, 0.28 * inside(-edge - 0.012, pixel));

    let turned = vec2(p.x + p.y, p.x - p.y) * 0.7071;
    let emblem = mix(abs(length(p) - 0.145) - 0.042, rounded_box(turned, vec2(0.14), 0.03), shape.detail.x);
    color = mix(color, WHITE, 0.3 * inside(abs(emblem - 0.007) - 0.007, pixel) * saturate(-8.0 * p.y));
    color = mix(color, shape.ink.rgb, 0.82 * inside(emblem, pixel));
    let mark = abs(counter(p, mix(0.345, 0.315, shape.form.z)));
    color = mix(color, shape.ink.rgb, 0.6 * shape.detail.y * inside(mark - 0.04, pixel));
    color = mix(color, WHITE, shape.detail.y * inside(mark - 0.024, pixel));
    color = mix(color, WHITE, 0.4 * shape.detail.z);
    return vec4(color, inside(edge, pixel) * shape.color.a );
}

// A glowing outline. `detail` is its half width and half height, and its corner radius.
fn light(p: vec2<f32>, pixel: f32) -> vec4<f32> {
    let distance = abs(rounded_box(p, shape.detail.xy, shape.detail.z));
    let glow = vec4(shape.ink.rgb, 0.55 * pow(saturate(1.0 - distance / 0.2), 3.0));
    let lit = over(vec4(shape.color.rgb, inside(distance - 0.028, pixel)), glow);
    return vec4(lit.rgb, lit.a * shape.color.a);
}

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let p = (mesh.uv - 0.5) * shape.form.xy * vec2(1.0, -1.0);
    let pixel = 1.2 * length(dpdx(p));
#ifdef BACK
    let color = back(p, pixel);
#else ifdef FRAME
    let color = frame(p, pixel);
#else ifdef PIECE
    let color = piece(p, pixel);
#else
    let color = light(p, pixel);
#endif
    return vec4(srgb_to_linear(color.rgb), color.a);
}
