//! What follows from a class's row in the table: its body, its tuning, its seats and its doors.

use std::sync::LazyLock;

use serde_json::{Value, json};
use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_physics::{BodyDef, BodyState, CarDef, Part};

use super::classes::{Door, Drivetrain, Engine, NAMES, SPECS, SeatSpec, Spec, TRAILER, pursuit};
use crate::schema::Class;

/// How far from its door a person stands.
pub(crate) const DOORSTEP_M: f32 = 0.55;
const HITCH_HEIGHT_M: f32 = 1.1;
/// Every body covers these heights, so that two meet face to face between their rounded edges. A low car
/// would otherwise wedge itself under a high one.
const BUMPER_M: [f32; 2] = [0.34, 0.94];

/// Every place in it is in the vehicle's frame, whose origin is the middle of its lower body.
pub(crate) struct Build {
    pub(crate) spec: &'static Spec,
    /// Plain, and with a pursuit tune.
    pub(crate) defs: [CarDef; 2],
    /// The least and the greatest corner of the box around it.
    pub(crate) low: Vec3,
    pub(crate) high: Vec3,
}

static BUILDS: LazyLock<Vec<Build>> =
    LazyLock::new(|| SPECS.iter().chain([&TRAILER]).map(Build::new).collect());

impl Build {
    pub(crate) fn of(class: Class) -> &'static Self {
        &BUILDS[class as usize]
    }

    pub(crate) fn trailer() -> &'static Self {
        &BUILDS[SPECS.len()]
    }

    fn new(spec: &'static Spec) -> Self {
        let plain = tuning(spec);
        let mut tuned = plain.clone();
        tuned.acceleration_m_s2 *= pursuit::ACCELERATION;
        tuned.power_w_kg *= pursuit::POWER;
        tuned.top_speed_m_s *= pursuit::TOP_SPEED;
        tuned.braking_m_s2 *= pursuit::GRIP;
        tuned.grip = tuned.grip.map(|grip| grip * pursuit::GRIP);
        let corner = |side: f32, height_m: f32| {
            vec3(
                side * spec.width_m / 2.0,
                height_m - plain.ride_height_m,
                side * spec.length_m / 2.0,
            )
        };
        let (low, high) = (corner(-1.0, spec.heights_m[0]), corner(1.0, spec.heights_m[2]));
        Self { spec, defs: [plain, tuned], low, high }
    }

    /// The Y of the ground under it.
    pub(crate) fn ground_y(&self) -> f32 {
        -self.defs[0].ride_height_m
    }

    /// Its pose on a spot, and then raised for ground that is not level.
    pub(crate) fn drops(&self, spot: Pose) -> impl Iterator<Item = Pose> {
        let parked = self.defs[0].parked(spot);
        [0.0, 0.4, 0.8].into_iter().map(move |m| Pose { pos: parked.pos + Vec3::Y * m, ..parked })
    }

    /// From one corner of its box to the opposite one.
    pub(crate) fn size_m(&self) -> f32 {
        self.low.distance(self.high)
    }

    pub(crate) fn places(&self) -> std::ops::Range<u8> {
        0..self.spec.seats.len() as u8
    }

    /// Where a sitter's feet are.
    pub(crate) fn seat(&self, place: u8) -> Vec3 {
        let SeatSpec(x, z, _) = self.seat_spec(place);
        vec3(x, self.ground_y() + self.spec.floor_m, z)
    }

    /// Where one stands to use a seat's door, facing it.
    pub(crate) fn doorstep(&self, place: u8) -> Pose {
        let (beside_m, y) = (self.high.x + DOORSTEP_M, self.ground_y());
        match self.seat_spec(place).2 {
            Door::Left(z) => Pose::upright(vec3(beside_m, y, z), -math::PI / 2.0),
            Door::Right(z) => Pose::upright(vec3(-beside_m, y, z), math::PI / 2.0),
            Door::Back => Pose::upright(vec3(0.0, y, self.low.z - DOORSTEP_M), 0.0),
        }
    }

    /// Whether it has a trunk, and a point is behind that. One with a door or a hitch at its back has none.
    pub(crate) fn is_at_trunk(&self, point: Vec3) -> bool {
        let has_back_door = self.spec.seats.iter().any(|it| matches!(it.2, Door::Back));
        point.z < self.low.z
            && point.x.abs() < self.high.x
            && !has_back_door
            && self.spec.hitch_m.is_none()
    }

    pub(crate) fn hitch(&self) -> Option<Vec3> {
        self.spec.hitch_m.map(|z| vec3(0.0, self.ground_y() + HITCH_HEIGHT_M, z))
    }

    /// The point of its box that is nearest to one in the world.
    pub(crate) fn nearest(&self, pose: Pose, point: Vec3) -> Vec3 {
        pose.to_world(pose.to_local(point).clamp(self.low, self.high))
    }

    pub(crate) fn velocity_at(&self, state: &BodyState, point: Vec3) -> Vec3 {
        state.vel + state.spin.cross(point - state.pose.to_world(self.defs[0].body.centre_of_mass))
    }

    /// A number from the network may name a seat that it does not have.
    fn seat_spec(&self, place: u8) -> SeatSpec {
        *self.spec.seats.get(usize::from(place)).unwrap_or(&SeatSpec(0.0, 0.0, Door::Back))
    }
}

fn tuning(spec: &Spec) -> CarDef {
    let [under_m, belt_m, _] = spec.heights_m;
    let mut def = CarDef::compact();
    def.ride_height_m = (under_m + belt_m) / 2.0;
    def.half_wheelbase_m = (spec.axles_m[0] - spec.axles_m[1]) / 2.0;
    def.axle_shift_m = (spec.axles_m[0] + spec.axles_m[1]) / 2.0;
    // A two-wheeler stands on four rays as well, and nothing that its tyres do can tip it.
    def.half_track_m = spec.width_m / 2.0 - if spec.two_wheeler { 0.0 } else { 0.1 };
    let tips_at = def.half_track_m / (def.ride_height_m * spec.grip);
    def.lean = if spec.two_wheeler { 0.0 } else { math::min(0.45, 0.4 * tips_at) };
    def.body = body(spec, &def);
    def.front_drive = match spec.drivetrain {
        Drivetrain::Front => 1.0,
        Drivetrain::Rear => 0.0,
        Drivetrain::All => 0.4,
    };
    (def.acceleration_m_s2, def.power_w_kg) = (spec.acceleration_m_s2, spec.power_w_kg);
    def.top_speed_m_s = spec.top_speed_km_h / 3.6;
    def.reverse_speed_m_s = math::min(def.top_speed_m_s / 3.0, 10.0);
    (def.braking_m_s2, def.suspension_hz) = (spec.braking_m_s2, spec.suspension_hz);
    (def.grip, def.handbrake_grip) = ([spec.grip, spec.grip * 1.2], spec.grip * 0.4);
    def.steering_lock_rad = spec.steering_lock_rad;
    def.steering_time_s = 0.12 + spec.length_m * 0.015;
    def
}

fn body(spec: &Spec, def: &CarDef) -> BodyDef {
    let ([under_m, belt_m, roof_m], [back_m, front_m]) = (spec.heights_m, spec.cabin_m);
    let size = vec3(spec.width_m, roof_m - under_m, spec.length_m);
    let mut body = BodyDef::cuboid(size.with_y(belt_m - under_m) / 2.0, spec.mass_kg);
    let (low_m, high_m) = (math::min(under_m, BUMPER_M[0]), math::max(belt_m, BUMPER_M[1]));
    body.parts[0] = Part::new(
        Vec3::Y * ((low_m + high_m) / 2.0 - def.ride_height_m),
        size.with_y(high_m - low_m) / 2.0,
    );
    let cabin = vec3(0.0, (belt_m + roof_m) / 2.0 - def.ride_height_m, (back_m + front_m) / 2.0);
    let cabin_size = vec3(spec.width_m * 0.9, roof_m - belt_m, front_m - back_m);
    body.parts.push(Part::new(cabin, cabin_size / 2.0));
    let ahead_m = match (spec.engine, spec.hitch_m) {
        // A trailer rests a fifth of its weight on its rig.
        (_, Some(hitch_m)) if spec.seats.is_empty() => (hitch_m - def.axle_shift_m) / 5.0,
        (Engine::Front, _) => 0.08 * def.half_wheelbase_m,
        (Engine::Middle, _) => 0.0,
        (Engine::Rear, _) => -0.08 * def.half_wheelbase_m,
    };
    body.centre_of_mass = vec3(0.0, -0.15, def.axle_shift_m + ahead_m);
    let squares = size * size;
    // Springs and tyres would overshoot in a step on a body that turned more easily than this.
    let [wheelbase, track] = [def.half_wheelbase_m, def.half_track_m].map(|it| 0.9 * it * it);
    body.inertia_m2 =
        ((squares.element_sum() - squares) / 12.0).max(vec3(wheelbase, wheelbase, track));
    (body.friction, body.spin_damping_per_s, body.rounding_m) = (0.0, 0.5, 0.25);
    body
}

/// What a page needs to draw each class and the trailer, by name: its row of the table, with
/// `ride_height_m`, which is the height of its origin.
pub fn vehicle_shapes() -> Value {
    let shapes = NAMES.iter().chain(&["trailer"]).zip(&*BUILDS).map(|(name, build)| {
        // By way of text, so that 0.3 stays 0.3.
        let text = serde_json::to_string(build.spec).unwrap_or_default();
        let mut shape: Value = serde_json::from_str(&text).unwrap_or_default();
        shape["ride_height_m"] = json!((f64::from(build.ground_y()) * -1e3).round() / 1e3);
        ((*name).to_owned(), shape)
    });
    Value::Object(shapes.collect())
}
