//! The library's public items, read from its source, since only a nightly rustdoc can list them.

use std::path::Path;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, FnArg, ImplItem, Item, Signature, TraitItem, UseTree, Visibility};

use super::{Facts, keep, root};

fn text(tokens: &impl ToTokens) -> String {
    let tight = [" <", "< ", " >", " ,", "& ", " ::", ":: ", " :", " (", " ;"];
    let spaced = tokens.to_token_stream().to_string();
    let text = tight.iter().fold(spaced, |text, loose| text.replace(loose, loose.trim()));
    text.replace("->(", "-> (").replace(",(", ", (")
}

fn has(attributes: &[Attribute], attribute: &str) -> bool {
    attributes.iter().any(|found| text(&found.meta) == attribute)
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !has(attributes, "doc(hidden)")
}

/// Without the names of the parameters, which callers cannot depend on.
fn signature(owner: &str, Signature { ident, generics, inputs, output, .. }: &Signature) -> String {
    let inputs = inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => text(&receiver.ty),
        FnArg::Typed(typed) => text(&typed.ty),
    });
    let (inputs, bounds) = (inputs.collect::<Vec<_>>().join(", "), text(&generics.where_clause));
    format!("{owner}::{ident}{}({inputs}) {} {bounds}", text(generics), text(output)).trim().into()
}

/// A list that cannot grow without breaking someone is also one fact as a whole.
fn members(owner: &str, members: Vec<String>, closed: bool, facts: &mut Facts) {
    facts.extend(closed.then(|| format!("{owner} has exactly: {}", members.join(", "))));
    facts.extend(members.iter().map(|member| format!("{owner} has {member}")));
}

fn field_types(fields: &Fields) -> String {
    let types: Vec<String> = fields.iter().map(|field| text(&field.ty)).collect();
    if types.is_empty() { String::new() } else { format!("({})", types.join(", ")) }
}

fn derives(name: &str, attributes: &[Attribute], facts: &mut Facts) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("derive")) {
        let list =
            attribute.parse_args_with(Punctuated::<syn::Path, syn::Token![,]>::parse_terminated);
        facts.extend(list.unwrap().iter().map(|path| format!("{name} is {}", last_name(path))));
    }
}

fn last_name(path: &syn::Path) -> String {
    text(path.segments.last().unwrap())
}

fn read_item(item: &Item, exported: &dyn Fn(&str) -> bool, facts: &mut Facts) {
    match item {
        Item::Struct(item) if exported(&item.ident.to_string()) => {
            let name = item.ident.to_string();
            let public = item.fields.iter().filter(|field| is_public(&field.vis, &field.attrs));
            let public: Vec<_> =
                public.map(|f| format!("{}: {}", text(&f.ident), text(&f.ty))).collect();
            let closed = public.len() == item.fields.len() && !has(&item.attrs, "non_exhaustive");
            facts.insert(format!("{name}{} is a struct", text(&item.generics)));
            members(&name, public, closed, facts);
            derives(&name, &item.attrs, facts);
        }
        Item::Enum(item) if exported(&item.ident.to_string()) => {
            let variants =
                item.variants.iter().map(|v| format!("{}{}", v.ident, field_types(&v.fields)));
            let name = item.ident.to_string();
            members(&name, variants.collect(), !has(&item.attrs, "non_exhaustive"), facts);
            derives(&name, &item.attrs, facts);
        }
        Item::Type(item) if exported(&item.ident.to_string()) => {
            facts.insert(format!("{}{} = {}", item.ident, text(&item.generics), text(&item.ty)));
        }
        Item::Trait(item) if exported(&item.ident.to_string()) => {
            let (name, mut required) = (item.ident.to_string(), Vec::new());
            for member in &item.items {
                match member {
                    TraitItem::Fn(method) if !has(&method.attrs, "doc(hidden)") => {
                        facts.insert(signature(&name, &method.sig));
                        required
                            .extend(method.default.is_none().then(|| method.sig.ident.to_string()));
                    }
                    TraitItem::Type(ty) => {
                        required.push(format!("{}: {}", ty.ident, text(&ty.bounds)))
                    }
                    _ => {}
                }
            }
            required.push(text(&item.supertraits));
            facts.insert(format!("{name} requires exactly: {}", required.join(", ")));
        }
        Item::Impl(block) if !has(&block.attrs, "doc(hidden)") => {
            let owner = text(&block.self_ty);
            if !exported(owner.trim_start_matches('&').split('<').next().unwrap()) {
                return;
            }
            facts.extend(
                block.trait_.iter().map(|(_, path, _)| format!("{owner} is {}", last_name(path))),
            );
            for member in &block.items {
                if let ImplItem::Fn(method) = member
                    && is_public(&method.vis, &method.attrs)
                {
                    facts.insert(signature(&owner, &method.sig));
                }
            }
        }
        Item::Macro(item) if item.mac.path.is_ident("named") => {
            let name = item.mac.tokens.clone().into_iter().next().unwrap();
            facts.insert(format!("{name} is FromStr"));
        }
        _ => {}
    }
}

fn parse(path: &Path) -> Vec<Item> {
    syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items
}

fn names_in(tree: &UseTree) -> Vec<String> {
    match tree {
        UseTree::Path(path) => names_in(&path.tree),
        UseTree::Group(group) => group.items.iter().flat_map(names_in).collect(),
        UseTree::Name(name) => vec![name.ident.to_string()],
        _ => panic!("export each item under its own name"),
    }
}

/// Whether `item` is a private namesake of an exported item.
fn shadows(item: &Item, name: &str) -> bool {
    let (ident, visibility) = match item {
        Item::Struct(item) => (&item.ident, &item.vis),
        Item::Enum(item) => (&item.ident, &item.vis),
        Item::Type(item) => (&item.ident, &item.vis),
        Item::Trait(item) => (&item.ident, &item.vis),
        _ => return false,
    };
    ident == name && !matches!(visibility, Visibility::Public(_))
}

#[test]
fn the_rust_api_is_kept() {
    let source = root().join("crates/grundy/src");
    let exports = parse(&source.join("lib.rs")).into_iter().flat_map(|item| match item {
        Item::Use(item) if is_public(&item.vis, &item.attrs) => names_in(&item.tree),
        Item::Mod(item) if is_public(&item.vis, &item.attrs) => panic!("{} is public", item.ident),
        _ => Vec::new(),
    });
    let (exports, mut facts, mut pending) =
        (exports.collect::<Vec<_>>(), Facts::new(), vec![source]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let items = parse(&path);
            let exported = |name: &str| {
                exports.iter().any(|export| export == name)
                    && !items.iter().any(|i| shadows(i, name))
            };
            items.iter().for_each(|item| read_item(item, &exported, &mut facts));
        }
    }
    keep("rust.txt", &facts);
}

#[test]
fn what_can_cross_threads_still_can() {
    fn shared<T: Send + Sync>() {}
    shared::<(grundy::Solver, grundy::Position, grundy::Family, grundy::Match, grundy::Budget)>();
    shared::<(grundy::Solution, grundy::Valuation, grundy::Row, grundy::Error, grundy::Picture)>();
}
