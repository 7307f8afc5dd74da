//! Building on a lot, in metres from its middle.

use tickhost_core::math::{Vec3, Vec3Swizzles, vec2, vec3};
use tickhost_level::{
    Bench, Color, Door, DoorSort, Figure, Ladder, Look, Parking, Pickup, RoleSpawn, SpawnRole,
    Station, StationSort, Zone, ZoneSort,
};

use super::site::{KERB_M, Rect, Site, at, mm};
use super::{blocks, palette};

/// An X and a Z on a plot, or two ends along one of them.
pub(super) type Pair = [f32; 2];

pub(super) struct Plot<'a> {
    pub(super) site: &'a mut Site,
    origin: Vec3,
}

impl<'a> Plot<'a> {
    /// On ground that is already there.
    pub(super) fn on(site: &'a mut Site, origin: Vec3) -> Self {
        Self { site, origin }
    }

    /// Gives `lot` a pavement, lamps and a floor.
    pub(super) fn laid(site: &'a mut Site, lot: Rect, look: Look, color: Color) -> Self {
        let inner = blocks::pavement(site, lot);
        site.slab(inner, [0.0, KERB_M], look, color);
        blocks::lamps(site, lot);
        Self::on(site, at(lot.middle(), KERB_M))
    }

    pub(super) fn paved(site: &'a mut Site, lot: Rect) -> Self {
        Self::laid(site, lot, Look::Pavement, palette::PLAZA)
    }

    pub(super) fn concreted(site: &'a mut Site, lot: Rect) -> Self {
        Self::laid(site, lot, Look::Plain, palette::CONCRETE)
    }

    pub(super) fn at(&self, place: Pair) -> Vec3 {
        self.above(place, 0.0)
    }

    pub(super) fn above(&self, [x, z]: Pair, height_m: f32) -> Vec3 {
        (self.origin + vec3(x, height_m, z)).map(mm)
    }

    pub(super) fn area(&self, xs: Pair, zs: Pair) -> Rect {
        Rect::new(xs.map(|x| x + self.origin.x), zs.map(|z| z + self.origin.z))
    }

    pub(super) fn solid(&mut self, xs: Pair, zs: Pair, heights: Pair, look: Look, color: Color) {
        self.site.solid(self.area(xs, zs), heights.map(|y| y + self.origin.y), look, color);
    }

    pub(super) fn building(&mut self, xs: Pair, zs: Pair, height_m: f32, color: Color) {
        self.solid(xs, zs, [0.0, height_m], Look::Building, color);
    }

    pub(super) fn wall(&mut self, xs: Pair, zs: Pair, height_m: f32, color: Color) {
        self.solid(xs, zs, [0.0, height_m], Look::Plain, color);
    }

    /// Walls on the inside of a rectangle, with a gap or none in its north, south, west and east.
    pub(super) fn enclose(&mut self, xs: Pair, zs: Pair, height_m: f32, gaps: [Option<Pair>; 4]) {
        const THICK_M: f32 = 0.4;
        for (side, strip) in Rect::new(xs, zs).border(THICK_M).into_iter().enumerate() {
            let along_x = side < 2;
            let [from, to] = if along_x { strip.xs() } else { strip.zs() };
            let parts = gaps[side].map_or(vec![[from, to]], |[a, b]| vec![[from, a], [b, to]]);
            for part in parts {
                let (xs, zs) = if along_x { (part, strip.zs()) } else { (strip.xs(), part) };
                self.wall(xs, zs, height_m, palette::STONE);
            }
        }
    }

    /// One that reaches along +X from `hinge`.
    pub(super) fn door(&mut self, sort: DoorSort, hinge: Pair, width_m: f32) -> &mut Door {
        let height_m = match sort {
            DoorSort::Door => 2.6,
            DoorSort::Gate => 3.0,
            DoorSort::Barrier => 1.1,
        };
        let (pos, size) = (self.at(hinge), vec2(width_m, height_m));
        pushed(&mut self.site.level.doors, Door { sort, pos, size, ..Door::default() })
    }

    pub(super) fn station(&mut self, sort: StationSort, place: Pair, yaw_deg: f32) -> &mut Station {
        let pos = self.at(place);
        self.site.reserve(Rect::around(pos.xz(), sort.size().xz() + 2.0));
        pushed(&mut self.site.level.stations, Station { sort, pos, yaw_deg, ..Station::default() })
    }

    pub(super) fn person(&mut self, role: &str, place: Pair, yaw_deg: f32) -> &mut Figure {
        let (role, pos) = (role.to_owned(), self.at(place));
        pushed(&mut self.site.level.people, Figure { role, pos, yaw_deg, ..Figure::default() })
    }

    pub(super) fn bay(&mut self, place: Pair, yaw_deg: f32, class: &str) -> &mut Parking {
        self.site.car(self.at(place), yaw_deg, &[class]);
        self.site.level.cars.last_mut().expect("one has just been added")
    }

    pub(super) fn pickup(&mut self, item: &str, count: u16, pos: Vec3) {
        self.site.level.pickups.push(Pickup { item: item.to_owned(), count, pos });
    }

    pub(super) fn bench(&mut self, place: Pair, yaw_deg: f32) {
        let pos = self.at(place);
        self.site.level.benches.push(Bench { pos, yaw_deg });
    }

    pub(super) fn ladder(&mut self, place: Pair, yaw_deg: f32, height: f32) {
        let pos = self.at(place);
        self.site.level.ladders.push(Ladder { pos, yaw_deg, height });
    }

    pub(super) fn role_spawn(&mut self, role: SpawnRole, place: Pair, yaw_deg: f32) {
        let pos = self.at(place);
        self.site.level.role_spawns.push(RoleSpawn { role, pos, yaw_deg });
    }

    /// Its floor is sunk a little, so that feet on the ground are inside it.
    pub(super) fn zone(&mut self, sort: ZoneSort, xs: Pair, zs: Pair) {
        let area = self.area(xs, zs);
        let (pos, size) = (at(area.middle(), self.origin.y - 0.5).map(mm), at(area.size(), 9.0));
        self.site.level.zones.push(Zone { sort, pos, yaw_deg: 0.0, size });
    }
}

fn pushed<T>(list: &mut Vec<T>, item: T) -> &mut T {
    let index = list.len();
    list.push(item);
    &mut list[index]
}
