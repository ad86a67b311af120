//! Generates `ui/src/wire.ts` from the Rust types, and fails while that file was out of date.

use std::collections::BTreeMap;

use thalabus_agent::Conversation;
use thalabus_library::{Event, Import};
use thalabus_models::Installing;
use thalabus_tools::{Commented, Compared, Exported, Proposed, Resolved, VersionDiff, VersionList};
use thalabus_view::{Passage, TextRange};
use ts_rs::{TS, TypeVisitor};

use crate::agent::TurnReport;
use crate::commands::Catalogue;
use crate::conversations::Transcript;
use crate::desk::Shown;
use crate::models::EndpointFacts;

const HEADER: &str = "// Generated from the Rust types by src-tauri/src/wire.rs. Do not edit.\n";

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_declared = T::output_path().is_some();
        if !is_declared || self.0.insert(T::ident(), format!("\nexport {}\n", T::decl())).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_typescript_types_are_those_of_rust() {
    let mut declarations = Declarations::default();
    declarations.visit::<Catalogue>();
    declarations.visit::<Commented>();
    declarations.visit::<Compared>();
    declarations.visit::<Conversation>();
    declarations.visit::<EndpointFacts>();
    declarations.visit::<Event>();
    declarations.visit::<Exported>();
    declarations.visit::<Import>();
    declarations.visit::<Installing>();
    declarations.visit::<Passage>();
    declarations.visit::<Proposed>();
    declarations.visit::<Resolved>();
    declarations.visit::<Shown>();
    declarations.visit::<TextRange>();
    declarations.visit::<Transcript>();
    declarations.visit::<TurnReport>();
    declarations.visit::<VersionDiff>();
    declarations.visit::<VersionList>();
    let generated = HEADER.to_owned() + &declarations.0.into_values().collect::<String>();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/wire.ts");
    if std::fs::read_to_string(path).ok().as_ref() != Some(&generated) {
        std::fs::write(path, generated).unwrap();
        panic!("ui/src/wire.ts was out of date and has been written anew. Commit it.");
    }
}
