//! Plays the synthesizer, and tells it what the game announces.

mod synth;

use std::sync::Mutex;
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use crate::client::camera::Rig;
use crate::client::guide::{Medal, Par};
use crate::client::kit::ButtonPressed;
use crate::client::shell::{Frame, Screen, Settings};
use crate::client::stage::{Refused, Stage};
use crate::client::view::WeaponLook;
use crate::level::Catalog;
use crate::sim::{Announcement, Outcome, centre};
use synth::{Mixer, Remote, SAMPLE_RATE, Sound};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Soundtrack>()
        .add_systems(Startup, start)
        .add_systems(Update, (set_mood, play_game).in_set(Frame::Show))
        .add_observer(|_: On<ButtonPressed>, speaker: Res<Speaker>| {
            speaker.play(Sound::Click, 0.0)
        });
}

#[derive(Resource, Deref)]
struct Speaker(Remote);

/// All of the game's sound as one endless stream, so that one limiter covers it.
#[derive(Asset, TypePath)]
struct Soundtrack(Mutex<Option<Mixer>>);

struct Stream(Option<Mixer>);

impl Decodable for Soundtrack {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream(self.0.lock().ok().and_then(|mut mixer| mixer.take()))
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.as_mut()?.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// With no sound device nothing ever pulls from the stream, and the game plays on.
fn start(mut commands: Commands, mut tracks: ResMut<Assets<Soundtrack>>) {
    let (remote, mixer) = synth::mixer();
    commands.insert_resource(Speaker(remote));
    commands.spawn(AudioPlayer(tracks.add(Soundtrack(Mutex::new(Some(mixer))))));
}

fn set_mood(
    speaker: Res<Speaker>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    stage: Option<Res<Stage>>,
    par: Option<Res<Par>>,
    mut heard: Local<Outcome>,
) {
    // Loudness is heard on a curve, so the steps of the setting follow one.
    speaker.set_volumes(
        settings.effects_volume.factor().powi(2),
        settings.music_volume.factor().powi(2),
    );
    let game = stage.as_ref().filter(|_| **screen == Screen::Play).map(|stage| stage.game());
    let outcome = match (game, par) {
        (Some(game), Some(par)) if par.medal(game) == Some(Medal::Gold) => Outcome::Won,
        (game, _) => game.map_or(Outcome::Playing, |game| game.ledger().outcome),
    };
    let fighting = outcome == Outcome::Playing && game.is_some_and(|game| !game.waves().is_calm());
    speaker.set_intensity(if fighting { 1.0 } else { 0.0 });
    match (std::mem::replace(&mut *heard, outcome), outcome) {
        (Outcome::Playing, Outcome::Won) => speaker.play(Sound::Win, 0.0),
        (Outcome::Playing, Outcome::Lost) => speaker.play(Sound::Lose, 0.0),
        _ => {}
    }
}

fn play_game(
    mut news: MessageReader<Announcement>,
    mut refusals: MessageReader<Refused>,
    speaker: Res<Speaker>,
    stage: If<Res<Stage>>,
    screen: Res<State<Screen>>,
    rig: Res<Rig>,
) {
    if **screen != Screen::Play {
        return news.clear();
    }
    let (layout, catalog) = (stage.game().layout(), &stage.game().setup().catalog);
    for (sound, at) in news.read().filter_map(|news| sound_of(news, catalog)) {
        let across = at.map_or(0.0, |at| layout.world(at).dot(rig.right()));
        speaker.play(sound, (across / layout.extent().max_element()).clamp(-0.6, 0.6));
    }
    if refusals.read().count() > 0 {
        speaker.play(Sound::Refuse, 0.0);
    }
}

fn sound_of(news: &Announcement, catalog: &Catalog) -> Option<(Sound, Option<Vec2>)> {
    Some(match *news {
        Announcement::Built { at } => (Sound::Build, Some(centre(at))),
        Announcement::Upgraded { at } => (Sound::Upgrade, Some(centre(at))),
        Announcement::Sold { at, .. } | Announcement::Moved { from: at, .. } => {
            (Sound::Sell, Some(centre(at)))
        }
        Announcement::Undone | Announcement::BuildCancelled { .. } => (Sound::Undo, None),
        Announcement::BoulderCleared { at } => (Sound::Blast, Some(at)),
        Announcement::Smashed { at, .. } => (Sound::BossDeath, Some(centre(at))),
        Announcement::Silenced { at } => (Sound::Undo, Some(centre(at))),
        Announcement::GateMoved { at } => (Sound::Gate, Some(at)),
        Announcement::WaveCalled { .. } => (Sound::WaveStart, None),
        Announcement::WaveBeaten { .. } => (Sound::WaveCleared, None),
        Announcement::Fired { from, kind, grade, .. } => {
            let sound = match WeaponLook::of(catalog.tier(kind, grade)?) {
                WeaponLook::Bullet | WeaponLook::Venom => Sound::Gun,
                WeaponLook::Shell => Sound::Mortar,
                WeaponLook::Frost | WeaponLook::Blizzard => Sound::Frost,
                WeaponLook::Tracer => Sound::Sniper,
                WeaponLook::Beam => Sound::Beam,
                WeaponLook::Flame => Sound::Flame,
                WeaponLook::Lightning => Sound::Zap,
            };
            (sound, Some(centre(from)))
        }
        Announcement::Burst { at, kind, .. } => (WeaponLook::of(&catalog[kind].tiers[0])
            == WeaponLook::Shell)
            .then_some((Sound::Blast, Some(at)))?,
        Announcement::Healed { .. } | Announcement::BuildDropped { .. } => return None,
        Announcement::Vaulted { at } => (Sound::Vault, Some(at)),
        Announcement::TurnedBack { at } => (Sound::Reroute, Some(at)),
        Announcement::Killed { at, kind, .. } => {
            (if catalog[kind].is_boss() { Sound::BossDeath } else { Sound::Death }, Some(at))
        }
        Announcement::Leaked { at, .. } => (Sound::Leak, Some(at)),
    })
}
