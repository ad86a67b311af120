mod database;
mod erasing;
mod files;
mod history;
mod outside;
mod support;
