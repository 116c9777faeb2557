//! Where sounds go: a sound card, a page's audio, or nowhere.

use super::Sound;

/// The default is silent.
#[derive(Default)]
pub struct Speaker(Option<Box<dyn Fn(Sound, u32)>>);

impl Speaker {
    pub fn play(&self, sound: Sound, volume: u32) {
        self.0.iter().for_each(|play| play(sound, volume));
    }

    #[cfg(all(target_os = "linux", not(feature = "devices")))]
    pub fn open() -> Self {
        Self::default()
    }

    /// Opens the sound card on a separate thread, as that can be slow. Without a sound card, the
    /// speaker stays silent.
    #[cfg(all(any(feature = "devices", not(target_os = "linux")), not(target_family = "wasm")))]
    pub fn open() -> Self {
        use std::num::NonZero;

        let (sender, sounds) = std::sync::mpsc::sync_channel::<(Sound, u32)>(8);
        std::thread::spawn(move || {
            // Otherwise ALSA prints each device that it fails to find.
            #[cfg(target_os = "linux")]
            let _messages = alsa::Output::local_error_handler();
            let mut sink = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
            sink.log_on_drop(false);
            let rate = NonZero::new(super::SAMPLES_A_SECOND)?;
            for (sound, volume) in sounds {
                sink.mixer().add(rodio::buffer::SamplesBuffer::new(
                    NonZero::<u16>::MIN,
                    rate,
                    sound.samples(volume),
                ));
            }
            Some(())
        });
        Self(Some(Box::new(move |sound, volume| _ = sender.try_send((sound, volume)))))
    }

    /// Browsers allow audio only after the player has interacted with the page, so the audio
    /// context is created at the first sound.
    #[cfg(target_family = "wasm")]
    pub fn open() -> Self {
        let audio = std::cell::LazyCell::new(web_sys::AudioContext::new);
        let play = move |samples: Vec<f32>| -> Result<(), wasm_bindgen::JsValue> {
            let audio = audio.as_ref().map_err(Clone::clone)?;
            _ = audio.resume();
            let buffer =
                audio.create_buffer(1, samples.len() as u32, super::SAMPLES_A_SECOND as f32)?;
            buffer.copy_to_channel(&samples, 0)?;
            let source = audio.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&audio.destination())?;
            source.start()
        };
        Self(Some(Box::new(move |sound, volume| _ = play(sound.samples(volume)))))
    }
}
