find_package(Threads REQUIRED)
skerry_library(test_harness PUBLIC skerry::test_support skerry::net PRIVATE Threads::Threads)
target_compile_options(skerry_test_harness PRIVATE -O0)
