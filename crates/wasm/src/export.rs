//! What JavaScript sees.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

/// Turns a panic into an exception with its message, where it would otherwise be `unreachable`.
pub fn throw_on_panic() {
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("The game {panic}");
        console_error(&message);
        wasm_bindgen::throw_str(&message);
    }));
}

/// Exports `Session`, `Host`, `simVersion`, `gameSchema`, `verifyRecording` and `sceneHash` for a list of
/// games, beside `Playback` and `RecordingFile`. Use it once, in a `cdylib`.
#[macro_export]
macro_rules! export_games {
    ($($game:ty),+ $(,)?) => {
        const GAMES: $crate::Games = $crate::Games(&[$($crate::Entry::of::<$game>()),+]);

        #[allow(missing_docs, unreachable_pub)]
        mod exports {
            use $crate::wasm_bindgen;
            use $crate::wasm_bindgen::prelude::*;

            use super::GAMES;

            fn thrown(message: String) -> JsError {
                JsError::new(&message)
            }

            #[wasm_bindgen(start, wasm_bindgen = wasm_bindgen)]
            pub fn start() {
                $crate::throw_on_panic();
            }

            #[wasm_bindgen(js_name = simVersion, wasm_bindgen = wasm_bindgen)]
            pub fn sim_version(game: &str) -> Result<String, JsError> {
                GAMES.sim_version(game).map_err(thrown)
            }

            #[wasm_bindgen(js_name = gameSchema, wasm_bindgen = wasm_bindgen)]
            pub fn game_schema(game: &str) -> Option<String> {
                GAMES.schema(game)
            }

            #[wasm_bindgen(js_name = verifyRecording, wasm_bindgen = wasm_bindgen)]
            pub fn verify_recording(file: &[u8]) -> Result<String, JsError> {
                GAMES.verify(file).map_err(thrown)
            }

            #[wasm_bindgen(js_name = sceneHash, wasm_bindgen = wasm_bindgen)]
            pub fn scene_hash(game: &str, restore_at: Option<u32>) -> Result<String, JsError> {
                GAMES.scene_hash(game, restore_at).map_err(thrown)
            }

            #[wasm_bindgen(wasm_bindgen = wasm_bindgen)]
            pub struct Host(Box<dyn $crate::AnyHost>);

            #[wasm_bindgen(wasm_bindgen = wasm_bindgen)]
            impl Host {
                pub fn games() -> String {
                    GAMES.list()
                }

                #[wasm_bindgen(constructor)]
                pub fn new(game: &str, level: &str, seed: f64, secret: f64) -> Result<Host, JsError> {
                    GAMES.host(game, level, seed as u64, secret as u64).map(Host).map_err(thrown)
                }

                pub fn receive(&mut self, now_ms: f64, bytes: &[u8]) {
                    self.0.receive(now_ms, bytes);
                }

                pub fn update(&mut self, now_ms: f64) {
                    self.0.update(now_ms);
                }

                #[wasm_bindgen(js_name = pollTransmit)]
                pub fn poll_transmit(&mut self) -> Option<Vec<u8>> {
                    self.0.poll_transmit()
                }

                pub fn closed(&self) -> Option<String> {
                    self.0.closed()
                }
            }

            #[wasm_bindgen(wasm_bindgen = wasm_bindgen)]
            pub struct Session(Box<dyn $crate::AnySession>);

            #[wasm_bindgen(wasm_bindgen = wasm_bindgen)]
            impl Session {
                #[wasm_bindgen(js_name = gameOf)]
                pub fn game_of(greeting: &[u8]) -> Result<String, JsError> {
                    $crate::Games::game_of(greeting).map_err(thrown)
                }

                #[wasm_bindgen(js_name = isUnreliable)]
                pub fn is_unreliable(message: &[u8]) -> bool {
                    $crate::Games::is_unreliable(message)
                }

                #[wasm_bindgen(constructor)]
                pub fn new(
                    game: &str,
                    now_ms: f64,
                    token: Option<String>,
                    resume: Option<String>,
                    spectate: Option<bool>,
                ) -> Result<Session, JsError> {
                    let spectate = spectate.unwrap_or(false);
                    let credentials = $crate::Credentials { token, resume, spectate };
                    GAMES.session(game, now_ms, credentials).map(Session).map_err(thrown)
                }

                pub fn receive(&mut self, now_ms: f64, bytes: Vec<u8>) {
                    self.0.receive(now_ms, bytes);
                }

                pub fn update(&mut self, now_ms: f64) {
                    self.0.update(now_ms);
                }

                #[wasm_bindgen(js_name = pollTransmit)]
                pub fn poll_transmit(&mut self) -> Option<Vec<u8>> {
                    self.0.poll_transmit()
                }

                #[wasm_bindgen(js_name = pollEvent)]
                pub fn poll_event(&mut self) -> Option<String> {
                    self.0.poll_event()
                }

                #[wasm_bindgen(js_name = provideLevel)]
                pub fn provide_level(&mut self, now_ms: f64, text: &str) {
                    self.0.provide_level(now_ms, text);
                }

                pub fn reconnect(&mut self) {
                    self.0.reconnect();
                }

                #[wasm_bindgen(js_name = setInput)]
                pub fn set_input(&mut self, json: &str) -> Result<(), JsError> {
                    self.0.set_input(json).map_err(thrown)
                }

                pub fn press(&mut self, name: &str) -> Result<(), JsError> {
                    self.0.press(name).map_err(thrown)
                }

                pub fn command(&mut self, json: &str) -> Result<bool, JsError> {
                    self.0.command(json).map_err(thrown)
                }

                pub fn say(&mut self, json: &str) -> Result<bool, JsError> {
                    self.0.say(json).map_err(thrown)
                }

                #[wasm_bindgen(js_name = watchSeat)]
                pub fn watch_seat(&mut self, seat: u16) {
                    self.0.watch($crate::Gaze::Seat($crate::Seat(seat)));
                }

                #[wasm_bindgen(js_name = watchPoint)]
                pub fn watch_point(&mut self, x: f32, y: f32, z: f32) {
                    self.0.watch($crate::Gaze::Point([x, y, z].into()));
                }

                pub fn schema(&self) -> String {
                    self.0.schema()
                }

                pub fn draw(&mut self, now_ms: f64) -> Vec<f64> {
                    self.0.draw(now_ms)
                }

                #[wasm_bindgen(js_name = drawHost)]
                pub fn draw_host(&self) -> Vec<f64> {
                    self.0.draw_host()
                }

                pub fn focus(&self) -> u32 {
                    self.0.focus()
                }

                pub fn stats(&self) -> String {
                    self.0.stats()
                }

                #[wasm_bindgen(js_name = setLink)]
                pub fn set_link(&mut self, rtt_ms: f32, jitter_ms: f32, loss: f32) {
                    self.0.set_link(rtt_ms, jitter_ms, loss);
                }
            }
        }
    };
}
