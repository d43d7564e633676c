//! The page after a game: how it went, and how that stands against the best.

mod plot;

use glam::Vec2;

use self::plot::Curve;
use super::{
    again::{Again, Ending},
    initials::Initials,
    rival::Rival,
};
use crate::{
    app::{
        Errand, History, Score, Scores,
        screens::{Attract, prelude::*, viewer},
        session::Session,
    },
    rules::Mode,
    sim::{World, seconds},
    source::{Tally, clock, daily, replay::Header},
};

pub(super) struct Results {
    ending: Ending,
    name: String,
    header: Header,
    /// As it was when the game ended.
    world: World,
    history: History,
    rival: Option<Rival>,
    /// How the scores stand on their table.
    standing: String,
    /// A daily run's result.
    line: Option<String>,
    has_two_people: bool,
    /// The ranks and entries that have yet to be given initials. The last is asked for first.
    unsigned: Vec<(usize, Score)>,
}

impl Results {
    pub(super) fn new(
        ending: Ending,
        session: &Session,
        rival: Option<Rival>,
        mut places: Vec<(usize, Score)>,
    ) -> Self {
        let world =
            ending.replay.as_ref().map_or(session.game.world.clone(), |replay| replay.world_before(replay.end()));
        let standing = standing(&session.header, places.first(), rival.as_ref().map(|rival| rival.score.score));
        places.retain(|(_, score)| !Scores::is_personal(&score.mode));
        places.sort_by_key(|(_, score)| std::cmp::Reverse(score.player));
        Self {
            line: daily::line(&session.header, &world, session.assisted),
            name: session.name.clone(),
            header: session.header.clone(),
            history: session.history.clone(),
            has_two_people: session.people() > 1,
            unsigned: places,
            ending,
            world,
            rival,
            standing,
        }
    }

    /// Two who take turns play against each other, and two who fly at once are a team.
    fn headlines(&self) -> [String; 2] {
        let (world, rules) = (&self.world, &self.header.rules);
        let ending = match world.time_left(rules) {
            _ if world.voyage.won => "VOYAGE COMPLETE",
            Some(0.0) => "TIME UP",
            _ => "GAME OVER",
        };
        match &world.players[..] {
            [first, second] if world.takes_turns() => {
                let winner = match first.score.cmp(&second.score) {
                    std::cmp::Ordering::Greater => "PLAYER 1 WINS",
                    std::cmp::Ordering::Equal => "A DRAW",
                    std::cmp::Ordering::Less if self.has_two_people => "PLAYER 2 WINS",
                    std::cmp::Ordering::Less => "THE AUTOPILOT WINS",
                };
                [winner.into(), format!("{} TO {}", first.score.max(second.score), first.score.min(second.score))]
            }
            [first, second] => [ending.into(), format!("TEAM TOTAL {}", first.score.saturating_add(second.score))],
            players => [ending.into(), format!("SCORE {}", players[0].score)],
        }
    }

    /// Each with its value for a player. Those that this mode has no use for are left out.
    fn facts(&self, player: usize) -> impl Iterator<Item = (&'static str, String)> {
        let (world, rules, tally): (_, _, &Tally) = (&self.world, &self.header.rules, &self.history.tallies[player]);
        let (wave, is_pair) = (world.wave_of(player).max(1), world.players.len() > 1);
        let is_alive = world.players[player].lives > 0 && !rules.game.unlimited_ships;
        let killer = tally.killer.filter(|_| !is_alive);
        [
            is_pair.then(|| ("", self.player_name(player).into())),
            is_pair.then(|| ("SCORE", world.players[player].score.to_string())),
            Some(match rules.has_stages() {
                true => (rules.wave_word(), format!("{wave} OF {}", rules.last_stage())),
                false => (rules.wave_word(), wave.to_string()),
            }),
            Some(("TIME", clock(seconds(world.tick)))),
            Some(("ACCURACY", tally.accuracy().map_or("-".into(), |percent| format!("{percent:.0}%")))),
            (rules.multiplier.most > 1).then(|| ("BEST MULTIPLIER", format!("x{}", tally.best_multiplier.max(1)))),
            Some(("LOST TO", killer.map_or("-".into(), |killer| draw::killer_in_words(killer, rules)))),
        ]
        .into_iter()
        .flatten()
    }

    fn player_name(&self, player: usize) -> &'static str {
        match player {
            _ if self.world.players.len() == 1 => "THIS GAME",
            0 => "PLAYER 1",
            _ if self.has_two_people => "PLAYER 2",
            _ => "AUTOPILOT",
        }
    }

    fn draw_facts(&self, picture: &mut Picture) {
        let players = self.world.players.len();
        let (width, step) = if players > 1 { (150.0, 36.0) } else { (280.0, 46.0) };
        for player in 0..players {
            for (row, (name, value)) in self.facts(player).enumerate() {
                let y = 255.0 + step * row as f32;
                if player == 0 {
                    Text::new(12.0, Align::Left, ink::FAINT_TEXT).write(picture, Vec2::new(44.0, y), name);
                }
                let ink = if players > 1 { ink::PLAYERS[player].at(0.5) } else { ink::TEXT };
                let style = Text::new((width / value.len() as f32).min(16.0), Align::Right, ink);
                style.write(picture, Vec2::new(540.0 - (width + 15.0) * (players - 1 - player) as f32, y), value);
            }
            let build = draw::build_in_words(&self.world.voyage.builds[player], &self.header.rules);
            page::fitted(picture, 525.0 + 26.0 * player as f32, 12.0, ink::PLAYERS[player].at(0.4), &build);
        }
    }

    fn draw_plot(&self, picture: &mut Picture) {
        let own = (0..self.world.players.len()).map(|player| Curve {
            name: self.player_name(player).trim_start_matches("PLAYER "),
            progress: &self.history.progress,
            player,
            ink: ink::PLAYERS[player].times(if player == 0 { 1.0 } else { 0.5 }),
            is_dashed: false,
        });
        let best = self.rival.as_ref().and_then(|rival| {
            let (progress, ink) = (rival.progress.as_ref()?, ink::TEXT.at(0.3));
            Some(Curve { name: "BEST", progress, player: rival.player(), ink, is_dashed: true })
        });
        plot::draw(&Vec::from_iter(own.chain(best)), picture);
    }
}

/// `place` is that of the game's best score, if it is on the table, and `earlier` the best before it.
fn standing(header: &Header, place: Option<&(usize, Score)>, earlier: Option<u64>) -> String {
    let today = if Mode::daily_date(&header.mode).is_some() { " for the day" } else { "" };
    match (place, earlier) {
        (Some((1, _)), Some(earlier)) => format!("A new best{today}, up from {earlier}."),
        (Some((1, _)), None) => format!("Your first score{today}. Now you have one to beat."),
        (Some((rank, _)), Some(best)) => format!("Number {rank} in High Scores. The best is {best}."),
        (_, best) => best.map_or_default(|best| format!("The best{today} is {best}.")),
    }
}

impl Screen for Results {
    fn menu(&self, _: &Shared) -> Option<Menu<'_>> {
        let harder = Mode::opened_by(&self.header.mode).filter(|_| self.world.voyage.won).map(|tier| {
            Row::button(format!("ON TO TIER {}", tier.rules.voyage.tier), |shared| {
                shared.modes.choose(tier);
                shared.settings.mode = tier.id.clone();
                Again::Game(Header::new(tier, 0, self.header.autopilot_partner).into(), self.world.players.len())
                    .play(shared)
            })
        });
        let share = |shared: &mut Shared| {
            shared.ask_disk(DiskRequest::Errand(Errand::Share(self.name.clone())));
            Outcome::Stay
        };
        let rows = [
            harder,
            Some(Row::button("PLAY AGAIN", |shared| self.ending.again.play(shared))),
            Some(Row::button("WATCH REPLAY", |shared| viewer::watch(self.name.clone(), shared))),
            Some(Row::button("SAVE A CLIP", |shared| self.ending.save_clip(shared))),
            self.line.is_some().then(|| Row::button("SHARE", share)),
            Some(Row::button("TITLE SCREEN", Attract::show)),
        ];
        let rows: Vec<_> = rows.into_iter().flatten().collect();
        Some(Menu { back: Some(Attract::show), ..Menu::new(Layout::buttons(660.0, rows.len()), rows) })
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        let [heading, score] = self.headlines();
        page::heading(picture, 70.0, heading);
        page::centred(picture, 132.0, 26.0, ink::CHOSEN_TEXT, score);
        page::centred(picture, 180.0, 13.0, ink::TEXT.at(0.35), &self.standing);
        self.draw_facts(picture);
        self.draw_plot(picture);
        self.line.iter().for_each(|line| page::fitted(picture, 585.0, 13.0, ink::AHEAD, line));
        self.ending.draw_keys(shared, picture);
    }

    fn press(&mut self, control: &str, _: Option<char>, shared: &mut Shared) -> Option<Outcome> {
        self.ending.press(control, shared)
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        let Some((rank, score)) = self.unsigned.pop() else { return Outcome::Stay };
        Outcome::open(Initials::new(score, rank, self.has_two_people, shared.input_state.device))
    }

    fn half_width(&self) -> f32 {
        page::MIDDLE
    }
}
