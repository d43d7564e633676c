//! The list of challenges, with the medals that have been won.

use super::{Attract, Play, control_hints, prelude::*};
use crate::{
    sim::Medal,
    source::{BUILT_IN_CHALLENGES, Challenge},
};

const COLUMNS: usize = 4;
const PER_PAGE: usize = 6 * COLUMNS;
/// The built-in ones fill the first page, and the player's own begin on the second.
const _: () = assert!(BUILT_IN_CHALLENGES.len() == PER_PAGE, "lay the pages out anew for this many challenges");

#[derive(Default)]
pub(super) struct Challenges {
    page: usize,
    /// The id of the one to select as the list opens. Without one, the first that has no medal.
    opens_at: Option<String>,
    has_opened: bool,
}

impl Challenges {
    pub(super) fn new(shared: &mut Shared) -> Self {
        shared.ask_disk(DiskRequest::ListChallenges);
        Self::default()
    }

    /// Leaves a challenge for the list.
    pub(super) fn return_from(id: &str, shared: &mut Shared) -> Outcome {
        Attract::show_under(Self { opens_at: Some(id.into()), ..Self::new(shared) })
    }
}

impl Screen for Challenges {
    fn menu(&self, shared: &Shared) -> Option<Menu<'_>> {
        let pages = shared.all_challenges().count().div_ceil(PER_PAGE);
        let shown = shared.all_challenges().skip(self.page * PER_PAGE).take(PER_PAGE).cloned();
        let rows = shown.map(|challenge| {
            let hint = control_hints::spelt_out(&challenge.hint, challenge.rules().escape(), shared);
            let (best, own) = (shared.scores.best_in_words(&challenge), challenge.clone());
            let row = Row::button(&challenge.title, move |shared| Play::attempt(&own, shared));
            row.with_medal(shared.scores.medal(&challenge.id)).with_caption(move |picture| {
                page::fitted(picture, 592.0, 13.0, ink::TEXT, &hint);
                draw::medal_marks(challenge.goal(), 634.0, picture);
                best.iter().for_each(|best| page::note(picture, 670.0, format_args!("Your best is {best}")));
            })
        });
        let next = (self.page + 1) % pages;
        let more = (pages > 1).then(|| {
            let turn =
                move |_: &mut Shared| Outcome::Replace(Box::new(Self { page: next, opens_at: None, has_opened: true }));
            Row::button(
                if next == 0 {
                    "BUILT-IN"
                } else if next == 1 {
                    "YOUR OWN"
                } else {
                    "MORE"
                },
                turn,
            )
        });
        let layout = Layout { columns: COLUMNS, foot: Some(726.0), ..Layout::list(160.0, 62.0, 124.0) };
        Some(Menu::new(layout, rows.chain(more).chain([Row::back()])))
    }

    fn draw(&self, shared: &Shared, picture: &mut Picture) {
        page::heading(picture, 55.0, "CHALLENGES");
        let medals: Vec<_> = shared.all_challenges().map(|challenge| shared.scores.medal(&challenge.id)).collect();
        let (won, golds) =
            (medals.iter().flatten().count(), medals.iter().filter(|it| **it == Some(Medal::Gold)).count());
        let gold = if golds > 0 { format!(", and gold in {golds}") } else { String::new() };
        let tally = if won > 0 { format!(" Medals in {won} of {}{gold}.", medals.len()) } else { String::new() };
        let page =
            if self.page == 0 { "The first five teach you to fly." } else { "These are from your challenges folder." };
        page::note(picture, 102.0, format_args!("{page}{tally}"));
    }

    fn come_to_top(&mut self, shared: &mut Shared) -> Outcome {
        if std::mem::replace(&mut self.has_opened, true) {
            return Outcome::Stay;
        }
        let is_wanted =
            |it: &Challenge| self.opens_at.as_ref().map_or(shared.scores.medal(&it.id).is_none(), |id| *id == it.id);
        let index = shared.all_challenges().position(is_wanted).unwrap_or(0);
        self.page = index / PER_PAGE;
        Outcome::Select(index % PER_PAGE)
    }

    fn half_width(&self) -> f32 {
        page::MIDDLE
    }
}
