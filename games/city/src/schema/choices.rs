//! The enums that fields hold.

use tickhost_core::choice;

choice! {
    /// What a person is doing with their body.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Stance {
        /// Standing, walking, swimming or lying.
        Foot,
        /// On the way to a vehicle's door.
        Approaching,
        /// At the door, about to pull the driver out.
        Jacking,
        /// At the door, or on the way from it to the seat.
        Entering,
        /// In a seat.
        Seated,
        /// Stepping out.
        Leaving,
        /// Leaping out, or being pulled or thrown out.
        Bailing,
        /// With their back to a wall.
        Cover,
        /// Sitting on a bench.
        Bench,
        /// On a ladder.
        Ladder,
    }
}

choice! {
    /// Whether a person can act.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Status {
        /// They can.
        Awake,
        /// Reeling, on their feet.
        Stunned,
        /// Lying senseless.
        KnockedOut,
        /// Until a loud noise.
        Asleep,
        /// Knocked over, and about to get up.
        Down,
        /// Until they respawn.
        Dead,
    }
}

choice! {
    /// How far a person is in water or lava.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Depth {
        /// Not over the knees.
        Dry,
        /// Over the knees.
        Wading,
        /// Afloat.
        Swimming,
    }
}

choice! {
    /// What the interact button would do.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Prompt {
        /// Nothing.
        None,
        /// Take the wheel of the nearest vehicle.
        GetIn,
        /// Get in as a passenger.
        RideAlong,
        /// Pull its driver out.
        Carjack,
        /// Step out.
        GetOut,
        /// Leap out, and tumble.
        BailOut,
        /// Sit on a bench.
        Sit,
        /// Get up from it.
        StandUp,
        /// Take a ladder.
        Climb,
        /// Let go of it.
        LetGo,
    }
}

choice! {
    /// What has become of a vehicle.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Condition {
        /// It drives.
        Sound,
        /// It has no health left.
        Wrecked,
        /// It has sunk.
        Flooded,
        /// It has exploded.
        Burnt,
    }
}

choice! {
    /// A kind of vehicle.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Class {
        /// A small hatchback.
        Compact,
        /// A mid-size saloon.
        Sedan,
        /// An estate car.
        Wagon,
        /// A light coupé.
        Sports,
        /// A heavy coupé with a big engine.
        Muscle,
        /// The fastest.
        Supercar,
        /// A tall car for any ground.
        Suv,
        /// An open two-seater for sand.
        Buggy,
        /// A panel van.
        Van,
        /// A box lorry.
        Truck,
        /// A tractor unit with a trailer.
        Rig,
        /// A fast two-wheeler.
        Motorbike,
        /// A patrol car.
        Police,
        /// A cab.
        Taxi,
        /// A city bus.
        Bus,
        /// An ambulance.
        Ambulance,
        /// A fire engine with a ladder.
        FireTruck,
        /// A dustcart.
        GarbageTruck,
        /// A truck with an open bed.
        Pickup,
        /// A stretched saloon.
        Limo,
        /// A delivery scooter.
        Scooter,
        /// An ice-cream van.
        IceCreamVan,
        /// A farm tractor.
        Tractor,
    }
}
