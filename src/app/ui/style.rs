//! egui's set-up: the typeface, its spacing and colours, and its workarounds.

use crate::app::{
    layout::{GAP, Layout},
    theme::Look,
};
use bevy::asset::load_internal_asset;
use bevy::prelude::*;
use bevy_egui::egui::{self, FontData, FontDefinitions, FontFamily, FontId, Stroke};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass,
};

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn plugin(app: &mut App) {
    app.insert_resource(EguiGlobalSettings {
        enable_cursor_icon_updates: cfg!(not(target_family = "wasm")),
        ..default()
    });
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None }).add_systems(EguiPrimaryContextPass, apply);
    load_internal_asset!(app, bevy_egui::render::EGUI_SHADER_HANDLE, "egui.wgsl", Shader::from_wgsl);
    // Otherwise a letter that is new to the font's texture is missing for one frame.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems));
    app.add_systems(
        PreUpdate,
        let_egui_sleep.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// Fonts take effect on the pass after they are set.
pub fn is_ready(context: &egui::Context) -> bool {
    context.fonts(|fonts| fonts.families().contains(&bold(1.0).family))
}

pub fn apply(mut contexts: EguiContexts, look: Res<Look>, layout: Res<Layout>) -> Result {
    let context = contexts.ctx_mut()?;
    context.set_zoom_factor(layout.zoom);
    if !is_ready(context) {
        context.set_fonts(fonts());
        context.options_mut(|options| options.zoom_with_keyboard = false);
    }
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = egui::vec2(GAP, GAP);
        style.spacing.button_padding = egui::vec2(3.0, 0.0);
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 6.0,
            floating_width: 3.0,
            dormant_handle_opacity: 0.5,
            ..egui::style::ScrollStyle::floating()
        };
        style.spacing.scroll.fade.strength = 0.0;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let widgets = &mut style.visuals.widgets;
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            state.expansion = 0.0;
            state.bg_stroke = Stroke::NONE;
            state.fg_stroke.color = look.palette.quiet_text;
        }
        style.visuals.extreme_bg_color = look.palette.button;
        style.visuals.text_cursor.stroke = Stroke::new(2.0, look.palette.accent);
        // A blinking cursor would never let the window sleep.
        style.visuals.text_cursor.blink = false;
        style.visuals.selection.bg_fill = look.palette.accent;
        style.visuals.selection.stroke.color = look.palette.on_accent;
    });
    Ok(())
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces: [(_, &'static [u8]); 2] = [
        (regular(1.0).family, include_bytes!("../../../assets/fonts/Outfit-Regular.ttf")),
        (bold(1.0).family, include_bytes!("../../../assets/fonts/Outfit-SemiBold.ttf")),
    ];
    for (family, bytes) in faces {
        fonts.font_data.insert(family.to_string(), FontData::from_static(bytes).into());
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    fonts
}

/// bevy_egui reports the modifier keys on every frame, and egui repaints after any event.
fn let_egui_sleep(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| {
        let egui::Event::ModifiersChanged(now) = *event else { return true };
        let is_new = now != *last;
        *last = now;
        is_new
    });
}
