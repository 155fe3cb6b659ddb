find_package(Threads REQUIRED)
pkg_check_modules(ENet REQUIRED IMPORTED_TARGET libenet)
skerry_library(test_harness PUBLIC skerry::test_support skerry::net PRIVATE Threads::Threads PkgConfig::ENet)
target_compile_options(skerry_test_harness PRIVATE -O0)
