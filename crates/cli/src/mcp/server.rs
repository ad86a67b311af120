//! Runs a client's calls, in one conversation and with the permissions that each tool's annotation implies.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ListToolsResult,
    PaginatedRequestParams, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};
use thalabus_library::{Library, LibraryError};
use thalabus_tools::{Caller, Effect, Permission, Reach, TOOLS, Tool, ToolError};
use tokio::sync::Mutex;

use super::listing::{introduction, listed};

/// The official TypeScript client hangs up on a message of over 10 MiB.
const LARGEST_RESULT: usize = 9 << 20;

pub struct Server {
    /// The lock is fair, so calls run in the order in which they came.
    library: Arc<Mutex<Library>>,
    conversation: String,
    folders: Vec<PathBuf>,
    author: Option<String>,
}

impl Server {
    pub fn new(library: Library, folders: Vec<PathBuf>, author: Option<String>) -> Self {
        // A process id alone could be that of a server which was killed with a document open.
        let started = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let conversation = format!("mcp-{}-{started}", std::process::id());
        Self { library: Arc::new(Mutex::new(library)), conversation, folders, author }
    }

    pub async fn forget_conversation(&self) -> Result<(), LibraryError> {
        self.library.lock().await.forget(&self.conversation)
    }

    fn caller(&self, tool: &Tool, context: &RequestContext<RoleServer>) -> Caller {
        let client = context.client_info().map(|client| client.title.unwrap_or(client.name));
        let client = client.map(|name| name.replace(char::is_control, " ").trim().to_owned());
        let author = self.author.clone().or(client.filter(|name| !name.is_empty()));
        // An author may remove their own changes outright, so no name may be the person's or the app's agent's.
        let author = format!("{} (MCP)", author.as_deref().unwrap_or("Client"));
        Caller {
            permission: if tool.effect == Effect::Destroys {
                Permission::Confirmed
            } else {
                Permission::Propose
            },
            reach: Reach::Only(self.folders.clone()),
            stop: context.ct.clone(),
            ..Caller::agent(author, &self.conversation)
        }
    }

    async fn call(&self, tool: &'static Tool, caller: Caller, arguments: Value) -> Result<Value, ToolError> {
        let call = move |library: &mut Library| thalabus_tools::call(library, &caller, tool.name, arguments);
        // It waits for a person, on a connection of its own, while other calls go on.
        if tool.labels.contains(&"UserInteraction") {
            return apart(move || call(&mut crate::library::open()?)).await;
        }
        let mut library = self.library.clone().lock_owned().await;
        apart(move || call(&mut library)).await
    }
}

/// On another thread, so that pings and cancellations are heard meanwhile, and a panic ends only that thread.
async fn apart(work: impl FnOnce() -> Result<Value, ToolError> + Send + 'static) -> Result<Value, ToolError> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| {
        let message = format!("Thalabus has a fault: {panic}. Read the document again before you go on.");
        Err(ToolError::new("internal_error", message))
    })
}

fn answer(tool: &Tool, outcome: Result<Value, ToolError>) -> CallToolResult {
    let content = |value: Value| vec![ContentBlock::text(value.to_string())];
    let failure = |error: ToolError| CallToolResult::error(content(json!({ "error": error })));
    let result = match outcome {
        Ok(value) => content(value),
        Err(error) => return failure(error),
    };
    let size = serde_json::to_vec(&result).map_or(0, |bytes| bytes.len());
    if size <= LARGEST_RESULT {
        return CallToolResult::success(result);
    }
    let problem = format!(
        "The result has {} MiB, which is too much to send. Ask for a chapter (docid-N-cM), give a lower limit, \
         or use DocumentReader.",
        size >> 20
    );
    match tool.effect {
        Effect::Reads => failure(ToolError::new("result_too_large", problem)),
        // A failure would invite the client to make the same edit twice.
        _ => CallToolResult::success(content(json!({ "carried_out": true, "result_left_out": problem }))),
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        introduction(&self.folders)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(listed).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            thalabus_tools::find(&request.name).map_err(|it| ErrorData::invalid_params(it.message, None))?;
        let arguments = Value::Object(request.arguments.unwrap_or_default());
        Ok(answer(tool, self.call(tool, self.caller(tool, &context), arguments).await).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_failure_of_that_call_alone() {
        let lock = Arc::new(Mutex::new(json!(1)));
        let held = lock.clone().lock_owned().await;
        let error = apart(move || panic!("lost at {held}")).await.unwrap_err();
        assert!(error.code == "internal_error" && error.message.contains("lost at 1"), "{error}");
        let held = lock.lock_owned().await;
        assert_eq!(apart(move || Ok(held.clone())).await, Ok(json!(1)));
    }
}
