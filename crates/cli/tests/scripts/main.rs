mod build;
mod check;
mod extract;
mod folder;
mod tutorial;
