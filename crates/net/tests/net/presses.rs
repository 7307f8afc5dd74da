use tickhost_net::LinkSettings;

use crate::toy::*;

#[test]
fn two_hundred_taps_at_any_frame_rate() {
    for frames_per_s in [30, 144, 240] {
        let mut room = open("0 0 1");
        let me = room.join(bad_link());
        room.set_frame_rate(me, frames_per_s);
        room.run(ms(2000));
        let mut frame = 0;
        room.each_frame(me, move |_, client| {
            // Down for one frame, and up for the next.
            if frame < 400 && frame % 2 == 0 {
                client.press(0);
            }
            frame += 1;
        });
        room.run(ms(16_000));
        let stats = room.client(me).stats();
        assert_eq!((taps(&room, me), stats.presses_sent, stats.presses_taken), (200, 200, 200));
    }
}

#[test]
fn presses_outlive_an_outage() {
    let mut room = open("0 0 1");
    let me = room.join(bad_link());
    room.run(ms(2000));
    room.set_link(me, LinkSettings::new(150.0).with_loss(1.0));
    for _ in 0..10 {
        room.client_mut(me).press(0);
        room.run(ms(1000));
    }
    assert_eq!(taps(&room, me), 0);
    room.set_link(me, bad_link());
    room.run(ms(1000));
    assert_eq!(taps(&room, me), 10);
}
