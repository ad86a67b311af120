mod catalogue;
mod editing;
mod examples;
mod reach;
mod reading;
mod reviewing;
mod support;
mod word;
