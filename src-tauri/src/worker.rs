//! A thread for long work, which owns a state that cannot be shared. It does one job at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use tauri::async_runtime::{block_on, channel};
use thalabus_models::Stop;

use crate::desk::{Result, internal_error};

/// Loading a model cannot be stopped, and is not worth a longer wait.
const PATIENCE: Duration = Duration::from_secs(10);

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

pub struct Worker<S> {
    jobs: mpsc::Sender<Job<S>>,
    /// Shared by the jobs that were given since the last stop.
    stop: Mutex<Stop>,
}

impl<S: Default + 'static> Worker<S> {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job<S>>();
        thread::spawn(move || {
            let mut state = S::default();
            for job in queue {
                if catch_unwind(AssertUnwindSafe(|| job(&mut state))).is_err() {
                    state = S::default();
                }
            }
        });
        Self { jobs, stop: Mutex::default() }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut S, &Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (done, mut outcome) = channel(1);
        let stop = self.stop.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let job = move |state: &mut S| drop(done.try_send(work(state, &stop)));
        self.jobs.send(Box::new(job)).map_err(|_| internal_error())?;
        outcome.recv().await.unwrap_or_else(|| Err(internal_error()))
    }

    /// Stops the job that runs, and those that wait.
    pub fn stop(&self) {
        std::mem::take(&mut *self.stop.lock().unwrap_or_else(PoisonError::into_inner)).cancel();
    }

    /// Stops its jobs, and drops its state.
    pub async fn clear(&self) -> Result<()> {
        self.stop();
        let clear = |state: &mut S, _: &Stop| {
            *state = S::default();
            Ok(())
        };
        self.run(clear).await
    }

    /// For the end of the process, which would tear llama.cpp down under a model that is still alive.
    pub fn finish(&self) {
        block_on(async { tokio::time::timeout(PATIENCE, self.clear()).await.ok() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(jobs: &mut u32, _: &Stop) -> Result<u32> {
        *jobs += 1;
        Ok(*jobs)
    }

    #[test]
    fn the_state_lasts_until_a_job_panics_and_the_worker_outlives_that() {
        let worker = Worker::<u32>::start();
        assert_eq!([block_on(worker.run(count)), block_on(worker.run(count))], [Ok(1), Ok(2)]);
        assert_eq!(block_on(worker.run::<()>(|_, _| panic!("in a job"))), Err(internal_error()));
        assert_eq!(block_on(worker.run(count)), Ok(1));
    }

    #[test]
    fn a_stop_reaches_earlier_jobs_only() {
        let worker = Worker::<()>::start();
        let token = || block_on(worker.run(|_, stop| Ok(stop.clone()))).unwrap();
        let earlier = token();
        worker.stop();
        assert!(earlier.is_cancelled() && !token().is_cancelled());
    }
}
