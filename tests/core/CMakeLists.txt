skerry_tests(core skerry::core)
