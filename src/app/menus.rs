//! The pages of menus: what is on each, and what choosing it does.

use super::{App, Reason, Stage, Standing, initials::Initials, panel::Panel};
use crate::{
    draw::page::{Label, Menu},
    input::{Action, Nav, Seat},
    looks::BUILT_IN_LOOKS,
    sound::Sound,
    store::{LEVELS, Level, Players, Score, Settings},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    /// Of this table, by its place in the list of them.
    Scores(usize),
    Pause,
    /// Asks before a game with a score is ended.
    GiveUp(Reason, Standing),
    Settings,
    Picture,
    Sound,
    Access,
    Controls(Seat),
    /// Waits for the control to bind.
    Capture(Seat, Action),
    Initials(Box<Initials>),
    Results,
}

pub(super) struct Open {
    pub page: Page,
    pub selected: usize,
}

pub(super) struct Row {
    pub label: Label,
    pub act: Act,
}

#[derive(Clone)]
pub(super) enum Act {
    Do(fn(&mut App)),
    /// Takes 1 or -1.
    Step(fn(&mut App, i32)),
    Level(Level),
    Switch(fn(&mut Settings) -> &mut bool),
    Open(Page),
    Watch(String),
    GiveUp(Reason),
}

pub(super) fn button(name: &str, act: Act) -> Row {
    Row { label: Label { name: name.into(), ..Label::default() }, act }
}

pub(super) fn choice(name: &str, value: impl ToString, act: Act) -> Row {
    Row { label: Label { name: name.into(), value: Some(value.to_string()), arrows: true }, act }
}

/// The neighbour of `index` in a ring of `count`.
pub(super) fn around(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

/// The neighbour of `current` in a ring of options.
pub(super) fn cycled<T: PartialEq + Clone>(options: &[T], current: &T, step: i32) -> T {
    options[around(options.iter().position(|option| option == current).unwrap_or(0), step, options.len())].clone()
}

pub(super) fn on_off(on: bool) -> &'static str {
    if on { "ON" } else { "OFF" }
}

/// One line of a score table. The font is fixed-width, so the columns line up.
pub(super) fn score_line(rank: usize, score: &Score) -> String {
    let mark = if score.assisted { '*' } else { ' ' };
    format!("{rank:2}. {:3.3} {:8}{mark} {:10.10}", score.initials, score.score, score.date)
}

/// A setting that cannot be had here.
pub(super) fn not_offered(name: &str, explain: fn(&mut App)) -> Row {
    Row { label: Label { name: name.into(), value: Some("NOT OFFERED".into()), arrows: false }, act: Act::Do(explain) }
}

impl App {
    /// Where the rows of the page that is showing are.
    pub(super) fn menu(&self) -> Menu {
        let (top, step, half_width) = match self.page() {
            // Continue goes above the rest, so that no row moves from under the pointer as the mode changes.
            Some(Page::Title) if self.left_game().is_some() => (261.0, 44.0, 215.0),
            Some(Page::Title) => (305.0, 44.0, 215.0),
            Some(Page::Scores(_)) => (200.0, 38.0, 235.0),
            Some(Page::Results) => (590.0, 38.0, 190.0),
            Some(Page::Pause | Page::Settings) => (300.0, 48.0, 190.0),
            Some(Page::GiveUp(..)) => (420.0, 48.0, 240.0),
            Some(Page::Controls(_)) => (195.0, 40.0, 350.0),
            Some(Page::Capture(..)) => (400.0, 42.0, 320.0),
            _ => (230.0, 42.0, 320.0),
        };
        Menu { top, step, half_width, centred: matches!(self.page(), Some(Page::Title | Page::Scores(_))) }
    }

    /// The rows of the page that is showing, in words.
    pub fn row_texts(&mut self) -> Vec<String> {
        let text = |Label { name, value, .. }| [Some(name), value].into_iter().flatten().collect::<Vec<_>>().join(": ");
        self.rows().into_iter().map(|row| text(row.label)).collect()
    }

    pub fn selected_row(&self) -> usize {
        self.pages.last().map_or(0, |open| open.selected)
    }

    pub(super) fn open(&mut self, page: Page) {
        self.pages.push(Open { page, selected: 0 });
        self.navigator.stop_repeating();
    }

    pub(super) fn rows(&mut self) -> Vec<Row> {
        let back = button("BACK", Act::Do(Self::go_back));
        let settings = button("SETTINGS", Act::Open(Page::Settings));
        let to_title = button("TITLE SCREEN", Act::Do(Self::show_title));
        let [brightness, glow, afterglow, volume, effects, heartbeat, speed, _] = LEVELS.map(|level| self.level(level));
        match self.page().cloned() {
            None | Some(Page::Initials(_)) => Vec::new(),
            Some(Page::Capture(..)) => vec![button("CANCEL", Act::Do(Self::go_back))],
            Some(Page::Title) => self.title_rows(),
            Some(Page::Scores(index)) => {
                let (id, title) = self.modes.tables(&self.scores).swap_remove(index);
                let table = self.scores.table(&id);
                let entries = (1..)
                    .zip(table)
                    .map(|(rank, score)| button(&score_line(rank, score), Act::Watch(score.replay.clone())));
                let chooser = choice("MODE", title, Act::Step(Self::step_score_table));
                [chooser].into_iter().chain(entries).chain([back]).collect()
            }
            Some(Page::Pause) => vec![
                button("RESUME", Act::Do(Self::go_back)),
                button("RESTART", Act::Do(|app| app.ask_to_give_up(Reason::Restart))),
                settings,
                button("END GAME", Act::Do(|app| app.ask_to_give_up(Reason::End))),
                to_title,
                button("QUIT", Act::Do(Self::quit)),
            ],
            Some(Page::GiveUp(reason, _)) => {
                let yes = match reason {
                    Reason::Restart => "YES, RESTART",
                    Reason::NewGame => "YES, START A NEW GAME",
                    Reason::End => "YES, END IT",
                };
                vec![button("NO, KEEP IT", Act::Do(Self::go_back)), button(yes, Act::GiveUp(reason))]
            }
            Some(Page::Results) => {
                let Stage::Play(session) = &self.stage else { return vec![to_title] };
                vec![
                    button("PLAY AGAIN", Act::Do(Self::play_again)),
                    button("WATCH REPLAY", Act::Watch(session.name.clone())),
                    to_title,
                ]
            }
            Some(Page::Settings) => vec![
                button("PICTURE", Act::Open(Page::Picture)),
                button("SOUND", Act::Open(Page::Sound)),
                button("CONTROLS", Act::Open(Page::Controls(Seat::Alone))),
                button("ACCESS", Act::Open(Page::Access)),
                button("TUNE THE TUBE", Act::Do(|app| app.panel = Some(Panel::default()))),
                back,
            ],
            Some(Page::Picture) => {
                let or_auto = |name: &str| if name.is_empty() { "AUTO".into() } else { name.to_uppercase() };
                let look = self.styling.forced_look().unwrap_or(self.settings.look.clone());
                let mut hdr = self.switch("HDR", |it| &mut it.hdr);
                if !self.machine.offers_hdr && !self.settings.hdr {
                    hdr = not_offered("HDR", |app| app.tell("This screen and driver do not offer HDR."));
                }
                vec![
                    choice("LOOK", or_auto(&look), Act::Step(Self::step_look)),
                    brightness,
                    glow,
                    afterglow,
                    choice("FULLSCREEN", on_off(self.wants_fullscreen()), Act::Step(|app, _| app.toggle_fullscreen())),
                    choice("MONITOR", or_auto(&self.settings.monitor), Act::Step(Self::step_monitor)),
                    self.switch("VSYNC", |it| &mut it.vsync),
                    hdr,
                    back,
                ]
            }
            Some(Page::Sound) => vec![volume, effects, heartbeat, back],
            Some(Page::Access) => {
                vec![
                    self.switch("AUTO-FIRE", |it| &mut it.auto_fire),
                    speed,
                    self.switch("FLASH, SHAKE", |it| &mut it.flashes_and_shake),
                    back,
                ]
            }
            Some(Page::Controls(seat)) => self.control_rows(seat).into_iter().chain([back]).collect(),
        }
    }

    pub(super) fn level(&mut self, level: Level) -> Row {
        choice(level.label, format!("{}%", (level.value)(&mut self.settings)), Act::Level(level))
    }

    pub(super) fn switch(&mut self, name: &str, value: fn(&mut Settings) -> &mut bool) -> Row {
        choice(name, on_off(*value(&mut self.settings)), Act::Switch(value))
    }

    pub(super) fn navigate_menu(&mut self, nav: Nav) {
        let count = self.rows().len();
        let Some(open) = self.pages.last_mut().filter(|_| count > 0) else { return };
        match nav {
            Nav::Up | Nav::Down => {
                open.selected = around(open.selected, nav.step().1, count);
                self.play(Sound::MenuMove);
            }
            Nav::Back => self.go_back(),
            Nav::Left | Nav::Right | Nav::Confirm => self.choose(nav.step().0),
        }
    }

    /// Acts on the selected row: a step of 1 or -1 changes a value, and 0 confirms.
    pub(super) fn choose(&mut self, step: i32) {
        let selected = self.selected_row();
        let Some(Row { label, act }) = self.rows().into_iter().nth(selected) else { return };
        if step != 0 && !label.arrows {
            // On the title, left and right choose the mode from any row.
            if self.page() == Some(&Page::Title) {
                self.step_mode(step);
                self.play(Sound::MenuMove);
            }
            return;
        }
        let step = if step == 0 { 1 } else { step };
        match act {
            Act::Do(act) => act(self),
            Act::Step(act) => act(self, step),
            Act::Level(Level { range: [least, most], step: size, value, .. }) => {
                let value = value(&mut self.settings);
                *value = value.saturating_add_signed(step * size as i32).clamp(least, most);
            }
            Act::Switch(value) => *value(&mut self.settings) ^= true,
            Act::Open(page) => self.open(page),
            Act::Watch(name) => self.watch(&name),
            Act::GiveUp(reason) => self.give_up(reason),
        }
        self.apply_settings();
        self.play(if label.arrows { Sound::MenuMove } else { Sound::MenuChoose });
    }

    pub(super) fn go_back(&mut self) {
        match self.page() {
            Some(Page::Title) => self.quit(),
            Some(Page::Results) => self.show_title(),
            _ => {
                if let Some(Open { page: Page::Initials(initials), .. }) = self.pages.pop() {
                    self.finish_initials(*initials);
                }
                self.navigator.stop_repeating();
                self.play(Sound::MenuBack);
            }
        }
    }

    pub(super) fn toggle_fullscreen(&mut self) {
        self.set_fullscreen(!self.wants_fullscreen());
    }

    fn title_rows(&self) -> Vec<Row> {
        let players = match self.settings.players {
            Players::One => "ONE PLAYER",
            Players::Two => "TWO PLAYERS",
            Players::WithAutopilot => "WITH AUTOPILOT",
        };
        let resume =
            self.left_game().map(|game| button(&format!("CONTINUE: {}", game.standing), Act::Do(Self::continue_game)));
        let rows = [
            button(
                if resume.is_some() { "NEW GAME" } else { "PLAY" },
                Act::Do(|app| app.ask_to_give_up(Reason::NewGame)),
            ),
            choice("MODE", &self.modes.chosen().title, Act::Step(Self::step_mode)),
            choice("PLAYERS", players, Act::Step(Self::step_players)),
            button("HIGH SCORES", Act::Do(Self::show_scores)),
            button("SETTINGS", Act::Open(Page::Settings)),
            button("QUIT", Act::Do(Self::quit)),
        ];
        resume.into_iter().chain(rows).collect()
    }

    fn show_scores(&mut self) {
        self.reload_scores();
        self.open(Page::Scores(self.modes.index));
    }

    fn step_mode(&mut self, step: i32) {
        let had_continue = usize::from(self.left_game().is_some());
        self.modes.step(step);
        self.restart_attract();
        let has_continue = usize::from(self.left_game().is_some());
        if let Some(open) = self.pages.last_mut() {
            // From either row that plays, to the first; any other row stays the one it was.
            open.selected = if open.selected <= had_continue { 0 } else { open.selected - had_continue + has_continue };
        }
    }

    fn step_players(&mut self, step: i32) {
        self.settings.players =
            cycled(&[Players::One, Players::Two, Players::WithAutopilot], &self.settings.players, step);
    }

    fn step_score_table(&mut self, step: i32) {
        if let Some(Open { page: Page::Scores(index), .. }) = self.pages.last_mut() {
            *index = around(*index, step, self.modes.tables(&self.scores).len());
        }
    }

    fn step_look(&mut self, step: i32) {
        let built_in = [""].into_iter().chain(BUILT_IN_LOOKS.map(|look| look.0)).map(String::from);
        let looks: Vec<_> = built_in.chain(self.folders.saved_looks()).collect();
        let current = self.styling.forced_look().unwrap_or(self.settings.look.clone());
        self.settings.look = cycled(&looks, &current, step);
        self.styling.follow_settings();
    }

    fn step_monitor(&mut self, step: i32) {
        let monitors = [&[String::new()], &self.machine.monitors[..]].concat();
        self.settings.monitor = cycled(&monitors, &self.settings.monitor, step);
    }
}
