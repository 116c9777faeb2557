//! The `tetris-gui` program.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};

use clap::Parser;
use eframe::egui::{Context, Ui, ViewportBuilder, ViewportCommand};
use tetris_app::App;
use tetris_app::launch::{Failure, GameOptions};
use tetris_app::library::Disk;
use tetris_app::present::{DataPrinter, Request, Surface};
use tetris_formats::text::{LARGE_FILE_LIMIT, read_file};

use crate::sound::Speaker;
use crate::{PadEvent, Window};

/// Tetris in a window. With no argument it opens the menu, and with a game option it starts that game.
#[derive(Debug, Parser)]
#[command(
    name = "tetris-gui",
    version,
    after_help = "Example:\n  tetris-gui --rules nes --level 18"
)]
struct Arguments {
    /// A replay to watch. One can also be dropped on the window
    #[arg(conflicts_with = "GameOptions")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

/// A message from the gamepad thread or the signal thread.
enum Message {
    #[cfg_attr(
        all(target_os = "linux", not(feature = "devices")),
        expect(dead_code, reason = "no gamepads")
    )]
    Pad(Vec<PadEvent>),
    #[cfg_attr(not(unix), expect(dead_code, reason = "no signals"))]
    Quit,
}

struct Desktop<'a> {
    window: Window,
    messages: Receiver<Message>,
    printer: Option<DataPrinter>,
    /// Set by a signal, which must end the program whether or not the game can be saved.
    must_close: bool,
    /// Receives the error if the game could not be saved on exit.
    failure: &'a mut Option<Failure>,
}

/// A program without a console of its own must borrow that of the shell that started it, or its
/// help and its errors would go nowhere.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a foreign call")]
fn print_to_parent_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: `AttachConsole` takes no pointers, and simply fails if there is no such console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

pub fn run() -> ExitCode {
    #[cfg(windows)]
    print_to_parent_console();
    tetris_app::launch::survive_file_size_limit();
    let result = match Arguments::try_parse() {
        Ok(arguments) => open(&arguments),
        Err(error) if error.use_stderr() => Err(Failure::from_clap(&error)),
        Err(help) => help.print().map_err(Failure::from),
    };
    result.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn open(arguments: &Arguments) -> Result<(), Failure> {
    let mut app = App::new(Surface::Window, Box::new(Disk::from_environment()));
    if let Some(path) = &arguments.replay {
        app.only_watch(path)?;
    } else if arguments.game != GameOptions::default() {
        app.play_options(&arguments.game)?;
    }
    let no_window = |cause: &str| {
        Failure::Fault(format!("no window can be opened: {cause}; `tetris` plays in a terminal"))
    };
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(no_window("there is no display"));
    }
    let viewport = ViewportBuilder::default()
        .with_app_id("tetris")
        .with_inner_size([960.0, 720.0])
        .with_min_inner_size([240.0, 240.0]);
    // With eframe's clipboard shortcuts on, C, X and V would be lost while Ctrl is down.
    let options =
        eframe::NativeOptions { viewport, clipboard_shortcuts: false, ..Default::default() };
    let mut failure = None;
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        let (sender, messages) = mpsc::channel();
        listen(&sender, &creation.egui_ctx)?;
        let mut window = Window::new(app, &creation.egui_ctx);
        window.speaker = Speaker::open();
        Ok(Box::new(Desktop {
            window,
            messages,
            printer: arguments.game.print_data.then(DataPrinter::default),
            must_close: false,
            failure: &mut failure,
        }))
    });
    // The windowing library's message starts with a source location, so keep only its last part.
    eframe::run_native("Tetris", options, create)
        .map_err(|error| no_window(error.to_string().rsplit(": ").next().unwrap_or_default()))?;
    failure.map_or(Ok(()), Err)
}

/// Spawns threads that block until a signal or a gamepad event arrives, so that an idle window
/// needs no polling.
fn listen(sender: &Sender<Message>, context: &Context) -> io::Result<()> {
    let teller = || {
        let (sender, context) = (sender.clone(), context.clone());
        move |message| sender.send(message).ok().map(|()| context.request_repaint())
    };
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let (mut signals, tell) =
            (signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?, teller());
        std::thread::spawn(move || signals.forever().try_for_each(|_| tell(Message::Quit)));
    }
    #[cfg(any(feature = "devices", not(target_os = "linux")))]
    {
        let tell = teller();
        std::thread::spawn(move || -> Option<()> {
            let mut pads = crate::input::gamepads::Gamepads::open()?;
            loop {
                if let Some(events) = pads.next_events().filter(|events| !events.is_empty()) {
                    tell(Message::Pad(events))?;
                }
            }
        });
    }
    Ok(())
}

impl eframe::App for Desktop<'_> {
    /// Unlike `ui`, this runs while the window is hidden.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        for message in self.messages.try_iter() {
            match message {
                Message::Pad(events) if context.input(|input| input.focused) => {
                    self.window.pad_events.extend(events)
                }
                Message::Pad(events) => {
                    let is_unplugging =
                        |event: &PadEvent| matches!(event, PadEvent::Unplugged { .. });
                    self.window.pad_events.extend(events.into_iter().filter(is_unplugging));
                }
                Message::Quit => {
                    self.must_close = true;
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        let app = &mut self.window.app;
        if context.input(|input| input.viewport().close_requested())
            && !self.must_close
            && !app.has_quit()
        {
            app.ask_to_quit();
            if !app.has_quit() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            let name = file.path().display().to_string();
            match read_file(file.path(), LARGE_FILE_LIMIT) {
                Ok(bytes) => self.window.app.open_file(&name, &bytes),
                Err(error) => self.window.app.report_fault(&format!("{name}: {error}")),
            }
        }
        self.window.show(ui);
        if let Some((printer, scene)) = self.printer.as_mut().zip(self.window.app.scene()) {
            // A closed stdout is no reason to end the game.
            _ = printer.print_if_changed(&scene.seats[0].view, &mut io::stdout());
        }
        if self.window.app.has_quit() {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

/// Saves the game on drop, so that it is kept even if the display connection is lost.
impl Drop for Desktop<'_> {
    fn drop(&mut self) {
        let now = self.window.now();
        *self.failure = self.window.app.quit(now).err();
        for fault in self.window.app.faults() {
            _ = writeln!(io::stderr(), "warning: {fault}");
        }
    }
}

pub fn grant(request: Request, app: &mut App, context: &Context) {
    match request {
        Request::Copy(text) => {
            context.copy_text(text);
            app.confirm_copy();
            context.request_repaint();
        }
        Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
        Request::FullScreen => {
            let is_full = context.input(|input| input.viewport().fullscreen.unwrap_or(false));
            context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
        // Only a browser is asked for these. Here a file is dropped on the window, and text is
        // typed into its field.
        Request::OpenReplay | Request::EditText { .. } => {}
    }
}
