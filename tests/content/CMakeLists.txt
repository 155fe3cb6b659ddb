pkg_check_modules(Png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
skerry_tests(content skerry::content PkgConfig::Png PkgConfig::Zstd)
