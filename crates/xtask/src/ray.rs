//! Runs the Python manual's example for Ray on a cluster of this machine alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, output, root, run};

/// Runs before the example, which would otherwise join any cluster that is already running.
const START_A_CLUSTER: &str = r#"
import ray

ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
"#;

/// Installs the package and Ray in a new environment in `folder`, and runs the example there.
pub fn check(folder: &Path) -> Result<()> {
    let manual = fs::read_to_string(root().join("docs/python.md"))?;
    let mut examples = manual.split("```python\n").skip(1).filter_map(|it| it.split("```").next());
    let example = examples.find(|example| example.contains("import ray\n"));
    let example = example.context("docs/python.md has no example that imports ray")?;
    fs::write(folder.join("on_ray.py"), format!("{START_A_CLUSTER}{example}"))?;

    run(command("python3 -m venv").arg(folder.join("python")))?;
    let python = || Command::new(folder.join("python/bin/python"));
    let mut install = python();
    install.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "ray<3"]);
    install.env("CARGO_TARGET_DIR", root().join("target/installs"));
    run(install.arg(root().join("crates/tetris-python")))?;

    let mut script = python();
    script.arg("on_ray.py").current_dir(folder).env("RAY_TMPDIR", folder);
    // The second setting keeps Ray's servers on the loopback address, on Linux too.
    script.env("RAY_USAGE_STATS_ENABLED", "0").env("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0");
    let printed = output(&mut script)?;
    let lines = printed.lines().find_map(|line| serde_json::from_str::<Vec<f64>>(line).ok());
    let lines = lines.with_context(|| format!("the example printed no list:\n{printed}"))?;
    ensure!(
        lines.len() > 1 && lines.iter().all(|&lines| lines > 0.0),
        "the workers cleared {lines:?} lines"
    );
    println!("The manual's example runs on Ray, where the workers clear {lines:?} lines");
    Ok(())
}
