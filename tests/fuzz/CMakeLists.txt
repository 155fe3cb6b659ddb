add_subdirectory(targets)
skerry_tests(fuzz skerry::fuzz)
