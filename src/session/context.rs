use super::{Coaching, Ending, Event, Prompt, Refusal, Remark};
use crate::Random;
use crate::archive::{Archive, Scene};

/// What playing, studying and exercising all work with.
pub struct Context {
    pub archive: Archive,
    pub coaching: Coaching,
    pub random: Random,
    pub events: Vec<Event>,
}

impl Context {
    pub fn say(&mut self, remark: Remark) {
        self.events.push(Event::Said(remark));
    }

    pub fn prompt(&mut self, prompt: Prompt) {
        self.events.push(Event::Spoken(Remark::Prompt(prompt)));
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.events.push(Event::Refused(refusal));
    }

    /// `scene` has just its first piece, which has changed sides.
    pub fn report_swap(&mut self, scene: Scene) {
        self.events.extend(scene.pieces().next().map(|(cell, side)| Event::Moved(cell, side)));
        self.say(Remark::Swapped(scene));
    }

    /// Tells of the last move of `scene`, and of the end if that was it.
    pub fn report_move(&mut self, scene: Scene, remark: fn(Scene) -> Remark) {
        self.events.extend(scene.pieces().last().map(|(cell, side)| Event::Moved(cell, side)));
        let ending = Ending::of(&scene);
        self.say(remark(scene));
        self.events.extend(ending.map(Event::Ended));
    }
}
