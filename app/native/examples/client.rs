//! A native client, in a game's own loop. It joins a room of the wilds, deploys a pet and runs east
//! until both show in what it draws.
//!
//! ```sh
//! tickhost serve --game wilds
//! cargo run --release -p tickhost-sdk --example client -- ws://127.0.0.1:7777
//! ```

use std::error::Error;
use std::time::Duration;
use std::{env, thread};

use tickhost_client::{Address, Client, Connection, JoinSettings, Lane};
use tickhost_net::{ClientEvent, Close};
use tickhost_wilds::schema::{Chassis, pet, player};
use tickhost_wilds::{Wilds, WildsCommand, WildsInput};

const FRAME: Duration = Duration::from_millis(16);
const PATIENCE: Duration = Duration::from_secs(60);

fn main() -> Result<(), Box<dyn Error>> {
    let address: Address = env::args().nth(1).unwrap_or("127.0.0.1:7777".to_owned()).parse()?;
    let runtime = tokio::runtime::Runtime::new()?;
    let mut settings = JoinSettings::<Wilds>::default();
    settings.lane = Lane::Udp;
    let mut client = Client::new(runtime.block_on(Connection::open(&address))?, settings);
    println!("Joined as {}.", runtime.block_on(client.seated())?);
    client.session_mut().command(WildsCommand::Deploy { chassis: Chassis::Rover });

    let mut start = None;
    while client.now() < PATIENCE {
        client.session_mut().set_input(WildsInput { move_x: 1.0, move_z: 0.0, run: true });
        if let Err(Close { reason, .. }) = runtime.block_on(client.update()) {
            eprintln!("The session has ended: {reason}.");
            runtime.block_on(client.resume(Duration::from_secs(10)))?;
        }
        let (now, session) = (client.now(), client.session_mut());
        while let Some(event) = session.poll_event() {
            if let ClientEvent::Joined(seat, name) = event {
                println!("{name} is in seat {seat}.");
            }
        }

        // A renderer would place a model for each entity of this view.
        let seat = session.room().ok_or("there is no room")?.seat;
        let view = session.draw(now);
        let has_pet = view.of(pet::KIND).any(|it| it.get(pet::OWNER) == seat);
        if let Some(pos) = view.focus_of(seat).map(|me| me.get(player::POS))
            && pos.x > *start.get_or_insert(pos.x) + 3.0
            && has_pet
        {
            println!("Ran to {pos:.1}, with a pet.");
            runtime.block_on(client.leave());
            return Ok(());
        }
        thread::sleep(FRAME);
    }
    Err("something is in the way".into())
}
