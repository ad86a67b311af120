//! doc_python.

mod sandbox;

use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{Edited, Verdict};
use thalabus_formats::{Format, Source};
use thalabus_library::{Approval, DocumentId, Library, ScriptRequest, signature};

use self::sandbox::Sandbox;
use super::{WORD, opened};
use crate::error::Result;
use crate::proposal::store;
use crate::registry::Handler;
use crate::{Caller, Permission, Proposed, ToolError};

/// A person has to be able to read it.
const LONGEST_SCRIPT: usize = 64 << 10;
const POLL: Duration = Duration::from_millis(100);

/// Run python-docx code on a copy of the open document, for what the other tools cannot do. It needs a
/// person's approval. It has no network and no other files. What it changes becomes pending changes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocPython {
    /// Python 3. `doc` is the document, with every pending change accepted. There is no need to save it.
    /// What the code prints is returned.
    #[serde(alias = "script", alias = "python", alias = "source")]
    code: String,
    /// How long to wait, if the script has to be approved in the window. By default such a call returns at
    /// once, and is to be repeated.
    #[serde(default)]
    wait_seconds: u16,
}

#[derive(Serialize)]
pub(crate) struct Ran {
    output: String,
    #[serde(flatten)]
    proposed: Proposed,
}

impl Handler for DocPython {
    type Output = Ran;
    const NAME: &'static str = "doc_python";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Ran> {
        let (id, sandbox) =
            (opened(library, caller)?, Sandbox { stop: caller.stop.clone(), ..Sandbox::default() });
        self.check_readable()?;
        sandbox.check_installed()?;
        if caller.permission == Permission::Propose {
            self.await_approval(library, caller, id)?;
        }
        let before = library.snapshot(id)?;
        let given =
            Source::open(Format::Docx, before.source.write(&before.document.resolve_all(Verdict::Accept))?)?;
        let ran = sandbox.run(&self.code, given.bytes());
        caller.check_not_stopped()?;
        let ran = ran?;
        let result = ran.document.map(|bytes| Source::open(Format::Docx, bytes)).transpose()?;
        let proposed = store(library, caller, id, "Run script", |document| match &result {
            None => Ok(Edited { document: document.clone(), changes: Vec::new() }),
            Some(_) if *document != before.document => Err(ToolError::new(
                "document_changed",
                "The document was edited while the script ran, so its result was dropped. Run it again.",
            )),
            Some(result) => Ok(before.source.absorb(document, &given, result, &signature(&caller.author))?),
        })?;
        Ok(Ran { output: ran.printed, proposed })
    }
}

impl DocPython {
    /// What the person reads must be what runs, so nothing may hide or reorder the text.
    fn check_readable(&self) -> Result<()> {
        if self.code.len() > LONGEST_SCRIPT {
            return Err(ToolError::invalid(format!(
                "The script is over {} KiB. Split it.",
                LONGEST_SCRIPT >> 10
            )));
        }
        let hides = |char: &char| {
            char.is_control() && !"\n\t".contains(*char)
                || matches!(char, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        };
        crate::arguments::plain(&self.code).chars().find(hides).map_or(Ok(()), |char| {
            let code = char as u32;
            Err(ToolError::invalid(format!(
                "The script holds the invisible character U+{code:04X}. Write it as \\u{code:04x}."
            )))
        })
    }

    fn await_approval(&self, library: &Library, caller: &Caller, document_id: DocumentId) -> Result<()> {
        let (conversation, author) = (caller.conversation.clone(), caller.author.clone());
        let request = ScriptRequest { document_id, conversation, author, script: self.code.clone() };
        let deadline = Instant::now() + Duration::from_secs(self.wait_seconds.into());
        loop {
            caller.check_not_stopped()?;
            match library.seek_approval(&request)? {
                Approval::Granted => return Ok(()),
                Approval::Declined => {
                    return Err(ToolError::new(
                        "declined",
                        "The person declined the script. It was not run.",
                    ));
                }
                Approval::Pending(_) if Instant::now() < deadline => std::thread::sleep(POLL),
                Approval::Pending(id) => {
                    let message = format!(
                        "The script needs a person's approval, and waits in the window as {id}. \
                         Repeat the call with the same code, and wait_seconds, to get the answer."
                    );
                    return Err(ToolError::new("approval_required", message));
                }
            }
        }
    }
}
