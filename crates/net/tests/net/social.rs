use tickhost_core::{Identity, Mode, Seat};
use tickhost_net::{ClientEvent, Close, Harness, Heard, HostSettings, LinkSettings, Player, Say};

use crate::toy::{Toy, bad_link, ms, open, open_with};

pub(crate) fn sign_in(room: &mut Harness<Toy>, account: &str, party: Option<&str>) -> Player {
    let who = Identity {
        account: Some(account.into()),
        name: Some(account.to_uppercase()),
        party: party.map(Into::into),
    };
    let player = room.sign_in(who, LinkSettings::default());
    room.run(ms(200));
    player
}

pub(crate) fn say(room: &mut Harness<Toy>, player: Player, say: Say) {
    assert!(room.client_mut(player).say(say));
    room.run(ms(100));
}

fn heard(room: &mut Harness<Toy>, player: Player) -> Vec<String> {
    let events = std::iter::from_fn(|| room.client_mut(player).poll_event());
    let line = |event| match event {
        ClientEvent::Heard(Heard::Line { name, text, .. }) => Some(format!("{name}: {text}")),
        ClientEvent::Heard(Heard::Emote { name, emote, .. }) => Some(format!("{name} *{emote}*")),
        ClientEvent::Heard(Heard::Vote(it)) => {
            Some(format!("{} {:?} {:?} {:?}", it.name, it.yes, it.no, it.passed))
        }
        ClientEvent::Heard(Heard::Refused(why)) => Some(why),
        _ => None,
    };
    events.filter_map(line).collect()
}

#[test]
fn lines_reach_everybody_once_as_one_line_of_text() {
    for mode in [Mode::Snapshots, Mode::Lockstep] {
        let mut settings = HostSettings::default();
        settings.mode = Some(mode);
        let mut room = open_with("0 0 1", settings);
        let (far, watcher, a) = (
            room.join(bad_link()),
            room.spectate(LinkSettings::default()),
            sign_in(&mut room, "a", Some("p")),
        );
        room.run(ms(2000));
        let member =
            room.client(far).room().unwrap().roster.values().find(|it| it.name == "A").unwrap();
        assert_eq!((member.account.as_deref(), member.party.as_deref()), (Some("a"), Some("p")));
        for line in [
            Say::Line(" <b>é\r\n\u{202e}x</b>\0".into()),
            Say::Quick(3),
            Say::Emote(0),
            Say::Quick(99),
            Say::Line("é".repeat(9000)),
        ] {
            say(&mut room, a, line);
        }
        say(&mut room, watcher, Say::Quick(0));
        room.run(ms(2000));
        assert_eq!(heard(&mut room, far), ["A: <b>é x</b>", "A: Help!", "A *wave*"]);
        assert_eq!(
            heard(&mut room, a)[3..],
            ["There is no such line.", "A line has 240 characters at most."]
        );
        assert_eq!(heard(&mut room, watcher)[3..], ["Only players can chat or vote."]);
    }
}

#[test]
fn eight_lines_in_ten_seconds_and_a_new_connection_gets_no_more() {
    let mut room = open("0 0 1");
    let [a, b] = ["a", "b"].map(|it| sign_in(&mut room, it, None));
    (0..8).for_each(|n| say(&mut room, a, if n % 2 == 0 { Say::Quick(0) } else { Say::Emote(0) }));
    room.cut(a);
    let a = sign_in(&mut room, "a", None);
    say(&mut room, a, Say::Line("more".into()));
    assert_eq!(
        (heard(&mut room, b).len(), heard(&mut room, a)),
        (8, vec!["Slow down: 8 lines in 10 seconds.".into()])
    );
    room.run(ms(9000));
    say(&mut room, a, Say::Line("again".into()));
    assert_eq!(heard(&mut room, b), ["A: again"]);
}

#[test]
fn majority_puts_an_account_out_for_good_and_the_room_hears_who_voted() {
    let mut room = open("0 0 1");
    let [a, b] = ["a", "b"].map(|it| sign_in(&mut room, it, None));
    say(&mut room, a, Say::Kick(Seat(1)));
    assert_eq!(heard(&mut room, a), ["A vote takes three players."]);
    let [c, d, e] = ["c", "d", "e"].map(|it| sign_in(&mut room, it, None));
    say(&mut room, a, Say::Kick(Seat(1)));
    let late = sign_in(&mut room, "late", None);
    for (voter, is_yes) in [(a, true), (b, false), (late, true), (c, false), (d, true)] {
        say(&mut room, voter, Say::Vote(is_yes));
    }
    assert!(room.client(b).closed().is_none());
    say(&mut room, e, Say::Vote(true));
    assert_eq!(heard(&mut room, late).last().unwrap(), r#"B ["A", "D", "E"] ["C"] Some(true)"#);
    let back = sign_in(&mut room, "b", None);
    assert_eq!([b, back].map(|it| room.client(it).closed().unwrap().code), [Close::FORBIDDEN; 2]);
}

#[test]
fn vote_runs_out_and_leaving_does_not_dodge_one() {
    let mut room = open("0 0 1");
    let [a, b, c] = ["a", "b", "c"].map(|it| sign_in(&mut room, it, None));
    say(&mut room, a, Say::Kick(Seat(2)));
    room.run(ms(31_000));
    say(&mut room, a, Say::Kick(Seat(2)));
    assert_eq!(
        heard(&mut room, a)[1..],
        [r#"C ["A"] [] Some(false)"#, "You have called a vote in the last minute."]
    );
    say(&mut room, b, Say::Kick(Seat(2)));
    room.leave(c);
    let heir = sign_in(&mut room, "heir", None);
    say(&mut room, a, Say::Vote(true));
    let back = sign_in(&mut room, "c", None);
    assert!(room.client(heir).closed().is_none() && room.client(back).closed().is_some());
}
