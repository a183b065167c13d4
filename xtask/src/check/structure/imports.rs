//! Which file of a crate uses which. A name counts for the file that defines it, wherever it is
//! re-exported. Tests do not count: they may take their curves from any layer.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

use crate::Result;

/// For each file, the files that it uses, each with one of the names that it takes from there.
pub type Graph = BTreeMap<String, BTreeMap<String, String>>;

/// The segments of a path such as `super::field::Field`.
type Route = Vec<String>;

/// Globs may lead in a circle. No real name takes this many steps.
const MAX_STEPS: usize = 12;

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    /// A name can be imported twice, for different targets.
    imported: Vec<(String, Route)>,
    globs: Vec<Route>,
    mentioned: BTreeSet<Route>,
}

enum Found {
    Module(Route),
    /// In this module.
    Item(Route),
}

struct Crate(BTreeMap<Route, Module>);

/// From each file's path under `src`, and its text.
pub fn graph(sources: &[(String, String)]) -> Result<Graph> {
    let mut modules = Crate(BTreeMap::new());
    for (file, text) in sources {
        let names = file.trim_end_matches(".rs").split('/');
        let route = Route::from_iter(
            names
                .filter(|name| !["lib", "mod"].contains(name))
                .map(String::from),
        );
        if !route.iter().any(|name| name == "tests") {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(text)?);
            module.file.clone_from(file);
            modules.0.insert(route, module);
        }
    }
    let mut graph = Graph::new();
    for (own, module) in &modules.0 {
        let used = graph.entry(module.file.clone()).or_default();
        for route in &module.mentioned {
            if let Some(Found::Item(home)) = modules.follow(own, route, MAX_STEPS)
                && home != *own
            {
                used.insert(modules.0[&home].file.clone(), route.join("::"));
            }
        }
    }
    Ok(graph)
}

impl Crate {
    /// Nothing, for a name from another crate.
    fn follow(&self, from: &Route, route: &Route, steps: usize) -> Option<Found> {
        let mut at = from.clone();
        for name in route {
            match name.as_str() {
                "crate" => at.clear(),
                "self" => {}
                "super" => drop(at.pop()),
                _ => match self.look_up(&at, name, steps.checked_sub(1)?)? {
                    Found::Module(next) => at = next,
                    item @ Found::Item(_) => return Some(item),
                },
            }
        }
        Some(Found::Module(at))
    }

    fn look_up(&self, at: &Route, name: &str, steps: usize) -> Option<Found> {
        let (module, child) = (self.0.get(at)?, [&at[..], &[name.to_owned()]].concat());
        if self.0.contains_key(&child) {
            return Some(Found::Module(child));
        }
        if module.defined.contains(name) {
            return Some(Found::Item(at.clone()));
        }
        let by_name = module.imported.iter().filter(|(known, _)| known == name);
        let by_glob = (module.globs.iter()).map(|glob| [&glob[..], &[name.to_owned()]].concat());
        let mut routes = by_name.map(|(_, route)| route.clone()).chain(by_glob);
        routes.find_map(|route| self.follow(at, &route, steps))
    }
}

impl Module {
    fn import(&mut self, tree: &UseTree, prefix: &[String], is_reexport: bool) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, route) = match tree {
            UseTree::Path(path) => {
                return self.import(&path.tree, &extended(&path.ident), is_reexport);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.import(tree, prefix, is_reexport));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(leaf) if leaf.ident == "self" => {
                (prefix.last().cloned().unwrap_or_default(), prefix.to_vec())
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), extended(&leaf.ident)),
            UseTree::Rename(leaf) => (leaf.rename.to_string(), extended(&leaf.ident)),
        };
        if !is_reexport {
            self.mentioned.insert(route.clone());
        }
        self.imported.push((name, route));
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(inner) if inner.ident == "tests" => return,
            Item::Use(import) => {
                let is_reexport = !matches!(import.vis, Visibility::Inherited);
                return self.import(&import.tree, &[], is_reexport);
            }
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Macro(item) => item.ident.as_ref(),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let route = Route::from_iter(path.segments.iter().map(|part| part.ident.to_string()));
        self.mentioned.insert(route);
        visit::visit_path(self, path);
    }
}

#[cfg(test)]
pub fn graph_of(sources: &[(&str, &str)]) -> Graph {
    let owned = |&(file, text): &(&str, &str)| (file.to_owned(), text.to_owned());
    graph(&Vec::from_iter(sources.iter().map(owned))).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_for_the_file_that_defines_it() {
        let graph = graph_of(&[
            ("lib.rs", "mod a; mod b; pub use a::*;"),
            ("a/mod.rs", "mod x; pub use x::X as Y;"),
            ("a/x.rs", "pub struct X; mod tests { use crate::b::f; }"),
            ("b.rs", "use crate::{Y, a}; use std::X; pub fn f() {}"),
            ("c.rs", "use super::b::{self}; fn g() { b::f() }"),
        ]);
        let used = |file: &str| Vec::from_iter(graph[file].keys().map(String::as_str));
        assert_eq!(used("b.rs"), ["a/x.rs"]);
        assert_eq!(used("c.rs"), ["b.rs"]);
        assert!(
            ["lib.rs", "a/mod.rs", "a/x.rs"]
                .map(used)
                .concat()
                .is_empty()
        );
    }
}
