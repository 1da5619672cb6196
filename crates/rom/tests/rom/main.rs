mod retail;

fn retail_file() -> Vec<u8> {
    let path = std::env::var_os("FAXANADU_ROM").expect("FAXANADU_ROM names the USA image");
    std::fs::read(path).expect("FAXANADU_ROM can be read")
}
