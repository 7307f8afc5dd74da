//! The guarded compound, 60 by 48 m. Its guards and cameras watch the yard, and none of them the
//! alley that leads from a breach in the west wall, behind the buildings, to a door in the south wall.

use tickhost_core::math::Vec3;
use tickhost_level::StationSort::{Crate, Keypad, Kiosk, Locker};
use tickhost_level::{Camera, DoorSort, Look, SpawnRole, Switched, ZoneSort};

use super::market::{lots, named};
use super::plot::{Pair, Plot};
use super::proving::ground;
use super::site::{Rect, Site};
use super::{blocks, palette};

const XS: Pair = [-30.0, 30.0];
const ZS: Pair = [-24.0, 24.0];
const VAULT: &str = "the vault";
const KEY: &str = "compound";

/// A block of the town, with woods round the walls and a drive to the gate.
pub(super) fn estate(site: &mut Site, lot: Rect) {
    let mut plot = Plot::laid(site, lot, Look::Grass, palette::LAWN);
    build(&mut plot);
    plot.bay([24.0, -12.0], 0.0, "suv").owned = true;
    let contact = plot.person("contact", [-46.0, -20.0], -90.0);
    contact.name = named("The lookout");
    contact.says = named("The west wall is broken, and nobody watches the alley behind it.");
    let clear = [plot.area(XS, ZS).inset(-4.0), plot.area([-5.0, 5.0], [-54.0, -24.0])];
    let path = plot.area([-58.0, -30.0], [-23.0, -10.0]);
    clear.into_iter().chain([path]).for_each(|area| site.reserve(area));
    blocks::grove(site, lot.inset(6.0), 70, palette::LEAVES);
}

/// `test-compound`: a spawn that faces the breach, and one that faces the gate.
pub(super) fn alone(site: &mut Site) {
    ground(site, 200.0);
    let mut plot = Plot::on(site, Vec3::ZERO);
    build(&mut plot);
    for (place, yaw_deg) in [([-40.0, -13.0], 90.0), ([0.0, -40.0], 0.0)] {
        plot.site.spawn(plot.at(place), yaw_deg);
    }
}

fn build(plot: &mut Plot<'_>) {
    plot.enclose(XS, ZS, 3.0, [Some([-3.0, 3.0]), Some([14.0, 15.2]), Some([-14.0, -12.0]), None]);
    plot.door(DoorSort::Gate, [-3.0, -23.4], 6.0).key = named(KEY);
    plot.door(DoorSort::Door, [14.0, 23.8], 1.2);
    plot.zone(ZoneSort::Guarded, XS, ZS);

    plot.building([-25.0, -17.0], [-18.0, 18.0], 4.0, palette::SHEDS[0]);
    plot.building([-17.0, 8.0], [10.0, 18.0], 7.0, palette::SHEDS[1]);
    plot.ladder([-25.0, -5.0], 90.0, 4.0);
    plot.wall([-6.0, 6.0], [-10.0, -7.5], 2.6, palette::CONTAINERS[0]);
    plot.wall([10.0, 12.5], [-10.0, -2.0], 2.6, palette::CONTAINERS[1]);
    plot.wall([-9.0, -4.0], [-20.5, -20.0], 1.1, palette::CONCRETE);
    vault(plot);
    watch(plot);
}

/// A keycard opens its door on the yard, and a code its door on the alley.
fn vault(plot: &mut Plot<'_>) {
    let (xs, zs, doorway) = ([8.0, 18.0], [10.0, 18.0], Some([10.0, 11.2]));
    plot.enclose(xs, zs, 2.7, [doorway, doorway, None, None]);
    // A screen, so that nobody sees in at one door and out at the other.
    plot.wall([8.4, 13.0], [13.8, 14.2], 2.7, palette::CONCRETE);
    plot.solid(xs, zs, [2.7, 4.0], Look::Plain, palette::CONCRETE);
    plot.door(DoorSort::Door, [10.0, 10.2], 1.2).key = named(KEY);
    let back = plot.door(DoorSort::Door, [10.0, 17.8], 1.2);
    (back.name, back.keypad) = (named(VAULT), true);
    plot.station(Keypad, [12.4, 18.2], 0.0).door = named(VAULT);
    let terminal = plot.station(Kiosk, [2.0, 9.6], 180.0);
    (terminal.hack, terminal.door) = (true, named(VAULT));
    plot.station(Crate, [16.8, 12.5], -90.0).items = lots(&[("cash", 5000), ("package", 2)]);
    plot.station(Locker, [17.0, 15.5], -90.0).items =
        lots(&[("launcher", 1), ("rocket", 4), ("grenade", 4)]);
}

fn watch(plot: &mut Plot<'_>) {
    let rounds: [(&str, Pair, f32, &[Pair]); 5] = [
        ("guard", [-12.0, -16.0], 90.0, &[[19.0, -16.0], [19.0, 4.0], [-12.0, 4.0]]),
        ("guard", [13.0, 7.0], -90.0, &[[-10.0, 7.0]]),
        ("guard", [5.0, -20.0], -90.0, &[]),
        ("civilian", [-8.0, -3.0], 90.0, &[[6.0, -3.0], [6.0, 1.0]]),
        ("civilian", [15.0, -12.0], 0.0, &[[15.0, 0.0]]),
    ];
    for (role, post, yaw_deg, round) in rounds {
        let patrol = round.iter().map(|&place| plot.at(place)).collect();
        let person = plot.person(role, post, yaw_deg);
        person.patrol = patrol;
        if role == "guard" {
            person.items = lots(&[("keycard:compound", 1), ("cash", 40)]);
        }
    }
    plot.role_spawn(SpawnRole::Guard, [-15.0, 0.0], 90.0);
    for (place, yaw_deg, sweep_deg) in
        [([-4.0, 9.5], 180.0, 50.0), ([-16.5, -17.0], 90.0, 30.0), ([18.5, 13.0], 120.0, 35.0)]
    {
        let pos = plot.above(place, 3.2);
        plot.site.level.cameras.push(Camera { name: None, pos, yaw_deg, sweep_deg });
    }
    let switch = plot.station(Kiosk, [-29.2, 5.0], 90.0);
    (switch.name, switch.switches) = (named("Camera switch"), Some(Switched::Cameras));
}
