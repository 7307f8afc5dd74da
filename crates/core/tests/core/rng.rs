use tickhost_core::Rng;

#[test]
fn streams_differ_and_repeat() {
    let draw = |seed, name| Rng::stream(seed, name).bits();
    assert_eq!(draw(1, "a"), draw(1, "a"));
    assert_ne!(draw(1, "a"), draw(1, "b"));
    assert_ne!(draw(1, "a"), draw(2, "a"));
}

#[test]
fn below_covers_its_range_evenly() {
    let (mut rng, mut counts) = (Rng::new(3), [0; 6]);
    for _ in 0..6000 {
        counts[rng.below(6) as usize] += 1;
    }
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert_eq!(rng.below(0), 0);
    assert_eq!(rng.pick::<u8>(&[]), None);
}
