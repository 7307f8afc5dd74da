use tickhost_auth::{JoinTokens, secrets_match};
use tickhost_core::Identity;

fn player() -> Identity {
    let [account, name, party] = ["1", "driver", "blue"].map(|text| Some(text.to_owned()));
    Identity { account, name, party }
}

#[test]
fn bound_to_key_room_and_time() {
    let tokens = JoinTokens::new([1; 32]);
    let token = tokens.issue("a", &player(), 100);
    let ticket = tokens.check(&token, "a", 99).unwrap();
    assert_eq!((ticket.identity, ticket.expired), (player(), false));
    assert!(tokens.check(&token, "a", 100).unwrap().expired);
    assert_eq!(tokens.check(&token, "b", 99).unwrap_err().code, 4401);
    assert!(JoinTokens::new([2; 32]).check(&token, "a", 99).is_err());
}

#[test]
fn any_change_spoils_it() {
    let tokens = JoinTokens::new([1; 32]);
    let token = tokens.issue("a", &player(), 100);
    for at in 0..token.len() {
        assert!(tokens.check(&token[..at], "a", 0).is_err());
        for letter in ('!'..='~').filter(|&it| !token[at..].starts_with(it)) {
            assert!(
                tokens
                    .check(&format!("{}{letter}{}", &token[..at], &token[at + 1..]), "a", 0)
                    .is_err()
            );
        }
    }
}

#[test]
fn secrets() {
    assert!(
        secrets_match("abc", "abc") && !secrets_match("abc", "abd") && !secrets_match("abc", "")
    );
}
