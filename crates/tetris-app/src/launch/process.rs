//! Setting up the process that a game runs in.

/// Makes a write past `ulimit -f` an ordinary error. By default it would end the process at once,
/// with the game unsaved and the terminal left raw.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        static WAS_CAUGHT: std::sync::atomic::AtomicBool =
            std::sync::atomic::AtomicBool::new(false);
        _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &WAS_CAUGHT);
    }
}
