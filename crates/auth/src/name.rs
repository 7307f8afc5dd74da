const MAX_LENGTH: usize = 24;

/// What is left of `raw` as a player's name: ASCII letters and digits with single inner `_`, `-` or
/// `.`, 24 at most. A space becomes `_`.
///
/// It is `None` if nothing is left but digits, or if the result would pass for a guest's `Anon-XXXX`.
pub fn clean_name(raw: &str) -> Option<String> {
    let (mut name, mut joint) = (String::new(), None);
    for letter in raw.chars() {
        if letter.is_ascii_alphanumeric() {
            let joint = joint.take().filter(|_| !name.is_empty());
            if name.len() + usize::from(joint.is_some()) >= MAX_LENGTH {
                break;
            }
            name.extend(joint.into_iter().chain([letter]));
        } else if matches!(letter, '_' | '-' | '.' | ' ') {
            joint = joint.or(Some(if letter == ' ' { '_' } else { letter }));
        }
    }
    let has_letter = name.bytes().any(|byte| byte.is_ascii_alphabetic());
    let like_a_guest = name.len() == 9
        && name[..5].eq_ignore_ascii_case("anon-")
        && name[5..].bytes().all(|byte| byte.is_ascii_hexdigit());
    (has_letter && !like_a_guest).then_some(name)
}
