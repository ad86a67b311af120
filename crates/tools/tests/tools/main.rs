mod catalogue;
mod editing;
mod examples;
mod reviewing;
mod support;
mod word;
