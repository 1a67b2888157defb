//! Measures what the speakers would be given. Run with `--nocapture` to see the levels.

use std::fmt;

use super::mastering::Limiter;
use super::sounds::Priority;
use super::*;

/// In decibels below full scale.
struct Levels {
    peak: f32,
    rms: f32,
    /// The RMS of the loudest twentieth of a second, which is how loud a short sound seems.
    burst: f32,
}

impl Levels {
    fn of(samples: &[f32]) -> Self {
        assert!(samples.iter().all(|sample| sample.is_finite()));
        let rms =
            |part: &[f32]| (part.iter().map(|s| s * s).sum::<f32>() / part.len() as f32).sqrt();
        Self {
            peak: decibels(samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max)),
            rms: decibels(rms(samples)),
            burst: decibels(samples.chunks(SAMPLE_RATE as usize / 10).map(rms).fold(0.0, f32::max)),
        }
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "peak {:.1} dB, RMS {:.1} dB, burst {:.1} dB", self.peak, self.rms, self.burst)
    }
}

fn decibels(amplitude: f32) -> f32 {
    20.0 * amplitude.log10()
}

fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    mixer.take((seconds * RATE) as usize * 2).collect()
}

fn without_music() -> (Remote, Mixer) {
    let (remote, mut mixer) = mixer();
    remote.set_volumes(1.0, 0.0);
    listen(&mut mixer, 0.01);
    (remote, mixer)
}

/// Asks for 500 of these sounds on each of 120 frames.
fn crowd(remote: &Remote, mixer: &mut Mixer, sounds: &[Sound]) -> Vec<f32> {
    let frame = |_| {
        sounds.iter().cycle().take(500).for_each(|&sound| remote.play(sound, -1.0));
        listen(mixer, 1.0 / 60.0)
    };
    (0..120).flat_map(frame).collect()
}

#[test]
fn every_sound_is_audible_clear_of_the_limiter_and_dies_away() {
    for (index, sound) in Sound::ALL.into_iter().enumerate() {
        assert_eq!(sound as usize, index);
        let (remote, mut mixer) = without_music();
        remote.play(sound, 0.0);
        let ends =
            sound.recipe().tones.into_iter().map(|tone| tone.delay + tone.attack + tone.decay);
        let levels = Levels::of(&listen(&mut mixer, ends.fold(0.0, f32::max)));
        println!("{sound:?}: {levels}");
        assert!((-24.0..-4.0).contains(&levels.peak), "{sound:?}: {levels}");
        assert!((-33.0..-12.0).contains(&levels.burst), "{sound:?}: {levels}");
        listen(&mut mixer, 0.5);
        assert!(Levels::of(&listen(&mut mixer, 0.1)).peak < -55.0, "{sound:?} lingers");
    }
}

#[test]
fn five_hundred_sounds_a_frame_over_full_music_do_not_clip() {
    let (remote, mut mixer) = mixer();
    remote.set_intensity(1.0);
    listen(&mut mixer, 3.0);
    let levels = Levels::of(&crowd(&remote, &mut mixer, &Sound::ALL));
    println!("Crowd: {levels}");
    assert!((-0.5..0.001).contains(&(levels.peak - decibels(Limiter::CEILING))), "{levels}");
    assert!(levels.rms < -10.0, "{levels}");
}

#[test]
fn a_sound_rests_before_it_repeats() {
    let heard = |repeats| {
        let (remote, mut mixer) = without_music();
        let mut samples = Vec::new();
        for index in 0..10 {
            if index < repeats {
                remote.play(Sound::Blast, 0.0);
            }
            samples.extend(listen(&mut mixer, 0.01));
        }
        samples
    };
    assert!(heard(10) == heard(1));
}

#[test]
fn a_cue_still_starts_in_the_thickest_battle() {
    let din: Vec<_> =
        Sound::ALL.into_iter().filter(|sound| sound.recipe().role == Priority::Din).collect();
    let [without, with] = [false, true].map(|leaks| {
        let (remote, mut mixer) = without_music();
        let battle = crowd(&remote, &mut mixer, &din);
        if leaks {
            println!("Battle: {}", Levels::of(&battle));
            remote.play(Sound::Leak, -1.0);
        }
        Levels::of(&listen(&mut mixer, 0.3)).rms
    });
    assert!(with > without + 3.0, "{with} dB against {without} dB");
}

#[test]
fn music_is_quiet_and_rises_with_a_wave() {
    let [calm, wave] = [0.0, 1.0].map(|intensity| {
        let (remote, mut mixer) = mixer();
        remote.set_intensity(intensity);
        listen(&mut mixer, 3.0);
        Levels::of(&listen(&mut mixer, 10.0))
    });
    println!("Calm music: {calm}\nWave music: {wave}");
    assert!((-38.0..-28.0).contains(&calm.rms), "{calm}");
    assert!(wave.rms > calm.rms + 3.0 && wave.rms < -24.0, "{wave}");
}

#[test]
fn a_sound_comes_at_once_from_the_side_it_is_panned_to() {
    let (remote, mut mixer) = without_music();
    remote.play(Sound::Build, 0.8);
    let samples = listen(&mut mixer, 1.0 / 60.0);
    let side =
        |first| Levels::of(&samples.iter().copied().skip(first).step_by(2).collect::<Vec<_>>());
    assert!(side(1).peak > -15.0 && side(1).rms > side(0).rms + 10.0);
}

#[test]
fn volumes_of_zero_are_silent() {
    let (remote, mut mixer) = mixer();
    remote.set_volumes(0.0, 0.0);
    remote.play(Sound::Win, 0.0);
    assert!(listen(&mut mixer, 0.5).iter().all(|&sample| sample == 0.0));
}

#[test]
fn nonsense_controls_do_no_harm() {
    for nonsense in [f32::NAN, f32::INFINITY, -1e30] {
        let (remote, mut mixer) = mixer();
        remote.set_volumes(1.0, nonsense);
        remote.set_intensity(nonsense);
        remote.play(Sound::Build, nonsense);
        assert!((-20.0..-1.0).contains(&Levels::of(&listen(&mut mixer, 0.3)).peak));
    }
}

#[test]
fn requests_do_not_pile_up_while_nobody_listens() {
    let heard = |requests| {
        let (remote, mut mixer) = without_music();
        (0..requests).for_each(|_| remote.play(Sound::Gun, 0.0));
        listen(&mut mixer, 0.5)
    };
    assert!(heard(100_000) == heard(1));
}
