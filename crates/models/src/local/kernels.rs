//! Starts llama.cpp on the best vector instructions of this CPU.
//!
//! The kernels that are linked in run on any CPU. Faster ones are separate libraries, which the program
//! carries inside itself so that it stays one file.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_sys_2 as ggml;

use super::cache;

const LIBRARIES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/kernels.rs"));

pub(super) fn backend() -> crate::Result<&'static LlamaBackend> {
    // `cargo install --git` does not read `.cargo/config.toml`, which keeps AVX2 out of the linked kernels.
    #[cfg(target_arch = "x86_64")]
    if env!("LINKED_AVX2") == "ON" && !is_x86_feature_detected!("avx2") {
        let advice =
            "This build runs models only on a CPU with AVX2. Build Thalabus in a checkout of its source.";
        return Err(crate::ModelError::Failed(advice.into()));
    }
    static BACKEND: OnceLock<LlamaBackend> = OnceLock::new();
    Ok(BACKEND.get_or_init(|| {
        llama_cpp_2::send_logs_to_tracing(llama_cpp_2::LogOptions::default().with_logs_enabled(false));
        let backend = LlamaBackend::init().expect("this is the only place that starts llama.cpp");
        if let Err(error) = load_best() {
            eprintln!("thalabus: the model will run slowly, since its CPU kernels did not load: {error}");
        }
        backend
    }))
}

fn load_best() -> Result<(), Box<dyn std::error::Error>> {
    let Some((base, _)) = LIBRARIES.iter().find(|(name, _)| name.contains("ggml-base")) else {
        return Ok(());
    };
    let folder = unpack()?;
    let search_path = CString::new(folder.to_str().ok_or("the cache folder's name is not UTF-8")?)?;
    // SAFETY: the libraries were built from the same source as the bindings, and no model is loaded yet.
    unsafe {
        // The kernels link to this one by name, and find it because it stays loaded.
        let base = Box::leak(Box::new(libloading::Library::new(folder.join(base))?));
        let set_log =
            base.get::<unsafe extern "C" fn(ggml::ggml_log_callback, *mut c_void)>(b"ggml_log_set")?;
        set_log(Some(stay_silent), std::ptr::null_mut());

        let (plain, known) =
            (ggml::ggml_backend_reg_by_name(c"CPU".as_ptr()), ggml::ggml_backend_reg_count());
        ggml::ggml_backend_load_all_from_path(search_path.as_ptr());
        if ggml::ggml_backend_reg_count() > known {
            ggml::ggml_backend_unload(plain);
        }
    }
    Ok(())
}

extern "C" fn stay_silent(_: ggml::ggml_log_level, _: *const c_char, _: *mut c_void) {}

fn unpack() -> std::io::Result<PathBuf> {
    let folder = cache::folder(&format!("kernels-{:016x}", cache::key(LIBRARIES)))?;
    for (name, bytes) in LIBRARIES {
        let path = folder.join(name);
        if std::fs::read(&path).ok().as_deref() != Some(bytes) {
            cache::place(&path, |draft: &Path| std::fs::write(draft, bytes))?;
        }
    }
    Ok(folder)
}
