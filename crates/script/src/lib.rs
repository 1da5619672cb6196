//! The behaviour script language: assembler, checker and extractor.
