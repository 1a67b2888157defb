//! Brings what an earlier version of a format stored up to date, where defaults cannot.

use xxhash_rust::xxh3::xxh3_64;

use crate::level::Source;
use crate::sim::{Snapshot, StoredSetup};

/// Version 1 knew a built-in level or catalog only by its text. These are the digests of those
/// texts as they were then, so they never change.
const VERSION_1_TEXTS: [(u64, &str); 34] = [
    (0x6b1f_4ed5_fb07_7a28, "first-steps"),
    (0x4976_c771_a639_b08f, "horseshoe-lake"),
    (0x19d9_dded_0460_356b, "crossing-streams"),
    (0x77b8_0162_58d5_989d, "standing-stones"),
    (0x6f66_b331_40e3_334c, "old-town"),
    (0x21f9_51ca_3ee1_9a56, "caravan-road"),
    (0xf068_0579_303d_556f, "the-quarry"),
    (0x3e22_90d8_7f84_540e, "the-aqueduct"),
    (0x68ad_8370_5b1d_4c70, "ice-floes"),
    (0xa4bc_aedd_13f3_473b, "winter-gates"),
    (0xf911_e646_7f60_bdd7, "hares-leap"),
    (0xd576_7f88_9562_ef1c, "switchback"),
    (0x287d_f87d_8376_1187, "first-detour"),
    (0x969b_a4ce_0482_0650, "stepping-stones"),
    (0x9cfc_19d2_9505_e21d, "corner-to-corner"),
    (0xe69b_e34b_0606_0795, "duck-pond"),
    (0x230a_8afb_adcb_b8e1, "the-errand"),
    (0x0020_63b7_c870_8389, "old-road"),
    (0x3b41_9435_7d03_efb7, "two-gates"),
    (0x830f_9f2a_da21_f669, "hourglass"),
    (0x5b6a_b1b4_d317_f2bc, "heartland"),
    (0x4514_243c_6b74_4f25, "horseshoe"),
    (0x9009_a127_1a60_96d1, "three-bridges"),
    (0xa0ad_889a_7bfc_f6ee, "the-keep"),
    (0x6868_da8d_f338_c8b0, "big-fish"),
    (0x7d29_73cb_c3ab_9e0c, "colonnade"),
    (0xda36_65a6_ab76_e90d, "figure-of-eight"),
    (0x2bb9_1f61_34ba_cea6, "butterfly"),
    (0x8dbf_6497_dab7_a439, "snowflake"),
    (0xa056_dd70_0824_20a9, "archipelago"),
    (0xb65f_f968_a752_362b, "pyramid"),
    (0xafb6_1c54_faf4_dd82, "grand-switchback"),
    (0xba4d_cd85_10f6_f186, "sandbox"),
    (0xcc6a_5a33_1443_46c0, "catalog"),
];

/// Upgrades the setup and the snapshots of a save or a recording of this version.
pub fn game<'a>(
    version: u32,
    setup: &mut StoredSetup,
    snapshots: impl Iterator<Item = &'a mut Snapshot>,
) {
    if version == 1 {
        [&mut setup.level, &mut setup.catalog].into_iter().for_each(name_built_in);
        snapshots.for_each(Snapshot::number_towers_by_cell);
    }
}

fn name_built_in(source: &mut Source) {
    // A build from a Windows checkout may have embedded other line ends.
    let digest = xxh3_64(source.text.replace('\r', "").as_bytes());
    let known = VERSION_1_TEXTS.iter().find(|(known, _)| *known == digest);
    source.built_in = known.map(|(_, id)| (*id).to_owned());
}
