mod guided;
mod approvals;
mod context;
mod conversations;
mod meanwhile;
mod reporting;
mod support;
mod tools;
