//! A GGUF model that runs in this process, through llama.cpp.

mod cache;
mod generate;
mod kernels;
mod memory;
mod pick;
mod reply;
mod template;
mod write;

use std::num::NonZeroU32;
use std::path::Path;

use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::token_type::LlamaTokenAttr;

pub(crate) use self::cache::forget_readings;
use self::memory::{BATCH, Memory, failed};
use self::template::{CUT, Template};
use crate::{Chat, Model, ModelError, Prompt, Reply, Result, Stop};

/// In tokens, unless the model was trained on fewer. Each costs about 150 KB of memory.
const FREE_CONTEXT: u32 = 16_384;
const GUIDED_CONTEXT: u32 = 4_096;
/// A smaller model does better guided, even if its template offers tools.
const FEWEST_FREE_PARAMETERS: u64 = 2_500_000_000;

self_cell::self_cell! {
    struct Loaded {
        owner: LlamaModel,
        #[not_covariant]
        dependent: Memory,
    }
}

pub struct LocalModel {
    loaded: Loaded,
    template: Template,
    works_freely: bool,
    identity: String,
}

impl LocalModel {
    pub fn load(path: &Path) -> Result<Self> {
        let unusable =
            |reason: &dyn std::fmt::Display| ModelError::Failed(format!("{}: {reason}", path.display()));
        let identity = cache::identity(path).map_err(|error| unusable(&error))?;

        let backend = kernels::backend()?;
        let model =
            LlamaModel::load_from_file(backend, path, &LlamaModelParams::default()).map_err(|_| {
                unusable(&"this is not a whole GGUF file of a kind of model that Thalabus can run.")
            })?;
        let template = template_of(&model)
            .ok_or_else(|| unusable(&"this model has no chat template. Choose an instruct or chat model."))?;
        let works_freely = model.n_params() >= FEWEST_FREE_PARAMETERS && template.calls_tools();
        let wanted = if works_freely { FREE_CONTEXT } else { GUIDED_CONTEXT };
        let threads = num_cpus::get_physical().min(num_cpus::get()) as i32;
        let parameters = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(wanted.min(model.n_ctx_train())))
            .with_n_batch(BATCH as u32)
            .with_n_ubatch(BATCH as u32)
            .with_n_threads(threads)
            .with_n_threads_batch(threads);
        let loaded = Loaded::try_new(model, |model| {
            let context = model.new_context(backend, parameters);
            context.map(|context| Memory::new(context, model.vocab())).map_err(failed)
        })?;
        Ok(Self { loaded, template, works_freely, identity })
    }

    /// The prompt's tokens, with those of its primer in memory.
    fn primed(&mut self, Prompt { primer, case }: Prompt<'_>, stop: &Stop) -> Result<Vec<LlamaToken>> {
        let name = format!("{}-{:016x}", self.identity, cache::key(primer));
        self.loaded.with_dependent_mut(|_, memory| {
            let tokenize = |text: &str| memory.vocabulary.tokenize(text.as_bytes(), true, false);
            let tokens = tokenize(&format!("{}\n\n{case}", primer.trim_end()));
            // Without its last marks, which a tokeniser may join with the blank line.
            let fixed = tokenize(primer.trim_end_matches(|char: char| !char.is_alphanumeric()));
            if !memory.has_read(&fixed) {
                memory.recall(&fixed, cache::reading(&name).ok().as_deref(), stop)?;
            }
            Ok(tokens)
        })
    }
}

impl Model for LocalModel {
    fn context_size(&self) -> usize {
        self.loaded.with_dependent(|_, memory| memory.context.n_ctx() as usize)
    }

    fn count_tokens(&self, text: &str) -> usize {
        self.loaded.with_dependent(|_, memory| memory.tokenize(text).len())
    }

    fn calls_tools(&mut self, _: &Stop) -> Result<bool> {
        Ok(self.works_freely)
    }

    fn reads_slowly(&self) -> bool {
        true
    }

    fn chat(&mut self, chat: Chat<'_>, stop: &Stop, on_text: &mut dyn FnMut(&str)) -> Result<Reply> {
        let prompt = self.template.render(chat)?;
        let lacks_bos = !prompt.starts_with(&self.template.bos);
        self.loaded.with_dependent_mut(|_, memory| {
            let vocabulary = &memory.vocabulary;
            let bos = (lacks_bos && vocabulary.should_add_bos()).then(|| vocabulary.bos());
            let pieces =
                prompt.split(CUT).flat_map(|piece| vocabulary.tokenize(piece.as_bytes(), false, true));
            let tokens = bos.into_iter().chain(pieces).collect();
            generate::generate(memory, tokens, stop, on_text)
        })
    }

    fn prime(&mut self, primer: &'static str, stop: &Stop) -> Result<()> {
        self.primed(Prompt { primer, case: "" }, stop).map(drop)
    }

    fn pick(&mut self, prompt: Prompt<'_>, options: &[&str], stop: &Stop) -> Result<usize> {
        let tokens = self.primed(prompt, stop)?;
        self.loaded.with_dependent_mut(|_, memory| {
            let options: Vec<_> =
                options.iter().map(|option| memory.continuation(&format!("{option}\n"))).collect();
            pick::pick(memory, &tokens, &options, stop)
        })
    }

    fn write(&mut self, prompt: Prompt<'_>, draft: &str, stop: &Stop) -> Result<String> {
        let tokens = self.primed(prompt, stop)?;
        self.loaded.with_dependent_mut(|_, memory| {
            let draft = memory.continuation(draft);
            write::write(memory, &tokens, &draft, stop)
        })
    }
}

fn template_of(model: &LlamaModel) -> Option<Template> {
    let vocabulary = model.vocab();
    let spelling = |token: LlamaToken| {
        let is_known = (0..vocabulary.n_tokens()).contains(&token.0);
        is_known
            .then(|| vocabulary.text(token))
            .flatten()
            .map_or(String::new(), |it| it.to_string_lossy().into())
    };
    let is_marker = |&token: &LlamaToken| {
        vocabulary.attr(token).intersects(LlamaTokenAttr::Control | LlamaTokenAttr::UserDefined)
    };
    let markers = vocabulary.tokens().filter(is_marker).map(spelling);
    Some(Template {
        source: model.chat_template(None).ok()?.to_string().ok()?,
        bos: spelling(vocabulary.bos()),
        eos: spelling(vocabulary.eos()),
        markers: markers.filter(|marker| marker.trim().len() > 2).collect(),
    })
}
