//! A player's cube rolls through 900 small ones, and draws those near it along.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tickhost_core::math::{self, Pose, Vec3, vec3};
use tickhost_core::{
    Content, Effects, EntityId, Frame, Game, LoadError, Schema, Setup, View, schema,
};
use tickhost_level::{Block, Level};
use tickhost_net::{Distribution, Harness, HostSettings, LinkSettings};
use tickhost_physics::{BodyDef, BodyState, Scenery, World};

use crate::drawing::{Truth, spread};
use crate::game::Look;

const SIDE: u32 = 30;
const SMALL_M: f32 = 0.4;
const PLAYER_M: f32 = 1.5;
const SPEED_M_S: f32 = 4.0;
/// Cubes within this of the player are pulled towards it.
const PULL_M: f32 = 3.0;
const PULL_M_S2: f32 = 14.0;
/// Nine bits hold a part from -0.707 to 0.707, and a part is half of an angle.
const TURN_RAD: f64 = 2.0 * std::f64::consts::SQRT_2 / 511.0;
/// A snapshot waits up to a frame for its acknowledgement to leave, and that up to a tick to be of use.
const RTT_MS: f32 = 84.0;
const WARM_UP_TICKS: u32 = 180;
const MEASURED_TICKS: u32 = 2400;

schema! {
    static SCHEMA;
    mod cube {
        POS: Vec3, step(1.0 / 512.0);
        ROT: math::Quat, step(TURN_RAD);
        INTERACTING: bool;
    }
}

#[derive(Serialize, Deserialize)]
struct Cubes {
    world: World,
    /// The player's is the first.
    ids: Vec<EntityId>,
}

impl Cubes {
    fn states(&self) -> impl Iterator<Item = (EntityId, BodyState)> {
        self.ids.iter().filter_map(|&id| Some((id, self.world.state(id)?)))
    }
}

impl Game for Cubes {
    const NAME: &str = "cubes";
    const VERSION: u32 = 1;
    const LEVELS: &[&str] = &["floor"];
    type Map = Scenery;
    type Input = Look;
    type Command = ();
    type Message = ();
    type Event = ();
    type Predictor = ();
    type Bot = ();

    fn schema() -> &'static Schema {
        &SCHEMA
    }

    fn bundled(_: &str, _: u64) -> Option<String> {
        Some(String::new())
    }

    fn load(name: &str, _: &str) -> Result<Scenery, LoadError> {
        let mut level = Level::new(name);
        level.boxes.push(Block {
            pos: Vec3::NEG_Y,
            size: vec3(200.0, 2.0, 200.0),
            ..Block::default()
        });
        Ok(Scenery::new(&level))
    }

    fn new(_: &Scenery, setup: Setup) -> Self {
        let (mut world, mut next) = (World::new(setup.tick_s()), EntityId::FIRST);
        let grid = (0..SIDE * SIDE).map(|at| {
            (
                vec3((at % SIDE) as f32, 0.0, (at / SIDE) as f32) - (SIDE - 1) as f32 / 2.0,
                SMALL_M,
                1.0,
            )
        });
        let add = |(pos, size_m, mass_kg): (Vec3, f32, f32)| {
            let (id, pose) = (next.take(), Pose::upright(pos.with_y(size_m / 2.0), 0.0));
            world.add(
                id,
                &BodyDef::cuboid(Vec3::splat(size_m / 2.0), mass_kg),
                BodyState::at(pose),
            );
            id
        };
        let ids =
            [(vec3(0.0, 0.0, -18.0), PLAYER_M, 200.0)].into_iter().chain(grid).map(add).collect();
        Self { world, ids }
    }

    fn step(&mut self, floor: &Scenery, frame: &Frame<Self>, _: &mut Effects<Self>) {
        let (dt, states): (_, Vec<_>) = (self.world.tick_s(), self.states().collect());
        if let Some(rolled) = frame.tick.checked_sub(WARM_UP_TICKS) {
            // It chases a point that sweeps the field in loops which do not repeat.
            let (time_s, (id, player)) = (rolled as f32 * dt, states[0]);
            let goal = vec3(math::sin(time_s * 0.31), 0.0, -math::cos(time_s * 0.22)) * 12.0;
            let wish = (goal - player.pose.pos).with_y(0.0).clamp_length_max(SPEED_M_S);
            let vel = player.vel + (wish - player.vel).with_y(0.0) * 4.0 * dt;
            let spin = player.spin.lerp(Vec3::Y.cross(wish) / (PLAYER_M * 0.6), 12.0 * dt);
            self.world.set_state(id, BodyState { vel, spin, resting: false, ..player });
            for (id, it) in
                states[1..].iter().filter(|it| it.1.pose.pos.distance(player.pose.pos) < PULL_M)
            {
                self.world.push(
                    *id,
                    (player.pose.pos - it.pose.pos).normalize_or_zero() * PULL_M_S2 * dt,
                );
            }
        }
        self.world.step(floor);
    }

    fn view(&self, view: &mut View) {
        for (id, it) in self.states() {
            view.add(id, cube::KIND)
                .always(true)
                .set(cube::POS, it.pose.pos)
                .set(cube::ROT, it.pose.rot)
                .set(cube::INTERACTING, !it.resting);
        }
    }
}

pub(crate) fn measure() -> Result<Value, LoadError> {
    let mut settings = HostSettings::default();
    (settings.snapshot_hz, settings.snapshot_budget_bytes) = (60, 60_000);
    let mut room = Harness::new(Content::<Cubes>::bundled("floor", 0)?, Setup::new(0), settings);
    let player = room.join(LinkSettings::new(RTT_MS));
    (0..WARM_UP_TICKS).for_each(|_| room.tick());
    let (mut truth, mut errors, mut worst_m) = (Truth::default(), Distribution::default(), 0.0);
    let (mut moving, mut changed, mut ages) =
        (Distribution::default(), Distribution::default(), Distribution::default());
    let (before, mut last) = (room.client(player).stats().clone(), room.host().simulation().view());
    let mut exact = std::collections::BTreeMap::new();
    for _ in 0..MEASURED_TICKS {
        room.tick();
        let (simulation, now) = (room.host().simulation(), room.now());
        let (view, places) =
            (simulation.view(), || simulation.game().states().map(|(id, it)| (id, it.pose.pos)));
        moving.record(simulation.game().states().filter(|it| !it.1.resting).count() as f64);
        changed.record(
            view.iter().zip(last.iter()).filter(|(now, then)| now.lanes() != then.lanes()).count()
                as f64,
        );
        ages.record(room.host().peers().map(|it| it.1.unacknowledged as f64).sum());
        truth.note(simulation.tick(), places());
        exact.insert(simulation.tick(), places().map(|it| it.1).collect::<Vec<_>>());
        last = view;
        let (tick, decoded) = room.client(player).snapshot().ok_or("no snapshot came")?;
        for (it, pos) in decoded.iter().zip(exact.remove(&tick).unwrap_or_default()) {
            worst_m = math::max(worst_m, it.get(cube::POS).distance(pos));
        }
        truth.judge(room.client_mut(player), now, |error_m, _| errors.record(error_m.into()));
    }
    let stats = room.client(player).stats();
    let bytes_mean = (stats.snapshot_bytes - before.snapshot_bytes) as f64
        / (stats.snapshots - before.snapshots) as f64;
    let baseline_ms = ages.mean() * Duration::from_secs(1).as_millis() as f64 / 60.0;
    if baseline_ms < 99.0 || worst_m > 1.0 / 512.0 {
        return Err(format!(
            "the baseline was {baseline_ms} ms old, and a cube was {worst_m} m off"
        )
        .into());
    }
    Ok(json!({
        "kbit_s": bytes_mean * 60.0 * 8.0 / 1000.0,
        "bytes_mean": bytes_mean,
        "baseline_ms": baseline_ms,
        "moving_mean": moving.mean(),
        "moving_max": moving.max(),
        "changed_mean": changed.mean(),
        "staleness_p99_ms": stats.staleness_ms.quantile(0.99),
        "worst_position_m": worst_m,
        "drawn_error_m": spread(&errors),
    }))
}
