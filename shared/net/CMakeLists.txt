find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
skerry_library(net
  PUBLIC skerry::core
  PRIVATE skerry::proto fmt::fmt Threads::Threads PkgConfig::ENet PkgConfig::Sodium)
