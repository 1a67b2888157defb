//! The numbers of towers and enemies, put into words for tips, the selection and the guide.

use super::*;
use crate::level::{Catalog, EnemySpec, TierSpec};

type Fact = (&'static str, String);

/// A number with at most one decimal, and thousands and more by their letter.
pub fn number(value: f64) -> String {
    let (value, unit) = match value.abs() {
        1e15.. => return format!("{value:.1e}"),
        1e12.. => (value / 1e12, "T"),
        1e9.. => (value / 1e9, "G"),
        1e6.. => (value / 1e6, "M"),
        1e5.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    format!("{}{unit}", format!("{value:.1}").trim_end_matches(".0"))
}

/// As [`number`], with its sign.
pub fn change(value: f64) -> String {
    format!("{}{}", if value < -0.05 { "−" } else { "+" }, number(value.abs()))
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// What a tier does.
pub fn of_tier(spec: &TierSpec) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(weapon) = spec.weapon {
        let (damage, seconds) = (weapon.damage, weapon.reload.seconds());
        let range = match weapon.min_range {
            0.0 => number(weapon.range.into()),
            least => format!("{}–{}", number(least.into()), number(weapon.range.into())),
        };
        facts.extend([
            ("Damage", number(damage)),
            ("Per second", number(damage / seconds)),
            ("Range", range),
            ("Hits flyers", if weapon.air { "yes" } else { "no" }.into()),
        ]);
        facts.extend(weapon.pierces_armour.then(|| ("Armour", "ignored".into())));
    }
    facts.extend(spec.splash.map(|it| ("Splash", number(it.radius.into()))));
    facts.extend(spec.chill.map(|it| ("Slows by", percent(1.0 - f64::from(it.speed)))));
    facts.extend(spec.chain.map(|it| ("Jumps", it.jumps.to_string())));
    facts.extend(spec.boost.map(|it| ("Boost", percent(it.damage))));
    facts.extend(spec.boost.map(|it| ("Reach", it.reach.to_string())));
    facts
}

/// What a kind of enemy is like, with its health multiplied by `strength`.
pub fn of_enemy(spec: &EnemySpec, strength: f64, catalog: &Catalog) -> Vec<Fact> {
    let mut facts = vec![
        ("Health", number((spec.health * strength).round())),
        ("Speed", number(spec.speed.into())),
        ("Lives it takes", spec.harm.to_string()),
    ];
    facts.extend(spec.armour.map(|armour| ("Armour", number(armour))));
    facts.extend(
        spec.shield.map(|it| ("Shield", number((it.share * spec.health * strength).round()))),
    );
    facts.extend(spec.heal.map(|it| {
        ("Heals", format!("{} every {} s", percent(it.share), number(it.every.seconds())))
    }));
    facts.extend(
        spec.split.map(|it| ("Splits into", format!("{} × {}", it.count, catalog[it.into].title))),
    );
    facts
}

/// Facts as rows. Where `after` has another value for one, that stands beside it.
pub fn table(facts: Vec<Fact>, after: &[Fact]) -> Element {
    column().gap(2.0).with_all(facts.into_iter().map(|(name, value)| {
        let next = after.iter().find(|(other, next)| *other == name && *next != value);
        let next = next.map(|(_, next)| strong(format!("→ {next}")).inked(theme::GOOD));
        field(name, row().gap(theme::TIGHT).with(strong(value)).with(next))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_stay_short_at_any_size() {
        let shown = [0.0, 2.26, 10.0, 99_999.0, 250_000.0, 1e9, 3e18].map(number);
        assert_eq!(shown, ["0", "2.3", "10", "99999", "250k", "1G", "3.0e18"]);
        assert_eq!([change(-1.5), change(-0.01)], ["−1.5", "+0"]);
    }
}
