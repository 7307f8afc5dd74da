//! What bodies touched in a step, and how hard.

use rapier3d::prelude::{ColliderHandle, ContactPair};
use tickhost_core::EntityId;
use tickhost_core::math::Vec3;

use super::World;

/// The least change of velocity in one step that counts as an impact.
const IMPACT_M_S: f32 = 2.5;

/// A body against another, or against the scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The other body, or `None` for the scenery.
    pub other: Option<EntityId>,
    /// Where they touch.
    pub pos: Vec3,
    /// What passed between them in the step.
    pub impulse_n_s: f32,
}

/// A body's hard knock against something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The body.
    pub body: EntityId,
    /// The hardest of its contacts.
    pub contact: Contact,
    /// How much its velocity changed.
    pub strength_m_s: f32,
}

impl World {
    /// The impacts in the step just taken.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// All that pressed on a body in the step just taken, however gently.
    pub fn contacts(&self, id: EntityId) -> impl Iterator<Item = Contact> {
        let colliders = self.index(id).map_or(&[][..], |index| self.rigid(index).colliders());
        colliders.iter().flat_map(move |&own| {
            self.rapier.contact_pairs_with(own).filter_map(move |pair| self.contact(own, pair))
        })
    }

    /// Rapier keeps only the contacts of a step's last part.
    pub(super) fn note_contacts(&self, notes: &mut Vec<(usize, Contact)>) {
        for index in (0..self.bodies.len()).filter(|&index| !self.rigid(index).is_sleeping()) {
            notes.extend(self.contacts(self.bodies[index].id).map(|contact| (index, contact)));
        }
    }

    pub(super) fn find_impacts(&mut self, earlier: &[(usize, Contact)]) {
        let mut impacts = std::mem::take(&mut self.impacts);
        impacts.clear();
        let mut moving = self.moving.iter().peekable();
        for index in 0..self.bodies.len() {
            // One that the step woke was still.
            let before = moving.next_if(|it| it.0 == index).map_or(Vec3::ZERO, |it| it.1.vel);
            let (body, rigid) = (self.bodies[index].id, self.rigid(index));
            let strength_m_s = (rigid.linvel() - before).length();
            if strength_m_s >= IMPACT_M_S && rigid.is_dynamic() {
                let earlier = earlier.iter().filter(|it| it.0 == index).map(|it| it.1);
                let contacts = self.contacts(body).chain(earlier);
                let hardest = contacts.max_by(|a, b| a.impulse_n_s.total_cmp(&b.impulse_n_s));
                impacts.extend(hardest.map(|contact| Impact { body, contact, strength_m_s }));
            }
        }
        self.impacts = impacts;
    }

    fn contact(&self, own: ColliderHandle, pair: &ContactPair) -> Option<Contact> {
        let impulse_n_s = Some(pair.total_impulse_magnitude()).filter(|it| *it > 0.0)?;
        let (_, deepest) = pair.find_deepest_contact()?;
        let pos = *self.rapier.colliders.get(pair.collider1)?.position() * deepest.local_p1;
        let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
        let other = self.rapier.colliders.get(other)?.parent();
        let other = other.and_then(|it| EntityId::new(self.rapier.bodies[it].user_data as u32));
        Some(Contact { other, pos, impulse_n_s })
    }
}
