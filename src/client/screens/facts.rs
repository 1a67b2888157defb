//! The numbers of towers and enemies, put into words for tips, the selection and the guide.

use super::*;
use crate::level::{Catalog, EnemyKind, Feature, Group, Rank, TierSpec};
use crate::sim::{Setup, Stats};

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
            ("Per second", number(spec.damage() / seconds)),
            ("Range", range),
            ("Hits flyers", if weapon.air { "yes" } else { "no" }.into()),
        ]);
        facts.extend(weapon.pierces_armour.then(|| ("Armour", "ignored".into())));
    }
    facts.extend(spec.splash.map(|it| ("Splash", number(it.radius.into()))));
    facts.extend(spec.chill.map(|it| ("Slows by", percent(1.0 - f64::from(it.speed)))));
    facts.extend(spec.poison.map(|it| ("Poison", number(it.damage))));
    facts.extend(spec.chain.map(|it| ("Jumps", it.jumps.to_string())));
    facts.extend(spec.boost.map(|it| ("Boost", percent(it.damage))));
    facts.extend(spec.boost.map(|it| ("Reach", it.reach.to_string())));
    facts.extend(
        spec.boost.filter(|it| it.range > 0.0).map(|it| ("Adds range", number(it.range.into()))),
    );
    facts
}

/// What a tower's place does for it.
pub fn of_place(stats: &Stats) -> Vec<Fact> {
    let (boost, below) =
        (stats.surroundings.boost, stats.longest_range() - stats.range_over(stats.terrace));
    let bonus = stats.bonus.map(|bonus| {
        let (count, share) = (stats.surroundings.features, percent(stats.bonus_factor() - 1.0));
        (feature_name(bonus.feature), format!("{count} of {}: +{share}", bonus.most))
    });
    let height = (below > 0.0).then(|| ("High ground", format!("+{} range", number(below.into()))));
    let beacon = (boost > 1.0).then(|| ("Beacon", format!("+{}", percent(boost - 1.0))));
    [bonus, height, beacon].into_iter().flatten().collect()
}

fn feature_name(feature: Feature) -> &'static str {
    match feature {
        Feature::Corners => "Corners",
        Feature::Straight => "Straight",
        Feature::Passes => "Returns",
        Feature::Height => "Height",
        Feature::Neighbours => "Neighbours",
        Feature::Walls => "Walls",
    }
}

/// A tier's bonus, as a sentence.
pub fn bonus_rule(spec: &TierSpec) -> Option<String> {
    let bonus = spec.bonus?;
    let each = match bonus.feature {
        Feature::Corners => "sharp corner of the route in its reach",
        Feature::Straight => "cell of the longest straight that comes into its reach",
        Feature::Passes => "time that the route comes back into its reach",
        Feature::Height => "terrace that it stands above the route",
        Feature::Neighbours => "armed tower that touches it",
        Feature::Walls => "wall that touches it",
    };
    Some(format!("+{} damage for each {each}, up to {}.", percent(bonus.damage), bonus.most))
}

/// An enemy's picture. A boss shows no rank.
pub fn portrait(
    pictures: &mut Pictures,
    catalog: &Catalog,
    (kind, strength): (EnemyKind, f64),
    side: f32,
) -> Element {
    let rank = if catalog[kind].is_boss() { Rank(0) } else { catalog.rank(strength) };
    let image = picture(pictures.enemy(catalog[kind].model, rank), side, side);
    row().filled(theme::MOUNT).rounded(theme::ROUND).with(image).laid(|node| node.flex_shrink = 0.0)
}

/// A group of a wave: its picture and its count, with the rest in a tip.
pub fn group(pictures: &mut Pictures, setup: &Setup, group: &Group) -> Element {
    let (catalog, kind) = (&setup.catalog, group.enemy);
    let tip = column()
        .with(strong(format!("{} × {}", group.count, catalog.enemy_title(kind, group.health))))
        .with(body(&catalog[kind].about))
        .with(table(of_enemy(catalog, kind, group.health, setup.health_factor()), &[]));
    let count = strong(number(group.count.into())).inked(theme::ON_ACCENT);
    portrait(pictures, catalog, (kind, group.health), 30.0)
        .gap(1.0)
        .padded(3.0, 1.0)
        .with(count)
        .tip(tip)
}

/// What a kind of enemy is like in a group of some strength, with a further `factor` on its health.
pub fn of_enemy(catalog: &Catalog, kind: EnemyKind, strength: f64, factor: f64) -> Vec<Fact> {
    let (spec, health) = (&catalog[kind], catalog[kind].health * strength * factor);
    let mut facts = vec![
        ("Health", number(health.round())),
        ("Speed", number(spec.speed.into())),
        ("Lives it takes", spec.harm.to_string()),
    ];
    facts.extend(catalog.armour(kind, strength).map(|armour| ("Armour", number(armour))));
    facts.extend(spec.shield.map(|it| ("Shield", number((it.share * health).round()))));
    facts.extend(spec.regrows.map(|share| ("Regrows", format!("{} a second", percent(share)))));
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
