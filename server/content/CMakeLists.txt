find_package(fmt CONFIG REQUIRED)
pkg_check_modules(Png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(Zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
skerry_library(content STARTUP
  PUBLIC skerry::enemy skerry::platform
  PRIVATE fmt::fmt PkgConfig::Png PkgConfig::Zlib PkgConfig::Zstd)
