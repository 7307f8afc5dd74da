use std::collections::BTreeSet;

use crate::scenario::*;

/// Minute, cloud, rain, snow, wet and lying snow.
fn sky(it: &Scenario) -> (u16, [u8; 5]) {
    let view = it.room.view();
    let clock = view.of(clock::KIND).next().unwrap();
    let parts = [clock::CLOUD, clock::RAIN, clock::SNOW, clock::WET, clock::SNOW_COVER];
    (clock.get(clock::MINUTE), parts.map(|part| clock.get(part)))
}

/// With a day of one minute.
fn under(weather: serde_json::Value) -> Scenario {
    let rules = json!({"start_hour": 0, "day_minutes": 1, "weather": weather});
    Yard::new().person([0.0, 0.0]).rules(rules).open()
}

#[test]
fn script_is_followed_each_day_and_the_ground_dries_after_it() {
    let cues = [(6, "rain"), (9, "clear"), (15, "snow"), (18, "cloudy")];
    let mut it =
        under(json!({"script": cues.map(|(hour, sky)| json!({"hour": hour, "sky": sky}))}));
    for _day in 0..2 {
        let expected = [
            (5 * 60, [42, 0, 0, 0, 0]),
            (8 * 60, [54, 32, 0, 64, 0]),
            (9 * 60 + 45, [0, 0, 0, 32, 0]),
            (12 * 60, [0; 5]),
            (17 * 60, [54, 0, 48, 0, 64]),
        ];
        for (minute, parts) in expected {
            it.until(3600, |it| sky(it).0 == minute);
            assert_eq!(sky(&it).1, parts, "at minute {minute}");
        }
    }
}

#[test]
fn seed_and_climate_decide_the_weather() {
    let week = |climate: &str, seed: u32| {
        let mut it = under(json!({"climate": climate, "seed": seed}));
        let hours = (0..24 * 7).map(|_| {
            it.run(150);
            sky(&it).1
        });
        hours.collect::<Vec<_>>()
    };
    let weeks: BTreeSet<_> = [1, 1, 2, 3].map(|seed| week("temperate", seed)).into();
    assert_eq!(weeks.len(), 3);
    let hours_of = |climate, part: usize| week(climate, 1).iter().filter(|it| it[part] > 0).count();
    let [clear, temperate, rainy] = ["clear", "temperate", "rainy"].map(|it| hours_of(it, 1));
    assert!(clear == 0 && temperate > 10 && rainy > temperate * 2, "{temperate} {rainy}");
    assert!(hours_of("snowy", 2) > 40 && hours_of("temperate", 2) == 0);
}

#[test]
fn rain_mud_and_snow_take_grip_and_braking() {
    // The distance to a stop, the turn in a second, and the time to get going.
    let figures = |sky: &str, look: &str| {
        let open = || {
            let ground = json!({"pos": [0, 0.005, 0], "size": [400, 0.01, 2000], "look": look});
            let yard = Yard::new().driven("sports", [0.0, 0.0], 0.0).with("boxes", ground);
            let mut it =
                yard.rules(json!({"weather": {"script": [{"hour": 0, "sky": sky}]}})).open();
            let ticks = it.hold(0, FORWARD).until(900, |it| it.km_h(0) >= 70.0);
            (it, ticks as f32)
        };
        let ((mut braking, ticks), (mut turning, _)) = (open(), open());
        turning.hold(0, CityInput { steer: 1.0, ..IDLE }).run(60);
        [braking.brake(0), turning.place(0).x, ticks]
    };
    let dry = figures("clear", "plain");
    assert_eq!(figures("clear", "grass"), dry);
    let roads = [("rain", "plain", 0.75), ("clear", "mud", 0.55), ("rain", "grass", 0.55)];
    for (sky, look, grip) in roads.into_iter().chain([("snow", "plain", 0.4)]) {
        let [braking, turn, start] = figures(sky, look);
        assert_within(braking / dry[0] * grip, 0.9..1.05);
        assert_within(turn / dry[1], grip * 0.8..0.95);
        assert_within(start / dry[2], 1.0..2.05 / (1.0 + grip));
    }
}
