use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickhost_auth::clean_name;

#[test]
fn examples() {
    for (raw, name) in [
        ("road_runner.2", Some("road_runner.2")),
        ("__a--b..c  d-", Some("a-b.c_d")),
        ("<i>x</i>\r\n", Some("ixi")),
        ("abcdefghijklmnopqrstuvw-xyz", Some("abcdefghijklmnopqrstuvw")),
        ("abcdefghijklmnopqrstuvwxyz", Some("abcdefghijklmnopqrstuvwx")),
        ("12345", None),
        ("1.2", None),
        ("名前", None),
        ("anon-1F2e", None),
    ] {
        assert_eq!(clean_name(raw).as_deref(), name, "{raw}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn always_within_the_rule(raw in "[a-c0-1_. \\-é<\n]{0,60}") {
        let Some(name) = clean_name(&raw) else { return Ok(()) };
        let mut words = name.split(['_', '-', '.']);
        prop_assert!(words.all(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_alphanumeric())));
        prop_assert!(name.len() <= 24 && clean_name(&name) == Some(name));
    }
}
