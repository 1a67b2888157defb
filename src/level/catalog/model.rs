//! What a catalog's entry looks like, and the part that the rules give it.

macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub enum $name {
            $($(#[$about])* $variant,)+
        }

        impl $name {
            /// Each, with its word in a catalog.
            pub const ALL: &[(&str, Self)] = &[$(($word, Self::$variant),)+];
        }
    };
}

words! {
    /// One of the towers that the game can draw.
    TowerModel {
        Wall = "wall",
        Gun = "gun",
        Mortar = "mortar",
        Frost = "frost",
        Sniper = "sniper",
        Beam = "beam",
        Flame = "flame",
        Tesla = "tesla",
        Beacon = "beacon",
    }
}

words! {
    /// One of the creatures that the game can draw.
    EnemyModel {
        Walker = "walker",
        Runner = "runner",
        Swarm = "swarm",
        Armoured = "armoured",
        Shielded = "shielded",
        Healer = "healer",
        Splitter = "splitter",
        Flyer = "flyer",
        Vaulter = "vaulter",
        Boss = "boss",
    }
}

words! {
    TowerRole {
        /// What puzzles are built of, and any other tower may replace.
        Wall = "wall",
    }
}

words! {
    EnemyRole {
        /// What forecasts are made for, and the first generated waves are made of.
        Walker = "walker",
        /// Comes with every tenth generated wave, and in no other.
        Boss = "boss",
    }
}
