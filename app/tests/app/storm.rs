use std::process::Command;

#[test]
fn every_game_weathers_a_few_storms() {
    let output = Command::new(env!("CARGO_BIN_EXE_tickhost"))
        .args(["storm", "--seeds", "4", "--json"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let totals: serde_json::Map<_, _> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(totals["storms"], 12);
    assert!(totals.iter().all(|(key, count)| (key == "failures") == (count == 0)), "{totals:?}");
}
