pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
skerry_library(relay PUBLIC skerry::net_basics PRIVATE PkgConfig::Sodium)
