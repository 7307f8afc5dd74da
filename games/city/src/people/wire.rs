//! A person in a view.

use tickhost_core::math::{self, Vec3};
use tickhost_core::{Angle, Entity, EntityId, View};
use tickhost_physics::Mover;

use super::Person;
use crate::schema::{Mood, Role, pedestrian, player};

/// Adds the fields that both kinds have.
macro_rules! write_as {
    ($kind:ident, $it:ident, $id:ident, $view:ident) => {{
        let (aim, mut entity) = ($it.aim.unwrap_or(Vec3::Z), $view.add($id, $kind::KIND));
        entity
            .set($kind::RIDE, $it.ride)
            .set($kind::STANCE, $it.stance)
            .set($kind::PLACE, $it.place)
            .set($kind::DOOR, $it.door)
            .set($kind::HOSTILE, $it.hostile)
            .set($kind::SPOT, $it.spot)
            .set($kind::BEAT_TICKS, $it.beat_ticks)
            .set($kind::CROUCHED, $it.crouched)
            .set($kind::POS, $it.mover.pos)
            .set($kind::YAW, Angle($it.yaw))
            .set($kind::VEL, $it.mover.vel)
            .set($kind::GROUNDED, $it.mover.grounded)
            .set($kind::WISH, $it.wish_m_s)
            .set($kind::DEPTH, $it.depth)
            .set($kind::HEALTH, $it.health)
            .set($kind::STATUS, $it.status)
            .set($kind::STATUS_TICKS, $it.status_ticks)
            .set($kind::BLAME, $it.blame)
            .set($kind::WARPS, $it.warps)
            .set($kind::LIFTED, $it.is_lifted)
            .set($kind::HAND, $it.hand)
            .set($kind::DART_TICKS, $it.dart_ticks)
            .set($kind::SAFE, $it.is_safe);
        if $it.aim.is_some() {
            entity
                .set($kind::AIMS, true)
                .set($kind::AIM_YAW, Angle(math::yaw_of(aim)))
                .set($kind::AIM_PITCH, Angle(math::atan2(aim.y, aim.with_y(0.0).length())));
        }
        entity
    }};
}

macro_rules! read_as {
    ($kind:ident, $it:ident) => {{
        let (pos, vel) = ($it.get($kind::POS), $it.get($kind::VEL));
        let aim = || {
            let Angle(pitch) = $it.get($kind::AIM_PITCH);
            (math::heading($it.get($kind::AIM_YAW).0) * math::cos(pitch)).with_y(math::sin(pitch))
        };
        Person {
            ride: $it.get($kind::RIDE),
            stance: $it.get($kind::STANCE),
            place: $it.get($kind::PLACE),
            door: $it.get($kind::DOOR),
            hostile: $it.get($kind::HOSTILE),
            spot: $it.get($kind::SPOT),
            beat_ticks: $it.get($kind::BEAT_TICKS),
            crouched: $it.get($kind::CROUCHED),
            mover: Mover { pos, vel, grounded: $it.get($kind::GROUNDED) },
            wish_m_s: $it.get($kind::WISH),
            depth: $it.get($kind::DEPTH),
            health: $it.get($kind::HEALTH),
            status: $it.get($kind::STATUS),
            status_ticks: $it.get($kind::STATUS_TICKS),
            blame: $it.get($kind::BLAME),
            warps: $it.get($kind::WARPS),
            is_lifted: $it.get($kind::LIFTED),
            hand: $it.get($kind::HAND),
            aim: $it.get($kind::AIMS).then(aim),
            dart_ticks: $it.get($kind::DART_TICKS),
            is_safe: $it.get($kind::SAFE),
            ..Person::new((pos, $it.get($kind::YAW).0))
        }
    }};
}

impl Person {
    pub(crate) fn write(&self, id: EntityId, view: &mut View) {
        let Some(seat) = self.seat else {
            let mut entity = write_as!(pedestrian, self, id, view);
            self.role.into_iter().for_each(|role| _ = entity.set(pedestrian::ROLE, role));
            let is_alert = matches!(self.mood, Mood::Searching | Mood::Chasing);
            let is_enemy =
                matches!(self.role, Some(Role::Chaser | Role::Officer | Role::Target | Role::Vip))
                    || self.role == Some(Role::Guard) && is_alert;
            entity
                .always(is_enemy)
                .set(pedestrian::POST, self.post)
                .set(pedestrian::MOOD, self.mood)
                .set(pedestrian::LINK, self.link)
                .set(pedestrian::GOAL, self.goal)
                .set(pedestrian::SUSPICION, self.suspicion)
                .set(pedestrian::WANTS, self.wants);
            return;
        };
        let (respawn_pos, respawn_yaw) = self.respawn.unwrap_or_default();
        view.focus(seat, id);
        write_as!(player, self, id, view)
            .always(true)
            .owner(seat)
            .set(player::SEAT, seat)
            .set(player::PROMPT, self.prompt)
            .set(player::STAMINA, self.stamina)
            .set(player::WINDED, self.winded)
            .set(player::RESPAWNS, self.respawn.is_some())
            .set(player::RESPAWN_POS, respawn_pos)
            .set(player::RESPAWN_YAW, Angle(respawn_yaw))
            .set(player::TARGET, self.target)
            .set(player::SERVICE_AT, self.service_at)
            .set(player::COOLDOWN_TICKS, self.cooldown_ticks)
            .set(player::GHOST_TICKS, self.ghost_ticks)
            .set(player::PARTY, self.party)
            .set(player::HELD, self.is_held);
        self.belongings.write((id, seat), view);
    }

    /// Of a player or a pedestrian, with no belongings.
    pub(crate) fn read(it: Entity<'_>) -> Self {
        if it.kind() == pedestrian::KIND {
            let (role, post) = (Some(it.get(pedestrian::ROLE)), it.get(pedestrian::POST));
            let (mood, link) = (it.get(pedestrian::MOOD), it.get(pedestrian::LINK));
            let (goal, suspicion) = (it.get(pedestrian::GOAL), it.get(pedestrian::SUSPICION));
            let wants = it.get(pedestrian::WANTS);
            return Self {
                role,
                post,
                mood,
                link,
                goal,
                suspicion,
                wants,
                ..read_as!(pedestrian, it)
            };
        }
        let respawn = (it.get(player::RESPAWN_POS), it.get(player::RESPAWN_YAW).0);
        Self {
            seat: Some(it.get(player::SEAT)),
            prompt: it.get(player::PROMPT),
            stamina: it.get(player::STAMINA),
            winded: it.get(player::WINDED),
            respawn: it.get(player::RESPAWNS).then_some(respawn),
            target: it.get(player::TARGET),
            service_at: it.get(player::SERVICE_AT),
            cooldown_ticks: it.get(player::COOLDOWN_TICKS),
            ghost_ticks: it.get(player::GHOST_TICKS),
            party: it.get(player::PARTY),
            is_held: it.get(player::HELD),
            ..read_as!(player, it)
        }
    }
}
