//! Runs a python-docx script in bubblewrap, where it sees one document and nothing else of the person's.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use crate::ToolError;
use crate::error::Result;

const DRIVER: &str = include_str!("driver.py");
const POLL: Duration = Duration::from_millis(5);
/// Exit statuses of the driver.
const NO_PYTHON_DOCX: i32 = 3;
const SCRIPT_FAILED: i32 = 4;
const OUT_OF_MEMORY: i32 = 5;
/// What Python and its libraries load from.
const LIBRARIES: [&str; 6] =
    ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64", "/lib", "/lib64"];

pub(super) struct Sandbox {
    pub bubblewrap: PathBuf,
    pub python: PathBuf,
    pub time: Duration,
    /// Ends the time early.
    pub stop: CancellationToken,
    /// This and the next two are bytes.
    pub memory: usize,
    /// For the document that comes back, and for all the script's temporary files.
    pub files: usize,
    pub printed: usize,
}

pub(super) struct Ran {
    /// `None` if the script changed nothing.
    pub document: Option<Vec<u8>>,
    pub printed: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self {
            bubblewrap: "/usr/bin/bwrap".into(),
            python: "/usr/bin/python3".into(),
            time: Duration::from_secs(60),
            stop: CancellationToken::new(),
            memory: 2 << 30,
            files: 256 << 20,
            printed: 256 << 10,
        }
    }
}

fn missing(what: &str, package: &str) -> ToolError {
    let message = format!("doc_python needs {what}. On Debian or Ubuntu: sudo apt install {package}");
    ToolError::new("sandbox_unavailable", message)
}

fn unavailable(reason: impl std::fmt::Display) -> ToolError {
    let message = format!(
        "The sandbox could not start, so the script was not run. It needs Linux, bubblewrap 0.7 or later, \
         and permission to make user namespaces. {reason}"
    );
    ToolError::new("sandbox_unavailable", message)
}

impl Sandbox {
    pub fn check_installed(&self) -> Result<()> {
        match [&self.bubblewrap, &self.python].map(|program| program.is_file()) {
            [false, _] => Err(missing("Linux and its bubblewrap sandbox", "bubblewrap python3-docx")),
            [_, false] => Err(missing("Python 3 with python-docx", "python3-docx")),
            _ => Ok(()),
        }
    }

    pub fn run(&self, script: &str, document: &[u8]) -> Result<Ran> {
        let folder = tempfile::tempdir().map_err(unavailable)?;
        let mut child = self.start(folder.path(), script, document).map_err(unavailable)?;
        let (mut output, errors) = (child.stdout.take().expect("piped"), child.stderr.take().expect("piped"));
        // Killing bubblewrap before the driver's first byte could leave the sandbox running without it.
        _ = output.read_exact(&mut [0]);
        let (status, document, printed) = std::thread::scope(|scope| {
            let document = scope.spawn(|| read_up_to(output, self.files));
            let printed = scope.spawn(|| read_up_to(errors, self.printed));
            let status = self.wait(&mut child);
            let [document, printed] =
                [document, printed].map(|reader| reader.join().expect("reading does not panic"));
            (status, document, printed)
        });
        let over = |limit: String| {
            ToolError::new("script_limit", format!("The script was stopped: {limit}. Nothing was changed."))
        };
        let printed =
            printed.ok_or_else(|| over(format!("it printed more than {} KiB", self.printed >> 10)))?;
        let document =
            document.ok_or_else(|| over(format!("its document is over {} MiB", self.files >> 20)))?;
        let printed = String::from_utf8_lossy(&printed).into_owned();
        match status.map_err(unavailable)?.map(|status| status.code()) {
            Some(Some(0)) => Ok(Ran { document: (!document.is_empty()).then_some(document), printed }),
            None => Err(over(format!("it ran for more than {} seconds", self.time.as_secs()))),
            Some(Some(OUT_OF_MEMORY)) => {
                Err(over(format!("it needed more than {} MiB of memory", self.memory >> 20)))
            }
            Some(Some(NO_PYTHON_DOCX)) => Err(missing("python-docx", "python3-docx")),
            Some(code) if code != Some(SCRIPT_FAILED) && printed.starts_with("bwrap:") => {
                Err(unavailable(printed))
            }
            Some(_) => Err(ToolError::new(
                "script_failed",
                format!("The script failed, and nothing was changed.\n{printed}"),
            )),
        }
    }

    fn start(&self, folder: &Path, script: &str, document: &[u8]) -> io::Result<Child> {
        fs::write(folder.join("script.py"), script)?;
        fs::write(folder.join("document.docx"), document)?;
        fs::write(folder.join("filter"), system_call_filter()?)?;
        let mut command = Command::new(&self.bubblewrap);
        command.env_clear().args(["--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"]);
        command.args(["--cap-drop", "ALL", "--hostname", "sandbox", "--seccomp", "0"]);
        command.args(LIBRARIES.iter().flat_map(|folder| ["--ro-bind-try", folder, folder]));
        command.arg("--ro-bind").arg(&self.python).arg("/usr/bin/python3");
        command.arg("--ro-bind").arg(folder).arg("/input");
        command.args([
            "--size",
            &self.files.to_string(),
            "--tmpfs",
            "/tmp",
            "--remount-ro",
            "/",
            "--chdir",
            "/tmp",
        ]);
        command.args([
            "/usr/bin/python3",
            "-I",
            "-B",
            "-u",
            "-X",
            "utf8",
            "-c",
            DRIVER,
            &self.memory.to_string(),
        ]);
        command
            .stdin(fs::File::open(folder.join("filter"))?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
    }

    /// `None` if time ran out. The sandbox ends with bubblewrap.
    fn wait(&self, child: &mut Child) -> io::Result<Option<std::process::ExitStatus>> {
        let deadline = Instant::now() + self.time;
        while Instant::now() < deadline && !self.stop.is_cancelled() {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            std::thread::sleep(POLL);
        }
        child.kill()?;
        child.wait().map(|_| None)
    }
}

/// `None` past the limit. The pipe then closes, which fails the script's next write.
fn read_up_to(pipe: impl Read, limit: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}

/// The limit on memory holds for one process, so there may be no other, and no memory outside it.
#[cfg(target_os = "linux")]
fn system_call_filter() -> io::Result<Vec<u8>> {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let mut denied =
        vec![libc::SYS_clone, libc::SYS_clone3, libc::SYS_unshare, libc::SYS_socket, libc::SYS_socketpair];
    denied.extend([
        libc::SYS_memfd_create,
        libc::SYS_shmget,
        libc::SYS_msgget,
        libc::SYS_semget,
        libc::SYS_io_uring_setup,
    ]);
    denied.extend([libc::SYS_keyctl, libc::SYS_add_key, libc::SYS_request_key, libc::SYS_ptrace]);
    #[cfg(target_arch = "x86_64")]
    denied.extend([libc::SYS_fork, libc::SYS_vfork]);
    let rules = denied.into_iter().map(|call| (call, Vec::new())).collect();
    let architecture = std::env::consts::ARCH.try_into().map_err(io::Error::other)?;
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EPERM as u32),
        architecture,
    );
    let program = filter.and_then(BpfProgram::try_from).map_err(io::Error::other)?;
    let encoded =
        program.iter().map(|it| [&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat());
    Ok(encoded.flatten().collect())
}

#[cfg(not(target_os = "linux"))]
fn system_call_filter() -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
