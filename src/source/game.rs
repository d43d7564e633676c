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
        self.effects.observe(&self.world, &self.rules, events, sound::is_on_beat(&self.world, &self.rules, events));
        events
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.workspace.events()
    }

    /// The sounds of the last tick.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        sound::cues(&self.world, &self.rules, self.events())
    }

    pub fn scene(&self, lag: f32, comfort: Comfort) -> Scene<'_> {
        Scene { world: &self.world, rules: &self.rules, lag, comfort }
    }

    /// The built-in look that it asks for now.
    pub fn look(&self) -> &str {
        self.rules.look(self.world.board.wave)
    }

    /// Starts the picture afresh with the field alone.
    pub(crate) fn draw_field(&mut self, lag: f32, comfort: Comfort, picture: &mut Picture) {
        self.draw_with(|_, _| {}, lag, comfort, picture);
    }

    /// Starts the picture afresh with all that a player sees.
    pub fn draw(&mut self, lag: f32, comfort: Comfort, picture: &mut Picture) {
        self.draw_with(draw::hud, lag, comfort, picture);
    }

    fn draw_with(&mut self, hud: fn(Scene, &mut Picture), lag: f32, comfort: Comfort, picture: &mut Picture) {
        let scene = Scene { world: &self.world, rules: &self.rules, lag, comfort };
        picture.clear(self.world.field.size);
        self.effects.draw(scene, picture);
        hud(scene, picture);
        scene.change_tube(picture);
    }
}
