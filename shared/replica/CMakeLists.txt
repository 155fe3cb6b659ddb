# From shared/net it takes only the sizes of messages, which need no linking.
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
skerry_library(replica PUBLIC skerry::world PRIVATE skerry::proto skerry::text PkgConfig::Zstd)
