mod approvals;
mod context;
mod conversations;
mod guided;
mod meanwhile;
mod reporting;
mod support;
mod tools;
