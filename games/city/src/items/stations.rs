//! Containers, terminals, shops, pumps and garages. The boxes of the level's are part of the scenery.

use serde::{Deserialize, Serialize};
use tickhost_core::math::{Pose, Vec3};
use tickhost_core::schema::Discrete;
use tickhost_core::{Angle, Entity, EntityId, View};
use tickhost_level::StationSort;

use super::goods::Tag;
use super::holder::Holder;
use super::layout::StationPlan;
use super::ledger::Flow;
use crate::schema::{Sort, station};
use crate::{City, CityMap};

/// In the order of [`Sort`].
const SORTS: [StationSort; 9] = {
    use StationSort::*;
    [Crate, Locker, Kiosk, Keypad, CashMachine, VendingMachine, Shop, Pump, Garage]
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Station {
    /// Counted from one, through the level's and then the missions'.
    pub(crate) index: u16,
    pub(crate) sort: Sort,
    pos: Vec3,
    yaw: f32,
    pub(crate) lock: Tag,
    pub(crate) is_hacked: bool,
    pub(crate) is_open: bool,
    pub(crate) holder: Holder,
}

impl Station {
    pub(crate) fn pose(&self) -> Pose {
        Pose::upright(self.pos, self.yaw)
    }

    /// The point of its box that is nearest to one in the world, unless that is further than `within_m`.
    pub(crate) fn nearest(&self, point: Vec3, within_m: f32) -> Option<Vec3> {
        let size = SORTS[self.sort as usize].size();
        if self.pos.distance(point) > within_m + size.element_sum() {
            return None;
        }
        let (pose, half) = (self.pose(), size / 2.0);
        let nearest =
            pose.to_world(pose.to_local(point).clamp((-half).with_y(0.0), half.with_y(size.y)));
        (nearest.distance(point) <= within_m).then_some(nearest)
    }

    pub(crate) fn in_level<'a>(&self, map: &'a CityMap) -> Option<&'a tickhost_level::Station> {
        map.station(self.index)
    }

    pub(crate) fn plan<'a>(&self, map: &'a CityMap) -> Option<&'a StationPlan> {
        map.layout.stations.get(usize::from(self.index).wrapping_sub(1))
    }

    pub(crate) fn price(&self, which: usize, map: &CityMap) -> u32 {
        self.plan(map).and_then(|it| it.prices.get(which).copied()).unwrap_or(0)
    }

    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        view.add(id, station::KIND)
            .set(station::INDEX, self.index)
            .set(station::SORT, self.sort)
            .set(station::POS, self.pos)
            .set(station::YAW, Angle(self.yaw))
            .set(station::LOCK, self.lock)
            .set(station::HACK, self.is_hacked)
            .set(station::OPEN, self.is_open);
    }

    pub(crate) fn read(it: Entity<'_>) -> Self {
        Self {
            index: it.get(station::INDEX),
            sort: it.get(station::SORT),
            pos: it.get(station::POS),
            yaw: it.get(station::YAW).0,
            lock: it.get(station::LOCK),
            is_hacked: it.get(station::HACK),
            is_open: it.get(station::OPEN),
            holder: Holder::default(),
        }
    }
}

/// Replaces all that there are by the level's, locked and stocked as it has them.
pub(crate) fn install(city: &mut City, map: &CityMap) {
    for station in std::mem::take(&mut city.stations).into_values() {
        city.ledger.write_off(Flow::Reset, &station.holder);
    }
    (1..=map.stations.len() as u16).for_each(|index| _ = add(city, map, index, Flow::Level));
}

pub(crate) fn add(city: &mut City, map: &CityMap, index: u16, flow: Flow) -> Option<EntityId> {
    let (it, plan) = (map.station(index)?, &map.layout.stations[usize::from(index) - 1]);
    let sort = Sort::from_lane(SORTS.iter().position(|&sort| sort == it.sort).unwrap_or(0) as i32);
    let (id, pos, yaw, holder) =
        (city.next_id.take(), it.pos, it.pose().yaw(), plan.holder.clone());
    city.ledger.bring(flow, &holder);
    let station = Station {
        index,
        sort,
        pos,
        yaw,
        lock: plan.lock,
        is_hacked: it.hack,
        is_open: false,
        holder,
    };
    city.stations.insert(id, station);
    Some(id)
}
