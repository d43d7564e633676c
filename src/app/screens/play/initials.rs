//! Entering three initials: by typing, or from a grid by pad, mouse or touch.

use glam::Vec2;

use crate::{
    app::{Score, screens::prelude::*},
    sound::Sound,
};

const LENGTH: usize = 3;
const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
const DELETE: usize = CHARACTERS.len();
const DONE: usize = DELETE + 1;
const COLUMNS: usize = 13;
const CELL: f32 = 62.0;

pub(super) struct Initials {
    /// Its initials are the last ones used, until the first new letter.
    score: Score,
    rank: usize,
    names_player: bool,
    is_fresh: bool,
    cursor: usize,
}

impl Initials {
    pub(super) fn new(score: Score, rank: usize, names_player: bool, device: Device) -> Self {
        Self { score, rank, names_player, is_fresh: true, cursor: if device == Device::Keyboard { DONE } else { 0 } }
    }

    /// A key that types what the font lacks, as on a Russian layout, gives the Latin letter or digit of its place.
    fn type_in(&mut self, key: &str, typed: char) {
        let of_place = ["Key", "Digit"].iter().find_map(|prefix| key.strip_prefix(prefix)?.chars().next());
        let character = of_place.filter(|_| !typed.is_ascii()).unwrap_or(typed).to_ascii_uppercase();
        if CHARACTERS.contains(character) {
            self.add(character);
            self.cursor = DONE;
        }
    }

    fn delete(&mut self) {
        self.score.initials.pop();
        self.is_fresh = false;
    }

    fn finish(&self, shared: &mut Shared) -> Outcome {
        if self.score.player == 1 {
            shared.settings.initials = self.score.initials.clone();
        }
        shared.keep_score(self.score.clone(), None);
        go_back(shared)
    }

    fn add(&mut self, character: char) {
        let initials = &mut self.score.initials;
        if std::mem::take(&mut self.is_fresh) {
            initials.clear();
        }
        if initials.len() < LENGTH {
            initials.push(character);
        }
        if initials.len() >= LENGTH {
            self.cursor = DONE;
        }
    }

    fn centre(cell: usize) -> Vec2 {
        Vec2::new(page::MIDDLE, 490.0)
            + CELL * Vec2::new((cell % COLUMNS) as f32 - (COLUMNS / 2) as f32, (cell / COLUMNS) as f32)
    }
}

impl Screen for Initials {
    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let (player, table) = (self.score.player, shared.scores.table(&self.score.mode));
        if self.names_player {
            page::centred(picture, 150.0, 24.0, ink::PLAYERS[usize::from(player > 1)], format_args!("PLAYER {player}"));
        } else if self.rank == 1 && table.iter().any(|other| other.replay != self.score.replay) {
            page::centred(picture, 150.0, 24.0, ink::TEXT, "A NEW BEST");
        }
        page::centred(picture, 215.0, 36.0, ink::CHOSEN_TEXT, format_args!("SCORE {}", self.score.score));
        page::centred(picture, 285.0, 14.0, ink::FAINT_TEXT, "Enter your initials for High Scores.");
        for slot in 0..LENGTH {
            let at = Vec2::new(page::MIDDLE + 70.0 * (slot as f32 - 1.0), 365.0);
            let letter = self.score.initials.chars().nth(slot).filter(|&letter| !self.is_fresh || letter != '-');
            Text::new(54.0, Align::Centre, ink::TEXT.at(if self.is_fresh { 0.3 } else { 0.8 })).write(
                picture,
                at,
                letter.unwrap_or(' '),
            );
            picture.label("underline");
            picture.line(at + Vec2::new(-24.0, 42.0), at + Vec2::new(24.0, 42.0), ink::TEXT);
        }
        for cell in 0..=DONE {
            let ink = if cell == self.cursor { ink::CHOSEN_TEXT } else { ink::TEXT.at(0.3) };
            let (height, text) = match cell {
                DELETE => (14.0, "DEL"),
                DONE => (20.0, "OK"),
                _ => (20.0, &CHARACTERS[cell..=cell]),
            };
            Text::new(height, Align::Centre, ink).write(picture, Self::centre(cell), text);
            if cell == self.cursor {
                shapes::rectangle(picture, Self::centre(cell) - 26.0, Self::centre(cell) + 26.0, ink.at(0.5));
            }
        }
    }

    fn half_width(&self) -> f32 {
        440.0
    }

    fn press(&mut self, control: &str, typed: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        match (control, typed) {
            ("Escape", _) => return Some(self.finish(shared)),
            ("Backspace", _) => self.delete(),
            (_, Some(character)) if !character.is_control() => self.type_in(control, character),
            _ => return None,
        }
        Some(Outcome::Stay)
    }

    fn navigate(&mut self, nav: Nav, shared: &mut Shared) -> Outcome {
        match (nav, self.cursor) {
            (Nav::Confirm, DONE) => return self.finish(shared),
            (Nav::Confirm, DELETE) | (Nav::Back, _) => self.delete(),
            (Nav::Confirm, cell) => self.add(CHARACTERS.as_bytes()[cell].into()),
            _ => {
                let (across, down) = nav.step();
                let (row, column) = (self.cursor / COLUMNS, self.cursor % COLUMNS);
                self.cursor = around(row, down, (DONE + 1) / COLUMNS) * COLUMNS + around(column, across, COLUMNS);
            }
        }
        shared.play(Sound::MenuMove);
        Outcome::Stay
    }

    fn point(&mut self, Pointer { place, phase, .. }: Pointer, shared: &mut Shared) -> Outcome {
        let cell = (0..=DONE).find(|&cell| (Self::centre(cell) - place).abs().max_element() <= CELL / 2.0);
        let Some(cell) = cell.filter(|_| phase != Phase::Up) else { return Outcome::Stay };
        self.cursor = cell;
        if phase == Phase::Down { self.navigate(Nav::Confirm, shared) } else { Outcome::Stay }
    }
}
