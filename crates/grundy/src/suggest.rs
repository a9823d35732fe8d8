//! Hints for misspelt names.

/// "did you mean `nim`?", if one of `names` is a likely correction of `typed`.
pub(crate) fn did_you_mean<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let typed = typed.to_lowercase();
    if typed.len() > 100 {
        return None;
    }
    let slips = |name: &str| {
        let name = name.to_lowercase();
        let shared_start = name.starts_with(&typed) || typed.starts_with(&name);
        let slips = strsim::osa_distance(&typed, &name);
        if shared_start && typed.len().min(name.len()) >= 3 { slips.min(1) } else { slips }
    };
    let (slips, name) = names.into_iter().map(|name| (slips(name), name)).min()?;
    (slips <= typed.chars().count().div_ceil(3)).then(|| format!("did you mean `{name}`?"))
}
