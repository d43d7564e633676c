use super::args::*;
pub fn play(_: Play) -> anyhow::Result<()> { anyhow::bail!("no window yet") }
pub fn watch(_: Watch) -> anyhow::Result<()> { anyhow::bail!("no window yet") }
pub fn studio(_: Studio) -> anyhow::Result<()> { anyhow::bail!("no window yet") }
