use tickhost_net::LinkSettings;

use crate::farm::{self, egg, hen};

#[test]
fn one_id_for_two_things_is_drawn_once() {
    let mut room = farm::open();
    let me = room.join(LinkSettings::new(60.0));
    for kind in [egg::KIND, hen::KIND] {
        (0..80).for_each(|_| room.tick());
        let now = room.now();
        let drawn: Vec<_> = room.client_mut(me).draw(now).iter().map(|it| it.kind()).collect();
        assert_eq!((drawn, room.client(me).stats().predicted), (vec![kind], 1));
    }
}
