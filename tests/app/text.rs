//! No words are cut short, off the screen, or on top of others.

use crate::rig::{DESKTOP, PHONE, PHONE_ON_ITS_SIDE, Rig};
use crate::screens::SETUPS;
use bevy::prelude::*;
use bevy_egui::egui::{self, epaint::ClippedShape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use fourfold::app::{Controls, Layout, Play, Screen};
use fourfold::archive::Settings;
use fourfold::session::Intent;

/// What the last frame painted.
#[derive(Resource, Default)]
struct Painted(Vec<ClippedShape>);

pub fn plugin(app: &mut App) {
    let keep = |output: Single<&EguiFullOutput>, mut painted: ResMut<Painted>| {
        painted.0 = output.0.iter().flat_map(|output| output.shapes.clone()).collect();
    };
    let between = keep.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.init_resource::<Painted>().add_systems(PostUpdate, between);
}

fn faults(rig: &Rig) -> Vec<String> {
    let (controls, mut faults, mut earlier) = (rig.get::<Controls>(), Vec::new(), Vec::<(egui::Rect, &str)>::new());
    let screen = egui::Rect::from_min_size(default(), rig.get::<Layout>().size);
    for ClippedShape { clip_rect, shape } in &rig.get::<Painted>().0 {
        let text = match shape {
            egui::Shape::Text(text) if !text.galley.is_empty() => text,
            // A card hides what was painted before it.
            egui::Shape::Rect(card) if card.fill.a() > 128 => {
                earlier.retain(|(rect, _)| !card.rect.intersects(*rect) || card.rect.width() < 200.0);
                continue;
            }
            _ => continue,
        };
        let (rect, words) = (text.galley.mesh_bounds.translate(text.pos.to_vec2()).shrink(1.0), text.galley.text());
        if text.galley.elided && controls.get("read-on").is_none() {
            faults.push(format!("{words:?} is cut short"));
        }
        let room = clip_rect.intersect(screen);
        if rect.left() < room.left() || rect.right() > room.right() {
            faults.push(format!("{words:?} runs off the side"));
        }
        let rect = rect.intersect(room);
        let is_over_a_button = |control: &&fourfold::app::Control| {
            let inner = control.rect.expand(1.0);
            control.takes_focus()
                && !control.scrolls
                && control.role.cell().is_none()
                && inner.contains(rect.center())
                && !inner.contains_rect(rect)
        };
        if rig.screen() == Screen::Board && rect.is_positive() && !rig.has("answer") {
            faults.extend(
                controls
                    .all
                    .iter()
                    .find(is_over_a_button)
                    .map(|button| format!("{words:?} spills out of {}", button.id)),
            );
        }
        if rect.is_positive() {
            let under = earlier.iter().find(|(other, _)| other.intersects(rect));
            faults.extend(under.map(|(_, other)| format!("{words:?} lies over {other:?}")));
            earlier.push((rect, words));
        }
    }
    faults
}

#[test]
fn all_text_fits_on_every_screen() {
    let (mut rig, mut found) = (Rig::new("last"), Vec::new());
    for setup in SETUPS {
        rig.stage(setup);
        for ((width, height), scale) in [
            (PHONE, 100),
            (PHONE, 110),
            (PHONE_ON_ITS_SIDE, 100),
            (PHONE_ON_ITS_SIDE, 110),
            (DESKTOP, 100),
            (DESKTOP, 200),
        ] {
            rig.app.world_mut().resource_mut::<Play>().handle(Intent::Configure(Settings { scale, ..default() }));
            rig.resize(width, height);
            rig.frames(3);
            assert!(!rig.get::<Painted>().0.is_empty());
            found.extend(
                faults(&rig).into_iter().map(|fault| format!("{fault}: {setup:?} at {width}x{height}, {scale}%")),
            );
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
