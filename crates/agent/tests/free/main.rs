mod approvals;
mod context;
mod conversations;
mod reporting;
mod support;
mod tools;
