//! The table of weapons.

use crate::schema::Weapon;

pub(super) struct Arm {
    /// The tag of what it fires, which is empty if it needs nothing.
    pub(super) ammo: &'static str,
    pub(super) period_s: f32,
    /// What a person loses to one pellet. It is twice that to the head, and to a compact.
    pub(super) damage: f32,
    pub(super) is_lethal: bool,
    pub(super) range_m: f32,
    pub(super) pellets: u8,
    /// From the middle pellet to the ring of the others.
    pub(super) spread_rad: f32,
    /// How far it is heard.
    pub(super) noise_m: f32,
}

const PISTOL: Arm = Arm {
    ammo: "pistol_ammo",
    period_s: 0.25,
    damage: 20.0,
    is_lethal: true,
    range_m: 90.0,
    pellets: 1,
    spread_rad: 0.0,
    noise_m: 60.0,
};

#[rustfmt::skip]
pub(super) fn arm(weapon: Weapon) -> Arm {
    match weapon {
        Weapon::Pistol => PISTOL,
        Weapon::Shotgun => Arm {
            ammo: "shells", period_s: 0.9, damage: 10.0, range_m: 35.0, pellets: 8, spread_rad: 0.05,
            noise_m: 80.0, ..PISTOL
        },
        Weapon::Rifle => Arm {
            ammo: "rifle_ammo", period_s: 0.1, damage: 14.0, range_m: 180.0, noise_m: 100.0, ..PISTOL
        },
        Weapon::Rocket => Arm { ammo: "rocket", period_s: 1.5, range_m: 180.0, noise_m: 50.0, ..PISTOL },
        Weapon::Grenade => Arm { ammo: "grenade", period_s: 1.0, range_m: 20.0, noise_m: 3.0, ..PISTOL },
        Weapon::Tranquilizer => Arm {
            ammo: "dart", period_s: 1.0, damage: 5.0, is_lethal: false, range_m: 45.0, noise_m: 4.0,
            ..PISTOL
        },
        Weapon::Fists => Arm {
            ammo: "", period_s: 0.5, damage: 8.0, is_lethal: false, range_m: 1.5, noise_m: 6.0, ..PISTOL
        },
    }
}
