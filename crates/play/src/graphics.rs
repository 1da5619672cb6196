pub(crate) use faxsprite_engine::tiles::Graphics;
