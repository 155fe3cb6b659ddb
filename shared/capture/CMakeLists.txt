find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
skerry_library(capture
  PUBLIC skerry::platform skerry::replica Threads::Threads
  PRIVATE skerry::redaction skerry::proto Boost::headers fmt::fmt PkgConfig::Zstd)
