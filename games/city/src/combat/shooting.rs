//! Aiming and firing. A prediction spends the round and shows the shot, and only the host does the harm.

use tickhost_core::math::{self, TAU, Vec3};
use tickhost_core::{EntityId, Intent, Tick};

use super::targets::{Struck, Targets};
use super::weapons::arm;
use super::{projectiles, wounds};
use crate::ai::Crime;
use crate::items::goods::{Goods, Item};
use crate::items::ledger::Flow;
use crate::people::{Person, status};
use crate::schema::{Depth, Stance, Status, Weapon};
use crate::{City, CityEvent, CityInput, CityMap, Out, ticks};

const MUZZLE_M: f32 = 1.45;
const SEATED_MUZZLE_M: f32 = 0.9;
/// What a pellet gives a crate.
const NUDGE_M_S: f32 = 1.5;
const WAVER_RAD: f32 = 0.07;

impl Person {
    /// The item of the chosen slot or, in a seat, the pistol that they carry.
    fn held_item(&self, goods: &Goods) -> Item {
        let own = &self.belongings;
        let is_pistol = |item: &Item| goods.get(*item).weapon == Weapon::Pistol;
        match self.stance {
            Stance::Seated => own.holder.stacks().map(|it| it.item).find(is_pistol).unwrap_or(0),
            _ => own.holder.0.get(usize::from(own.slot)).map_or(0, |it| it.item),
        }
    }

    fn has_a_hand_free(&self) -> bool {
        let is_free =
            matches!(self.stance, Stance::Foot | Stance::Cover) && self.depth != Depth::Swimming;
        self.status == Status::Awake && (is_free || self.stance == Stance::Seated && self.hand != 0)
    }
}

pub(crate) fn handle(
    city: &mut City,
    map: &CityMap,
    (id, tick): (EntityId, Tick),
    Intent { held, pressed }: Intent<CityInput>,
    out: &mut Out,
) {
    let (Some(person), dt) = (city.people.get_mut(&id), city.world.tick_s()) else { return };
    person.belongings.slot = held.slot;
    person.hand = person.held_item(&map.goods);
    person.cooldown_ticks = person.cooldown_ticks.saturating_sub(1);
    let pose = person.world_pose(&city.world);
    let from = pose.pos
        + Vec3::Y * if person.stance == Stance::Seated { SEATED_MUZZLE_M } else { MUZZLE_M };
    let aim = (held.aim - from).try_normalize().filter(|_| held.aims);
    person.aim = aim.filter(|_| person.has_a_hand_free());

    let pulls = held.trigger || pressed.has(CityInput::FIRE);
    if !pulls || person.cooldown_ticks > 0 || !person.has_a_hand_free() {
        return;
    }
    let (weapon, holder) = (map.goods.get(person.hand).weapon, &mut person.belongings.holder);
    // Its thrower could step out of the zone before it burst.
    if person.is_safe && matches!(weapon, Weapon::Rocket | Weapon::Grenade) {
        return;
    } else if weapon != Weapon::Fists {
        // A grenade is its own ammunition.
        let own_slot = (weapon == Weapon::Grenade).then_some(usize::from(held.slot));
        let Some(slot) = own_slot.or_else(|| holder.slot_with(arm(weapon).ammo, &map.goods)) else {
            return;
        };
        city.ledger.note(Flow::Fired, holder.0[slot].item, -1);
        holder.remove(slot, 1);
    }
    (person.cooldown_ticks, person.ghost_ticks) = (ticks(arm(weapon).period_s, dt), 0);
    let view = (tick, held.seen.ticks_before(tick, map.rules.rewind_ticks(dt)));
    fire(city, map, (id, weapon), (from, aim.unwrap_or(math::heading(pose.yaw()))), view, out);
}

/// Has one whom no player plays aim at somebody who is in their sight and, if `fires`, fire. Their aim is
/// not perfect, and they need no ammunition. Returns whether they fired.
pub(crate) fn attack(
    city: &mut City,
    map: &CityMap,
    (id, target): (EntityId, EntityId),
    (weapon, fires): (Weapon, bool),
    tick: Tick,
    out: &mut Out,
) -> bool {
    let from = city.people[&id].mover.pos + Vec3::Y * MUZZLE_M;
    let to = city.people[&target].head(&city.world) - Vec3::Y * 0.5;
    let Some(way) = (to - from).try_normalize().filter(|_| city.is_clear(map, from, to)) else {
        return false;
    };
    let person = city.person(id);
    (person.aim, person.hand) =
        (Some(way), map.goods.find("pistol").filter(|_| weapon == Weapon::Pistol).unwrap_or(0));
    if fires {
        let way = math::Quat::from_rotation_y(city.rng.range(-WAVER_RAD, WAVER_RAD)) * way;
        fire(city, map, (id, weapon), (from, way), (tick, 0.0), out);
    }
    fires
}

fn fire(
    city: &mut City,
    map: &CityMap,
    (id, weapon): (EntityId, Weapon),
    (from, way): (Vec3, Vec3),
    view: (Tick, f32),
    out: &mut Out,
) {
    let arm = arm(weapon);
    let (targets, mut struck) = (Targets::seen_by(city, id, arm.range_m, view), Vec::new());
    let (to, lands) = match weapon {
        Weapon::Fists => {
            let victim = targets.within_reach((from - Vec3::Y * MUZZLE_M, way), arm.range_m);
            let victim =
                victim.filter(|it| city.is_clear(map, from, it.pose.pos + Vec3::Y * MUZZLE_M));
            if let Some(it) = victim.filter(|_| city.is_host()) {
                let is_faced = (it.pose.rot * Vec3::Z).dot(from - it.pose.pos) > 0.0;
                wounds::punch(city, map, (id, it.id), is_faced, out);
            }
            (from + way * arm.range_m / 2.0, victim.is_some())
        }
        Weapon::Rocket | Weapon::Grenade => {
            let is_aimed = weapon == Weapon::Rocket;
            let way =
                if is_aimed { targets.pitched(city, map, (from, way), arm.range_m) } else { way };
            if city.is_host() {
                projectiles::launch(city, (id, weapon), (from, way));
            }
            (from + way, false)
        }
        _ => {
            let way = targets.pitched(city, map, (from, way), arm.range_m);
            let (side, up) = way.any_orthonormal_pair();
            for pellet in 0..arm.pellets {
                let turn = f32::from(pellet) * TAU / f32::from(arm.pellets.max(2) - 1);
                let spread_rad = if pellet == 0 { 0.0 } else { arm.spread_rad };
                let way = (way + (side * math::cos(turn) + up * math::sin(turn)) * spread_rad)
                    .normalize();
                let (what, distance_m) = targets.trace(city, map, (from, way), arm.range_m);
                struck.push((what, from + way * distance_m));
            }
            (struck[0].1, struck[0].0 != Struck::Nothing)
        }
    };
    out.show(id, CityEvent::Shot { weapon, from, to, lands });
    status::make_noise(city, from, arm.noise_m);
    city.life.crimes.extend((arm.noise_m > 20.0).then_some((id, Crime::Gunfire)));
    for &(what, _) in &struck {
        if let Struck::Body(body) = what
            && city.crates.contains_key(&body)
        {
            city.world.push(body, way * NUDGE_M_S);
        }
    }
    if city.is_host() {
        wounds::riddle(city, map, (id, weapon), &struck, out);
    }
}
