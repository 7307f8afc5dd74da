//! The metrics that are read when Prometheus asks.

use std::sync::atomic::Ordering::Relaxed;

use prometheus::{Counter, Gauge, GaugeVec, Opts, Registry, TextEncoder};
use tickhost_lanes::PortCounts;

use super::{LANES, options, register};
use crate::rooms::Rooms;

/// Everything, in Prometheus's text format.
pub(crate) fn render(rooms: &Rooms, port: PortCounts) -> String {
    let readings = Readings(Registry::new());
    readings.rooms(rooms);
    readings.server(rooms);
    readings.port(port);
    #[cfg(target_os = "linux")]
    readings.process();
    let families = [rooms.metrics.registry.gather(), readings.0.gather()].concat();
    TextEncoder::new().encode_to_string(&families).unwrap_or_default()
}

struct Readings(Registry);

impl Readings {
    fn rooms(&self, rooms: &Rooms) {
        let gauges = |name, help, labels: &[&str]| {
            register(&self.0, GaugeVec::new(options(name, help), labels))
        };
        let open = gauges("rooms", "Open rooms", &["game"]);
        let players = gauges("players", "Connected players", &["game"]);
        let spectators = gauges("spectators", "Connected spectators", &["game"]);
        let lanes = gauges("lane_players", "Players, by what carries their snapshots", &["lane"]);
        let help = "A game's own figure, summed over its rooms";
        let figures = gauges("game_value", help, &["game", "name"]);

        LANES.iter().for_each(|lane| _ = lanes.with_label_values(&[lane]));
        for game in rooms.catalog.games.iter().map(|it| it.def) {
            rooms.metrics.meter(game.name);
            for gauges in [&open, &players, &spectators] {
                gauges.with_label_values(&[game.name]);
            }
            game.counters.iter().for_each(|name| _ = figures.with_label_values(&[game.name, name]));
        }
        for room in rooms.all().iter().filter(|it| !it.has_ended()).filter_map(|it| it.report()) {
            open.with_label_values(&[room.game]).inc();
            players.with_label_values(&[room.game]).add(room.players as f64);
            spectators.with_label_values(&[room.game]).add(room.spectators as f64);
            for (lane, &count) in &room.lanes {
                lanes.with_label_values(&[lane]).add(count as f64);
            }
            for (name, &value) in &room.counters {
                figures.with_label_values(&[room.game, name.as_str()]).add(value as f64);
            }
        }
    }

    fn server(&self, rooms: &Rooms) {
        let help = "The players at which no more rooms open";
        self.gauge(options("capacity_players", help), rooms.settings.capacity as f64);
        let help = "1 while the server drains";
        self.gauge(options("draining", help), rooms.draining.is_cancelled().into());
        let faults = rooms.recordings.as_ref().map_or(0, |it| it.faults.load(Relaxed));
        let help = "Recordings that stopped early";
        self.counter(options("recording_faults_total", help), faults as f64);
        let faults = rooms.slots.as_ref().map_or(0, |it| it.faults.load(Relaxed));
        self.counter(options("save_faults_total", "Failed tries at storing a save"), faults as f64);
    }

    fn port(&self, port: PortCounts) {
        self.gauge(options("rtc_peers", "WebRTC peers"), port.rtc_peers as f64);
        let help = "WebRTC peers that have not yet sent a message";
        self.gauge(options("rtc_handshakes", help), port.rtc_handshakes as f64);
    }

    #[cfg(target_os = "linux")]
    fn process(&self) {
        let process = metrics_process::collector::collect();
        if let Some(seconds) = process.cpu_seconds_total {
            self.counter(Opts::new("process_cpu_seconds_total", "User and system time"), seconds);
        }
        for (name, help, value) in [
            ("process_resident_memory_bytes", "Resident memory", process.resident_memory_bytes),
            ("process_virtual_memory_bytes", "Virtual memory", process.virtual_memory_bytes),
            ("process_open_fds", "Open files and sockets", process.open_fds),
            ("process_max_fds", "The limit on open files and sockets", process.max_fds),
            ("process_threads", "Threads", process.threads),
            ("process_start_time_seconds", "The start, in Unix time", process.start_time_seconds),
        ] {
            value.into_iter().for_each(|value| self.gauge(Opts::new(name, help), value as f64));
        }
    }

    fn gauge(&self, options: Opts, value: f64) {
        register(&self.0, Gauge::with_opts(options)).set(value);
    }

    fn counter(&self, options: Opts, value: f64) {
        register(&self.0, Counter::with_opts(options)).inc_by(value);
    }
}
