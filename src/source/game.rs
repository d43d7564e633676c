//! A world with its rules and its sparks: what is played, watched or rendered.

use crate::{
    draw::{self, Comfort, Effects, Scene},
    picture::Picture,
    rules::Rules,
    sim::{Commands, Event, Workspace, World},
    sound::{self, Cue},
};

pub struct Game {
    pub rules: Rules,
    pub world: World,
    pub workspace: Workspace,
    effects: Effects,
}

impl Game {
    pub fn new(rules: Rules, mut world: World) -> Self {
        world.make_room(&rules);
        Self { rules, world, workspace: Workspace::default(), effects: Effects::default() }
    }

    pub fn step(&mut self, commands: Commands) -> &[Event] {
        let events = self.world.step(&self.rules, commands, &mut self.workspace);
        self.effects.observe(&self.world, &self.rules, events);
        events
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.workspace.events()
    }

    /// The sounds of the last tick.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        sound::cues(&self.world, self.events())
    }

    pub fn scene(&self, lag: f32, comfort: Comfort) -> Scene<'_> {
        Scene { world: &self.world, rules: &self.rules, lag, comfort }
    }

    /// Starts the picture afresh with the field alone.
    pub(crate) fn draw_field(&self, lag: f32, comfort: Comfort, picture: &mut Picture) {
        picture.clear(self.world.field.size);
        self.scene(lag, comfort).draw(picture);
        self.effects.draw(self.scene(lag, comfort), picture);
    }

    /// Starts the picture afresh with all that a player sees.
    pub fn draw(&self, lag: f32, comfort: Comfort, picture: &mut Picture) {
        self.draw_field(lag, comfort, picture);
        draw::hud(self.scene(lag, comfort), picture);
    }
}
