//! Which colours and characters the terminal can show.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colours: Colours,
    pub unicode: bool,
}

impl Abilities {
    pub fn detect() -> Self {
        Self::from_variables(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let colours = if variable("NO_COLOR").is_some() || term == "dumb" || term.starts_with("vt")
        {
            Colours::None
        } else if matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || term.ends_with("-direct")
            || (cfg!(windows) && term.is_empty())
        {
            Colours::True
        } else if term.contains("256") {
            Colours::Indexed
        } else {
            Colours::Sixteen
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 = |locale: String| locale.to_lowercase().replace('-', "").contains("utf8");
        Self { colours, unicode: locale.map_or(cfg!(windows), is_utf8) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variables: &str) -> Abilities {
        Abilities::from_variables(|name| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(key, _)| key == name).map(|(_, value)| value.to_owned())
        })
    }

    #[test]
    fn colours_follow_the_environment() {
        assert_eq!(with("TERM=xterm-256color COLORTERM=truecolor").colours, Colours::True);
        assert_eq!(with("TERM=tmux-256color").colours, Colours::Indexed);
        assert_eq!(with("TERM=linux").colours, Colours::Sixteen);
        assert_eq!(with("TERM=vt100").colours, Colours::None);
        assert_eq!(with("TERM=xterm COLORTERM=truecolor NO_COLOR=1").colours, Colours::None);
    }

    #[test]
    fn the_most_specific_locale_decides_on_unicode() {
        assert!(with("LANG=en_GB.UTF-8").unicode);
        assert!(with("LC_CTYPE=C.utf8 LANG=C").unicode);
        assert!(!with("LC_ALL=C LANG=en_GB.UTF-8").unicode);
    }
}
