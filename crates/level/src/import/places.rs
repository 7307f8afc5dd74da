//! Chooses places for spawns, cars and crates on a floor.

use tickhost_core::math::{self, Vec2, Vec3, Vec3Swizzles, vec3};

use super::floor::{Floor, Tile};
use super::mm;
use crate::survey::Survey;
use crate::{Crate, Spot};

pub(super) const SPAWNS: usize = 32;
const CARS: usize = 24;
const PILES: usize = 5;
const SPAWN_GAP_M: f32 = 2.0;
/// Room for a car at any yaw.
const CAR_ROOM_M: f32 = 2.5;
/// Between the middles of cars, which leaves room to board them.
const CAR_GAP_M: f32 = 5.5;
/// The free ground that a car has ahead of it, at least.
const CAR_RUN_M: f32 = 10.0;
const CAR_RANGE_M: f32 = 90.0;
/// How far ahead open ground is measured.
const SIGHT_M: u8 = 40;

pub(super) struct Planner<'a> {
    survey: &'a Survey<'a>,
    floor: &'a Floor,
    /// The floor's tiles, nearest to where the players gather first.
    tiles: Vec<Tile>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(survey: &'a Survey, floor: &'a Floor, middle: Vec3) -> Self {
        let mut tiles = floor.tiles.clone();
        // Another storey is further away than it looks.
        let distance = |tile: &Tile| ((tile.pos - middle) * vec3(1.0, 4.0, 1.0)).length_squared();
        tiles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        Self { survey, floor, tiles }
    }

    /// The tile that best combines open space with being near `focus`.
    pub(super) fn clearing(floor: &Floor, focus: Vec2) -> Option<Vec3> {
        let score = |tile: &Tile| 5.0 * math::min(tile.room, 12.0) - tile.pos.xz().distance(focus);
        floor.tiles.iter().max_by(|a, b| score(a).total_cmp(&score(b))).map(|tile| tile.pos)
    }

    /// Spawns that face `sight`, unless a wall or a drop is just ahead. They keep away from walls
    /// and edges where they can.
    pub(super) fn spawns(&self, sight: Vec2, cars: &[Spot], crates: &[Crate]) -> Vec<Spot> {
        let mut spawns: Vec<Spot> = Vec::new();
        for room in [2.0, 1.0, 0.0] {
            for &Tile { pos, .. } in self.tiles.iter().filter(|tile| tile.room >= room) {
                if spawns.len() < SPAWNS
                    && clear_of(&spawns, pos, SPAWN_GAP_M)
                    && clear_of(cars, pos, 3.0)
                    && crates.iter().all(|cube| cube.pos.distance(pos) > cube.size + 0.5)
                {
                    let towards = (sight - pos.xz()).normalize_or(Vec2::Y);
                    let view = |spot: &Spot| {
                        math::min(self.run(*spot, 0.0), 6.0)
                            + (spot.pose().rot * Vec3::Z).xz().dot(towards)
                    };
                    spawns.extend(compass(pos).max_by(|a, b| view(a).total_cmp(&view(b))));
                }
            }
        }
        spawns
    }

    /// Cars on even ground, each with a free lane ahead of it.
    pub(super) fn cars(&self, spawns: &[Spot], crates: &[Crate]) -> Vec<Spot> {
        let Some(middle) = self.tiles.first().map(|tile| tile.pos) else { return Vec::new() };
        let mut cars: Vec<Spot> = Vec::new();
        for &Tile { pos, .. } in self.tiles.iter().filter(|tile| tile.room >= CAR_ROOM_M) {
            if cars.len() == CARS || pos.distance(middle) > CAR_RANGE_M {
                break;
            }
            if !clear_of(spawns, pos, 4.0)
                || !clear_of(&cars, pos, CAR_GAP_M)
                || cars.iter().any(|car| in_lane(*car, pos))
                || crates.iter().any(|cube| cube.pos.distance(pos) < cube.size + 3.0)
            {
                continue;
            }
            let options = compass(pos).filter_map(|spot| {
                let blocked = spawns.iter().chain(&cars).any(|other| in_lane(spot, other.pos));
                let run = if blocked { 0.0 } else { self.run(spot, 1.5) };
                let spot = (run >= CAR_RUN_M).then(|| self.settle(spot, [0.9, 2.1], 0.3))??;
                let outwards = (spot.pose().rot * Vec3::Z).dot((pos - middle).normalize_or_zero());
                Some((run + 10.0 * outwards, spot))
            });
            let best = options.max_by(|a, b| a.0.total_cmp(&b.0));
            cars.extend(best.map(|(_, spot)| spot));
        }
        cars
    }

    /// Piles of three crates on level ground, or single crates where it is only nearly level.
    pub(super) fn crates(&self, spawns: &[Spot], cars: &[Spot]) -> Vec<Crate> {
        let (mut crates, mut piles) = (Vec::new(), Vec::new());
        for &Tile { pos, .. } in self.tiles.iter().filter(|tile| tile.room >= 3.0) {
            if piles.len() == PILES {
                break;
            }
            if !clear_of(spawns, pos, 6.0)
                || !clear_of(cars, pos, CAR_GAP_M)
                || !clear_of(&piles, pos, 10.0)
                || cars.iter().any(|car| in_lane(*car, pos))
            {
                continue;
            }
            let spot = Spot { pos, yaw_deg: 0.0 };
            let pile = [vec3(-0.53, 0.0, 0.0), vec3(0.53, 0.0, 0.0), Vec3::Y];
            let (base, offsets) = match self.settle(spot, [1.05, 0.5], 0.01) {
                Some(base) => (Some(base), &pile[..]),
                None => (self.settle(spot, [0.5, 0.5], 0.06), &[Vec3::ZERO][..]),
            };
            if let Some(base) = base {
                let cube = |offset: Vec3| Crate {
                    pos: (base.pos + offset).map(mm),
                    yaw_deg: 0.0,
                    size: 1.0,
                };
                crates.extend(offsets.iter().copied().map(cube));
                piles.push(base);
            }
        }
        crates
    }

    /// How far the floor goes on ahead of `from`, with `room` on both sides.
    fn run(&self, from: Spot, room: f32) -> f32 {
        let (ahead, mut y) = (from.pose().rot * Vec3::Z, from.pos.y);
        let open = (1..=2 * SIGHT_M).take_while(|&n| {
            let tile = self.floor.tile_at((from.pos + ahead * 0.5 * f32::from(n)).with_y(y));
            tile.inspect(|tile| y = tile.pos.y).is_some_and(|tile| tile.room >= room)
        });
        open.count() as f32 * 0.5
    }

    /// Lifts `spot` to the highest ground under a rectangle around it, unless that ground varies
    /// by more than `tolerance`.
    fn settle(&self, spot: Spot, [half_x, half_z]: [f32; 2], tolerance: f32) -> Option<Spot> {
        let (mut low, mut high) = (spot.pos.y, spot.pos.y);
        for n in 0..9_u8 {
            let local = vec3(f32::from(n % 3) - 1.0, 0.0, f32::from(n / 3) - 1.0);
            let point = spot.pose().to_world(local * vec3(half_x, 0.0, half_z));
            let ground = self.survey.ground(point + Vec3::Y)?;
            (low, high) = (math::min(low, ground), math::max(high, ground));
        }
        (high - low <= tolerance).then_some(Spot { pos: spot.pos.with_y(high).map(mm), ..spot })
    }
}

/// `pos`, facing each of eight ways.
fn compass(pos: Vec3) -> impl Iterator<Item = Spot> {
    (0..8_u8).map(move |n| Spot { pos: pos.map(mm), yaw_deg: 45.0 * f32::from(n) })
}

fn clear_of(spots: &[Spot], pos: Vec3, gap: f32) -> bool {
    spots.iter().all(|spot| spot.pos.distance(pos) >= gap)
}

/// Whether something parked at `pos` is in the way of a car that drives off from `car`.
fn in_lane(car: Spot, pos: Vec3) -> bool {
    let local = car.pose().to_local(pos);
    local.x.abs() < 3.2 && (0.0..CAR_RUN_M + 2.0).contains(&local.z)
}
