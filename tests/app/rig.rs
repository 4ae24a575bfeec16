use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::render::{RenderPlugin, settings::WgpuSettings};
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowEvent, WindowResized};
use fourfold::app::{Announcement, Control, Controls, Layout, Piece, Play, Screen, View};
use fourfold::session::{Intent, Session};
use fourfold::store::Store;
use std::collections::HashSet;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(20);

pub const PHONE: (f32, f32) = (360.0, 640.0);
pub const PHONE_ON_ITS_SIDE: (f32, f32) = (640.0, 360.0);
pub const DESKTOP: (f32, f32) = (1280.0, 720.0);

pub struct Rig {
    pub app: App,
    pub window: Entity,
    pub pad: Entity,
    /// All that a screen reader has been told.
    pub heard: String,
}

pub fn session_after(commands: &str) -> Session {
    let mut session = Session::new(Store::default(), fourfold::random(Some(1)));
    session.set_page("https://example.org/fourfold/".into());
    commands.split("; ").for_each(|command| session.handle(Intent::Command(command.into())));
    session.take_events();
    session
}

impl Rig {
    /// Starts after these commands, which are separated by semicolons.
    pub fn new(commands: &str) -> Self {
        Self::with(session_after(commands))
    }

    pub fn sized(commands: &str, (width, height): (f32, f32)) -> Self {
        let mut rig = Self::new(commands);
        rig.resize(width, height);
        rig.frames(3);
        rig
    }

    pub fn with(mut session: Session) -> Self {
        session.save_in_background(|| {});
        let plugins = DefaultPlugins
            .set(RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::audio::AudioPlugin>()
            .disable::<bevy::gilrs::GilrsPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        fourfold::app::add_game(&mut app, session);
        app.add_plugins(crate::text::plugin);
        app.finish();
        // The tests run side by side already.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
        }
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let pad = app.world_mut().spawn_empty().id();
        let mut rig = Self { app, window, pad, heard: String::new() };
        rig.plug(true);
        rig.frames(4);
        rig
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message).unwrap();
    }

    /// Bevy sends each of these twice: alone, and in the window's own order.
    pub fn window_event(&mut self, event: impl Message + Clone + Into<WindowEvent>) {
        self.send(event.clone().into());
        self.send(event);
    }

    /// Each is 20 ms long.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            let mut announcements = self.app.world_mut().resource_mut::<Messages<Announcement>>();
            self.heard.extend(announcements.drain().map(|Announcement(words)| words + "\n"));
            self.assert_pieces_match_the_game();
        }
    }

    /// Until nothing is thinking or moving.
    pub fn settle(&mut self) {
        self.think();
        self.frames(50);
    }

    pub fn think(&mut self) {
        self.frames(1);
        self.until("the thinking to end", |rig| rig.get::<Play>().question().is_none());
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, has_happened: impl Fn(&Self) -> bool) {
        for _ in 0..100_000 {
            if has_happened(self) {
                return;
            }
            self.frames(1);
        }
        panic!("gave up waiting for {what}");
    }

    pub fn moves(&self) -> String {
        self.get::<Play>().shown().line.to_string()
    }

    pub fn pieces(&mut self) -> Vec<&Piece> {
        self.app.world_mut().query::<&Piece>().iter(self.app.world()).collect()
    }

    fn assert_pieces_match_the_game(&mut self) {
        let shown: Vec<_> =
            self.pieces().iter().filter(|piece| !piece.is_leaving).map(|piece| (piece.cell, piece.side)).collect();
        let game: HashSet<_> = self.get::<Play>().pieces().iter().collect();
        assert_eq!((shown.len(), shown.into_iter().collect()), (game.len(), game));
    }

    pub fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    pub fn has(&self, id: &str) -> bool {
        self.get::<Controls>().get(id).is_some()
    }

    #[track_caller]
    pub fn control(&self, id: &str) -> &Control {
        self.get::<Controls>().get(id).unwrap_or_else(|| panic!("there is no {id} on the screen"))
    }

    /// The middle of a control, in the window's pixels.
    #[track_caller]
    pub fn place_of(&self, id: &str) -> Vec2 {
        let centre = self.control(id).on_screen(self.get::<View>().scroll).center();
        Vec2::new(centre.x, centre.y) * self.get::<Layout>().zoom
    }

    /// Lets time pass without frames, as in a window that sleeps.
    pub fn pause(&mut self, milliseconds: u64) {
        for step in [Duration::from_millis(milliseconds), FRAME] {
            self.app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
            self.frames(1);
        }
    }

    /// Clicks each of these controls, which are separated by spaces, without hurry.
    #[track_caller]
    pub fn press(&mut self, ids: &str) {
        for id in ids.split_whitespace() {
            self.scroll_to(id);
            self.click(id);
            self.frames(1);
            self.pause(600);
        }
    }

    #[track_caller]
    pub fn scroll_to(&mut self, id: &str) {
        let (control, controls) = (self.control(id), self.get::<Controls>());
        if control.scrolls && !controls.scroller.contains_rect(control.on_screen(self.get::<View>().scroll)) {
            self.send(fourfold::app::Gesture::ScrollTo(control.rect.center().y - controls.scroller.center().y));
            self.frames(1);
        }
    }

    pub fn point(&mut self, position: Vec2) {
        self.window_event(CursorMoved { window: self.window, position, delta: None });
    }

    pub fn mouse(&mut self, state: ButtonState) {
        self.window_event(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.point(position);
        self.mouse(Pressed);
        self.mouse(Released);
    }

    #[track_caller]
    pub fn click(&mut self, id: &str) {
        self.click_at(self.place_of(id));
    }

    pub fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.window_event(TouchInput { phase, position, window: self.window, force: None, id });
    }

    pub fn key(&mut self, logical_key: Key, state: ButtonState) {
        self.key_at(KeyCode::Unidentified(NativeKeyCode::Unidentified), logical_key, state);
    }

    pub fn key_at(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window };
        self.window_event(input);
    }

    pub fn tap_key(&mut self, key: Key) {
        self.key(key.clone(), Pressed);
        self.key(key, Released);
    }

    /// Types a line and Enter, all within one frame.
    pub fn type_line(&mut self, text: &str) {
        text.chars().for_each(|character| self.tap_key(Key::Character(character.to_string().into())));
        self.tap_key(Key::Enter);
    }

    pub fn plug(&mut self, is_in: bool) {
        let connected = GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
        self.send(GamepadConnectionEvent::new(
            self.pad,
            if is_in { connected } else { GamepadConnection::Disconnected },
        ));
    }

    pub fn button(&mut self, button: GamepadButton, value: f32) {
        self.send(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(self.pad, button, value)));
    }

    pub fn tap_button(&mut self, button: GamepadButton) {
        self.button(button, 1.0);
        self.button(button, 0.0);
    }

    pub fn stick(&mut self, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(self.pad, axis, value)));
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
    }
}
