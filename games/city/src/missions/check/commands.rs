use tickhost_level::Fault;

use super::{Checked, Checker, class, each, text};
use crate::items::belongings::MAX_DOLLARS;
use crate::missions::format::{Actor, Casting, Command, Course};
use crate::streets::lights::GROUPS;

const MAX_REPLIES: usize = 4;
const MAX_RIVALS: u8 = 12;
const SPEEDS_M_S: std::ops::RangeInclusive<f32> = 0.5..=80.0;

impl<'a> Checker<'a> {
    pub(super) fn commands(&mut self, key: &str, commands: &'a [Command]) -> Checked {
        each(key, commands, |key, it| self.command(key, it))
    }

    fn command(&mut self, key: &str, command: &'a Command) -> Checked {
        use Command::*;
        let under = |inner: &str| format!("{key}.{inner}");
        let actor = |inner: &str, name: &str, sorts: &[&str]| {
            self.actor(&under(inner), name, sorts).map(drop)
        };
        match command {
            Spawn(names) => {
                self.spawned.extend(names.iter().map(String::as_str));
                each(&under("spawn"), names, |key, it| self.actor(key, it, &[]).map(drop))
            }
            Remove(names) => {
                each(&under("remove"), names, |key, it| self.actor(key, it, &[]).map(drop))
            }
            Release(it) => actor("release", it, &["vehicle"]),
            Lock(it) => actor("lock", it, &["vehicle", "container", "door"]),
            Unlock(it) => actor("unlock", it, &["vehicle", "container", "door"]),
            Code { actor, code } => {
                Fault::unless_within(&under("code.code"), code.unwrap_or(0), 0..=9999)?;
                self.keypad(&under("code.actor"), actor)
            }
            Switch { actor: it, .. } => actor("switch.actor", it, &["camera"]),
            Lay { item, count, at } => {
                self.ground(&under("lay.at"), at).and(self.item(&under("lay"), item, *count))
            }
            Give { item, count, .. } => self.item(&under("give"), item, *count),
            Take { item, count } => self.item(&under("take"), item, *count),
            Stars(stars) => Fault::unless_within(&under("stars"), *stars, 0..=5),
            Alarm(at) => at.iter().try_for_each(|it| self.place(&under("alarm"), it)),
            Clock(hour) => Fault::unless_within(&under("clock"), *hour, 0.0..=24.0),
            Junction { .. } if self.site.streets.lights.is_empty() => {
                Err(Fault::new(&under("junction"), "the level has no traffic lights", "remove it"))
            }
            Junction { at, green } => {
                Fault::unless_within(&under("junction.green"), green.unwrap_or(0), 0..=GROUPS - 1)?;
                self.place(&under("junction.at"), at)
            }
            Race(course) => self.course(&under("race"), course),
            Send { actor, through, speed_m_s } => {
                Fault::unless_within(&under("send.speed_m_s"), *speed_m_s, SPEEDS_M_S)?;
                each(&under("send.through"), through, |key, it| self.ground(key, it))?;
                self.extra(&under("send.actor"), actor)
            }
            Follow(it) => self.extra(&under("follow"), it),
            Stop(it) => self.extra(&under("stop"), it),
            Pay(dollars) => Fault::unless_within(&under("pay"), *dollars, 0..=MAX_DOLLARS),
            Score(_) => Ok(()),
            Notice(line) => text(&under("notice"), line),
            Say(line) => {
                text(&under("say.from"), &line.from).and(text(&under("say.text"), &line.text))?;
                Fault::unless_within(
                    &under("say.replies (their number)"),
                    line.replies.len(),
                    0..=MAX_REPLIES,
                )?;
                each(&under("say.replies"), &line.replies, |key, it| text(key, it))
            }
        }
    }

    /// A person who takes orders.
    fn extra(&self, key: &str, name: &str) -> Checked {
        match self.actor(key, name, &["person"])? {
            Actor::Person { role: Casting::Guard | Casting::Civilian, .. } => Err(Fault::new(
                key,
                "guards and civilians keep to their rounds",
                "name a person of another role",
            )),
            _ => Ok(()),
        }
    }

    fn course(&self, key: &str, Course { through, laps, rivals }: &Course) -> Checked {
        each(&format!("{key}.through"), through, |key, it| self.ground(key, it))?;
        if if through.is_empty() { self.site.race_gates.len() } else { through.len() } < 2 {
            return Err(Fault::new(
                key,
                "it has fewer than two gates",
                "list places in \"through\", or give the level race gates",
            ));
        }
        Fault::unless_within(&format!("{key}.laps"), *laps, 0..=20)?;
        rivals.iter().try_for_each(|it| {
            Fault::unless_within(&format!("{key}.rivals.count"), it.count, 1..=MAX_RIVALS)?;
            Fault::unless_within(&format!("{key}.rivals.speed_m_s"), it.speed_m_s, SPEEDS_M_S)?;
            class(&format!("{key}.rivals.class"), &it.class)?;
            self.ground(&format!("{key}.rivals.at"), &it.at)
        })
    }
}
