//! A listen server: one player hosts the wilds in their own process, and friends join over the
//! ordinary lanes. The host plays from the terminal, where a real game would have its renderer.
//!
//! ```sh
//! tickhost export page
//! cargo run --release -p tickhost-sdk --example listen -- 0.0.0.0:7777 page
//! ```

use std::error::Error;
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;
use std::{env, io, thread};

use tickhost_core::{Content, Identity, Setup};
use tickhost_net::{ClientEvent, ClientSession, ClientSettings, HostSettings, LevelCache};
use tickhost_server::{Page, RoomDef, Server, ServerSettings};
use tickhost_wilds::schema::{Chassis, player};
use tickhost_wilds::{Wilds, WildsCommand, WildsInput, roster};

const HELP: &str = "Type north, south, east, west, stop, jump, deploy, recall, where or quit.";
const FRAME: Duration = Duration::from_millis(8);

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let addr = env::args().nth(1).unwrap_or("127.0.0.1:7777".to_owned()).parse();
    let addr = addr.map_err(|_| "give an address to listen on, such as 0.0.0.0:7777")?;
    let level = Content::<Wilds>::bundled("main-valley", getrandom::u64()?)?;
    let room = RoomDef::new(level.clone(), Setup::new(getrandom::u64()?), HostSettings::default());
    let mut settings = ServerSettings::new(addr);
    settings.page = env::args_os().nth(2).map_or_else(Page::none, Page::directory);

    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(Server::start(settings, room))?;
    let identity = Identity { name: Some("Host".to_owned()), ..Identity::default() };
    let mut joining = ClientSettings::default();
    joining.levels = LevelCache::holding(level);
    let mut me = runtime.block_on(server.join("default", identity, joining))?;
    println!("http://{}", server.addr());
    if server.addr().ip().is_unspecified() {
        eprintln!("Friends open that URL with this machine's address in it.");
    }
    eprintln!("{HELP}");

    let (typed, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|it| typed.send(it))
    });
    loop {
        me.update()?;
        tell_news(me.session_mut());
        if me.session().snapshot().is_some() {
            match lines.try_recv().as_deref().map(str::trim) {
                Ok("quit") | Err(TryRecvError::Disconnected) => break,
                Ok(word) => obey(me.session_mut(), word),
                Err(TryRecvError::Empty) => {}
            }
        }
        thread::sleep(FRAME);
    }
    runtime.block_on(server.shutdown());
    Ok(())
}

fn tell_news(session: &mut ClientSession<Wilds>) {
    while let Some(event) = session.poll_event() {
        match event {
            ClientEvent::Joined(seat, name) => eprintln!("{name} is in seat {seat}."),
            ClientEvent::Left(seat) => eprintln!("Seat {seat} is free."),
            ClientEvent::Message(refusal) => eprintln!("{}", refusal.text),
            _ => {}
        }
    }
}

fn obey(session: &mut ClientSession<Wilds>, word: &str) {
    let run = |move_x, move_z| WildsInput { move_x, move_z, run: true };
    match word {
        "north" => session.set_input(run(0.0, -1.0)),
        "south" => session.set_input(run(0.0, 1.0)),
        "east" => session.set_input(run(1.0, 0.0)),
        "west" => session.set_input(run(-1.0, 0.0)),
        "stop" => session.set_input(WildsInput::default()),
        "jump" => session.press(WildsInput::JUMP),
        "deploy" => _ = session.command(WildsCommand::Deploy { chassis: Chassis::Rover }),
        "recall" => _ = session.command(WildsCommand::RecallAll),
        "where" => {
            let view = session.present();
            for it in view.of(player::KIND) {
                let (seat, pos) = (it.get(player::SEAT), it.get(player::POS));
                let pets = roster(view).filter(|pet| pet.owner == seat).count();
                eprintln!("Seat {seat} is at {pos:.1}, with {pets} pets.");
            }
        }
        _ => eprintln!("{HELP}"),
    }
}
