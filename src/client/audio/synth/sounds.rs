//! What each effect is made of. Those with a tune share the music's key, C major.

use super::tone::{Note, Timbre, Tone, hertz};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Click,
    Build,
    Sell,
    Upgrade,
    Refuse,
    Undo,
    Reroute,
    WaveStart,
    WaveCleared,
    Gun,
    Mortar,
    Blast,
    Frost,
    Sniper,
    Beam,
    Flame,
    Zap,
    Death,
    BossDeath,
    Leak,
    Vault,
    Gate,
    Win,
    Lose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    /// Tells the player something, so it always finds voices and stays in tune.
    Cue,
    /// The din of battle, which varies in pitch and gives way when voices run short.
    Din,
}

pub(super) struct Recipe {
    pub role: Priority,
    /// The least time, in seconds, before the sound may start again.
    pub rest: f32,
    pub tones: Vec<Tone>,
}

impl Sound {
    /// Every sound, in the order of declaration.
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 24] = [
        Self::Click, Self::Build, Self::Sell, Self::Upgrade, Self::Refuse, Self::Undo,
        Self::Reroute, Self::WaveStart, Self::WaveCleared, Self::Gun, Self::Mortar, Self::Blast,
        Self::Frost, Self::Sniper, Self::Beam, Self::Flame, Self::Zap, Self::Death,
        Self::BossDeath, Self::Leak, Self::Vault, Self::Gate, Self::Win, Self::Lose,
    ];

    pub(super) fn recipe(self) -> Recipe {
        let cue =
            |rest, parts: &[&[Tone]]| Recipe { role: Priority::Cue, rest, tones: parts.concat() };
        let din =
            |rest, tones: &[Tone]| Recipe { role: Priority::Din, rest, tones: tones.to_vec() };
        // Each takes a pitch, a decay and a gain.
        let [pure, warm, brass, hollow, wood, bell, spark, noise] = [
            Timbre::PURE,
            Timbre::WARM,
            Timbre::BRASS,
            Timbre::HOLLOW,
            Timbre::WOOD,
            Timbre::BELL,
            Timbre::SPARK,
            Timbre::Noise,
        ]
        .map(|timbre| move |pitch, decay, gain| Tone::new(timbre, pitch, decay, gain));
        let chime = |decay, gain| bell(TUNED, decay, gain);
        let horn = |decay, gain| brass(TUNED, decay, gain).swelling(0.04);

        match self {
            Self::Click => cue(0.03, &[&[wood(880.0, 0.06, 0.18), noise(3000.0, 0.02, 0.08)]]),
            Self::Build => cue(
                0.05,
                &[&[
                    warm(190.0, 0.2, 0.36).gliding_to(70.0),
                    wood(392.0, 0.09, 0.16),
                    noise(1300.0, 0.22, 0.14).gliding_to(400.0),
                ]],
            ),
            Self::Sell => cue(
                0.06,
                &[
                    &tune(chime(0.3, 0.16), 0.07, &[88, 84]),
                    &[noise(900.0, 0.18, 0.12).gliding_to(350.0)],
                ],
            ),
            Self::Upgrade => cue(
                0.08,
                &[
                    &tune(chime(0.5, 0.15), 0.06, &[72, 76, 79, 84]),
                    &[warm(131.0, 0.3, 0.2).gliding_to(262.0)],
                ],
            ),
            Self::Refuse => {
                cue(0.2, &[&tune(hollow(TUNED, 0.2, 0.3).swelling(0.008), 0.1, &[54, 49])])
            }
            Self::Undo => cue(
                0.05,
                &[&[
                    warm(660.0, 0.14, 0.2).swelling(0.04).gliding_to(300.0),
                    noise(2200.0, 0.08, 0.06).swelling(0.06).gliding_to(700.0),
                ]],
            ),
            Self::Reroute => cue(
                0.25,
                &[
                    &tune(wood(TUNED, 0.3, 0.07).after(0.06), 0.05, &[74, 79, 81, 86]),
                    &[noise(500.0, 0.3, 0.07).swelling(0.14).gliding_to(3500.0)],
                ],
            ),
            Self::WaveStart => cue(
                0.5,
                &[
                    &tune(horn(0.4, 0.2), 0.2, &[57]),
                    &tune(horn(1.2, 0.16).after(0.22), 0.0, &[57, 64]),
                    &tune(warm(TUNED, 0.4, 0.26).gliding_to(TUNED / 2.0), 0.22, &[45, 45]),
                ],
            ),
            Self::WaveCleared => cue(
                0.5,
                &[
                    &tune(chime(0.9, 0.15), 0.11, &[79, 76, 79, 84]),
                    &tune(warm(TUNED, 1.1, 0.1).swelling(0.08).after(0.3), 0.0, &[60, 67]),
                ],
            ),
            Self::Gun => din(
                0.07,
                &[
                    warm(420.0, 0.07, 0.14).gliding_to(130.0),
                    noise(2400.0, 0.05, 0.13).gliding_to(900.0),
                ],
            ),
            Self::Mortar => din(
                0.12,
                &[
                    hollow(120.0, 0.22, 0.22).gliding_to(250.0),
                    noise(520.0, 0.16, 0.16).gliding_to(220.0),
                ],
            ),
            Self::Blast => din(
                0.11,
                &[
                    warm(115.0, 0.42, 0.26).gliding_to(36.0),
                    noise(950.0, 0.55, 0.26).gliding_to(90.0),
                ],
            ),
            Self::Frost => din(
                0.16,
                &[
                    bell(1568.0, 0.3, 0.07),
                    pure(2349.0, 0.3, 0.05).after(0.04),
                    noise(6000.0, 0.25, 0.05).swelling(0.03).gliding_to(3000.0),
                ],
            ),
            Self::Sniper => din(
                0.12,
                &[
                    noise(4200.0, 0.09, 0.26).gliding_to(1400.0),
                    warm(900.0, 0.14, 0.16).gliding_to(90.0),
                    noise(700.0, 0.5, 0.07).after(0.04).gliding_to(250.0),
                ],
            ),
            Self::Beam => din(
                0.16,
                &[
                    hollow(660.0, 0.28, 0.08).swelling(0.02).gliding_to(440.0),
                    brass(333.0, 0.28, 0.08).swelling(0.02).gliding_to(218.0),
                ],
            ),
            Self::Flame => din(
                0.2,
                &[
                    noise(300.0, 0.4, 0.16).swelling(0.06).gliding_to(1100.0),
                    noise(130.0, 0.3, 0.12).swelling(0.03),
                ],
            ),
            Self::Zap => din(
                0.11,
                &[
                    spark(1100.0, 0.18, 0.11).gliding_to(450.0),
                    noise(5000.0, 0.04, 0.1),
                    noise(3800.0, 0.05, 0.08).after(0.05),
                ],
            ),
            Self::Death => din(
                0.06,
                &[warm(300.0, 0.1, 0.16).gliding_to(760.0), pure(1319.0, 0.16, 0.04).after(0.05)],
            ),
            Self::BossDeath => cue(
                0.5,
                &[
                    &[
                        brass(165.0, 1.5, 0.28).gliding_to(33.0),
                        noise(1400.0, 1.6, 0.32).gliding_to(60.0),
                        warm(95.0, 0.8, 0.26).after(0.25).gliding_to(32.0),
                    ],
                    &tune(chime(0.8, 0.1).after(0.55), 0.09, &[76, 81, 88]),
                ],
            ),
            Self::Leak => cue(
                0.3,
                &[
                    &tune(chime(0.7, 0.22), 0.14, &[64, 58]),
                    &[
                        warm(110.0, 0.4, 0.3).gliding_to(48.0),
                        noise(600.0, 0.3, 0.16).gliding_to(150.0),
                    ],
                ],
            ),
            Self::Vault => din(
                0.12,
                &[
                    hollow(190.0, 0.3, 0.16).swelling(0.03).gliding_to(900.0),
                    noise(800.0, 0.2, 0.04).swelling(0.08).gliding_to(2400.0),
                ],
            ),
            Self::Gate => cue(
                0.5,
                &[
                    &tune(wood(TUNED, 0.06, 0.14), 0.07, &[55, 57, 55, 58, 56]),
                    &[
                        noise(240.0, 0.25, 0.1).swelling(0.25),
                        bell(98.0, 0.55, 0.22).after(0.4),
                        noise(900.0, 0.15, 0.16).after(0.4),
                    ],
                ],
            ),
            Self::Win => cue(
                2.0,
                &[
                    &tune(horn(0.4, 0.2), 0.15, &[60, 64, 67, 72, 67]),
                    &tune(horn(2.2, 0.11).after(0.8), 0.01, &[48, 64, 67, 72]),
                    &tune(chime(1.3, 0.08).after(0.85), 0.09, &[84, 88, 91]),
                ],
            ),
            Self::Lose => cue(
                2.0,
                &[
                    &tune(horn(0.8, 0.2), 0.36, &[64, 62, 59]),
                    &tune(horn(2.4, 0.13).after(1.1), 0.02, &[45, 57, 60]),
                ],
            ),
        }
    }
}

/// The pitch of a tone that [`tune`] will move to its notes.
const TUNED: f32 = 1.0;

/// One tone for each note, `spacing` seconds apart.
fn tune(tone: Tone, spacing: f32, notes: &[Note]) -> Vec<Tone> {
    let play =
        |(index, &note)| tone.transposed(hertz(note)).after(tone.delay + spacing * index as f32);
    notes.iter().enumerate().map(play).collect()
}
