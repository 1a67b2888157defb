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
        Venom = "venom",
        Bombard = "bombard",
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
        Charger = "charger",
        Troll = "troll",
        Drake = "drake",
        Breaker = "breaker",
        Widow = "widow",
        Piper = "piper",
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
        /// The bosses take turns to come with every tenth generated wave, and come in no other.
        Boss = "boss",
    }
}

words! {
    /// Something about where a tower stands that can be counted.
    Feature {
        /// The turns of a right angle or more that the routes make in its reach.
        Corners = "corners",
        /// The cells of the longest straight stretch of route that comes into its reach.
        Straight = "straight",
        /// The times that a route comes through its reach, after the first.
        Passes = "passes",
        /// The terraces that it stands above the lowest route in its reach.
        Height = "height",
        /// The armed towers that touch it.
        Neighbours = "neighbours",
        /// The walls that touch it.
        Walls = "walls",
    }
}
