use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use tickhost_core::math::{Pose, Vec3};
use tickhost_level::{
    Bench, Camera, Crate, Door, Escalator, Fault, Figure, Furniture, Ladder, Level, Lift,
    NailStrip, Pickup, RaceGate, RoleSpawn, SpawnRole, Spot, Station, Zone, ZoneSort,
};
use tickhost_physics::{Scenery, World};

use crate::ai::SIGHT;
use crate::game_file::Rules;
use crate::ground::{Areas, Ground};
use crate::items::goods::{Goods, ItemDef};
use crate::items::layout::Layout;
use crate::missions::Book;
use crate::missions::format::Mission;
use crate::people::perches::Perch;
use crate::schema::{Class, Role};
use crate::streets::navigation::{self, Navigation};
use crate::streets::{Streets, lights};
use crate::vehicles::build::Build;
use crate::vehicles::classes;
use crate::vehicles::reset::trailer_pose;

/// Those that a level can give its people.
const ROLES: [(&str, Role); 4] = [
    ("contact", Role::Contact),
    ("dummy", Role::Dummy),
    ("guard", Role::Guard),
    ("civilian", Role::Civilian),
];

/// What never changes in a room: a level, and the rules that it is played under.
pub struct CityMap {
    pub(crate) site: Arc<Site>,
    pub(crate) rules: Rules,
    pub(crate) goods: Goods,
    pub(crate) layout: Layout,
    pub(crate) book: Book,
    /// How many cars and people are kept in the streets.
    pub(crate) traffic: usize,
    pub(crate) crowd: usize,
    pub(crate) has_police: bool,
    /// The game file's zones, and the space that they and the level's take.
    added_zones: Vec<Zone>,
    zoning: Areas<ZoneSort>,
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
    pub(crate) doors: Vec<Door>,
    pub(crate) stations: Vec<Station>,
    pub(crate) pickups: Vec<Pickup>,
    pub(crate) figures: Vec<Figure>,
    /// Each figure's.
    pub(crate) roles: Vec<Role>,
    zones: Vec<Zone>,
    pub(crate) role_spawns: Vec<RoleSpawn>,
    pub(crate) cameras: Vec<Camera>,
    pub(crate) race_gates: Vec<RaceGate>,
    pub(crate) drives_on_left: bool,
    pub(crate) corners: Vec<Vec3>,
    pub(crate) navigation: OnceLock<Navigation>,
}

pub(crate) struct BayPlan {
    pub(crate) pose: Pose,
    /// There is one at least.
    pub(crate) classes: Vec<Class>,
    pub(crate) pursuit: bool,
    pub(crate) is_owned: bool,
    pub(crate) is_locked: bool,
    pub(crate) key: Option<String>,
}

impl CityMap {
    /// An error names the place and the fix.
    pub(crate) fn new(level: Level) -> Result<Self, String> {
        let bays = level.cars.iter().enumerate().map(|(index, bay)| {
            let named = bay.classes.iter().map(|name| classes::named(name));
            let named: Result<Vec<_>, _> = named.collect();
            let mut classes = named.map_err(|fault| format!("cars[{index}].classes: {fault}"))?;
            classes.extend(classes.is_empty().then_some(Class::Compact));
            let (is_owned, is_locked, key) = (bay.owned, bay.locked, bay.key.clone());
            Ok(BayPlan {
                pose: bay.pose(),
                classes,
                pursuit: bay.pursuit,
                is_owned,
                is_locked,
                key,
            })
        });
        let roles = level.people.iter().enumerate().map(|(index, it)| {
            let known = ROLES.iter().find(|(name, _)| *name == it.role);
            known.map(|it| it.1).ok_or_else(|| {
                let known = ROLES.map(|it| it.0).join(", ");
                format!(
                    "people[{index}].role: there is no role {:.40?}. Fix: use one of {known}.",
                    it.role
                )
            })
        });
        let site = Site {
            bays: bays.collect::<Result<_, String>>()?,
            scenery: Scenery::new(&level),
            ground: Ground::new(&level),
            streets: Streets::new(&level),
            navigation: OnceLock::new(),
            corners: navigation::corners(&level),
            drives_on_left: level.drives_on_left,
            perches: Perch::all(&level),
            escalators: level.escalators.iter().map(|&it| (it.ramp(), it)).collect(),
            roles: roles.collect::<Result<_, String>>()?,
            zones: level.zones,
            role_spawns: level.role_spawns,
            cameras: level.cameras,
            race_gates: level.race_gates,
            doors: level.doors,
            stations: level.stations,
            pickups: level.pickups,
            figures: level.people,
            name: level.name,
            spawns: level.spawns,
            crates: level.crates,
            furniture: level.furniture,
            benches: level.benches,
            ladders: level.ladders,
            lifts: level.lifts,
            nail_strips: level.nail_strips,
        };
        for (index, bay) in level.cars.iter().enumerate().filter(|(_, it)| !it.classes.is_empty()) {
            if let Some(class) = site.bays[index]
                .classes
                .iter()
                .find(|&&it| !has_room(&site.scenery, it, bay.pose()))
            {
                let name = classes::NAMES[*class as usize];
                return Err(format!(
                    "cars[{index}].classes: a {name} would be inside something there. Fix: move the bay, or leave the class out."
                ));
            }
        }
        Self::under(Arc::new(site), Rules::default(), &[], Vec::new(), Vec::new())
            .map_err(|fault| fault.to_string())
    }

    pub(crate) fn under(
        site: Arc<Site>,
        rules: Rules,
        items: &[ItemDef],
        missions: Vec<Mission>,
        added_zones: Vec<Zone>,
    ) -> Result<Self, Fault> {
        let mut goods = Goods::new(items)?;
        let book = Book::new(missions, &site, &mut goods)?;
        let layout = Layout::new(&site, &book, &rules, &mut goods)?;
        let (streets, is_test) = (&site.streets, site.name.starts_with("test-"));
        // A small map's lanes would be one queue.
        let room = (streets.lanes().map(|it| it.line.length_m()).sum::<f32>() / 50.0) as usize;
        let traffic = rules.traffic.map_or(if is_test { 0 } else { room.min(32) }, usize::from);
        let usual = if is_test { 24 } else { 40 };
        let crowd =
            rules.crowd.map_or(if streets.has_pavements() { usual } else { 0 }, usize::from);
        let has_police = rules.police.unwrap_or(!streets.ways.is_empty());
        let zoning =
            site.zones.iter().chain(&added_zones).map(|it| (it.block(), it.sort)).collect();
        Ok(Self {
            site,
            rules,
            goods,
            layout,
            book,
            traffic,
            crowd,
            has_police,
            added_zones,
            zoning,
        })
    }

    /// Whether anybody will need to find their way.
    pub(crate) fn has_life(&self) -> bool {
        self.traffic + self.crowd > 0
            || self.has_police
            || !self.book.missions.is_empty()
            || self.rules.chasers.count() > 0
            || self.roles.contains(&Role::Guard)
    }

    /// What a page needs besides the level: the lists of items and of tags, each station's prices, the lights,
    /// the crossings, the sentries' sight, the game file's zones, and the missions' words and stations.
    pub(crate) fn describe(&self) -> String {
        let mut description = serde_json::json!(self.goods);
        description["stations"] = serde_json::json!(self.layout.stations);
        description["lights"] = serde_json::json!(self.streets.lights);
        description["light_plan"] = serde_json::json!(lights::PLAN);
        description["crossings"] = self
            .streets
            .crossings()
            .map(|[from, to]| serde_json::json!({"from": from, "to": to}))
            .collect();
        description["sight"] = serde_json::json!(SIGHT);
        description["zones"] = serde_json::json!(self.added_zones);
        description["missions"] = self.book.describe();
        description["mission_stations"] =
            self.book.stations.iter().map(|it| serde_json::json!(it.2)).collect();
        description.to_string()
    }

    /// One of the level's or of the missions', counted from one.
    pub(crate) fn station(&self, index: u16) -> Option<&Station> {
        let index = usize::from(index).checked_sub(1)?;
        self.stations
            .get(index)
            .or_else(|| Some(&self.book.stations.get(index - self.stations.len())?.2))
    }

    pub(crate) fn is_safe(&self, point: Vec3) -> bool {
        self.is_in(ZoneSort::Safe, point)
    }

    pub(crate) fn is_in(&self, zone: ZoneSort, point: Vec3) -> bool {
        let mut is_in = false;
        self.zoning.visit(point, 0.5, |_, sort| is_in |= sort == zone);
        is_in
    }

    /// The spawn points that the rules use, in order of preference. There is one at least.
    pub(crate) fn spawn_points(&self) -> Vec<Spot> {
        match &self.rules.spawns {
            Some(chosen) => chosen.iter().map(|&index| self.spawns[index]).collect(),
            None => self.spawns.clone(),
        }
    }
}

/// Whether a class and any trailer are clear of the scenery in a bay.
fn has_room(scenery: &Scenery, class: Class, bay: Pose) -> bool {
    let (build, mut world) = (Build::of(class), World::new(1.0));
    build.drops(bay).any(|pose| {
        let trailer = trailer_pose(build, pose).map(|pose| (Build::trailer(), pose));
        let mut bodies = [(build, pose)].into_iter().chain(trailer);
        bodies.all(|(build, pose)| world.has_room(scenery, (&build.defs[0].body.parts, pose), None))
    })
}

impl Site {
    pub(crate) fn guard_posts(&self) -> impl Iterator<Item = Pose> {
        self.role_spawns.iter().filter(|it| it.role == SpawnRole::Guard).map(|it| it.pose())
    }

    /// Whether no scenery is between two points.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scenery.cast_ray(from, (to - from).normalize_or(Vec3::Y), from.distance(to)).is_none()
    }
}

impl Deref for CityMap {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}
