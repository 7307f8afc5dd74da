//! A game file's missions, once they have been checked.

use serde_json::{Value, json};
use tickhost_core::math::Vec3;
use tickhost_level::{Fault, Station, StationSort};

use super::check::check;
use super::format::{Actor, Mission, Place};
use crate::items::goods::Goods;
use crate::map::Site;

/// A player's offers are a bit for each.
pub(super) const MAX_MISSIONS: usize = 64;

#[derive(Default)]
pub(crate) struct Book {
    pub(crate) missions: Vec<Mission>,
    /// The actors that are stations, which are numbered on from the level's. Each has its mission and its name.
    pub(crate) stations: Vec<(u16, String, Station)>,
}

impl Book {
    /// It adds the missions' tags and tagged items to `goods`.
    pub(crate) fn new(
        missions: Vec<Mission>,
        site: &Site,
        goods: &mut Goods,
    ) -> Result<Self, Fault> {
        Fault::unless_within("missions (their number)", missions.len(), 0..=MAX_MISSIONS)?;
        let mut stations = Vec::new();
        for (index, mission) in missions.iter().enumerate() {
            let checked = match missions[..index].iter().any(|it| it.id == mission.id) {
                true => Err(Fault::new("id", "another mission has it", "choose another")),
                false => check(mission, site, goods),
            };
            checked.map_err(|fault| fault.under(format_args!("missions[{index}]")))?;
            let station = |(name, it): (&String, &Actor)| {
                Some((index as u16, name.clone(), it.station(mission)?))
            };
            stations.extend(mission.actors.iter().filter_map(station));
        }
        Ok(Self { missions, stations })
    }

    pub(crate) fn find(&self, id: &str) -> Result<u16, String> {
        let ids: Vec<_> = self.missions.iter().map(|it| &*it.id).collect();
        ids.iter().position(|it| *it == id).map(|it| it as u16).ok_or_else(|| {
            match ids.is_empty() {
                true => "the game file has no missions".into(),
                false => {
                    format!("there is no mission {id:.40?}: the game file has {}", ids.join(", "))
                }
            }
        })
    }

    pub(super) fn get(&self, index: u16) -> &Mission {
        &self.missions[usize::from(index)]
    }

    /// The words that a page shows.
    pub(crate) fn describe(&self) -> Value {
        let describe = |it: &Mission| {
            let stages = it.stages.iter().map(|stage| {
                let objectives = stage.objectives.iter();
                objectives
                    .map(|it| json!({"text": it.text, "optional": it.optional, "team": it.team}))
                    .collect()
            });
            json!({
                "id": it.id,
                "name": it.name,
                "summary": it.summary,
                "reward": it.reward,
                "lives": it.lives,
                "teams": it.teams.iter().map(|it| &it.name).collect::<Vec<_>>(),
                "objectives": stages.collect::<Vec<Value>>(),
                "lines": it.lines().collect::<Vec<_>>(),
            })
        };
        self.missions.iter().map(describe).collect()
    }
}

/// The place in the level's list of what an actor borrows. It is `None` if that has none, or the actor is made.
pub(super) fn borrowed(actor: &Actor, place: &Place, site: &Site) -> Option<u16> {
    let candidates: Vec<Option<Vec3>> = match actor {
        Actor::Garage { .. } => site
            .stations
            .iter()
            .map(|it| (it.sort == StationSort::Garage).then_some(it.pos))
            .collect(),
        Actor::Door { .. } => site.doors.iter().map(|it| Some(it.pos)).collect(),
        Actor::Camera { .. } => site.cameras.iter().map(|it| Some(it.pos)).collect(),
        Actor::Piece { .. } => site.furniture.iter().map(|it| Some(it.pos)).collect(),
        _ => return None,
    };
    let distances =
        (0..).zip(candidates).filter_map(|(index, pos)| Some((index, pos?.distance(place.pos))));
    distances.filter(|it| it.1 <= place.radius).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}
