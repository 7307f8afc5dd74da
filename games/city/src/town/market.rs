//! The `test-*` levels for items and for weapons. Everybody starts facing +Z.

use tickhost_core::math::{Vec3, vec2, vec3};
use tickhost_level::{
    Door, DoorSort, Figure, Look, Lot, Pickup, Station, StationSort, Zone, ZoneSort,
};

use super::proving::ground;
use super::site::{Rect, Site};
use super::{palette, stacks};

pub(super) fn lots(lots: &[(&str, u16)]) -> Vec<Lot> {
    lots.iter().map(|&(item, count)| Lot { item: item.to_owned(), count, price: None }).collect()
}

pub(super) fn named(name: &str) -> Option<String> {
    Some(name.to_owned())
}

/// A row of spawns 8 m apart, each with things to use at z = 4, and then a row of lanes for vehicles.
pub(super) fn items(site: &mut Site) {
    use StationSort::{CashMachine, Crate, Keypad, Kiosk, Locker, Shop, VendingMachine};
    ground(site, 300.0);
    let lane = |number: u8| vec3(8.0 * f32::from(number), 0.0, 4.0);
    (0..10).for_each(|number| site.spawn(lane(number).with_z(0.0), 0.0));
    let lying = [
        ("cash", 150),
        ("keycard:store", 1),
        ("key:taxi", 1),
        ("pistol", 1),
        ("pistol_ammo", 30),
        ("package", 2),
    ];
    for (place, (item, count)) in lying.into_iter().enumerate() {
        let pos = lane(0) + Vec3::Z * 3.0 * place as f32;
        site.level.pickups.push(Pickup { item: item.to_owned(), count, pos });
    }
    let at = |sort, pos| Station { sort, pos, yaw_deg: 180.0, ..Station::default() };
    let stock = [
        ("pistol", 2),
        ("pistol_ammo", 300),
        ("tranquilizer", 1),
        ("dart", 40),
        ("first_aid", 6),
        ("crate", 3),
    ];
    site.level.stations.extend([
        Station {
            items: lots(&[("first_aid", 3), ("cash", 40), ("key:gate", 1)]),
            ..at(Crate, lane(1))
        },
        Station {
            items: lots(&[("shotgun", 1), ("shells", 20)]),
            key: named("store"),
            ..at(Locker, lane(2))
        },
        Station { name: named("Corner shop"), items: lots(&stock), ..at(Shop, lane(3)) },
        Station { items: lots(&[("ticket", 20), ("first_aid", 2)]), ..at(VendingMachine, lane(4)) },
        at(CashMachine, lane(5)),
        Station {
            says: named("Tickets for the car park are in the machine."),
            ..at(Kiosk, lane(6))
        },
        Station { hack: true, door: named("the vault"), ..at(Kiosk, lane(7)) },
        Station { door: named("the vault"), ..at(Keypad, vec3(85.0, 0.0, 11.0)) },
        Station {
            items: lots(&[("cash", 2500), ("rifle", 1), ("rifle_ammo", 90)]),
            ..at(Crate, vec3(88.0, 0.0, 17.0))
        },
    ]);
    site.level.people.push(Figure {
        role: "contact".to_owned(),
        name: named("The fixer"),
        pos: lane(8),
        yaw_deg: 180.0,
        says: named("The vault's code is in the kiosk to my left."),
        items: lots(&[("cash", 60), ("keycard:store", 1)]),
        ..Figure::default()
    });
    huts(site);
    lanes(site);
}

/// Three, whose doors are free, locked by a keycard and locked by a keypad.
fn huts(site: &mut Site) {
    let doors = [(72.0, None, false), (80.0, named("store"), false), (88.0, None, true)];
    for (x, key, keypad) in doors {
        let [back, sides @ ..] =
            [([-3.0, 3.0], [18.0, 18.3]), ([-3.0, -2.7], [12.3, 18.0]), ([2.7, 3.0], [12.3, 18.0])];
        let front = [([-3.0, -0.6], [12.0, 12.3]), ([0.6, 3.0], [12.0, 12.3])];
        for ([left, right], zs) in [back].into_iter().chain(sides).chain(front) {
            site.solid(
                Rect::new([x + left, x + right], zs),
                [0.0, 2.4],
                Look::Plain,
                palette::TERRACES[0],
            );
        }
        let (pos, size, name) =
            (vec3(x - 0.6, 0.0, 12.15), vec2(1.2, 2.2), named("the vault").filter(|_| keypad));
        site.level.doors.push(Door { name, pos, size, key, keypad, ..Door::default() });
    }
}

/// A sedan before a garage, a van before a pump, a locked taxi, and two cars before a gate and a barrier.
fn lanes(site: &mut Site) {
    for (lane, class) in ["sedan", "van", "taxi", "pickup", "sports"].into_iter().enumerate() {
        let x = -12.0 - 16.0 * lane as f32;
        site.car(vec3(x, 0.0, 0.0), 0.0, &[class]);
        site.spawn(vec3(x + 2.2, 0.0, 0.0), 0.0);
    }
    (site.level.cars[2].locked, site.level.cars[2].key) = (true, named("taxi"));
    site.level.stations.extend([
        Station {
            sort: StationSort::Garage,
            pos: vec3(-12.0, 0.0, 25.0),
            price: Some(120),
            storage_price: Some(30),
            ..Station::default()
        },
        Station {
            sort: StationSort::Pump,
            pos: vec3(-25.0, 0.0, 25.0),
            yaw_deg: -90.0,
            price: Some(15),
            ..Station::default()
        },
    ]);
    for (x, sort, height_m, key) in
        [(-60.0, DoorSort::Gate, 2.2, "gate"), (-76.0, DoorSort::Barrier, 1.1, "ticket")]
    {
        let (pos, size) = (vec3(x - 2.5, 0.0, 30.0), vec2(5.0, height_m));
        site.level.doors.push(Door { sort, pos, size, key: named(key), ..Door::default() });
        for xs in [[x - 8.0, x - 2.5], [x + 2.5, x + 8.0]] {
            site.solid(Rect::new(xs, [30.2, 30.5]), [0.0, 2.0], Look::Plain, palette::STONE);
        }
    }
}

/// Dummies near, far, on a tower and behind a wall, with vehicles and crates, and a safe zone behind the line.
pub(super) fn range(site: &mut Site) {
    ground(site, 300.0);
    (0..8).for_each(|number| site.spawn(Vec3::X * 6.0 * number as f32, 0.0));
    site.solid(
        Rect::new([16.0, 20.0], [28.0, 32.0]),
        [0.0, 6.0],
        Look::Building,
        palette::TERRACES[1],
    );
    site.solid(Rect::new([22.0, 26.0], [18.0, 18.4]), [0.0, 1.1], Look::Plain, palette::STONE);
    site.solid(Rect::new([-10.0, 60.0], [90.0, 91.0]), [0.0, 8.0], Look::Hazard, palette::WHITE);
    for [x, y, z] in
        [[0.0, 0.0, 8.0], [6.0, 0.0, 25.0], [12.0, 0.0, 70.0], [18.0, 6.0, 28.5], [24.0, 0.0, 19.5]]
    {
        let (role, pos) = ("dummy".to_owned(), vec3(x, y, z));
        site.level.people.push(Figure {
            role,
            pos,
            yaw_deg: 180.0,
            items: lots(&[("cash", 20)]),
            ..Figure::default()
        });
    }
    site.car(vec3(30.0, 0.0, 30.0), 0.0, &["sedan", "van"]);
    site.car(vec3(35.5, 0.0, 30.0), 0.0, &["taxi"]);
    site.car(vec3(-6.0, 0.0, 0.0), 0.0, &["pickup"]);
    stacks::pyramid(site, vec3(42.0, 0.0, 20.0), 0.0, 4);
    site.level.zones.push(Zone {
        sort: ZoneSort::Safe,
        pos: vec3(20.0, 0.0, -14.0),
        yaw_deg: 0.0,
        size: vec3(24.0, 6.0, 14.0),
    });
}
