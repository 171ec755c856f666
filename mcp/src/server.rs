//! Answers the client's requests, by handing each to its tool.

use std::sync::Arc;

use anyhow::Context;
use quaff_catalog::UnknownName;
use quaff_protocol::SYSTEM_PROMPT;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, JsonObject, ListPromptsResult, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, Prompt, PromptMessage, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, Role, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::Mutex;

use crate::docs;
use crate::folder::Folder;
use crate::games::Games;
use crate::games::tools::{Act, Look, Rewind, SaveRecording, StartGame};
use crate::lab::autopsy::Autopsy;
use crate::lab::compare::Compare;
use crate::lab::evaluate::Evaluate;
use crate::lab::run_tests::RunTests;
use crate::lab::runner::Lab;
use crate::lab::show_step::ShowStep;
use crate::lookup::Lookup;
use crate::options::Options;
use crate::tool::{Answer, Arguments, result_of};

const INSTRUCTIONS: &str = "quaff plays NetHack, and tests bots that play it. To play, call \
    start_game, and then act until the game is over. To improve a bot: evaluate it, read what \
    kills it, find the mistakes with autopsy and show_step, change its code, evaluate it again, \
    and compare the two folders. The resources are quaff's docs; before you write a bot, read \
    quaff://docs/tutorial.md.";
const PROMPT: &str = "play";

type Request = RequestContext<RoleServer>;

pub(crate) struct Tools {
    /// The lock is fair, so calls take effect in the order in which they came.
    games: Arc<Mutex<Games>>,
    lab: Lab,
}

fn definitions() -> Vec<Tool> {
    vec![
        StartGame::definition(),
        Act::definition(),
        Look::definition(),
        Lookup::definition(),
        Rewind::definition(),
        SaveRecording::definition(),
        Evaluate::definition(),
        Compare::definition(),
        Autopsy::definition(),
        ShowStep::definition(),
        RunTests::definition(),
    ]
}

impl Tools {
    pub(crate) fn new(options: &Options) -> anyhow::Result<Self> {
        let folder = Folder::open(&options.dir)?;
        let games = Arc::new(Mutex::new(Games::new(options, folder.clone())));
        Ok(Self { games, lab: Lab::new(options, folder) })
    }

    /// `None` if there is no such tool.
    async fn call(
        &self,
        name: &str,
        given: JsonObject,
        request: &Request,
    ) -> Option<anyhow::Result<Answer>> {
        Some(match name {
            StartGame::NAME => self.with_games(given, StartGame::run).await,
            Act::NAME => self.with_games(given, Act::run).await,
            Look::NAME => self.with_games(given, Look::run).await,
            Lookup::NAME => self.with_games(given, Lookup::run).await,
            Rewind::NAME => self.with_games(given, Rewind::run).await,
            SaveRecording::NAME => self.with_games(given, SaveRecording::run).await,
            Evaluate::NAME => self.lab.run::<Evaluate>(given, request).await,
            Compare::NAME => self.lab.run::<Compare>(given, request).await,
            Autopsy::NAME => self.lab.run::<Autopsy>(given, request).await,
            ShowStep::NAME => self.lab.run::<ShowStep>(given, request).await,
            RunTests::NAME => self.lab.run::<RunTests>(given, request).await,
            _ => return None,
        })
    }

    /// An engine may block, so the work leaves the thread that serves the client.
    async fn with_games<A: Arguments + Send + 'static>(
        &self,
        given: JsonObject,
        run: fn(A, &mut Games) -> anyhow::Result<Answer>,
    ) -> anyhow::Result<Answer> {
        let arguments = A::read(given)?;
        let mut games = Arc::clone(&self.games).lock_owned().await;
        let work = tokio::task::spawn_blocking(move || run(arguments, &mut games));
        work.await.context("quaff failed")?
    }
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        let capabilities =
            ServerCapabilities::builder().enable_tools().enable_resources().enable_prompts();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new("quaff", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(definitions()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: Request,
    ) -> Result<CallToolResponse, ErrorData> {
        let answer = self.call(&call.name, call.arguments.unwrap_or_default(), &request).await;
        answer.map(|answer| result_of(answer).into()).ok_or_else(|| {
            let tools = definitions();
            let unknown =
                UnknownName::among("tool", &call.name, tools.iter().map(|tool| &*tool.name));
            ErrorData::invalid_params(unknown.to_string(), None)
        })
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(docs::list()))
    }

    async fn read_resource(
        &self,
        asked: ReadResourceRequestParams,
        _: Request,
    ) -> Result<ReadResourceResponse, ErrorData> {
        docs::read(&asked.uri).map(|page| ReadResourceResult::new(vec![page]).into()).ok_or_else(
            || {
                let pages = docs::list();
                let unknown =
                    UnknownName::among("resource", &asked.uri, pages.iter().map(|page| &*page.uri));
                ErrorData::resource_not_found(unknown.to_string(), None)
            },
        )
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListPromptsResult, ErrorData> {
        let prompt = Prompt::new(PROMPT, Some("Play a game of NetHack"), None);
        Ok(ListPromptsResult::with_all_items(vec![prompt]))
    }

    async fn get_prompt(
        &self,
        asked: GetPromptRequestParams,
        _: Request,
    ) -> Result<GetPromptResponse, ErrorData> {
        if asked.name != PROMPT {
            return Err(ErrorData::invalid_params(format!("the only prompt is {PROMPT:?}"), None));
        }
        let text = format!(
            "{SYSTEM_PROMPT}\nBegin with the tool start_game, and send each command with act."
        );
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text)]).into())
    }
}
