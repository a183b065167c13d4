//! A `match` on a back end names each one. A wildcard would send a new back end down some other's
//! path, and nothing but its speed would show it.

use syn::visit::{self, Visit};
use syn::{ExprMatch, Pat};

pub fn on_backends(path: &str, file: &syn::File) -> Vec<String> {
    let mut search = Search::default();
    search.visit_file(file);
    let fault = format!("{path}: a `match` on a back end has a wildcard arm");
    vec![fault; search.faults]
}

#[derive(Default)]
struct Search {
    /// Whether `Self` is the back end here.
    is_in_backend: bool,
    faults: usize,
}

impl Search {
    fn names_a_backend(&self, pattern: &Pat) -> bool {
        match pattern {
            Pat::Path(variant) => variant.path.segments.iter().any(|part| {
                part.ident == "Backend" || (self.is_in_backend && part.ident == "Self")
            }),
            Pat::Or(choice) => choice.cases.iter().any(|case| self.names_a_backend(case)),
            Pat::Tuple(tuple) => tuple.elems.iter().any(|part| self.names_a_backend(part)),
            Pat::TupleStruct(outer) => outer.elems.iter().any(|part| self.names_a_backend(part)),
            _ => false,
        }
    }
}

fn takes_anything(pattern: &Pat) -> bool {
    match pattern {
        Pat::Wild(_) => true,
        Pat::Ident(binding) => binding.ident != "None",
        Pat::Tuple(tuple) => tuple.elems.iter().all(takes_anything),
        Pat::TupleStruct(outer) => {
            !outer.path.is_ident("Err") && outer.elems.iter().all(takes_anything)
        }
        _ => false,
    }
}

impl Visit<'_> for Search {
    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        self.is_in_backend =
            matches!(&*block.self_ty, syn::Type::Path(own) if own.path.is_ident("Backend"));
        visit::visit_item_impl(self, block);
        self.is_in_backend = false;
    }

    fn visit_expr_match(&mut self, choice: &ExprMatch) {
        let patterns = || choice.arms.iter().map(|arm| &arm.pat);
        if patterns().any(|each| self.names_a_backend(each)) && patterns().any(takes_anything) {
            self.faults += 1;
        }
        visit::visit_expr_match(self, choice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_is_found_only_beside_a_back_end() {
        let count = |owner: &str, arms: &str| {
            let text = format!("impl {owner} {{ fn f() {{ match x {{ {arms} }} }} }}");
            on_backends("a.rs", &syn::parse_file(&text).unwrap()).len()
        };
        assert_eq!(count("T", "Backend::Adx => 1, _ => 0"), 1);
        assert_eq!(count("T", "Ok(Backend::Adx) => 1, Ok(other) => 0"), 1);
        assert_eq!(count("Backend", "Self::Adx | Self::Neon => 1, _ => 0"), 1);
        assert_eq!(count("T", "Self::Adx => 1, _ => 0"), 0);
        assert_eq!(count("T", "Ok(Backend::Adx) => 1, Err(_) => 0"), 0);
    }
}
