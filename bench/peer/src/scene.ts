// The scene, as bench/engine/src/scene.rs writes it.

export type Point = [x: number, y: number, z: number];

export interface Heightfield {
  pos: Point;
  cell: number;
  columns: number;
  heights: number[];
}

export interface Route {
  start: Point;
  start_yaw: number;
  points: Point[];
  speed_m_s: number;
}

/** A step for each kind of value, or an error in each. */
export interface Precision {
  position_m: number;
  angle_rad: number;
  velocity_m_s: number;
}

export interface Scene {
  level: { boxes: { pos: Point; size: Point; look?: string }[]; heightfields?: Heightfield[] };
  cars: Route[];
  walkers: Route[];
  law: {
    car_reach_m: number;
    walker_reach_m: number;
    corner_speed_m_s: number;
    approach_per_s: number;
    throttle_s_m: number;
    steer_per_rad: number;
    walker_turn_rad_s: number;
  };
  car: {
    parts: { offset: Point; half: Point }[];
    mass_kg: number;
    centre_of_mass: Point;
    inertia_m2: Point;
    spin_damping_per_s: number;
    half_track_m: number;
    half_wheelbase_m: number;
    ride_height_m: number;
    suspension_hz: number;
    damping_ratio: number;
    acceleration_m_s2: number;
    braking_m_s2: number;
    grip: [front: number, rear: number];
    steering_lock_rad: number;
    steering_time_s: number;
  };
  walker: {
    radius_m: number;
    height_m: number;
    step_m: number;
    slope_limit_cos: number;
    gravity_m_s2: number;
  };
  run: {
    tick_hz: number;
    snapshot_hz: number;
    rtt_ms: number;
    warm_up_ticks: number;
    measured_ticks: number;
  };
  precision: Precision;
}
