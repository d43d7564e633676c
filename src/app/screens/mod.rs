//! The screens, a file each. The files branch as the menus do: a page is declared, with `mod`, by the one that opens it.

mod attract;
mod challenges;
mod control_hints;
mod give_up;
mod play;
mod saving_clip;
mod score_table;
mod settings;
mod studio;
mod title;
mod tuning;
mod viewer;

pub(super) use attract::Attract;
pub(super) use play::Play;
pub(super) use studio::Studio;
pub(super) use tuning::{PANEL_WIDTH, Tuning};
pub(super) use viewer::Viewer;

/// What most screens need.
mod prelude {
    pub(super) use crate::{
        app::{
            DiskRequest, Look, News,
            menu::{Menu, Row, SHORT_LAYOUT, USUAL_LAYOUT, around, cycled, go_back},
            screen::{Answer, Backdrop, Outcome, Pointer, Reason, Role, Screen},
            shared::Shared,
        },
        draw::{self, Align, Text, ink, page, rows::Layout, shapes},
        input::{Device, Nav, Phase},
        picture::Picture,
    };
}
