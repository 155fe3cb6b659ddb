pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(Sodium REQUIRED IMPORTED_TARGET libsodium)
skerry_tests(net skerry::relay_server skerry::test_harness PkgConfig::ENet PkgConfig::Sodium)
