//! The level's own people.

use super::Person;
use crate::items::ledger::Flow;
use crate::schema::{Role, Status};
use crate::{City, CityMap};

/// Replaces all that there are by the level's, at their posts.
pub(crate) fn post(city: &mut City, map: &CityMap) {
    for (_, it) in city.take_people(|it| it.post > 0) {
        city.ledger.write_off(Flow::Reset, &it.belongings.holder);
    }
    for (index, figure) in map.figures.iter().enumerate() {
        let mut person = Person::new((figure.pos, figure.pose().yaw()));
        (person.role, person.post) = (Some(map.roles[index]), index as u16 + 1);
        person.belongings.holder = map.layout.pockets[index].clone();
        city.ledger.bring(Flow::Level, &person.belongings.holder);
        city.people.insert(city.next_id.take(), person);
    }
}

/// Walks each contact and dummy back to their post, if they have been pushed off it.
pub(crate) fn keep_posts(city: &mut City, map: &CityMap) {
    let dt = city.world.tick_s();
    for person in city
        .people
        .values_mut()
        .filter(|it| it.post > 0 && matches!(it.role, Some(Role::Contact | Role::Dummy)))
    {
        let figure = &map.figures[usize::from(person.post) - 1];
        let (back, is_awake) =
            ((figure.pos - person.mover.pos).with_y(0.0), person.status == Status::Awake);
        person.wish_m_s = if is_awake && back.length() > 0.3 {
            back.normalize() * 1.4
        } else {
            Default::default()
        };
        if is_awake && back.length() <= 0.3 {
            person.turn_to(figure.pose().yaw(), dt);
        }
    }
}
