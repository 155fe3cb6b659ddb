skerry_tests(scenario skerry::scenario)
