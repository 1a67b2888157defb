//! The catalog file.

use super::*;

/// The least that a catalog can be, so that these rules hold whatever the game's balance.
const SMALL: &str = r#"[rules]
refund = 0.75
turn_haste = 0.3
early_bonus = 10
wave_reward = 12
health_spread = 0.1
health_growth = 1.15
bounty_power = 0.25
easy_health = 0.7
hard_health = 1.35

[[tower]]
name = "wall"
tier = [{ price = 2 }]

[[tower]]
name = "gun"
about = "Shoots."
[[tower.tier]]
price = 12
weapon = { damage = 5, reload = 0.5, range = 2.6 }

[[enemy]]
name = "walker"
health = 30
speed = 1.5
bounty = 3

[[enemy]]
name = "flyer"
health = 20
speed = 1
bounty = 4
flies = true
"#;

fn catalog(text: &str) -> Result<Catalog, Fault> {
    Catalog::parse(source(text))
}

#[test]
fn a_catalog_reads_as_written() {
    let catalog = catalog(SMALL).unwrap();
    let gun = catalog.tower_named("Gun").unwrap();
    assert_eq!(catalog.tier(gun, Grade::FIRST).unwrap().weapon.unwrap().reload, Ticks(30));
    assert_eq!(catalog.tier(gun, Grade::plain(Tier(2))), None);
    assert_eq!(catalog.tier(gun, Grade::plain(Tier(0))), None);
    assert_eq!(catalog[catalog.walker()].harm, Lives(1));
    assert_eq!(
        catalog.tower_named("orc").unwrap_err(),
        "unknown tower `orc`; use one of: wall, gun"
    );
}

#[test]
fn the_built_in_catalog_has_eleven_towers_that_branch_and_sixteen_enemies() {
    let catalog = Catalog::built_in();
    assert_eq!((catalog.towers.len(), catalog.enemies.len()), (11, 16));
    assert_eq!(catalog.towers.iter().filter(|tower| tower.side == 2).count(), 1);
    assert_eq!(catalog.enemies.iter().filter(|enemy| enemy.is_menace()).count(), 3);
    for tower in catalog.towers.iter().filter(|tower| tower.tiers[0].weapon.is_some()) {
        let wants = |branch: usize| tower.branches[branch].tier.bonus.unwrap().feature;
        assert_ne!(wants(0), wants(1), "the branches of {} want the same maze", tower.name);
    }
}

#[test]
fn the_digest_follows_the_rules_and_not_the_prose() {
    let digest = |text: &str| catalog(text).unwrap().digest();
    assert_eq!(digest(&windows(&edited(SMALL, "Shoots.", "Fires."))), digest(SMALL));
    assert_ne!(digest(&edited(SMALL, "damage = 5", "damage = 6")), digest(SMALL));
}

#[test]
fn what_could_not_be_played_is_refused_with_its_line_and_fix() {
    let split = |into: &str| format!("bounty = 3\nsplit = {{ into = '{into}', count = 1 }}");
    #[rustfmt::skip]
    let mistakes = [
        ("refund = 0.75", "refund = 2", 2, "0 to 1"),
        ("reload = 0.5", "reload = 0", 21, "from 0.01"),
        ("range = 2.6", "range = 2.6, min_range = 3", 21, "0 to 2.6"),
        ("speed = 1.5", "speed = 0", 26, "from 0.05"),
        ("price = 12", "price = 1", 16, "at least 2"),
        ("{ price = 2 }", "", 12, "[[tower.tier]]"),
        ("{ price = 2 }", "{ price = 2, ring = {} }", 14, "add `weapon`"),
        ("price = 12", "price = 12\nshot = { speed = 9 }\nring = {}", 22, "keep one of"),
        ("name = \"wall\"", "name = \"wall\"\nside = 2", 14, "remove"),
        ("range = 2.6 }", "range = 2.6 }\n[[tower.branch]]\nname = 'one'\nprice = 5", 22, "exactly two"),
        ("price = 12", "price = 12\nbonus = { for = 'luck', damage = 1, most = 1 }", 21, "corners"),
        ("flies = true", "flies = true\nbreaks = 1", 29, "remove `flies`"),
        ("\"gun\"", "\"wall\"", 17, "rename"),
        ("\"walker\"", "\"imp\"", 1, "walker"),
        ("bounty = 3", &split("orc"), 28, "walker, flyer"),
        ("bounty = 3", &split("flyer"), 28, "ground enemies"),
        ("bounty = 3", &split("walker"), 28, "back to itself"),
    ];
    for (old, new, line, fix) in mistakes {
        let fault = catalog(&edited(SMALL, old, new)).expect_err(new);
        assert!(fault.line == Some(line) && fault.fix.contains(fix), "{fault}");
    }
}

#[test]
fn format_2_names_each_model_and_role_and_takes_none_from_a_name() {
    let text = Catalog::built_in().source.text.replace("name = \"wall\"", "name = \"hedge\"");
    let text = edited(&text, "name = \"boss\"", "name = \"king\"");
    let renamed = catalog(&text).unwrap();
    assert_eq!(renamed[renamed.wall()].name, "hedge");
    assert_eq!(renamed.enemies.iter().find(|enemy| enemy.is_boss()).unwrap().name, "king");
    for (old, new, fix) in
        [("model = \"gun\"", "model = \"rifle\"", "gun"), ("model = \"gun\"", "", "model")]
    {
        let fault = catalog(&edited(&text, old, new)).unwrap_err();
        assert!(fault.line.is_some() && fault.to_string().contains(fix), "{fault}");
    }
}

#[test]
fn a_format_1_entry_gets_the_model_of_its_name_or_of_what_it_does() {
    let old =
        catalog(&edited(&edited(SMALL, "\"gun\"", "\"rifle\""), "\"flyer\"", "\"bat\"")).unwrap();
    assert_eq!(
        old.towers.iter().map(|it| it.model).collect::<Vec<_>>(),
        [TowerModel::Wall, TowerModel::Sniper]
    );
    assert_eq!(old.enemies[1].model, EnemyModel::Flyer);
}

#[test]
fn splitting_is_bounded_over_all_generations() {
    let nested = |count: u8| {
        let kind = |name: &str, into: &str| {
            let body = "health = 1\nspeed = 1\nbounty = 0";
            format!(
                "[[enemy]]\nname = '{name}'\n{body}\nsplit = {{ into = '{into}', count = {count} }}\n"
            )
        };
        catalog(&format!("{SMALL}{}{}", kind("big", "small"), kind("small", "walker")))
    };
    assert!(nested(7).is_ok());
    assert!(nested(8).unwrap_err().cause.contains("more than 64"));
}
