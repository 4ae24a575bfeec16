//! Links to a room: `PAGE#room=NAME`. A browser sends no part after the `#`, so a preview never learns the room.

use crate::protocol::Token;
use crate::session::LinkError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub server: String,
    pub room: Token,
}

/// A page's address in one form, ending in a slash, or none if it cannot be one.
pub fn page_address(text: &str) -> Option<String> {
    let (scheme, rest) = text.trim().split_once("://")?;
    let rest = rest.split(['#', '?']).next()?.trim_end_matches("index.html");
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (scheme, path) = (scheme.to_lowercase(), path.trim_matches('/'));
    let is_plain = !host.is_empty()
        && rest.len() <= 200
        && rest.bytes().all(|byte| byte.is_ascii_graphic() && !b"@\\\"<>".contains(&byte));
    let slash = if path.is_empty() { "" } else { "/" };
    (is_plain && ["http", "https"].contains(&scheme.as_str()))
        .then(|| format!("{scheme}://{}/{path}{slash}", host.to_lowercase()))
}

impl Invitation {
    /// None if the text is no link to a room. One with no address is to `own_page`.
    pub fn parse(text: &str, own_page: &str) -> Option<Result<Self, LinkError>> {
        let (before, after) = text.split_at(text.to_ascii_lowercase().rfind("#room=")?);
        let name: String = after["#room=".len()..].chars().take_while(char::is_ascii_alphanumeric).collect();
        // A link in a sentence has words and brackets before it.
        let page = before.to_ascii_lowercase().find("http").map_or(before.trim(), |start| &before[start..]);
        let server = page_address(if page.is_empty() { own_page } else { page }).ok_or(LinkError::Missing("server"));
        Some(server.and_then(|server| Ok(Self { server, room: name.try_into()? })))
    }

    pub fn link(&self) -> String {
        format!("{}#room={}", self.server, self.room.as_str())
    }

    pub fn socket_url(&self) -> String {
        format!("{}live/{}", self.server.replacen("http", "ws", 1), self.room.as_str())
    }
}
