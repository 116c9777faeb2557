//! Builds firmware images and measures their flash and static RAM.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use object::{Object, ObjectSection, SectionKind};

use crate::shell::{root, run};
use crate::targets::{AVR, cargo_for};

pub struct Image {
    /// Relative to the root of the repository.
    pub path: PathBuf,
    pub flash: u64,
    pub static_ram: u64,
}

impl Image {
    pub fn build<const N: usize>(
        package: &str,
        target: &str,
        binaries: [&str; N],
        lint: bool,
    ) -> Result<[Image; N]> {
        let options = format!(
            "--quiet --release --locked --manifest-path crates/firmware/Cargo.toml \
             --target-dir target/firmware -p {package}"
        );
        if lint {
            run(cargo_for(target, &format!("clippy {options} -p games"))?
                .args(["--", "-Dwarnings"]))?;
        }
        run(&mut cargo_for(target, &format!("build {options}"))?)?;
        let ending = if target == AVR { ".elf" } else { "" };
        let mut images = binaries.map(|name| Image {
            path: format!("target/firmware/{target}/release/{name}{ending}").into(),
            flash: 0,
            static_ram: 0,
        });
        images.iter_mut().try_for_each(Image::measure)?;
        Ok(images)
    }

    fn measure(&mut self) -> Result<()> {
        let bytes = fs::read(root().join(&self.path))?;
        for section in object::File::parse(&*bytes)?.sections() {
            let (in_flash, in_ram) = match section.kind() {
                SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                    (1, 0)
                }
                SectionKind::Data => (1, 1),
                SectionKind::UninitializedData => (0, 1),
                _ => (0, 0),
            };
            self.flash += in_flash * section.size();
            self.static_ram += in_ram * section.size();
        }
        Ok(())
    }
}
