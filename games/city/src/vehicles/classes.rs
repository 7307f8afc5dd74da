//! The table of vehicle classes. Each is written as its differences from the compact.
//!
//! A vehicle faces +Z, and +X is its left. Heights are above the ground.

use serde::Serialize;
use tickhost_core::schema::Discrete;

use self::Door::{Back, Left, Right};
use self::Drivetrain as Drive;
use self::Feature::{Ladder, LightBar, RoofSign, Siren};
use crate::schema::Class;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Spec {
    pub(crate) length_m: f32,
    pub(crate) width_m: f32,
    /// The underside and the top of its body, and the top of its cabin.
    pub(crate) heights_m: [f32; 3],
    /// Where its cabin begins and ends, along Z.
    pub(crate) cabin_m: [f32; 2],
    /// The Z of its front and of its rear axle.
    pub(crate) axles_m: [f32; 2],
    /// The radius of its front and of its rear wheels.
    pub(crate) wheels_m: [f32; 2],
    pub(crate) two_wheeler: bool,
    pub(crate) mass_kg: f32,
    pub(crate) drivetrain: Drivetrain,
    pub(crate) engine: Engine,
    pub(crate) acceleration_m_s2: f32,
    pub(crate) power_w_kg: f32,
    pub(crate) top_speed_km_h: f32,
    pub(crate) braking_m_s2: f32,
    /// The friction of its front tyres.
    pub(crate) grip: f32,
    pub(crate) steering_lock_rad: f32,
    pub(crate) suspension_hz: f32,
    /// What damage is divided by.
    pub(crate) toughness: f32,
    /// The driver's first, and eight at most.
    pub(crate) seats: &'static [SeatSpec],
    /// The height of the sitters' feet.
    pub(crate) floor_m: f32,
    pub(crate) livery: Option<Livery>,
    pub(crate) features: &'static [Feature],
    /// The Z of its hitch, if it tows [`TRAILER`] or is it.
    pub(crate) hitch_m: Option<f32>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Drivetrain {
    Front,
    Rear,
    All,
}

/// Where the engine is, which moves the centre of mass.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Engine {
    Front,
    Middle,
    Rear,
}

/// The X and the Z of a seat, and its door.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct SeatSpec(pub(crate) f32, pub(crate) f32, pub(crate) Door);

/// On a flank, at a Z, or in the middle of the back.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Door {
    Left(f32),
    Right(f32),
    Back,
}

/// Colours that stand in for its paint.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Livery {
    Police,
    Taxi,
    Ambulance,
    Fire,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Feature {
    LightBar,
    Siren,
    RoofSign,
    Ladder,
}

/// What a pursuit tune multiplies.
pub(crate) mod pursuit {
    pub(crate) const ACCELERATION: f32 = 1.2;
    pub(crate) const POWER: f32 = 1.45;
    pub(crate) const TOP_SPEED: f32 = 1.15;
    pub(crate) const GRIP: f32 = 1.1;
}

/// Rows of two seats, this far from the middle, each with a door beside it.
macro_rules! rows {
    ($x:literal: $($z:literal),+) => {
        &[$(SeatSpec($x, $z, Left($z)), SeatSpec(-$x, $z, Right($z))),+]
    };
}

const COMPACT: Spec = Spec {
    length_m: 4.0,
    width_m: 1.76,
    heights_m: [0.3, 0.94, 1.48],
    cabin_m: [-1.6, 0.8],
    axles_m: [1.28, -1.28],
    wheels_m: [0.32, 0.32],
    two_wheeler: false,
    mass_kg: 1150.0,
    drivetrain: Drive::Front,
    engine: Engine::Front,
    acceleration_m_s2: 6.0,
    power_w_kg: 58.0,
    top_speed_km_h: 160.0,
    braking_m_s2: 10.0,
    grip: 1.3,
    steering_lock_rad: 0.6,
    suspension_hz: 1.5,
    toughness: 1.0,
    seats: rows!(0.4: 0.05, -0.85),
    floor_m: 0.32,
    livery: None,
    features: &[],
    hitch_m: None,
};

pub(crate) const NAMES: [&str; 23] = [
    "compact",
    "sedan",
    "wagon",
    "sports",
    "muscle",
    "supercar",
    "suv",
    "buggy",
    "van",
    "truck",
    "rig",
    "motorbike",
    "police",
    "taxi",
    "bus",
    "ambulance",
    "fire_truck",
    "garbage_truck",
    "pickup",
    "limo",
    "scooter",
    "ice_cream_van",
    "tractor",
];

/// In the order of [`Class`].
#[rustfmt::skip]
pub(super) static SPECS: [Spec; NAMES.len()] = [
    COMPACT,
    // Sedan
    Spec {
        length_m: 4.7, width_m: 1.84, cabin_m: [-1.35, 0.85], axles_m: [1.42, -1.42],
        mass_kg: 1500.0, power_w_kg: 76.0, top_speed_km_h: 190.0, toughness: 1.15,
        ..COMPACT
    },
    // Wagon
    Spec {
        length_m: 4.9, width_m: 1.84, heights_m: [0.3, 0.96, 1.54], cabin_m: [-2.3, 0.9],
        axles_m: [1.48, -1.48], mass_kg: 1650.0, drivetrain: Drive::All, power_w_kg: 68.0,
        top_speed_km_h: 180.0, braking_m_s2: 9.6, toughness: 1.2,
        ..COMPACT
    },
    // Sports
    Spec {
        length_m: 4.3, width_m: 1.84, heights_m: [0.24, 0.84, 1.32], cabin_m: [-1.2, 0.55],
        mass_kg: 1350.0, drivetrain: Drive::Rear, engine: Engine::Rear, acceleration_m_s2: 8.5,
        power_w_kg: 135.0, top_speed_km_h: 240.0, braking_m_s2: 12.0, grip: 1.55,
        suspension_hz: 1.8, toughness: 0.95, seats: rows!(0.4: -0.2), floor_m: 0.16,
        ..COMPACT
    },
    // Muscle
    Spec {
        length_m: 4.9, width_m: 1.92, heights_m: [0.27, 0.92, 1.38], cabin_m: [-1.45, 0.4],
        axles_m: [1.48, -1.42], wheels_m: [0.33, 0.36], mass_kg: 1750.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 9.5, power_w_kg: 150.0, top_speed_km_h: 225.0, grip: 1.2,
        steering_lock_rad: 0.55, toughness: 1.25, seats: rows!(0.42: -0.35), floor_m: 0.22,
        ..COMPACT
    },
    // Supercar
    Spec {
        length_m: 4.55, width_m: 2.0, heights_m: [0.22, 0.78, 1.22], cabin_m: [-0.8, 0.95],
        axles_m: [1.35, -1.35], wheels_m: [0.33, 0.35], mass_kg: 1450.0, drivetrain: Drive::All,
        engine: Engine::Middle, acceleration_m_s2: 10.5, power_w_kg: 230.0, top_speed_km_h: 290.0,
        braking_m_s2: 13.0, grip: 1.7, steering_lock_rad: 0.53, suspension_hz: 2.1, toughness: 0.85,
        seats: rows!(0.42: 0.15), floor_m: 0.07,
        ..COMPACT
    },
    // Suv
    Spec {
        length_m: 4.8, width_m: 1.96, heights_m: [0.42, 1.16, 1.84], cabin_m: [-2.25, 0.95],
        axles_m: [1.45, -1.45], wheels_m: [0.4, 0.4], mass_kg: 2200.0, drivetrain: Drive::All,
        power_w_kg: 74.0, top_speed_km_h: 175.0, braking_m_s2: 9.0, grip: 1.15, suspension_hz: 1.35,
        toughness: 1.5, seats: rows!(0.44: 0.15, -0.85), floor_m: 0.62,
        ..COMPACT
    },
    // Buggy
    Spec {
        length_m: 3.3, width_m: 1.8, heights_m: [0.42, 0.92, 1.62], cabin_m: [-0.8, 0.45],
        axles_m: [1.12, -1.1], wheels_m: [0.36, 0.43], mass_kg: 700.0, drivetrain: Drive::Rear,
        engine: Engine::Rear, acceleration_m_s2: 8.0, power_w_kg: 88.0, top_speed_km_h: 140.0,
        grip: 1.2, suspension_hz: 1.25, toughness: 0.9, seats: rows!(0.36: -0.1), floor_m: 0.45,
        ..COMPACT
    },
    // Van
    Spec {
        length_m: 5.2, width_m: 2.0, heights_m: [0.34, 1.2, 2.3], cabin_m: [-2.6, 1.75],
        axles_m: [1.7, -1.55], wheels_m: [0.35, 0.35], mass_kg: 2400.0, acceleration_m_s2: 4.5,
        power_w_kg: 42.0, top_speed_km_h: 145.0, braking_m_s2: 8.4, grip: 1.05, toughness: 1.5,
        seats: rows!(0.48: 0.9), floor_m: 0.75,
        ..COMPACT
    },
    // Truck
    Spec {
        length_m: 7.4, width_m: 2.4, heights_m: [0.45, 1.4, 3.3], cabin_m: [-3.7, 3.5],
        axles_m: [2.5, -1.9], wheels_m: [0.47, 0.47], mass_kg: 7000.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 3.4, power_w_kg: 26.0, top_speed_km_h: 120.0, braking_m_s2: 6.8,
        grip: 0.9, toughness: 2.4, seats: rows!(0.6: 2.65), floor_m: 1.15,
        ..COMPACT
    },
    // Rig
    Spec {
        length_m: 6.2, width_m: 2.5, heights_m: [0.45, 1.2, 3.5], cabin_m: [0.6, 3.05],
        axles_m: [1.95, -1.85], wheels_m: [0.52, 0.52], mass_kg: 8000.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 6.0, power_w_kg: 44.0, top_speed_km_h: 120.0, braking_m_s2: 6.2,
        grip: 0.95, steering_lock_rad: 0.55, suspension_hz: 1.7, toughness: 3.0,
        seats: rows!(0.62: 2.1), floor_m: 1.5, hitch_m: Some(-1.5),
        ..COMPACT
    },
    // Motorbike
    Spec {
        length_m: 2.1, width_m: 0.7, heights_m: [0.26, 0.85, 1.1], cabin_m: [0.1, 0.8],
        axles_m: [0.72, -0.72], wheels_m: [0.31, 0.32], two_wheeler: true, mass_kg: 270.0,
        drivetrain: Drive::Rear, engine: Engine::Middle, acceleration_m_s2: 9.0, power_w_kg: 210.0,
        top_speed_km_h: 220.0, braking_m_s2: 10.5, grip: 1.5, steering_lock_rad: 0.55,
        suspension_hz: 1.8, toughness: 0.6, floor_m: 0.42,
        seats: &[SeatSpec(0.0, -0.15, Left(-0.1)), SeatSpec(0.0, -0.65, Right(-0.65))],
        ..COMPACT
    },
    // Police
    Spec {
        length_m: 4.9, width_m: 1.9, cabin_m: [-1.35, 0.85], axles_m: [1.48, -1.48],
        mass_kg: 1800.0, drivetrain: Drive::Rear, acceleration_m_s2: 7.0, power_w_kg: 105.0,
        top_speed_km_h: 210.0, braking_m_s2: 11.0, grip: 1.4, toughness: 1.5,
        livery: Some(Livery::Police), features: &[LightBar, Siren],
        ..COMPACT
    },
    // Taxi
    Spec {
        length_m: 4.8, width_m: 1.86, heights_m: [0.3, 0.96, 1.54], cabin_m: [-1.45, 0.85],
        axles_m: [1.44, -1.44], mass_kg: 1650.0, drivetrain: Drive::Rear, power_w_kg: 64.0,
        top_speed_km_h: 175.0, braking_m_s2: 9.6, steering_lock_rad: 0.7, toughness: 1.3,
        livery: Some(Livery::Taxi), features: &[RoofSign],
        ..COMPACT
    },
    // Bus
    Spec {
        length_m: 11.0, width_m: 2.5, heights_m: [0.38, 1.3, 3.05], cabin_m: [-5.5, 5.5],
        axles_m: [3.1, -2.7], wheels_m: [0.48, 0.48], mass_kg: 11500.0, drivetrain: Drive::Rear,
        engine: Engine::Rear, acceleration_m_s2: 2.8, power_w_kg: 18.0, top_speed_km_h: 95.0,
        braking_m_s2: 6.2, grip: 0.85, steering_lock_rad: 0.68, toughness: 2.8, floor_m: 0.95,
        seats: &[
            SeatSpec(0.7, 4.6, Right(4.5)), SeatSpec(-0.7, 2.6, Right(4.5)),
            SeatSpec(0.7, 2.6, Right(4.5)), SeatSpec(-0.7, 1.2, Right(-0.5)),
            SeatSpec(0.7, 1.2, Right(-0.5)), SeatSpec(0.7, -0.5, Right(-0.5)),
            SeatSpec(-0.7, -2.2, Right(-0.5)), SeatSpec(0.7, -2.2, Right(-0.5)),
        ],
        ..COMPACT
    },
    // Ambulance
    Spec {
        length_m: 6.0, width_m: 2.2, heights_m: [0.38, 1.25, 2.65], cabin_m: [-3.0, 1.9],
        axles_m: [2.05, -1.65], wheels_m: [0.38, 0.38], mass_kg: 3800.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 4.8, power_w_kg: 46.0, top_speed_km_h: 150.0, braking_m_s2: 8.2,
        grip: 1.0, toughness: 1.9, floor_m: 0.8,
        seats: &[
            SeatSpec(0.5, 1.1, Left(1.1)), SeatSpec(-0.5, 1.1, Right(1.1)),
            SeatSpec(0.55, -1.7, Back), SeatSpec(-0.55, -1.7, Back),
        ],
        livery: Some(Livery::Ambulance), features: &[LightBar, Siren],
        ..COMPACT
    },
    // Fire truck
    Spec {
        length_m: 8.4, width_m: 2.5, heights_m: [0.45, 1.45, 3.0], cabin_m: [-4.1, 4.15],
        axles_m: [2.5, -2.2], wheels_m: [0.53, 0.53], mass_kg: 13000.0, drivetrain: Drive::All,
        acceleration_m_s2: 3.6, power_w_kg: 27.0, top_speed_km_h: 115.0, braking_m_s2: 6.6,
        grip: 0.9, toughness: 3.2, seats: rows!(0.62: 3.3, 2.1), floor_m: 1.3,
        livery: Some(Livery::Fire), features: &[LightBar, Siren, Ladder],
        ..COMPACT
    },
    // Garbage truck
    Spec {
        length_m: 8.0, width_m: 2.5, heights_m: [0.45, 1.4, 3.35], cabin_m: [-4.0, 3.9],
        axles_m: [2.6, -1.8], wheels_m: [0.52, 0.52], mass_kg: 14000.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 2.7, power_w_kg: 16.0, top_speed_km_h: 85.0, braking_m_s2: 6.0,
        grip: 0.85, toughness: 3.4, seats: rows!(0.62: 3.05), floor_m: 1.2,
        ..COMPACT
    },
    // Pickup
    Spec {
        length_m: 5.3, width_m: 1.98, heights_m: [0.42, 1.14, 1.84], cabin_m: [-0.5, 1.15],
        axles_m: [1.7, -1.6], wheels_m: [0.4, 0.4], mass_kg: 2100.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 6.4, power_w_kg: 80.0, top_speed_km_h: 170.0, braking_m_s2: 8.8,
        grip: 1.1, suspension_hz: 1.4, toughness: 1.5, seats: rows!(0.45: 0.25), floor_m: 0.62,
        ..COMPACT
    },
    // Limo
    Spec {
        length_m: 7.6, width_m: 1.92, cabin_m: [-2.7, 2.25], axles_m: [2.8, -2.6],
        mass_kg: 2800.0, drivetrain: Drive::Rear, acceleration_m_s2: 4.6, power_w_kg: 54.0,
        top_speed_km_h: 170.0, braking_m_s2: 8.6, grip: 1.1, toughness: 1.6,
        seats: rows!(0.42: 1.45, -0.4, -1.9),
        ..COMPACT
    },
    // Scooter
    Spec {
        length_m: 1.85, width_m: 0.66, heights_m: [0.24, 0.78, 1.25], cabin_m: [-0.92, -0.45],
        axles_m: [0.64, -0.62], wheels_m: [0.23, 0.23], two_wheeler: true, mass_kg: 170.0,
        drivetrain: Drive::Rear, engine: Engine::Rear, acceleration_m_s2: 4.2, power_w_kg: 32.0,
        top_speed_km_h: 75.0, braking_m_s2: 7.5, grip: 1.2, steering_lock_rad: 0.65,
        suspension_hz: 1.8, toughness: 0.5, seats: &[SeatSpec(0.0, -0.1, Left(0.0))], floor_m: 0.34,
        ..COMPACT
    },
    // Ice-cream van
    Spec {
        length_m: 5.0, width_m: 2.05, heights_m: [0.34, 1.2, 2.55], cabin_m: [-2.5, 1.6],
        axles_m: [1.6, -1.45], wheels_m: [0.35, 0.35], mass_kg: 2900.0, drivetrain: Drive::Rear,
        acceleration_m_s2: 3.6, power_w_kg: 29.0, top_speed_km_h: 110.0, braking_m_s2: 7.6,
        grip: 0.95, toughness: 1.5, seats: rows!(0.48: 0.8), floor_m: 0.75, features: &[RoofSign],
        ..COMPACT
    },
    // Tractor
    Spec {
        length_m: 3.9, width_m: 2.1, heights_m: [0.5, 1.5, 2.7], cabin_m: [-1.6, 0.0],
        axles_m: [1.25, -1.0], wheels_m: [0.5, 0.85], mass_kg: 4200.0, drivetrain: Drive::All,
        acceleration_m_s2: 4.5, power_w_kg: 18.0, top_speed_km_h: 42.0, braking_m_s2: 5.5,
        grip: 1.1, steering_lock_rad: 0.7, suspension_hz: 1.8, toughness: 2.6,
        seats: &[SeatSpec(0.0, -0.8, Left(-0.1))], floor_m: 1.35,
        ..COMPACT
    },
];

#[rustfmt::skip]
pub(super) static TRAILER: Spec = Spec {
    length_m: 10.0, width_m: 2.5, heights_m: [0.5, 1.3, 3.8], cabin_m: [-5.0, 5.0],
    axles_m: [-2.2, -3.5], wheels_m: [0.52, 0.52], mass_kg: 7000.0, acceleration_m_s2: 0.0,
    power_w_kg: 0.0, braking_m_s2: 6.2, grip: 1.1, steering_lock_rad: 0.0, suspension_hz: 1.5,
    toughness: 3.0, seats: &[], hitch_m: Some(4.3),
    ..COMPACT
};

pub(crate) fn spec(class: Class) -> &'static Spec {
    &SPECS[class as usize]
}

/// An error names the fix.
pub(crate) fn named(name: &str) -> Result<Class, String> {
    let index = NAMES.iter().position(|&it| it == name).ok_or_else(|| {
        format!("there is no vehicle class {name:.40?}. Fix: use one of {}.", NAMES.join(", "))
    })?;
    Ok(Class::from_lane(index as i32))
}
