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
        /// Picking a lock, or hacking.
        Working,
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
        /// Use a key on a vehicle or a container.
        Unlock,
        /// Pick a vehicle's lock.
        PickLock,
        /// Rattle the handle.
        Locked,
        /// Take an item from the ground.
        PickUp,
        /// Look into a container, a shop or a cash machine.
        Open,
        /// Look into a vehicle's trunk.
        OpenTrunk,
        /// Stop looking.
        Close,
        /// Open a door, a gate or a barrier.
        OpenDoor,
        /// Shut a door.
        CloseDoor,
        /// Go through a body's pockets.
        Search,
        /// Bring a sleeper round.
        Wake,
        /// Speak to a contact.
        Talk,
        /// Use a kiosk.
        Use,
        /// Hack one.
        Hack,
        /// Turn to a keypad.
        EnterCode,
        /// Take a vehicle out of storage.
        Fetch,
        /// Give a person the item that they ask for.
        Hand,
        /// Arrest a mission's target.
        Arrest,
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
    #[serde(rename_all = "snake_case")]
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

choice! {
    /// Whose a vehicle is.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Owner {
        /// It will be its first driver's.
        Nobody,
        /// A player's.
        Player,
        /// Somebody's whom no player plays.
        Npc,
        /// A mission's.
        Mission,
    }
}

choice! {
    /// What a pedestrian does.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Role {
        /// Stands at a post, and can be spoken to.
        Contact,
        /// Stands at a post, to be shot at.
        Dummy,
        /// Keeps a post or a patrol, and attacks intruders.
        Guard,
        /// Keeps one too, and runs from intruders to raise the alarm.
        Civilian,
        /// Drives in the traffic.
        Driver,
        /// Wanders along the pavements.
        Stroller,
        /// Walks between two places, and waits at each kerb.
        Commuter,
        /// Runs round a block.
        Jogger,
        /// Keeps to a door, and ducks inside.
        Shopkeeper,
        /// On a lead, or astray.
        Dog,
        /// Hunts a player.
        Chaser,
        /// Arrests one who is wanted.
        Officer,
        /// Is wanted by a mission's players.
        Target,
        /// Is in their care.
        Vip,
    }
}

choice! {
    /// What a player has open.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Panel {
        /// Nothing.
        None,
        /// A crate or a locker.
        Container,
        /// A vehicle's trunk.
        Trunk,
        /// A body's pockets.
        Pockets,
        /// A shop or a vending machine.
        Shop,
        /// A cash machine.
        CashMachine,
        /// A door's keypad.
        Keypad,
    }
}

choice! {
    /// What a station is.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Sort {
        /// A chest.
        Crate,
        /// An upright one.
        Locker,
        /// A screen on a stand.
        Kiosk,
        /// A door's keypad.
        Keypad,
        /// A way to the bank.
        CashMachine,
        /// A small shop.
        VendingMachine,
        /// A counter.
        Shop,
        /// A petrol pump.
        Pump,
        /// A bay for resprays and storage.
        Garage,
    }
}

choice! {
    /// How an item does harm.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    #[serde(rename_all = "snake_case")]
    pub enum Weapon {
        /// Anything that is no weapon.
        Fists,
        /// The one that can be fired from a seat.
        Pistol,
        /// Eight pellets.
        Shotgun,
        /// Fast and far.
        Rifle,
        /// Explodes on what it meets.
        Rocket,
        /// Bounces, and explodes on a fuse.
        Grenade,
        /// Sends to sleep.
        Tranquilizer,
    }
}

choice! {
    /// What a pedestrian is about.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Mood {
        /// Their usual business.
        Calm,
        /// At a kerb, a light or a junction.
        Waiting,
        /// Running from danger.
        Fleeing,
        /// Out of sight, behind a door.
        Indoors,
        /// A dog, with its nose down.
        Sniffing,
        /// A dog, on its haunches.
        Sitting,
        /// Looking at something that they have seen or heard.
        Suspicious,
        /// Going to where their quarry was.
        Searching,
        /// After a quarry that they see.
        Chasing,
        /// With their hands on it.
        Arresting,
        /// Driving round an obstacle.
        Passing,
        /// Backing out of where they were stuck.
        Reversing,
        /// Under arrest.
        Surrendered,
    }
}

choice! {
    /// A camera's state.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Lens {
        /// It sweeps and sees.
        On,
        /// It has been switched off.
        Off,
        /// It has been shot or blown up.
        Destroyed,
    }
}

choice! {
    /// What a marker points at.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Mark {
        /// A circle on the ground.
        Place,
        /// A person, a vehicle or a thing.
        Actor,
        /// An item, or whatever holds it.
        Item,
        /// The gate of a race that is to be passed now.
        Gate,
        /// The one after it.
        NextGate,
    }
}
