//! The hospital and the police station. Both face south.

use tickhost_level::StationSort::{Locker, VendingMachine};
use tickhost_level::{DoorSort, Look, NailStrip, SpawnRole, ZoneSort};

use super::market::{lots, named};
use super::palette;
use super::plot::Plot;
use super::site::{Rect, Site};

/// A ward block with two wings, round a forecourt where nobody can be harmed.
pub(super) fn hospital(site: &mut Site, lot: Rect) {
    let mut plot = Plot::paved(site, lot);
    plot.building([-34.0, 34.0], [-28.0, -4.0], 21.0, palette::WHITE);
    for side in [-1.0, 1.0] {
        plot.building([side * 20.0, side * 34.0], [-4.0, 22.0], 10.5, palette::WHITE);
        plot.bay([side * 44.0, 10.0], 0.0, "ambulance");
        plot.bench([side * 18.5, 10.0], side * -90.0);
        plot.role_spawn(SpawnRole::Hospital, [side * 3.0, 4.0], 0.0);
    }
    for (half, heights) in [(1.0, [12.0, 14.0]), (3.0, [14.0, 16.0]), (1.0, [16.0, 18.0])] {
        plot.solid([-half, half], [-4.0, -3.7], heights, Look::Plain, palette::BRIDGE_STEEL);
    }
    plot.ladder([27.0, 22.0], 180.0, 10.5);
    plot.station(VendingMachine, [10.0, -3.5], 0.0).items = lots(&[("first_aid", 20)]);
    plot.pickup("first_aid", 1, plot.at([-10.0, 0.0]));
    plot.zone(ZoneSort::Safe, [-20.0, 20.0], [-4.0, 22.0]);
}

/// The station, and beside it a walled yard that the public may not be seen in.
pub(super) fn police_station(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    plot.building([-30.0, -4.0], [-14.0, 14.0], 10.5, palette::POLICE);
    plot.role_spawn(SpawnRole::Police, [-17.0, 21.0], 0.0);
    let sergeant = plot.person("contact", [-9.0, 15.5], 0.0);
    (sergeant.name, sergeant.items) = (named("The desk sergeant"), lots(&[("keycard:police", 1)]));
    sergeant.says = named("The yard is off limits. Move along.");

    let (xs, zs) = ([0.0, 30.0], [-25.0, 18.0]);
    plot.enclose(xs, zs, 2.6, [None, Some([12.0, 18.0]), None, None]);
    plot.door(DoorSort::Barrier, [12.0, 18.2], 6.0).key = named("police");
    plot.zone(ZoneSort::Restricted, xs, zs);
    for x in [8.0, 15.0, 22.0] {
        let bay = plot.bay([x, -14.0], 0.0, "police");
        (bay.owned, bay.pursuit) = (true, x == 15.0);
    }
    let locker = plot.station(Locker, [26.0, -24.2], 0.0);
    (locker.key, locker.items) = (named("police"), lots(&[("shotgun", 1), ("shells", 24)]));
    let pos = plot.at([2.0, -22.0]);
    plot.site.level.nail_strips.push(NailStrip { pos, yaw_deg: 90.0, length: 8.0 });
}
