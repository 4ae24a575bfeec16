//! Everything but the board itself, made of egui's widgets. Drawing also lists the [`Controls`].

mod button;
mod faces;
mod header;
mod icons;
mod kit;
mod messages;
mod pictures;
mod play;
mod screens;
mod style;

use super::{Controls, Screen};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub fn plugin(app: &mut App) {
    let screens = (
        play::draw.run_if(|screen: Res<State<Screen>>| screen.shows_board()),
        screens::menus::draw_menu.run_if(in_state(Screen::Menu)),
        screens::menus::draw_more.run_if(in_state(Screen::More)),
        screens::menus::draw_question.run_if(|screen: Res<State<Screen>>| matches!(**screen, Screen::Confirm(_))),
        screens::moves::draw.run_if(in_state(Screen::Moves)),
        screens::new_game::draw.run_if(in_state(Screen::NewGame)),
        screens::invite::draw.run_if(in_state(Screen::Invite)),
        screens::course::draw.run_if(in_state(Screen::Course)),
        screens::themes::draw.run_if(in_state(Screen::Themes)),
        screens::games::draw.run_if(in_state(Screen::Games)),
        screens::settings::draw.run_if(in_state(Screen::Settings)),
        screens::help::draw.run_if(in_state(Screen::Help)),
    );
    let drawing = (forget_controls, messages::start_answers_at_the_top, screens.chain()).chain();
    app.add_plugins(style::plugin).add_systems(EguiPrimaryContextPass, drawing.after(style::apply));
}

fn forget_controls(mut controls: ResMut<Controls>) {
    *controls = Controls::default();
}
