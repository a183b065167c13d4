//! The library's Cargo features, and each signature and implementation that rustdoc shows.

use super::{Lines, on_one_line};
use crate::check::lint::document;
use crate::{Result, files};

/// Traits that a type lacks, or that a program cannot name on stable Rust.
const NO_PROMISE: [&str; 4] = [
    " !",
    "Freeze for ",
    "UnsafeUnpin for ",
    "StructuralPartialEq for ",
];

pub fn lines() -> Result<Lines> {
    let (pages, mut lines) = (document()?.join("secant"), features()?);
    for path in files::find(&pages, "html")? {
        let page = files::read(pages.join(&path))?;
        let page = page.split("id=\"blanket-implementations\"").next();
        let page = page.unwrap_or_default();
        // `handshake/struct.Server.html` is `handshake::Server`.
        let path = path.with_extension("").to_string_lossy().into_owned();
        let (module, file) = path.rsplit_once('/').unwrap_or(("", &path));
        let Some((_, name)) = file.split_once('.') else {
            continue;
        };
        let item = format!("{module}::{name}");
        let item = item.trim_start_matches("::");
        for declaration in between(page, "class=\"rust item-decl\">", "</pre>") {
            // Fields and variants have headers of their own.
            let text = plain(declaration);
            let head = text.split('{').next().unwrap_or_default();
            lines.insert(format!("{item}: {}", on_one_line(head)));
        }
        let fields = [
            "class=\"structfield section-header\">",
            "class=\"sub-variant-field\">",
        ];
        for field in fields
            .iter()
            .flat_map(|start| between(page, start, "</code>"))
        {
            lines.insert(format!("{item}: {}", on_one_line(&plain(field))));
        }
        // Of a trait's implementation only the first line counts.
        let (own, traits) = page
            .split_once("id=\"trait-implementations\"")
            .unwrap_or((page, ""));
        let own = own.split("id=\"deref-methods").next().unwrap_or_default();
        let headers = between(own, "class=\"code-header\">", "</h");
        for header in headers.chain(between(traits, "<h3 class=\"code-header\">", "</h")) {
            let text = on_one_line(&plain(header));
            let is_inherent = text.starts_with("impl") && !text.contains(" for ");
            if !is_inherent && !NO_PROMISE.iter().any(|name| text.contains(name)) {
                lines.insert(format!("{item}: {text}"));
            }
        }
    }
    Ok(lines)
}

fn features() -> Result<Lines> {
    let manifest = files::read("crates/secant/Cargo.toml")?;
    let section = between(&manifest, "[features]", "\n[").flat_map(str::lines);
    let names = section.filter_map(|line| Some(line.split_once(" = ")?.0));
    Ok(names.map(|name| format!("feature {name}")).collect())
}

fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    let pieces = text.split(start).skip(1);
    pieces.filter_map(move |piece| piece.split(end).next())
}

/// The text of some HTML.
fn plain(html: &str) -> String {
    let spaced = html.replace("<div", " <div").replace("</div>", " ");
    let pieces = spaced
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&#39;", "'"),
        ("&amp;", "&"),
        ("§", ""),
        ("ⓘ", ""),
    ];
    (entities.iter()).fold(pieces.collect(), |text: String, (from, to)| {
        text.replace(from, to)
    })
}
