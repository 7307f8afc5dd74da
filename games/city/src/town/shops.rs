//! The blocks where money is spent.

use tickhost_core::math::{Vec2, Vec3, vec3};
use tickhost_level::FurnitureSort::{Bin, Bollard, Hydrant, Mailbox, Sign};
use tickhost_level::StationSort::{CashMachine, Garage, Kiosk, Pump, Shop, VendingMachine};
use tickhost_level::{DoorSort, Escalator, Lift, Look};

use super::market::{lots, named};
use super::plot::{Pair, Plot};
use super::site::{Rect, Site};
use super::{blocks, palette};

const TRADES: [(&str, &[(&str, u16)]); 4] = [
    ("Corner shop", &[("first_aid", 6), ("package", 8), ("crate", 3), ("ticket", 20)]),
    ("Gunsmith", &[("pistol", 4), ("pistol_ammo", 400), ("shotgun", 2), ("shells", 120)]),
    ("Chemist", &[("first_aid", 15), ("tranquilizer", 2), ("dart", 60)]),
    ("Army surplus", &[("rifle", 2), ("rifle_ammo", 360), ("grenade", 6)]),
];

/// A counter of the next trade. Leave 2 m to the wall behind it, for its keeper.
fn shop(plot: &mut Plot<'_>, place: Pair, yaw_deg: f32) {
    let earlier = plot.site.level.stations.iter().filter(|it| it.sort == Shop).count();
    let (name, stock) = TRADES[earlier % TRADES.len()];
    let counter = plot.station(Shop, place, yaw_deg);
    (counter.name, counter.items) = (named(name), lots(stock));
}

/// Terraces that stand back from the street, with a shop and a cash machine on their south front.
pub(super) fn high_street(site: &mut Site, lot: Rect) {
    const FORECOURT_M: f32 = 7.0;
    let mut plot = Plot::paved(site, lot);
    let half = lot.size() / 2.0;
    let front = half.y - FORECOURT_M;
    let (fronts, xs) = (lot.inset(FORECOURT_M), lot.inset(blocks::PAVEMENT_M).xs());
    blocks::terrace_rows(plot.site, Rect::new(xs, fronts.zs()));
    shop(&mut plot, [0.0, front + 2.0], 0.0);
    plot.solid([-3.0, 3.0], [front, front + 3.0], [2.8, 3.0], Look::Plain, palette::BRIDGE_STEEL);
    plot.station(CashMachine, [10.0, front + 0.4], 0.0);
    plot.bench([-10.0, front + 0.6], 0.0);
    let kerb = half.y - 0.6;
    for (sort, place) in [
        (Sign, [6.0 - half.x, kerb]),
        (Bin, [-6.0, kerb]),
        (Mailbox, [half.x - 8.0, kerb]),
        (Hydrant, [6.0, -kerb]),
    ] {
        plot.site.furnish(sort, plot.at(place), 0.0);
    }
}

/// Pumps under a canopy, a garage and a shop.
pub(super) fn filling_station(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    plot.solid([-26.0, -2.0], [4.0, 16.0], [5.0, 5.6], Look::Plain, palette::BRIDGE_STEEL);
    for x in [-20.0, -8.0] {
        plot.wall([x - 0.2, x + 0.2], [6.8, 7.2], 5.0, palette::WHITE);
        plot.station(Pump, [x, 10.0], 90.0).price = Some(15);
    }
    plot.building([-26.0, -6.0], [-20.0, -10.0], 3.5, palette::WHITE);
    shop(&mut plot, [-16.0, -8.0], 0.0);
    plot.enclose([13.0, 23.0], [-8.0, 6.0], 4.6, [None, Some([14.0, 22.0]), None, None]);
    plot.solid([13.0, 23.0], [-8.0, 6.0], [4.6, 5.0], Look::Plain, palette::SHEDS[0]);
    let garage = plot.station(Garage, [18.0, 0.0], 0.0);
    (garage.price, garage.storage_price) = (Some(120), Some(30));
    // A lamp that would stand in the garage's drive stands beside it.
    let (door, edge_z) = (plot.at([18.0, 6.0]), lot.max.y);
    let is_in_drive = |pos: Vec3| (pos.x - door.x).abs() < 6.0 && (door.z..edge_z).contains(&pos.z);
    for lamp in plot.site.level.furniture.iter_mut().filter(|it| is_in_drive(it.pos)) {
        lamp.pos.x = door.x + 7.0;
    }
}

/// A hall whose roof terrace is reached by escalators and a lift.
pub(super) fn arcade(site: &mut Site, lot: Rect) {
    const DECK_M: f32 = 6.0;
    let mut plot = Plot::paved(site, lot);
    plot.building([-26.0, 26.0], [0.0, 20.0], DECK_M, palette::TOWERS[2]);
    for (x, down) in [(-20.0, false), (-17.0, true)] {
        let (pos, size) = (plot.at([x, -12.0]), vec3(1.6, DECK_M, 12.0));
        plot.site.level.escalators.push(Escalator { pos, yaw_deg: 0.0, size, down });
    }
    let (pos, size) = (plot.above([20.0, -1.55], 0.05), Vec2::splat(3.0));
    let lift = Lift { pos, yaw_deg: 0.0, size, stops: vec![DECK_M - 0.05], wait_s: 4.0 };
    plot.site.level.lifts.push(lift);
    for xs in [[18.2, 18.4], [21.6, 21.8]] {
        plot.wall(xs, [-3.1, 0.0], DECK_M + 1.1, palette::WHITE);
    }
    shop(&mut plot, [0.0, -2.0], 180.0);
    plot.station(CashMachine, [8.0, -0.4], 180.0);
    plot.station(Kiosk, [-8.0, -14.0], 180.0).says = named("Somebody left a parcel on the roof.");
    plot.pickup("package", 1, plot.above([0.0, 16.0], DECK_M));
    for x in [-24.0, -12.0, 0.0, 12.0, 24.0] {
        plot.site.furnish(Bollard, plot.at([x, -21.0]), 0.0);
    }
    for x in [2.0, 10.0] {
        plot.bench([x, -14.0], 0.0);
    }
}

/// Other people's cars, behind a barrier that a ticket lifts.
pub(super) fn car_park(site: &mut Site, lot: Rect) {
    let mut plot = Plot::concreted(site, lot);
    plot.enclose([-30.0, 30.0], [-16.0, 21.0], 1.0, [Some([-2.5, 2.5]), None, None, None]);
    plot.door(DoorSort::Barrier, [-2.5, -16.2], 5.0).key = named("ticket");
    let machine = plot.station(VendingMachine, [5.0, -17.0], 180.0);
    (machine.name, machine.items) = (named("Ticket machine"), lots(&[("ticket", 50)]));
    for (x, class) in [(-18.0, "wagon"), (-9.0, "limo"), (9.0, "muscle")] {
        plot.bay([x, 14.0], 180.0, class).owned = true;
    }
    let prize = plot.bay([18.0, 14.0], 180.0, "supercar");
    (prize.owned, prize.locked, prize.key) = (true, true, named("supercar"));
    let valet = plot.person("contact", [-6.0, -18.0], 180.0);
    (valet.name, valet.items) = (named("The valet"), lots(&[("key:supercar", 1), ("cash", 30)]));
    valet.says = named("Buy a ticket, and keep your hands off the supercar.");
}
