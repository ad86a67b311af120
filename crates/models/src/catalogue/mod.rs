//! The models that Thalabus offers to download.

mod download;
mod install;

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::error::Doing;
use crate::{ModelError, Result, Stop};
pub use install::{Installing, Stage};

#[derive(Clone, Copy, Debug)]
pub struct CatalogueModel {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub licence: &'static str,
    pub recommended: bool,
    pub repository: &'static str,
    /// A commit, so that the checksums stay true.
    pub revision: &'static str,
    /// One GGUF file, or else the files of a SmolLM2 to convert.
    pub files: &'static [HubFile],
    pub disk_bytes: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct HubFile {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub const CATALOGUE: &[CatalogueModel] = &[
    CatalogueModel {
        name: "qwen3-4b",
        title: "Qwen3 4B",
        description: "Works through requests of several steps, in many languages. For 8 GB of memory or more.",
        licence: "Apache-2.0",
        recommended: true,
        repository: "Qwen/Qwen3-4B-GGUF",
        revision: "bc640142c66e1fdd12af0bd68f40445458f3869b",
        files: &[HubFile {
            name: "Qwen3-4B-Q4_K_M.gguf",
            bytes: 2_497_280_256,
            sha256: "7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5",
        }],
        disk_bytes: 2_497_280_256,
    },
    CatalogueModel {
        name: "smollm2-1.7b",
        title: "SmolLM2 1.7B",
        description: "Smaller and quicker. Makes plain edits, asked for in English.",
        licence: "Apache-2.0",
        recommended: false,
        repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision: "31b70e2e869a7173562077fd711b654946d38674",
        files: &smollm2(
            (908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
            (3_422_777_952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
        ),
        disk_bytes: 1_820_414_528,
    },
];

const TEST_MODEL: CatalogueModel = CatalogueModel {
    name: "smollm2-135m",
    title: "SmolLM2 135M",
    description: "Too small for anything but tests.",
    licence: "Apache-2.0",
    recommended: false,
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    files: &smollm2(
        (861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
        (269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
    ),
    disk_bytes: 91_726_912,
};

/// Every size of SmolLM2 has the same tokenizer.
const fn smollm2(config: (u64, &'static str), weights: (u64, &'static str)) -> [HubFile; 4] {
    [
        HubFile { name: "config.json", bytes: config.0, sha256: config.1 },
        HubFile {
            name: "tokenizer.json",
            bytes: 2_104_556,
            sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        },
        HubFile {
            name: "tokenizer_config.json",
            bytes: 3_764,
            sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
        },
        HubFile { name: "model.safetensors", bytes: weights.0, sha256: weights.1 },
    ]
}

/// For tests: the GGUF file of SmolLM2-135M-Instruct, downloaded once into Cargo's target folder.
pub fn test_model() -> Result<PathBuf> {
    let test = std::env::current_exe().doing("The target folder was not found")?;
    let profile = test.ancestors().nth(2).unwrap_or(Path::new("."));
    TEST_MODEL.install(profile, &Stop::new(), &mut |_| {})
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Offer {
    pub name: String,
    pub title: String,
    pub description: String,
    pub licence: String,
    #[ts(type = "number")]
    pub download_bytes: u64,
    #[ts(type = "number")]
    pub disk_bytes: u64,
    pub recommended: bool,
    pub installed: bool,
    /// What an unfinished download has fetched.
    #[ts(type = "number")]
    pub resumable_bytes: u64,
}

pub fn offers(home: &Path) -> Vec<Offer> {
    CATALOGUE.iter().map(|model| model.offer(home)).collect()
}

impl CatalogueModel {
    pub fn named(name: &str) -> Result<&'static Self> {
        CATALOGUE.iter().find(|model| model.name == name).ok_or_else(|| {
            ModelError::Failed(format!("The catalogue has no model \"{name}\". It has {}.", Self::names()))
        })
    }

    pub(crate) fn names() -> String {
        CATALOGUE.iter().map(|model| model.name).collect::<Vec<_>>().join(" and ")
    }

    pub fn offer(&self, home: &Path) -> Offer {
        Offer {
            name: self.name.into(),
            title: self.title.into(),
            description: self.description.into(),
            licence: self.licence.into(),
            download_bytes: self.download_bytes(),
            disk_bytes: self.disk_bytes,
            recommended: self.recommended,
            installed: self.path(home).is_file(),
            resumable_bytes: self.downloaded_bytes(home),
        }
    }

    /// Where its GGUF file is, once it is installed.
    pub fn path(&self, home: &Path) -> PathBuf {
        home.join("models").join(format!("{}.gguf", self.name))
    }

    fn download_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}
