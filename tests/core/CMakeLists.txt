skerry_tests(core skerry::core skerry::threads)
