use std::ops::Deref;
use std::sync::Arc;

use tickhost_core::math::{Pose, Vec3};
use tickhost_level::{Bench, Crate, Escalator, Furniture, Ladder, Level, Lift, NailStrip, Spot};
use tickhost_physics::Scenery;

use crate::bot::Streets;
use crate::game_file::Rules;
use crate::ground::{Areas, Ground};
use crate::people::perches::Perch;
use crate::schema::Class;
use crate::vehicles::classes;

/// What never changes in a room: a level, and the rules that it is played under.
pub struct CityMap {
    pub(crate) site: Arc<Site>,
    pub(crate) rules: Rules,
}

/// What is built from a level alone, and so is shared whatever the rules.
pub struct Site {
    pub(crate) name: String,
    pub(crate) scenery: Scenery,
    pub(crate) ground: Ground,
    pub(crate) spawns: Vec<Spot>,
    pub(crate) bays: Vec<BayPlan>,
    pub(crate) crates: Vec<Crate>,
    pub(crate) furniture: Vec<Furniture>,
    pub(crate) benches: Vec<Bench>,
    pub(crate) ladders: Vec<Ladder>,
    /// Where each bench's seats and each ladder's ends are within reach.
    pub(crate) perches: Areas<Perch>,
    pub(crate) lifts: Vec<Lift>,
    pub(crate) escalators: Areas<Escalator>,
    pub(crate) nail_strips: Vec<NailStrip>,
    pub(crate) streets: Streets,
}

pub(crate) struct BayPlan {
    pub(crate) pose: Pose,
    /// There is one at least.
    pub(crate) classes: Vec<Class>,
    pub(crate) pursuit: bool,
}

impl CityMap {
    /// An error names the place and the fix.
    pub(crate) fn new(level: Level) -> Result<Self, String> {
        let bays = level.cars.iter().enumerate().map(|(index, bay)| {
            let named = bay.classes.iter().map(|name| classes::named(name));
            let named: Result<Vec<_>, _> = named.collect();
            let mut classes = named.map_err(|fault| format!("cars[{index}].classes: {fault}"))?;
            classes.extend(classes.is_empty().then_some(Class::Compact));
            Ok(BayPlan { pose: bay.pose(), classes, pursuit: bay.pursuit })
        });
        let site = Site {
            bays: bays.collect::<Result<_, String>>()?,
            scenery: Scenery::new(&level),
            ground: Ground::new(&level),
            streets: Streets::new(&level.roads),
            perches: Perch::all(&level),
            escalators: level.escalators.iter().map(|&it| (it.ramp(), it)).collect(),
            name: level.name,
            spawns: level.spawns,
            crates: level.crates,
            furniture: level.furniture,
            benches: level.benches,
            ladders: level.ladders,
            lifts: level.lifts,
            nail_strips: level.nail_strips,
        };
        Ok(Self { site: Arc::new(site), rules: Rules::default() })
    }

    /// Whether no scenery is between two points.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scenery.cast_ray(from, (to - from).normalize_or(Vec3::Y), from.distance(to)).is_none()
    }

    /// The spawn points that the rules use, in order of preference. There is one at least.
    pub(crate) fn spawn_points(&self) -> Vec<Spot> {
        match &self.rules.spawns {
            Some(chosen) => chosen.iter().map(|&index| self.spawns[index]).collect(),
            None => self.spawns.clone(),
        }
    }
}

impl Deref for CityMap {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}
